"""The Help menu."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from viz.window.features.help.book import HelpBook
    from viz.window.main_window import MainWindow


def install(window: "MainWindow") -> None:
    @cache
    def book() -> "HelpBook":
        from viz.window.features.help.book import HelpBook

        return HelpBook(window)

    add = window.menus.add
    add("Help", "help keys", "&Keys", lambda: book().turn_to("Keys"), "F1")
    add("Help", "help lesson", "&Notes on this lesson", lambda: book().turn_to_lesson(), "Shift+F1")
    add("Help", "help teaching", "&Teaching", lambda: book().turn_to("Teaching"))
    add("Help", "help credits", "&Data credits", lambda: book().turn_to("Data credits"))
    add("Help", "about", "&About steplab", lambda: book().turn_to("About"))
