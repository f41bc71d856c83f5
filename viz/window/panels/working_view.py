"""The formulas and this step's sums."""

from collections.abc import Sequence
from dataclasses import replace

from PyQt6.QtCore import QPointF, Qt, QTimer
from PyQt6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PyQt6.QtWidgets import QWidget

from viz.kit.working.lines import Line
from viz.kit.working.painter import Working
from viz.window import theme


class WorkingView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[Line] = ()
        self.digits, self.scale = 4, 1.0
        self.unfolded: set[str] = set()
        self._working: Working | None = None
        self._again = QTimer(self)
        self._again.setSingleShot(True)
        self._again.timeout.connect(self.lay_out)
        self.setMouseTracking(True)

    def show_lines(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.lay_out()

    def lay_out(self) -> None:
        style = replace(theme.current(), scale=self.scale)
        self._working = Working(self.lines, style, self.width() - 6, self.digits, self.unfolded, wait=False)
        self.setMinimumHeight(int(self._working.height) + 6)
        if not self._working.complete:
            self._again.start(20)
        self.update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if event and event.size().width() != event.oldSize().width():
            self.lay_out()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if self._working:
            with QPainter(self) as painter:
                self._working.paint(painter, QPointF(2, 2))

    def _folds_at(self, event: QMouseEvent | None) -> set[str]:
        folds = self._working.folds() if self._working and event else {}
        return {title for title, box in folds.items() if event and box.contains(event.position())}

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        self.setCursor(Qt.CursorShape.PointingHandCursor if self._folds_at(event) else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        self.unfolded ^= self._folds_at(event)
        self.lay_out()

    def toggle_folds(self) -> None:
        self.unfolded ^= set(self._working.folds() if self._working else ())
        self.lay_out()
