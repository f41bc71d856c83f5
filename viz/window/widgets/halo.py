"""A highlighter's ring round some widgets."""

from collections.abc import Sequence

from PyQt6.QtCore import QEvent, QMargins, QObject, QPoint, QRect, QRectF, Qt
from PyQt6.QtGui import QPainter, QPaintEvent, QRegion
from PyQt6.QtWidgets import QAbstractButton, QGraphicsView, QWidget

from viz.canvas.style import GLOW
from viz.window import theme

_SPREAD = 6  # on each side of its line
_MOVES = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide)


def seen_box(widget: QWidget, window: QWidget) -> QRect:
    """The part of it that scrolling leaves in view, in the window's coordinates. It is empty for a hidden one."""
    if not widget.isVisible():
        return QRect()
    box = window.rect()
    for part in lineage(widget):
        box &= QRect(part.mapTo(window, QPoint()), part.size())
    return box


def lineage(widget: QWidget) -> list[QWidget]:
    """It, and each widget that holds it."""
    parent = widget.parentWidget()
    return [widget] if parent is None else [widget, *lineage(parent)]


class Halo(QWidget):
    """It lies over the window, and follows them as they move, show and hide."""

    def __init__(self, widgets: Sequence[QWidget], window: QWidget) -> None:
        super().__init__(window)
        self.widgets, self._window = list(widgets), window
        has_edge = isinstance(widgets[0], QAbstractButton | QGraphicsView)
        self._room = QMargins() if has_edge else QMargins(6, 2, 6, 2)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        for widget in widgets:
            widget.destroyed.connect(self.put_out)
            for part in lineage(widget):
                part.installEventFilter(self)
        self._place()

    def put_out(self) -> None:
        self.widgets = []
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if event and event.type() in _MOVES:
            self._place()
        return False

    def _place(self) -> None:
        box = QRect()
        for widget in self.widgets:
            box |= seen_box(widget, self._window)
        self.setVisible(not box.isEmpty())
        self.setGeometry(box + self._room + QMargins(_SPREAD, _SPREAD, _SPREAD, _SPREAD))
        inset = 3 * _SPREAD
        self.setMask(QRegion(self.rect()) - QRegion(self.rect() - QMargins(inset, inset, inset, inset)))
        self.raise_()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style, line = theme.current(), QRectF(self.rect()).adjusted(_SPREAD, _SPREAD, -_SPREAD, -_SPREAD)
        radius = line.height() / 2 if line.width() == line.height() else 8
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for outset, width, alpha in ((2, 5, 0.25), (0, 2.5, 1)):
                painter.setPen(style.pen(GLOW, width, alpha))
                ring = line.adjusted(-outset, -outset, outset, outset)
                painter.drawRoundedRect(ring, radius + outset, radius + outset)
