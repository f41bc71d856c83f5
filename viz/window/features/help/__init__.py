"""The Help menu."""

from functools import cache
from typing import TYPE_CHECKING

from PyQt6.QtGui import QAction

from viz.window.context import Context

if TYPE_CHECKING:
    from viz.window.features.help.book import HelpBook


def install(context: Context) -> None:
    @cache
    def book() -> "HelpBook":
        from viz.window.features.help.book import HelpBook

        return HelpBook(context)

    add = context.menus.add
    add("Help", "help keys", "&Keys", lambda: book().turn_to("Keys"), "F1")
    add("Help", "help lesson", "&Notes on this lesson", lambda: book().turn_to_lesson(), "Shift+F1")
    add("Help", "help teaching", "&Teaching", lambda: book().turn_to("Teaching"))
    add("Help", "help credits", "&Data credits", lambda: book().turn_to("Data credits"))
    add("Help", "about", "&About steplab", lambda: book().turn_to("About")).setMenuRole(QAction.MenuRole.AboutRole)
