"""A small robot, which looks where it is going and can say a word."""

from typing import Self

import numpy as np
from PyQt6.QtCore import QLineF, QPointF, QRectF, Qt
from PyQt6.QtGui import QFontMetricsF, QPainter

from viz.canvas.paint.view import View
from viz.canvas.plot import Mark, Place
from viz.canvas.style import CHANGE, PAPER, TEXT, Style


class RobotFigure(Mark):
    at: Place
    sizes: tuple[float, float]  # it is one unit across, within these limits in pixels
    gaze: tuple[float, float] = (0, 0)  # right and down
    says: str = ""
    headroom: float = np.inf  # the height that it must fit, in the plot's units
    leap: float = np.inf  # it does not glide this far, since it went round the edge of the world

    moving = ("at",)

    def eased_from(self, earlier: Mark, share: float) -> Self:
        if isinstance(earlier, RobotFigure) and np.abs(np.subtract(self.at, earlier.at)).max() >= self.leap:
            return self
        return super().eased_from(earlier, share)

    def paint(self, painter: QPainter, view: View) -> None:
        pixels, style = view.pixels(self.at), view.style
        if not view.inside(pixels)[0]:
            return
        unit = float(view.across(1) - view.across(0))
        size = min(max(unit, self.sizes[0] * style.scale), self.sizes[1] * style.scale)
        size = min(size, self.headroom * abs(float(view.up(1) - view.up(0))))
        painter.save()
        painter.translate(*pixels[0].tolist())
        painter.scale(size / 100, size / 100)
        self._draw_figure(painter, style)
        painter.restore()
        if self.says:
            self._draw_speech(painter, view, QPointF(*pixels[0].tolist()), size)

    def _draw_figure(self, painter: QPainter, style: Style) -> None:
        """In hundredths of its size, about its middle."""
        body, paper, dark = style.colour(self.ink), style.colour(PAPER), style.colour(TEXT)
        painter.setPen(style.pen(self.ink, 5 / style.scale))
        painter.drawLine(QLineF(0, -38, 0, -50))
        painter.setPen(style.pen(PAPER, 4 / style.scale))
        painter.setBrush(body)
        painter.drawEllipse(QPointF(0, -53), 8, 8)
        painter.drawRoundedRect(QRectF(-29, 4, 58, 34), 9, 9)
        painter.drawRoundedRect(QRectF(-36, -40, 72, 46), 16, 16)
        painter.setBrush(dark)
        for side in (-1, 1):
            painter.drawEllipse(QPointF(18 * side, 39), 12, 12)
        painter.setPen(Qt.PenStyle.NoPen)
        gaze = QPointF(*self.gaze)
        for side in (-1, 1):
            eye = QPointF(14 * side, -17) + 3 * gaze
            painter.setBrush(paper)
            painter.drawEllipse(eye, 11, 11)
            painter.drawEllipse(QPointF(18 * side, 39), 3.5, 3.5)
            painter.setBrush(dark)
            painter.drawEllipse(eye + 4.5 * gaze, 5, 5)

    def _draw_speech(self, painter: QPainter, view: View, middle: QPointF, size: float) -> None:
        style, font = view.style, view.style.font(12, bold=True)
        metrics = QFontMetricsF(font)
        text = metrics.elidedText(self.says, Qt.TextElideMode.ElideMiddle, view.area.width() / 3)
        box = QRectF(0, 0, metrics.horizontalAdvance(text) + 14 * style.scale, metrics.height() + 6 * style.scale)
        gap = 0.4 * size + 7 * style.scale
        side = 1 if middle.x() + gap + box.width() < view.area.right() else -1
        box.moveCenter(middle + QPointF(side * (gap + box.width() / 2), -0.17 * size))
        tip = QPointF(middle.x() + side * 0.4 * size, box.center().y())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(style.colour(CHANGE))
        painter.drawRoundedRect(box, 7 * style.scale, 7 * style.scale)
        painter.drawPolygon(tip, *(tip + QPointF(9 * side, up) * style.scale for up in (-5, 5)))
        painter.setFont(font)
        painter.setPen(style.colour(PAPER))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
