"""Advice is given only once a trial run has shown that it does better. The trials' work is bounded."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Protocol, Self

from algorithms.arrays import Floats
from viz.engine.cursor import Checkpoint, Cursor
from viz.engine.errors import InputError, check_in
from viz.engine.numbers import counted, short, vector
from viz.engine.program import State
from viz.kit.descent.descent import Descent
from viz.kit.descent.trials import Advice, Triable, listed
from viz.lessons.landscapes.ground import kind_of
from viz.lessons.landscapes.landscape import Landscape

_MOST_OPERATIONS = 600_000  # in one trial
_BESIDES_THE_GRADIENT = 30
_BETWEEN_LOOKS = 50  # iterations, at most
_OUT_OF_SIGHT = 1000  # widths of the landscape


class Walker(Triable, Protocol):
    """What the endings ask of the lesson."""

    landscape: Landscape
    descent: Descent

    def varied(self, changes: Mapping[str, Any]) -> Self: ...

    def weights(self, start: State) -> Floats: ...

    def following(self, start: State) -> Floats: ...


class _Trial(NamedTuple):
    iterations: int
    value: float
    settled: bool  # at a minimum


def first_that_beats(
    lesson: Walker, value: float, remedies: Iterable[Mapping[str, Any]], iterations: float = math.inf
) -> Advice | None:
    """It must reach the lowest minimum; or else settle at one that is lower than `value`; or else halve the way down.

    With an infinite `value`, any minimum will do, and nothing else. With `iterations`, the trials are cut short
    there, as the run was.
    """
    land, local, second_best = lesson.landscape, None, None
    for changes in remedies:
        try:
            other = lesson.varied(changes)
        except InputError:  # a start in a gap
            continue
        advice = {name: other.in_force[name] for name in changes if other.in_force[name] != lesson.in_force[name]}
        if not advice:
            continue
        trial = _trial(other, iterations)
        opening = _opening(advice, other)
        if trial.settled and land.is_known and land.is_lowest(trial.value):
            return Advice(advice, f"{opening}, it reaches {land.lowest_in_words}.")
        height = f"where f = {short(land.shown(trial.value))}"
        if trial.settled and land.is_lowest(trial.value):
            return Advice(advice, f"{opening}, it settles {height}.")
        if trial.settled and not local and (math.isinf(value) or land.is_below(trial.value, value)):
            local = Advice(advice, f"{opening}, it settles, though only in a local minimum, {height}.")
        halfway = min((value + land.lowest.value) / 2, value)
        if not second_best and math.isfinite(value) and land.is_below(trial.value, halfway):
            when = "by then" if trial.iterations == iterations else f"after {counted(trial.iterations, 'iteration')}"
            second_best = Advice(advice, f"{opening}, f is down to {short(trial.value)} {when}.")
    return local or second_best


def _opening(advice: Mapping[str, Any], advised: Walker) -> str:
    if advice.keys() & {"x", "y"}:
        return f"From {vector(advised.weights(advised.first_start()))}"
    return f"With {listed(advice)}"


def _trial(lesson: Walker, most: float) -> _Trial:
    land = lesson.landscape
    iterations = int(min(most, lesson.limit, _MOST_OPERATIONS / (land.f.operations + _BESIDES_THE_GRADIENT)))
    cursor, trial = Cursor(Checkpoint(lesson, lesson.first_start(), 0)), _Trial(0, math.inf, False)
    while trial.iterations < iterations:
        check_in()
        done = min(trial.iterations + min(trial.iterations + 1, _BETWEEN_LOOKS), iterations)
        cursor.skip_to(done + 1)
        here = lesson.weights(cursor.at.start)
        value = float(land.f.value(*here))
        if math.isnan(value) or math.dist(here, land.middle) > _OUT_OF_SIGHT * land.width:
            return trial if trial.value < land.lowest.value else trial._replace(value=math.inf)  # if it left downhill
        if lesson.has_converged(cursor.at.start):
            settled = kind_of(land.f, here, land.width) == "minimum"
            return _Trial(done, land.bottom_near(here).value if settled else value, settled)
        trial = _Trial(done, value, False)
    return trial
