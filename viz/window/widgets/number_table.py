"""A read-only table of columns, which copies to a spreadsheet."""

import csv
import io
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PyQt6.QtCore import QAbstractTableModel, QEvent, QModelIndex, Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PyQt6.QtWidgets import QHeaderView, QTableView

from viz.canvas.paint.direction import isolated
from viz.canvas.style import CHANGE
from viz.engine.numbers import short
from viz.files.plain import spreadsheet_cell
from viz.window import theme
from viz.window.widgets.clipboard import copy_text

_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class _Model(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.names: list[str] = []
        self.columns: list[NDArray[Any]] = []
        self.lit: Collection[int] = ()
        self.pointed: int | None = None
        self.digits = 4

    def rowCount(self, parent: QModelIndex = _ROOT) -> int:
        return len(self.columns[0]) if self.columns else 0

    def columnCount(self, parent: QModelIndex = _ROOT) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        is_heading = role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return isolated(self.names[section]) if is_heading else None

    def data(self, index: QModelIndex, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.DisplayRole:
            value = self.columns[index.column()][index.row()].item()
            if isinstance(value, str) or value != value:
                return value if isinstance(value, str) else ""
            return (
                f"{value:,.0f}".replace("-", "−")
                if abs(value) < 1e9 and value == int(value)
                else short(value, self.digits)
            )
        if role == _Role.BackgroundRole and index.row() == self.pointed:
            return theme.current().colour("wash")
        if role == _Role.BackgroundRole and index.row() in self.lit:
            return theme.current().colour(CHANGE, 0.16)
        return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter if role == _Role.TextAlignmentRole else None


class NumberTable(QTableView):
    row_hovered = pyqtSignal(object)
    row_chosen = pyqtSignal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.cells = _Model(self)
        self.setModel(self.cells)
        self.setAccessibleName(name)
        self.setFont(theme.current().font(12))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        rows, headings = self.verticalHeader(), self.horizontalHeader()
        assert rows is not None and headings is not None
        self._headings = headings
        rows.hide()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(22)
        self._headings.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._headings.setHighlightSections(False)
        self._headings.setMinimumSectionSize(24)
        self._headings.setResizeContentsPrecision(20)
        self.entered.connect(lambda index: self.row_hovered.emit(index.row()))
        self.clicked.connect(lambda index: self.row_chosen.emit(index.row()))
        self.activated.connect(lambda index: self.row_chosen.emit(index.row()))

    def show_columns(self, columns: Mapping[str, ArrayLike], digits: int, lit: Collection[int] = ()) -> None:
        cells, same_columns = self.cells, list(columns) == self.cells.names
        if same_columns:
            cells.layoutAboutToBeChanged.emit()
        else:
            cells.beginResetModel()
        cells.names, cells.columns = list(columns), [np.asarray(values) for values in columns.values()]
        cells.lit, cells.digits = set(lit), digits
        if same_columns:
            cells.layoutChanged.emit()
        else:
            cells.endResetModel()
        self._scroll_to_lit()
        # Columns widen but never narrow, so that they do not twitch.
        for place in range(len(columns)):
            needed = max(self.sizeHintForColumn(place) + 4, self._headings.sectionSizeHint(place))
            self.setColumnWidth(place, max(needed, self.columnWidth(place) if same_columns else 0))

    def _scroll_to_lit(self) -> None:
        if self.cells.lit:
            self.updateGeometries()  # or the scroll bar still ends at the old last row
            self.scrollTo(self.cells.index(min(self.cells.lit), 0))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event and event.size().height() < event.oldSize().height():
            self._scroll_to_lit()

    def point_at(self, row: int | None) -> None:
        self.cells.pointed = row
        if row is not None:
            self.scrollTo(self.cells.index(row, 0))
        if viewport := self.viewport():
            viewport.update()

    def copy(self) -> None:
        """Every row, in full precision, with tabs between the cells."""
        text = io.StringIO()
        rows = [self.cells.names, *zip(*(column.tolist() for column in self.cells.columns), strict=True)]
        csv.writer(text, "excel-tab", lineterminator="\n").writerows(map(spreadsheet_cell, row) for row in rows)
        copy_text(text.getvalue())

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event and event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def leaveEvent(self, event: QEvent | None) -> None:
        self.row_hovered.emit(None)
