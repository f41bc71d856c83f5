"""The perceptron, bound to its data and settings."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np

from algorithms import perceptron as rules
from algorithms.arrays import Flags, Floats, frozen
from algorithms.draws import Draws, stream
from algorithms.outcome import Outcome
from algorithms.separation import mistakes, separable
from viz.engine.dataset import Needs
from viz.engine.errors import InputError
from viz.engine.frame import Frame
from viz.engine.history import Columns
from viz.engine.numbers import counted
from viz.engine.program import State
from viz.engine.remembered import remembered
from viz.kit.data.classes import two_classes
from viz.kit.data.picking import picker
from viz.kit.data.scaling import STANDARDISE, scaling_notices, units_of
from viz.kit.lesson import Lesson, Notice
from viz.kit.parameters import LIMIT, ORDER, Choice, Control, Number, Numbers, Word
from viz.lessons.perceptron.sentences import sentence

_SLOW_SCALE = 30
_POCKET_WORK = 20_000_000_000  # iterations × points, since each of its updates counts every point
_DUST = 1e-12  # of an update


class Perceptron(Lesson):
    name = "perceptron"
    needs = Needs(("x₁", "x₂"), label=True)
    purpose = "classify"
    data_sets = ("two-blobs", "overlapping", "xor", "rings", "stretched", "penguins", "iris", "wine")
    history_columns: ClassVar = {"w1": "w₁", "w2": "w₂", "b": "b", "errors": "Wrong", "updates": "Updates"}
    events: ClassVar = {"mistake": "mistake", "pass": "pass through the data"}
    parameters = (
        Number(
            "eta", "Learning rate η", "The size of an update.", 0.1, "carry on",
            positive=True, span=(1e-3, 10), log=True,
        ),
        Choice(
            "rule", "Rule",
            "online updates at each mistake; pocket also keeps its best line; batch uses all the mistakes at once.",
            "online", options=("online", "pocket", "batch"),
        ),
        ORDER,
        Choice(
            "start", "Start from", "point sets w = yx and b = y for a random point; zero sets them to 0.",
            "point", clears=("w", "b"), options=("point", "zero"),
        ),
        Word("positive", "Class +1", "The class to set against the rest.", tied_to="data set"),
        STANDARDISE,
        Numbers("w", "Weights w", "The weights to start from, in the data's units.", None, "move", "data set"),
        Number("b", "Bias b", "The bias to start from, in the data's units.", None, "move", "data set"),
        LIMIT,
    )  # fmt: skip

    def prepare(self) -> None:
        self.units = units_of(self.data, self.settings["standardise"])
        self.classes = two_classes(self.data, self.settings["positive"])
        self.auto("positive", self.classes.names[1])
        self.X, self.y, self.rule = self.units.values, self.classes.y, self.settings["rule"]
        self.separable = separable(self.X, self.y)
        self._last_mistakes: tuple[Floats, float, Flags] | None = None
        n = len(self.y)
        self.draws = Draws(n, self.settings["order"], self.seed)
        self.arguments = {"X": self.X, "y": self.y, "eta": self.settings["eta"]}
        if self.rule == "batch":
            self.algorithm, self.phases = rules.batch_perceptron, ("mistakes", "gradient", "update")
            self.limit = self.auto("limit", 100_000 if self.separable and n <= 10_000 else 300)
        else:
            self.algorithm, self.phases = rules.perceptron, ("pick", "test", "update")
            self.arguments["pick"] = picker(self.draws, self.forced_pick)
            most = min(1_000_000, _POCKET_WORK // n) if self.rule == "pocket" else 1_000_000
            self.limit = self.auto("limit", 1_000_000 if self.separable else min(max(1000, 10 * n), most))
            self.effort = n // 250
        if self.rule == "pocket":
            self.algorithm, self.phases, self.effort = rules.pocket_perceptron, (*self.phases, "pocket"), 1
        reach = np.append(np.maximum(np.abs(self.units.low), np.abs(self.units.high)), 1)
        self._dust: list[float] = (_DUST * np.minimum(self.settings["eta"] * reach, 1)).tolist()
        self._choose_start()

    def _choose_start(self) -> None:
        self.first_row: int | None = None
        w, b = np.zeros(2), 0.0
        if self.settings["start"] == "point":
            row = int(stream(self.seed, 0, 0).randint(len(self.y), dtype=np.int64))
            w, b = self.y[row] * self.X[row], float(self.y[row])
            self.first_row = row
        own_w, own_b = self.in_data_units(w, b)
        own_w, own_b = self.auto("w", own_w.tolist()), self.auto("b", own_b)
        if len(own_w) != 2:
            raise InputError(f"w must have two numbers, one for each column, not {len(own_w)}.")
        if not {"w", "b"} <= self.automatic:
            (w, b), self.first_row = self.in_working_units(np.array(own_w), own_b), None
        self._first_weights = w, b

    def in_data_units(self, w: Floats, b: float) -> tuple[Floats, float]:
        return w / self.units.scale, float(b - (w / self.units.scale) @ self.units.origin)

    def in_working_units(self, w: Floats, b: float) -> tuple[Floats, float]:
        return w * self.units.scale, float(b + w @ self.units.origin)

    def shown(self, w: Floats, b: float) -> tuple[Floats, float]:
        """Without the dust, such as 10⁻¹⁶, that rounding leaves where updates have cancelled out."""
        (w1, w2), (dust1, dust2, dust) = w.tolist(), self._dust
        if 0 < abs(w1) < dust1 or 0 < abs(w2) < dust2:
            w = np.where(np.abs(w) < (dust1, dust2), 0.0, w)
        return w, 0.0 if abs(b) < dust else b

    def first_start(self) -> State:
        return self._start(1, *self._first_weights, 0)

    def _start(self, t: int, w: Floats, b: float, updates: int) -> State:
        if self.rule != "pocket":
            return rules.Start(t, w, b, updates)
        return rules.PocketStart(t, w, b, updates, rules.Best(w, b, int(self.wrong(w, b).sum())))

    def carry_on(self, start: State, earlier: Self, changes: Mapping[str, Any]) -> State:
        if not changes.keys() & {"w", "b", "data"}:
            return start
        w, b = earlier.in_data_units(start.w, start.b)
        moved = self.in_working_units(np.array(changes.get("w") or w), changes.get("b", b))
        return self._start(start.t, *moved, start.updates)

    def wrong(self, w: Floats, b: float) -> Flags:
        """The points that this line gets wrong. Most steps leave the line alone, so the last answer is kept."""
        last = self._last_mistakes
        if last is None or last[1] != b or last[0].tobytes() != w.tobytes():
            last = self._last_mistakes = w, b, frozen(mistakes(self.X, self.y, w, b))
        return last[2]

    def measure(self, start: State, states: Sequence[State]) -> Mapping[str, float]:
        wrong, (w, b) = self.wrong(start.w, start.b), self.shown(start.w, start.b)
        w1, w2 = w.tolist()
        row = {"w1": w1, "w2": w2, "b": b, "errors": np.count_nonzero(wrong), "updates": start.updates}
        row["dust"] = start.b - b + (0.0 if w is start.w else (start.w - w).sum())  # it can still break a tie
        row["touched"] = start.t - 1
        if self.rule == "batch":
            signs = self.y * wrong
            row["error"] = max(0.0, -float(signs @ self.X @ start.w + signs.sum() * start.b))
            row["touched"] *= len(wrong)
        if self.rule == "pocket":
            row["pocket"] = start.best.errors
            row["touched"] += start.updates * len(wrong)
        return row

    def judge(self, start: State, measures: Mapping[str, float], history: Columns) -> Outcome | None:
        if not measures["errors"]:
            updates = counted(start.updates, "update")
            return Outcome(
                "converged", f"Every point is on its own side after {updates}, so nothing will change again."
            )
        if self.separable or (self.rule != "batch" and self.settings["order"] != "cyclic"):
            return None
        same = (history["b"] == measures["b"]) & (history["dust"] == measures["dust"])
        same &= (history["w1"] == measures["w1"]) & (history["w2"] == measures["w2"])
        period = 1 if self.rule == "batch" else len(self.y)
        # A hand-picked point can only be the first of these iterations, so that one is no evidence.
        seen = history["iteration"][same & (history["iteration"] >= (self.forced_pick or (0,))[0])]
        seen = seen[(start.t - 1 - seen) % period == 0]
        if not len(seen):
            return None
        message = f"w and b are back where they were {counted(start.t - 1 - seen[-1], 'iteration')} ago"
        return Outcome("cycling", f"{message}, so the same steps repeat for ever. No line separates these classes.")

    def stopped(self, start: State, measures: Mapping[str, float], outcome: Outcome) -> Outcome:
        plain = super().stopped(start, measures, outcome)
        if outcome.status != "limit":
            return plain._replace(message=f"{plain.message} η = 0.1 would work.")
        why = "No line separates these classes, so the updates never stop."
        if self.separable:
            why = "A separating line exists, so the perceptron would find one in the end."
            why += "" if self.units.standardised else " Standardising often gets it there sooner."
        wrong = counted(start.best.errors if self.rule == "pocket" else measures["errors"], "point")
        line = "pocket's line" if self.rule == "pocket" else "line"
        return plain._replace(message=f"{plain.message} The {line} gets {wrong} wrong. {why}")

    def event(self, name: str, start: State, states: Sequence[State]) -> int | None:
        if name == "pass":
            return len(states) if self.rule == "batch" or start.t % len(self.y) == 0 else None
        return 1 if self.rule == "batch" else 2 if len(states) > 2 else None

    def sentence(self, frame: Frame[Self]) -> str:
        return sentence(frame)

    def result(self, frame: Frame[Self]) -> dict[str, Any]:
        kept = frame.now.best if self.rule == "pocket" else frame.now
        errors, tidy = int(self.wrong(kept.w, kept.b).sum()), self.shown(kept.w, kept.b)
        # Dust stays in the answer where it is what keeps a point off the boundary.
        w, b = self.in_data_units(*(tidy if self.wrong(*tidy).sum() == errors else (kept.w, kept.b)))
        return {"w": w, "b": b, "updates": frame.now.updates, "errors": errors}

    def warm(self, frame: Frame[Self]) -> None:
        super().warm(frame)
        wrong_now(frame)

    def controls(self) -> Mapping[str, Control]:
        return {
            "positive": Control(options=self.data.classes[:50]),
            "order": Control(hidden=self.rule == "batch"),
        }

    def notices(self) -> list[Notice]:
        notices, units = scaling_notices(self.units), self.units
        # b moves by η and w by ηx, so they keep pace only where x is of about the size of 1.
        spread, reach = units.spread.max(), np.abs([units.low, units.high]).max()
        if notices or not spread or (spread > 1 / _SLOW_SCALE and reach < _SLOW_SCALE * min(spread, 1)):
            return notices
        how = "far from the origin" if reach >= _SLOW_SCALE * spread else "on a scale far from 1"
        text = f"The points are {how}, so the boundary may take very many updates to settle."
        return [Notice(text, "Standardise", {"standardise": True})]


@remembered
def wrong_now(frame: Frame[Perceptron]) -> Flags:
    return frame.program.wrong(frame.now.w, frame.now.b)


LESSON = Perceptron
