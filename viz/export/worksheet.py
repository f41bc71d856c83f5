"""Worksheets as A4 PDFs: one with its answers, or a set for a class with the answers in a file of their own."""

from collections.abc import Sequence
from pathlib import Path

from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt

from viz.canvas.paint.fitting import unbroken
from viz.canvas.paint.painter import PlotPainter
from viz.canvas.plot import Plot
from viz.canvas.style import MODEL, MUTED, TEXT
from viz.engine.errors import InputError, Progress, part_of, unwatched
from viz.engine.seeds import Seed
from viz.export.class_list import answers_path, seed_of, spare_numbers
from viz.export.flow import STYLE, Flow, a4_pdf
from viz.export.marking_key import paint_key
from viz.export.page import fitted_working
from viz.export.text import CENTRE, draw_line
from viz.files.atomic import replacing
from viz.kit.working.lines import Fold, Line
from viz.kit.worksheets import Grid, Worksheet, written
from viz.lessons.registry import LESSONS, worksheet_of
from viz.runs.explaining import working_of

_PLOT_WIDTH, _GUTTER, _GAP = 372, 24, 18
_DIGITS = 7
_LONGEST_BESIDE_HEADING = 28  # characters


def write_worksheet(path: Path, lesson: str, seed: Seed) -> None:
    """The answers are on page 2."""
    title, sheet = LESSONS[lesson].title, worksheet_of(lesson, seed_of(str(seed)))

    def fill(flow: Flow) -> None:
        for solved in (False, True):
            _Sheet(flow, sheet, solved).paint(title, seed)

    with replacing(path) as temporary:
        temporary.write_bytes(a4_pdf(f"{title} worksheet", fill))


def write_class_set(path: Path, lesson: str, seeds: Sequence[Seed], progress: Progress = unwatched) -> None:
    """The answers' file begins with the marking key. Neither file is replaced until both have been written."""
    title, sheets = LESSONS[lesson].title, dict[Seed, Worksheet]()

    def fill(flow: Flow, solved: bool, progress: Progress) -> None:
        if solved:
            paint_key(flow, title, sheets)
        for number, (seed, sheet) in enumerate(sheets.items()):
            progress(number / len(sheets))
            _Sheet(flow, sheet, solved).paint(title, seed)

    with replacing(path) as questions, replacing(answers_path(path)) as answers:
        sheets.update(distinct_sheets(lesson, seeds, part_of(progress, 0, 0.4)))
        questions.write_bytes(
            a4_pdf(f"{title} worksheets", lambda flow: fill(flow, False, part_of(progress, 0.4, 0.7)))
        )
        answers.write_bytes(a4_pdf(f"{title} answers", lambda flow: fill(flow, True, part_of(progress, 0.7, 1))))


def distinct_sheets(lesson: str, seeds: Sequence[Seed], progress: Progress = unwatched) -> dict[Seed, Worksheet]:
    """By the numbers that are printed on them, each of which gives that sheet again."""
    sheets: dict[Seed, Worksheet] = {}
    listed, given = {seed_of(str(seed)) for seed in seeds}, set[str]()
    for own in map(str, seeds):
        progress(len(sheets) / len(seeds))
        for number in (own, *(spare for spare in spare_numbers(own) if seed_of(spare) not in listed)):
            sheet = worksheet_of(lesson, seed_of(number))
            if (exercise := repr((sheet.task, sheet.data))) not in given:
                break
        else:
            raise InputError(f"{own[:20]} draws the same sheet as an earlier number. Give it another.")
        given.add(exercise)
        sheets[number] = sheet
    return sheets


class _Sheet:
    """One page."""

    def __init__(self, flow: Flow, sheet: Worksheet, solved: bool) -> None:
        self._flow, self._painter, self._sheet, self._solved = flow, flow.painter, sheet, solved

    def paint(self, title: str, seed: Seed) -> None:
        self._flow.fresh_page()
        heading, number = f"{title}: answers" if self._solved else f"{title} by hand", f"Sheet {seed}"
        if len(number) <= _LONGEST_BESIDE_HEADING:
            self._flow.heading(heading, 22, number, TEXT)
        else:
            self._flow.heading(heading, 22)
            self._flow.paragraph(number, STYLE.font(9, bold=True))
        if self._solved:
            self._paint_answers()
        else:
            self._paint_questions()

    def _paint_questions(self) -> None:
        sheet, flow = self._sheet, self._flow
        draw_line(self._painter, flow.take(26, 10), "Name " + "_" * 44, STYLE.font(13), STYLE.colour(MUTED))
        self._paragraph(sheet.task, TEXT)
        side = self._beside_plot(sheet.plot, 390)
        data = QRectF(side.left(), side.top(), side.width(), 24 * (len(sheet.data.rows) + 1))
        self._table(sheet.data, data)
        side.setTop(data.bottom() + 12)
        self._lines("The rule", sheet.rule, side)
        rows = len(sheet.table.rows) + 1
        self._table(sheet.table, flow.take(min(46 * rows, flow.rest.height() - 110), _GAP))
        self._paragraph(sheet.question, TEXT)

    def _paint_answers(self) -> None:
        sheet, flow = self._sheet, self._flow
        flow.take(3)
        self._table(sheet.table, flow.take(27 * (len(sheet.table.rows) + 1), _GAP))
        self._paragraph(sheet.question, TEXT, gap=4)
        self._paragraph(sheet.answer, MODEL)
        side = self._beside_plot(sheet.solved_plot, 390)
        side.setBottom(flow.rest.bottom())
        lines: list[Line] = []
        for frame in sheet.worked:  # what an earlier step said is left out, but two of a step's sums may be alike
            lines += [line for line in working_of(frame) if not isinstance(line, Fold) and line not in lines]
        self._lines(f"Iteration {sheet.worked[0].iteration} in full", lines, side)

    def _paragraph(self, text: str, ink: str, gap: float = 16) -> None:
        self._flow.paragraph(unbroken(text), STYLE.font(14), ink, gap)

    def _beside_plot(self, plot: Plot, height: float) -> QRectF:
        """Paint the plot, and return the room to its right."""
        band, artist = self._flow.take(height, _GAP), PlotPainter()
        rect = QRectF(band.left(), band.top(), _PLOT_WIDTH, height)
        artist.paint(self._painter, rect, plot, artist.view(rect, plot, STYLE, vector=True))
        return band.adjusted(_PLOT_WIDTH + _GUTTER, 0, 0, 0)

    def _lines(self, title: str, lines: Sequence[Line], box: QRectF) -> None:
        heading = QRectF(box.left(), box.top(), box.width(), 24)
        draw_line(self._painter, heading, title, STYLE.font(14, bold=True), STYLE.colour(TEXT))
        box = box.adjusted(0, 28, 0, 0)
        fitted_working(lines, STYLE, box, _DIGITS).paint(self._painter, box.topLeft())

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
                    painter.fillRect(cell, STYLE.colour("grid"))
                if given or self._solved:
                    ink = STYLE.colour(TEXT if given else MODEL)
                    draw_line(painter, cell, text, STYLE.font(13, bold=not row), ink, CENTRE)
                elif "=" in text:  # of "μ₁ = (2, 3)", the student still gets the name
                    name = text[: text.index("=") + 1]
                    draw_line(painter, cell.adjusted(6, 0, 0, 0), name, STYLE.font(13), STYLE.colour(TEXT))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for top, cells in zip(tops, [*rows, ["end"]], strict=True):  # a row with no first cell goes with the one above
            painter.setPen(STYLE.pen(MUTED, 0.9 if cells[0] else 0.35))
            painter.drawLine(QLineF(edges[not cells[0]], top, box.right(), top))
        painter.setPen(STYLE.pen(MUTED, 0.6))
        for edge in edges:
            painter.drawLine(QLineF(edge, box.top(), edge, box.bottom()))
