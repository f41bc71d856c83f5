"""Pieces that several scenes draw in the same way."""

import math

import numpy as np

from algorithms.arrays import Flags, Floats, Integers
from viz.canvas.marks.points import MOST_SPRITES, Look, Points, point_size
from viz.canvas.plot import Axis, DataAxes, Mark, spanning
from viz.canvas.style import CHANGE
from viz.engine.numbers import short
from viz.kit.data.scaling import Units

MOST_RINGED = 1000


def column_axis(units: Units, column: int, margin: float = 0.08) -> Axis:
    return spanning(units.names[column], units.low[column], units.high[column], margin)


def data_axes(units: Units, pair: tuple[int, int] = (0, 1)) -> DataAxes:
    return DataAxes(pair, units.origin[list(pair)], units.scale[list(pair)])


def thinned(n: int, most: int = 150) -> Integers:
    """Which rows get a spoke or a residual: all of a few, and an even sample of many."""
    if n <= most:
        return np.arange(n)
    # Steps of the golden ratio fall in with no pattern in the rows.
    return (np.arange(most if n <= MOST_SPRITES else most // 2) * 0.6180339887498949 % 1 * n).astype(np.intp)


def flagged_classes(classes: Integers, flags: Flags | None, count: int) -> Integers:
    """Classes for `flagged_points`, given how many there are."""
    return classes if flags is None or len(classes) <= MOST_RINGED else flags.view(np.uint8) * np.uint8(count) + classes


def flagged_points(x: Floats, y: Floats, classes: Integers, looks: tuple[Look, ...], flags: Flags | None) -> list[Mark]:
    """Points of which some are singled out: ringed in orange or, in a crowd, turned orange."""
    points = Points(x, y, classes, (*looks, *((CHANGE, shape) for _, shape in looks)), key="data")
    if flags is None or len(x) > MOST_RINGED:
        return [points]
    size = point_size(len(x)) * 1.35 + 4
    return [
        points,
        Points(x[flags], y[flags], size=size, looks=((CHANGE, "ring"),), rows=False, key="flagged"),
    ]


def magnification(
    length: float, shortest: float = 0.1, longest: float = 0.4, steps: tuple[int, ...] = (1, 2, 5)
) -> float:
    """A factor that makes an arrow easy to see, given its length as a share of the view. It is 1 if that will do."""
    if not 1e-200 < length < 1e200 or shortest <= length <= longest:
        return 1.0
    wanted = longest / length
    decade = 10.0 ** math.floor(math.log10(wanted))
    return max(decade * step for step in steps if decade * step <= wanted * (1 + 1e-9))


def magnified(text: str, factor: float) -> str:
    return text if factor == 1 else f"{text} × {short(factor)}"
