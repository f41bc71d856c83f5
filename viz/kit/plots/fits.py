"""Marks for a line or curve that is fitted to points."""

from collections.abc import Callable, Iterator

import numpy as np

from algorithms.arrays import Floats, Integers
from viz.canvas.marks.curves import Curve
from viz.canvas.marks.points import CROWD, Points, point_size
from viz.canvas.marks.shapes import Segments
from viz.canvas.plot import Mark
from viz.canvas.style import CHANGE, MUTED
from viz.kit.data.curves import true_heights


def among_points(points: Points, marks: list[Mark]) -> list[Mark]:
    return [points, *marks] if len(points.x) > CROWD else [*marks, points]


def true_curve(truth: Floats, places: Floats) -> Curve:
    along = places if len(truth) == 2 else truth[:, 0]
    return Curve(along, true_heights(truth, along), width=1.4, dashed=True, ink=MUTED, label="true curve")


def residual_marks(
    data: Floats, rows: Integers, predict: Callable[[Floats], Floats], *, width: float, picked: bool, key: str
) -> Iterator[Mark]:
    """From these rows of the data to the fit. Rows that were picked are ringed as well."""
    x, y = data[rows].T
    ends = np.column_stack([x, predict(x)])
    yield Segments(data[rows], ends, width=width, ink=CHANGE, alpha=0.9, key=key, shows="residuals")
    if picked:
        size = point_size(len(data)) + 10
        yield Points(x, y, looks=((CHANGE, "ring"),), size=size, rows=False, key="picked")
