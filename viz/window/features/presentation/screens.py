"""Which screen the class gets, and which the lecturer."""

from typing import NamedTuple

from PyQt6.QtCore import QObject, QSettings, pyqtSignal
from PyQt6.QtGui import QGuiApplication, QScreen
from PyQt6.QtWidgets import QWidget

_CONFIRMED = "presenting/confirmed"
_MOST_REMEMBERED = 20
_BUILT_IN = ("eDP", "LVDS", "DSI", "Built-in", "Color LCD")  # how a laptop's own panel is named


class Seating(NamedTuple):
    audience: QScreen
    lecturer: QScreen | None


class Screens(QObject):
    """Whose screen is whose is a guess until the lecturer confirms it. That is remembered for that very pair."""

    changed = pyqtSignal()

    def __init__(self, window: QWidget, preferences: QSettings) -> None:
        super().__init__(window)
        self._window, self._preferences = window, preferences
        self._home: QScreen | None = None  # where the window was before it filled a screen
        self._swapped_to = ""
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._watch)
        for signal in (app.screenAdded, app.screenRemoved, app.primaryScreenChanged):
            signal.connect(self.changed)
        for screen in app.screens():
            self._watch(screen)

    def begin(self) -> None:
        self._home = self._window.screen()

    def seating(self) -> Seating:
        own, other = self._guess()
        if other is None:
            return Seating(own, None)
        ways = {_name(way): way for way in (Seating(other, own), Seating(own, other))}
        chosen = (ways[name] for name in (self._swapped_to, *self._remembered()) if name in ways)
        return next(chosen, Seating(other, own))

    @property
    def confirmed(self) -> bool:
        return _name(self.seating()) in self._remembered()

    def confirm(self) -> None:
        audience, lecturer = seating = self.seating()
        if lecturer is None:
            return
        this_pair = _name(seating), _name(Seating(lecturer, audience))
        others = [name for name in self._remembered() if name not in this_pair]
        self._preferences.setValue(_CONFIRMED, [_name(seating), *others][:_MOST_REMEMBERED])

    def swap(self) -> None:
        """It confirms nothing, since the key may have been a slip."""
        audience, lecturer = self.seating()
        if lecturer is not None:
            self._swapped_to = _name(Seating(lecturer, audience))
            self.changed.emit()

    def _guess(self) -> tuple[QScreen, QScreen | None]:
        """The lecturer's, and the class's. A mirror is no second screen: the class would see all that is on it."""
        screens = sorted(QGuiApplication.screens(), key=lambda each: each is not self._home)
        own = next((each for each in screens if each.name().startswith(_BUILT_IN)), screens[0])
        return own, next((each for each in screens if not each.geometry().intersects(own.geometry())), None)

    def _remembered(self) -> list[str]:
        return [str(name) for name in self._preferences.value(_CONFIRMED, [], list)]

    def _watch(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self.changed)


def _name(seating: Seating) -> str:
    return " | ".join(f"{each.name()} {each.model()} {each.serialNumber()}".strip() for each in seating if each)
