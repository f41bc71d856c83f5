"""The formulas and this step's sums."""

from collections.abc import Sequence
from dataclasses import replace

from PyQt6.QtCore import QPointF, QRectF, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QMouseEvent, QMoveEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QWidget

from viz.canvas.style import PAPER
from viz.kit.working.lines import Line
from viz.kit.working.painter import Working
from viz.window import theme

_SMALLER = 0.875  # of the usual type, where that saves scrolling
_MARGIN, _INSET = 6, 2


class WorkingView(QWidget):
    laid_out = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[Line] = ()
        self.digits = 4
        self._usual_height = 0.0
        self._room = 0, 300  # the greatest height that it could have, and its width
        self.unfolded: set[str] = set()
        self._working: Working | None = None
        self._again = QTimer(self)
        self._again.setSingleShot(True)
        self._again.timeout.connect(self.lay_out)
        self.setMouseTracking(True)

    def show_lines(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.lay_out()

    def fit_within(self, height: int, width: int) -> None:
        before, self._room = self._room, (height, width)
        if width != before[1] or (self._usual_height > height) != (self._usual_height > before[0]):
            self.lay_out()

    def lay_out(self) -> None:
        self._working = self._set_at(1.0)
        self._usual_height = self._working.height + _MARGIN
        if self._usual_height > self._room[0] and not self.unfolded:
            self._working = self._set_at(_SMALLER)
        self.setMinimumHeight(int(self._working.height) + _MARGIN)
        if not self._working.complete:
            self._again.start(20)
        self.update()
        self.laid_out.emit()

    def _set_at(self, scale: float) -> Working:
        """Room is always left for a scroll bar, so that one coming does not break the lines afresh."""
        style = replace(theme.current(), scale=scale)
        return Working(self.lines, style, self._room[1] - 10, self.digits, self.unfolded, wait=False)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if self._working:
            with QPainter(self) as painter:
                self._working.paint(painter, QPointF(_INSET, _INSET))
                for box in self._cut_lines(self._working):
                    painter.fillRect(box, theme.current().colour(PAPER))

    def _cut_lines(self, working: Working) -> list[QRectF]:
        """Whatever shows of the lines that scrolling has cut through, at the top and at the foot."""
        seen, breaks = QRectF(self.visibleRegion().boundingRect()), [y + _INSET for y in working.breaks]
        whole = [y for y in breaks if seen.top() <= y <= seen.bottom()]
        if len(whole) < 2:
            return []
        cut = []
        if seen.top() > _INSET:
            cut.append(QRectF(0, 0, self.width(), min(whole)))
        if seen.bottom() < max(breaks):
            cut.append(QRectF(0, max(whole), self.width(), self.height()))
        return cut

    def moveEvent(self, event: QMoveEvent | None) -> None:
        self.update()  # it has scrolled, so other lines are cut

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
