"""The phases of an iteration, with the present one lit."""

from itertools import product

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PyQt6.QtWidgets import QWidget

from viz.canvas.paint.passages import Passage, on_line
from viz.canvas.style import MODEL, MUTED, PAPER
from viz.window import theme

_GAP, _HEIGHT, _PADDING = 5, 28, 10


class PhasePills(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.phases: tuple[str, ...] = ()
        self.current = ""
        self.pills: dict[str, QRectF] = {}
        self.type = QFont()
        self.setFixedHeight(_HEIGHT)

    def show_phase(self, phases: tuple[str, ...], current: str) -> None:
        if phases != self.phases:
            self.phases = phases
            self._lay_out()
        if current != self.current:
            self.current = current
            self.setAccessibleName(f"Phase: {current}")
            self.update()

    def passages(self) -> list[Passage]:
        middle = Qt.AlignmentFlag.AlignHCenter
        return [on_line(phase.capitalize(), self.type, pill, middle) for phase, pill in self.pills.items()]

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        """In one row, in type a little smaller if need be; or else in two."""
        half = (len(self.phases) + 1) // 2
        for rows, size in product(([self.phases], [self.phases[:half], self.phases[half:]]), (13, 12, 11)):
            self.type = theme.current().font(size, bold=True)
            widths = {phase: QFontMetricsF(self.type).horizontalAdvance(phase.capitalize()) for phase in self.phases}
            spare = [(self.width() + _GAP - sum(map(widths.__getitem__, row))) / (len(row) or 1) - _GAP for row in rows]
            if min(spare) >= _PADDING:
                break
        self.pills = {}
        for place, row in enumerate(rows):
            x = 0.0
            for phase in row:
                self.pills[phase] = QRectF(x, place * (_HEIGHT + _GAP), widths[phase] + spare[place], _HEIGHT)
                x = self.pills[phase].right() + _GAP
        self.setFixedHeight(len(rows) * (_HEIGHT + _GAP) - _GAP)
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style = theme.current()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self.type)
            for phase, pill in self.pills.items():
                lit = phase == self.current
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(style.colour(MODEL if lit else "grid"))
                painter.drawRoundedRect(pill, _HEIGHT / 2, _HEIGHT / 2)
                painter.setPen(style.colour(PAPER if lit else MUTED))
                painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, phase.capitalize())
