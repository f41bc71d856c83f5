"""The Export button and its menu entries. What they need is imported when one is first used."""

from functools import cache
from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QMenu

from viz.lessons.worksheets import has_worksheet

if TYPE_CHECKING:
    from viz.window.exporting.exporter import Exporter
    from viz.window.main_window import MainWindow


def install(window: "MainWindow") -> None:
    @cache
    def exporter() -> "Exporter":
        from viz.window.exporting.exporter import Exporter

        return Exporter(window)

    menus, menu = window.menus, QMenu("&Export", window)
    actions = [
        menus.add(menu, "export picture", "&Picture of this step…", lambda: exporter().picture(), "Ctrl+E"),
        menus.add(menu, "copy picture", "&Copy picture", lambda: exporter().copy(), "Ctrl+Shift+C"),
        menus.add(menu, "export film", "&Film…", lambda: exporter().film(), "Ctrl+Shift+E"),
        menus.add(menu, "export trace", "&Trace…", lambda: exporter().trace()),
        worksheet := menus.add(menu, "export worksheet", "&Worksheet…", lambda: exporter().worksheet()),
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
