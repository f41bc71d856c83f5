"""Regression on basis functions, bound to its data and settings."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Self

import numpy as np

from algorithms import basis_regression as solvers
from algorithms.arrays import Floats
from algorithms.bases import BASES, powers_of_x
from algorithms.draws import Draws
from algorithms.least_squares import back_substitute, qr_triangle
from algorithms.optimisers import OPTIMISERS, blank_memory
from algorithms.outcome import Outcome
from algorithms.sgd import Pick
from viz.engine.dataset import Needs
from viz.engine.errors import InputError
from viz.engine.frame import Frame
from viz.engine.history import Columns
from viz.engine.numbers import counted, short
from viz.engine.program import State
from viz.kit.data.picking import picker
from viz.kit.lesson import Lesson, Notice
from viz.kit.parameters import LIMIT, ORDER, Choice, Control, Number, Numbers
from viz.lessons.basis_regression import endings
from viz.lessons.basis_regression.problem import Problem
from viz.lessons.basis_regression.sentences import sentence
from viz.lessons.gradient_descent.rates import ETA, OPTIMISER, safe_rate
from viz.lessons.sgd.definition import BATCH_SIZE, DECAY

MOST_DEGREE = 20
_USUAL_DEGREE = {"polynomial": 3, "gaussian": 5, "fourier": 3}
_BOLDER = 3  # than the line's rate, since these valleys are narrower; still under half of the rate that diverges


class BasisRegression(Lesson):
    name = "basis-regression"
    needs = Needs(("x", "y"))
    data_sets = ("wave", "noisy-line", "outliers", "engel", "co2", "penguins", "iris", "wine")
    history_columns: ClassVar = {
        "degree": "Degree", "error": "E", "training_mean": "Training mean r²", "held_out_mean": "Held-out mean r²",
    }  # fmt: skip
    moves: ClassVar = {"w": "moved a weight by hand"}
    parameters = (
        Number(
            "degree", "Degree", "The highest power, the number of bumps, or the number of frequencies.",
            clears=("w",), low=0, high=MOST_DEGREE, whole=True, span=(0, MOST_DEGREE),
        ),
        Choice(
            "basis", "Basis", "Powers, bell-shaped bumps, or sines and cosines.", "polynomial",
            clears=("w", "eta"), options=tuple(BASES),
        ),
        Choice(
            "solver", "Solver", "exact solves each degree in turn; the descents step downhill at one degree.", "exact",
            clears=("w", "eta"), options=("exact", "gradient-descent", "sgd"),
        ),
        Number(
            "ridge", "Ridge λ", "Adds λw² to the error for every weight but the constant's.", 0.0, "carry on",
            low=0, span=(1e-6, 100), log=True,
        ),
        Number(
            "holdout", "Hold out", "The share of the points kept out of the fit, to test it.", 0.0,
            low=0, high=0.9, span=(0, 0.9),
        ),
        ETA,
        replace(OPTIMISER, clears=("eta",)),
        BATCH_SIZE,
        DECAY,
        ORDER,
        Numbers("w", "Weights w", "The weights to start from, the constant's first.", None, "move", "data set"),
        LIMIT,
    )  # fmt: skip

    def prepare(self) -> None:
        basis, ridge, holdout = (self.settings[name] for name in ("basis", "ridge", "holdout"))
        self.problem = problem = Problem(self.data, basis, ridge, holdout, self.seed)
        most_fixed = (len(np.unique(problem.u[:10_000])) - 1) // problem.per_degree
        self.degree: int = self.auto("degree", max(min(_USUAL_DEGREE[basis], most_fixed), 1))
        problem.check_degree(self.degree)
        self.best = problem.fit(self.degree)
        self.exact, self.stochastic = self.settings["solver"] == "exact", self.settings["solver"] == "sgd"
        self.first_weights = self._first_weights()
        self.batch_size = len(problem.y)
        self.arguments = {"y": problem.y, "ridge": ridge}
        if self.exact:
            self.algorithm, self.phases = solvers.exact_fit, ("expand", "solve", "residuals")
            self.arguments |= {"u": problem.u, "basis": problem.basis, "degree": self.degree}
            self.limit = self.auto("limit", max(self.degree, 1))
        else:
            self._prepare_descent()

    def _first_weights(self) -> Floats:
        """Unless given, a flat line at the mean. The exact solver may start from any degree up to its last."""
        sizes = [self.problem.size(degree) for degree in range(0 if self.exact else self.degree, self.degree + 1)]
        w = self.auto("w", [self.problem.y_mean] + [0.0] * (sizes[0] - 1))
        if len(w) not in sizes:
            raise InputError(f"w must have {counted(sizes[-1], 'number')}, one for each basis function, not {len(w)}.")
        return np.array(w)

    def _prepare_descent(self) -> None:
        problem, self.optimiser = self.problem, self.settings["optimiser"]
        Phi = self.arguments["Phi"] = problem.basis(problem.u, self.degree)
        steepest = float(np.linalg.norm(self.best.R, 2)) ** 2
        self.diverging_rate = 1 / steepest
        self.phases = ("pick" if self.stochastic else "residuals", "gradient", "update")
        if self.optimiser != "plain":
            self.arguments["optimiser"] = OPTIMISERS[self.optimiser]
            self.phases = (*self.phases[:2], "direction", "update")
        if self.stochastic:
            curvature = self._prepare_sgd(Phi, steepest)
        else:
            self.algorithm, curvature = solvers.basis_descent, steepest / _BOLDER
            self.limit = self.auto("limit", 20_000 if Phi.size <= 100_000 else 2000)
        # Huge best weights that cancel are no guide to how long a step should be.
        distance = min(math.dist(self.first_weights, self.best.w), 2 * problem.y_spread)
        self.safe_rate = safe_rate(self.optimiser, curvature, distance, noisy=self.stochastic)
        self.arguments["eta"] = self.auto("eta", self.safe_rate)

    def _prepare_sgd(self, Phi: Floats, steepest: float) -> float:
        """Returns the most that a batch's error can curve."""
        n = len(Phi)
        self.batch_size = self.settings["batch_size"] = min(self.settings["batch_size"], n)
        self.draws = Draws(n, self.settings["order"], self.seed, self.batch_size)
        forced = self.forced_pick
        if forced:  # it names a row of the data, and `pick` counts the training rows
            forced = forced[0], min(int(self.problem.rows.searchsorted(forced[1])), n - 1)
        self.algorithm = solvers.basis_sgd
        self.arguments |= {"decay": self.settings["decay"], "pick": picker(self.draws, forced, batches=True)}
        self.limit = self.auto("limit", min(max(5000, 3 * self.draws.per_pass), 1_000_000))
        self.effort = 16 if n > 1000 and self.batch_size < 100 else 1
        steepest_point = float(np.einsum("ij,ij->i", Phi, Phi).max()) + self.problem.ridge / n
        return min(self.batch_size * steepest_point, steepest + steepest_point)

    def first_start(self) -> State:
        w = self.first_weights
        return solvers.Start(1, w) if self.exact else solvers.DescentStart(1, w, blank_memory(len(w)))

    def edited(self, start: State, changes: Mapping[str, Any]) -> tuple[Self, State]:
        # An automatic degree follows the data, but not in mid-run.
        return super().edited(start, {"degree": self.degree, **changes})

    def carry_on(self, start: State, earlier: Self, changes: Mapping[str, Any]) -> State:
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

    def measure(self, start: State, states: Sequence[State]) -> Mapping[str, float]:
        touched = self.draws.touched(start.t - 1) if self.stochastic else (start.t - 1) * self.batch_size
        return {"degree": self.problem.degree_of(start.w), **self.problem.errors(start.w), "touched": touched}

    def judge(self, start: State, measures: Mapping[str, float], history: Columns) -> Outcome | None:
        return None if self.exact else endings.judge_descent(self, start.w, measures["error"], history["error"][0])

    def stopped(self, start: State, measures: Mapping[str, float], outcome: Outcome) -> Outcome:
        plain = super().stopped(start, measures, outcome)
        return plain._replace(message=endings.explain(self, plain, measures))

    def sentence(self, frame: Frame[Self]) -> str:
        return sentence(frame)

    def result(self, frame: Frame[Self]) -> dict[str, Any]:
        problem, w = self.problem, frame.now.w
        coefficients = powers_of_x(w, problem.centre, problem.reach) if problem.kind == "polynomial" else w
        scaling = {"centre": problem.centre, "reach": problem.reach}
        return {"coefficients": coefficients, **problem.errors(w), "degree": problem.degree_of(w), "w": w, **scaling}

    def values(self, frame: Frame[Self]) -> dict[str, Any]:
        values = super().values(frame)
        if isinstance(frame.state, Pick) and "point" in values:
            values["point"] = self.problem.rows[frame.state.i] + 1
        return values | (self.problem.errors(frame.now.w) if "w" in values else {})

    def warm(self, frame: Frame[Self]) -> None:
        super().warm(frame)
        if self.exact:  # the scene shows every degree so far, and a question looks one ahead
            for degree in range(min(frame.now.t, self.degree) + 1):
                self.problem.fit(degree)

    def controls(self) -> Mapping[str, Control]:
        unused = () if self.stochastic else ("batch_size", "decay", "order")
        if self.exact:
            return dict.fromkeys((*unused, "eta", "optimiser", "limit"), Control(hidden=True))
        rate = self.diverging_rate
        caption = (
            f"{'' if self.optimiser == 'plain' and unused else 'plain full batch '}diverges above {short(rate, 3)}"
        )
        return {
            "eta": Control(span=(self.safe_rate / 100, max(3 * rate, 10 * self.safe_rate)), mark=(rate, caption)),
            "batch_size": Control(span=(1, min(max(len(self.problem.y), 2), 10_000))),
            **dict.fromkeys(unused, Control(hidden=True)),
        }

    def notices(self) -> list[Notice]:
        return [] if self.best.unique else [Notice(endings.not_unique(self), "Add ridge", {"ridge": 0.001})]


LESSON = BasisRegression
