"""What lies under the pointer, and what dragging it does."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PyQt6.QtCore import QPointF

from viz.canvas.marks.points import Points
from viz.canvas.marks.shapes import Handle
from viz.canvas.paint.view import View
from viz.canvas.plot import Changes, DataAxes, Plot

_HANDLE_REACH, _POINT_REACH, _LINE_REACH = 14, 9, 6


class Hit(NamedTuple):
    x: float
    y: float
    pixel: tuple[float, float]  # the width and height of one pixel, in the plot's units
    row: int | None = None  # the data point there, if any
    point: tuple[float, float] = (0, 0)  # and exactly where it is


# A stroke is told of each place that the pointer passes, and gives the changes so far.
Stroke = Callable[[Hit], Changes | None]
Tool = Callable[[DataAxes, Hit], Stroke]


def data_points(plot: Plot) -> Points | None:
    return next((mark for mark in plot.marks if isinstance(mark, Points) and mark.rows), None)


def hit_at(plot: Plot, view: View, at: QPointF) -> Hit:
    left, right, bottom, top = view.ranges
    hit = Hit(*view.place(at), ((right - left) / view.area.width(), (top - bottom) / view.area.height()))
    points = data_points(plot)
    if points is None or (row := points.nearest(view, at, _POINT_REACH * view.style.scale)) is None:
        return hit
    return hit._replace(row=row, point=(points.x[row], points.y[row]))


@np.errstate(all="ignore")
def handle_at(plot: Plot, view: View, at: QPointF) -> Handle | None:
    """The nearest handle within reach; failing that, the nearest one whose line is, unless a point is clicked."""
    pixel, unit = (at.x(), at.y()), view.style.scale
    handles = [(math.dist(view.pixels(mark.at)[0], pixel), mark) for mark in plot.marks if isinstance(mark, Handle)]
    handles.sort(key=lambda pair: pair[0])
    for distance, handle in handles:
        if not handle.along and distance <= _HANDLE_REACH * unit:
            return handle
    if plot.on_point and hit_at(plot, view, at).row is not None:
        return None
    for _, handle in handles:
        for x1, y1, x2, y2 in handle.along.segment(view).tolist() if handle.along else ():
            aside = abs((x2 - x1) * (at.y() - y1) - (y2 - y1) * (at.x() - x1))
            if aside <= _LINE_REACH * unit * math.hypot(x2 - x1, y2 - y1):
                return handle
    return None


def stroke_of(handle: Handle, view: View, pressed: QPointF) -> Stroke:
    """A handle keeps its offset from the pointer, so that it does not jump when grabbed."""
    x, y = view.place(pressed)
    free = handle.along or any(view.logs)
    dx, dy = (0, 0) if free else (handle.at[0] - x, handle.at[1] - y)
    return lambda hit: handle.drag(float(hit.x + dx), float(hit.y + dy))
