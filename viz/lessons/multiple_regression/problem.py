"""What is to be fitted, in the units that the descent works in. A fit is one array: the weights, and then the bias."""

import math

import numpy as np

from algorithms.arrays import Floats
from viz.engine.dataset import Dataset
from viz.engine.errors import InputError
from viz.engine.numbers import counted
from viz.engine.remembered import LastResult
from viz.kit.data.rounding import zero_below
from viz.kit.data.scaling import Units, units_of
from viz.kit.descent.objective import Curvature, Objective, Optimum
from viz.kit.working.phrases import in_units
from viz.lessons.multiple_regression.least_squares import solved, split_of

MOST_INPUTS, MOST_CELLS = 300, 60_000_000
_NARROW_VALLEY = 50  # the steepest curvature over the flattest
_FAR = 1e3  # times the spread
_CLOSE_ENOUGH = 1e-8  # to the best fit, as a share of y's spread
_NOTHING = 1e-10  # a best weight that is only rounding, in standardised units


def in_data_units(fit: Floats, units: Units) -> Floats:
    w = fit[:-1] * units.scale[-1] / units.scale[:-1]
    return np.append(w, fit[-1] * units.scale[-1] + units.origin[-1] - w @ units.origin[:-1])


def from_data_units(fit: Floats, units: Units) -> Floats:
    w, b = fit[:-1], fit[-1]
    return np.append(w * units.scale[:-1], b + w @ units.origin[:-1] - units.origin[-1]) / units.scale[-1]


class Problem:
    def __init__(self, data: Dataset, standardise: bool | None, ridge: float, holdout: float, seed: int) -> None:
        """With None, it standardises if descent would otherwise crawl."""
        _check_size(data)
        self.inputs, self.ridge = len(data.columns) - 1, ridge
        self.split = split = split_of(data, holdout, seed)
        self.raw, self.standard = units_of(data, standardise=False), split.standard
        self.n, self.held_count = len(split.rows), len(data) - len(split.rows)
        self.unpenalised = solved(split.training, np.zeros(self.inputs))
        self.standardised = self._raw_would_crawl() if standardise is None else standardise
        self.units = self.standard if self.standardised else self.raw
        values = self.units.values[split.rows] if self.held_count else self.units.values
        self.X, self.y = values[:, :-1], values[:, -1]
        # Ridge acts on the weights that the descent works with.
        self._penalties = ridge * (self.units.scale[:-1] / self.standard.scale[:-1]) ** 2
        self.solution = solved(split.training, self._penalties) if ridge else self.unpenalised
        self._y_variance = float(self.standard.scale[-1]) ** 2
        self.tolerance = self.n * _CLOSE_ENOUGH**2 * self._y_variance
        self.R, self._z = self._triangle(self.standardised)
        self.curvatures = self._curvatures(self.R, ridge, len(self.solution.steep))

    def _triangle(self, standardised: bool) -> tuple[Floats, Floats]:
        """E is |z − R fit|² and a constant, in those units."""
        (R, z, _), (origin, scale) = self.split.training, (self.standard.origin, self.standard.scale)
        if standardised:
            return R, z
        ones = R[:, -1]
        inputs = R[:, :-1] * scale[:-1] + np.outer(ones, origin[:-1])
        return np.column_stack([inputs, ones]), z * scale[-1] + ones * origin[-1]

    def _curvatures(self, R: Floats, ridge: float, rank: int) -> Floats:
        """From the steepest down, without the directions that are quite level."""
        rows = np.vstack([R, math.sqrt(ridge) * np.eye(self.inputs + 1)[:-1]])
        return np.asarray(np.linalg.svd(rows, compute_uv=False)[:rank] ** 2)

    def _raw_would_crawl(self) -> bool:
        """Dependent columns count, since a little ridge would leave them a very narrow valley."""
        curvatures = self._curvatures(self._triangle(standardised=False)[0], 0, self.inputs + 1)
        far = abs(self.standard.origin[-1]) > _FAR * self.standard.scale[-1]
        return bool(far or curvatures[0] > _NARROW_VALLEY * curvatures[-1])

    @property
    def narrowness(self) -> float:
        """The steepest curvature over the flattest. Plain descent's iterations grow in proportion to it."""
        return float(self.curvatures[0] / self.curvatures[-1]) if self.curvatures[-1] else math.inf

    @property
    def is_narrow(self) -> bool:
        return self.narrowness > _NARROW_VALLEY

    @property
    def ridge_narrows(self) -> bool:
        """Whether, standardised, it makes every weight steeper than the bias, which it spares."""
        return self.ridge > self.n

    @property
    def shape(self) -> str:
        return {1: "line", 2: "plane"}.get(self.inputs, "fit")

    # Fits

    def standard_fit(self, fit: Floats) -> Floats:
        return fit if self.standardised else from_data_units(fit, self.standard)

    def working_fit(self, standard: Floats) -> Floats:
        return standard if self.standardised else in_data_units(standard, self.standard)

    def best(self, near: Floats) -> Floats:
        """If many fits are best, the one nearest to this."""
        return self.working_fit(self.solution.nearest(self.standard_fit(near)))

    def reported(self, fit: Floats) -> Floats:
        """In the data's units. Once it has arrived, a number that should be 0 is."""
        reported = in_data_units(fit, self.units)
        if not self.excess(fit) <= self.tolerance:
            return reported
        best = self.solution.nearest(self.standard_fit(fit))
        origin, scale = self.standard.origin, self.standard.scale
        in_data = in_data_units(best, self.standard)
        bias = in_data[-1] / (scale[-1] + np.abs(in_data[:-1] * origin[:-1]).sum())
        return np.where(np.abs(np.append(best[:-1], bias)) < _NOTHING, 0.0, reported)

    # Errors, in the data's units

    def error(self, fit: Floats) -> float:
        """On the training rows. One below the run's tolerance is 0."""
        return zero_below(self.split.training.error(self.standard_fit(fit)) * self._y_variance, self.tolerance)

    def held_out_error(self, fit: Floats) -> float:
        return zero_below(self.split.held_out.error(self.standard_fit(fit)) * self._y_variance, self.tolerance)

    def excess(self, fit: Floats) -> float:
        """How far it is above the best, the penalty included."""
        return self.solution.excess(self.standard_fit(fit)) * self._y_variance

    # Descending

    def slope(self, fit: Floats) -> Floats:
        return 2 * (self.R @ fit - self._z) @ self.R + 2 * self.ridge * np.append(fit[:-1], 0)

    def objective(self, first: Floats) -> Objective:
        best, standard = self.best(first), self.solution.best
        penalty = float(self._penalties @ standard[:-1] ** 2) * self._y_variance
        reach = self.units.magnitude[:-1]
        steepest_row = 1 + float(reach @ reach) + self.ridge / self.n
        steepest, flattest = float(self.curvatures[0]), float(self.curvatures[-1])
        return Objective(
            model=self.shape,
            symbol="E plus the penalty" if self.ridge else "E",
            loss=self.error,
            slope=self.slope,
            first=first,
            usual_loss=self.n * self._y_variance,
            distance=math.dist(first, best),
            rows=self.n,
            units=in_units(self.units),
            curvature=Curvature(steepest, flattest, steepest_row, float(self.curvatures.sum()) / self.n),
            optimum=Optimum(self.error(best) + penalty, self.excess, self.tolerance),
        )


_last_problem = LastResult[Problem]()


def problem_for(data: Dataset, standardise: bool | None, ridge: float, holdout: float, seed: int) -> Problem:
    """The last one is kept, so that dragging η, or trying a remedy, solves nothing again."""
    key = standardise, ridge, holdout, seed
    return _last_problem.of(data, key, lambda: Problem(data, *key))


def _check_size(data: Dataset) -> None:
    n, inputs = len(data), len(data.columns) - 1
    if n < 2:
        raise InputError("One point fits every plane through it. A fit needs at least two points.")
    if inputs > MOST_INPUTS:
        raise InputError(f"{inputs:,} input columns is more than the limit of {MOST_INPUTS}. Choose fewer.")
    if n * inputs > MOST_CELLS:
        raise InputError(
            f"{counted(n, 'point')} × {inputs} inputs is more than the limit of {MOST_CELLS:,}. Choose fewer columns."
        )
