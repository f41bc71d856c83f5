"""Regression on basis functions, bound to its data and settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar, Self

import numpy as np

from algorithms.arrays import Floats
from algorithms.basis_regression import Expand, Solve, Start, basis_descent, basis_sgd, exact_fit
from algorithms.descent import DescentStart, Gradient, Pick, Residuals, Update
from algorithms.least_squares import back_substitute, qr_triangle
from algorithms.optimisers import blank_memory
from algorithms.outcome import Status
from viz.engine.dataset import Needs
from viz.engine.endings import Ending, Halt
from viz.engine.errors import InputError
from viz.engine.frame import Frame
from viz.engine.history import Columns, Measures
from viz.engine.numbers import counted, digits_to_resolve, short
from viz.kit.data.picking import batch_picker
from viz.kit.data.rounding import zero_below
from viz.kit.descent.descent import Descent
from viz.kit.descent.lesson import DescentLesson
from viz.kit.descent.remedies import Remedy
from viz.kit.lesson import Algorithm, Changes, Inputs, Notice, Plan, Values
from viz.kit.parameters import Control
from viz.lessons.basis_regression.problem import Problem
from viz.lessons.basis_regression.settings import Settings

_USUAL_DEGREE = {"polynomial": 3, "gaussian": 5, "fourier": 3}
_BOLDNESS = 0.45  # more than a line's, since these valleys are narrower
_OVERFITTED, _ROUNDING = 1.5, 1e-9  # times the least held-out error; and of the variance of y
_NARROW_VALLEY = 1000  # the ratio of the steepest curvature to the flattest
_DOUBT = 1e-6  # in a converged descent's weights, as a share of y's spread
_MOST_CANCELLING = 3e12  # times y's spread: a float's digits then still give the curve to a thousandth of it

BasisStart = Start | DescentStart


class BasisRegression(DescentLesson):
    """With the exact solver, it has no use for its Descent."""

    name = "basis-regression"
    main = "degree", "basis", "ridge", "solver"
    needs = Needs(("x", "y"))
    data_sets = ("wave", "noisy-line", "outliers", "engel", "co2", "penguins", "iris", "wine")
    history_columns: ClassVar = {
        "degree": "Degree",
        "error": "E",
        "training_mean": "Training MSE",
        "held_out_mean": "Held-out MSE",
    }
    phase_words: ClassVar = {"expand": "basis"}
    moves: ClassVar = {"w": "moved a weight by hand"}
    settings: Settings

    def __init__(self, inputs: Inputs) -> None:
        super().__init__(inputs)
        settings = self.settings
        self.problem = problem = Problem(self.data, settings.basis, settings.ridge, settings.holdout, self.seed)
        most_fixed = (len(np.unique(problem.u[:10_000])) - 1) // problem.per_degree
        usual = max(min(_USUAL_DEGREE[settings.basis], most_fixed), 1)
        self.degree = usual if settings.degree is None else settings.degree
        problem.check_degree(self.degree)
        self.best = problem.fit(self.degree)
        self.exact, self.stochastic = settings.solver == "exact", settings.solver == "sgd"
        self.first_weights = self._first_weights()
        if not self.exact:
            self._Phi = problem.basis(problem.u, self.degree)
            self.descent = self._descent()

    def _first_weights(self) -> Floats:
        """Unless given, a flat line at the mean. The exact solver may start from any degree up to its last."""
        sizes = [self.problem.size(degree) for degree in range(0 if self.exact else self.degree, self.degree + 1)]
        w = self.settings.w or [self.problem.y_mean] + [0.0] * (sizes[0] - 1)
        if len(w) not in sizes:
            raise InputError(f"w must have {counted(sizes[-1], 'number')}, one for each basis function, not {len(w)}.")
        return np.array(w)

    def _descent(self) -> Descent:
        objective = self.problem.objective(self._Phi, self.first_weights)
        if self.stochastic:
            return Descent(objective, self.settings, usual_limit=5000, batches=self.settings, seed=self.seed)
        limit = 20_000 if self._Phi.size <= 100_000 else 2000
        return Descent(objective, self.settings, usual_limit=limit, boldness=_BOLDNESS)

    def prepare(self) -> Plan:
        problem, settings = self.problem, replace(self.settings, degree=self.degree, w=self.first_weights.tolist())
        if self.exact:
            solver = partial(
                exact_fit, u=problem.u, y=problem.y, basis=problem.basis, degree=self.degree, ridge=problem.ridge
            )
            return Plan(solver, (Expand, Solve, Residuals), limit=max(self.degree, 1), settings=settings)
        descent = self.descent
        batch_size = descent.batch_size if self.stochastic else settings.batch_size
        settings = replace(settings, eta=descent.eta, batch_size=batch_size)
        return descent.plan(self._descending(), descent.phases(Gradient, Update), settings)

    def _descending(self) -> Algorithm:
        descent, Phi, y, ridge = self.descent, self._Phi, self.problem.y, self.problem.ridge
        eta, optimiser, forced = descent.eta, descent.optimiser, self.inputs.forced_pick
        if not self.stochastic:
            return partial(basis_descent, Phi=Phi, y=y, eta=eta, ridge=ridge, optimiser=optimiser)
        if forced:  # it names a row of the data, and `pick` counts the training rows
            forced = forced[0], min(int(self.problem.rows.searchsorted(forced[1])), len(y) - 1)
        pick = batch_picker(descent.draws, forced)
        return partial(
            basis_sgd, Phi=Phi, y=y, eta=eta, pick=pick, decay=descent.decay, ridge=ridge, optimiser=optimiser
        )

    def first_start(self) -> BasisStart:
        w = self.first_weights
        return Start(1, w) if self.exact else DescentStart(1, w, blank_memory(len(w)))

    def gradient(self, states: Sequence[object]) -> Floats:
        """At the usual start, the residuals add up to 0, and the constant's part is only rounding."""
        g = super().gradient(states)
        if self.descent.optimiser:  # which can magnify even that
            return g
        return zero_below(g, 1e-13 * np.abs(g).max())

    def held_through(self, start: BasisStart, changes: Changes) -> Changes:
        """An automatic degree follows the data, but not in mid-run."""
        return {"degree": self.degree}

    def carry_on(self, start: BasisStart, earlier: Self, changes: Changes) -> BasisStart:
        if "w" in changes:
            return start._replace(w=self.first_weights)
        new, old, degree = self.problem, earlier.problem, self.problem.degree_of(start.w)
        if self.exact:
            return start._replace(w=new.fit(degree).w)
        if (new.centre, new.reach) == (old.centre, old.reach):
            return start
        # New points have stretched the basis, so the same curve needs other weights.
        R, z, _ = qr_triangle(new.features(old.places, degree), old.fit(degree).curves @ start.w)
        return start._replace(w=back_substitute(R, z))

    def measure(self, start: BasisStart, states: Sequence[object]) -> Measures:
        if self.exact:
            work: Measures = {"touched": (start.t - 1) * len(self.problem.y)}
        else:
            work = self.descent.measures(start.t, start.w)
        return {"degree": self.problem.degree_of(start.w), **self.problem.errors(start.w), **work}

    def ends_here(self, start: BasisStart, measures: Measures, history: Columns) -> Status | None:
        return None if self.exact else super().ends_here(start, measures, history)

    def explain(self, halt: Halt[BasisStart]) -> Ending:
        if not self.exact:
            return super().explain(halt)
        if halt.status != "finished":
            reached = f"The fit has reached degree {halt.measures['degree']} of {self.degree}."
            return Ending(halt.status, f"{halt.summary} {reached}")
        kind = self._kind_of_fit()
        message = f"This is the {kind} fit of degree {self.degree}, with E = {short(halt.measures['error'])}."
        overfits = False
        if self.problem.held_count:
            means = [self.problem.best_errors(degree)["held_out_mean"] for degree in range(self.degree + 1)]
            message += f" The held-out error was least at degree {np.argmin(means)}."
            overfits = bool(means[-1] > _OVERFITTED * min(means) + _ROUNDING * self.problem.y_spread**2)
        if overfits:
            message += f" It overfits: the held-out error rose from {short(min(means), 3)} to {short(means[-1], 3)}."
        return Ending(halt.status, f"{message} {self._not_unique()}".strip(), flawed=overfits)

    def arrival(self, measures: Measures) -> str:
        reached = f"Descent has reached the {self._kind_of_fit()} fit, with E = {short(measures['error'])}."
        return f"{reached} {self._not_unique()}".strip()

    def _kind_of_fit(self) -> str:
        return "ridge" if self.problem.ridge else "least-squares"

    def reshapings(self) -> list[Remedy]:
        curvature = self.descent.objective.curvature
        if not curvature or curvature.steepest <= _NARROW_VALLEY * curvature.flattest:
            return []
        longer = {"limit": self.degree} if self.limit < self.degree else {}
        why = "The basis functions are much alike, so descent has to crawl along a narrow valley."
        return [Remedy({"solver": "exact", **longer}, why)]

    def excess(self, start: BasisStart) -> float:
        """The exact solver's lower degrees count as having fitted nothing."""
        whole = self.problem.degree_of(start.w) == self.degree
        return self.problem.excess(start.w) if whole else len(self.problem.y) * self.problem.y_spread**2

    def has_converged(self, start: BasisStart) -> bool:
        return not self.exact and super().has_converged(start)

    def _not_unique(self) -> str:
        if self.best.unique:
            return ""
        weights = counted(len(self.best.w), "weight")
        text = f"The points are too few, or too bunched in x, to fix all {weights}, so other weights fit as well."
        return f"{text} These are the smallest." if self.exact else text

    def result(self, frame: Frame[Self]) -> Values:
        problem, (w, coefficients) = self.problem, self._weights_and_coefficients(frame)
        scaling = {"centre": problem.centre, "reach": problem.reach}
        errors = problem.errors(frame.now.w)
        return {"coefficients": coefficients, **errors, "degree": problem.degree_of(w), "w": w, **scaling}

    def _weights_and_coefficients(self, frame: Frame[Self]) -> tuple[Floats, Floats]:
        arrived = not self.exact and self.problem.excess(frame.now.w) <= self.problem.tolerance
        doubt = _DOUBT * self.problem.y_spread if arrived else 0.0
        w = self.problem.tidied(frame.now.w, doubt)
        return w, self.problem.coefficients(w, doubt)

    def result_text(self, frame: Frame[Self]) -> Mapping[str, str]:
        """Large terms that cancel need more digits, and can need more than a float has."""
        problem, (w, coefficients) = self.problem, self._weights_and_coefficients(frame)
        size = max(problem.y_spread, float(np.ptp(self.problem.fit(problem.degree_of(w)).curves @ w)) / 1e3)

        def written(values: Floats, terms: Floats) -> str:
            digits = min(digits_to_resolve(float(terms.sum()), 1e-4 * size, least=7), 17)
            return f"[{', '.join(short(value, digits) for value in values)}]"

        text = {"w": written(w, np.abs(w)), "centre": short(problem.centre, 15), "reach": short(problem.reach, 15)}
        if problem.kind != "polynomial":
            return {**text, "coefficients": text["w"]}
        terms = problem.largest_terms(coefficients)
        if terms.sum() > _MOST_CANCELLING * size:
            return {**text, "coefficients": "(they cancel too much to print; use w, on u = (x − centre) / reach)"}
        return {**text, "coefficients": written(coefficients, terms)}

    def values(self, frame: Frame[Self]) -> Values:
        values = super().values(frame)
        if isinstance(frame.state, Pick) and "point" in values:
            values["point"] = self.problem.rows[frame.state.i] + 1
        return {**values, **self.problem.errors(frame.now.w)} if "w" in values else values

    def warm(self, frame: Frame[Self]) -> None:
        super().warm(frame)
        if self.exact:  # the scene shows every degree so far, and a question looks one ahead
            for degree in range(min(frame.now.t, self.degree) + 1):
                self.problem.fit(degree)

    def controls(self) -> Mapping[str, Control]:
        unused = () if self.stochastic else ("batch_size", "decay", "order")
        if self.exact:
            return dict.fromkeys((*unused, "eta", "optimiser", "beta", "limit"), Control(hidden=True))
        return self.descent.controls() | dict.fromkeys(unused, Control(hidden=True))

    def notices(self) -> list[Notice]:
        return [] if self.best.unique else [Notice(self._not_unique(), "Add ridge", {"ridge": 0.001})]


LESSON = BasisRegression
