"""The dialog in which a table is looked over, its columns are chosen, and the reader is overruled."""

from collections.abc import Callable, Sequence
from typing import Any

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QSizePolicy

from viz.engine.errors import InputError, Progress
from viz.engine.numbers import counted
from viz.engine.setup import Setup
from viz.files.tables import Ambiguous, Overrulings, Role, Table, read_again, read_table
from viz.lessons.registry import LESSONS
from viz.runs.data_notes import rows_in
from viz.window.context import Context
from viz.window.features.data_import.data_dialog import DataDialog
from viz.window.features.data_import.fitting import Fit, best_fit, fit, in_full, needs_in
from viz.window.features.data_import.offers import Offer, advice, at_fault, offers
from viz.window.features.data_import.own_table import Picks
from viz.window.features.data_import.pickers import Pickers
from viz.window.features.data_import.table_card import TableCard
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
        self.card, self.pickers = TableCard(), Pickers(needs_in(setups))
        self.cells = self.card.cells
        self._picks = picks and in_full(picks, needs_in(setups))  # the user's own, which outlast a change of rows
        self.notes = label(kind="muted", wrap=True)
        self.notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._waiting = Waiting(self)
        self._arrange()
        self.pickers.picked.connect(self._pick)
        self.pickers.sheet_picked.connect(self._read_sheet)
        self.cells.overruled.connect(self._read_again)
        self.cells.role_picked.connect(self._set_role)
        self.finished.connect(self._stop)
        self._show_table(table)

    def _arrange(self) -> None:
        top = row(self.name, self.shape)
        top.setStretchFactor(self.name, 1)
        notes = scrolling(self.notes)
        side = panel(column(self.pickers, notes, self._waiting, spacing=10))
        side.setFixedWidth(230)
        self.preview.setMinimumWidth(200)  # so that the dialog fits a projector 1024 pixels wide
        middle = row(side, self.card, self.preview, spacing=10)
        middle.setStretchFactor(self.card, 7)
        middle.setStretchFactor(self.preview, 3)
        self.lay_out(top, middle, 1260, 600)
        self.pickers.roles[0].setFocus()

    def _show_table(self, table: Table, in_place: bool = False) -> None:
        self._table = table
        self.name.setText(table.name)
        self.shape.setText(f"{counted(len(table), 'row')}, {counted(len(table.columns), 'column')}")
        self.cells.show_table(table, in_place)
        self.pickers.show_table(table)
        self.pickers.allow_columns(True)
        if self._picks is None:
            self._work("Choosing columns…", lambda _: best_fit(table, self._setups, Picks()), self._on_fit)
        else:
            self._pick(self._picks)

    def _pick(self, picks: Picks) -> None:
        table, self._picks = self._table, picks
        self.pickers.show_picks(picks)
        self._work("Checking the columns…", lambda _: fit(table, self._setups, picks), self._on_fit)

    def _on_fit(self, found: Fit) -> None:
        self.show_fit(self._table, found)
        if table := self.cells.cells.table:
            self.card.offer(offers(table, found))
            self.show_problem(advice(table, found))
            if faulty := at_fault(table, found):
                self.cells.reveal_fault(faulty)
        self.pickers.show_picks(found.picks)
        self.cells.light(found)
        data = found.data
        self.summary.setText("" if data is None else f"{rows_in(data)} {found.remark}".strip())
        notes = self._table.notes if data is None else data.notes
        self.notes.setText("\n\n".join([*notes, self._table.credit]).strip())

    def _set_role(self, place: int, role: Role) -> None:
        """Roles decide the default columns, so those are chosen afresh."""
        self._picks, wanted = None, self.cells.cells.wanted
        if wanted == self._table.overrulings:
            self._show_table(self._table.with_role(place, role), in_place=True)
        else:
            self._read_again(wanted.with_role(place, role))

    def _read_again(self, overrulings: Overrulings) -> None:
        earlier = self._table

        def show(table: Table | InputError) -> None:
            if isinstance(table, InputError):
                self._refuse(table)
                return
            if _outline(table) != _outline(earlier):
                self._picks = None
            self._show_table(table, in_place=True)

        self.cells.expect(overrulings)
        self._read("Reading the table again…", lambda progress: read_again(earlier, overrulings, progress), show)

    def _refuse(self, error: InputError) -> None:
        """The table stays as it was."""
        table, picks = self._table, self._picks
        self.cells.expect(table.overrulings)
        self.pickers.allow_columns(True)

        def show(found: Fit) -> None:
            self._on_fit(found)
            if isinstance(error, Ambiguous):
                self.card.offer([Offer("To go on", error.remedies)])
            self.show_problem(f"Nothing has changed. {error}")

        self._work("Checking the columns…", lambda _: fit(table, self._setups, picks or Picks()), show)

    def _read_sheet(self, sheet: str) -> None:
        path, name, self._picks = self._table.path, self._table.name, None
        assert path is not None
        self.cells.show_table(None)
        self.card.offer([])
        self._read("Reading the sheet…", lambda progress: read_table(path, sheet, progress, name=name), self._on_sheet)

    def _on_sheet(self, table: Table | InputError) -> None:
        if isinstance(table, Table):
            self._show_table(table)
            return
        self._on_fit(Fit(Picks(), problem=str(table)))
        for words in (self.shape, self.notes):
            words.clear()

    def _read(self, text: str, read: Callable[[Progress], Table], then: Callable[[Table | InputError], None]) -> None:
        def work(progress: Progress) -> Table | InputError:
            try:
                return read(progress)
            except InputError as error:
                return error

        self.pickers.allow_columns(False)
        self._work(text, work, then)

    def _work(self, text: str, work: Callable[[Progress], Any], then: Callable[[Any], object]) -> None:
        self._stop()
        self.withhold()
        self._task = self._context.messages.run_task(text, work, then)
        self._task.failed.connect(self.reject)  # or else it would hide the window's report
        self._waiting.watch(text, self._task.share, self.reject)

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()


def _outline(table: Table) -> tuple[object, ...]:
    """What a choice of columns rests on."""
    return tuple(column.name for column in table.columns), table.overrulings.roles
