"""The points dealt into folds, and every fold's fit at once.

The generator fits the folds one by one. These are the same fits, for what cannot wait for it: refusing a degree,
framing the plots, the training errors, and bringing the table up to date when a point is dragged.
"""

from itertools import accumulate

import numpy as np

from algorithms.arrays import Floats, Integers, frozen
from algorithms.bases import polynomial
from algorithms.draws import stream
from algorithms.least_squares import qr_triangle
from algorithms.polynomials import ROUNDING
from viz.engine.errors import InputError
from viz.kit.data.holdout import held_out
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

_USUAL_FOLDS = 5


class Folds:
    def __init__(self, points: RescaledPoints, settings: Settings, seed: int) -> None:
        locked = held_out(len(points.x), settings.holdout, seed)
        self.rows, self.test_rows = np.flatnonzero(~locked), np.flatnonzero(locked)
        self.u, self.y = points.u[self.rows], points.y[self.rows]
        self.n = len(self.rows)
        self.k = settings.folds or max(min(_USUAL_FOLDS, self.n), 2)
        self._check_folds()
        self.sizes = np.full(self.k, self.n // self.k)
        self.sizes[: self.n % self.k] += 1
        # A lot for each row, so that adding a point leaves the others' order alone.
        order = stream(seed, 0, 2).rand(self.n).argsort() if settings.shuffle else np.arange(self.n)
        self.fold = np.empty(self.n, np.int16)
        self.fold[order] = np.repeat(np.arange(self.k), self.sizes)
        self.in_test = locked.view(np.uint8)
        self.of_row = np.full(len(points.x), self.k, np.int16)  # k is the test set
        self.of_row[self.rows] = self.fold
        self._members = np.split(self.fold.argsort(kind="stable"), self.sizes.cumsum()[:-1])

        name = points.raw.names[0]
        degree = self._supported_degree(settings.degree, name)
        held, training = self._triangles(degree)
        self.degree = soundest_degree(training, degree)
        if settings.degree is not None and self.degree < degree:
            raise too_bunched(degree, name, self.degree)
        self.weights = [_solved(training, lower) for lower in range(self.degree + 1)]
        self.scores = frozen(np.array([_mean_squares(held, w, self.sizes) for w in self.weights]))
        self.training = np.array([_mean_squares(training, w, self.n - self.sizes) for w in self.weights])

    def held_rows(self, fold: int) -> Integers:
        """Counted among all the data's."""
        return self.rows[self._members[fold]]

    def _check_folds(self) -> None:
        if self.k > self.n:
            among = " outside the test set" if len(self.test_rows) else ""
            advice = f"Use at most {self.n} folds, which is leave-one-out." if self.n > 1 else "Shrink the test set."
            raise InputError(
                f"{self.k} folds need at least {self.k} points, but the data has only {self.n}{among}. {advice}"
            )
        check_work(self.k, "fold", self.n)

    def _supported_degree(self, wanted: int | None, name: str) -> int:
        """Holding out a fold loses each value of x that is in no other."""
        order = self.u.argsort()
        firsts = np.flatnonzero(np.diff(self.u[order], prepend=-np.inf))
        lowest, highest = (extreme.reduceat(self.fold[order], firsts) for extreme in (np.minimum, np.maximum))
        left = len(firsts) - np.bincount(lowest[lowest == highest], minlength=self.k)
        fewest = int(left.min())
        if wanted is None:
            return min(USUAL_DEGREE, fewest - 1)
        if wanted >= fewest:
            raise too_few_values(wanted, name, fewest, f"holding out fold {left.argmin() + 1} leaves")
        return wanted

    def _triangles(self, degree: int) -> tuple[Floats, Floats]:
        """For each fold, the R of its rows of [Φ y], and of all the other rows. They serve every lower degree too."""
        held = np.zeros((self.k, degree + 2, degree + 2))
        for triangle, rows in zip(held, self._members, strict=True):
            R, z, rest = qr_triangle(polynomial(self.u[rows], degree), self.y[rows])
            triangle[:-1, :-1], triangle[:-1, -1], triangle[-1, -1] = R, z, np.sqrt(rest)
        before = list(accumulate(held[:-1], _merged, initial=np.zeros_like(held[0])))
        after = list(accumulate(held[:0:-1], _merged, initial=np.zeros_like(held[0])))
        return held, _merged(np.array(before), np.array(after[::-1]))


def _merged(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.linalg.qr(np.concatenate([first, second], axis=-2), mode="r"))


def _solved(triangles: Floats, degree: int) -> Floats:
    """A row of weights for each fold."""
    size = degree + 1
    return np.linalg.solve(triangles[:, :size, :size], triangles[:, :size, -1:])[..., 0].astype(float)


def _mean_squares(triangles: Floats, w: Floats, counts: Integers) -> Floats:
    gaps = triangles[:, :, -1] - np.einsum("fij,fj->fi", triangles[:, :, : w.shape[1]], w)
    return zero_below(np.square(gaps).sum(axis=1) / counts, (ROUNDING * np.abs(w).sum(axis=1)) ** 2)
