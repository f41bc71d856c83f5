"""Every symbol and term explains itself, to the pointer or to the keys."""

from functools import cached_property
from typing import TYPE_CHECKING

from PyQt6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PyQt6.QtGui import QMouseEvent

from viz.window.context import Context

if TYPE_CHECKING:
    from viz.window.features.terms.explainer import Explainer

_REST_MILLISECONDS = 140  # so that a pointer on its way elsewhere opens nothing
_PUTS_AWAY = (QEvent.Type.MouseButtonPress, QEvent.Type.Wheel, QEvent.Type.Resize, QEvent.Type.FocusOut)


def install(context: Context) -> "Watcher":
    watcher = Watcher(context)
    context.menus.add("Learn", "next term", "Explain the next &term", lambda: watcher.explainer.walk(1), "F2")
    context.menus.add("Learn", "last term", "Explain the term &before", lambda: watcher.explainer.walk(-1), "Shift+F2")
    return watcher


class Watcher(QObject):
    """Watches the pointer over the whole window. Nothing else is loaded until it comes to rest there."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._context, self._at = context, QPoint()
        self._rested = QTimer(self)
        self._rested.setSingleShot(True)
        self._rested.timeout.connect(lambda: self.explainer.point_at(self._at))
        context.session.changed.connect(self._watch)

    @cached_property
    def explainer(self) -> "Explainer":
        from viz.window.features.terms.explainer import Explainer

        return Explainer(self._context)

    def _watch(self) -> None:
        if handle := self._context.window.windowHandle():
            handle.installEventFilter(self)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        kind = event.type() if event else None
        explaining = "explainer" in vars(self) and self.explainer.spot is not None
        if isinstance(event, QMouseEvent) and kind == QEvent.Type.MouseMove:
            self._at = event.position().toPoint()
            if event.buttons() != Qt.MouseButton.NoButton or self._context.modes.presenting:
                self._rested.stop()
            elif explaining and not self.explainer.by_keys:
                self.explainer.point_at(self._at)
            else:
                self._rested.start(_REST_MILLISECONDS)
        elif kind in _PUTS_AWAY or kind == QEvent.Type.Leave:
            self._rested.stop()
            if explaining and (kind in _PUTS_AWAY or not self.explainer.by_keys):
                self.explainer.put_away()
        return False
