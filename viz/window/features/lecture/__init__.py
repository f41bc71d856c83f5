"""Saving and opening demos, and the Lecture menu. Files and dialogs are imported when they are first needed."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

from viz.files.demos import SUFFIX
from viz.runs.ready_lectures import READY_LECTURES
from viz.window.context import Context
from viz.window.features.lecture.bar import LectureBar
from viz.window.features.lecture.lecture_files import LectureFiles
from viz.window.features.lecture.presented import offer_choice
from viz.window.features.lecture.saving import Saving
from viz.window.features.lecture.stop_marks import StopMarks

if TYPE_CHECKING:
    from viz.window.features.lecture.demo_list import DemoList


def install(context: Context) -> LectureFiles:
    menus, playlist = context.menus, context.playlist
    files = LectureFiles(context)
    saving = Saving(context, files.recent)
    StopMarks(context)
    context.stage.menu_opening.connect(partial(offer_choice, context))

    def when_ready(act: Callable[[], object]) -> Callable[[], None]:
        """It takes what is on screen, so it waits for any step or change that is on its way."""
        return lambda: context.player.when_ready(act)

    context.hooks.file_openers[SUFFIX] = files.open
    menus.add("File", "open demo", "Open a &demo or lecture…", files.choose, "Ctrl+Shift+O")
    menus["File"].addMenu(files.recent)
    for name, text, act, keys in (
        ("save", "&Save", saving.save, ["Ctrl+S"]),
        ("save as", "Save &as…", partial(saving.save, ask=True), ["Ctrl+Shift+S"]),
        ("save all", "Save all my &work…", saving.save_all, []),
    ):
        menus.add("File", name, text, partial(context.player.when_ready, act, kept=True), *keys)

    @cache
    def demo_list() -> "DemoList":
        from viz.window.features.lecture.demo_list import DemoList

        return DemoList(context)

    @cache
    def add_bar() -> None:
        bar = LectureBar(context)
        context.layout.add_banner(bar)
        bar.refresh()

    def show_list() -> None:
        demo_list().show()
        demo_list().activateWindow()

    menu = menus["Lecture"]
    menus.add(menu, "add demo", "&Add this run as a demo", when_ready(playlist.add), "Ctrl+Shift+A")
    update = menus.add(menu, "update demo", "&Update the demo from the screen", when_ready(playlist.update), "Ctrl+U")
    menus.add(menu, "stop", "Set or remove a &stop here", when_ready(playlist.toggle_stop), "Ctrl+T")
    clear = menus.add(menu, "clear stops", "Remove all of its stops", playlist.clear_stops)
    slow = menus.add(menu, "keep speed", "Play to its stops at its own spee&d", playlist.toggle_own_speed)
    slow.setCheckable(True)
    menu.addSeparator()
    on = menus.add(menu, "next demo", "&Next demo", lambda: playlist.show(playlist.current + 1), "Ctrl+PgDown")
    back = menus.add(menu, "previous demo", "&Previous demo", lambda: playlist.show(playlist.current - 1), "Ctrl+PgUp")
    menus.add(menu, "demos", "&List of demos…", show_list, "Ctrl+L")
    menu.addSeparator()
    close = menus.add(menu, "close lecture", "&Close the lecture", files.close)
    ready = menu.addMenu("Open a &ready lecture")
    for name in READY_LECTURES:
        menus.add(ready, f"ready lecture: {name}", f"&{name.capitalize()}", partial(files.open_ready, name))

    def show_state() -> None:
        demo, count = playlist.on_screen, len(playlist.demos)
        update.setEnabled(demo is not None)
        clear.setEnabled(bool(demo and demo.stops))
        slow.setEnabled(demo is not None)
        slow.setChecked(bool(demo and demo.keeps_speed))
        on.setEnabled(playlist.current + 1 < count)
        back.setEnabled(playlist.current > 0)
        close.setEnabled(count > 0)
        if count:
            add_bar()

    playlist.changed.connect(show_state)
    show_state()
    return files
