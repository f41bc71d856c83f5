"""A slider that jumps to a click, and can carry marks."""

from collections.abc import Sequence

from PyQt6.QtCore import QPointF, QRectF, QSize, Qt, pyqtSignal
from PyQt6.QtGui import QMouseEvent, QPainter, QPainterPath, QPaintEvent, QWheelEvent
from PyQt6.QtWidgets import QSlider

from viz.canvas.style import CHANGE, MODEL, PAPER, TEXT
from viz.window import theme

_KNOB = 8


class Slider(QSlider):
    chosen = pyqtSignal(int)  # by the user, with mouse or keys

    def __init__(self, name: str, steps: int = 1000, thickness: float = 4) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._thickness = thickness
        self._marks: Sequence[float] = ()
        self.flags: Sequence[float] = ()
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

    def set_flags(self, values: Sequence[float]) -> None:
        """Small pointers above the bar."""
        if values != self.flags:
            self.flags = values
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(90, 26)

    def minimumSizeHint(self) -> QSize:
        return QSize(40, 26)

    def _x(self, value: float) -> float:
        return _KNOB + 1 + (self.width() - 2 * _KNOB - 2) * value / max(self.maximum(), 1)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style, y, x = theme.current(), self.height() / 2, self._x(self.sliderPosition())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for ink, end in (("edge", self.width() - _KNOB), (MODEL, x)):
                painter.setBrush(style.colour(ink))
                painter.drawRoundedRect(QRectF(_KNOB, y - self._thickness / 2, end - _KNOB, self._thickness), 3, 3)
            for at in map(self._x, self.flags):
                painter.fillPath(_pointer(at, y - 5), style.colour(TEXT))
            for value in self._marks:
                painter.fillRect(QRectF(self._x(value) - 1, y - 9, 2, 18), style.colour(CHANGE))
            painter.setPen(style.pen(PAPER, 2))
            painter.drawEllipse(QPointF(x, y), _KNOB, _KNOB)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event and event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if event and self.isSliderDown():
            share = (event.position().x() - self._x(0)) / (self.width() - 2 * self._x(0))
            self.setSliderPosition(round(min(max(share, 0), 1) * self.maximum()))

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        if event:  # scrolling the panel must not change a setting
            event.ignore()


def _pointer(x: float, y: float) -> QPainterPath:
    path = QPainterPath(QPointF(x, y))
    path.lineTo(x - 4, y - 8)
    path.lineTo(x + 4, y - 8)
    return path
