"""A table's rows in the file's order, skipped ones included, as a model for a view."""

import html
import math
from typing import Any, NamedTuple

from PyQt6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt
from PyQt6.QtGui import QColor

from viz.canvas.style import CHANGE, MODEL, MUTED, TEXT
from viz.files.tables import AUTOMATIC, Overrulings, Reason, Skipped, Table
from viz.files.tables.values.cells import is_number
from viz.window import theme
from viz.window.features.data_import.fitting import Fit
from viz.window.features.data_import.own_table import Picks

_ROOT = QModelIndex()
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_LONGEST_SHOWN = 300  # characters
BRIEFLY = {
    Reason.HEADER: "header",
    Reason.ABOVE: "above the data",
    Reason.UNDER_HEADER: "under header",
    Reason.AMONG: "not data",
    Reason.SUMMARY: "summary",
    Reason.BELOW: "below the data",
    Reason.DROPPED: "your choice",
}
MISSING = "missing value"


class RowState(NamedTuple):
    line: int
    why_not: str = ""  # why it is not used, if it is not
    can_switch: bool = True


class TableCells(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.table: Table | None = None
        self.fit = Fit(Picks())
        self.wanted: Overrulings = AUTOMATIC  # ahead of the table's own while it is being read again
        self.current_row = -1

    def rowCount(self, parent: QModelIndex = _ROOT) -> int:
        return 0 if self.table is None else len(self.table) + len(self.table.skipped)

    def columnCount(self, parent: QModelIndex = _ROOT) -> int:
        return 0 if self.table is None else len(self.table.columns)

    def state(self, position: int) -> RowState:
        assert self.table is not None
        table, row = self.table, self.table.in_file_order(position)
        line = row.line if isinstance(row, Skipped) else int(table.lines[row])
        if line in self.wanted.dropped:
            return RowState(line, BRIEFLY[Reason.DROPPED])
        if isinstance(row, Skipped):
            on_its_way = line in self.wanted.kept or row.reason is Reason.DROPPED
            return RowState(line, "" if on_its_way else BRIEFLY[row.reason], table.can_be_read_again)
        if self.fit.gaps is not None and self.fit.gaps[row]:
            # A code such as -999 can be taken as a number after all, but an empty cell cannot.
            texts = [column.text(row) for column in table.columns if column.name in self.fit.picks.columns]
            coded = all(map(is_number, texts)) and line not in self.wanted.kept
            return RowState(line, MISSING, coded and table.can_be_read_again)
        return RowState(line, "", table.can_be_read_again)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if self.table is None:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self._look(self.table.columns[section].name, section, role)
        if role == _Role.DisplayRole:
            state = self.state(section)
            return f"{state.line} {state.why_not}".strip()
        row = self.table.in_file_order(section)
        return f"Skipped: {row.reason.value}" if role == _Role.ToolTipRole and isinstance(row, Skipped) else None

    def data(self, index: QModelIndex, role: int = _Role.DisplayRole) -> Any:
        assert self.table is not None
        position, place = index.row(), index.column()
        column, row = self.table.columns[place], self.table.in_file_order(position)
        if role == _Role.BackgroundRole:
            return self._background(position, place)
        if role == _Role.ForegroundRole:
            return theme.current().colour(MUTED if self.state(position).why_not else TEXT)
        if not isinstance(row, Skipped):
            return self._look(column.text(row), place, role)
        if role == _Role.FontRole:
            return theme.current().font(12, bold=row.reason is Reason.HEADER)
        prose = is_prose(row, self.columnCount())
        if role == _Role.TextAlignmentRole and prose:
            return _Align.AlignLeft | _Align.AlignVCenter
        if prose and place:
            return None
        takes_the_rest = prose or place == self.columnCount() - 1
        cells = row.cells[place:] if takes_the_rest else row.cells[place : place + 1]
        return self._look(" ".join(cells).strip(), place, role)

    def _background(self, position: int, place: int) -> QColor | None:
        assert self.table is not None
        style, picks = theme.current(), self.fit.picks
        column, row = self.table.columns[place], self.table.in_file_order(position)
        as_numbers = column.name in picks.columns
        if column.fault and isinstance(row, int) and row in column.fault.rows:
            return style.colour(CHANGE, 0.45)
        if as_numbers and isinstance(row, int) and (column.values is None or not math.isfinite(column.values[row])):
            return style.colour(CHANGE, 0.22)
        if position == self.current_row:
            return style.colour(MODEL, 0.22)
        if self.state(position).why_not:
            return style.colour(MUTED, 0.14)
        return style.colour("wash") if as_numbers or column.name == picks.label else None

    def _look(self, text: str, place: int, role: int) -> Any:
        assert self.table is not None
        if role == _Role.TextAlignmentRole:
            side = _Align.AlignLeft if self.table.columns[place].values is None else _Align.AlignRight
            return side | _Align.AlignVCenter
        text = text[:_LONGEST_SHOWN]
        if role == _Role.ToolTipRole and text:  # a tooltip is rich text
            return f"<qt>{html.escape(text)}</qt>"
        return text if role == _Role.DisplayRole else None


def is_prose(row: Skipped, width: int) -> bool:
    """Whether it is a title or a note, which may run across the columns."""
    remark = row.reason in (Reason.ABOVE, Reason.UNDER_HEADER, Reason.AMONG, Reason.BELOW)
    return remark and (len(row.cells) < width or not any(row.cells[1:]))
