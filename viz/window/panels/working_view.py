"""The formulas and this step's sums."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PyQt6.QtCore import QPointF, QRectF, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QMouseEvent, QMoveEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QWidget

from viz.canvas.paint.passages import Passage
from viz.canvas.paint.symbols import Symbol
from viz.canvas.style import MUTED, PAPER
from viz.kit.working.lines import Formula, Line
from viz.kit.working.painter import LaidOutWorking, Part
from viz.window import theme
from viz.window.panels.glossed import Underlines
from viz.window.playback.session import Session

_SMALLER = 0.875  # of the usual type, where that saves scrolling
_MARGIN, _INSET = 6, 2
_HINT = "Point at any symbol to see what it means."
_HINT_HEIGHT, _ROOM_FOR_CODE = 18, 100  # the hint shows only where it leaves the code this much


class WorkingView(QWidget):
    laid_out = pyqtSignal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._underlines = Underlines(session, self)
        self._hinted = False
        self.lines: Sequence[Line] = ()
        self.digits = 4
        self._usual_height = 0.0
        self._room = 0, 300  # the greatest height that it could have, and its width
        self.unfolded: set[str] = set()
        self._working: LaidOutWorking | None = None
        self._again = QTimer(self)
        self._again.setSingleShot(True)
        self._again.timeout.connect(self.lay_out)
        self.setMouseTracking(True)

    def show_lines(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.lay_out()

    def fit_within(self, height: int, width: int) -> None:
        before, self._room = self._room, (height, width)
        needs = self._usual_height, self._usual_height + _HINT_HEIGHT + _ROOM_FOR_CODE
        if width != before[1] or any((need > height) != (need > before[0]) for need in needs):
            self.lay_out()

    def lay_out(self) -> None:
        self._working = self._set_at(1.0)
        self._usual_height = self._working.height + _MARGIN
        if self._usual_height > self._room[0] and not self.unfolded:
            self._working = self._set_at(_SMALLER)
        has_symbols = any(isinstance(line, Formula) for line in self.lines)
        self._hinted = has_symbols and self._usual_height + _HINT_HEIGHT + _ROOM_FOR_CODE <= self._room[0]
        self.setMinimumHeight(int(self._working.height) + _MARGIN + (_HINT_HEIGHT if self._hinted else 0))
        if not self._working.complete:
            self._again.start(20)
        self.update()
        self.laid_out.emit()

    def _set_at(self, scale: float) -> LaidOutWorking:
        """Room is always left for a scroll bar, so that one coming does not break the lines afresh."""
        style = replace(theme.current(), scale=scale)
        return LaidOutWorking(self.lines, style, self._room[1] - 10, self.digits, self.unfolded, wait=False)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if self._working:
            with QPainter(self) as painter:
                self._working.paint(painter, QPointF(_INSET, _INSET))
                self._underlines.paint(painter, self._working, self._prose(self._working))
                if self._hinted:
                    self._paint_hint(painter, self._working.height + _MARGIN)
                for box in self._cut_lines(self._working):
                    painter.fillRect(box, theme.current().colour(PAPER))

    def parts(self) -> Iterator[Part]:
        """All that may hold a term, with its boxes in this widget."""
        for part in self._working.parts() if self._working else ():
            yield _inset(part) if isinstance(part, Passage) else [_inset_symbol(symbol) for symbol in part]

    def _prose(self, working: LaidOutWorking) -> Iterator[Passage]:
        yield from (_inset(part) for part in working.parts(prose_only=True) if isinstance(part, Passage))

    def _paint_hint(self, painter: QPainter, top: float) -> None:
        painter.setFont(theme.current().font(11))
        painter.setPen(theme.current().colour(MUTED))
        painter.drawText(QRectF(_INSET, top, self.width(), _HINT_HEIGHT), Qt.AlignmentFlag.AlignVCenter, _HINT)

    def _cut_lines(self, working: LaidOutWorking) -> list[QRectF]:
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


def _inset(passage: Passage) -> Passage:
    return passage._replace(
        boxes=lambda start, end: [box.translated(_INSET, _INSET) for box in passage.boxes(start, end)]
    )


def _inset_symbol(symbol: Symbol) -> Symbol:
    return symbol._replace(box=symbol.box.translated(_INSET, _INSET))
