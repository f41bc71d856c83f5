"""A value so far out that it sets its column's scale by itself."""

import numpy as np

from viz.engine.dataset import Dataset
from viz.engine.numbers import short

_INFLATED = 5  # a standard deviation over the width of the middle half; for a bell curve, it is 0.74


def outlier_in_words(data: Dataset) -> str:
    """Nothing, if no column has one."""
    for name, column in zip(data.columns, data.values.T, strict=True):
        low, middle, high = np.quantile(column, [0.25, 0.5, 0.75])
        if 0 < _INFLATED * (high - low) < column.std():
            farthest = short(column[np.abs(column - middle).argmax()])
            return f"In {name}, {farthest} is so far out that it squeezes the other values together. Check that row."
    return ""
