"""The card with the algorithm's settings and the choice of data."""

import random
from collections.abc import Callable

from PyQt6.QtWidgets import QFrame, QWidget

from viz.engine.errors import InputError
from viz.kit.lesson import Lesson
from viz.kit.parameters import SEED, Control
from viz.window.panels.controls import NUMBER_WIDTH, Field, ParameterRow, add_row, new_form
from viz.window.playback.session import Session
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import clear, column, panel, row, scrolling
from viz.window.widgets.tabs import Tabs


def fresh_seed(old: int) -> int:
    """Short enough to read out to a class."""
    return (old + random.randint(1, 999)) % 1000


class SettingsPanel(QFrame):
    def __init__(self, session: Session, data_page: QWidget) -> None:
        super().__init__()
        self.rows: dict[str, ParameterRow] = {}
        self._session = session
        self._lesson = ""
        self._form, self._actions = new_form(), row(spacing=4)
        self._offered: list[str] = []
        page = panel(column(self._actions, self._form, None, spacing=6))
        self.tabs = Tabs({"Settings": scrolling(page), "Data": scrolling(data_page)})
        styled(self, "card").setLayout(column(self.tabs, margins=(12, 9, 6, 6)))
        session.restated.connect(self._show_settings)
        session.player.moved.connect(self._show_actions)

    def _show_settings(self, program: Lesson) -> None:
        if program.name != self._lesson:
            self._build(program)
        controls = program.controls()
        for name, line in self.rows.items():
            automatic = name not in program.given if line.parameter.default is None else None
            line.show_value(program.in_force[name], automatic, controls.get(name, Control()))
        self.seed.show_text(str(program.seed))
        self._form.setRowVisible(self._seed_row, program.random and not (program.data_optional and program.has_data))
        has_settings = any(map(self._form.isRowVisible, range(self._form.rowCount())))
        self.tabs.offer("Settings", has_settings or program.needs is None)

    def _show_actions(self) -> None:
        assert self._session.player.snapshot
        frame = self._session.player.snapshot.frame
        if (offered := list(frame.program.actions(frame))) != self._offered:
            self._offered = offered
            clear(self._actions)
            for text in offered:
                self._actions.addWidget(button(text, self._action(text), "tool"))

    def _action(self, text: str) -> Callable[[], None]:
        def act() -> None:
            player = self._session.player
            if shown := player.snapshot:
                changes = shown.frame.program.actions(shown.frame).get(text, {})
                self._session.change(changes)
                if changes.keys() & set(shown.frame.program.driving) and not player.playing:
                    player.step_iterations(1)

        return lambda: self._session.player.when_ready(act)

    def _build(self, lesson: Lesson) -> None:
        self._lesson = lesson.name
        clear(self._form)
        while self._form.rowCount():
            self._form.removeRow(0)
        self.rows = {
            parameter.name: ParameterRow(parameter, self._session, self._form) for parameter in lesson.parameters
        }
        self.seed = Field("Seed", self._on_seed, NUMBER_WIDTH)
        self.reroll = button("New draws", self._on_reroll, "link", SEED.help)
        self._seed_row = panel(row(None, self.reroll, self.seed, spacing=4))
        add_row(self._form, label("Seed"), self._seed_row)
        self.tabs.offer("Data", lesson.needs is not None)

    def _on_reroll(self) -> None:
        self._session.reseed(fresh_seed(self._session.setups[0].seed))

    def _on_seed(self, text: str) -> None:
        try:
            self._session.reseed(int(SEED.check(text)))
        except InputError as error:
            self._session.refused.emit(error)
