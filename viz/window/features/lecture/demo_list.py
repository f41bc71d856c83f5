"""The list in which a lecture's demos are added, ordered, named and annotated. It stays open beside the plots."""

from PyQt6.QtCore import QSignalBlocker, QSize, Qt
from PyQt6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QPlainTextEdit

from viz.engine.numbers import counted
from viz.files.demos import LONGEST_NOTE, LONGEST_TITLE
from viz.window.context import Context
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import column, row


class DemoList(QDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        playlist = context.playlist
        self._playlist = playlist
        self.setWindowTitle("Demos")
        self.name, self.title = _line("The lecture's title"), _line("The demo's title")
        self.demos, self.note = styled(QListWidget(), "lessons"), QPlainTextEdit()
        self.demos.setAccessibleName("Demos")
        self.demos.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.note.setAccessibleName("Your note")
        self.note.setPlaceholderText("Your note. The class sees it only if you press N.")
        self.note.setTabChangesFocus(True)
        self.note.setFixedHeight(110)
        self.about, save = label(kind="muted", wrap=True), context.menus.actions["save"]
        self.buttons = {
            "add": button("Add this run", playlist.add),
            "update": button("Update", playlist.update, tip="Take the run, step, speed and view from the screen"),
            "up": button("Up", lambda: playlist.move(-1)),
            "down": button("Down", lambda: playlist.move(1)),
            "remove": button("Remove", playlist.remove),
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
        self.name.textEdited.connect(playlist.rename)
        self.title.textEdited.connect(lambda text: playlist.alter(title=text))
        self.note.textChanged.connect(lambda: playlist.alter(note=self.note.toPlainText()[:LONGEST_NOTE]))
        self.demos.currentRowChanged.connect(playlist.show)
        self.demos.itemClicked.connect(lambda: None if playlist.on_screen else playlist.show(playlist.current))
        self.demos.itemDoubleClicked.connect(lambda: self.title.setFocus(Qt.FocusReason.TabFocusReason))
        playlist.changed.connect(self._refresh)
        context.modes.add_side_window(self)
        context.hooks.closed.connect(self.close)
        self._refresh()

    def _refresh(self) -> None:
        playlist = self._playlist
        demo = playlist.demos[playlist.current] if playlist.demos else None
        with QSignalBlocker(self.demos), QSignalBlocker(self.note):
            while self.demos.count() > len(playlist.demos):
                self.demos.takeItem(self.demos.count() - 1)
            for place, each in enumerate(playlist.demos):
                item = self.demos.item(place) or QListWidgetItem(self.demos)
                item.setText(f"{place + 1}.  {each.title}")
                item.setSizeHint(QSize(0, 27))
            self.demos.setCurrentRow(playlist.current)
            if self.note.toPlainText() != (note := demo.note if demo else ""):
                self.note.setPlainText(note)
        for field, text in ((self.name, playlist.lecture.title), (self.title, demo.title if demo else "")):
            if field.text() != text:
                field.setText(text)
                field.setCursorPosition(0)
        for widget in (self.title, self.note, self.buttons["remove"]):
            widget.setEnabled(demo is not None)
        self.buttons["update"].setEnabled(playlist.on_screen is not None)
        self.buttons["up"].setEnabled(playlist.current > 0)
        self.buttons["down"].setEnabled(playlist.current + 1 < len(playlist.demos))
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
