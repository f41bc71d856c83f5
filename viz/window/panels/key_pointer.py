"""A pointer that the keys move over a plot, so that whatever can be clicked or dragged there needs no mouse."""

from PyQt6.QtCore import QEvent, QLineF, QObject, QPointF, Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QPainter

from viz.canvas.paint.view import View
from viz.canvas.plot import Mark
from viz.canvas.style import CHANGE, PAPER, TEXT
from viz.canvas.widget.canvas import PlotCanvas

GUIDE = (
    "Arrows move the pointer, finely with Shift. N and P go to the next or previous thing to drag or click. "
    "G grabs and lets go, and A adds a point. Enter clicks, Shift+Enter double-clicks, and Esc leaves the plot."
)
NOTHING_TO_GRAB = "There is nothing to drag here. N goes to the next thing to drag or click."

_Key, _Type = Qt.Key, QEvent.Type
_ARROWS = {_Key.Key_Left: (-1, 0), _Key.Key_Right: (1, 0), _Key.Key_Up: (0, -1), _Key.Key_Down: (0, 1)}
_JUMPS = {_Key.Key_N: 1, _Key.Key_P: -1}
_KEYS = {*_ARROWS, *_JUMPS, _Key.Key_G, _Key.Key_A, _Key.Key_Return, _Key.Key_Enter}
_STRIDE = 12  # pixels


class _Crosshair(Mark):
    at: QPointF  # in pixels, as a mouse's pointer is

    def paint(self, painter: QPainter, view: View) -> None:
        arms = [QPointF(*way) * view.style.scale for way in _ARROWS.values()]
        for ink, width in ((PAPER, 4), (self.ink, 2)):
            painter.setPen(view.style.pen(ink, width))
            for arm in arms:
                painter.drawLine(QLineF(self.at + arm * 6, self.at + arm * 18))


class KeyPointer(QObject):
    moved = pyqtSignal(object)  # the marks that show it, by the plot's key
    grabbed_nothing = pyqtSignal()

    def __init__(self, canvas: PlotCanvas) -> None:
        super().__init__(canvas)
        self._at: QPointF | None = None
        self._visited: int | None = None
        canvas.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        canvas.setAccessibleDescription(GUIDE)
        canvas.installEventFilter(self)

    def eventFilter(self, canvas: QObject | None, event: QEvent | None) -> bool:
        if event is None or not isinstance(canvas, PlotCanvas):
            return False
        kind = event.type()
        if kind == _Type.FocusIn:
            self._move(canvas, self._at or canvas.view().area.center())
        elif kind == _Type.FocusOut:
            canvas.put_down()
            canvas.leaveEvent(QEvent(_Type.Leave))
            self.moved.emit({})
        elif isinstance(event, QKeyEvent) and kind != _Type.KeyRelease and event.key() in _KEYS:
            if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
                return False
            event.accept()  # ahead of the transport's keys
            if kind == _Type.KeyPress:
                self._press(canvas, _Key(event.key()), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
            return True
        return False

    def _press(self, canvas: PlotCanvas, key: Qt.Key, shift: bool) -> None:
        at = self._at or canvas.view().area.center()
        if key in _ARROWS:
            self._move(canvas, at + QPointF(*_ARROWS[key]) * (1 if shift else _STRIDE))
        elif canvas.dragging:
            canvas.put_down()
            self._move(canvas, at)
        elif key == _Key.Key_G:
            canvas.pick_up(at)
            self._show(canvas, at)
            if not canvas.dragging:
                self.grabbed_nothing.emit()
        elif key == _Key.Key_A:
            canvas.add_point(at)
        elif key in _JUMPS:
            self._jump(canvas, _JUMPS[key])
        else:
            if shift:
                canvas.mouseDoubleClickEvent(_mouse(canvas, _Type.MouseButtonDblClick, at))
            else:
                canvas.mousePressEvent(_mouse(canvas, _Type.MouseButtonPress, at))
            canvas.mouseReleaseEvent(_mouse(canvas, _Type.MouseButtonRelease, at))

    def _jump(self, canvas: PlotCanvas, by: int) -> None:
        if len(pixels := canvas.stops()):
            self._visited = (min(by, 0) if self._visited is None else self._visited + by) % len(pixels)
            self._move(canvas, QPointF(*pixels[self._visited].tolist()))

    def _move(self, canvas: PlotCanvas, to: QPointF) -> None:
        view = canvas.view()
        area = view.area
        self._at = QPointF(min(max(to.x(), area.left()), area.right()), min(max(to.y(), area.top()), area.bottom()))
        canvas.mouseMoveEvent(_mouse(canvas, _Type.MouseMove, self._at))
        self._show(canvas, self._at)

    def _show(self, canvas: PlotCanvas, at: QPointF) -> None:
        self.moved.emit({canvas.plot.key: [_Crosshair(at, ink=CHANGE if canvas.dragging else TEXT)]})


def _mouse(canvas: PlotCanvas, kind: QEvent.Type, at: QPointF) -> QMouseEvent:
    left, none = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
    button = none if kind == _Type.MouseMove else left
    held = none if kind == _Type.MouseButtonRelease else button
    return QMouseEvent(kind, at, canvas.mapToGlobal(at), button, held, Qt.KeyboardModifier.NoModifier)
