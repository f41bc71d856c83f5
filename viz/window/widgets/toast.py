"""Messages and progress. They take a place in a layout while they show, so they cover nothing."""

from collections.abc import Callable
from typing import NamedTuple

from PyQt6.QtCore import QEvent, QObject, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QBoxLayout, QFrame, QProgressBar, QWidget

from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import column, row

_PATIENCE = 300  # milliseconds before a wait is worth showing
_LEAST_SHARE = 0.02  # below it the bar would look empty and stuck, so it sweeps to and fro
_WIDE = 600  # enough for a message's buttons to go beside it


class Tray(QWidget):
    """It holds messages, and takes no room while none shows."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._stack = column(spacing=6)
        self.setLayout(self._stack)
        self.hide()

    def add(self, message: QWidget) -> None:
        self._stack.addWidget(message)
        message.installEventFilter(self)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if event and event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self.refresh()
        return False

    def refresh(self) -> None:
        self.setVisible(any(not message.isHidden() for message in self.findChildren(_Message)))


class _Message(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.text = label(wrap=True)
        styled(self, "toast").hide()


class Toast(_Message):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._act: Callable[[], object] | None = None
        self.action = button("", self._on_action, "link")
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        buttons = row(None, self.action, button("Close", self.hide, "link", "Close (Esc)"), spacing=2)
        self._parts = column(self.text, buttons, spacing=2, margins=(12, 8, 8, 6))
        self._parts.setStretchFactor(self.text, 1)
        self.setLayout(self._parts)
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.hide)

    def tell(self, text: str, action: str = "", act: Callable[[], object] | None = None) -> None:
        """News, which goes away by itself."""
        self._show(text, "toast", action, act)
        self._timer.start(3000 + 50 * len(text))

    def warn(self, text: str, action: str = "", act: Callable[[], object] | None = None) -> None:
        """A problem, which stays until it is closed or something succeeds."""
        self._show(text, "alarm", action, act)
        self._timer.stop()

    def _show(self, text: str, kind: str, action: str, act: Callable[[], object] | None) -> None:
        self._act = act
        self.text.setText(text if len(text) < 900 else text[:900] + "…")
        self.action.setText(action)
        self.action.setVisible(bool(action))
        if style := styled(self, kind).style():
            style.polish(self)
        self.show()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        wide = self.width() >= _WIDE
        self._parts.setDirection(QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom)

    def _on_action(self) -> None:
        self.hide()
        if self._act:
            self._act()


class _Wait(NamedTuple):
    text: str
    share: Callable[[], float | None]
    cancel: Callable[[], object]


class Waiting(_Message):
    """Appears once a wait has gone on long enough to notice, with its progress and a way out."""

    ended = pyqtSignal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._waits: list[_Wait] = []  # the newest is on show, and gives way to the one before when it is over
        self.bar = QProgressBar()
        self.bar.setTextVisible(False)
        self.cancel = button("Cancel", self._on_cancel, tip="Cancel (Esc)")
        layout = row(column(self.text, self.bar), self.cancel, spacing=14, margins=(12, 8, 8, 10))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._look)

    def watch(
        self, text: str, share: Callable[[], float | None], cancel: Callable[[], object], patience: int = _PATIENCE
    ) -> None:
        """`share` gives how much is done, 0 if that is unknown, or None once the wait is over."""
        others = [wait for wait in self._waits if wait.share != share and wait.share() is not None]
        self._waits = [*others, _Wait(text, share, cancel)]
        self.text.setText(text)
        if self.isHidden():
            self._timer.start(patience)

    def _on_cancel(self) -> None:
        if self._waits:
            self._waits[-1].cancel()

    def _look(self) -> None:
        while self._waits and (share := self._waits[-1].share()) is None:
            self._waits.pop()
            self.text.setText(self._waits[-1].text if self._waits else "")
        if not self._waits:
            self._timer.stop()
            self.hide()
            self.ended.emit()
            return
        self.bar.setRange(0, 1000 if (share or 0) >= _LEAST_SHARE else 0)
        self.bar.setValue(int(1000 * (share or 0)))
        self._timer.start(50)
        self.show()
