"""The phases of an iteration, with the present one lit."""

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PyQt6.QtWidgets import QWidget

from viz.canvas.style import MODEL, MUTED, PAPER
from viz.window import theme

_GAP = 5


class PhasePills(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.phases: tuple[str, ...] = ()
        self.current = ""
        self.setFixedHeight(28)

    def show_phase(self, phases: tuple[str, ...], current: str) -> None:
        if (phases, current) != (self.phases, self.current):
            self.phases, self.current = phases, current
            self.setAccessibleName(f"Phase: {current}")
            self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style, room = theme.current(), self.width() - _GAP * (len(self.phases) - 1)
        for size in (13, 12, 11, 10):
            font = style.font(size, bold=True)
            widths = [QFontMetricsF(font).horizontalAdvance(phase.capitalize()) for phase in self.phases]
            if sum(widths) + 10 * len(widths) <= room:
                break
        x = 0.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font)
            for phase, width in zip(self.phases, widths, strict=True):
                pill, lit = QRectF(x, 0, width + (room - sum(widths)) / len(widths), 28), phase == self.current
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(style.colour(MODEL if lit else "grid"))
                painter.drawRoundedRect(pill, 14, 14)
                painter.setPen(style.colour(PAPER if lit else MUTED))
                painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, phase.capitalize())
                x = pill.right() + _GAP
