"""The Export button and its menu entries. What they need is imported when one is first used."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QMenu

from viz.kit.worksheets import has_worksheet

if TYPE_CHECKING:
    from viz.window.features.export.exporter import Exporter
    from viz.window.main_window import MainWindow


def install(window: "MainWindow") -> None:
    @cache
    def exporter() -> "Exporter":
        from viz.window.features.export.exporter import Exporter

        return Exporter(window)

    def add(name: str, text: str, export: Callable[["Exporter"], None], *keys: str) -> QAction:
        """It takes what is on screen, so it waits for any step or change that is on its way."""
        return menus.add(menu, name, text, lambda: window.player.when_ready(lambda: export(exporter())), *keys)

    menus, menu = window.menus, QMenu("&Export", window)
    actions = [
        add("export picture", "&Picture of this step…", lambda export: export.picture(), "Ctrl+E"),
        add("copy picture", "&Copy picture", lambda export: export.copy(), "Ctrl+Shift+C"),
        add("export film", "&Film…", lambda export: export.film(), "Ctrl+Shift+E"),
        add("export trace", "&Trace…", lambda export: export.trace()),
        worksheet := add("export worksheet", "&Worksheet…", lambda export: export.worksheet()),
    ]
    menus["File"].addMenu(menu)
    window.header.add_button("Export", "Save a picture, film, trace or worksheet").setMenu(menu)

    def offer() -> None:
        setups = window.session.setups
        for action in actions:
            action.setEnabled(bool(setups))
        worksheet.setEnabled(bool(setups) and has_worksheet(setups[0].lesson))

    window.session.changed.connect(offer)
    offer()
