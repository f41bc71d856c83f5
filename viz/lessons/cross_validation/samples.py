"""Fresh samples from the curve behind made-up data: the same x, with new noise in y."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.bases import polynomial
from algorithms.draws import stream
from algorithms.least_squares import qr_triangle
from algorithms.polynomials import ROUNDING
from viz.engine.dataset import Dataset
from viz.engine.errors import InputError
from viz.kit.data.curves import true_heights
from viz.kit.data.rounding import zero_below
from viz.lessons.cross_validation.points import (
    USUAL_DEGREE,
    RescaledPoints,
    check_work,
    soundest_degree,
    too_bunched,
    too_few_values,
)
from viz.lessons.cross_validation.settings import Settings

_OUTLYING = 6  # times σ


class Samples:
    def __init__(self, data: Dataset, points: RescaledPoints, settings: Settings, seed: int) -> None:
        if data.truth is None:
            raise InputError(
                "Bias and variance need the true curve, and only made-up data has one. "
                "Choose data such as wave, or set method to folds."
            )
        check_work(settings.samples, "sample", len(data))
        self.k, self._seed = settings.samples, seed
        self._heights, self.truth = true_heights(data.truth, points.x), true_heights(data.truth, points.places)
        scatter = float(np.sqrt(np.mean((points.y - self._heights) ** 2)))
        self.sigma = scatter if data.noise is None else data.noise
        furthest = float(np.abs(points.y - self._heights).max())
        self.omits_outliers = furthest > max(_OUTLYING * self.sigma, 0.1 * float(np.ptp(points.y)))

        name, distinct = points.raw.names[0], len(np.unique(points.u))
        degree = min(USUAL_DEGREE, distinct - 1) if settings.degree is None else settings.degree
        if degree >= distinct:
            raise too_few_values(degree, name, distinct, "the data has")
        self.degree = soundest_degree(qr_triangle(polynomial(points.u, degree), points.y).R[None], degree)
        if settings.degree is not None and self.degree < degree:
            raise too_bunched(degree, name, self.degree)

    def draw(self, sample: int) -> Floats:
        """Every degree is fitted to the same samples, so that they compare."""
        return self._heights + self.sigma * stream(self._seed, sample, 3).standard_normal(len(self._heights))

    def measured_error(self, curves: Floats) -> float:
        """Of these fits on new noisy points, one at each place for each fit."""
        new = self.truth + self.sigma * stream(self._seed, 0, 4).standard_normal(curves.shape)
        return float(self.tidied(np.mean((new - curves) ** 2, keepdims=True)).item())

    def tidied(self, squares: Floats) -> Floats:
        """With 0 for what is only rounding."""
        return zero_below(squares, (100 * ROUNDING * np.abs(self.truth).max()) ** 2)
