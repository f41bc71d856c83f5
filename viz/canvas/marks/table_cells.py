"""The words of a table that is drawn on a plot."""

from collections.abc import Sequence

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QFontMetricsF, QPainter

from algorithms.arrays import Floats
from viz.canvas.paint.view import View
from viz.canvas.plot import Mark

_SIZES = 15, 14, 13, 12, 11, 10, 9


class Cells(Mark):
    """Words in rectangles of one size, in the largest type at which all fit. If none does, they are left out."""

    edges: Floats  # left, bottom, right, top
    texts: Sequence[str]
    bold: bool = False

    def paint(self, painter: QPainter, view: View) -> None:
        corners = view.pixels(self.edges).clip(-1e4, 3e4).reshape(-1, 4).tolist()
        boxes = [QRectF(left, top, right - left, bottom - top) for left, bottom, right, top in corners]
        longest = max(self.texts, key=len, default="")
        for size in _SIZES if boxes else ():
            font = view.style.font(size, self.bold)
            wide = QFontMetricsF(font).horizontalAdvance(longest) + font.pixelSize() / 2
            if wide <= boxes[0].width() and font.pixelSize() <= boxes[0].height() - 1:
                painter.setFont(font)
                painter.setPen(view.style.colour(self.ink))
                for box, text in zip(boxes, self.texts, strict=True):
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
                return
