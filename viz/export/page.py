"""One step as a whole page: heading, plots, working and caption, and a footnote on what made it."""

from collections.abc import Sequence
from typing import Any

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from viz.canvas.paint.direction import isolated
from viz.canvas.paint.fitting import unbroken
from viz.canvas.paint.layout import arrange
from viz.canvas.plot import Plot
from viz.canvas.style import MUTED, PAPER, TEXT, Style
from viz.engine.numbers import counted
from viz.engine.setup import Setup
from viz.export.drawing import Drawing, Frames, Look, moment_of, title_of
from viz.export.footnote import footnotes
from viz.export.formats import Size
from viz.export.text import RIGHT, draw_line, draw_paragraph, paragraph_height
from viz.kit.working.lines import Fold, Line
from viz.kit.working.painter import LaidOutWorking
from viz.runs.explaining import sentence_of, working_of
from viz.runs.verdicts import ink_of

_NATURAL = Size(1280, 720)  # at this size, type and lines are as large as in the window
_SMALLEST_TYPE = 0.75
_MARGIN, _GAP, _HEADING, _PANEL, _PAD = 14, 10, 48, 330, 16
_LEAST_WIDTH_FOR_WORKING = 1100
_FOOTNOTE_SHARE = 0.16  # of the height, at most
_CAPTION_SIZES = (17, 15, 13, 11, 9)


class Page(Drawing):
    background = "desk"

    def __init__(self, look: Look, setups: Sequence[Setup], film: Sequence[Frames] = (), working: bool = True):
        """`film` holds samples of a film's frames. Room is kept for them all, so that nothing jumps."""
        fit = min(side / natural for side, natural in zip(look.size, _NATURAL, strict=True))
        super().__init__(look, setups, max(fit, 1.0), min(max(fit, _SMALLEST_TYPE), 1.0))
        self._film, self._unit = film, self._style.scale
        is_wide = self.rect.width() >= _LEAST_WIDTH_FOR_WORKING * self._unit
        self._working = working and is_wide and not setups[0].code
        self._text_width = self.rect.width() - 2 * (_MARGIN + 4) * self._unit
        self._kept_for_caption = max(map(self._caption_height, film), default=0.0)

    def _paint(self, painter: QPainter, frames: Frames, **view_options: Any) -> None:
        unit, margin = self._unit, round(_MARGIN * self._unit)
        space = QRectF(self.rect.toRect()).adjusted(margin, round(_HEADING * unit), -margin, -margin)
        self._paint_heading(painter, frames)
        self._paint_footnote(painter, frames, space)
        caption = min(self._kept_for_caption or self._caption_height(frames), 0.3 * self.rect.height())
        box = QRectF(space.left() + 4 * unit, space.bottom() - caption, self._text_width, caption)
        self._paint_caption(painter, frames, box)
        space.setBottom(round(box.top() - _GAP * unit))
        lines = [line for line in working_of(frames[0]) if not isinstance(line, Fold)] if self._working else []
        plots = self._plots(frames)
        plots = [plot for plot in plots if plot.key == self.look.view.maximised] or plots
        with_panel = bool(lines or (self._working and self._film))
        rects = self._arrange(plots, space, with_panel)
        if with_panel:
            self._paint_working(painter, lines, rects.pop())
        for plot, rect in zip(plots, rects, strict=True):
            self._paint_plot(painter, plot, rect, **view_options)

    def _arrange(self, plots: Sequence[Plot], space: QRectF, with_panel: bool) -> list[QRectF]:
        """The panel of working comes last: under a lone small plot, or else in a column of its own."""
        gap, width = round(_GAP * self._unit), round(_PANEL * self._unit)
        if not with_panel:
            return arrange(plots, space, gap)
        if [plot.small for plot in plots] == [False, True]:
            return arrange(plots, space, gap, panel=0.6 * space.height())
        panel = space.adjusted(space.width() - width, 0, 0, 0)
        return [*arrange(plots, space.adjusted(0, 0, -width - gap, 0), gap), panel]

    def _paint_heading(self, painter: QPainter, frames: Frames) -> None:
        style, unit, program = self._style, self._unit, frames[0].program
        row = QRectF((_MARGIN + 4) * unit, 8 * unit, self._text_width, (_HEADING - 14) * unit)
        taken = draw_line(painter, row, moment_of(frames), style.font(15, bold=True), style.colour(TEXT), RIGHT)
        row.setRight(row.right() - max(taken, 150 * unit) - _PAD * unit)
        taken = draw_line(painter, row, title_of(frames), style.font(20, bold=True), style.colour(TEXT))
        if program.has_data:
            row.adjust(taken + _PAD * unit, 3 * unit, 0, 0)
            about = f"{program.data.name}, {counted(len(program.data), 'point')}"
            draw_line(painter, row, isolated(about), style.font(13), style.colour(MUTED))

    def _paint_footnote(self, painter: QPainter, frames: Frames, space: QRectF) -> None:
        """At the foot of `space`, which shrinks."""
        font = self._style.font(11)
        for text in map(unbroken, footnotes(frames, self.setups)):
            if (height := paragraph_height(text, font, self._text_width)) <= _FOOTNOTE_SHARE * self.rect.height():
                break
        box = QRectF(space.left() + 4 * self._unit, space.bottom() - height + 6, self._text_width, height)
        draw_paragraph(painter, box, text, font, self._style.colour(MUTED))
        space.setBottom(box.top() - 4)

    def _caption(self, frames: Frames) -> list[tuple[str, str]]:
        """Paragraphs and their inks: what each run has just done, and how it ended if it has."""
        paragraphs = []
        for run, frame in enumerate(frames):
            name = f"{self._names[run]} — " if len(frames) > 1 else ""
            if not (frame.outcome and name):
                paragraphs.append((isolated(name + sentence_of(frame)), TEXT))
            if frame.outcome:
                status = frame.outcome.status
                ending = "" if status == "limit" else f"{status.capitalize()}. "
                paragraphs.append((isolated(name + ending + frame.outcome.message), ink_of(frame.outcome)))
        return paragraphs

    def _height(self, paragraphs: Sequence[tuple[str, str]], size: int) -> float:
        return sum(paragraph_height(text, self._style.font(size), self._text_width) + 3 for text, _ in paragraphs) - 3

    def _caption_height(self, frames: Frames) -> float:
        return self._height(self._caption(frames), _CAPTION_SIZES[len(frames) > 1])

    def _paint_caption(self, painter: QPainter, frames: Frames, box: QRectF) -> None:
        paragraphs, sizes = self._caption(frames), _CAPTION_SIZES[len(frames) > 1 :]
        size = next((size for size in sizes if self._height(paragraphs, size) <= box.height() + 1), sizes[-1])
        rest = box.adjusted(0, 0, 0, 4)
        for text, ink in paragraphs:
            height = draw_paragraph(painter, rest, text, self._style.font(size), self._style.colour(ink))
            rest.setTop(min(rest.top() + height + 3, rest.bottom()))

    def _paint_working(self, painter: QPainter, lines: Sequence[Line], panel: QRectF) -> None:
        style, unit = self._style, self._unit
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(style.pen("edge", 1 / unit))
        painter.setBrush(style.colour(PAPER))
        painter.drawRoundedRect(panel.adjusted(0.5, 0.5, -0.5, -0.5), 9 * unit, 9 * unit)
        inner = panel.adjusted(_PAD * unit, 44 * unit, -_PAD * unit, -_PAD * unit)
        heading = QRectF(inner.left(), panel.top() + 6 * unit, inner.width(), 28 * unit)
        title = f"Working for {self._names[0]}" if len(self._names) > 1 else "Working"
        draw_line(painter, heading, title, style.font(14, bold=True), style.colour(TEXT))
        fitted_working(lines, style, inner, self.look.digits).paint(painter, inner.topLeft())


def fitted_working(lines: Sequence[Line], style: Style, box: QRectF, digits: int) -> LaidOutWorking:
    """Smaller if it must be, and then without its last lines."""
    trials = [(lines, share) for share in (1, 0.88, 0.76)] + [(lines[:end], 0.76) for end in range(len(lines))[::-1]]
    for some, share in trials:
        working = LaidOutWorking(some, Style(style.dark, style.scale * share), box.width(), digits)
        if working.height <= box.height():
            break
    return working
