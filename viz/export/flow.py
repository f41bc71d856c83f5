"""A4 pages that are filled from the top down, with a new one begun when the next part would not fit."""

from collections.abc import Callable

from PyQt6.QtCore import QLineF, QRectF
from PyQt6.QtGui import QFont, QPageSize, QPainter, QPdfWriter

from viz.canvas.style import MUTED, TEXT, Style
from viz.export.pictures import pdf_of
from viz.export.text import RIGHT, draw_line, draw_paragraph, paragraph_height

STYLE = Style()
BODY = QRectF(56, 48, 682, 960)  # in pixels of A4, short enough for US Letter too
_FOOT = QRectF(56, 1018, 682, 20)


def a4_pdf(title: str, fill: Callable[["Flow"], None], footer: str = "") -> bytes:
    """Pages with a footer are numbered."""
    size = QPageSize(QPageSize.PageSizeId.A4)
    return pdf_of(title, size, lambda painter, writer: fill(Flow(painter, writer, footer)))


class Flow:
    def __init__(self, painter: QPainter, writer: QPdfWriter, footer: str) -> None:
        self.painter, self._writer, self._footer = painter, writer, footer
        self._top, self._page = BODY.top(), 1
        self._bottom = BODY.bottom() if footer else _FOOT.bottom()
        self._paint_footer()

    @property
    def rest(self) -> QRectF:
        """What is left of this page."""
        return QRectF(BODY.left(), self._top, BODY.width(), self._bottom - self._top)

    def fresh_page(self) -> None:
        if self._top > BODY.top():
            self._writer.newPage()
            self._top, self._page = BODY.top(), self._page + 1
            self._paint_footer()

    def keep_together(self, height: float) -> None:
        if height > self.rest.height():
            self.fresh_page()

    def take(self, height: float, gap: float = 4) -> QRectF:
        self.keep_together(height)
        box = QRectF(BODY.left(), round(self._top), BODY.width(), height)
        self._top = box.bottom() + gap
        return box

    def paragraph(self, text: str, font: QFont, ink: str = TEXT, gap: float = 4) -> None:
        for part in text.splitlines():
            box = self.take(paragraph_height(part or " ", font, BODY.width()), 0)
            draw_paragraph(self.painter, box, part, font, STYLE.colour(ink))
        self._top += gap

    def heading(self, text: str, size: int, aside: str = "", ink: str = MUTED) -> None:
        """`aside` is at the right, in `ink`."""
        box = self.take(1.5 * size)
        taken = draw_line(self.painter, box, aside, STYLE.font(12, bold=True), STYLE.colour(ink), RIGHT)
        draw_line(self.painter, box.adjusted(0, 0, -taken - 12, 0), text, STYLE.font(size, True), STYLE.colour(TEXT))

    def rule(self, gap: float = 8) -> None:
        middle = self.take(2 * gap, 0).center().y()
        self.painter.setPen(STYLE.pen("edge"))
        self.painter.drawLine(QLineF(BODY.left(), middle, BODY.right(), middle))

    def _paint_footer(self) -> None:
        if not self._footer:
            return
        font, colour = STYLE.font(11), STYLE.colour(MUTED)
        draw_line(self.painter, _FOOT.adjusted(0, 0, -80, 0), self._footer, font, colour)
        draw_line(self.painter, _FOOT, f"Page {self._page}", font, colour, RIGHT)
