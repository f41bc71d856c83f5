"""Saving and opening demos, and the Lecture menu. Files and dialogs are imported when they are first needed."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QMenu

from viz.files.demos import SUFFIX
from viz.window.features.lecture.bar import LectureBar
from viz.window.features.lecture.binder import Binder
from viz.window.features.lecture.filing import Filing
from viz.window.features.lecture.stop_marks import StopMarks

if TYPE_CHECKING:
    from viz.window.main_window import MainWindow


def install(window: "MainWindow") -> None:
    menus, binder = window.menus, Binder(window)
    filing = Filing(window, binder)
    StopMarks(window, binder)

    def in_turn(act: Callable[[], object]) -> Callable[[], None]:
        """It takes what is on screen, so it waits for any step or change that is on its way."""
        return lambda: window.player.when_ready(act)

    window.file_openers[SUFFIX] = filing.open
    menus.add("File", "open demo", "Open a &demo or lecture…", filing.choose, "Ctrl+Shift+O")
    menus["File"].addMenu(filing.recent_menu)
    menus["File"].addMenu(filing.recovery_menu)
    menus.add("File", "save", "&Save", lambda: window.player.when_ready(filing.save, kept=True), "Ctrl+S")
    menus.add(
        "File",
        "save as",
        "Save &as…",
        lambda: window.player.when_ready(partial(filing.save, ask=True), kept=True),
        "Ctrl+Shift+S",
    )
    menus["File"].addSeparator()

    def show_list() -> None:
        from viz.window.features.lecture.demo_list import DemoList

        dialog = window.findChild(DemoList) or DemoList(window, binder)
        dialog.show()
        dialog.activateWindow()

    menu, menu_bar = QMenu("&Lecture", window), window.menuBar()
    assert menu_bar
    menu_bar.insertMenu(menus["View"].menuAction(), menu)
    menus.add(menu, "add demo", "&Add this run as a demo", in_turn(binder.add), "Ctrl+Shift+A")
    update = menus.add(menu, "update demo", "&Update the demo from the screen", in_turn(binder.update), "Ctrl+U")
    menus.add(menu, "stop", "Set or remove a &stop here", in_turn(binder.toggle_stop), "Ctrl+T")
    clear = menus.add(menu, "clear stops", "Remove all of its stops", lambda: binder.alter(stops=()))
    menu.addSeparator()
    on = menus.add(menu, "next demo", "&Next demo", lambda: binder.show(binder.current + 1), "Ctrl+PgDown")
    back = menus.add(menu, "previous demo", "&Previous demo", lambda: binder.show(binder.current - 1), "Ctrl+PgUp")
    menus.add(menu, "demos", "&List of demos…", show_list, "Ctrl+L")
    menu.addSeparator()
    close = menus.add(menu, "close lecture", "&Close the lecture", filing.close)
    menus.add(menu, "ready lecture", "Open the &ready lecture", filing.open_ready)

    def show_state() -> None:
        demo, count = binder.on_screen, len(binder.demos)
        update.setEnabled(demo is not None)
        clear.setEnabled(bool(demo and demo.stops))
        on.setEnabled(binder.current + 1 < count)
        back.setEnabled(binder.current > 0)
        close.setEnabled(count > 0)
        if count and not window.findChild(LectureBar):
            LectureBar(window, binder)

    binder.changed.connect(show_state)
    show_state()


def binder_of(window: "MainWindow") -> Binder:
    return window.findChildren(Binder)[0]


def filing_of(window: "MainWindow") -> Filing:
    return window.findChildren(Filing)[0]
