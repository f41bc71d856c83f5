"""The three tools: what each makes of the mouse, and what it paints."""

import math
from collections import deque
from collections.abc import Callable
from time import perf_counter

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QCursor, QPainter, QPixmap, QPolygonF, QRadialGradient, QRegion

from algorithms.arrays import Floats
from viz.canvas.style import PAPER, POINTER, TEXT, Style
from viz.window.features.pointing.ink import CASING, draw_strokes
from viz.window.features.pointing.strokes import smoothed, steadied

# Sizes are in pixels, before the presentation's scale.
_GLOW, _DOT, _TAIL_SECONDS = 17, 6, 0.35
_SMALLEST, _USUAL, _LARGEST, _PER_NOTCH = 30, 95, 320, 1.15  # a spotlight's radius
_SHADE, _SOFT_EDGE = QColor(0, 0, 0, 170), 5
_LEAST_MOVE = 2.5  # less than this is only the hand's tremor
_SETTLING = 5  # the last points of a stroke, whose smoothing a new one changes


class Tool:
    name = hint = ""
    at: QPointF | None = None  # None while the mouse is on another screen

    def move(self, to: QPointF | None) -> None:
        self.at = to

    def press(self) -> None:
        pass

    def release(self) -> None:
        pass

    def roll(self, notches: float) -> None:
        pass

    @property
    def fading(self) -> bool:
        """Whether its look changes while the mouse is still."""
        return False

    def cursor(self, style: Style, pixel_ratio: float) -> QCursor:
        return QCursor(Qt.CursorShape.BlankCursor)

    def reach(self, scale: float) -> QRectF:
        """All that looks different if it moves."""
        raise NotImplementedError

    def paint(self, painter: QPainter, page: QRectF, style: Style) -> None:
        raise NotImplementedError


class Laser(Tool):
    name, hint = "Laser", "Esc puts it down"

    def __init__(self) -> None:
        self._tail: deque[tuple[float, QPointF]] = deque()  # when it was where

    def move(self, to: QPointF | None) -> None:
        now = perf_counter()
        if to is None:
            self._tail.clear()
        elif to != self.at:
            self._tail.append((now, to))
        while self._tail and now - self._tail[0][0] > _TAIL_SECONDS:
            self._tail.popleft()
        self.at = to

    @property
    def fading(self) -> bool:
        return bool(self._tail)

    def reach(self, scale: float) -> QRectF:
        return _round([] if self.at is None else [self.at, *(place for _, place in self._tail)], _GLOW * scale)

    def paint(self, painter: QPainter, page: QRectF, style: Style) -> None:
        if self.at is None:
            return
        self._paint_tail(painter, style)
        glow = QRadialGradient(self.at, _GLOW * style.scale)
        glow.setColorAt(0.3, style.colour(POINTER, 0.55))
        glow.setColorAt(1, style.colour(POINTER, 0))
        painter.setPen(Qt.PenStyle.NoPen)
        for brush, radius in ((glow, _GLOW), (style.colour(POINTER), _DOT), (QColor("white"), _DOT / 2.6)):
            painter.setBrush(brush)
            painter.drawEllipse(self.at, radius * style.scale, radius * style.scale)

    def _paint_tail(self, painter: QPainter, style: Style) -> None:
        """It tapers with age, and is filled as one shape so that no join shows."""
        if len(self._tail) < 2:
            return
        track = np.array([(place.x(), place.y()) for _, place in self._tail])
        points = smoothed(track)
        youth = 1 - (perf_counter() - np.array([when for when, _ in self._tail])) / _TAIL_SECONDS
        youth = np.interp(np.linspace(0, 1, len(points)), np.linspace(0, 1, len(track)), youth.clip(0))
        along = np.gradient(points, axis=0)
        across = along[:, ::-1] * (1, -1) / np.hypot(*along.T).clip(1e-9)[:, None]
        half = across * (0.8 * _DOT * style.scale * youth * np.linspace(0, 1, len(points)) ** 0.3)[:, None]
        outline = QPolygonF([QPointF(x, y) for x, y in np.vstack([points + half, (points - half)[::-1]]).tolist()])
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(style.colour(POINTER, round(0.7 * youth[-1], 2)))
        painter.drawPolygon(outline, Qt.FillRule.WindingFill)


class Spot(Tool):
    name, hint = "Spotlight", "The wheel sizes it · Esc puts it down"
    radius: float = _USUAL

    def move(self, to: QPointF | None) -> None:
        """It stays where it was left, so that the class is not put in the dark."""
        if to is not None:
            self.at = to

    def roll(self, notches: float) -> None:
        self.radius = min(max(self.radius * _PER_NOTCH**notches, _SMALLEST), _LARGEST)

    def reach(self, scale: float) -> QRectF:
        return _round([] if self.at is None else [self.at], (self.radius + _SOFT_EDGE) * scale)

    def paint(self, painter: QPainter, page: QRectF, style: Style) -> None:
        if self.at is None:
            return
        inner, outer = self.radius * style.scale, (self.radius + _SOFT_EDGE) * style.scale
        shade = QRadialGradient(self.at, outer)
        shade.setColorAt(inner / outer, Qt.GlobalColor.transparent)
        shade.setColorAt(1, _SHADE)
        # A gradient is slow, so it fills only the square round the circle.
        square = self.reach(style.scale).toAlignedRect()
        painter.fillRect(square, shade)
        painter.save()
        painter.setClipRegion(QRegion(page.toRect()).subtracted(QRegion(square)))
        painter.fillRect(page, _SHADE)
        painter.restore()
        if style.dark:  # where dimming alone hardly shows
            painter.setPen(style.pen(TEXT, 1.5, 0.75))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(self.at, inner, inner)


class Pen(Tool):
    name, hint = "Pen", "E clears · Esc puts it down"

    def __init__(self, drawn: Callable[[Floats], None]) -> None:
        self._drawn = drawn
        self._line: list[tuple[float, float]] = []

    def move(self, to: QPointF | None) -> None:
        self.at = to
        if self._line and to is not None and math.dist(self._line[-1], (to.x(), to.y())) >= _LEAST_MOVE:
            self._line.append((to.x(), to.y()))

    def press(self) -> None:
        if self.at is not None:
            self._line = [(self.at.x(), self.at.y())]

    def release(self) -> None:
        line, self._line = self._line, []
        if line:
            self._drawn(steadied(np.array(line)))

    def cursor(self, style: Style, pixel_ratio: float) -> QCursor:
        """A pen, with its nib at the bottom left."""
        side, unit = round(26 * style.scale), style.scale
        picture = QPixmap(round(side * pixel_ratio), round(side * pixel_ratio))
        picture.setDevicePixelRatio(pixel_ratio)
        picture.fill(Qt.GlobalColor.transparent)
        corners = (2, 24), (4, 17), (19, 2), (24, 7), (9, 22)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(style.pen(PAPER, 1.4))
            painter.setBrush(style.colour(POINTER))
            painter.drawPolygon(QPolygonF([QPointF(*corner) * unit for corner in corners]))
        return QCursor(picture, round(2 * unit), round(24 * unit))

    def reach(self, scale: float) -> QRectF:
        return _round([QPointF(*place) for place in self._line[-_SETTLING:]], CASING * scale)

    def paint(self, painter: QPainter, page: QRectF, style: Style) -> None:
        if self._line:
            draw_strokes(painter, [steadied(np.array(self._line))], style)


def _round(places: list[QPointF], margin: float) -> QRectF:
    if not places:
        return QRectF()
    return QPolygonF(places).boundingRect().adjusted(-margin, -margin, margin, margin)
