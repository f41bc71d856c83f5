"""What one reading of the data says: any fit's error, the best fit, and which columns depend on others.

It is all in standardised units, where no digits are lost. A fit is one array: the weights, and then the bias.
"""

from typing import NamedTuple

import numpy as np

from algorithms.arrays import Flags, Floats, Integers, frozen
from algorithms.least_squares import Triangle, qr_triangle
from viz.engine.dataset import Dataset
from viz.engine.remembered import LastResult
from viz.kit.data.holdout import held_out
from viz.kit.data.scaling import Units, standardised_without

_DEPENDENT = 1e-8  # a singular value that counts as 0, as a share of the greatest


class Split(NamedTuple):
    held: Flags
    rows: Integers  # those to train on
    standard: Units
    training: Triangle
    held_out: Triangle


_last_split = LastResult[Split]()


def split_of(data: Dataset, holdout: float, seed: int) -> Split:
    """The latest is kept, so that dragging a setting reads no data."""
    return _last_split.of(data, (holdout, seed if holdout else 0), lambda: _split(data, holdout, seed))


def _split(data: Dataset, holdout: float, seed: int) -> Split:
    held = held_out(len(data), holdout, seed)
    standard = standardised_without(data, held)
    training, testing = (_triangle(standard.values, rows) for rows in (~held, held))
    return Split(held, frozen(np.flatnonzero(~held)), standard, training, testing)


def _triangle(values: Floats, rows: Flags) -> Triangle:
    columns = values[rows]
    columns[:, -1] = 1  # the constant takes the place of y, which saves a second copy
    return qr_triangle(columns, values[rows, -1])


class Solution(NamedTuple):
    """Of least squares, with any penalty."""

    best: Floats  # if many are as good, the smallest
    steep: Floats  # |steep (fit − best)|² is how far a fit is above the least
    level: Floats  # a column for each direction in which the fit can move with no effect

    def excess(self, fit: Floats) -> float:
        gap = self.steep @ (fit - self.best)
        return float(gap @ gap)

    def nearest(self, fit: Floats) -> Floats:
        """Of all the best fits."""
        return self.best + self.level @ (self.level.T @ (fit - self.best))


def solved(training: Triangle, penalties: Floats) -> Solution:
    """Each weight adds its penalty times its square."""
    rows = np.vstack([training.R, np.diag(np.sqrt(np.append(penalties, 0)))])
    # A penalty can dwarf the data. A column that is only rounding must stay as small as it is.
    sizes = np.maximum(np.linalg.norm(rows, axis=0), np.linalg.norm(training.R[:, -1]))
    left, singular, right = np.linalg.svd(rows / sizes, full_matrices=False)
    rank = np.count_nonzero(singular > _DEPENDENT * singular[0])
    best = (training.z @ left[: len(training.z), :rank] / singular[:rank]) @ right[:rank] / sizes
    level = np.linalg.qr((right[rank:] / sizes).T)[0]
    return Solution(best, singular[:rank, None] * right[:rank] * sizes, np.asarray(level))
