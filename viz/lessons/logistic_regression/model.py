"""Logistic regression, bound to its data and settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Self

import numpy as np

from algorithms import logistic
from algorithms import logistic_regression as rules
from algorithms.arrays import Floats
from algorithms.logistic_regression import Bias, Gradient, Loss, OptimiserStart, Pick, Probability, Score, Start, Update
from algorithms.optimisers import blank_memory
from viz.engine.endings import Ending, Halt
from viz.engine.errors import InputError
from viz.engine.frame import Frame, latest
from viz.engine.history import Measures
from viz.engine.numbers import counted, digits_to_resolve, rounded_down, short, subscripted
from viz.kit.classifier.lesson import HISTORY_COLUMNS, ClassifierLesson
from viz.kit.classifier.problem import Rows, Scorer
from viz.kit.data.scaling import marked_standardised
from viz.kit.descent.descent import Descent
from viz.kit.descent.remedies import Remedy
from viz.kit.lesson import Algorithm, Changes, Inputs, Plan, Values
from viz.kit.parameters import Control
from viz.lessons.logistic_regression.endings import (
    arrival_text,
    separable_ending,
    separates,
    why_it_never_ends,
    with_outlier_named,
    with_overfitting_named,
)
from viz.lessons.logistic_regression.features import DATA_UNITS
from viz.lessons.logistic_regression.loss_surface import feature_scorer, surface_for
from viz.lessons.logistic_regression.settings import Settings

AnyStart = Start | OptimiserStart

_STEADY_BATCH = 50  # points; a smaller batch gets a smaller automatic η
_SMALL = 100_000  # points × weights, for which a long run takes only seconds
_SCORE_DETAIL = 1e-4  # to which the written weights must give a point's score
_IN_WORKING_UNITS = "w", "b", "dw", "db"


class LogisticRegression(ClassifierLesson):
    name = "logistic-regression"
    main = "eta", "plots", "degree", "ridge"
    data_sets = (
        "exam", "patients", "overlapping", "two-blobs", "three-blobs", "moons", "rings", "xor", "spiral",
        "penguins", "iris", "wine",
    )  # fmt: skip
    history_columns: ClassVar = {"w1": "w₁", "w2": "w₂", "b": "b", **HISTORY_COLUMNS}
    moves: ClassVar = dict.fromkeys(("w", "b"), "moved the boundary by hand")
    rival = "perceptron"
    settings: Settings

    def __init__(self, inputs: Inputs) -> None:
        super().__init__(inputs)
        settings = self.settings
        self.surface = surface = surface_for(self.data, settings, self.seed)
        self.problem, self.features, self.units = surface.problem, surface.features, surface.problem.units
        self.threshold, self.X = settings.threshold, surface.features.training
        self.separation = surface.bottom.separation if surface.bottom else None  # None if it is not known
        self.given_start = self._overridden(np.zeros(surface.shape), np.zeros(surface.shape[:-1]), self.given)
        self.first_weights = self._in_working_units(*self.given_start)
        share = min(settings.batch_size or len(self.X), _STEADY_BATCH) / min(len(self.X), _STEADY_BATCH)
        self.descent = Descent(
            surface.objective(*self.first_weights),
            settings,
            usual_limit=self._usual_limit(),
            batches=settings,
            seed=self.seed,
            boldness=share / surface.steepest,
        )

    def _overridden(self, w: Floats, b: Bias, settings: Changes) -> tuple[Floats, Bias]:
        """With the settings' own w and b, where they have them."""
        w, b, shape = np.array(settings.get("w", w)), np.array(settings.get("b", b)), self.surface.shape
        if w.shape != shape:
            each = (
                f"{counted(shape[-1], 'number')}, one for each {'column' if self.settings.degree == 1 else 'feature'}"
            )
            wanted = each if self.problem.binary else f"a list for each of the {shape[0]} classes, of {each}"
            raise InputError(f"w must have {wanted}.")
        if b.shape not in ((), shape[:-1]):
            wanted = "one number" if self.problem.binary else f"{shape[0]} numbers, one for each class"
            raise InputError(f"b must be {wanted}.")
        return w, float(b) if self.problem.binary else b + np.zeros(shape[0])

    def _in_working_units(self, w: Floats, b: Bias) -> tuple[Floats, Bias]:
        return self.features.weights_from(DATA_UNITS, w, b)

    def in_data_units(self, w: Floats, b: Bias) -> tuple[Floats, Bias]:
        return self.features.weights_in(DATA_UNITS, w, b)

    def _usual_limit(self) -> int:
        """Long enough to arrive, where there is anywhere to arrive at."""
        if self.settings.batch_size:
            return 2000
        if self.separation != "none":
            return 1000
        return 20_000 if self.X.size * self.problem.outputs <= _SMALL else 2000

    def prepare(self) -> Plan:
        descent, (w, b) = self.descent, self.given_start
        settings = replace(
            self.settings,
            eta=descent.eta,
            batch_size=descent.batch_size,
            positive=self.problem.positive,
            standardise=self.units.standardised,
            w=w.tolist(),
            b=np.asarray(b).tolist(),
            across=self.data.columns[self.problem.pair[0]],
            up=self.data.columns[self.problem.pair[1]],
        )
        phases = descent.phases_with(Pick, Score, Probability, Loss, Gradient, Update)
        return descent.plan(self._algorithm(), phases, settings)

    def _algorithm(self) -> Algorithm:
        descent, binary = self.descent, self.problem.binary
        shared: dict[str, Any] = {
            "X": self.X,
            "y": self.problem.training.y,
            "eta": descent.eta,
            "ridge": self.surface.ridge,
        }
        if self.descent.is_plain:
            return (
                partial(rules.logistic_regression, **shared) if binary else partial(rules.softmax_regression, **shared)
            )
        return partial(
            rules.logistic_sgd,
            **shared,
            decay=descent.decay,
            squash=logistic.sigmoid if binary else logistic.softmax,
            losses=logistic.cross_entropy if binary else logistic.softmax_cross_entropy,
            pick=self.picker() if descent.stochastic else None,
            optimiser=descent.optimiser,
        )

    def first_start(self) -> AnyStart:
        return self._start(1, *self.first_weights)

    def _start(self, t: int, w: Floats, b: Bias) -> AnyStart:
        return Start(t, w, b) if self.descent.is_plain else OptimiserStart(t, w, b, blank_memory(w.size + np.size(b)))

    def carry_on(self, start: AnyStart, earlier: Self, changes: Changes) -> AnyStart:
        w, b = start.w, start.b
        if earlier.surface.shape != self.surface.shape:  # the data has gained or lost a class
            w, b = self.first_weights
        elif changes.keys() & {"w", "b"}:
            w, b = self._in_working_units(*self._overridden(*earlier.in_data_units(w, b), changes))
        elif "data" in changes:  # standardising follows the data, so the same boundary needs other weights
            shared = earlier.features.coordinates
            w, b = self.features.weights_from(shared, *earlier.features.weights_in(shared, w, b))
        fresh = self._start(start.t, w, b)
        if isinstance(start, OptimiserStart) and isinstance(fresh, OptimiserStart) and start.w.shape == w.shape:
            return fresh._replace(memory=start.memory)
        return fresh

    # The model

    def weights(self, start: AnyStart) -> Floats:
        return rules.joined(start.w, start.b)

    def gradient(self, states: Sequence[object]) -> Floats:
        return rules.joined(*latest(states, Gradient))

    def weight_name(self, place: int) -> str:
        """The flat weights are each class's w in turn, and then each class's b."""
        owner, feature = divmod(place, self.features.count)
        name = subscripted("w", feature + 1)
        if owner >= self.problem.outputs:
            owner, name = place - self.features.count * self.problem.outputs, "b"
        return name if self.problem.binary else f"{name} of {self.problem.names[owner]}"

    def scorer(self, start: AnyStart) -> Scorer:
        return self.surface.scorer(start.w, start.b)

    def to_assess(self, start: AnyStart) -> tuple[Scorer, Rows, Rows | None]:
        return feature_scorer(start.w, start.b), self.surface.training, self.surface.held

    def penalty(self, start: AnyStart) -> float:
        return self.surface.penalty(start.w)

    def measure(self, start: AnyStart, states: Sequence[object]) -> Measures:
        row = {**super().measure(start, states), "length": float(np.linalg.norm(start.w))}
        if start.w.shape not in ((1,), (2,)) or self.settings.degree > 1:
            return row
        w, b = self.in_data_units(start.w, start.b)
        return {**row, **dict(zip(("w1", "w2"), w.tolist(), strict=False)), "b": float(b)}

    # Endings

    def has_converged(self, start: AnyStart) -> bool:
        """A loss can be flat to the last digit, and still have no bottom."""
        return (
            self.separation in ("none", None)
            and super().has_converged(start)
            and not separates(self.surface, self.separation, start)
        )

    def arrival(self, measures: Measures) -> str:
        return f"{arrival_text(self.surface, measures)} {self.standing(measures)}"

    def explain(self, halt: Halt[AnyStart]) -> Ending:
        why = why_it_never_ends(self.surface, self.separation, halt)
        if why:
            ending = separable_ending(self, self.descent.objective, halt, why)
        else:
            ending = with_outlier_named(super().explain(halt), self.data)
        if self.problem.held and halt.status == "limit":
            with_standing = f"{halt.summary} {self.standing(halt.measures)}"
            ending = ending._replace(message=ending.message.replace(halt.summary, with_standing, 1))
        return with_overfitting_named(ending, halt.measures, self.problem.usual_loss)

    def reshapings(self) -> list[Remedy]:
        remedies = super().reshapings()
        if self.settings.optimiser == "plain" and not self.descent.noisy:
            remedies.append(Remedy({"optimiser": "momentum"}, "Momentum gathers speed down a long, gentle slope."))
        return remedies

    # Reporting

    def result(self, frame: Frame[Self]) -> Values:
        w, b = self.in_data_units(frame.now.w, frame.now.b)
        result = {"w": w, "b": b, **self.scorecard(frame)}
        if self.settings.degree > 1:
            result["features"] = [self.features.name(place) for place in range(self.features.count)]
        return result

    def result_text(self, frame: Frame[Self]) -> Mapping[str, str]:
        """Far from x = 0 the terms nearly cancel, and their powers more so."""
        w, b = self.in_data_units(frame.now.w, frame.now.b)
        terms = np.abs(w) @ self.features.largest(self.data.values) + np.abs(b)
        digits = min(digits_to_resolve(float(np.max(terms)), _SCORE_DETAIL, 7), 17)
        return {"w": _written(w, digits), "b": _written(b, digits)}

    def values(self, frame: Frame[Self]) -> Values:
        values = super().values(frame)
        if isinstance(frame.state, Pick) and "point" in values:
            values["point"] = self.problem.training.places[frame.state.i] + 1
        if not self.units.standardised:
            return values
        values = marked_standardised(values, _IN_WORKING_UNITS)
        if isinstance(frame.state, Update) and "w_standardised" in values:
            values["w"], values["b"] = self.in_data_units(*frame.state)
        return values

    def controls(self) -> Mapping[str, Control]:
        controls = {**super().controls(), "threshold": Control(hidden=not self.problem.binary)}
        if not (self.descent.noisy or self.descent.optimiser):
            safe = 2 / self.surface.steepest
            controls["eta"] = replace(controls["eta"], mark=(safe, f"safe below {short(rounded_down(safe), 3)}"))
        return controls


def _written(numbers: Any, digits: int) -> str:
    if np.ndim(numbers):
        return f"[{', '.join(_written(part, digits) for part in numbers)}]"
    return short(float(numbers), digits)


LESSON = LogisticRegression
