"""A class set's final results, a line for each sheet, in the largest type that puts them all on one page."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from PyQt6.QtCore import QLineF, QRectF, QSizeF

from viz.canvas.paint.fitting import width_of
from viz.canvas.style import MUTED, TEXT
from viz.engine.seeds import Seed
from viz.export.flow import STYLE, Flow
from viz.export.text import RIGHT, draw_line
from viz.kit.worksheets import Worksheet, written

# Type sizes, with the heights of their lines. Sooner than go below 8 pixels, which is 6 points, it takes another page.
_TYPES = (13, 24), (13, 19), (12, 16), (11, 14), (10, 12.5), (9, 11), (8, 9.4), (8, 8.8)
_PAD, _GUTTER = 0.55, 0.5  # in type sizes

Row = Sequence[str]


class _Layout(NamedTuple):
    """Tables side by side, each with the headings."""

    size: int
    line: float
    widths: list[float]  # of a table's columns
    across: int
    down: int


def paint_key(flow: Flow, title: str, sheets: Mapping[Seed, Worksheet]) -> None:
    headings = ["sheet", *next(iter(sheets.values())).results]
    rows = [[str(seed), *map(written, sheet.results.values())] for seed, sheet in sheets.items()]
    while rows:
        flow.fresh_page()
        flow.heading(f"{title}: marking key", 22)
        flow.paragraph(
            "Each sheet's final results. Its working follows, on a page of its own.", STYLE.font(12), MUTED, 8
        )
        box = flow.take(flow.rest.height() - 1)
        layouts = [_layout(headings, rows, size, line, box.size()) for size, line in _TYPES]
        layout = next((each for each in layouts if each.across * each.down >= len(rows)), layouts[-1])
        here, rows = rows[: layout.across * layout.down], rows[layout.across * layout.down :]
        tables = -(-len(here) // layout.down)
        down = -(-len(here) // tables)
        for table in range(tables):
            part = QRectF(box.left() + table * box.width() / tables, box.top(), box.width() / tables, box.height())
            _paint_table(flow, [headings, *here[table * down :][:down]], layout, part)


def _layout(headings: Row, rows: Sequence[Row], size: int, line: float, room: QSizeF) -> _Layout:
    widths = [
        max(width_of(text, STYLE.font(size, bold=not column)) for text in texts) + _PAD * size
        for column, texts in enumerate(zip(headings, *rows, strict=True))
    ]
    across = int(room.width() // (sum(widths) + _GUTTER * size))
    return _Layout(size, line, widths, max(across, size == _TYPES[-1][0]), int(room.height() // line) - 1)


def _paint_table(flow: Flow, rows: Sequence[Row], layout: _Layout, box: QRectF) -> None:
    painter, room = flow.painter, box.width() - _GUTTER * layout.size
    stretch = min(max(0.92 * room / sum(layout.widths), 1), 2)
    edges = [box.left() + stretch * edge for edge in accumulate(layout.widths, initial=0.0)]
    for place, row in enumerate(rows):
        top = box.top() + place * layout.line
        if place and place % 2 == 0:
            painter.fillRect(QRectF(edges[0], top, edges[-1] - edges[0], layout.line), STYLE.colour("grid"))
        for column, text in enumerate(row):
            cell = QRectF(edges[column], top, edges[column + 1] - edges[column] - 2, layout.line)
            draw_line(painter, cell, text, STYLE.font(layout.size, bold=not column), STYLE.colour(TEXT), RIGHT)
    painter.setPen(STYLE.pen(MUTED, 0.8))
    painter.drawLine(QLineF(edges[0], box.top() + layout.line, edges[-1], box.top() + layout.line))
