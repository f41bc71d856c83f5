"""From a file, a paste or typed points to a run. Nothing changes until the run has taken the new data."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PyQt6.QtCore import QObject
from PyQt6.QtWidgets import QApplication, QDialog, QFileDialog

from viz.engine.dataset import Dataset, Needs
from viz.engine.errors import Progress
from viz.engine.setup import Bundled, Setup
from viz.files.bundled import load_bundled
from viz.files.tables import AUTOMATIC, SUFFIXES, Ambiguous, Overrulings, Table, parse_table, read_table
from viz.files.tables.wording import listed
from viz.lessons.registry import FIRST_LESSON, LESSONS, lesson_named
from viz.runs.setups import with_data
from viz.window.context import Context
from viz.window.features.data_import.arrivals import Arrival, arrival_of
from viz.window.features.data_import.fitting import Fit, best_fit, bundled_as
from viz.window.features.data_import.import_dialog import ImportDialog
from viz.window.features.data_import.own_table import OwnTable, Picks
from viz.window.features.data_import.typed import Draft
from viz.window.features.data_import.typing_dialog import TypingDialog
from viz.window.playback.tasks import Task

_PASTED = "Pasted table"
_ELSEWHERE = f"Choose a lesson that takes data, such as {LESSONS[FIRST_LESSON].title}"


class Importer(QObject):
    def __init__(self, context: Context, own: OwnTable) -> None:
        super().__init__(context.window)
        self._context, self._session, self._own = context, context.session, own
        self._reading: Task | None = None
        self._fitting: Task | None = None
        self._dialog: QDialog | None = None
        self._drafts: dict[Needs, Draft] = {}  # typed, and not yet used
        context.hooks.lesson_chosen.connect(self._on_chosen)

    @property
    def _lesson(self) -> str:
        return self._session.setups[0].lesson

    # Ways in

    def ask_for_file(self) -> None:
        openers, remembered = self._context.hooks.file_openers, self._context.preferences
        patterns = " ".join(f"*{suffix}" for suffix in (*SUFFIXES, *openers))
        kinds = f"{'Tables and steplab files' if openers else 'Tables'} ({patterns});;All files (*)"
        folder = remembered.value("table folder", "", str)
        name, _ = QFileDialog.getOpenFileName(self._context.window, "Open", folder, kinds)
        if name:
            remembered.setValue("table folder", str(Path(name).parent))
            self.take(Arrival((Path(name),)))

    def paste(self) -> None:
        clipboard = QApplication.clipboard()
        self.take(arrival_of(clipboard.mimeData() if clipboard else None))

    def take(self, arrival: Arrival, overrulings: Overrulings = AUTOMATIC) -> None:
        messages = self._context.messages

        def offer_remedy(error: Exception) -> None:
            if isinstance(error, Ambiguous):
                remedy = error.remedies[0]
                messages.warn(str(error), remedy.title, partial(self.take, arrival, remedy.overrulings))

        if len(arrival.files) > 1:
            messages.warn(f"That is {len(arrival.files):,} files. Open one at a time.")
        elif arrival.files:
            path = arrival.files[0]
            if opener := self._context.hooks.file_openers.get(path.suffix.lower()):
                opener(path)
            else:
                read = partial(read_table, path, None, overrulings=overrulings)
                self._read(path.name, read, self._offer).failed.connect(offer_remedy)
        elif arrival.link:
            messages.warn("That is a link, and steplab never uses the network. Save the file, then open it.")
        elif arrival.text.strip():
            read = partial(parse_table, arrival.text, _PASTED, overrulings=overrulings)
            self._read("the pasted cells", read, self._offer).failed.connect(offer_remedy)
        else:
            messages.tell("There is no table to paste. Copy some cells in a spreadsheet first.")

    def type_points(self) -> None:
        if not (shown := self._context.player.snapshot):
            return
        program = shown.frame.program
        if (needs := program.needs) is None:
            self._context.messages.tell(f"{_takes_none(self._lesson)} {_ELSEWHERE}.")
            return
        present = program.data if program.has_data else None
        dialog = TypingDialog(self._context.window, shown.setups, present, self._drafts.pop(needs, None))

        def keep_draft() -> None:
            if draft := dialog.unused_draft():
                self._drafts[needs] = draft

        dialog.chosen.connect(partial(self._use, shown.setups, None))
        dialog.rejected.connect(keep_draft)
        self._show(dialog)

    def choose_columns(self) -> None:
        source, shown = self._session.table_in_use(), self._context.player.snapshot
        if source is None or shown is None:
            return
        picks = Picks.of(shown.frame.program.data)
        if isinstance(source, Table):
            self._ask(source, picks)
        else:
            self._read(source.name, lambda _: load_bundled(source.name), lambda table: self._ask(table, picks, source))

    def use_table_again(self) -> None:
        if (table := self._session.table) is None:
            return

        def use(found: Fit) -> None:
            if found.problem:
                self._ask(table, found.picks)
            else:
                self._run(table, found, self._session.setups)

        self._fit(table, self._session.setups, use)

    def carry_to(self, lesson: str) -> bool:
        """Open a lesson on the user's table. False leaves it to be opened as usual."""
        table, left = self._session.table, self._own.left.get(lesson, ())
        assert table is not None
        self._stop_fitting()
        if left and self._own.origin(left[0].data) is table:
            return False
        if lesson_named(lesson).needs is None:
            self._keep(table, lesson)
            return False
        setups = left or (Setup(lesson),)

        def arrive(found: Fit) -> None:
            if not found.problem:
                self._run(table, found, setups)
                return
            self._own.wait_in(lesson)
            self._session.open_lesson(lesson)
            text = f"{LESSONS[lesson].title} opened without {table.name}. {found.problem}"
            self._context.messages.tell(text, "Choose columns…", lambda: self._offer(table))

        self._fit(table, setups, arrive)
        return True

    # The steps

    def _read(self, name: str, work: Callable[[Progress], Table], then: Callable[[Table], Any]) -> Task:
        if self._reading:
            self._reading.cancel()
        self._reading = self._context.messages.run_task(f"Reading {name}…", work, then)
        return self._reading

    def _fit(self, table: Table, setups: Sequence[Setup], then: Callable[[Fit], Any]) -> None:
        self._stop_fitting()
        picks = self._own.picks(table)
        self._fitting = self._context.messages.run_task(
            "Choosing columns…", lambda _: best_fit(table, setups, picks), then
        )

    def _stop_fitting(self) -> None:
        if self._fitting:
            self._fitting.cancel()
        self._fitting = None

    def _offer(self, table: Table) -> None:
        if not self._session.setups:
            self._session.table = table
        elif lesson_named(self._lesson).needs is None:
            self._session.table = table
            self._keep(table, self._lesson)
        else:
            self._ask(table, None)

    def _keep(self, table: Table, lesson: str) -> None:
        self._own.wait_in(lesson)
        self._context.messages.tell(f"{_takes_none(lesson)} {_ELSEWHERE}, and it will use {table.name}.")

    def _ask(self, table: Table, picks: Picks | None, bundled: Bundled | None = None) -> None:
        setups = self._session.setups
        dialog = ImportDialog(self._context, table, setups, picks)
        dialog.chosen.connect(partial(self._use, setups, bundled))
        self._show(dialog)

    def _show(self, dialog: QDialog) -> None:
        if self._dialog:
            self._dialog.reject()
        self._dialog = dialog
        dialog.finished.connect(self._on_finished)
        dialog.open()

    def _on_finished(self) -> None:
        if self._dialog:
            self._dialog.deleteLater()
        self._dialog = None
        self._context.window.activateWindow()

    def _use(self, setups: Sequence[Setup], bundled: Bundled | None, table: Table, data: Dataset) -> None:
        """In the runs that the data was checked for, even if another lesson has since loaded behind the dialog."""
        if bundled is None:
            self._own.remember(table, data)
            self._own.expect(table, data)
        source = data if bundled is None else bundled_as(bundled, data)
        self._session.open([with_data(setup, source) for setup in setups])

    def _run(self, table: Table, found: Fit, setups: Sequence[Setup]) -> None:
        assert found.data is not None
        self._own.expect(table, found.data)
        self._session.open([with_data(setup, found.data) for setup in setups])
        chosen, used = self._own.picks(table).columns, found.picks.columns
        if not chosen or used[: len(chosen)] != chosen[: len(used)]:
            text = f"From {table.name}, this lesson uses {listed(used, most=6)}."
            self._context.messages.tell(text, "Choose columns…", self.choose_columns)

    def _on_chosen(self, lesson: str) -> None:
        if self._session.setups and lesson == self._lesson:
            self._stop_fitting()


def _takes_none(lesson: str) -> str:
    return f"{LESSONS[lesson].title} takes no table: its numbers are settings."
