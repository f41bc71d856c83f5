"""The card behind More: the settings that are not in the strip, and the data's."""

import random

from PyQt6.QtWidgets import QFrame, QSizePolicy, QWidget

from viz.engine.errors import InputError
from viz.engine.seeds import Seed, seed_number
from viz.kit.lesson import Lesson
from viz.kit.parameters import SEED
from viz.window.panels.controls import SEED_WIDTH, Field, ParameterRow, new_form, show_setting
from viz.window.panels.settings_strip import SettingsStrip
from viz.window.playback.session import Session
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import Snug, clear, column, panel, row
from viz.window.widgets.tabs import Tabs


def fresh_seed(old: Seed) -> int:
    """Short enough to read out to a class."""
    return (seed_number(old) + random.randint(1, 999)) % 1000


class SettingsPanel(QFrame):
    def __init__(self, session: Session, strip: SettingsStrip, data_page: QWidget) -> None:
        super().__init__()
        self._rows: dict[str, ParameterRow] = {}
        self._session, self._strip = session, strip
        self._program: Lesson | None = None  # that the rows show
        self._newest: Lesson | None = None
        self._form = new_form()
        self._applying: list[str] = []
        self._nothing_more = label("Every setting is in the strip.", "muted", wrap=True)
        page = panel(column(self._form, self._nothing_more, None, spacing=0))
        self._pages = Snug(page), Snug(data_page)
        self.tabs = Tabs(self, dict(zip(("Settings", "Data"), self._pages, strict=True)))
        self.close_button = button("Close", strip.more.click, "link")
        self.tabs.bar.addWidget(self.close_button)
        styled(self, "card").setLayout(column(self.tabs, margins=(12, 8, 6, 8)))
        self.tabs.pages.currentChanged.connect(self._fit_page)
        self._fit_page()
        self.hide()
        session.restated.connect(self._on_restated)
        strip.refitted.connect(self._show_rows)

    def _fit_page(self) -> None:
        """The card is only as tall as the page on show."""
        for page in self._pages:
            policy, shown = QSizePolicy.Policy, page is self.tabs.pages.currentWidget()
            page.setSizePolicy(policy.Preferred, policy.Preferred if shown else policy.Ignored)

    @property
    def rows(self) -> dict[str, ParameterRow]:
        self._catch_up()
        return self._rows

    def setVisible(self, visible: bool) -> None:
        if visible:
            self._catch_up()
        super().setVisible(visible)

    def _on_restated(self, program: Lesson) -> None:
        """While it is hidden, its rows would only slow the start and each move of a drag."""
        self._newest = program
        if not self.isHidden():
            self._catch_up()

    def _catch_up(self) -> None:
        old, program, self._newest = self._program, self._newest, None
        if program is None:
            return
        if old is None or (program.name, program.code_parameters) != (old.name, old.code_parameters):
            self._build(program)
        self._program = program
        self._applying = [name for name, line in self._rows.items() if show_setting(line, program)]
        self.seed.show_text(str(program.inputs.seed))
        self._show_rows()

    def _show_rows(self) -> None:
        if not (program := self._program):
            return
        for name, line in self._rows.items():
            line.set_visible(name in self._applying and name not in self._strip.shown)
        self._form.setRowVisible(self._seed_row, program.random and not (program.data_optional and program.has_data))
        has_settings = any(map(self._form.isRowVisible, range(self._form.rowCount())))
        self._nothing_more.setVisible(not has_settings)
        self.tabs.offer("Settings", has_settings or program.needs is None)

    def _build(self, lesson: Lesson) -> None:
        clear(self._form)
        while self._form.rowCount():
            self._form.removeRow(0)
        self._rows = {
            parameter.name: ParameterRow(parameter, self._session, self._form) for parameter in lesson.all_parameters
        }
        self.seed = Field("Seed", self._on_seed, SEED_WIDTH)
        self.reroll = button("New draws", self._on_reroll, "link", SEED.help)
        self._seed_row = panel(row(label("Seed", "name"), None, self.reroll, self.seed, spacing=4))
        self._form.addRow(self._seed_row)  # across both columns, since a long name can leave the second narrow
        self.tabs.offer("Data", lesson.needs is not None)

    def _on_reroll(self) -> None:
        self._session.reseed(fresh_seed(self._session.explained_setup.seed))

    def _on_seed(self, text: str) -> None:
        try:
            self._session.reseed(SEED.check(text))
        except InputError as error:
            self._session.refused.emit(error)
