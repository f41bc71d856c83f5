"""What is to be fitted, whatever the solver: the rows to train on, the basis, and each degree's best weights."""

import math
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats
from algorithms.bases import BASES, powers_of_x
from algorithms.least_squares import Triangle, back_substitute, qr_triangle, rank
from viz.engine.dataset import Dataset
from viz.engine.errors import InputError
from viz.engine.numbers import counted
from viz.kit.data.curves import curve_units, round_span
from viz.kit.data.holdout import held_out
from viz.kit.data.rounding import zero_below
from viz.kit.descent.objective import Curvature, Objective, Optimum

MOST_CELLS = 60_000_000  # in Φ
_MOST_DECADES = 280  # that a polynomial's coefficients may span, within a float's 308
_PLACES_DRAWN = 201
_CLOSE_ENOUGH = 1e-8  # the curve's distance from the best fit, as a share of y's spread
_ROUNDING = 1e-13  # as a share of y's size


class Fit(NamedTuple):
    """The problem at one degree."""

    training: Triangle
    held_out: Triangle
    R: Floats  # of the training rows with the ridge penalty
    w: Floats  # the best weights
    unique: bool
    curves: Floats  # Φ at the places where curves are drawn


class Problem:
    def __init__(self, data: Dataset, basis: str, ridge: float, holdout: float, seed: int) -> None:
        self.raw = curve_units(data)
        self.kind, self.basis, self.ridge = basis, BASES[basis], ridge
        self.per_degree = self.basis(np.empty(0), 1).shape[1] - 1
        self.centre, self.reach = round_span(float(self.raw.low[0]), float(self.raw.high[0]))
        self.places = self.centre + self.reach * np.linspace(-1, 1, _PLACES_DRAWN)
        self.held = held = held_out(len(data), holdout, seed)
        self.held_count, self.rows = int(held.sum()), np.flatnonzero(~held)
        x, y = self.raw.values.T
        self.u, self.y = self.rescaled(x[self.rows]), y[self.rows]
        self._held_points = self.rescaled(x[held]), y[held]
        self.y_mean = float(self.y.mean())
        self.y_spread = float(self.raw.spread[1]) or abs(self.y_mean) or 1.0
        self.tolerance = len(self.y) * max(_CLOSE_ENOUGH * self.y_spread, _ROUNDING * abs(self.y_mean)) ** 2
        self._fits: dict[int, Fit] = {}

    def rescaled(self, x: Floats) -> Floats:
        return (x - self.centre) / self.reach

    def size(self, degree: int) -> int:
        """How many weights a degree has."""
        return 1 + self.per_degree * degree

    def degree_of(self, w: Floats) -> int:
        return (len(w) - 1) // self.per_degree

    def features(self, x: Floats, degree: int) -> Floats:
        return self.basis(self.rescaled(x), degree)

    def predict(self, x: Floats, w: Floats) -> Floats:
        return self.features(x, self.degree_of(w)) @ w

    def check_degree(self, degree: int) -> None:
        n, size = len(self.held), self.size(degree)
        if n * size > MOST_CELLS:
            raise InputError(
                f"{counted(n, 'point')} × {size} basis functions is more than the limit of {MOST_CELLS:,}. "
                "Lower the degree."
            )
        per_power = max(abs(math.log10(self.reach)), math.log10(1 + abs(self.centre) / self.reach))
        if self.kind == "polynomial" and degree * per_power + abs(math.log10(self.y_spread)) > _MOST_DECADES:
            raise InputError(
                f"At degree {degree}, the coefficients of the powers of {self.raw.names[0]} are too large or too "
                "small to hold. Lower the degree, or use other units."
            )

    def fit(self, degree: int) -> Fit:
        """It reads all the data the first time, so the worker must ask before the window does."""
        if degree not in self._fits:
            training, held = (qr_triangle(self.basis(u, degree), y) for u, y in ((self.u, self.y), self._held_points))
            R, z, _ = training.with_ridge(self.ridge)
            curves = self.features(self.places, degree)
            self._fits[degree] = Fit(training, held, R, back_substitute(R, z), rank(R) == len(z), curves)
        return self._fits[degree]

    def error(self, w: Floats) -> float:
        """E on the training points. One below a descent's tolerance is 0."""
        return zero_below(self.fit(self.degree_of(w)).training.error(w), self.tolerance)

    def errors(self, w: Floats) -> dict[str, float]:
        """E on the training points; and per point, so that they compare, on those and on the held-out ones."""
        error = self.error(w)
        errors = {"error": error, "training_mean": error / len(self.y)}
        if self.held_count:
            mean = self.fit(self.degree_of(w)).held_out.error(w) / self.held_count
            errors["held_out_mean"] = zero_below(mean, self.tolerance / len(self.y))
        return errors

    def best_errors(self, degree: int) -> dict[str, float]:
        return self.errors(self.fit(degree).w)

    def objective(self, Phi: Floats, first_weights: Floats) -> Objective:
        """For a descent on these basis functions."""
        best, n = self.fit(self.degree_of(first_weights)), len(self.y)
        curvatures = np.linalg.svd(best.R, compute_uv=False) ** 2
        steepest_row = float(np.einsum("ij,ij->i", Phi, Phi).max()) + self.ridge / n
        penalty = self.ridge * float(best.w[1:] @ best.w[1:])
        return Objective(
            model="curve",
            symbol="E plus the penalty" if self.ridge else "E",
            loss=self.error,
            first=first_weights,
            usual_loss=n * self.y_spread**2,
            # Huge best weights that cancel are no guide to how long a step should be.
            distance=min(math.dist(first_weights, best.w), 2 * self.y_spread),
            rows=n,
            curvature=Curvature(float(curvatures[0]), float(curvatures[-1]), steepest_row, curvatures.sum() / n),
            optimum=Optimum(self.error(best.w) + penalty, self.excess, self.tolerance),
        )

    def excess(self, w: Floats) -> float:
        """How far these weights are above the best of their degree, the penalty included."""
        best = self.fit(self.degree_of(w))
        return float(np.square(best.R @ (w - best.w)).sum())

    def tidied(self, w: Floats, doubt: float = 0.0) -> Floats:
        """With 0 for a weight that is lost in rounding, or within `doubt` of 0."""
        return zero_below(w, max(doubt, min(_ROUNDING * float(np.abs(w).sum()), 1e-9 * self.y_spread)))

    def coefficients(self, w: Floats, doubt: float = 0.0) -> Floats:
        """Of the powers of x, for a polynomial. One whose term is lost in rounding, or in `doubt`, is 0."""
        if self.kind != "polynomial":
            return w
        coefficients = powers_of_x(w, self.centre, self.reach)
        return np.where(self.tidied(self.largest_terms(coefficients), doubt) == 0, 0.0, coefficients)

    def largest_terms(self, coefficients: Floats) -> Floats:
        """The most that each power of x adds, over the data."""
        with np.errstate(all="ignore"):
            powers = np.arange(len(coefficients)) * math.log(abs(self.centre) + self.reach)
            return np.exp(np.log(np.abs(coefficients)) + powers)
