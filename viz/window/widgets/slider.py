"""A slider that jumps to a click, and can carry marks."""

from collections.abc import Sequence

from PyQt6.QtCore import QPointF, QRectF, QSize, Qt, pyqtSignal
from PyQt6.QtGui import QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PyQt6.QtWidgets import QSlider

from viz.canvas.style import CHANGE, MODEL, PAPER
from viz.window import theme

_KNOB = 8


class Slider(QSlider):
    chosen = pyqtSignal(int)  # by the user, with mouse or keys

    def __init__(self, name: str, steps: int = 1000, thickness: float = 4) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._thickness = thickness
        self._marks: Sequence[float] = ()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setRange(0, steps)
        self.setSingleStep(max(1, steps // 50))
        self.setPageStep(max(1, steps // 10))
        self.actionTriggered.connect(lambda: self.chosen.emit(self.sliderPosition()))

    def set_marks(self, values: Sequence[float]) -> None:
        if values != self._marks:
            self._marks = values
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(90, 26)

    def minimumSizeHint(self) -> QSize:
        return QSize(40, 26)

    def share_of(self, value: float) -> float:
        """How far along the bar a value lies, from 0 to 1."""
        return value / max(self.maximum(), 1)

    def value_at(self, share: float) -> float:
        return share * self.maximum()

    def x_of(self, share: float) -> float:
        return _KNOB + 1 + (self.width() - 2 * _KNOB - 2) * share

    def middle(self) -> float:
        """The bar's distance from the top."""
        return self.height() / 2

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style, y, x = theme.current(), self.middle(), self.x_of(self.share_of(self.sliderPosition()))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            reached = self.x_of(self.share_of(self.maximum()))
            for ink, alpha, end in (("edge", 0.45, self.x_of(1)), ("edge", 1, reached), (MODEL, 1, x)):
                painter.setBrush(style.colour(ink, alpha))
                painter.drawRoundedRect(QRectF(_KNOB, y - self._thickness / 2, end - _KNOB, self._thickness), 3, 3)
            self.paint_marks(painter)
            painter.setPen(style.pen(PAPER, 2))
            painter.setBrush(style.colour(MODEL))
            painter.drawEllipse(QPointF(x, y), _KNOB, _KNOB)

    def paint_marks(self, painter: QPainter) -> None:
        for x in self.places_apart(self._marks, 5):
            painter.fillRect(QRectF(x - 1.5, self.middle() - 7, 3, 14), theme.current().colour(CHANGE))

    def places_apart(self, values: Sequence[float], gap: float) -> list[float]:
        """Their places on the bar. One that would cover its neighbour stands aside, but never far."""
        places: list[float] = []
        for x in sorted(self.x_of(self.share_of(value)) for value in values):
            places.append(min(max(x, places[-1] + gap), x + 2 * gap) if places else x)
        return places

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event and event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event and self.isSliderDown():
            share = (event.position().x() - self.x_of(0)) / (self.x_of(1) - self.x_of(0))
            self.setSliderPosition(round(min(self.value_at(max(share, 0)), self.maximum())))

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        if event:  # scrolling the panel must not change a setting
            event.ignore()
