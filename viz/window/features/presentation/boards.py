"""The words of a presentation, painted at any scale: the heading, the sentence and the formula."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from PyQt6.QtCore import QPointF, QRectF, Qt, QTimer
from PyQt6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PyQt6.QtWidgets import QWidget

from viz.canvas.paint.fitting import unbroken
from viz.canvas.style import MODEL, MUTED, PAPER, TEXT, Style
from viz.export.text import RIGHT, draw_line, draw_paragraph, paragraph_height
from viz.kit.working.lines import AND_SO_ON, Line, Remark
from viz.kit.working.painter import LaidOutWorking
from viz.window import theme

_LARGER, _LEGIBLE, _SMALLEST = 1.2, 0.85, 0.3  # shares of the working's usual size
LONGEST_LEAD = 50  # characters
_SIZES = range(20, 10, -1)
_LEAST_FOR_ALL = 15

Paragraphs = Sequence[tuple[str, str]]  # each with its ink


class Board(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.scale = 1.0
        self.setAccessibleName(name)

    @property
    def look(self) -> Style:
        return replace(theme.current(), scale=self.scale, projected=True)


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
            if demo:
                room.setRight(room.right() - taken - 10 * unit)
            painter.setPen(Qt.PenStyle.NoPen)
            for reached in reversed(stops if len(stops) <= 12 else ()):
                painter.setBrush(style.colour(MODEL) if reached else style.colour(MUTED, 0.3))
                painter.drawEllipse(QPointF(room.right() - 3 * unit, room.center().y()), 3 * unit, 3 * unit)
                room.setRight(room.right() - 9 * unit)
            if stops:
                room.setRight(room.right() - 6 * unit)
            taken = draw_line(painter, room, place, style.font(14, bold=True), style.colour(MODEL), RIGHT)
            room.setRight(room.right() - taken - 12 * unit)
            draw_line(painter, room, title, style.font(19, bold=True), style.colour(TEXT))


class TextBoard(Board):
    """Its height is fixed, so that the plots hold still. Long text keeps only its gist, and then is set smaller."""

    paragraphs: Paragraphs = ()
    gist: Paragraphs = ()

    def show_paragraphs(self, paragraphs: Paragraphs, gist: Paragraphs = ()) -> None:
        if paragraphs != self.paragraphs:
            self.paragraphs, self.gist = paragraphs, gist or paragraphs
            self.setAccessibleDescription(" ".join(text for text, _ in paragraphs))
            self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style, room = self.look, QRectF(self.rect()).adjusted(4 * self.scale, 0, -4 * self.scale, 0)
        trials = [(self.paragraphs, size) for size in _SIZES if size >= _LEAST_FOR_ALL]
        for chosen, size in [*trials, *((self.gist, size) for size in _SIZES)]:
            paragraphs, font = [(unbroken(text), ink) for text, ink in chosen], style.font(size)
            if sum(paragraph_height(text, font, room.width()) for text, _ in paragraphs) <= room.height():
                break
        with QPainter(self) as painter:
            for text, ink in paragraphs:
                room.setTop(room.top() + draw_paragraph(painter, room, text, font, style.colour(ink)))


def _is_aside(line: Line) -> bool:
    """A list that is cut short must still say so."""
    return isinstance(line, Remark) and not line.text.startswith(AND_SO_ON)


class FormulaBoard(Board):
    def __init__(self) -> None:
        super().__init__("Formula")
        self.lines: Sequence[Line] = ()
        self.digits = 4
        self._working: LaidOutWorking | None = None
        self._again = QTimer(self)
        self._again.setSingleShot(True)
        self._again.timeout.connect(self.lay_out)

    def show_lines(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.lay_out()

    def lay_out(self) -> None:
        """The sums show at once, even if a formula is still being typeset."""
        self._working = self._fitted()
        if not self._working.complete:
            self._again.start(50)
        self.update()

    def _fitted(self) -> LaidOutWorking:
        """Before the type gets small, asides go, last first; short sums are paired; and sums give only results."""
        room = self._room()

        def set_at(
            lines: Sequence[Line], share: float, paired: bool = False, worked: float = math.inf
        ) -> LaidOutWorking:
            style = replace(self.look, scale=share * self.scale)
            return LaidOutWorking(lines, style, room.width(), self.digits, wait=False, paired=paired, worked=worked)

        usual, large = set_at(self.lines, 1), set_at(self.lines, _LARGER)
        if large.height <= min(room.height(), 1.06 * _LARGER * usual.height):  # and it breaks no more lines
            return large
        if usual.height <= room.height():
            return usual
        # Short remarks at the top, such as the units, say how to read the rest.
        lead = list(takewhile(lambda line: isinstance(line, Remark) and len(line.text) <= LONGEST_LEAD, self.lines))
        lines = list(self.lines)
        for place in reversed(range(len(lead), len(lines))):
            if _is_aside(lines[place]) and len(lines) > 1:
                del lines[place]
                if (working := set_at(lines, 1)).height <= room.height():
                    return working
        for worked, least in ((math.inf, _LEGIBLE), (1, _LEGIBLE), (0, _SMALLEST)):
            share = 1.0
            while share >= least:
                working = set_at(lines, share, paired=True, worked=worked)
                if working.height <= room.height():
                    return working
                share *= 0.95
        return working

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
