"""The dialog in which a few points are typed, to follow an exercise from a book."""

from collections.abc import Sequence

from PyQt6.QtWidgets import QWidget

from viz.engine.dataset import Dataset
from viz.engine.errors import InputError
from viz.engine.numbers import counted
from viz.engine.setup import Setup
from viz.lessons.registry import LESSONS
from viz.window.features.data_import import typed
from viz.window.features.data_import.data_dialog import DataDialog
from viz.window.features.data_import.fitting import fit, needs_in
from viz.window.features.data_import.grid import Grid
from viz.window.keys import with_own_keys
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label
from viz.window.widgets.layouts import column, panel, row

_KEYS = with_own_keys(
    "Enter or Tab goes to the next cell. Ctrl+V pastes, Ctrl+Z undoes, and Ctrl+Enter uses the points."
)


class TypingDialog(DataDialog):
    def __init__(
        self, window: QWidget, setups: Sequence[Setup], present: Dataset | None, draft: typed.Draft | None
    ) -> None:
        super().__init__(window, f"Points for {LESSONS[setups[0].lesson].title}", "Use these points")
        self._setups, self._needs = setups, needs_in(setups)
        self._present = typed.draft_of(present, self._needs)
        self._fault: InputError | None = None
        blank = typed.blank(self._needs)
        self.grid = Grid(draft or self._present or blank)
        tip = with_own_keys("Empty the grid (Ctrl+Z brings it back)")
        self.clear = button("Clear", lambda: self._fill(blank), "link", tip)
        tip = "Fill the grid with the points that the run has now"
        self.refill = button("Fill from the run", lambda: self._fill(self._present), "link", tip)
        self.widen = button("Add a column", self._widen, "link")
        for link in (self.clear, self.refill, self.widen):
            link.setAutoDefault(False)
        cells = panel(row(self.grid, margins=(6, 6, 4, 4)), "card")
        left = column(cells, row(self.clear, self.refill, self.widen, None, spacing=2), spacing=4)
        middle = row(left, self.preview, spacing=10)
        middle.setStretchFactor(left, 1)
        middle.setStretchFactor(self.preview, 1)
        self.lay_out(
            column(label("Type points", "brand"), label(_KEYS, "muted", wrap=True), spacing=2), middle, 840, 520
        )
        self.refill.setVisible(self._present is not None)
        self.widen.setVisible(self._needs.more)
        self.grid.edited.connect(self._check)
        self.grid.currentCellChanged.connect(self._show_fault)
        self.grid.pasted.connect(self._paste)
        self.grid.entered_all.connect(self.accept)
        self.grid.setFocus()
        self._check()

    def unused_draft(self) -> typed.Draft | None:
        """What was typed here, if anything was."""
        draft = self.grid.as_typed()
        return draft if draft.rows and draft != self._present else None

    def accept(self) -> None:
        self.grid.finish_cell()
        if isinstance(self._fault, typed.BadCell):
            self.grid.setCurrentCell(self._fault.row, self._fault.place)
            self.grid.setFocus()
        if self._fault:
            self.show_problem(str(self._fault))
        super().accept()

    def _fill(self, draft: typed.Draft | None) -> None:
        self.grid.finish_cell()
        self.grid.change(draft or self.grid.draft)
        self.grid.setCurrentCell(0, 0)
        self.grid.setFocus()

    def _widen(self) -> None:
        self.grid.finish_cell()
        draft, place = typed.with_new_column(self.grid.draft, self._needs)
        self._fill(draft)
        self.grid.setCurrentCell(0, place)

    def _paste(self, text: str) -> None:
        grid = self.grid
        top, left = min(((index.row(), index.column()) for index in grid.selectedIndexes()), default=(0, 0))
        try:
            grid.change(typed.pasted_into(grid.draft, self._needs, text, top, left))
        except InputError as error:
            self.show_problem(str(error))

    def _check(self) -> None:
        self._fault = None
        try:
            if not self.grid.draft.rows:
                self.preview.show_data(None)
                raise InputError("Type a point in each row.")
            table, picks = typed.table_of(self.grid.draft, self._needs)
        except InputError as error:
            self._fault = error
            self.withhold()
            self.summary.clear()
        else:
            found = fit(table, self._setups, picks)
            self._fault = InputError(found.problem) if found.problem else None
            self.show_fit(table, found)
            self.summary.setText(f"{counted(len(table), 'point')}. {found.remark}".strip())
        # The cell being typed in may put things right, so the button stays ready.
        self.use.setEnabled(True)
        self._show_fault()

    def _show_fault(self) -> None:
        """A row that is still being typed is not yet at fault."""
        fault, grid = self._fault, self.grid
        unfinished = isinstance(fault, typed.BadCell) and fault.row == grid.currentRow()
        if isinstance(fault, typed.BadCell) and grid.draft.rows[fault.row][fault.place]:
            unfinished = False
        self.show_problem("" if fault is None or unfinished or not grid.draft.rows else str(fault))
