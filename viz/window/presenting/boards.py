"""The words of a presentation, painted at any scale: the heading, the sentence and the formula."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PyQt6.QtCore import QPointF, QRectF, Qt, QTimer
from PyQt6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PyQt6.QtWidgets import QWidget

from viz.canvas.style import MODEL, MUTED, PAPER, TEXT, Style
from viz.export.page import fitted_working
from viz.export.text import RIGHT, draw_line, draw_paragraph, paragraph_height
from viz.lessons.study import Line
from viz.lessons.working_painter import Working
from viz.window import theme

_LARGER = 1.2


class Board(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.scale = 1.0
        self.setAccessibleName(name)

    @property
    def look(self) -> Style:
        return replace(theme.current(), scale=self.scale)


class Heading(NamedTuple):
    title: str = ""
    place: str = ""
    demo: str = ""
    stops: tuple[bool, ...] = ()  # whether each has been reached


class HeadingBoard(Board):
    heading = Heading()

    def show_heading(self, heading: Heading) -> None:
        if heading != self.heading:
            self.heading = heading
            self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style, unit, (title, place, demo, stops) = self.look, self.scale, self.heading
        room = QRectF(self.rect()).adjusted(4 * unit, 0, -4 * unit, 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            taken = draw_line(painter, room, demo, style.font(13), style.colour(MUTED), RIGHT)
            room.setRight(room.right() - taken - 10 * unit * bool(demo))
            painter.setPen(Qt.PenStyle.NoPen)
            for reached in reversed(stops if len(stops) <= 12 else ()):
                painter.setBrush(style.colour(MODEL) if reached else style.colour(MUTED, 0.3))
                painter.drawEllipse(QPointF(room.right() - 3 * unit, room.center().y()), 3 * unit, 3 * unit)
                room.setRight(room.right() - 9 * unit)
            room.setRight(room.right() - 6 * unit * bool(stops))
            taken = draw_line(painter, room, place, style.font(14, bold=True), style.colour(MODEL), RIGHT)
            room.setRight(room.right() - taken - 12 * unit)
            draw_line(painter, room, title, style.font(19, bold=True), style.colour(TEXT))


class TextBoard(Board):
    """Its height is fixed, so that the plots hold still. Long text is set smaller."""

    paragraphs: Sequence[tuple[str, str]] = ()  # each with its ink

    def show_paragraphs(self, paragraphs: Sequence[tuple[str, str]]) -> None:
        if paragraphs != self.paragraphs:
            self.paragraphs = paragraphs
            self.setAccessibleDescription(" ".join(text for text, _ in paragraphs))
            self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style, room = self.look, QRectF(self.rect()).adjusted(4 * self.scale, 0, -4 * self.scale, 0)
        paragraphs = [(text.replace(" = ", "\u00a0=\u00a0"), ink) for text, ink in self.paragraphs]
        for size in range(19, 10, -1):
            font = style.font(size)
            height = sum(paragraph_height(text, font, room.width()) for text, _ in paragraphs)
            if height <= room.height():
                break
        with QPainter(self) as painter:
            for text, ink in paragraphs:
                room.setTop(room.top() + draw_paragraph(painter, room, text, font, style.colour(ink)))


class FormulaBoard(Board):
    def __init__(self) -> None:
        super().__init__("Formula")
        self.lines: Sequence[Line] = ()
        self.digits = 4
        self._working: Working | None = None
        self._again = QTimer(self)
        self._again.setSingleShot(True)
        self._again.timeout.connect(self.lay_out)

    def show_lines(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.lay_out()

    def lay_out(self) -> None:
        room = self._room()
        usual = Working(self.lines, self.look, room.width(), self.digits, wait=False)
        if usual.complete:
            large = Working(self.lines, replace(self.look, scale=_LARGER * self.scale), room.width(), self.digits)
            roomy = large.height <= min(room.height(), 1.06 * _LARGER * usual.height)  # and breaks no more lines
            self._working = large if roomy else fitted_working(self.lines, self.look, room, self.digits)
        else:
            self._working = None
            self._again.start(20)
        self.update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self.lay_out()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style, radius = self.look, 9 * self.scale
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(style.pen("edge", 1 / self.scale))
            painter.setBrush(style.colour(PAPER))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
            if self._working:
                self._working.paint(painter, self._room().topLeft())

    def _room(self) -> QRectF:
        pad = 10 * self.scale
        return QRectF(self.rect()).adjusted(pad, pad, -pad, -pad / 2)
