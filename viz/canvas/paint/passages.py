"""Text that has been painted, and where each part of it is, so that a word can be pointed at."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QFont, QFontMetricsF, QPainter, QTextDocument, QTextLayout, QTextOption, QTransform

from viz.canvas.style import MUTED, Style

_DOTS_APART = 3


class Passage(NamedTuple):
    text: str
    boxes: Callable[[int, int], list[QRectF]]  # of the letters from one place up to another: one for each line


class Title(NamedTuple):
    """An axis's, which may be upright or slanted."""

    text: str
    font: QFont
    box: QRectF  # before it is turned
    turn: QTransform

    def passage(self) -> Passage:
        level = on_line(self.text, self.font, self.box, Qt.AlignmentFlag.AlignCenter)
        return Passage(self.text, lambda start, end: [self.turn.mapRect(box) for box in level.boxes(start, end)])


def on_line(text: str, font: QFont, box: QRectF, align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft) -> Passage:
    def boxes(start: int, end: int) -> list[QRectF]:
        metrics = QFontMetricsF(font)
        line = metrics.boundingRect(box, align | Qt.AlignmentFlag.AlignVCenter, text)
        left, right = (metrics.horizontalAdvance(text[:place]) for place in (start, end))
        return [QRectF(line.left() + left, line.top(), right - left, line.height())]

    return Passage(text, boxes)


def wrapped(text: str, font: QFont, box: QRectF) -> Passage:
    """As drawText wraps it, in the middle of the box's height."""

    @cache
    def laid_out() -> QTextLayout:
        layout, option, top = QTextLayout(text.replace("\n", "\u2028"), font), QTextOption(), 0.0
        option.setWrapMode(QTextOption.WrapMode.WordWrap)
        layout.setTextOption(option)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(box.width())
            line.setPosition(QPointF(0, top))
            top += line.height()
        layout.endLayout()
        return layout

    def boxes(start: int, end: int) -> list[QRectF]:
        corner = box.topLeft() + QPointF(0, (box.height() - laid_out().boundingRect().height()) / 2)
        return _boxes(laid_out(), corner, _units(text[:start]), _units(text[:end]))

    return Passage(text, boxes)


def in_document(document: QTextDocument, corner: QPointF) -> Passage:
    """For rich text of one paragraph, which may have line breaks."""
    text = document.firstBlock().text()

    def boxes(start: int, end: int) -> list[QRectF]:
        layout = document.firstBlock().layout()
        assert layout is not None
        return _boxes(layout, corner, _units(text[:start]), _units(text[:end]))

    return Passage(text, boxes)


def underline(painter: QPainter, box: QRectF, style: Style) -> None:
    """The faint dots that say that a word can be pointed at."""
    colour, y = style.colour(MUTED, 0.85), round(box.bottom()) - 1
    for x in range(round(box.left()), round(box.right()), _DOTS_APART):
        painter.fillRect(x, y, 1, 1, colour)


def _boxes(layout: QTextLayout, corner: QPointF, start: int, end: int) -> list[QRectF]:
    boxes = []
    for line in map(layout.lineAt, range(layout.lineCount())):
        first, last = max(start, line.textStart()), min(end, line.textStart() + line.textLength())
        if first < last:
            left, right = (line.cursorToX(place)[0] for place in (first, last))
            boxes.append(QRectF(left, line.y(), right - left, line.height()).translated(corner))
    return boxes


def _units(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
