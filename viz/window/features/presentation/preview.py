"""A small copy of what the class sees."""

from time import thread_time

from PyQt6.QtCore import QEvent, QObject, QRectF, QSize, Qt, QTimer
from PyQt6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QResizeEvent, QShowEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from viz.canvas.style import MUTED
from viz.export.text import CENTRE, draw_line
from viz.window import theme
from viz.window.playback.player import Player

_SOONEST_MILLISECONDS = 200
_SHARE_OF_TIME, _SHARE_WHILE_PLAYING = 0.1, 0.025


class Preview(QWidget):
    """A copy costs a whole painting, so the dearer that is, the longer it waits for the next."""

    def __init__(self, window: QWidget, player: Player) -> None:
        super().__init__()
        self.picture, self.caption = QPixmap(), ""
        self._window, self._player = window, player
        self._seconds = 0.0  # that the last copy took
        self._due = QTimer(self)
        self._due.setSingleShot(True)
        self._due.timeout.connect(self._copy)
        self.setAccessibleName("What the class sees")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        window.installEventFilter(self)

    def sizeHint(self) -> QSize:
        return QSize(0, self.width() * self._window.height() // max(self._window.width(), 1))

    def showEvent(self, event: QShowEvent | None) -> None:
        self._copy_soon()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self.updateGeometry()
        self._copy_soon()

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        kind = event.type() if event else None
        if kind == QEvent.Type.Resize:
            self.updateGeometry()
        if kind in (QEvent.Type.UpdateRequest, QEvent.Type.Resize) and self.isVisible():
            self._copy_soon()
        return False

    def _copy_soon(self) -> None:
        share = _SHARE_WHILE_PLAYING if self._player.playing else _SHARE_OF_TIME
        wait = max(round(1000 * self._seconds / share), _SOONEST_MILLISECONDS)
        if not self._due.isActive() or wait < self._due.remainingTime():
            self._due.start(wait)

    def _copy(self) -> None:
        if not self.isVisible():
            return
        began, ratio = thread_time(), self.devicePixelRatioF()
        with self._player.drawing:
            self.picture = self._window.grab().scaled(
                self.size() * ratio, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            )
        self.picture.setDevicePixelRatio(ratio)
        self._seconds = thread_time() - began
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style, size = theme.current(), self.picture.deviceIndependentSize()
        box = QRectF((self.width() - size.width()) // 2, 0, size.width(), size.height())
        with QPainter(self) as painter:
            painter.drawPixmap(box.topLeft(), self.picture)
            painter.setPen(style.pen(MUTED, alpha=0.6))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
            draw_line(painter, box, self.caption, style.font(16), QColor("white"), CENTRE)
