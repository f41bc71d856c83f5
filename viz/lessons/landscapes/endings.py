"""What a run found, or why it found nothing, in words; and what to try instead."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from algorithms.arrays import Floats
from viz.engine.endings import Cause, Ending, Halt
from viz.engine.history import rows_from
from viz.engine.numbers import rounded, short, telling_apart, vector
from viz.kit.descent.diagnosis import quarters
from viz.lessons.landscapes.ground import Spot, has_crease, kind_of, spot_at
from viz.lessons.landscapes.trials import LandscapeLesson, first_that_beats

Remedies = Iterable[Mapping[str, Any]]

_TOO_LONG = "The steps are so long that they overshoot."
_CREASE = "The ground has a sharp crease here, so the steps do not shrink as it nears the bottom."
_RESTLESS = "This optimiser divides the gradient by its recent size, so even a tiny gradient can set it moving again."
_NO_MINIMUM = {
    "saddle": "This is a saddle, {at}. The ground is level here, but it rises one way and falls another.",
    "peak": "This is a peak, {at}. The ground is level here, so there is no slope to follow, but it is no minimum.",
    "level": "It has stopped {at}. The ground all round is level to the last digit, so there is no slope to follow.",
    "trough": (
        "It has stopped in a trough, {at}. The floor here is too nearly level to follow, "
        "so there may be lower ground further along it."
    ),
}
_BESIDE, _NEAR = 0.03, 0.15  # of the landscape's width
_FEWEST_TO_JITTER = 20  # iterations


class Verdict:
    def __init__(self, lesson: LandscapeLesson, halt: Halt[Any]) -> None:
        self._lesson, self._halt, self._land, self._descent = lesson, halt, lesson.landscape, lesson.descent
        self._here, self._value = lesson.weights(halt.start), halt.measures["error"]
        self._values = halt.history["error"]
        self._noise = lesson.in_force["noise"]
        self._edited = bool(halt.history["stretch"][0])

    def ending(self) -> Ending:
        if self._halt.status == "converged":
            return self._at_rest()
        if self._halt.status == "diverged":
            return self._lost()
        if self._halt.status == "cycling":
            opening = "The point jumps between the same two places for ever."
        else:
            opening = self._halt.summary
        if (self._noise or self._descent.restless) and (circled := self._circled()):
            return self._circling(opening, circled)
        adrift = self._noise and self._is_level() and self._roams()
        if not adrift and (self._is_still_gaining() or self._is_sliding_away()):
            return self._slow()
        if self._noise:
            wandering = f"{opening} f is {short(self._value)}, and the noise keeps the point wandering."
            quieter = [{"noise": rounded(self._noise / factor)} for factor in (4, 20)]
            return self._advised(wandering, "noise", [*quieter, *self._gentler()])
        why = _CREASE if self._crosses_a_crease() else _TOO_LONG
        return self._overshot(f"{opening} f is {short(self._value)}. {why}")

    # It has stopped moving

    def _at_rest(self) -> Ending:
        land, kind = self._land, kind_of(self._land.f, self._here, self._land.width)
        if kind == "minimum":
            spot = land.bottom_near(self._here)
            found = f"This is {self._named(spot)}"
            if land.is_lowest(spot.value):
                return Ending("converged", f"{found} {_RESTLESS}" if self._descent.restless else found)
            return self._advised(found, "local minimum", self._escapes(), spot.value)
        spot = spot_at(land.f, self._here, land.width, digits=5)
        words = _NO_MINIMUM[kind].format(at=f"at {self._place(spot)}")
        if kind not in ("level", "trough"):
            return self._advised(words, "saddle", self._nudges())
        return self._advised(words, "saddle", self._nearer()) if self._is_high() else Ending("converged", words)

    def _named(self, spot: Spot) -> str:
        """What kind of minimum it is, as far as is known."""
        land, at = self._land, self._place(spot)
        if not land.is_lowest(spot.value):
            _, lower = telling_apart(spot.value, land.shown(land.lowest.value))
            where = "The lowest point is" if land.is_known else "It is lower at"
            return f"a local minimum, at {at}. {where} {vector(land.lowest[:2])}, where f = {lower}."
        if not land.is_known:
            left, right = map(short, land.region[:2])
            searched = f"Nothing lower was found with x and y from {left} to {right}"
            return f"a minimum, at {at}. {searched}, but a search can miss a narrow dip, and cannot see beyond that."
        if len(land.deepest) > 1:
            return f"a lowest point, at {at}. The surface has {len(land.deepest)}, all equally low."
        return f"the lowest point, at {at}."

    def _place(self, spot: Spot) -> str:
        return f"{vector(spot[:2])}, where f = {short(self._land.shown(spot.value))}"

    # It is still moving

    def _is_still_gaining(self) -> bool:
        """Whether it was stopped with all of its last quarter as low as all of its second."""
        if self._halt.status == "cycling":
            return False
        earlier, lately = quarters(self._halt.history, "error")
        return lately <= earlier

    def _is_sliding_away(self) -> bool:
        """Ever further off, and below all of the picture. Adam's bursts from side to side can hide so slight a fall."""
        if self._halt.status == "cycling" or not self._descent.restless or self._value >= self._land.lowest.value:
            return False
        history = self._halt.history
        places = [history["weights"][rows_from(history, share)][0] for share in (0.25, 0.5, 0.75)]
        away = [math.dist(place, self._land.middle) for place in (*places, self._here)]
        return self._is_outside(places[0]) and bool((np.diff(away) > _BESIDE * self._land.width).all())

    def _is_level(self) -> bool:
        """For its height above the lowest point."""
        drop = self._value - self._land.lowest.value
        return bool(self._land.deepest and self._halt.measures["steepness"] * self._land.width < drop / 100)

    def _roams(self) -> bool:
        """Whether it has lately moved far enough to see."""
        late = self._halt.history["weights"][rows_from(self._halt.history, 0.75)]
        return bool(np.ptp(late, axis=0).max() > _BESIDE * self._land.width)

    def _is_high(self) -> bool:
        return not self._land.is_lowest(self._value)

    def _circled(self) -> Spot | None:
        """The minimum that it has lately stayed close to, on one side and then another."""
        land, late = self._land, self._halt.history["weights"][rows_from(self._halt.history, 0.75)]
        if self._halt.status == "cycling":
            late = self._halt.history["weights"][-2:]
        elif len(late) < _FEWEST_TO_JITTER:
            return None
        middle = late.mean(axis=0)
        spot, scatter = land.bottom_near(middle), math.sqrt(late.var(axis=0).sum())
        # A few rows may all be on one side, so the next step counts too.
        scatter = max(scatter, math.dist(self._here, self._lesson.following(self._halt.start)))
        # In a curved valley, the middle of a steady jitter is a little to one side.
        leeway = 1.5 * scatter if self._is_still_gaining() else max(1.5 * scatter, _BESIDE * land.width)
        is_round_it = math.dist(middle, spot[:2]) <= leeway < _NEAR * land.width
        return spot if is_round_it and kind_of(land.f, np.array(spot[:2]), land.width) == "minimum" else None

    def _circling(self, opening: str, spot: Spot) -> Ending:
        why = "The noise keeps it from settling." if self._noise else _RESTLESS
        found = f"{opening} It is jittering round {self._named(spot)}"
        if not self._land.is_lowest(spot.value):
            louder = [{"noise": rounded(2 * self._noise)}] if self._noise else []
            return self._advised(found, "local minimum", [*louder, *self._escapes()], spot.value)
        if self._noise:
            return Ending(self._halt.status, f"{found} {why}", "noise")
        return self._advised(
            f"{found} {why}", "noise", [{"optimiser": name, "eta": None} for name in ("plain", "adam")]
        )

    def _slow(self) -> Ending:
        words = f"{self._halt.summary} f is {short(self._value)}"
        if self._crosses_a_crease():
            return self._advised(f"{words}. {_CREASE}", "overshoot", self._gentler())
        if self._swings():
            swinging = f"{words}, and it falls only slowly, since each step overshoots to the far side."
            if (ending := self._advised(swinging, "overshoot", self._gentler())).advice:
                return ending
        if self._is_level() and not self._roams():
            words += ". The ground here is so nearly level that the point barely moves."
        elif self._value < self._values[0]:
            words += ", and the point is still on its way down."
        else:
            words += ", and the steps are too short to change it."
        eta = self._descent.eta
        if self._is_outside(self._here) and self._value < self._land.lowest.value:
            # A fall too slight to see is fading out, and a bolder run would only stall further along it.
            bolder = [{"eta": rounded(factor * eta)} for factor in (30, 1000, 100_000) if self._is_still_gaining()]
            ending = self._advised(f"{words} It has left the picture.", "slow", bolder, must_settle=True)
            if ending.advice:
                return ending
            return Ending("limit", f"{words} It has left the picture, so any lowest point lies outside it.", "slow")
        if self._is_outside(self._here) and not self._is_outside(self._descent.objective.first):
            # The picture holds a lower place, and longer steps would only lead further from it.
            return self._advised(f"{words} It has left the picture.", "slow", self._nearer(), must_settle=True)
        rates: Remedies = [{"eta": None}, *({"eta": rounded(factor * eta)} for factor in (3, 10))]
        others = [{"optimiser": name, "eta": None} for name in ("momentum", "adam")]
        return self._advised(words, "slow", [*rates, *others, {"limit": 4 * self._halt.iterations}])

    def _swings(self) -> bool:
        """Whether the next step lands where the ground slopes back."""
        here, there = self._here, self._lesson.following(self._halt.start)
        return bool(np.dot(self._land.f.gradient(*here), self._land.f.gradient(*there)) < 0)

    def _crosses_a_crease(self) -> bool:
        return has_crease(self._land.f, self._here, self._lesson.following(self._halt.start))

    def _is_outside(self, place: Floats) -> bool:
        return bool(np.abs(place - self._land.middle).max() > self._land.width / 2)

    def _lost(self) -> Ending:
        land, landing = self._land, self._lesson.following(self._halt.start)
        first, last = (short(value) for value in (self._values[0], self._value))
        gap = land.f.gap_at(*landing) if self._halt.trigger == "overflow" and np.isfinite(landing).all() else ""
        if gap and "too large" not in gap:
            stopped = f"The next step would land in a gap: {gap}. So the run stops here."
            ending = self._advised(stopped, "overshoot", self._gentler(), must_settle=True)
            return ending._replace(own_title="Stopped by a gap")
        if self._value < self._values[0]:
            falls = f"f has fallen from {first} to {last}, and the point is running away downhill."
            return Ending("diverged", f"{falls} This surface may have no lowest point.")
        grown = f"f has grown from {first} to {last}." if len(self._values) > 1 else self._halt.summary
        return self._overshot(f"{grown} {_TOO_LONG}", self._values[0])

    # What to try

    def _overshot(self, words: str, value: float | None = None) -> Ending:
        """A gentler η if that is enough, or else another start as well."""
        ending = self._advised(words, "overshoot", self._gentler(), value)
        if ending.advice:
            return ending
        eta = min(self._descent.eta, self._descent.usual_rate)
        starts: Remedies = [dict(zip("xy", self._land.start, strict=True)), *self._nearer()]
        return self._advised(words, "overshoot", [{**start, "eta": eta} for start in starts], value)

    def _advised(
        self, words: str, cause: Cause, remedies: Remedies, value: float | None = None, must_settle: bool = False
    ) -> Ending:
        """`value` is the height to beat, if not the last. With `must_settle`, only a cure shows what the cause was."""
        halt = self._halt
        cut_short = halt.status == "limit" and halt.iterations < self._lesson.limit
        if cut_short:
            remedies = [changes for changes in remedies if "limit" not in changes]
        to_beat = self._value if value is None else value
        if must_settle:
            to_beat = math.inf
        iterations = halt.iterations if cut_short else math.inf
        advice = first_that_beats(self._lesson, to_beat, remedies, iterations, self._edited)
        if advice is None:
            return Ending(halt.status, words, None if must_settle else cause)
        return Ending(halt.status, f"{words} {advice.text}", cause, advice.changes)

    def _gentler(self) -> Remedies:
        eta = self._descent.eta
        rates = self._descent.usual_rate, eta / 3, eta / 30, eta / 1000
        gentler = [{"eta": rounded(rate)} for rate in rates if rate < eta]
        return [{"eta": eta}, *gentler] if self._edited else gentler  # η may have been put right, but too late

    def _escapes(self) -> Remedies:
        return [{"optimiser": "momentum", "eta": self._land.eta}, *self._nearer()]

    def _nearer(self) -> Iterator[Mapping[str, Any]]:
        """Starts in round numbers, ever nearer to the lowest place that is known."""
        first, lowest = self._descent.objective.first, np.array(self._land.lowest[:2])
        for share in (0.5, 0.75, 1.0):
            x, y = self._land.round_place(first + share * (lowest - first), digits=1)
            yield {"x": x, "y": y}

    def _nudges(self) -> Remedies:
        (x, y), nudge = self._descent.objective.first.tolist(), 10.0 ** (math.floor(math.log10(self._land.width)) - 2)
        ways = (0, nudge), (nudge, 0), (nudge, nudge), (-nudge, -nudge), (10 * nudge, 10 * nudge)
        return [{"x": rounded(x + across, 12), "y": rounded(y + up, 12)} for across, up in ways]
