"""The list in which a lecture's demos are added, ordered, named and annotated. It stays open beside the plots."""

from typing import TYPE_CHECKING

from PyQt6.QtCore import QSignalBlocker, QSize, Qt
from PyQt6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QPlainTextEdit

from viz.engine.numbers import counted
from viz.files.demos import LONGEST_NOTE, LONGEST_TITLE
from viz.window.features.lecture.binder import Binder
from viz.window.widgets.basic import button, column, label, row, styled

if TYPE_CHECKING:
    from viz.window.main_window import MainWindow


class DemoList(QDialog):
    def __init__(self, window: "MainWindow", binder: Binder) -> None:
        super().__init__(window)
        self._binder = binder
        self.setWindowTitle("Demos")
        self.name, self.title = _line("The lecture's title"), _line("The demo's title")
        self.demos, self.note = styled(QListWidget(), "lessons"), QPlainTextEdit()
        self.demos.setAccessibleName("Demos")
        self.demos.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.note.setAccessibleName("Your note")
        self.note.setPlaceholderText("Your note. The class sees it only if you press N.")
        self.note.setTabChangesFocus(True)
        self.note.setFixedHeight(110)
        self.about, save = label(kind="muted", wrap=True), window.menus.actions["save"]
        self.buttons = {
            "add": button("Add this run", binder.add),
            "update": button("Update", binder.update, tip="Take the run, step, speed and view from the screen"),
            "up": button("Up", lambda: binder.move(-1)),
            "down": button("Down", lambda: binder.move(1)),
            "remove": button("Remove", binder.remove),
            "save": button("Save", save.trigger, "primary"),
            "close": button("Close", self.close),
        }
        for widget in self.buttons.values():
            widget.setAutoDefault(False)
        add, update, up, down, remove, *last = self.buttons.values()
        tools, heading = row(add, update, None, up, down, remove, spacing=4), label("This demo", "heading")
        parts = self.name, self.demos, tools, heading, self.title, self.note, self.about, row(None, *last)
        self.setLayout(column(*parts, margins=(14, 14, 14, 12)))
        self.resize(500, 620)
        self.addAction(save)
        self.name.textEdited.connect(binder.rename)
        self.title.textEdited.connect(lambda text: binder.alter(title=text))
        self.note.textChanged.connect(lambda: binder.alter(note=self.note.toPlainText()[:LONGEST_NOTE]))
        self.demos.currentRowChanged.connect(binder.show)
        self.demos.itemClicked.connect(lambda: None if binder.on_screen else binder.show(binder.current))
        self.demos.itemDoubleClicked.connect(lambda: self.title.setFocus(Qt.FocusReason.TabFocusReason))
        binder.changed.connect(self._refresh)
        window.closed.connect(self.close)
        self._refresh()

    def _refresh(self) -> None:
        binder = self._binder
        demo = binder.demos[binder.current] if binder.demos else None
        with QSignalBlocker(self.demos), QSignalBlocker(self.note):
            while self.demos.count() > len(binder.demos):
                self.demos.takeItem(self.demos.count() - 1)
            for place, each in enumerate(binder.demos):
                item = self.demos.item(place) or QListWidgetItem(self.demos)
                item.setText(f"{place + 1}.  {each.title}")
                item.setSizeHint(QSize(0, 27))
            self.demos.setCurrentRow(binder.current)
            if self.note.toPlainText() != (note := demo.note if demo else ""):
                self.note.setPlainText(note)
        for field, text in ((self.name, binder.lecture.title), (self.title, demo.title if demo else "")):
            if field.text() != text:
                field.setText(text)
                field.setCursorPosition(0)
        for widget in (self.title, self.note, self.buttons["remove"]):
            widget.setEnabled(demo is not None)
        self.buttons["update"].setEnabled(binder.on_screen is not None)
        self.buttons["up"].setEnabled(binder.current > 0)
        self.buttons["down"].setEnabled(binder.current + 1 < len(binder.demos))
        self.about.setText(
            f"It has {counted(len(demo.stops), 'stop')}. To set one, go to a step in the window and press Ctrl+T."
            if demo
            else "Set up a run in the window, and add it here."
        )


def _line(name: str) -> QLineEdit:
    field = QLineEdit()
    field.setAccessibleName(name)
    field.setPlaceholderText(name)
    field.setMaxLength(LONGEST_TITLE)
    return field
