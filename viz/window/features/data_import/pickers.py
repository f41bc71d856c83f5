"""The controls that say which column plays which part."""

from functools import partial

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from viz.canvas.style import MUTED
from viz.engine.dataset import Needs
from viz.files.tables import Table
from viz.window import theme
from viz.window.features.data_import.own_table import Picks
from viz.window.panels.controls import add_row, new_form
from viz.window.widgets.buttons import button
from viz.window.widgets.combo import Combo
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import column, panel, row

_Check = Qt.CheckState
_LIST_LOOK = """
QListWidget { padding: 4px }
QListWidget::indicator:unchecked { width: 11px; height: 11px; border: 1px solid @muted; border-radius: 2px }
"""
_MOST_LISTED = 11  # before the list scrolls


class Pickers(QWidget):
    picked = pyqtSignal(object)  # Picks
    sheet_picked = pyqtSignal(str)

    def __init__(self, needs: Needs) -> None:
        super().__init__()
        self._needs, self._picks = needs, Picks()
        self._names: list[str] = []
        self.sheet, self._sheet_name = Combo("Sheet", self.sheet_picked.emit), label("Sheet")
        self.roles = [Combo(role, partial(self._on_role, place)) for place, role in enumerate(needs.roles)]
        self.label = Combo("Label", lambda name: self.picked.emit(self._picks._replace(label=name)))
        self.more = styled(QListWidget(), "card")
        self.more.setStyleSheet(_LIST_LOOK.replace("@muted", theme.current().hex(MUTED)))
        self.more.setAccessibleName("More columns")
        self.more.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.more.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.more.itemChanged.connect(self._on_ticked)
        self.all = button("All", lambda: self._take_more([item.text() for item in self._items()]), "link")
        self.none = button("None", lambda: self._take_more([]), "link")
        form = self._form = new_form()
        add_row(form, self._sheet_name, self.sheet)
        combos = list(zip(needs.roles, self.roles, strict=True))
        if needs.label or needs.colours:
            combos.append(("Label", self.label))
        for role, combo in combos:
            combo.setPlaceholderText("Choose a column")
            add_row(form, label(role), combo)
        for link in (self.all, self.none):
            link.setAutoDefault(False)
        self._more = panel(
            column(
                row(label("More inputs" if needs.predicts else "More columns"), None, self.all, self.none, spacing=0),
                self.more,
                spacing=3,
            )
        )
        self.setLayout(column(form, self._more))

    def show_table(self, table: Table) -> None:
        self.sheet.offer([(name, name) for name in table.sheets], table.sheet)
        self._form.setRowVisible(self.sheet, len(table.sheets) > 1)
        self._names = [each.name for each in table.columns]
        numeric = [each.name for each in table.columns if each.values is not None]
        self.more.clear()
        self.more.addItems(numeric)
        listed = min(max(len(numeric) - len(self.roles), 1), _MOST_LISTED)
        self.more.setFixedHeight(self.more.sizeHintForRow(0) * listed + 12)
        self._more.setVisible(self._needs.more and len(numeric) > len(self.roles))
        self.show_picks(Picks())

    def show_picks(self, picks: Picks) -> None:
        self._picks, options = picks, [(name, name) for name in self._names]
        first = self._needs.roles_first(picks.columns)[: len(self.roles)]
        for place, combo in enumerate(self.roles):
            optional = [("(none)", None)] if self._needs.fewer and place else []
            combo.offer([*options, *optional], first[place] if place < len(first) else None)
        self.label.offer([*options, ("(none)", "")] if self._needs.colours else options, picks.label)
        self.more.blockSignals(True)
        for item in self._items():
            item.setCheckState(_Check.Checked if item.text() in picks.columns else _Check.Unchecked)
            item.setHidden(item.text() in first)
        self.more.blockSignals(False)

    def allow_columns(self, allowed: bool) -> None:
        for widget in (*self.roles, self.label, self._more):
            widget.setEnabled(allowed)

    def _items(self) -> list[QListWidgetItem]:
        return [item for place in range(self.more.count()) if (item := self.more.item(place))]

    def _on_role(self, place: int, name: str | None) -> None:
        columns, count = self._needs.roles_first(self._picks.columns), len(self.roles)
        if name is None:
            del columns[place:]
        else:
            if name in columns[count:]:  # the column that it replaces stays among the further ones
                columns[columns.index(name, count)] = columns[place]
            columns[place : place + 1] = [name]
        self.picked.emit(self._picks._replace(columns=self._needs.target_last(columns)))

    def _on_ticked(self) -> None:
        self._take_more([item.text() for item in self._items() if item.checkState() == _Check.Checked])

    def _take_more(self, names: list[str]) -> None:
        first = self._needs.roles_first(self._picks.columns)[: len(self.roles)]
        columns = [*first, *(name for name in names if name not in first)]
        self.picked.emit(self._picks._replace(columns=self._needs.target_last(columns)))
