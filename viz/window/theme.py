"""Dresses the widgets in the plots' palette."""

import re

from PyQt6.QtCore import QEvent
from PyQt6.QtGui import QFont, QPalette
from PyQt6.QtWidgets import QApplication

from resources import RESOURCES
from viz.canvas.style import MODEL, MUTED, PAPER, TEXT, Style

_ROLES = {
    "Window": "desk", "Base": PAPER, "AlternateBase": "desk", "Button": PAPER, "ToolTipBase": PAPER,
    "WindowText": TEXT, "Text": TEXT, "ButtonText": TEXT, "ToolTipText": TEXT, "PlaceholderText": MUTED,
    "Highlight": MODEL, "HighlightedText": PAPER, "Link": MODEL, "Accent": MODEL, "Mid": "edge",
}  # fmt: skip


def current() -> Style:
    app = QApplication.instance()
    return Style(dark=bool(app and app.property("dark")))


def apply(dark: bool) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if app.property("dark") == dark:
        return
    app.setProperty("dark", dark)
    style = Style(dark)
    palette = QPalette(style.colour(PAPER), style.colour("desk"))
    for role, ink in _ROLES.items():
        palette.setColor(QPalette.ColorRole[role], style.colour(ink))
    for role in ("Text", "ButtonText", "WindowText"):
        palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], style.colour(MUTED, 0.6))
    # From one sheet straight to another, Qt styles each widget again for every container that it is in.
    own_sheets = {widget: sheet for widget in app.allWidgets() if (sheet := widget.styleSheet())}
    for widget in own_sheets:
        widget.setStyleSheet("")
    app.setStyleSheet("")
    app.setPalette(palette)
    sheet = (RESOURCES / "theme.qss").read_text(encoding="utf-8")
    app.setStyleSheet(re.sub(r"@(\w+)", lambda ink: style.hex(ink[1]), sheet))
    _set_font(app, style.font(13))
    for widget, sheet in own_sheets.items():
        widget.setStyleSheet(sheet)


def _set_font(app: QApplication, font: QFont) -> None:
    """Call this after setting a sheet, which brings back the system's own fonts for menus, lists and boxes."""
    app.setFont(font)
    for widget in app.allWidgets():
        if widget.font().family() != font.family():
            app.sendEvent(widget, QEvent(QEvent.Type.ApplicationFontChange))
