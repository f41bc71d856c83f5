"""The few QPainter calls that all marks are made of. Everything here is in pixels."""

import math
from functools import cache

import numpy as np
from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt
from PyQt6.QtGui import QPainter, QPainterPath, QPolygonF
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf

from algorithms.arrays import Floats
from viz.canvas.style import PAPER, Style

# Corners, the angle of the first in degrees, and the radius that looks as large as a circle.
_POLYGONS = {
    "triangle": (3, -90, 1.3),
    "wedge": (3, 90, 1.3),
    "square": (4, 45, 1.22),
    "diamond": (4, 0, 1.25),
    "hexagon": (6, 0, 1.08),
}
_HALVES = {"lower half": (-1, 1), "upper half": (1, -1)}  # of a square: the corner that is off its diagonal
_HOLLOW = "hollow "


def polygon(pixels: Floats) -> QPolygonF:
    shape: QPolygonF = create_qpolygonf(len(pixels))
    if len(pixels):
        ndarray_from_qpolygonf(shape)[:] = pixels
    return shape


def draw_segments(painter: QPainter, segments: Floats) -> None:
    """Rows of (x1, y1, x2, y2), in one call."""
    # A list, because each sip array leaks a little, and this runs several times a frame.
    lines = [QLineF(*segment) for segment in segments.tolist()]
    if not all(map(QLineF.isNull, lines)):  # or a PDF would have an empty path, which readers complain of
        painter.drawLines(lines)


@cache
def outline(shape: str, size: float) -> QPainterPath:
    """A marker about the origin, `size` across."""
    path, radius = QPainterPath(), size / 2
    if shape in _POLYGONS:
        corners, first, reach = _POLYGONS[shape]
        angles = math.radians(first) + np.arange(corners) * math.tau / corners
        path.addPolygon(polygon(radius * reach * np.column_stack([np.cos(angles), np.sin(angles)])))
        path.closeSubpath()
    elif shape == "plus":
        path.setFillRule(Qt.FillRule.WindingFill)
        path.addRect(QRectF(-1.15 * radius, -0.42 * radius, 2.3 * radius, 0.84 * radius))
        path.addRect(QRectF(-0.42 * radius, -1.15 * radius, 0.84 * radius, 2.3 * radius))
        path = path.simplified()
    elif shape in _HALVES:
        path.addPolygon(polygon(radius * np.array([(-1, -1), _HALVES[shape], (1, 1)], float)))
        path.closeSubpath()
    else:
        path.addEllipse(QPointF(), radius, radius)
    return path


def hollow(shape: str) -> str:
    """The same shape, as an outline round the paper's colour."""
    return _HOLLOW + shape


def draw_marker(
    painter: QPainter, style: Style, x: float, y: float, shape: str, size: float, ink: str,
    alpha: float = 1.0, rim: str | None = PAPER,
) -> None:  # fmt: skip
    """The shape "ring" is hollow, and a "bullseye" is a dot in a ring."""
    if shape == "bullseye":
        draw_marker(painter, style, x, y, hollow("circle"), 1.3 * size, ink, alpha)
        draw_marker(painter, style, x, y, "circle", 0.55 * size, ink, alpha, rim=None)
        return
    if shape == "ring":
        painter.setPen(style.pen(ink, 2.2 if size > 18 else 1.5, alpha))
        painter.setBrush(Qt.BrushStyle.NoBrush)
    elif shape.startswith(_HOLLOW):
        shape, size = shape.removeprefix(_HOLLOW), 0.85 * size
        painter.setPen(style.pen(ink, min(size / 5, 1.6), alpha))
        painter.setBrush(style.colour(PAPER, alpha))
    else:
        painter.setPen(style.pen(rim, min(size / 9, 1.8), alpha) if rim else Qt.PenStyle.NoPen)
        painter.setBrush(style.colour(ink, alpha))
    painter.drawPath(outline(shape, size * style.scale).translated(x, y))
