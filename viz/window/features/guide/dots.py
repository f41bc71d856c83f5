"""A dot for each card, which shows how it went and leads to it."""

from collections.abc import Sequence

from PyQt6.QtCore import QPointF, QSize, Qt, pyqtSignal
from PyQt6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from viz.canvas.style import BEST, MODEL, MUTED
from viz.window import theme

_PITCH = 15


class Dots(QWidget):
    chosen = pyqtSignal(int)

    def __init__(self) -> None:
        super().__init__()
        self.done: Sequence[bool] = ()
        self._titles: Sequence[str] = ()
        self._here = 0
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMouseTracking(True)

    def show_cards(self, titles: Sequence[str], done: Sequence[bool], here: int) -> None:
        self._titles, self.done, self._here = titles, done, here
        self.setAccessibleName(f"{sum(done)} of {len(done)} cards done")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(_PITCH, _PITCH)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style, pitch = theme.current(), self._pitch()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, done in enumerate(self.done):
                centre, radius = QPointF((place + 0.5) * pitch, self.height() / 2), 0.24 * pitch
                painter.setPen(style.pen(BEST if done else MUTED, 1, 1 if done else 0.7))
                painter.setBrush(style.colour(BEST, float(done)))
                painter.drawEllipse(centre, radius, radius)
                if place == self._here:
                    painter.setPen(style.pen(MODEL, 1.6))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawEllipse(centre, radius + 2.6, radius + 2.6)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        place = self._place_at(event)
        self.setToolTip("" if place is None else f"{place + 1}. {self._titles[place]}".replace("<", "‹"))

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if (place := self._place_at(event)) is not None:
            self.chosen.emit(place)

    def _pitch(self) -> float:
        return min(_PITCH, self.width() / max(len(self.done), 1))

    def _place_at(self, event: QMouseEvent | None) -> int | None:
        place = int(event.position().x() / self._pitch()) if event else -1
        return place if 0 <= place < len(self.done) else None
