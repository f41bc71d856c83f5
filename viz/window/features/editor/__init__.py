"""Edit a copy of the code, and run it. Only the ways in are made at start-up; the editor waits for its first use."""

from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QMenu

from viz.window.widgets.basic import button

if TYPE_CHECKING:
    from viz.window.features.editor.workbench import Workbench
    from viz.window.main_window import MainWindow


def install(window: "MainWindow") -> None:
    @cache
    def workbench() -> "Workbench":
        from viz.window.features.editor.workbench import Workbench

        return Workbench(window, exercise_menu)

    def list_exercises() -> None:
        from viz.runs.exercises import exercises

        if exercise_menu.isEmpty():
            for exercise in exercises().values():
                exercise_menu.addAction(exercise.title, partial(lambda each: workbench().open_exercise(each), exercise))

    def name_the_link() -> None:
        link.setText("Edit this code" if window.session.setups[0].code else "Edit a copy")

    menus = window.menus
    edit = menus.add("Edit", "edit code", "Edit a copy of the &code", lambda: workbench().toggle(), "Ctrl+K")
    menus.add("Edit", "open code", "&Open your code…", lambda: workbench().choose_file())
    exercise_menu = QMenu("E&xercises", window)
    exercise_menu.aboutToShow.connect(list_exercises)
    menus["Edit"].addMenu(exercise_menu)
    link = button("Edit a copy", edit.trigger, "link", "Change the code, and run it here (Ctrl+K)")
    link.setObjectName("edit a copy")
    window.explanation.code_heading.addWidget(link)
    window.session.changed.connect(name_the_link)
    window.file_openers[".py"] = lambda path: workbench().open_file(path)
    if code := getattr(window.options, "code", None):
        workbench().follow(Path(code))
