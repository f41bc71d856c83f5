"""The choice of data, and the Data tab: its recipe, and the tools that change it by hand."""

from typing import Any

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QPushButton, QWidget

from viz.canvas.plot import DataAxes
from viz.canvas.widget.gestures import Hit, Stroke
from viz.engine.dataset import Dataset
from viz.engine.setup import Bundled, Synthetic
from viz.files.demos import KeptTable
from viz.files.work.shelf import Shelf
from viz.kit.lesson import Lesson
from viz.kit.parameters import Control
from viz.runs.data_notes import choice_in, rows_in
from viz.runs.sources import RECIPE_PARAMETERS, built_in, is_synthetic, recipe_parameters, title_of
from viz.window.panels.controls import ParameterRow, new_form
from viz.window.panels.data_tools import MOST_EDITABLE, TOOLS, stroke
from viz.window.panels.settings_panel import fresh_seed
from viz.window.playback.session import Session
from viz.window.widgets.buttons import button
from viz.window.widgets.combo import Combo
from viz.window.widgets.labels import label
from viz.window.widgets.layouts import Pair, column, panel, row

_ALL_TABLES, _AS_IT_IS, _DRAWN = "all tables", "as it is", "drawn"
_MOST_TABLES = 8
_NEAREST = -1


class DataPage(QWidget):
    open_wanted = pyqtSignal()
    table_wanted = pyqtSignal(KeptTable)
    list_wanted = pyqtSignal()
    columns_wanted = pyqtSignal()
    typing_wanted = pyqtSignal()
    tool_chosen = pyqtSignal(object)
    class_chosen = pyqtSignal(object)  # for new points; None for their nearest neighbour's

    def __init__(self, session: Session, shelf: Shelf) -> None:
        super().__init__()
        self._session, self._shelf = session, shelf
        self._program: Lesson | None = None
        self._class: int | None = None
        self.source = Combo("Data set", self._on_source)  # which the strip shows
        self.open = button("Open file…", self.open_wanted.emit, tip="A table of your own: CSV, text, xlsx, ods or npy")
        form = new_form()
        self.rows = {parameter.name: ParameterRow(parameter, session, form) for parameter in RECIPE_PARAMETERS}
        self.reroll = button("New data", self._on_reroll, "link")
        self.rows["data_seed"].line.insertWidget(1, self.reroll)
        self._recipe = panel(form)
        self.summary = label(kind="muted", wrap=True)
        self.columns = button("Choose columns…", self.columns_wanted.emit, "link")
        self.typing = button("Type points…", self.typing_wanted.emit, "link", "Enter a small table by hand")
        self.tools = {name: self._tool_button(name, tip) for name, tip in TOOLS.items()}
        self.added_class = Combo("Class of new points", self._choose_class)
        self._tool_row = panel(row(*self.tools.values(), spacing=3))
        links = Pair(row(self.typing, None), row(self.columns, None))
        links.parts.setStretch(1, 1)
        parts = self.open, self._recipe, self._tool_row, self.added_class, links, self.summary
        self.setLayout(column(*parts, None, spacing=6, margins=(0, 0, 4, 0)))
        session.restated.connect(self._on_restated)
        session.gesture_ended.connect(lambda: self._show_data(session.explained_frame.program))

    def _tool_button(self, name: str, tip: str) -> QPushButton:
        widget = button(name, lambda: self.choose_tool(name if self.tools[name].isChecked() else None), "tool", tip)
        widget.setCheckable(True)
        return widget

    def choose_tool(self, name: str | None) -> None:
        for other, widget in self.tools.items():
            widget.setChecked(other == name)

        def tool(axes: DataAxes, hit: Hit) -> Stroke:
            assert self._program and name
            return stroke(name, self._program.data, axes, hit, self._class)

        self.tool_chosen.emit(tool if name else None)

    def _choose_class(self, place: int) -> None:
        self._class = None if place == _NEAREST else place
        self.class_chosen.emit(self._class)

    def refresh(self) -> None:
        """The list of tables has changed."""
        if self._program:
            self._show_data(self._program)

    def _on_restated(self, program: Lesson) -> None:
        if self.isVisible() or not self._session.in_gesture:
            self._show_data(program)

    def _show_data(self, program: Lesson) -> None:
        earlier, self._program, source = self._program, program, self._session.explained_setup.data
        data = program.data if program.has_data else None
        self._show_sources(program)
        self._recipe.setVisible(isinstance(source, Synthetic))
        if isinstance(source, Synthetic):
            for name, line in self.rows.items():
                line.show_value(getattr(source, name), None, Control())
                line.set_visible(line.parameter in recipe_parameters(source.name))
        self.summary.setText(_summary(data) if data and not is_synthetic(data) else "")
        self.summary.setVisible(bool(self.summary.text()))
        self.columns.setVisible(isinstance(source, Bundled) or self._shelf.behind(source) is not None)
        editable = data is not None and len(data) <= MOST_EDITABLE and len(data.columns) > 1
        classes = data.classes if data and program.needs and (program.needs.label or program.needs.colours) else ()
        self._tool_row.setVisible(editable)
        self.tools["Relabel"].setVisible(bool(classes))
        if self._class is not None and self._class >= len(classes):
            self._choose_class(_NEAREST)
        options = [(f"New points are {name}", place) for place, name in enumerate(classes)]
        chosen = _NEAREST if self._class is None else self._class
        self.added_class.offer([("New points match the nearest", _NEAREST), *options], chosen)
        self.added_class.setVisible(editable and bool(classes))
        if not editable or earlier is None or earlier.name != program.name:
            self.choose_tool(None)

    def _show_sources(self, lesson: Lesson) -> None:
        source, tables = self._session.explained_setup.data, self._shelf.all()
        options = [(title_of(name), name) for name in lesson.data_sets]
        if lesson.data_optional:
            options.insert(0, ("Draw samples", _DRAWN))
        options += [(table.name, table.key) for table in tables[:_MOST_TABLES]]
        if isinstance(source, Dataset):
            current = source.origin if self._shelf.behind(source) else _AS_IT_IS
        else:
            current = source.name if source else _DRAWN
        if source and current not in [value for _, value in options]:
            options.append((source.name if isinstance(source, Dataset) else title_of(source.name), current))
        if tables:
            options.append(("Your tables…", _ALL_TABLES))
        self.source.offer(options, current)

    def _on_source(self, choice: Any) -> None:
        assert self._program
        self._show_sources(self._program)  # until the run takes the new data
        if choice == _ALL_TABLES:
            self.list_wanted.emit()
        elif table := self._shelf.get(choice):
            self.table_wanted.emit(table)
        elif choice != _AS_IT_IS:
            self._session.use_data(None if choice == _DRAWN else built_in(choice, type(self._program)))

    def _on_reroll(self) -> None:
        if isinstance(source := self._session.explained_setup.data, Synthetic):
            self._session.change({"data_seed": fresh_seed(source.data_seed)})


def _summary(data: Dataset) -> str:
    return "\n".join([*choice_in(data), rows_in(data), *data.notes, data.credit]).strip()
