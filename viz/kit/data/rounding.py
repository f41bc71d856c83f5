"""What is lost in rounding, or is below a run's tolerance, is shown as 0."""

from typing import TypeVar

import numpy as np

from algorithms.arrays import Floats

ROUNDING = 1e-14  # what a few operations on floats can lose, as a share of the numbers that went in

OneOrMany = TypeVar("OneOrMany", float, Floats)


def zero_below(values: OneOrMany, bound: Floats | float) -> OneOrMany:
    if isinstance(values, np.ndarray):
        return np.where(np.abs(values) <= bound, 0.0, values)
    return 0.0 if abs(values) <= bound else values


def zeroed(values: OneOrMany, size: Floats | float) -> OneOrMany:
    """With 0 in place of what is only rounding, for values worked out from numbers of that size."""
    return zero_below(values, ROUNDING * size)
