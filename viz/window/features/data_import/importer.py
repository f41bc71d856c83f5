"""From a file, a paste or typed points to a run. Nothing changes until the run has taken the new data."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PyQt6.QtCore import QObject
from PyQt6.QtWidgets import QApplication, QDialog, QFileDialog

from viz.engine.dataset import Dataset
from viz.engine.errors import Progress
from viz.engine.setup import Bundled, Setup
from viz.files.bundled import load_bundled
from viz.files.demos import KeptTable
from viz.files.tables import AUTOMATIC, SUFFIXES, Ambiguous, Overrulings, Table
from viz.files.tables.wording import listed
from viz.files.work.typed import Cells
from viz.lessons.registry import FIRST_LESSON, LESSONS, lesson_named
from viz.runs.setups import all_with_data
from viz.window.context import Context
from viz.window.features.data_import import kept_tables
from viz.window.features.data_import.arrivals import Arrival, arrival_of
from viz.window.features.data_import.fitting import Fit, best_fit, bundled_as, own_picks
from viz.window.features.data_import.import_dialog import ImportDialog
from viz.window.features.data_import.kept_tables import Opened
from viz.window.features.data_import.own_table import OwnTable, Picks
from viz.window.features.data_import.table_list import TableList
from viz.window.features.data_import.typed import Draft
from viz.window.features.data_import.typing_dialog import TypingDialog
from viz.window.playback.tasks import Task

_ELSEWHERE = f"Choose a lesson that takes data, such as {LESSONS[FIRST_LESSON].title}"


class Importer(QObject):
    def __init__(self, context: Context, own: OwnTable, tables_changed: Callable[[], object]) -> None:
        super().__init__(context.window)
        self._context, self._session, self._own = context, context.session, own
        self._shelf, self._tables_changed = context.work.tables, tables_changed
        self._last: Opened | None = None  # so that a table is not read again for each lesson
        self._offered: set[tuple[str, str]] = set()  # lessons, and the keys of tables
        self._reading: Task | None = None
        self._fitting: Task | None = None
        self._dialog: QDialog | None = None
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
                read = partial(kept_tables.from_file, path, overrulings, self._shelf.all())
                self._read(path.name, read, self._offer).failed.connect(offer_remedy)
        elif arrival.link:
            messages.warn("That is a link, and steplab never uses the network. Save the file, then open it.")
        elif arrival.text.strip():
            read = partial(kept_tables.from_paste, arrival.text, overrulings, self._shelf.all())
            self._read("the pasted cells", read, self._offer).failed.connect(offer_remedy)
        else:
            messages.tell("There is no table to paste. Copy some cells in a spreadsheet first.")

    def type_points(self) -> None:
        if not (shown := self._context.player.snapshot):
            return
        program = shown.frame.program
        if program.needs is None:
            self._context.messages.tell(f"{_takes_none(self._lesson)} {_ELSEWHERE}.")
            return
        present = program.data if program.has_data else None
        cells = self._context.work.typed[self._lesson]
        left, due = cells.take(), self._context.scribe.due
        draft = Draft(left.names, left.rows) if left.rows else None
        dialog = TypingDialog(self._context.window, shown.setups, present, draft)

        def keep_cells(still_open: bool = True) -> None:
            draft = dialog.unused_draft()
            cells.keep(Cells(*draft, interrupted=still_open) if draft else Cells())

        def use(table: Table, data: Dataset) -> None:
            self._use(shown.setups, kept_tables.from_typing(table), table, data)
            cells.keep(Cells())

        due.connect(keep_cells)
        dialog.finished.connect(lambda: due.disconnect(keep_cells))
        dialog.rejected.connect(lambda: keep_cells(still_open=False))
        dialog.chosen.connect(use)
        self._show(dialog)

    def list_tables(self) -> None:
        dialog = TableList(self._context.window, self._shelf, self.use_kept)
        dialog.finished.connect(self._tables_changed)
        self._show(dialog)

    def choose_columns(self) -> None:
        if not (shown := self._context.player.snapshot):
            return
        source = shown.setups[0].data
        if isinstance(source, Bundled):
            ask = partial(self._ask_of_bundled, source, Picks.of(shown.frame.program.data))
            self._read(source.name, lambda _: load_bundled(source.name), ask)
        elif kept := self._shelf.behind(source):
            self._reopen(kept, partial(self._ask, picks=Picks.of(shown.frame.program.data)))

    def use_kept(self, kept: KeptTable) -> None:
        if not self._session.setups:
            return
        if lesson_named(self._lesson).needs is None:
            self._wait(kept, self._lesson)
            return
        setups = self._session.setups

        def use(opened: Opened, found: Fit) -> None:
            if found.problem:
                self._ask(opened, found.picks)
            else:
                self._run(opened.kept, found, setups)

        self._fit(kept, setups, use)

    def carry_to(self, lesson: str) -> bool:
        """Open a lesson on the user's table, if they have not worked in it. False leaves it to be opened as usual."""
        kept, keeper = self._own.following, self._context.keeper
        assert kept is not None
        self._stop_fitting()
        if lesson_named(lesson).needs is None:
            self._wait(kept, lesson)
            return False
        if self._context.work.facts(lesson).touched:
            keeper.open_lesson(lesson, partial(self._offer_in, lesson, kept))
            return True
        setups = (Setup(lesson),)

        def arrive(opened: Opened, found: Fit) -> None:
            if not found.problem:
                self._run(kept, found, setups)
                return
            self._own.wait_in(lesson, kept)
            keeper.open_lesson(lesson)
            text = f"“{kept.name}” does not suit this lesson."
            self._context.messages.tell(text, "See why…", lambda: self._offer(opened))

        def go_without(error: Exception) -> None:
            keeper.open_lesson(lesson, partial(self._context.messages.report, error))

        self._fit(kept, setups, arrive).failed.connect(go_without)
        return True

    # The steps

    def _offer_in(self, lesson: str, kept: KeptTable) -> None:
        in_use = self._shelf.behind(self._session.setups[0].data) if self._session.setups else None
        if in_use is None:
            self._own.wait_in(lesson, kept)
        if (in_use is None or in_use.key != kept.key) and (lesson, kept.key) not in self._offered:
            self._offered.add((lesson, kept.key))
            text = f"{LESSONS[lesson].title} is as you left it, without your table “{kept.name}”."
            self._context.messages.tell(text, "Use that table here", partial(self.use_kept, kept))

    def _read(self, name: str, work: Callable[[Progress], Any], then: Callable[[Any], Any]) -> Task:
        if self._reading:
            self._reading.cancel()
        self._reading = self._context.messages.run_task(f"Reading {name}…", work, then)
        return self._reading

    def _opened(self, kept: KeptTable, progress: Progress) -> Opened:
        last = self._last
        if last is None or (last.kept.key, last.kept.overrulings) != (kept.key, kept.overrulings):
            last = self._last = kept_tables.from_shelf(self._shelf, kept, progress)
        if last.table.path:  # the dialog reads the kept copy again
            self._shelf.write_content(kept)
        return last._replace(kept=kept)

    def _reopen(self, kept: KeptTable, then: Callable[[Opened], Any]) -> None:
        self._read(kept.name, partial(self._opened, kept), then)

    def _fit(self, kept: KeptTable, setups: Sequence[Setup], then: Callable[[Opened, Fit], Any]) -> Task:
        def work(progress: Progress) -> tuple[Opened, Fit]:
            opened = self._opened(kept, progress)
            return opened, best_fit(opened.table, setups, Picks(kept.columns, kept.label))

        self._stop_fitting()
        self._fitting = self._context.messages.run_task(f"Reading {kept.name}…", work, lambda found: then(*found))
        return self._fitting

    def _stop_fitting(self) -> None:
        if self._fitting:
            self._fitting.cancel()
        self._fitting = None

    def _offer(self, opened: Opened) -> None:
        if not self._session.setups:
            self._keep(opened)
        elif lesson_named(self._lesson).needs is None:
            self._wait(self._keep(opened), self._lesson)
        else:
            self._ask(opened, None)

    def _keep(self, opened: Opened, picks: Picks | None = None) -> KeptTable:
        kept = opened.keep(self._shelf, picks)
        copy = self._shelf.place_of(kept) if opened.table.path else None  # the file itself may be moved or deleted
        self._last = Opened(replace(opened.table, name=kept.name, path=copy), kept)
        return kept

    def _wait(self, kept: KeptTable, lesson: str) -> None:
        self._own.wait_in(lesson, kept)
        self._context.messages.tell(f"{_takes_none(lesson)} {_ELSEWHERE}, to use {kept.name}.")

    def _ask(self, opened: Opened, picks: Picks | None) -> None:
        setups = self._session.setups
        dialog = ImportDialog(self._context, opened.table, setups, picks)
        dialog.chosen.connect(partial(self._use, setups, opened))
        self._show(dialog)

    def _ask_of_bundled(self, source: Bundled, picks: Picks, table: Table) -> None:
        setups = self._session.setups
        dialog = ImportDialog(self._context, table, setups, picks)
        dialog.chosen.connect(lambda _, data: self._session.open(all_with_data(setups, bundled_as(source, data))))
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

    def _use(self, setups: Sequence[Setup], opened: Opened, table: Table, data: Dataset) -> None:
        """In the runs that the data was checked for, even if another lesson has since loaded behind the dialog."""
        kept = self._keep(opened._replace(table=table), own_picks(table, setups, data))
        self._session.open(all_with_data(setups, kept.marking(data)))

    def _run(self, kept: KeptTable, found: Fit, setups: Sequence[Setup]) -> None:
        assert found.data is not None
        self._session.open(all_with_data(setups, kept.marking(found.data)))
        chosen, used = kept.columns, found.picks.columns
        if not chosen or used[: len(chosen)] != chosen[: len(used)]:
            text = f"From {kept.name}, this lesson uses {listed(used, most=6)}."
            self._context.messages.tell(text, "Choose columns…", self.choose_columns)

    def _on_chosen(self, lesson: str) -> None:
        if self._session.setups and lesson == self._lesson:
            self._stop_fitting()


def _takes_none(lesson: str) -> str:
    return f"{LESSONS[lesson].title} takes no table: its numbers are settings."
