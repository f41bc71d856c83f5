"""The Export button and its menu entries. What they need is imported when one is first used."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QMenu

from viz.canvas.plot import Plot
from viz.lessons.registry import has_worksheet
from viz.window.context import Context

if TYPE_CHECKING:
    from viz.window.features.export.exporter import Exporter


def install(context: Context) -> None:
    @cache
    def exporter() -> "Exporter":
        from viz.window.features.export.exporter import Exporter

        return Exporter(context)

    def when_ready(export: Callable[["Exporter"], None]) -> Callable[[], None]:
        """It takes what is on screen, so it waits for any step or change that is on its way."""
        return lambda: context.player.when_ready(lambda: export(exporter()))

    def add(name: str, text: str, export: Callable[["Exporter"], None], *keys: str) -> QAction:
        return menus.add(menu, name, text, when_ready(export), *keys)

    def add_to_plot(menu: QMenu, plot: Plot) -> None:
        key = plot.shared_key
        menu.addSeparator()
        menu.addAction("Copy this plot", when_ready(lambda export: export.copy(key)))
        menu.addAction("Export this plot…", when_ready(lambda export: export.picture(key)))
        menu.addAction("Film this plot…", when_ready(lambda export: export.film(key)))

    menus, menu = context.menus, QMenu("&Export", context.window)
    actions = [
        add("export picture", "&Picture of this step…", lambda export: export.picture(), "Ctrl+E"),
        add("copy picture", "&Copy picture", lambda export: export.copy(), "Ctrl+Shift+C"),
        add("export film", "&Film…", lambda export: export.film(), "Ctrl+Shift+E"),
        add("export trace", "&Trace…", lambda export: export.trace()),
        worksheet := add("export worksheet", "&Worksheet…", lambda export: export.worksheet()),
    ]
    menu.addSeparator()
    menus["Learn"].addAction(add("report", "Export my lab &report…", lambda export: export.report()))
    menus["File"].addMenu(menu)
    context.layout.add_button("Export", "Save a picture, film, trace, worksheet or lab report").setMenu(menu)

    def offer() -> None:
        setups = context.session.setups
        for action in actions:
            action.setEnabled(bool(setups))
        worksheet.setEnabled(bool(setups) and has_worksheet(setups[0].lesson))

    context.stage.menu_opening.connect(add_to_plot)
    context.session.changed.connect(offer)
    offer()
