"""The theme and the digits in results, which are remembered."""

from PyQt6.QtCore import QObject, QSettings, Qt, pyqtSignal
from PyQt6.QtGui import QGuiApplication

from viz.window import theme

DIGITS = range(2, 9)


class Appearance(QObject):
    theme_changed = pyqtSignal()
    digits_changed = pyqtSignal(int)

    def __init__(self, parent: QObject, preferences: QSettings) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self.digits: int = min(max(preferences.value("digits", 4, int), DIGITS[0]), DIGITS[-1])
        hints = QGuiApplication.styleHints()
        theme.apply(preferences.value("dark", bool(hints and hints.colorScheme() == Qt.ColorScheme.Dark), bool))

    def set_dark(self, dark: bool) -> None:
        self._preferences.setValue("dark", dark)
        theme.apply(dark)
        self.theme_changed.emit()

    def set_digits(self, digits: int) -> None:
        self._preferences.setValue("digits", digits)
        self.digits = digits
        self.digits_changed.emit(digits)
