"""The way from a lesson to its exercises: a link above the code, and a key."""

from functools import partial

from PyQt6.QtCore import QObject
from PyQt6.QtWidgets import QMenu

from viz.runs.exercises import Exercise, exercises_of
from viz.window.context import Context
from viz.window.keys import key_name
from viz.window.widgets.buttons import button
from viz.window.widgets.menu_bar import fill

_KEY = "Ctrl+Shift+K"


class ExerciseLink(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._context = context
        self._offered: list[Exercise] = []
        self.menu = QMenu("Exercises", context.window)
        self._action = context.menus.add("Learn", "exercise", "Do an e&xercise", self._choose, _KEY)
        self._action.setEnabled(False)
        tip = f"Write part of this code, and have it checked ({key_name(_KEY)})"
        self.link = button("Exercise", self._choose, "link", tip)
        self.link.setObjectName("exercise")
        self.link.hide()
        context.session.changed.connect(self._on_changed)

    def _on_changed(self) -> None:
        offered = exercises_of(self._context.session.setups[0].lesson)
        if offered == self._offered:
            return
        self._offered, wanted = offered, self._context.hooks.exercise_wanted
        fill(self.menu, [(exercise.title, partial(wanted.emit, exercise.name)) for exercise in offered])
        self.link.setVisible(bool(offered))
        self._action.setEnabled(bool(offered))

    def _choose(self) -> None:
        first, *others = self.menu.actions()
        if not others:
            first.trigger()
            return
        if self.link.isVisible():
            self.menu.popup(self.link.mapToGlobal(self.link.rect().bottomLeft()))
        else:
            self.menu.popup(self._context.window.geometry().center())
        self.menu.setActiveAction(first)
