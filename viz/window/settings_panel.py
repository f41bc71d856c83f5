"""The card with the algorithm's settings and the choice of data."""

import random
from collections.abc import Callable

from PyQt6.QtWidgets import QFrame, QWidget

from viz.engine.errors import InputError
from viz.lessons.lesson import Lesson
from viz.lessons.parameters import SEED, Control
from viz.window.controls import NUMBER_WIDTH, Field, ParameterRow, add_row, new_grid
from viz.window.session import Session
from viz.window.widgets import Tabs, button, clear, column, label, panel, row, scrolling, styled


def fresh_seed(old: int) -> int:
    """Short enough to read out to a class."""
    return (old + random.randint(1, 999)) % 1000


class SettingsPanel(QFrame):
    def __init__(self, session: Session, data_page: QWidget) -> None:
        super().__init__()
        self.rows: dict[str, ParameterRow] = {}
        self._session = session
        self._program: Lesson | None = None
        self._grid, self._actions = new_grid(), row(spacing=4)
        self._offered: list[str] = []
        page = panel(column(self._actions, self._grid, None, spacing=6))
        self.tabs = Tabs({"Settings": scrolling(page), "Data": scrolling(data_page)})
        styled(self, "card").setLayout(column(self.tabs, margins=(12, 9, 6, 6)))
        session.player.moved.connect(self._on_moved)

    def _on_moved(self) -> None:
        assert self._session.player.snapshot
        frame = self._session.player.snapshot.frame
        program = frame.program
        if program is not self._program:
            if self._program is None or program.name != self._program.name:
                self._build(program)
            self._program, controls = program, program.controls()
            for name, line in self.rows.items():
                automatic = name not in program.given if line.parameter.default is None else None
                line.show_value(program.settings[name], automatic, controls.get(name, Control()))
            self.seed.show_text(str(program.seed))
            for widget in self._seed_row:
                widget.setVisible(program.random and not (program.data_optional and program.has_data))
        if (offered := list(program.actions(frame))) != self._offered:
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

        return act

    def _build(self, lesson: Lesson) -> None:
        clear(self._grid)
        self.rows = {
            parameter.name: ParameterRow(parameter, self._session, self._grid) for parameter in lesson.parameters
        }
        self.seed = Field("Seed", self._on_seed, NUMBER_WIDTH)
        self.reroll = button("New draws", self._on_reroll, "link", SEED.help)
        self._seed_row = label("Seed"), panel(row(None, self.reroll, self.seed, spacing=4))
        add_row(self._grid, *self._seed_row)
        self.tabs.offer("Data", lesson.needs is not None)

    def _on_reroll(self) -> None:
        self._session.reseed(fresh_seed(self._session.setups[0].seed))

    def _on_seed(self, text: str) -> None:
        try:
            self._session.reseed(int(SEED.check(text)))
        except InputError as error:
            self._session.refused.emit(error)
