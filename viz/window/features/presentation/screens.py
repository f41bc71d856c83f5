"""Which screen the class gets, and which the lecturer."""

from typing import NamedTuple

from PyQt6.QtCore import QObject, QSettings, pyqtSignal
from PyQt6.QtGui import QGuiApplication, QScreen
from PyQt6.QtWidgets import QWidget

_SWAPPED = "presenting/swapped"
_MOST_REMEMBERED = 20


class Seating(NamedTuple):
    audience: QScreen
    lecturer: QScreen | None


class Screens(QObject):
    """The lecturer has the primary screen. A swap is remembered for that very pair, and so not in the next room."""

    changed = pyqtSignal()

    def __init__(self, window: QWidget, preferences: QSettings) -> None:
        super().__init__(window)
        self._window, self._preferences = window, preferences
        self._other: QScreen | None = None
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._watch)
        for signal in (app.screenAdded, app.screenRemoved, app.primaryScreenChanged):
            signal.connect(self.changed)
        for screen in app.screens():
            self._watch(screen)

    def begin(self) -> None:
        """Of several other screens, the class gets the one that the window is on."""
        self._other = self._window.screen()

    def seating(self) -> Seating:
        primary, other = self._pair()
        if other is None:
            return Seating(primary, None)
        return Seating(primary, other) if _name(primary, other) in self._swapped() else Seating(other, primary)

    def swap(self) -> None:
        primary, other = self._pair()
        if other is None:
            return
        name, swapped = _name(primary, other), self._swapped()
        swapped = [each for each in swapped if each != name] if name in swapped else [name, *swapped]
        self._preferences.setValue(_SWAPPED, swapped[:_MOST_REMEMBERED])
        self.changed.emit()

    def _pair(self) -> tuple[QScreen, QScreen | None]:
        """A screen that mirrors the primary is no second screen: the class would see all that the lecturer does."""
        primary = QGuiApplication.primaryScreen()
        assert primary
        others = [each for each in QGuiApplication.screens() if not each.geometry().intersects(primary.geometry())]
        others.sort(key=lambda each: each is not self._other)
        return primary, others[0] if others else None

    def _swapped(self) -> list[str]:
        return [str(name) for name in self._preferences.value(_SWAPPED, [], list)]

    def _watch(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self.changed)


def _name(*screens: QScreen) -> str:
    return " | ".join(f"{each.name()} {each.model()} {each.serialNumber()}".strip() for each in screens)
