"""Whether the perceptron would crawl on a table's raw numbers."""

from operator import add, mul

import numpy as np

from algorithms.arrays import Floats
from viz.kit.data.scaling import Units

_WELL_SCALED, _BADLY_SCALED = 50, 10_000  # see `_stretch`
_PENCIL_ROWS, _PENCIL_SIZE = 20, 30
_PATIENCE, _PENCIL_PATIENCE = 10_000, 100_000  # iterations


def would_crawl(raw: Units, y: Floats, separable: bool) -> bool:
    """It depends on the table alone. An exercise for a pencil stays as it was written, if that can work at all."""
    for_a_pencil = len(y) <= _PENCIL_ROWS and np.abs([raw.low, raw.high]).max() <= _PENCIL_SIZE
    stretch = _stretch(raw)
    if not separable:
        return stretch > _BADLY_SCALED and not for_a_pencil
    return stretch > _WELL_SCALED and not _finishes(raw.values, y, _PENCIL_PATIENCE if for_a_pencil else _PATIENCE)


def _stretch(raw: Units) -> float:
    """About how many times as many updates the raw numbers could need. For standardised ones it is 1.

    b moves by η and w by ηx, so they keep pace only where each column is near 0 and about 1 across.
    """
    sizes = np.append(np.hypot(raw.values.mean(axis=0), raw.spread), 1)
    spreads = raw.spread[raw.spread > 0]
    offset = np.max(sizes[:-1][raw.spread > 0] / spreads, initial=1)
    return float(max(sizes.max() / spreads.min(initial=1), offset * sizes.max())) ** 2


def _finishes(X: Floats, y: Floats, iterations: int) -> bool:
    """A trial from zero, in file order. Plain floats make it quick enough to do at every change of the data."""
    if len(y) > iterations:
        return False
    rows = (np.column_stack([X, np.ones(len(y))]) * y[:, None]).tolist()
    weights = [0.0] * len(rows[0])
    for _ in range(iterations // len(rows)):
        quiet = True
        for row in rows:
            if sum(map(mul, weights, row)) <= 0:
                weights, quiet = list(map(add, weights, row)), False
        if quiet:
            return True
    return False
