"""Worksheets as an A4 PDF: every question page, then every answer page."""

from collections.abc import Sequence
from pathlib import Path

from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt
from PyQt6.QtGui import QPageSize, QPainter, QPdfWriter

from viz.canvas.paint.fitting import unbroken
from viz.canvas.paint.painter import PlotPainter
from viz.canvas.plot import Plot
from viz.canvas.style import MODEL, MUTED, TEXT, Style
from viz.engine.errors import Progress, unwatched
from viz.export.page import fitted_working
from viz.export.pictures import pdf_of
from viz.export.text import CENTRE, RIGHT, draw_line, draw_paragraph
from viz.files.atomic import replacing
from viz.kit.working.lines import Fold, Line
from viz.kit.worksheets import Grid, Worksheet, written
from viz.lessons.registry import LESSONS, worksheet_of
from viz.runs.explaining import working_of

_STYLE = Style()
_BODY = QRectF(56, 48, 682, 990)  # in pixels of A4, short enough for US Letter too
_PLOT_WIDTH, _GUTTER = 372, 24
_DIGITS = 7


def write_worksheets(path: Path, lesson: str, seeds: Sequence[int], progress: Progress = unwatched) -> None:
    with replacing(path) as temporary:
        sheets: list[tuple[int, Worksheet]] = []
        for seed in seeds:
            progress(0.5 * len(sheets) / len(seeds))
            sheets.append((seed, worksheet_of(lesson, seed)))
        title = LESSONS[lesson].title

        def paint(painter: QPainter, writer: QPdfWriter) -> None:
            pages = [(solved, *sheet) for solved in (False, True) for sheet in sheets]
            for number, (solved, seed, sheet) in enumerate(pages):
                progress(0.5 + 0.5 * number / len(pages))
                if number:
                    writer.newPage()
                _Sheet(painter, sheet, solved).paint(title, seed)

        temporary.write_bytes(pdf_of(f"{title} worksheet", QPageSize(QPageSize.PageSizeId.A4), paint))


class _Sheet:
    """One page, filled from the top down."""

    def __init__(self, painter: QPainter, sheet: Worksheet, solved: bool) -> None:
        self._painter, self._sheet, self._solved = painter, sheet, solved
        self._rest = QRectF(_BODY)

    def paint(self, title: str, seed: int) -> None:
        sheet, painter = self._sheet, self._painter
        row = self._take(36, gap=8)
        heading = f"{title}: answers" if self._solved else f"{title} by hand"
        draw_line(painter, row, heading, _STYLE.font(22, bold=True), _STYLE.colour(TEXT))
        name = "" if self._solved else "Name " + "_" * 26 + " · "
        draw_line(painter, row, f"{name}Sheet {seed}", _STYLE.font(13), _STYLE.colour(MUTED), RIGHT)
        if self._solved:
            self._table(sheet.table, self._take(27 * (len(sheet.table.rows) + 1)))
            self._paragraph(sheet.question, TEXT, gap=4)
            self._paragraph(sheet.answer, MODEL)
            side = self._beside_plot(sheet.solved_plot, 390)
            side.setBottom(self._rest.bottom())
            lines = [line for frame in sheet.worked for line in working_of(frame) if not isinstance(line, Fold)]
            self._lines(f"Iteration {sheet.worked[0].iteration} in full", list(dict.fromkeys(lines)), side)
            return
        self._paragraph(sheet.task, TEXT)
        side = self._beside_plot(sheet.plot, 390)
        data = QRectF(side.left(), side.top(), side.width(), 24 * (len(sheet.data.rows) + 1))
        self._table(sheet.data, data)
        side.setTop(data.bottom() + 12)
        self._lines("The rule", sheet.rule, side)
        rows = len(sheet.table.rows) + 1
        self._table(sheet.table, self._take(min(46 * rows, self._rest.height() - 110)))
        self._paragraph(sheet.question, TEXT)

    def _take(self, height: float, gap: float = 18) -> QRectF:
        box = QRectF(self._rest.left(), self._rest.top(), self._rest.width(), height)
        self._rest.setTop(box.bottom() + gap)
        return box

    def _paragraph(self, text: str, ink: str, gap: float = 16) -> None:
        text = unbroken(text)
        self._take(draw_paragraph(self._painter, self._rest, text, _STYLE.font(14), _STYLE.colour(ink)), gap)

    def _beside_plot(self, plot: Plot, height: float) -> QRectF:
        """Paint the plot, and return the room to its right."""
        band, artist = self._take(height), PlotPainter()
        rect = QRectF(band.left(), round(band.top()), _PLOT_WIDTH, height)
        artist.paint(self._painter, rect, plot, artist.view(rect, plot, _STYLE, vector=True))
        return band.adjusted(_PLOT_WIDTH + _GUTTER, 0, 0, 0)

    def _lines(self, title: str, lines: Sequence[Line], box: QRectF) -> None:
        heading = QRectF(box.left(), box.top(), box.width(), 24)
        draw_line(self._painter, heading, title, _STYLE.font(14, bold=True), _STYLE.colour(TEXT))
        box = box.adjusted(0, 28, 0, 0)
        fitted_working(lines, _STYLE, box, _DIGITS).paint(self._painter, box.topLeft())

    def _table(self, table: Grid, box: QRectF) -> None:
        painter, rows = self._painter, [table.headings, *([written(cell) for cell in row] for row in table.rows)]
        shares = [max(len(heading), 8) * (1.4 if len(heading) > 9 else 1) for heading in table.headings]
        edges = [box.left() + box.width() * sum(shares[:column]) / sum(shares) for column in range(len(shares) + 1)]
        head = min(box.height() / len(rows), 28)
        tops = [box.top(), *(box.top() + head + (box.height() - head) * n / len(table.rows) for n in range(len(rows)))]
        for row, cells in enumerate(rows):
            for column, text in enumerate(cells):
                cell = QRectF(QPointF(edges[column], tops[row]), QPointF(edges[column + 1], tops[row + 1]))
                given = not row or column < table.given
                if not row or (not text and not given):
                    painter.fillRect(cell, _STYLE.colour("grid"))
                if given or self._solved:
                    ink = _STYLE.colour(TEXT if given else MODEL)
                    draw_line(painter, cell, text, _STYLE.font(13, bold=not row), ink, CENTRE)
                elif "=" in text:  # of "μ₁ = (2, 3)", the student still gets the name
                    name = text[: text.index("=") + 1]
                    draw_line(painter, cell.adjusted(6, 0, 0, 0), name, _STYLE.font(13), _STYLE.colour(TEXT))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for top, cells in zip(tops, [*rows, ["end"]], strict=True):  # a row with no first cell goes with the one above
            painter.setPen(_STYLE.pen(MUTED, 0.9 if cells[0] else 0.35))
            painter.drawLine(QLineF(edges[not cells[0]], top, box.right(), top))
        painter.setPen(_STYLE.pen(MUTED, 0.6))
        for edge in edges:
            painter.drawLine(QLineF(edge, box.top(), edge, box.bottom()))
