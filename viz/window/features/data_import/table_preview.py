"""A table's cells as the file has them, where what the reader decided can be overruled."""

from functools import partial

from PyQt6.QtCore import QModelIndex, QPoint, Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QMenu, QTableView, QWidget

from viz.files.tables import AUTOMATIC, NO_HEADER, Column, Overrulings, Reason, Role, Skipped, Table
from viz.window import theme
from viz.window.features.data_import.fitting import Fit
from viz.window.features.data_import.own_table import Picks
from viz.window.features.data_import.table_cells import BRIEFLY, RowState, TableCells, is_prose
from viz.window.features.data_import.table_edges import ColumnEdge, RowEdge

_WIDEST, _MOST_MEASURED, _ROWS_MEASURED, _MOST_SPANNED = 190, 40, 60, 200
_ROLES: dict[Role, str] = {
    "measurement": "&Measurement: an amount, to plot and fit",
    "time": "&Time: when each row was measured",
    "class": "&Class: the group that a row is in",
    "identifier": "&Identifier: it only tells rows apart",
    "text": "Te&xt: words, which are not used",
}


class TablePreview(QTableView):
    overruled = pyqtSignal(object)  # the Overrulings to read the table again with
    role_picked = pyqtSignal(int, str)
    changed = pyqtSignal()  # the current cell, or what can be done to it

    def __init__(self) -> None:
        super().__init__()
        self.cells = TableCells(self)
        self.rows, self.headings = RowEdge(self.cells), ColumnEdge(self.cells)
        self.setVerticalHeader(self.rows)
        self.setHorizontalHeader(self.headings)
        self.setModel(self.cells)
        self.setAccessibleName("The table")
        self.setAccessibleDescription("Space keeps or leaves out a row, H makes it the header, R sets a column's role.")
        self.setFont(theme.current().font(12))
        self.setWordWrap(False)
        self.setCornerWidget(QWidget())
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        for edge in (self.rows, self.headings):  # Qt's own would move to the first cell of the row or column
            edge.sectionPressed.disconnect()
            edge.sectionEntered.disconnect()
        self.rows.sectionPressed.connect(lambda position: self._go_to(position, self.currentIndex().column()))
        self.rows.ticked.connect(self._on_ticked)
        self.headings.sectionClicked.connect(self.offer_roles)

    def show_table(self, table: Table | None, in_place: bool = False) -> None:
        """`in_place` keeps the view where it is, for a table that has been read again."""
        at, bars = self.currentIndex(), [bar for bar in (self.horizontalScrollBar(), self.verticalScrollBar()) if bar]
        position, place, scrolled = at.row(), at.column(), [bar.value() for bar in bars]
        self.cells.beginResetModel()
        self.cells.table, self.cells.fit = table, Fit(Picks())
        self.cells.wanted = table.overrulings if table else AUTOMATIC
        self.cells.endResetModel()
        self.rows.fit_lines()
        self._fit_columns()
        self.updateGeometries()
        if in_place:
            self._go_to(position, place)
            for bar, value in zip(bars, scrolled, strict=True):
                bar.setValue(value)
        else:
            self._go_to(0, 0)
        self.changed.emit()

    def light(self, found: Fit) -> None:
        self.cells.fit = found
        self._refresh()

    def reveal_fault(self, column: Column) -> None:
        table = self.cells.table
        assert table is not None and column.fault is not None
        self.scrollTo(self.cells.index(table.position_of(column.fault.row), table.columns.index(column)))

    def expect(self, overrulings: Overrulings) -> None:
        """Tick the rows as they will be, however long the reading takes."""
        self.cells.wanted = overrulings
        self._refresh()

    # What can be done to the current cell

    @property
    def row(self) -> RowState | None:
        return self.cells.state(self.currentIndex().row()) if self.currentIndex().isValid() else None

    @property
    def on_header(self) -> bool:
        return self.row is not None and self.row.why_not == BRIEFLY[Reason.HEADER]

    @property
    def can_set_header(self) -> bool:
        table = self.cells.table
        return table is not None and table.can_be_read_again and table.columns[0].texts is not None

    def switch_row(self) -> None:
        if (row := self.row) is None or not row.can_switch:
            return
        wanted = self.cells.wanted
        if row.line in wanted.kept | wanted.dropped:
            self.overruled.emit(wanted.as_found(row.line))
        else:
            self.overruled.emit(wanted.keeping(row.line) if row.why_not else wanted.dropping(row.line))

    def switch_header(self) -> None:
        if self.row and self.can_set_header:
            self.overruled.emit(self.cells.wanted.with_header(NO_HEADER if self.on_header else self.row.line))

    def offer_roles(self, place: int | None = None) -> None:
        if self.cells.table is None:
            return
        if place is None:
            place = self.currentIndex().column()
        column, menu = self.cells.table.columns[place], QMenu(self)
        for role, text in _ROLES.items():
            action = menu.addAction(text, partial(self.role_picked.emit, place, role))
            assert action is not None
            action.setCheckable(True)
            action.setChecked(role == column.role)
            action.setEnabled(column.values is not None or role not in ("measurement", "time"))
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        left = max(self.headings.sectionViewportPosition(place), 0)
        menu.popup(self.headings.mapToGlobal(QPoint(left, self.headings.height())))

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        actions = {" ": self.switch_row, "h": self.switch_header, "r": self.offer_roles}
        if event and (action := actions.get(event.text().lower())):
            action()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str | None) -> None:
        """None: it would go through every row on the window's thread."""

    def currentChanged(self, current: QModelIndex, previous: QModelIndex) -> None:
        super().currentChanged(current, previous)
        self.cells.current_row = current.row()
        self._refresh()

    def _on_ticked(self, position: int) -> None:
        if position >= 0:
            self.switch_row()

    def _go_to(self, position: int, place: int) -> None:
        last_row, last_column = self.cells.rowCount() - 1, self.cells.columnCount() - 1
        self.setCurrentIndex(self.cells.index(min(max(position, 0), last_row), min(max(place, 0), last_column)))

    def _refresh(self) -> None:
        for viewport in filter(None, (self.viewport(), self.rows.viewport())):
            viewport.update()
        self.changed.emit()

    def _fit_columns(self) -> None:
        """To the data. Titles and notes run across the columns instead."""
        self.clearSpans()
        if (table := self.cells.table) is None:
            return
        metrics, width = self.fontMetrics(), len(table.columns)
        first_rows = map(table.in_file_order, range(min(self.cells.rowCount(), _ROWS_MEASURED)))
        skipped = [row.cells for row in first_rows if isinstance(row, Skipped) and not is_prose(row, width)]
        for place, column in enumerate(table.columns[:_MOST_MEASURED]):
            texts = [column.text(row)[:60] for row in range(min(len(table), _ROWS_MEASURED))]
            texts += [cells[place][:60] for cells in skipped if place < len(cells)]
            needed = max(max(map(metrics.horizontalAdvance, texts)) + 16, self.headings.sectionSizeHint(place))
            self.setColumnWidth(place, min(needed, _WIDEST))
        count = self.cells.rowCount()
        for position in {*range(count)[:_MOST_SPANNED], *range(count)[-_MOST_SPANNED:]}:
            if width > 1 and isinstance(row := table.in_file_order(position), Skipped) and is_prose(row, width):
                self.setSpan(position, 0, 1, width)
