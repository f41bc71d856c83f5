"""The list of the user's tables, from which one can be used or removed."""

from collections.abc import Callable
from datetime import datetime

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtGui import QKeySequence, QShortcut
from PyQt6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from viz.files.demos import KeptTable
from viz.files.work.shelf import Shelf
from viz.window.keys import shortcuts
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import column, row

_ABOUT = "steplab keeps a copy of each table that you open, paste or type. Removing one changes no run and no file."
_NONE = "There are none yet. Open, paste or type a table, and it is kept here."


class TableList(QDialog):
    def __init__(self, window: QWidget, shelf: Shelf, use: Callable[[KeptTable], object]) -> None:
        super().__init__(window)
        self._shelf, self._use = shelf, use
        self._listed: list[KeptTable] = []
        self._removed: list[KeptTable] = []
        self.setWindowTitle("Your tables")
        self.tables = styled(QListWidget(), "lessons")
        self.tables.setAccessibleName("Your tables")
        self.tables.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.about, self.news = label(kind="muted", wrap=True), label(wrap=True)
        self.use, self.remove = button("Use in this lesson", self._on_use), button("Remove", self._on_remove)
        self.undo, close = button("Undo", self._on_undo, "link"), button("Close", self.reject)
        for widget in (self.remove, self.undo, close):
            widget.setAutoDefault(False)
        self.use.setDefault(True)
        news = row(self.news, self.undo)
        news.setStretch(0, 1)
        parts = label("Your tables", "brand"), self.about, self.tables, news, row(self.remove, None, close, self.use)
        self.setLayout(column(*parts, spacing=8, margins=(16, 14, 16, 12)))
        self.resize(560, 400)
        self.tables.itemDoubleClicked.connect(self._on_use)
        for key in shortcuts("Del"):
            QShortcut(key, self, self._on_remove)
        QShortcut(QKeySequence.StandardKey.Undo, self, self._on_undo)
        self._refresh()
        self.tables.setFocus()

    def _refresh(self) -> None:
        place, self._listed = max(self.tables.currentRow(), 0), self._shelf.all()
        self.tables.clear()
        for table in self._listed:
            when = datetime.fromtimestamp(table.added)
            parts = [table.name, ", ".join(table.columns), f"{when.day} {when:%B %Y}"]
            QListWidgetItem("  ·  ".join(filter(None, parts)), self.tables).setSizeHint(QSize(0, 29))
        self.tables.setCurrentRow(min(place, len(self._listed) - 1))
        self.about.setText(_ABOUT if self._listed else _NONE)
        self.news.setText(f"Removed {self._removed[-1].name}." if self._removed else "")
        self.undo.setVisible(bool(self._removed))
        for widget in (self.use, self.remove):
            widget.setEnabled(bool(self._listed))

    def _on_use(self) -> None:
        self.accept()
        self._use(self._listed[self.tables.currentRow()])

    def _on_remove(self) -> None:
        if self._listed:
            self._removed.append(self._listed[self.tables.currentRow()])
            self._shelf.remove(self._removed[-1])
            self._refresh()

    def _on_undo(self) -> None:
        if self._removed:
            self._shelf.add(self._removed.pop())
            self._refresh()
