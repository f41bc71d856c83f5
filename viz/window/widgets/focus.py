"""Where Tab goes next, and the ring that shows where it is."""

from collections.abc import Iterator

from PyQt6.QtCore import QEvent, QObject, QRectF, Qt
from PyQt6.QtGui import QFocusEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QLayout, QWidget

from viz.canvas.style import PAPER, TEXT
from viz.window import theme


def in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    """It and all that shows within it: as its layout has them, or else row by row."""
    yield widget
    children = [child for child in widget.children() if isinstance(child, QWidget) and not child.isWindow()]
    children.sort(key=lambda child: (child.y(), child.x()))
    for child in dict.fromkeys([*_laid_out(widget.layout()), *children]):
        if child.isVisible() and child.isEnabled() and child.geometry().right() >= 0:
            yield from in_reading_order(child)


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))) if layout else ():
        widget = item.widget()
        yield from _laid_out(item.layout()) if widget is None else [widget]


def is_tab_stop(widget: QWidget) -> bool:
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and widget.focusProxy() is None


def tab_on(window: QWidget, forwards: bool) -> bool:
    """Qt's own order is the one in which the widgets were made, which changes with each lesson."""
    order, here = list(in_reading_order(window))[:: 1 if forwards else -1], window.focusWidget()
    place = order.index(here) + 1 if here in order else 0
    for widget in filter(is_tab_stop, order[place:] + order[:place]):
        widget.setFocus(Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason)
        return True
    return False


class FocusRing(QWidget):
    """It lies over a widget for as long as that has the focus."""

    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(over.rect())
        over.installEventFilter(self)
        self.show()

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if event and event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect())
        elif isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() != Qt.FocusReason.PopupFocusReason:
            self.hide()
            self.deleteLater()
        return False

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for ink, inset, width in ((PAPER, 2.5, 1), (TEXT, 1, 2)):  # one of the two stands out on any fill
                painter.setPen(theme.current().pen(ink, width))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), 6, 6)


def ring(widget: QWidget | None) -> None:
    """Only what the mouse cannot focus: a field has its caret."""
    if widget is not None and widget.focusPolicy() == Qt.FocusPolicy.TabFocus:
        FocusRing(widget)
