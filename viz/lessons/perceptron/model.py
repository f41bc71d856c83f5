"""The perceptron, bound to its data and settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import ClassVar, Self

import numpy as np

from algorithms import perceptron as rules
from algorithms.arrays import Flags, Floats, frozen
from algorithms.draws import Draws, stream
from algorithms.outcome import Status
from algorithms.perceptron import Best, Gradient, Mistakes, Pick, Pocket, PocketStart, Start, Test, Update
from algorithms.separation import count_mistakes, mistakes, separable
from viz.engine.dataset import Needs
from viz.engine.endings import Ending, Halt
from viz.engine.errors import InputError
from viz.engine.frame import Frame, find
from viz.engine.history import Columns, Measures
from viz.engine.numbers import subscripted
from viz.engine.remembered import remembered
from viz.kit.data.classes import two_classes
from viz.kit.data.picking import row_picker
from viz.kit.data.rounding import zeroed
from viz.kit.data.scaling import marked_standardised, scaling_notice, scaling_notices, units_of
from viz.kit.lesson import Changes, Inputs, Lesson, Notice, Plan, Values
from viz.kit.parameters import Control
from viz.lessons.perceptron.crawling import would_crawl
from viz.lessons.perceptron.endings import POCKET_WORK, ending
from viz.lessons.perceptron.settings import Settings

_MOST_ITERATIONS = 1_000_000
MOST_COLUMNS = 20
_WEIGHTS = {f"w{j}": subscripted("w", j) for j in range(1, MOST_COLUMNS + 1)}  # measure → symbol
_ROUNDING = 1e-12  # of an update
_IN_WORKING_UNITS = "w", "b", "dw", "db", "best"

AnyStart = Start | PocketStart


class Perceptron(Lesson):
    name = "perceptron"
    main = "eta", "rule", "order"
    needs = Needs(("x₁", "x₂"), more=True, label=True)
    purpose = "classify"
    data_sets = ("two-blobs", "overlapping", "xor", "rings", "stretched", "penguins", "iris", "wine")
    history_columns: ClassVar = {**_WEIGHTS, "b": "b", "errors": "Wrong", "updates": "Updates"}
    events: ClassVar = {"mistake": "mistake", "pass": "pass through the data"}
    rival = "logistic-regression"
    scouted = True
    settings: Settings

    def __init__(self, inputs: Inputs) -> None:
        super().__init__(inputs)
        settings, self.width = self.settings, len(self.data.columns)
        if self.width > MOST_COLUMNS:
            raise InputError(f"The perceptron takes at most {MOST_COLUMNS} columns, not {self.width}. Choose fewer.")
        self.boundary = {2: "line", 3: "plane"}.get(self.width, "hyperplane")
        self._weight_measures = list(_WEIGHTS)[: self.width]
        self._raw = units_of(self.data, standardise=False)
        self.classes = two_classes(self.data, settings.positive)
        if settings.w and len(settings.w) != self.width:
            count = "two" if self.width == 2 else self.width
            raise InputError(f"w must have {count} numbers, one for each column, not {len(settings.w)}.")
        self.y, self.rule, self.eta = self.classes.y, settings.rule, settings.eta
        self.separable = separable(self._raw.values, self.y)
        self.units = units_of(
            self.data, self._raw_would_crawl if settings.standardise is None else settings.standardise
        )
        self.X = self.units.values
        self._last_mistakes: tuple[Floats, float, Flags] | None = None
        self._last_count: tuple[Floats, float, int] | None = None
        self.reach = np.append(self.units.magnitude, 1)
        self._negligible: list[float] = (_ROUNDING * np.minimum(settings.eta * self.reach, 1)).tolist()
        self.first_row, self.first_line = self._starting_line()

    @cached_property
    def _raw_would_crawl(self) -> bool:
        return would_crawl(self._raw, self.y, self.separable)

    def _starting_line(self) -> tuple[int | None, tuple[Floats, float]]:
        """The row that it is made from, if any, and w and b."""
        row, w, b = None, np.zeros(self.width), 0.0
        if self.settings.start == "point":
            row = int(stream(self.seed, 0, 0).randint(len(self.y), dtype=np.int64))
            w, b = self.y[row] * self.X[row], float(self.y[row])
        if self.given.keys() & {"w", "b"}:
            return None, self.in_working_units(*_overridden(*self.in_data_units(w, b), self.given))
        return row, (w, b)

    def prepare(self) -> Plan:
        settings, n = self.settings, len(self.y)
        limit = self.default_limit()
        w, b = _overridden(*self.in_data_units(*self.first_line), self.given)
        chosen = replace(
            settings,
            positive=settings.positive or self.classes.names[1],
            standardise=self.units.standardised,
            w=w.tolist(),
            b=b,
        )
        if self.rule == "batch":
            batch = partial(rules.batch_perceptron, X=self.X, y=self.y, eta=settings.eta)
            return Plan(batch, (Mistakes, Gradient, Update), limit, chosen)
        pick = row_picker(Draws(n, settings.order, self.seed), self.inputs.forced_pick)
        if self.rule == "pocket":
            pocket = partial(rules.pocket_perceptron, X=self.X, y=self.y, eta=settings.eta, pick=pick)
            return Plan(pocket, (Pick, Test, Update, Pocket), limit, chosen)
        online = partial(rules.perceptron, X=self.X, y=self.y, eta=settings.eta, pick=pick)
        return Plan(online, (Pick, Test, Update), limit, chosen, effort=n // 250)

    def default_limit(self) -> int:
        n = len(self.y)
        if self.rule == "batch":
            return 100_000 if self.separable and n <= 10_000 else 300
        if self.separable:
            return _MOST_ITERATIONS
        limit = min(max(1000, 10 * n), _MOST_ITERATIONS)
        return min(limit, POCKET_WORK // n) if self.rule == "pocket" else limit

    def in_data_units(self, w: Floats, b: float) -> tuple[Floats, float]:
        if not self.units.standardised:
            return w, float(b)
        own_w = w / self.units.scale
        return own_w, float(zeroed(b - own_w @ self.units.origin, abs(b)))

    def in_working_units(self, w: Floats, b: float) -> tuple[Floats, float]:
        return w * self.units.scale, float(b + w @ self.units.origin)

    def shown(self, w: Floats, b: float) -> tuple[Floats, float]:
        """With 0 for what rounding leaves, such as 10⁻¹⁶, where updates have cancelled out."""
        *least_w, least_b = self._negligible
        if any(0 < abs(weight) < least for weight, least in zip(w.tolist(), least_w, strict=True)):
            w = np.where(np.abs(w) < least_w, 0.0, w)
        return w, 0.0 if abs(b) < least_b else b

    def score_size(self, w: Floats, b: float) -> float:
        """How large the terms of a score can be, and those that w and b were added up from."""
        return float((np.abs(np.append(w, b)) + self.settings.eta * self.reach) @ self.reach)

    def first_start(self) -> AnyStart:
        return self._start(1, *self.first_line, 0)

    def _start(self, t: int, w: Floats, b: float, updates: int) -> AnyStart:
        if self.rule != "pocket":
            return Start(t, w, b, updates)
        return PocketStart(t, w, b, updates, Best(w, b, int(self.wrong(w, b).sum())))

    def held_through(self, start: AnyStart, changes: Changes) -> Changes:
        """Moving a point must not change the units under the hand."""
        return {"standardise": self.units.standardised} if "data" in changes else {}

    def carry_on(self, start: AnyStart, earlier: Self, changes: Changes) -> AnyStart:
        if not changes.keys() & {"w", "b", "data"}:
            return start
        moved = self.in_working_units(*_overridden(*earlier.in_data_units(start.w, start.b), changes))
        return self._start(start.t, *moved, start.updates)

    def wrong(self, w: Floats, b: float) -> Flags:
        """The points that this line gets wrong. Most steps leave the line alone, so the last answer is kept."""
        last = self._last_mistakes
        if last is None or last[1] != b or last[0].tobytes() != w.tobytes():
            last = self._last_mistakes = w, b, frozen(mistakes(self.X, self.y, w, b))
        return last[2]

    def _count_wrong(self, w: Floats, b: float, states: Sequence[object]) -> int:
        last, pocket = self._last_count, find(states, Pocket)
        if pocket and not self.code:  # a student's count may be wrong
            last = self._last_count = w, b, pocket.errors
        if last is None or last[1] != b or last[0].tobytes() != w.tobytes():
            last = self._last_count = w, b, count_mistakes(self.X, self.y, w, b)
        return last[2]

    def measure(self, start: AnyStart, states: Sequence[object]) -> Measures:
        n, (w, b) = len(self.y), self.shown(start.w, start.b)
        own_w, own_b = self.in_data_units(w, b)
        row = dict(zip(self._weight_measures, own_w.tolist(), strict=True))
        row |= {"b": own_b, "errors": self._count_wrong(start.w, start.b, states), "updates": start.updates}
        row["rounding"] = start.b - b + (0.0 if w is start.w else (start.w - w).sum())  # it can still break a tie
        row["accuracy"] = 1 - row["errors"] / n  # for comparing with logistic regression
        row["touched"] = start.t - 1
        if self.rule == "batch":
            signs = self.y * self.wrong(start.w, start.b)
            error = -float(signs @ self.X @ start.w + signs.sum() * start.b)
            row["error"] = max(0.0, zeroed(error, row["errors"] * self.score_size(start.w, start.b)))
            row["touched"] *= n
        if isinstance(start, PocketStart):
            row["pocket"] = start.best.errors
            row["touched"] += start.updates * n
        return row

    def ends_here(self, start: AnyStart, measures: Measures, history: Columns) -> Status | None:
        if not measures["errors"]:
            return "converged"
        return "cycling" if self.cycle_length(start, measures, history) else None

    def cycle_length(self, start: AnyStart, measures: Measures, history: Columns) -> int:
        """The iterations since the same line last met the same point, if the points come in a fixed order; or 0."""
        if self.separable or (self.rule != "batch" and self.settings.order != "cyclic"):
            return 0
        same = (history["b"] == measures["b"]) & (history["rounding"] == measures["rounding"])
        for name in self._weight_measures:
            same &= history[name] == measures[name]
        if self.inputs.forced_pick:  # a hand-picked point is no evidence of a cycle
            same &= history["iteration"] >= self.inputs.forced_pick[0]
        ago = start.t - 1 - history["iteration"][same]
        period = 1 if self.rule == "batch" else len(self.y)
        ago = ago[(ago > 0) & (ago % period == 0)]
        return int(ago[-1]) if len(ago) else 0

    def explain(self, halt: Halt[AnyStart]) -> Ending:
        return ending(self, halt)

    def event(self, name: str, start: AnyStart, states: Sequence[object]) -> int | None:
        if name == "pass":
            return len(states) if self.rule == "batch" or start.t % len(self.y) == 0 else None
        if self.rule == "batch":
            return 1
        return 2 if find(states, Update) else None

    def result(self, frame: Frame[Self]) -> Values:
        kept = frame.now.best if isinstance(frame.now, PocketStart) else frame.now
        errors, tidy = int(self.wrong(kept.w, kept.b).sum()), self.shown(kept.w, kept.b)
        # What rounding left stays in the answer where it is what keeps a point off the boundary.
        w, b = self.in_data_units(*(tidy if self.wrong(*tidy).sum() == errors else (kept.w, kept.b)))
        return {"w": w, "b": b, "updates": frame.now.updates, "errors": errors}

    def quantities(self, frame: Frame[Self]) -> Values:
        tested = frame.find(Test)
        return {"present_score": self.X[tested.i] @ frame.now.w + frame.now.b} if tested else {}

    def values(self, frame: Frame[Self]) -> Values:
        values = super().values(frame)
        if not self.units.standardised:
            return values
        values = marked_standardised(values, _IN_WORKING_UNITS)
        if isinstance(frame.state, Update):
            values["w"], values["b"] = self.in_data_units(*frame.state)
        return values

    def warm(self, frame: Frame[Self]) -> None:
        super().warm(frame)
        _ = wrong_now(frame), self._raw_would_crawl
        if self.width > 2:
            scores_now(frame)

    def controls(self) -> Mapping[str, Control]:
        return {"positive": Control(options=self.data.classes[:50]), "order": Control(hidden=self.rule == "batch")}

    def notices(self) -> list[Notice]:
        if self.units.standardised:
            text = "The columns are standardised"
            if self.origin.settings.standardise is None:
                text += ", because the raw numbers could crawl"
            text += ". The history and the result are in the data's own units."
            return [scaling_notice(self.units, text)]
        if self._raw_would_crawl:
            text = "The columns are far from 0, or on a scale far from 1, so the boundary may take very many updates."
            if self.width == 2 and self.units.distorted():
                text += " Each axis has its own scale."
            return [scaling_notice(self.units, text)]
        return scaling_notices(self.units) if self.width == 2 else []


def _overridden(w: Floats, b: float, settings: Changes) -> tuple[Floats, float]:
    """With the settings' own w and b, where they have them."""
    return np.array(settings.get("w") or w), settings.get("b", b)


@remembered
def wrong_now(frame: Frame[Perceptron]) -> Flags:
    return frame.program.wrong(frame.now.w, frame.now.b)


@remembered
def scores_now(frame: Frame[Perceptron]) -> Floats:
    w, b = frame.program.shown(frame.now.w, frame.now.b)
    return frame.program.X @ w + b


LESSON = Perceptron
