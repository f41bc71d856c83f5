"""Words on a plot, and how they keep out of each other's way. Everything here is in pixels."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QFontMetricsF, QPainter

from viz.canvas.paint.direction import isolated
from viz.canvas.paint.passages import Passage, on_line
from viz.canvas.style import PAPER, Style

_MOST_DODGING = 40  # labels and obstacles; in a greater crowd there is no clear place, and looking is slow
_TURNS = tuple(map(math.radians, (0, 45, -45, 90, -90, 135, -135, 180)))
_STROKE_PIECES = 4


class Label(NamedTuple):
    """Text that stands `gap` from a pixel, on the side that `towards` points to."""

    x: float
    y: float
    text: str
    ink: str
    towards: tuple[float, float] = (0, 0)
    gap: float = 0
    size: float = 12
    bold: bool = True
    plate: bool = True


class Labels:
    """One paint's labels. Marks add them, and they are drawn last, each on the clearest side of what it names."""

    def __init__(self, area: QRectF, style: Style) -> None:
        self._area, self._style = area, style
        self._waiting: list[Label] = []
        self._obstacles: list[QRectF] = []
        self.boxes: list[QRectF] = []  # of those drawn so far
        self._drawn: list[tuple[Label, QRectF]] = []

    def add(self, label: Label) -> None:
        self._waiting.append(label)

    def keep_clear(self, box: QRectF) -> None:
        """Other words will be drawn here."""
        self.boxes.append(box)

    def keep_off(self, x: float, y: float, size: float) -> None:
        self._obstacles.append(QRectF(x - size / 2, y - size / 2, size, size))

    def keep_off_stroke(self, x1: float, y1: float, x2: float, y2: float) -> None:
        for piece in range(1, _STROKE_PIECES + 1):
            share = piece / _STROKE_PIECES
            self.keep_off(x1 + share * (x2 - x1), y1 + share * (y2 - y1), 6 * self._style.scale)

    def draw_fixed(self, painter: QPainter, label: Label) -> None:
        """Draw it now, just where it asks to be."""
        self._draw(painter, label, next(self._places(label)))

    def draw_waiting(self, painter: QPainter) -> None:
        if len(self._waiting) + len(self._obstacles) > _MOST_DODGING:
            self._obstacles.clear()  # a few labels must still keep off each other
        crowded = len(self._waiting) > _MOST_DODGING // 4 and not self._obstacles
        for label in self._waiting:
            places = self._places(label)
            self._draw(painter, label, next(places) if crowded else self._clearest(label, places))
        self._waiting.clear()

    def passages(self) -> Iterator[Passage]:
        for label, box in self._drawn:
            yield on_line(label.text, self._style.font(label.size, label.bold), box, Qt.AlignmentFlag.AlignCenter)

    def _places(self, label: Label) -> Iterator[QRectF]:
        """Boxes inside the area: the wanted one, then round the pixel, then round it again further out."""
        metrics, area = QFontMetricsF(self._style.font(label.size, label.bold)), self._area
        width, height = metrics.horizontalAdvance(label.text) + 6 * self._style.scale, metrics.height()
        wanted = complex(*label.towards) / (math.hypot(*label.towards) or 1)
        for gap in (label.gap + ring * height for ring in range(4)):
            for turn in _TURNS:
                side = wanted * complex(math.cos(turn), math.sin(turn))
                reach = max(abs(side.real), abs(side.imag)) or 1.0
                x = label.x + side.real * (gap + width / 2 / reach) - width / 2
                y = label.y + side.imag * (gap + height / 2 / reach) - height / 2
                corner = min(max(x, area.left()), area.right() - width), min(max(y, area.top()), area.bottom() - height)
                yield QRectF(QPointF(*corner), QPointF(corner[0] + width, corner[1] + height))

    def _clearest(self, label: Label, places: Iterator[QRectF]) -> QRectF:
        tried = []
        for box in places:
            clashes: tuple[int, ...] = sum(map(box.intersects, self.boxes)), sum(map(box.intersects, self._obstacles))
            clashes += (self._seems_anothers(label, box),)
            if not any(clashes):
                return box
            tried.append((clashes, box))
        return min(tried, key=lambda pair: pair[0])[1]

    def _seems_anothers(self, label: Label, box: QRectF) -> bool:
        """Whether it would stand nearer to what another label names."""
        middle = box.center().x(), box.center().y()
        own = math.dist(middle, label[:2]) - self._style.scale
        return any(math.dist(middle, other[:2]) < own for other in self._waiting)

    def _draw(self, painter: QPainter, label: Label, box: QRectF) -> None:
        self.boxes.append(box)
        self._drawn.append((label, box))
        if label.plate:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._style.colour(PAPER, 0.72))
            painter.drawRoundedRect(box, 4, 4)
        painter.setFont(self._style.font(label.size, label.bold))
        painter.setPen(self._style.colour(label.ink))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, isolated(label.text))
