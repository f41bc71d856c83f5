"""What the lessons that fit a curve need to know of their data."""

import math

import numpy as np

from algorithms.arrays import Floats
from viz.engine.dataset import Dataset
from viz.engine.errors import InputError
from viz.kit.data.scaling import Units, units_of


def curve_units(data: Dataset) -> Units:
    """The data's own units, unless no curve can be fitted to it."""
    raw = units_of(data, standardise=False)
    if len(data) < 2:
        raise InputError("One point fits every curve through it. A curve needs at least two points.")
    if not raw.spread[0]:
        raise InputError(f"{raw.names[0]} is constant, so there is no curve to fit. Choose another x.")
    return raw


def round_span(low: float, high: float) -> tuple[float, float]:
    """The middle and half-width of a range that holds these, with round ends for the sake of a pencil."""
    step = 10.0 ** math.floor(math.log10((high - low) / 8))
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return (first + last) / 2 * step, max(last - first, 1) / 2 * step


def true_heights(truth: Floats, x: Floats) -> Floats:
    """Of the curve that made the data. Two points give a line, which goes on beyond them."""
    along, heights = truth.T
    if len(truth) == 2:
        return np.polyval(np.polyfit(along, heights, 1), x).astype(float)
    return np.interp(x, along, heights)
