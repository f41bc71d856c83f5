"""The preview with its buttons, which say what a click or a key can overrule."""

from collections.abc import Callable, Sequence
from functools import partial

from PyQt6.QtWidgets import QFrame, QPushButton

from viz.files.tables import AUTOMATIC
from viz.window.features.data_import.offers import Offer
from viz.window.features.data_import.table_preview import TablePreview
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import clear, column, panel, row


class TableCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        styled(self, "card")
        self.cells = cells = TablePreview()
        self.place, self.hint = label(kind="strong"), label(kind="muted", wrap=True)
        self.switch = _button("", cells.switch_row, "Space")
        self.header = _button("", cells.switch_header, "H")
        self.role = _button("Column's role…", cells.offer_roles, "R")
        self.reset = _button(
            "Reset", lambda: cells.overruled.emit(AUTOMATIC), "Undo your changes to rows, roles and readings"
        )
        styled(self.reset, "link")
        self._remedies = column(spacing=6, margins=(10, 6, 10, 6))
        self.remedies = panel(self._remedies, "callout")
        self.remedies.hide()
        buttons = row(self.place, self.switch, self.header, self.role, None, self.reset, spacing=6)
        self.setLayout(column(self.remedies, cells, buttons, self.hint, spacing=6, margins=(8, 8, 8, 8)))
        cells.changed.connect(self._show_buttons)

    def offer(self, offers: Sequence[Offer]) -> None:
        """A row of buttons for each. The reading in force is shown pressed."""
        clear(self._remedies)
        for heading, remedies, in_force in offers:
            choices = [_button(title, partial(self.cells.overruled.emit, wanted)) for title, wanted in remedies]
            for index, choice in enumerate(choices):
                choice.setCheckable(True)
                choice.setChecked(index == in_force)
            self._remedies.addWidget(panel(row(label(heading, "strong"), *choices, None, spacing=6)))
        self.remedies.setVisible(bool(offers))

    def _show_buttons(self) -> None:
        cells, table, current = self.cells, self.cells.cells.table, self.cells.row
        open_rows = table is not None and table.can_be_read_again
        for widget in (self.place, self.switch, self.header):
            widget.setVisible(open_rows)
        self.role.setEnabled(table is not None)
        self.reset.setVisible(open_rows and cells.cells.wanted != AUTOMATIC)
        roles = "Click a column's name to change its role."
        self.hint.setText(f"Only ticked rows are used. {roles}" if open_rows else roles)
        if table is None or current is None:
            return
        self.place.setText(f"{table.unit.capitalize()} {current.line}:")
        self.switch.setText("Use as data" if current.why_not else "Leave out")
        self.switch.setEnabled(current.can_switch)
        self.header.setText("Not the header" if cells.on_header else "Use as header")
        self.header.setEnabled(cells.can_set_header)


def _button(text: str, clicked: Callable[[], object], tip: str = "") -> QPushButton:
    widget = button(text, clicked, tip=tip)
    widget.setAutoDefault(False)
    return widget
