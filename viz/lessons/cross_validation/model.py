"""Cross-validation, bound to its data and settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar, Self

import numpy as np

from algorithms.arrays import Floats
from algorithms.cross_validation import (
    Average,
    Choose,
    Draw,
    Fit,
    Hold,
    Refit,
    SampleStart,
    Score,
    Split,
    Start,
    Test,
    bias_and_variance,
    cross_validation,
)
from viz.engine.dataset import Needs
from viz.engine.endings import Ending, Halt
from viz.engine.frame import Frame, find
from viz.engine.history import Measures
from viz.engine.numbers import counted, short
from viz.kit.lesson import MOST_VALUES_TRACED, Changes, Inputs, Lesson, Notice, Plan, Values
from viz.kit.parameters import Control
from viz.lessons.cross_validation.endings import verdict_on_choice, verdict_on_test
from viz.lessons.cross_validation.folds import Folds
from viz.lessons.cross_validation.points import RescaledPoints
from viz.lessons.cross_validation.samples import Samples
from viz.lessons.cross_validation.settings import MOST_FOLDS, Settings

AnyStart = Start | SampleStart


class CrossValidation(Lesson):
    """It has `samples` if it is `sampling`, and otherwise `folds`. `k` counts either."""

    name = "cross-validation"
    main = "degree", "folds", "shuffle", "method"
    needs = Needs(("x", "y"))
    data_sets = ("wave", "seedling", "noisy-line", "outliers", "engel", "co2", "penguins", "iris", "wine")
    history_columns: ClassVar = {"degree": "Degree", "fold": "Fold", "sample": "Sample", "score": "Score"}
    phase_words: ClassVar = {"hold": "hold out", "refit": "fit"}
    events: ClassVar = {"degree": "finished degree"}
    settings: Settings

    def __init__(self, inputs: Inputs) -> None:
        super().__init__(inputs)
        self.points = RescaledPoints(self.data, self.settings.degree)
        self.sampling = self.settings.method == "bias-variance"
        if self.sampling:
            self.samples = Samples(self.data, self.points, self.settings, self.seed)
            self.k, self.degree = self.samples.k, self.samples.degree
        else:
            self.folds = Folds(self.points, self.settings, self.seed)
            self.k, self.degree = self.folds.k, self.folds.degree
        self.last = self.k * (self.degree + 1)

    def prepare(self) -> Plan:
        points, settings = self.points, replace(self.settings, degree=self.degree)
        if self.sampling:
            samples = self.samples
            sampler = partial(
                bias_and_variance, x=points.u, draw=samples.draw, samples=self.k, degree=self.degree,
                places=points.of(points.places), truth=samples.truth, noise=samples.sigma**2,
            )  # fmt: skip
            return Plan(sampler, (Draw, Refit, Split), self.last, settings)
        folds, locked = self.folds, self.folds.test_rows
        validator = partial(
            cross_validation, x=folds.u, y=folds.y, fold=folds.fold, k=self.k, degree=self.degree,
            x_test=points.u[locked], y_test=points.y[locked],
        )  # fmt: skip
        phases = (Hold, Fit, Score, Average, Choose, Test)
        return Plan(validator, phases if len(locked) else phases[:-1], self.last, replace(settings, folds=self.k))

    def first_start(self) -> AnyStart:
        if self.sampling:
            return SampleStart(1, np.zeros(1), np.empty((0, len(self.points.places))), np.empty((0, 3)))
        return Start(1, np.zeros(1), np.empty(0), np.empty((0, self.k)))

    def turn(self, t: int) -> tuple[int, int]:
        """Iteration t's degree, and its fold or sample, from 0. After an edit at the end, the last is redone."""
        return divmod(min(max(t, 1), self.last) - 1, self.k)

    def errors(self, start: AnyStart) -> Floats:
        """Of each finished degree."""
        if isinstance(start, SampleStart):
            return self.samples.tidied(start.parts).sum(axis=1)
        return start.table.mean(axis=1)

    def held_through(self, start: AnyStart, changes: Changes) -> Changes:
        """What is automatic follows the data, but not in mid-run."""
        return {"degree": self.degree, "folds": self.in_force["folds"]}

    def carry_on(self, start: AnyStart, earlier: Self, changes: Changes) -> AnyStart:
        """The scores so far are worked out again for the new points, so that they compare with those to come."""
        if isinstance(start, SampleStart) or start.t == 1:
            return start
        (degree, fold), scores = self.turn(start.t - 1), self.folds.scores
        return Start(start.t, self.folds.weights[degree][fold], scores[degree, : fold + 1], scores[: len(start.table)])

    def measure(self, start: AnyStart, states: Sequence[object]) -> Measures:
        """Before the first iteration, there is no fold or score."""
        begun = find(states, Hold) or find(states, Draw)
        degree, place = begun[:2] if begun else self.turn(start.t - 1)
        row: dict[str, float] = {"degree": degree, "touched": (start.t - 1) * len(self.data)}
        if begun or start.t > 1:
            row["sample" if self.sampling else "fold"] = place + 1
        if isinstance(start, Start) and len(start.scores):
            row["score"] = float(start.scores[-1])
        if tested := find(states, Test):
            row["test_error"] = tested.test_error
        return row

    def event(self, name: str, start: AnyStart, states: Sequence[object]) -> int | None:
        return next((phase for phase, state in enumerate(states, 1) if isinstance(state, Average | Split)), None)

    def explain(self, halt: Halt[AnyStart]) -> Ending:
        errors = self.errors(halt.start)
        if halt.status != "finished" or not len(errors):
            return Ending(halt.status, f"{halt.summary} It has finished {counted(len(errors), 'degree')}.")
        if isinstance(halt.start, SampleStart):
            best = int(errors.argmin())
            bias2, variance, noise = map(short, self.samples.tidied(halt.start.parts[best]))
            return Ending(
                halt.status,
                f"Degree {best} has the least error, {short(errors[best])}: "
                f"bias² {bias2}, variance {variance} and noise {noise}.",
            )
        if "test_error" in halt.measures:
            message = verdict_on_test(halt.start.table, halt.measures["test_error"], len(self.folds.test_rows))
            return Ending(halt.status, message)
        return Ending(halt.status, verdict_on_choice(halt.start.table))

    def result(self, frame: Frame[Self]) -> Values:
        now, errors = frame.now, self.errors(frame.now)
        result: Values = {"errors": errors, "best": int(errors.argmin()) if len(errors) else None}
        if isinstance(now, SampleStart):
            bias2, variance, _ = self.samples.tidied(now.parts).T
            return {**result, "bias2": bias2, "variance": variance, "noise": self.samples.sigma**2}
        result["training_errors"] = self.folds.training[: len(errors)].mean(axis=1)
        if tested := frame.find(Test):
            result["test_error"] = tested.test_error
        return {**result, "w": now.w, "centre": self.points.centre, "reach": self.points.reach}

    def result_text(self, frame: Frame[Self]) -> Mapping[str, str]:
        return {} if self.sampling else {name: short(getattr(self.points, name), 15) for name in ("centre", "reach")}

    def values(self, frame: Frame[Self]) -> Values:
        """Folds and samples are counted from 1, as in the sentences."""
        values, state = super().values(frame), frame.state
        values.pop("curves", None)
        if isinstance(state, Draw):
            values["sample"] = state.sample + 1
        if isinstance(state, Hold):
            values["fold"] = state.fold + 1
            if self.folds.sizes[state.fold] <= MOST_VALUES_TRACED:
                values["points"] = self.folds.held_rows(state.fold) + 1
        return values

    def quantities(self, frame: Frame[Self]) -> Values:
        known: Values = {"k": self.k}
        if chosen := frame.find(Choose):
            known["degree"] = chosen.best
        if self.sampling:
            return known | {"sigma": self.samples.sigma}
        held = self.folds.held_rows(self.turn(frame.start.t)[1])[:MOST_VALUES_TRACED]
        return known | {"held_x": self.points.x[held], "held_y": self.points.y[held]}

    def controls(self) -> Mapping[str, Control]:
        if self.sampling:
            return dict.fromkeys(("folds", "shuffle", "holdout", "show_table"), Control(hidden=True))
        n = self.folds.n
        folds = Control(span=(2, max(n, 3))) if n <= MOST_FOLDS else Control()
        return {"samples": Control(hidden=True), "folds": folds}

    def notices(self) -> list[Notice]:
        if self.sampling and self.samples.omits_outliers:
            return [Notice("Fresh samples have the usual noise alone, and none of this data's outliers.")]
        return []


LESSON = CrossValidation
