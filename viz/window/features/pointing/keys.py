"""Keys that come before the window's own uses for them, in whichever of our windows has the focus."""

from collections.abc import Callable, Mapping

from PyQt6.QtCore import QEvent, QObject, Qt
from PyQt6.QtGui import QKeyEvent, QKeySequence
from PyQt6.QtWidgets import QApplication, QWidget

Acts = Mapping[str, Callable[[], object]]  # by the key, as a menu writes it


class FirstKeys(QObject):
    """Two shortcuts on one key would cancel out. Only the focus is watched, as watching every event costs frames."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.acts: Acts = {}
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._watch_focus)
        app.focusWindowChanged.connect(self._watch_focus)
        self._watch_focus()

    def _watch_focus(self) -> None:
        if focused := QApplication.focusWidget() or QApplication.activeWindow():
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        act = self.acts.get(QKeySequence(event.keyCombination()).toString())
        if act is None or _keeps_its_keys(QApplication.focusWidget()):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            act()
        return True


def _keeps_its_keys(focused: QWidget | None) -> bool:
    """A dialog or a menu does, and so does anything that is typed into."""
    if QApplication.activeModalWidget() or QApplication.activePopupWidget():
        return True
    return focused is not None and focused.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
