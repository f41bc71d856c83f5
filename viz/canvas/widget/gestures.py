"""What lies under the pointer, and what dragging it does."""

import math
from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np
from PyQt6.QtCore import QPointF

from algorithms.arrays import Floats
from viz.canvas.marks.points import CROWD, data_points
from viz.canvas.marks.shapes import Handle
from viz.canvas.paint.view import View
from viz.canvas.plot import Changes, DataAxes, Plot

_HANDLE_REACH, _POINT_REACH, _LINE_REACH, _RUN_REACH = 14, 9, 9, 7
_MARKER_RADIUS = 6


class Hit(NamedTuple):
    x: float
    y: float
    pixel: tuple[float, float]  # the width and height of one pixel, in the plot's units
    row: int | None = None  # the data point there, if any
    point: tuple[float, float] = (0, 0)  # and exactly where it is


# A stroke is told of each place that the pointer passes, and gives the changes so far.
Stroke = Callable[[Hit], Changes | None]
Tool = Callable[[DataAxes, Hit], Stroke]


class PointEditor(Protocol):
    def move(self, axes: DataAxes, grabbed: Hit) -> Stroke: ...

    def add(self, axes: DataAxes, hit: Hit) -> Changes:
        """The hit's row is that of the nearest point, however far."""


def hit_at(plot: Plot, view: View, at: QPointF, reach: float = _POINT_REACH) -> Hit:
    left, right, bottom, top = view.ranges
    hit = Hit(*view.place(at), ((right - left) / view.area.width(), (top - bottom) / view.area.height()))
    points = data_points(plot)
    if points is None or (row := points.nearest(view, at, reach * view.style.scale)) is None:
        return hit
    return hit._replace(row=row, point=(points.x[row], points.y[row]))


@np.errstate(all="ignore")
def handle_at(plot: Plot, view: View, at: QPointF) -> Handle | None:
    """The nearest handle within reach; failing that, the nearest one whose line is, unless a point lies there."""
    pixel, unit = (at.x(), at.y()), view.style.scale
    handles = [(math.dist(view.pixels(mark.at)[0], pixel), mark) for mark in plot.marks if isinstance(mark, Handle)]
    handles.sort(key=lambda pair: pair[0])
    for distance, handle in handles:
        if not handle.along and distance <= _HANDLE_REACH * unit:
            return handle
    points = data_points(plot)
    if points and len(points.x) <= CROWD and hit_at(plot, view, at).row is not None:
        return None
    for _, handle in handles:
        for x1, y1, x2, y2 in handle.along.segment(view).tolist() if handle.along else ():
            aside = abs((x2 - x1) * (at.y() - y1) - (y2 - y1) * (at.x() - x1))
            if aside <= _LINE_REACH * unit * math.hypot(x2 - x1, y2 - y1):
                return handle
    return None


@np.errstate(all="ignore")
def run_at(plot: Plot, view: View, at: QPointF) -> int | None:
    """The compared run whose mark is there."""
    nearest, least = None, _RUN_REACH * view.style.scale
    for mark in reversed(plot.marks):
        if mark.run is not None and (distance := _distance(mark.strokes(view), at)) < least:
            nearest, least = mark.run, distance
    return nearest


def _distance(strokes: Floats, at: QPointF) -> float:
    """From a pixel to the nearest stroke. A marker is a stroke of no length, and counts from its rim."""
    along, towards = strokes[:, 2:] - strokes[:, :2], (at.x(), at.y()) - strokes[:, :2]
    squares = np.square(along).sum(axis=1)
    shares = ((along * towards).sum(axis=1) / np.maximum(squares, 1e-9)).clip(0, 1)
    distances = np.hypot(*(towards - shares[:, None] * along).T) - np.where(squares, 0, _MARKER_RADIUS)
    return float(np.fmin.reduce(distances, initial=np.inf))


def stroke_of(handle: Handle, view: View, pressed: QPointF) -> Stroke:
    """A handle keeps its offset from the pointer, so that it does not jump when grabbed."""
    x, y = view.place(pressed)
    free = handle.along or any(view.logs)
    dx, dy = (0, 0) if free else (handle.at[0] - x, handle.at[1] - y)
    return lambda hit: handle.drag(float(hit.x + dx), float(hit.y + dy))
