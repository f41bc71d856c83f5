"""The data's points, and the plot of two of its columns."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from algorithms.arrays import Flags, Integers, frozen
from algorithms.draws import stream
from viz.canvas.marks.points import MOST_SPRITES, Look, Points, point_size
from viz.canvas.plot import Axis, Changes, DataAxes, Legend, Mark, Plot, spanning
from viz.canvas.style import CHANGE, MUTED, class_ink, class_shape
from viz.engine.dataset import Dataset
from viz.kit.data.classes import has_colours
from viz.kit.data.scaling import Units

MOST_RINGED = 1000


def column_axis(units: Units, column: int, margin: float = 0.08) -> Axis:
    return spanning(units.names[column], units.low[column], units.high[column], margin)


def columns_plot(
    key: str,
    title: str,
    *,
    units: Units,
    marks: Sequence[Mark],
    pair: tuple[int, int] = (0, 1),
    framing: Units | None = None,
    margin: float = 0.08,
    note: str = "",
    longest_note: str = "",
    hint: str = "",
    on_point: Callable[[int], Changes] | None = None,
    on_double_click: Callable[[float, float], Changes] | None = None,
) -> Plot:
    """Two columns at one scale, if they can share one, with points that can be edited. It fits `framing`, if given."""
    framing = framing or units
    return Plot(
        key,
        title,
        x=column_axis(framing, pair[0], margin),
        y=column_axis(framing, pair[1], margin),
        marks=marks,
        note=note,
        longest_note=longest_note,
        hint=hint,
        equal=not framing.distorted(*pair),
        data=DataAxes(
            (pair[0], None if pair[1] == pair[0] else pair[1]), units.origin[list(pair)], units.scale[list(pair)]
        ),
        on_point=on_point,
        on_double_click=on_double_click,
    )


def class_look(number: int) -> Look:
    return class_ink(number), class_shape(number)


def class_looks(count: int) -> tuple[Look, ...]:
    return tuple(class_look(number) for number in range(count))


def side_looks(classes: tuple[str, ...], positive: str) -> tuple[Look, Look]:
    """Of the rest, then the positive class. A class looks as it does in every lesson, and several are grey."""
    chosen = classes.index(positive)
    rest = class_look(1 - chosen) if len(classes) == 2 else (MUTED, class_shape(chosen + 1))
    return rest, class_look(chosen)


def class_colouring(data: Dataset, rows: Integers | slice = slice(None)) -> dict[str, Any]:
    """What makes `Points` show these rows' classes; nothing if the data has none, or more than there are inks."""
    if data.labels is None or not has_colours(data):
        return {}
    return {"classes": data.labels[rows], "looks": class_looks(len(data.classes)), "names": data.classes}


def thinned(n: int, most: int = 150) -> Integers:
    """Which rows get a spoke or a residual: all of a few, and an even sample of many."""
    if n <= most:
        return np.arange(n)
    # Steps of the golden ratio fall in with no pattern in the rows.
    return (np.arange(most if n <= MOST_SPRITES else most // 2) * 0.6180339887498949 % 1 * n).astype(np.intp)


@lru_cache(maxsize=8)
def sampled(n: int, most: int) -> Integers:
    """All of a few rows, or a fixed random sample of many, which has each class in about its true share."""
    return frozen(np.arange(n) if n <= most else np.sort(stream(0).permutation(n)[:most]))


def flagged_classes(classes: Integers, flags: Flags | None, count: int) -> Integers:
    """Classes for `flagged_points`, given how many there are."""
    return classes if flags is None or len(classes) <= MOST_RINGED else flags.view(np.uint8) * np.uint8(count) + classes


def flagged_points(points: Points, flags: Flags | None, label: str) -> list[Mark]:
    """Points of which some are singled out: ringed in orange or, in a crowd, turned orange."""
    crowd = len(points.x) > MOST_RINGED
    rows = slice(0) if crowd or flags is None else flags
    rings = Points(
        points.x[rows],
        points.y[rows],
        size=point_size(len(points.x)) * 1.35 + 4,
        looks=((CHANGE, "circle" if crowd else "ring"),),
        rows=False,
        key="flagged",
        hidden=crowd or flags is None,
        gives_away="answer",
    )
    none = flags is None or not flags.any()
    entry = Legend(shape=rings.looks[0][1], ink=CHANGE, label=label, rank=1, hidden=none, gives_away="answer")
    orange = tuple((CHANGE, shape) for _, shape in points.looks)
    return [replace(points, looks=points.looks + orange, key="data"), rings, entry]
