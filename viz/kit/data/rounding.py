"""What is lost in rounding, or is below a run's tolerance, is shown as 0."""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Floats
from viz.kit.data.scaling import Units


def zeroed(values: ArrayLike, below: Floats | float) -> Floats:
    """With 0 in place of each entry that is smaller than its bound."""
    return np.where(np.abs(values) < below, 0.0, values)


def rounding_of(units: Units) -> Floats:
    """For each column, about how far rounding can take a mean of its values."""
    return 1e-13 * (units.high - units.low) + 4e-16 * np.maximum(-units.low, units.high)
