"""Messages and progress, floating over the plots so that nothing has to move for them."""

from collections.abc import Callable

from PyQt6.QtCore import QEvent, QObject, Qt, QTimer, pyqtSignal
from PyQt6.QtWidgets import QFrame, QProgressBar, QWidget

from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import column, row

_WIDTH = 40  # in heights of its type, which presenting enlarges
_PATIENCE = 300  # milliseconds before a wait is worth showing


class _Floating(QFrame):
    def __init__(self, over: QWidget, kind: str, height_share: float) -> None:
        super().__init__(over)
        self._over, self._height_share = over, height_share
        self.text = label(wrap=True)
        styled(self, kind).hide()
        over.installEventFilter(self)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if event and event.type() == QEvent.Type.Resize and not self.isHidden():
            self._float()
        return False

    def _float(self) -> None:
        self.show()
        self.text.ensurePolished()
        width = min(_WIDTH * self.text.fontInfo().pixelSize(), self._over.width() - 24)
        height = max(self.heightForWidth(width), 44)
        top = 12 + self._height_share * (self._over.height() - height - 24)
        self.setGeometry((self._over.width() - width) // 2, int(top), width, height)
        self.raise_()


class Toast(_Floating):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over, "toast", 0)
        self._act: Callable[[], object] | None = None
        self.action = button("", self._on_action, "link")
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = row(self.text, self.action, button("Close", self.hide, "link", "Close (Esc)"), margins=(14, 9, 8, 9))
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)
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
        self._float()

    def _on_action(self) -> None:
        self.hide()
        if self._act:
            self._act()


class Waiting(_Floating):
    """Appears once a wait has gone on long enough to notice, with its progress and a way out."""

    ended = pyqtSignal()

    def __init__(self, over: QWidget, height_share: float = 0.5) -> None:
        super().__init__(over, "toast", height_share)
        self._share: Callable[[], float | None] = lambda: None
        self._cancel: Callable[[], object] = lambda: None
        self.bar = QProgressBar()
        self.bar.setTextVisible(False)
        self.cancel = button("Cancel", lambda: self._cancel(), tip="Cancel (Esc)")
        layout = row(column(self.text, self.bar), self.cancel, spacing=14, margins=(16, 12, 12, 14))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._look)

    def watch(self, text: str, share: Callable[[], float | None], cancel: Callable[[], object]) -> None:
        """`share` gives how much is done, 0 if that is unknown, or None once the wait is over."""
        self._share, self._cancel = share, cancel
        self.text.setText(text)
        if self.isHidden():
            self._timer.start(_PATIENCE)

    def _look(self) -> None:
        share = self._share()
        if share is None:
            self._timer.stop()
            self.hide()
            self.ended.emit()
            return
        self.bar.setRange(0, 1000 if share else 0)
        self.bar.setValue(int(1000 * share))
        self._timer.start(50)
        self._float()
