"""Marks that tint areas: half-planes, Voronoi regions, polygons and the contours of a quadratic."""

import math
from collections.abc import Hashable
from itertools import starmap

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QColor, QPainter

from algorithms.arrays import Floats
from viz.canvas.marks.ground import MOST_CONTOURS, Ground
from viz.canvas.paint.drawing import draw_segments, polygon
from viz.canvas.paint.view import View
from viz.canvas.plot import Mark, Place
from viz.canvas.style import MUTED, PAPER, class_ink

Corners = list[tuple[float, float]]

_TURN = np.linspace(0, 2 * np.pi, 97)
_CONTOUR_STRENGTH = 0.36
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


def cut(corners: Corners, a: float, b: float, offset: float) -> Corners:
    """The part of a convex polygon where ax + by + offset ≥ 0."""
    sides = [a * x + b * y + offset for x, y in corners]
    kept: Corners = []
    for i, (x, y) in enumerate(corners):
        if (sides[i - 1] >= 0) != (sides[i] >= 0):
            (from_x, from_y), share = corners[i - 1], sides[i - 1] / (sides[i - 1] - sides[i])
            kept.append((from_x + share * (x - from_x), from_y + share * (y - from_y)))
        if sides[i] >= 0:
            kept.append((x, y))
    return kept


def _tint(painter: QPainter, view: View, pixels: Floats, ink: str, alpha: float) -> None:
    # A line is always drawn along the edge, so it needs no smoothing, which would be slow.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(view.style.colour(ink, alpha))
    painter.drawConvexPolygon(polygon(pixels))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


class HalfPlane(Mark):
    """Where normal·p + offset > 0."""

    normal: Place
    offset: float

    moving = ("normal", "offset")

    def paint(self, painter: QPainter, view: View) -> None:
        a, b = self.normal
        if (a or b or self.offset) and (corners := cut(view.corners().tolist(), a, b, self.offset)):
            _tint(painter, view, view.pixels(corners), self.ink, self.alpha)


class Voronoi(Mark):
    """The places nearest to each centre, in its class's colour."""

    centres: Floats

    moving = ("centres",)

    def paint(self, painter: QPainter, view: View) -> None:
        centres, whole = self.centres.tolist(), view.corners().tolist()
        cells = {number: cell for number in range(len(centres)) if (cell := _cell(centres, number, whole))}
        pixels = view.pixels([corner for cell in cells.values() for corner in cell])
        before: list[int] = []  # for each corner, the one before it in its cell
        for number, cell in cells.items():
            first, stop = len(before), len(before) + len(cell)
            before += [stop - 1, *range(first, stop - 1)]
            _tint(painter, view, pixels[first:stop], class_ink(number), self.alpha)
        sides = np.concatenate([pixels, pixels[before]], axis=1)
        # Two cells share each border, in opposite directions; the view's own edges need no line.
        borders = sides[view.inside((sides[:, :2] + sides[:, 2:]) / 2, -0.01)]
        painter.setPen(view.style.pen(MUTED, 1, 0.7))
        draw_segments(painter, borders[(borders[:, 2:] - borders[:, :2]) @ (1, 0.618) > 0])


def _cell(centres: Corners, number: int, whole: Corners) -> Corners:
    """The part of a convex polygon that is nearest to one centre. Of centres in one place, the first has it."""
    across, up = centres[number]
    if centres.index(centres[number]) < number:
        return []
    # Measured from this centre, so that a large offset costs no digits.
    corners = [(x - across, y - up) for x, y in whole]
    others = [(x - across, y - up) for x, y in centres]
    reach = math.inf
    for distance, x, y in sorted((math.hypot(x, y), x, y) for x, y in others if x or y):
        if distance > 2 * reach:  # no centre so far away can take any more
            break
        corners = cut(corners, -x, -y, (x * x + y * y) / 2)
        reach = max(starmap(math.hypot, corners), default=0.0)
    return [(x + across, y + up) for x, y in corners]


class Area(Mark):
    """A filled polygon, such as a band between two curves."""

    corners: Floats

    moving = ("corners",)

    def symbol(self) -> str:
        return "square"

    def paint(self, painter: QPainter, view: View) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(view.style.colour(self.ink, self.alpha))
        painter.drawPolygon(polygon(view.pixels(self.corners).clip(-3e4, 3e4)))


class Bowl(Ground):
    """The contours of a quadratic, shaded towards its least. `shape` takes the unit circle to one of them."""

    centre: Place
    shape: Floats
    spacing: float  # between contours, in multiples of that one
    least: float = 0.0  # its height at the centre. That contour is 1 higher

    def content(self) -> Hashable:
        return *self.centre, self.shape.tobytes(), self.spacing, self.least

    def heights(self, x: Floats, y: Floats) -> Floats:
        across, up = self._unshaped(x, y)
        return across * across + up * up + self.least

    def levels(self, heights: Floats) -> Floats:
        return np.sqrt(heights - self.least) / self.spacing

    def _unshaped(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        (a, b), (c, d) = self.shape
        x, y, area = x - self.centre[0], y - self.centre[1], a * d - b * c
        return d / area * x - b / area * y, a / area * y - c / area * x

    def paint(self, painter: QPainter, view: View) -> None:
        view.layer(painter, "bowl", self.content(), lambda layer: self._draw(layer, view))

    def _draw(self, painter: QPainter, view: View) -> None:
        radii = np.hypot(*self._unshaped(*view.corners().T))
        if not np.isfinite(farthest := radii.max()):
            return
        # Zooming adds or drops every other contour, so that there are always some, and never too many.
        spacing = self.spacing * 2 ** np.ceil(np.log2(farthest / self.spacing / MOST_CONTOURS))
        count = int(farthest / spacing) + 1
        ellipses = [view.pixels(self.centre + _CIRCLE @ self.shape.T * spacing * n) for n in range(count, 0, -1)]
        paper, shade = (np.array(view.style.colour(ink).getRgb()[:3]) for ink in (PAPER, self.ink))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        edge = view.style.pen(self.ink, 1, _CONTOUR_STRENGTH)
        for depth, ellipse in enumerate(ellipses, 1):
            rgb = paper + (shade - paper) * (0.03 + 0.33 * (depth / count) ** 1.6)
            painter.setBrush(QColor(*rgb.astype(int).tolist()))
            if view.vector:  # a PDF would spell out both sides of a translucent line
                edge.setColor(QColor(*(rgb + (shade - rgb) * _CONTOUR_STRENGTH).astype(int).tolist()))
                painter.setPen(edge)
            painter.drawConvexPolygon(polygon(self._visible(ellipse, view)))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if view.vector:
            return
        edge.setCosmetic(view.style.scale <= 1)
        painter.setPen(edge)
        for ellipse in ellipses:
            painter.drawPolyline(polygon(self._visible(ellipse, view)))

    @staticmethod
    def _visible(pixels: Floats, view: View) -> Floats:
        if np.abs(pixels).max() < 2e4:
            return pixels
        corners, area = pixels.tolist(), view.area.adjusted(-9, -9, 9, 9)
        for side in (
            (1, 0, -area.left()),
            (-1, 0, area.right()),
            (0, 1, -area.top()),
            (0, -1, area.bottom()),
        ):
            corners = cut(corners, *side)
        return np.array(corners + corners[:1]).reshape(-1, 2)
