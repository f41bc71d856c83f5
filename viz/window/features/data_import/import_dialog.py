"""The dialog in which a table is looked over and its columns are chosen."""

from collections.abc import Callable, Sequence
from typing import Any

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QSizePolicy

from viz.engine.errors import InputError, Progress
from viz.engine.numbers import counted
from viz.engine.setup import Setup
from viz.files.tables import Table
from viz.lessons.registry import LESSONS
from viz.window.context import Context
from viz.window.features.data_import.data_dialog import DataDialog
from viz.window.features.data_import.fitting import Fit, best_fit, fit, needs_in
from viz.window.features.data_import.kept_tables import read_named
from viz.window.features.data_import.own_table import Picks
from viz.window.features.data_import.pickers import Pickers
from viz.window.features.data_import.table_preview import TablePreview
from viz.window.playback.tasks import Task
from viz.window.widgets.labels import label
from viz.window.widgets.layouts import column, panel, row, scrolling
from viz.window.widgets.toast import Waiting


class ImportDialog(DataDialog):
    def __init__(self, context: Context, table: Table, setups: Sequence[Setup], picks: Picks | None) -> None:
        """With no picks, it starts from the table's default columns."""
        super().__init__(context.window, f"Data for {LESSONS[setups[0].lesson].title}", "Use this data")
        self._context, self._table, self._setups = context, table, setups
        self._task: Task | None = None
        self.name, self.shape = label(kind="brand"), label(kind="muted")
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.cells, self.pickers = TablePreview(), Pickers(needs_in(setups))
        self.notes = label(kind="muted", wrap=True)
        self.notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._arrange()
        self._waiting = Waiting(self)
        self.pickers.picked.connect(self._pick)
        self.pickers.sheet_picked.connect(self._read_sheet)
        self.finished.connect(self._stop)
        self._show_table(table, picks)

    def _arrange(self) -> None:
        top = row(self.name, self.shape)
        top.setStretchFactor(self.name, 1)
        notes = scrolling(self.notes)
        side = panel(column(self.pickers, notes, spacing=10))
        side.setFixedWidth(240)
        cells = panel(row(self.cells, margins=(6, 6, 4, 4)), "card")
        middle = row(side, cells, self.preview, spacing=10)
        middle.setStretchFactor(cells, 6)
        middle.setStretchFactor(self.preview, 5)
        self.lay_out(top, middle, 1160, 560)
        self.pickers.roles[0].setFocus()

    def _show_table(self, table: Table, picks: Picks | None = None) -> None:
        self._table = table
        self.name.setText(table.name)
        self.shape.setText(f"{counted(len(table), 'row')}, {counted(len(table.columns), 'column')}")
        self.cells.show_table(table)
        self.pickers.show_table(table)
        self.pickers.allow_columns(True)
        if picks is None:
            self._work("Choosing columns…", lambda _: best_fit(table, self._setups, Picks()), self._on_fit)
        else:
            self._pick(picks)

    def _pick(self, picks: Picks) -> None:
        table = self._table
        self.pickers.show_picks(picks)
        self._work("Checking the columns…", lambda _: fit(table, self._setups, picks), self._on_fit)

    def _on_fit(self, found: Fit) -> None:
        self.show_fit(self._table, found)
        self.pickers.show_picks(found.picks)
        self.cells.light(found.picks)
        data, summary = found.data, ""
        if data is not None:
            dropped = f"{data.dropped:,} dropped for missing values" if data.dropped else "none dropped"
            summary = f"{counted(len(data), 'row')} used; {dropped}. {found.remark}"
        self.summary.setText(summary.strip())
        notes = self._table.notes if data is None else data.notes
        self.notes.setText("\n".join([*notes, self._table.credit]).strip())

    def _read_sheet(self, sheet: str) -> None:
        path, name = self._table.path, self._table.name
        assert path is not None

        def read(progress: Progress) -> Table | str:
            try:
                return read_named(path, name, sheet, progress)
            except InputError as error:
                return str(error)

        self.pickers.allow_columns(False)
        self._work("Reading the sheet…", read, self._on_sheet)

    def _on_sheet(self, table: Table | str) -> None:
        if isinstance(table, Table):
            self._show_table(table)
            return
        self._on_fit(Fit(Picks(), problem=table))
        self.cells.show_table(None)
        for words in (self.shape, self.notes):
            words.clear()

    def _work(self, text: str, work: Callable[[Progress], Any], then: Callable[[Any], object]) -> None:
        self._stop()
        self.withhold()
        self._task = self._context.messages.run_task(text, work, then)
        self._task.failed.connect(self.reject)  # or else it would hide the window's report
        self._waiting.watch(text, self._task.share, self.reject)

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()
