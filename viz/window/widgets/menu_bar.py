"""The menu bar, and the actions that the keys, menus and buttons share."""

from collections.abc import Callable, Sequence

from PyQt6.QtCore import QEvent, QObject, Qt
from PyQt6.QtGui import QAction, QActionEvent, QActionGroup, QKeyEvent
from PyQt6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QMainWindow,
    QMenu,
    QWidget,
)

from viz.window.keys import shortcuts
from viz.window.widgets.focus import ring

_TITLES = ("&File", "&Edit", "&Run", "&Compare", "Le&arn", "&Lecture", "&View", "&Help")
_SLIDING_KEYS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End)


class _BarMenu(QMenu):
    def actionEvent(self, event: QActionEvent | None) -> None:
        """On macOS, Qt would move an entry that begins with a word such as Settings into the application's menu."""
        if event and (action := event.action()) and action.menuRole() == QAction.MenuRole.TextHeuristicRole:
            action.setMenuRole(QAction.MenuRole.NoRole)
        super().actionEvent(event)


class Menus(QObject):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.actions: dict[str, QAction] = {}
        self.mode_keys: dict[str, Sequence[tuple[Sequence[str], str]]] = {}  # in no menu: keys, and what they do
        self._window = window
        self._menus = {title.replace("&", ""): _BarMenu(title, window) for title in _TITLES}
        bar, app = window.menuBar(), QApplication.instance()
        assert bar and isinstance(app, QApplication)
        for menu in self._menus.values():
            bar.addMenu(menu)
        app.focusChanged.connect(self._on_focus)

    def __getitem__(self, title: str) -> QMenu:
        return self._menus[title]

    def all(self) -> list[QMenu]:
        return list(self._menus.values())

    def add(self, menu: str | QMenu | None, name: str, text: str, act: Callable[[], object], *keys: str) -> QAction:
        """Its keys work whether or not the menu bar is showing."""
        action = self.actions[name] = QAction(text, self._window)
        action.setShortcuts(shortcuts(*keys))
        action.triggered.connect(lambda: act())
        self._window.addAction(action)
        if menu is not None:
            (self[menu] if isinstance(menu, str) else menu).addAction(action)
        return action

    def add_switch(
        self, menu: str, name: str, text: str, on: bool, act: Callable[[bool], object], *keys: str
    ) -> QAction:
        action = self.add(menu, name, text, lambda: None, *keys)
        action.setCheckable(True)
        action.setChecked(on)
        action.toggled.connect(act)
        return action

    def add_choice(
        self, menu: str, title: str, options: Sequence[tuple[str, object]], current: object, act: Callable[..., object]
    ) -> None:
        """A submenu of options, each named "TITLE: TEXT"."""
        submenu, group = QMenu(title, self._window), QActionGroup(self)
        self[menu].addMenu(submenu)
        for text, value in options:
            action = self.add(submenu, f"{title.replace('&', '')}: {text}", text, lambda value=value: act(value))  # type: ignore[misc]
            action.setCheckable(True)
            action.setChecked(value == current)
            group.addAction(action)

    def _on_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        ring(new)
        if new and self._window.isAncestorOf(new):
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        """A control reached with Tab keeps the keys that work it, though the transport uses them too."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            pressed = isinstance(watched, QAbstractButton | QComboBox) and event.key() == Qt.Key.Key_Space
            if pressed or (isinstance(watched, QAbstractSlider | QAbstractItemView) and event.key() in _SLIDING_KEYS):
                event.accept()
                return True
        elif isinstance(watched, QAbstractButton) and _is_enter(event):  # Qt has this only in dialogs
            watched.click()
            return True
        return False


def _is_enter(event: QEvent | None) -> bool:
    if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress or event.isAutoRepeat():
        return False
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def fill(
    menu: QMenu, entries: Sequence[tuple[str, Callable[[], object]]], empty: str = "None", most: int = 100
) -> None:
    """In place of what it had. Entries past `most` go in a menu within it."""
    menu.clear()
    for text, act in entries[:most]:
        menu.addAction(text.replace("&", "&&"), act)
    if entries[most:] and (older := menu.addMenu("Older")):
        fill(older, entries[most:], most=most)
    if not entries and (nothing := menu.addAction(empty)):
        nothing.setEnabled(False)
