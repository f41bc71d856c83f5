"""The preview's two edges: a tick and a reason beside each row, and a name and a role over each column."""

import numpy as np
from PyQt6.QtCore import QRect, QRectF, QSize, Qt, pyqtSignal
from PyQt6.QtGui import QFontMetrics, QMouseEvent, QPainter
from PyQt6.QtWidgets import QHeaderView

from viz.canvas.paint.drawing import polygon
from viz.canvas.style import MODEL, MUTED, PAPER, TEXT
from viz.window import theme
from viz.window.features.data_import.table_cells import BRIEFLY, MISSING, TableCells

_Align = Qt.AlignmentFlag
_TICK_ROOM, _CHEVRON_ROOM, _PAD = 24, 13, 5
_TICK = np.array([(-3.5, 0), (-1, 2.7), (3.5, -2.7)])
_CHEVRON = np.array([(-3, -1.5), (0, 1.5), (3, -1.5)])


class RowEdge(QHeaderView):
    ticked = pyqtSignal(int)

    def __init__(self, cells: TableCells) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._cells, self._digits = cells, 0
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setDefaultSectionSize(22)
        self.setSectionsClickable(True)

    def fit_lines(self) -> None:
        """There is always room for a reason, so that nothing moves when one comes."""
        last = self._cells.state(self._cells.rowCount() - 1).line if self._cells.rowCount() else 0
        metrics = QFontMetrics(theme.current().font(11))
        self._digits = metrics.horizontalAdvance("0" * max(len(str(last)), 2))
        reason = max(map(metrics.horizontalAdvance, (*BRIEFLY.values(), MISSING)))
        self.setFixedWidth(_TICK_ROOM + self._digits + reason + 3 * _PAD)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        super().mousePressEvent(event)
        if event and event.button() == Qt.MouseButton.LeftButton and event.position().x() < _TICK_ROOM:
            self.ticked.emit(self.logicalIndexAt(event.pos()))

    def mouseDoubleClickEvent(self, event: QMouseEvent | None) -> None:
        self.mousePressEvent(event)

    def paintSection(self, painter: QPainter | None, rect: QRect, logicalIndex: int) -> None:
        assert painter is not None
        style, state = theme.current(), self._cells.state(logicalIndex)
        painter.fillRect(rect, style.colour(PAPER))
        if logicalIndex == self._cells.current_row:
            painter.fillRect(rect, style.colour(MODEL, 0.22))
        elif state.why_not:
            painter.fillRect(rect, style.colour(MUTED, 0.14))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        x, y, strength = _TICK_ROOM / 2, rect.center().y() + 1, 1 if state.can_switch else 0.35
        painter.setPen(style.pen(MUTED, 1, strength) if state.why_not else Qt.PenStyle.NoPen)
        painter.setBrush(style.colour(PAPER if state.why_not else MODEL, strength))
        painter.drawRoundedRect(QRectF(x - 6.5, y - 6.5, 13, 13), 3, 3)
        if not state.why_not:
            painter.setPen(style.pen(PAPER, 1.7))
            painter.drawPolyline(polygon(_TICK + np.array([x, y])))
        painter.setFont(style.font(11))
        painter.setPen(style.colour(MUTED))
        number = QRect(_TICK_ROOM, rect.top(), self._digits, rect.height())
        painter.drawText(number, _Align.AlignRight | _Align.AlignVCenter, str(state.line))
        painter.setPen(style.colour(TEXT))
        painter.drawText(rect.adjusted(number.right() + 2 * _PAD, 0, 0, 0), _Align.AlignVCenter, state.why_not)


class ColumnEdge(QHeaderView):
    def __init__(self, cells: TableCells) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._cells = cells
        self.setSectionsClickable(True)
        self.setResizeContentsPrecision(30)

    def sectionSizeFromContents(self, logicalIndex: int) -> QSize:
        if self._cells.table is None:
            return QSize()
        style, column = theme.current(), self._cells.table.columns[logicalIndex]
        name = QFontMetrics(style.font(12, bold=True)).horizontalAdvance(column.name[:60])
        role = QFontMetrics(style.font(11)).horizontalAdvance(column.role) + _CHEVRON_ROOM
        return QSize(max(name, role) + 2 * _PAD + 2, 40)

    def paintSection(self, painter: QPainter | None, rect: QRect, logicalIndex: int) -> None:
        assert painter is not None and self._cells.table is not None
        style, column = theme.current(), self._cells.table.columns[logicalIndex]
        painter.fillRect(rect, style.colour(PAPER))
        painter.fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), style.colour("edge"))
        side = (_Align.AlignLeft if column.values is None else _Align.AlignRight) | _Align.AlignVCenter
        upper = rect.adjusted(_PAD, 2, -_PAD, -rect.height() // 2)
        painter.setFont(style.font(12, bold=True))
        painter.setPen(style.colour(TEXT))
        painter.drawText(
            upper, side, painter.fontMetrics().elidedText(column.name, Qt.TextElideMode.ElideRight, upper.width())
        )
        painter.setFont(style.font(11))
        painter.setPen(style.colour(MODEL))
        lower = rect.adjusted(_PAD, rect.height() // 2 - 1, -_PAD - _CHEVRON_ROOM, -3)
        taken = painter.boundingRect(lower, side, column.role)
        painter.drawText(lower, side, column.role)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(style.pen(MODEL, 1.3))
        painter.drawPolyline(polygon(_CHEVRON + np.array([taken.right() + 8, taken.center().y() + 2])))
