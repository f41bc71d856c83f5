"""Offers the guide on the first visit to a lesson, beside the plots and in nobody's way."""

from collections.abc import Callable

from PyQt6.QtCore import QObject
from PyQt6.QtWidgets import QFrame

from viz.lessons.registry import LESSONS
from viz.window.context import Context
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label
from viz.window.widgets.layouts import column, panel, row


class Invitation(QObject):
    def __init__(self, context: Context, accept: Callable[[], object]) -> None:
        super().__init__(context.window)
        self._context, self._accept, self._lesson = context, accept, ""
        self._card: QFrame | None = None
        modes = context.modes
        for signal in (modes.editing_changed, modes.presenting_changed, context.playlist.shown):
            signal.connect(self._withdraw)
        modes.guiding_changed.connect(self._on_guiding_changed)
        context.session.changed.connect(self._on_changed)

    def offer(self, lesson: str) -> None:
        self._withdraw()
        context, key = self._context, f"guide/offered/{lesson}"
        if context.modes.presenting or context.modes.editing or context.preferences.value(key, False, bool):
            return
        context.preferences.setValue(key, True)
        if lesson in context.work.progress.bookmarks():
            return
        entry, self._lesson = LESSONS[lesson], lesson
        words = column(label("New to this?", "lesson"), label(entry.about, wrap=True), spacing=4)
        answers = row(
            button("Start the guide", self._accept, "primary"), button("Not now", self._withdraw, "link"), None
        )
        self._card = panel(column(words, answers, margins=(13, 10, 11, 11)), "guide")
        self._card.setObjectName("invitation")
        context.layout.add_card(self._card)

    def _on_guiding_changed(self) -> None:
        """The last lesson's guide closes just after this lesson's is offered."""
        if self._context.modes.guiding:
            self._withdraw()

    def _on_changed(self) -> None:
        if self._context.session.setups[0].lesson != self._lesson and not self._context.player.loading:
            self._withdraw()

    def _withdraw(self) -> None:
        if self._card:
            self._context.layout.remove_card(self._card)
            self._card.deleteLater()
            self._card = None
