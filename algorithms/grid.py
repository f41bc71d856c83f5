"""Many points in a plane, sorted once into the cells of a grid, so that k-means can take most cells whole."""

import numpy as np

from algorithms.arrays import Flags, Floats, Integers, if_frozen
from algorithms.draws import stream

_MANY_POINTS = 100_000
_CELLS_ACROSS = 128


def origin_for_sums(X: Floats) -> Floats:
    """Far from zero, summing offsets from one point keeps the digits that plain sums would lose."""
    return np.where(np.abs(X[0]) > 1e4 * np.ptp(X[:64], axis=0), X[0], 0.0)


class Grid:
    """It has only the cells that hold a point. A place is a point's number when they are listed cell by cell."""

    def __init__(self, X: Floats, low: Floats, width: Floats) -> None:
        across, up = (
            ((column - start) / step).clip(0, _CELLS_ACROSS - 1).astype(np.uint16)
            for column, start, step in zip(X.T, low, width, strict=True)
        )
        square = across * np.uint16(_CELLS_ACROSS) + up
        counts = np.bincount(square)
        self.rows = square.argsort(kind="stable")  # at each place
        self.cell_of_row = ((counts > 0).cumsum() - 1).take(square)
        self.sizes = counts[counts > 0]
        self.firsts = self.sizes.cumsum() - self.sizes  # each cell's first place
        self._columns = X.T.take(self.rows, axis=1)
        self.origin = origin_for_sums(X)
        self.sums = [
            np.add.reduceat(column - offset, self.firsts)
            for column, offset in zip(self._columns, self.origin, strict=True)
        ]
        self.margin = float(width.min()) / 1000  # between a cell's points and its corners
        left, bottom = np.minimum.reduceat(self._columns, self.firsts, axis=1) - self.margin
        right, top = np.maximum.reduceat(self._columns, self.firsts, axis=1) + self.margin
        self.corners = np.array([np.r_[left, left, right, right], np.r_[bottom, top, bottom, top]]).T
        self.bounds = np.array([(x, y) for x in (left.min(), right.max()) for y in (bottom.min(), top.max())])

    def places_in(self, cells: Flags) -> Integers:
        sizes = self.sizes[cells]
        places = np.repeat(self.firsts[cells] - (sizes.cumsum() - sizes), sizes)
        places += np.arange(len(places))
        return places

    def points_at(self, places: Integers) -> Floats:
        return self._columns.take(places, axis=1, mode="wrap").T

    def cells_that_mix(self, labels: Integers) -> Flags:
        """Given the label at each place."""
        differs = np.empty(len(labels), bool)
        np.not_equal(labels[1:], labels[:-1], out=differs[1:])
        differs[self.firsts] = False
        return np.logical_or.reduceat(differs, self.firsts)


@if_frozen
def grid_of(X: Floats) -> Grid | None:
    if len(X) < _MANY_POINTS or X.shape[1] != 2:
        return None
    # Strays go in the outermost cells, so that a few cannot crowd the rest together.
    sample = X[stream(0, 0).randint(len(X), size=4000, dtype=np.int64)]
    low, high = np.sort(sample, axis=0)[[8, -9]]
    width = (high - low) / _CELLS_ACROSS
    return Grid(X, low, width) if width.min() > 1e-12 * max(X.max(), -X.min()) else None
