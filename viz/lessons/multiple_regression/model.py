"""Multiple regression, bound to its data and settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import ClassVar, Self

import numpy as np

from algorithms.arrays import Floats
from algorithms.descent import Residuals
from algorithms.multiple_regression import (
    Gradient,
    OptimiserStart,
    Pick,
    Prediction,
    Start,
    Update,
    multiple_regression,
    regression_sgd,
)
from algorithms.optimisers import blank_memory
from viz.engine.dataset import Needs
from viz.engine.endings import Ending, Halt
from viz.engine.errors import InputError
from viz.engine.frame import Frame, latest
from viz.engine.history import Measures
from viz.engine.numbers import counted, digits_to_resolve, short, subscripted
from viz.kit.data.scaling import marked_standardised, scaling_notice
from viz.kit.descent.lesson import DescentLesson
from viz.kit.descent.remedies import Remedy
from viz.kit.lesson import Algorithm, Changes, Inputs, Notice, Plan, Values
from viz.kit.parameters import Control
from viz.lessons.multiple_regression.dependence import barely_fixed, not_unique
from viz.lessons.multiple_regression.endings import arrival_text, remedies_for, some_ridge
from viz.lessons.multiple_regression.problem import from_data_units, in_data_units, problem_for
from viz.lessons.multiple_regression.settings import Settings
from viz.lessons.multiple_regression.tuning import descent_for, needs_momentum

AnyStart = Start | OptimiserStart

MOST_WRITTEN = 3  # weights in an equation, or in the history
_IN_WORKING_UNITS = "w", "b", "dw", "db", "y_hat", "r"


class MultipleRegression(DescentLesson):
    name = "multiple-regression"
    main = "eta", "ridge"
    needs = Needs(("x", "y"), more=True, all_by_default=True)
    data_sets = (
        "houses", "whole-plane", "flats", "legs", "door-numbers", "two-units", "many-inputs",
        "noisy-line", "penguins", "iris", "wine", "engel",
    )  # fmt: skip
    history_columns: ClassVar = {
        "w1": "w₁", "w2": "w₂", "w3": "w₃", "b": "b", "error": "E", "held_out_mean": "Held-out MSE",
    }  # fmt: skip
    moves: ClassVar = dict.fromkeys(("w", "b"), "moved the weights by hand")
    settings: Settings

    def __init__(self, inputs: Inputs) -> None:
        super().__init__(inputs)
        settings = self.settings
        self.problem = problem_for(self.data, settings.standardise, settings.ridge, settings.holdout, self.seed)
        self.units = self.problem.units
        self.first_fit = self._first_fit()
        self.descent = descent_for(self.problem, settings, self.first_fit, self.seed)

    def _first_fit(self) -> Floats:
        """In working units, whatever is not given is 0."""
        w, b, inputs = self.settings.w, self.settings.b, self.problem.inputs
        if w is not None and len(w) != inputs:
            raise InputError(f"w must have {counted(inputs, 'number')}, one for each input column, not {len(w)}.")
        fit = from_data_units(np.append(w or np.zeros(inputs), b or 0.0), self.units)
        return np.append(fit[:-1], 0.0) if b is None else fit

    def prepare(self) -> Plan:
        descent, given, first = self.descent, self.settings, in_data_units(self.first_fit, self.units)
        settings = replace(
            given,
            eta=descent.eta,
            standardise=self.units.standardised,
            optimiser=descent.rule,
            beta=descent.beta,
            batch_size=descent.batch_size,
            w=given.w or first[:-1].tolist(),
            b=float(first[-1]) if given.b is None else given.b,
        )
        phases = descent.phases_with(Pick, Prediction, Residuals, Gradient, Update)
        return descent.plan(self._algorithm(), phases, settings)

    def _algorithm(self) -> Algorithm:
        descent, X, y, ridge = self.descent, self.problem.X, self.problem.y, self.problem.ridge
        if self.descent.is_plain:
            return partial(multiple_regression, X=X, y=y, eta=descent.eta, ridge=ridge)
        pick = descent.draws.rows if descent.stochastic else None
        optimiser = descent.optimiser
        return partial(
            regression_sgd, X=X, y=y, eta=descent.eta, ridge=ridge, decay=descent.decay, pick=pick, optimiser=optimiser
        )

    def first_start(self) -> AnyStart:
        return self._start(1, self.first_fit)

    def _start(self, t: int, fit: Floats) -> AnyStart:
        w, b = fit[:-1], float(fit[-1])
        return Start(t, w, b) if self.descent.is_plain else OptimiserStart(t, w, b, blank_memory(len(fit)))

    def held_through(self, start: AnyStart, changes: Changes) -> Changes:
        """These follow the data and the penalty, but not in mid-run."""
        return {name: self.in_force[name] for name in ("standardise", "optimiser", "beta")}

    def carry_on(self, start: AnyStart, earlier: Self, changes: Changes) -> AnyStart:
        fit = self.weights(start)
        if changes.keys() & {"w", "b", "data"}:
            old = in_data_units(fit, earlier.units)
            fit = from_data_units(np.append(changes.get("w", old[:-1]), changes.get("b", old[-1])), self.units)
        fresh = self._start(start.t, fit)
        if isinstance(start, OptimiserStart) and isinstance(fresh, OptimiserStart):
            return fresh._replace(memory=start.memory)
        return fresh

    def moved_to(self, fit: Floats) -> Changes:
        """The changes that put the model there, from working units."""
        fit = in_data_units(fit, self.units)
        return {"w": fit[:-1].tolist(), "b": float(fit[-1])}

    # The model

    def weights(self, start: AnyStart) -> Floats:
        return np.append(start.w, start.b)

    def gradient(self, states: Sequence[object]) -> Floats:
        return np.append(*latest(states, Gradient))

    def weight_name(self, place: int) -> str:
        return "b" if place == self.problem.inputs else subscripted("w", place + 1)

    def reported(self, start: AnyStart) -> Floats:
        return self.problem.reported(self.weights(start))

    def measure(self, start: AnyStart, states: Sequence[object]) -> Measures:
        problem, row, fit = self.problem, dict(super().measure(start, states)), self.reported(start)
        row |= dict(zip(("w1", "w2", "w3"), fit[:-1].tolist(), strict=False), b=float(fit[-1]))
        row["training_mean"] = row["error"] / problem.n
        if problem.held_count:
            row["held_out_mean"] = problem.held_out_error(self.weights(start)) / problem.held_count
        return row

    def _digits(self, fit: Floats, least: int) -> int:
        """Far from x = 0, the terms nearly cancel."""
        raw = self.problem.raw
        terms = np.abs(fit[:-1]) @ raw.magnitude[:-1] + abs(fit[-1])
        return min(digits_to_resolve(float(terms), float(raw.spread[-1]) * 10.0 ** (2 - least), least), 17)

    def equation(self, fit: Floats) -> str:
        """Of a fit in the data's units; or nothing, if that would be long."""
        if self.problem.inputs > MOST_WRITTEN:
            return ""
        letters = [subscripted("x", j + 1) for j in range(self.problem.inputs)]
        digits = self._digits(fit, 4)
        terms = (f"{short(number, digits)}{letter}" for number, letter in zip(fit, [*letters, ""], strict=True))
        return "ŷ = " + " + ".join(terms).replace("+ −", "− ")

    # Endings

    @cached_property
    def doubt(self) -> str:
        """Why the weights cannot be taken at face value, if they cannot."""
        return not_unique(self.problem) or barely_fixed(self.problem)

    def arrival(self, measures: Measures) -> str:
        fit = [measures[name] for name in ("w1", "w2", "w3", "b") if name in measures]
        return arrival_text(self.problem, self.equation(np.array(fit)), measures)

    def explain(self, halt: Halt[AnyStart]) -> Ending:
        ending = super().explain(halt)
        return ending._replace(message=f"{ending.message} {self.doubt}".strip())

    def reshapings(self) -> list[Remedy]:
        return remedies_for(self.problem, self.descent.noisy)

    # Reporting

    def result(self, frame: Frame[Self]) -> Values:
        fit = self.reported(frame.now)
        result: Values = {"w": fit[:-1], "b": float(fit[-1]), "error": frame.measures["error"]}
        if self.problem.held_count:
            result["holdout_error"] = self.problem.held_out_error(self.weights(frame.now))
        return result

    def result_text(self, frame: Frame[Self]) -> Mapping[str, str]:
        fit = self.reported(frame.now)
        *w, b = (short(number, self._digits(fit, 7)) for number in fit)
        return {"w": f"[{', '.join(w)}]", "b": b}

    def values(self, frame: Frame[Self]) -> Values:
        values = super().values(frame)
        if isinstance(frame.state, Pick) and "point" in values:
            values["point"] = self.problem.split.rows[frame.state.i] + 1
        if self.units.standardised:
            values = marked_standardised(values, _IN_WORKING_UNITS)
        return values | self.result(frame) if isinstance(frame.state, Update) else values

    def quantities(self, frame: Frame[Self]) -> Values:
        best = in_data_units(self.problem.best(self.weights(frame.now)), self.units)
        return {"best_w": best[:-1], "best_b": best[-1], "effects": self.effects(self.weights(frame.now))}

    def effects(self, fit: Floats) -> Floats:
        """How far ŷ moves when each input goes up by its standard deviation. Unlike weights, these compare."""
        deviations = np.where(self.problem.raw.spread, self.problem.standard.scale, 0.0)
        return in_data_units(fit, self.units)[:-1] * deviations[:-1]

    def controls(self) -> Mapping[str, Control]:
        batches = Control(span=(1, min(max(self.problem.n, 2), 10_000)))
        return {**super().controls(), "batch_size": batches, "order": Control(hidden=not self.descent.stochastic)}

    def notices(self) -> list[Notice]:
        notices = [Notice(self.doubt, "Add ridge", {"ridge": some_ridge(self.problem)})] if self.doubt else []
        if self.settings.optimiser is None and needs_momentum(self.problem, self.settings):
            cause = "The ridge is so strong" if self.problem.ridge_narrows else "The columns are so alike"
            text = f"{cause} that plain descent would crawl, so this one has momentum."
            notices.append(Notice(text, "Turn off", {"optimiser": "plain"}))
        if self.units.standardised and not self.doubt:  # which matters more, and the working says this too
            text = (
                "The columns are standardised. η, λ and the working are in those units, and the result in the data's."
            )
            notices.append(scaling_notice(self.units, text))
        return notices


LESSON = MultipleRegression
