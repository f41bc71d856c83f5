"""One column of numbers, as the lessons about a single variable see it."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers, frozen
from viz.engine.dataset import Dataset
from viz.engine.numbers import short
from viz.engine.remembered import remembered
from viz.kit.data.rounding import zeroed
from viz.kit.data.scaling import units_of
from viz.kit.lesson import Notice

_FAR_FROM_ZERO = 1e4  # times the range


class Bins(NamedTuple):
    """Equal intervals, for a histogram."""

    left: float
    width: float
    number: int

    def tally(self, values: Floats) -> Integers:
        """How many values fall in each. One on an edge goes to the right, whichever way it was rounded."""
        places = np.floor((values - self.left) / self.width + 1e-9)
        inside = places[(places >= 0) & (places < self.number)]
        return np.bincount(inside.astype(np.intp), minlength=self.number)

    def bars(self, counts: Integers, n: int) -> Floats:
        """Rows of (left, 0, right, density) for n values. The fewer they are, the more bins share a bar."""
        shared = 2 ** max(math.ceil(math.log2(self.number / _most_bars(n))), 0)
        firsts = np.arange(0, self.number, shared)
        lefts, width = self.left + firsts * self.width, shared * self.width
        density = np.add.reduceat(counts, firsts) / (max(n, 1) * width)
        return np.column_stack([lefts, np.zeros(len(lefts)), lefts + width, density])


class SingleColumn(NamedTuple):
    """`values` = the data − `origin`. The origin is 0 unless a large offset would swamp the spread."""

    values: Floats
    name: str
    origin: float
    low: float
    high: float
    mean: float
    variance: float
    bins: Bins
    bars: Floats  # the histogram of the whole column


@remembered
def column_of(data: Dataset) -> SingleColumn:
    units = units_of(data, standardise=False)
    low, high = float(units.low[0]), float(units.high[0])
    origin = 0.0
    if 0 < (high - low) * _FAR_FROM_ZERO < abs(low):
        origin = round(low, -math.ceil(math.log10(high - low)) - 1)
    values = frozen(units.values[:, 0] - origin)
    low, high = low - origin, high - origin
    mean, variance = (float(values.mean()), float(values.var())) if high > low else (low, 0.0)
    mean = float(zeroed(mean, variance**0.5))
    bins = _bins(values, low, high)
    name, bars = measured_from(data.columns[0], origin), bins.bars(bins.tally(values), len(values))
    return SingleColumn(values, name, origin, low, high, mean, variance, bins, bars)


def measured_from(name: str, origin: float) -> str:
    if not origin:
        return name
    return f"{name} {'−' if origin > 0 else '+'} {short(abs(origin), 15)}"


def origin_notices(name: str, origin: float) -> list[Notice]:
    text = f"The values lie far from zero, so the plots and the working use {name}. The result does not."
    return [Notice(text)] if origin else []


def with_value(data: Dataset, row: int, value: float) -> Dataset:
    """The data, with one value moved."""
    values = data.values.copy(order="F")
    values[row, 0] = value
    return replace(data, values=frozen(values))


def to_scale(value: float, scale: float) -> float:
    """Rounded to the second digit of `scale`, so that it suits a pencil."""
    return round(float(value), 1 - math.floor(math.log10(scale)))


def located(value: float, spread: float) -> str:
    """A place on the axis, with the more digits the further it lies from zero, so that 1013.25 is not just 1013."""
    decades = math.log10(abs(value)) - math.log10(spread) if 0 < spread < abs(value) < math.inf else 0
    return short(value, min(4 + int(decades), 15))


def _most_bars(n: int) -> int:
    return next((bars for fewer_than, bars in ((25, 8), (200, 16), (3000, 32)) if n < fewer_than), 64)


def _bins(values: Floats, low: float, high: float) -> Bins:
    """A round width, so that rounded measurements fall evenly among the bins."""
    least = (high - low or abs(low) or 1.0) / (_most_bars(len(values)) - 2)
    decade = 10.0 ** math.floor(math.log10(least))
    width = next(step * decade for step in (1, 2, 3, 4, 5, 10, 20) if step * decade >= least)
    if width <= 1 and high - low > 1 and np.array_equal(values, np.rint(values)):
        return Bins(low - 0.5, 1.0, round(high - low) + 1)
    if high == low:
        return Bins(low - width / 2, width, 1)
    left = math.floor(low / width + 1e-9) * width
    return Bins(left, width, math.floor((high - left) / width + 1e-9) + 1)
