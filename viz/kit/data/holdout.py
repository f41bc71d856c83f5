"""Rows that are kept out of a fit, to test it."""

from typing import Annotated

import numpy as np

from algorithms.arrays import Flags, frozen
from algorithms.draws import stream
from viz.kit.parameters import Number

Holdout = Annotated[
    float,
    Number("Hold out", "The share of the points kept out of the fit, to test it.", low=0, high=0.9, span=(0, 0.9)),
]


def held_out(n: int, share: float, seed: int) -> Flags:
    """With any share at all, at least one row is held out, and at least one is not."""
    held = np.zeros(n, bool)
    if share:
        count = min(max(round(share * n), 1), n - 1)
        # A lot for each row, so that adding a point leaves the others' lots alone.
        held[stream(seed, 0, 1).rand(n).argpartition(count - 1)[:count]] = True
    return frozen(held)
