"""A table's cells as the file has them, with the chosen columns lit."""

import html
import math
from typing import Any

from PyQt6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PyQt6.QtWidgets import QHeaderView, QTableView, QWidget

from viz.canvas.style import CHANGE, MUTED
from viz.files.tables import Table
from viz.window import theme
from viz.window.features.data_import.own_table import Picks

_ROOT = QModelIndex()
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_LONGEST_SHOWN = 300  # characters
_WIDEST, _MOST_MEASURED = 190, 40


class _Model(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.table: Table | None = None
        self.picks = Picks()

    def rowCount(self, parent: QModelIndex = _ROOT) -> int:
        return 0 if self.table is None else len(self.table)

    def columnCount(self, parent: QModelIndex = _ROOT) -> int:
        return 0 if self.table is None else len(self.table.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if self.table is None:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(self.table.lines[section]) if role == _Role.DisplayRole else None
        return self._look(self.table.columns[section].name, section, role)

    def data(self, index: QModelIndex, role: int = _Role.DisplayRole) -> Any:
        assert self.table is not None
        column = self.table.columns[index.column()]
        numbers = column.name in self.picks.columns
        used = numbers or column.name == self.picks.label
        if role == _Role.BackgroundRole and used:
            value = None if column.values is None else column.values[index.row()]
            lacking = numbers and (value is None or not math.isfinite(value))
            return theme.current().colour(CHANGE, 0.22) if lacking else theme.current().colour("wash")
        if role == _Role.ForegroundRole and not used:
            return theme.current().colour(MUTED)
        return self._look(column.text(index.row()), index.column(), role)

    def _look(self, text: str, place: int, role: int) -> Any:
        assert self.table is not None
        if role == _Role.TextAlignmentRole:
            side = _Align.AlignLeft if self.table.columns[place].values is None else _Align.AlignRight
            return side | _Align.AlignVCenter
        text = text[:_LONGEST_SHOWN]
        if role == _Role.ToolTipRole and text:  # a tooltip is rich text
            return f"<qt>{html.escape(text)}</qt>"
        return text if role == _Role.DisplayRole else None


class TablePreview(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.cells = _Model(self)
        self.setModel(self.cells)
        self.setAccessibleName("The table")
        self.setFont(theme.current().font(12))
        self.setWordWrap(False)
        self.setCornerWidget(QWidget())
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        rows, headings = self.verticalHeader(), self.horizontalHeader()
        assert rows is not None and headings is not None
        self._headings = headings
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(22)
        rows.setDefaultAlignment(_Align.AlignRight | _Align.AlignVCenter)
        headings.setTextElideMode(Qt.TextElideMode.ElideRight)
        headings.setResizeContentsPrecision(30)

    def show_table(self, table: Table | None) -> None:
        self.cells.beginResetModel()
        self.cells.table, self.cells.picks = table, Picks()
        self.cells.endResetModel()
        for place in range(min(self.cells.columnCount(), _MOST_MEASURED)):
            needed = max(self.sizeHintForColumn(place) + 12, self._headings.sectionSizeHint(place) + 6, 56)
            self.setColumnWidth(place, min(needed, _WIDEST))

    def light(self, picks: Picks) -> None:
        self.cells.picks = picks
        if viewport := self.viewport():
            viewport.update()
