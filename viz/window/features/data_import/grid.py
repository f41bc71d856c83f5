"""A small grid to type points into, which works like a spreadsheet and always has a spare row."""

import csv
import io
from typing import Any

from PyQt6.QtCore import QEvent, QLocale, QModelIndex, QObject, Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent, QKeySequence
from PyQt6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from viz.files.plain import spreadsheet_cell
from viz.files.tables.values.cells import is_number
from viz.window.features.data_import.typed import MOST_ROWS, Draft
from viz.window.widgets.clipboard import copy_text

_Key, _Standard = Qt.Key, QKeySequence.StandardKey
_ENTER = (_Key.Key_Return, _Key.Key_Enter)
_ARROWS = (_Key.Key_Up, _Key.Key_Down)
_SHOWN_AT_LEAST = 12  # rows
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _Cells(QStyledItemDelegate):
    def __init__(self, grid: "Grid") -> None:
        super().__init__(grid)
        self._grid = grid

    def displayText(self, value: Any, locale: QLocale) -> str:
        text = str(value)
        whole, point, part = text.partition(".")
        return f"{whole}{point}{part[:6]}…" if len(part) > 9 and part.isdecimal() else text

    def createEditor(self, parent: QWidget | None, option: QStyleOptionViewItem, index: QModelIndex) -> QWidget:
        editor = QLineEdit(parent)
        editor.setAlignment(_RIGHT)
        editor.setStyleSheet("border-radius: 0; padding: 0 2px")
        return editor

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        """Keys that leave a cell keep what was typed in it."""
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() in (*_ENTER, *_ARROWS):
            self._grid.finish_cell()
            self._grid.keyPressEvent(event)
            return True
        return super().eventFilter(watched, event)


class Grid(QTableWidget):
    edited = pyqtSignal()
    pasted = pyqtSignal(str)
    entered_all = pyqtSignal()  # Ctrl+Enter

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.draft = draft
        self._undo: list[Draft] = []
        self.setAccessibleName("Points")
        self.setItemDelegate(_Cells(self))
        self.setWordWrap(False)
        self.setSelectionMode(QTableWidget.SelectionMode.ContiguousSelection)
        rows, headings = self.verticalHeader(), self.horizontalHeader()
        assert rows is not None and headings is not None
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(26)
        rows.setDefaultAlignment(_RIGHT)
        headings.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        headings.setMinimumSectionSize(84)
        headings.setDefaultAlignment(_RIGHT)
        self._show()
        self.setCurrentCell(0, 0)
        self.itemChanged.connect(self._on_typed)

    def change(self, draft: Draft) -> None:
        if (draft := _trimmed(draft)) != self.draft:
            self._undo.append(self.draft)
            self.draft = draft
            self._show()

    def as_typed(self) -> Draft:
        """With the cell that is still being typed in."""
        editor = self.indexWidget(self.currentIndex())
        if not isinstance(editor, QLineEdit):
            return self.draft
        return _trimmed(self._with({(self.currentRow(), self.currentColumn()): editor.text().strip()}))

    def finish_cell(self) -> None:
        if (editor := self.indexWidget(self.currentIndex())) is not None:
            self.commitData(editor)
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def _show(self) -> None:
        names, rows = self.draft
        self.blockSignals(True)
        self.setColumnCount(len(names))
        self.setHorizontalHeaderLabels(names)
        self.setRowCount(min(max(len(rows) + 1, _SHOWN_AT_LEAST, self.currentRow() + 1), MOST_ROWS))
        for row in range(self.rowCount()):
            for place in range(len(names)):
                if (item := self.item(row, place)) is None:
                    item = QTableWidgetItem()
                    item.setTextAlignment(_RIGHT)
                    self.setItem(row, place, item)
                item.setText(rows[row][place] if row < len(rows) else "")
        self.blockSignals(False)
        self.edited.emit()

    def _on_typed(self, item: QTableWidgetItem) -> None:
        self._write({(item.row(), item.column()): item.text().strip()})

    def _write(self, cells: dict[tuple[int, int], str]) -> None:
        self.change(self._with(cells))

    def _with(self, cells: dict[tuple[int, int], str]) -> Draft:
        names, rows = self.draft
        padded = (*rows, *[("",) * len(names)] * (self.rowCount() - len(rows)))
        written = [tuple(cells.get((r, p), old) for p, old in enumerate(row)) for r, row in enumerate(padded)]
        return Draft(names, tuple(written))

    def _copy(self) -> None:
        rows: dict[int, list[str]] = {}
        for item in sorted(self.selectedItems(), key=lambda item: (item.row(), item.column())):
            cell = item.text()
            rows.setdefault(item.row(), []).append(cell if is_number(cell) else spreadsheet_cell(cell))
        text = io.StringIO()
        csv.writer(text, "excel-tab", lineterminator="\n").writerows(rows.values())
        copy_text(text.getvalue())

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab leaves the grid from the end of an empty row, and Shift+Tab from its first cell."""
        row, place = self.currentRow(), self.currentColumn()
        at_end = row >= len(self.draft.rows) and place == self.columnCount() - 1
        if (at_end if forwards else row == place == 0) and (window := self.window()):
            return window.focusNextPrevChild(forwards)
        return super().focusNextPrevChild(forwards)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        assert event is not None
        if event.key() in _ENTER and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.entered_all.emit()
        elif event.key() in _ENTER:
            self._move_on()
        elif event.matches(_Standard.Paste) and (clipboard := QApplication.clipboard()):
            self.pasted.emit(clipboard.text())
        elif event.matches(_Standard.Copy):
            self._copy()
        elif event.matches(_Standard.Undo):
            self.draft = self._undo.pop() if self._undo else self.draft
            self._show()
        elif event.key() in (_Key.Key_Delete, _Key.Key_Backspace):
            self._write({(index.row(), index.column()): "" for index in self.selectedIndexes()})
        else:
            super().keyPressEvent(event)

    def _move_on(self) -> None:
        """To the next cell, in reading order."""
        row, place = divmod(self.currentRow() * self.columnCount() + self.currentColumn() + 1, self.columnCount())
        if row < self.rowCount():
            self.setCurrentCell(row, place)


def _trimmed(draft: Draft) -> Draft:
    rows = list(draft.rows)
    while rows and not any(rows[-1]):
        rows.pop()
    return draft._replace(rows=tuple(rows))
