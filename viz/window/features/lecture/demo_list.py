"""The list in which a lecture's demos are added, ordered, named and annotated. It stays open beside the plots."""

from PyQt6.QtCore import QSignalBlocker, QSize, Qt
from PyQt6.QtGui import QKeySequence, QShortcut
from PyQt6.QtWidgets import QDialog, QListWidget, QListWidgetItem

from viz.files.demos import LONGEST_QUESTION, LONGEST_TITLE, Demo
from viz.window.context import Context
from viz.window.features.lecture.private_notes import PrivateNotes, text_line
from viz.window.keys import key_name
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import column, row


class DemoList(QDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        playlist = context.playlist
        self._playlist = playlist
        self.setWindowTitle("Demos")
        self.name = text_line("The lecture's title", LONGEST_TITLE)
        self.title = text_line("The demo's title", LONGEST_TITLE)
        self.question = text_line("A question for the class", LONGEST_QUESTION)
        self.demos, self.private = styled(QListWidget(), "lessons"), PrivateNotes(context)
        self._stop_key = key_name(context.menus.actions["stop"].shortcut())
        self.demos.setAccessibleName("Demos")
        self.demos.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.about, save = label(kind="muted", wrap=True), context.menus.actions["save"]
        self.buttons = {
            "add": button("Add this run", playlist.add),
            "update": button("Update", playlist.update, tip="Take the run, step, speed and view from the screen"),
            "up": button("Up", lambda: playlist.move(-1)),
            "down": button("Down", lambda: playlist.move(1)),
            "back": button("Put back", playlist.put_back, "link", "Bring back the demo that was last removed"),
            "remove": button("Remove", playlist.remove),
            "save": button("Save", save.trigger, "primary"),
            "close": button("Close", self.close),
        }
        for widget in self.buttons.values():
            widget.setAutoDefault(False)
        add, update, up, down, back, remove, *last = self.buttons.values()
        tools, heading = row(add, update, None, back, up, down, remove, spacing=4), label("This demo", "heading")
        fields = heading, self.title, self.question, self.private
        parts = column(self.name, self.demos, tools, *fields, self.about, row(None, *last), margins=(14, 14, 14, 12))
        parts.setStretchFactor(self.demos, 1)
        self.setLayout(parts)
        self.resize(500, 660)
        self.addAction(save)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(playlist.put_back)
        self.demos.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        if rows := self.demos.model():
            rows.rowsMoved.connect(self._on_dragged)
        self.name.textEdited.connect(playlist.rename)
        self.title.textEdited.connect(lambda text: playlist.alter(title=text))
        self.question.textEdited.connect(lambda text: playlist.alter(question=text))
        self.demos.currentRowChanged.connect(playlist.show)
        self.demos.itemClicked.connect(lambda: None if playlist.on_screen else playlist.show(playlist.current))
        self.demos.itemDoubleClicked.connect(lambda: self.title.setFocus(Qt.FocusReason.TabFocusReason))
        playlist.changed.connect(self._refresh)
        context.modes.add_side_window(self)
        context.hooks.closed.connect(self.close)
        self._refresh()

    def _on_dragged(self) -> None:
        self._playlist.move(self.demos.currentRow() - self._playlist.current)

    def _refresh(self) -> None:
        playlist = self._playlist
        demo = playlist.demos[playlist.current] if playlist.demos else None
        with QSignalBlocker(self.demos):
            while self.demos.count() > len(playlist.demos):
                self.demos.takeItem(self.demos.count() - 1)
            for place, each in enumerate(playlist.demos):
                item = self.demos.item(place) or QListWidgetItem(self.demos)
                item.setText(f"{place + 1}.  {each.title}")
                item.setSizeHint(QSize(0, 27))
            self.demos.setCurrentRow(playlist.current)
        for field, text in (
            (self.name, playlist.lecture.title),
            (self.title, demo.title if demo else ""),
            (self.question, demo.question if demo else ""),
        ):
            if field.text() != text:
                field.setText(text)
                field.setCursorPosition(0)
        for widget in (self.title, self.question, self.buttons["remove"]):
            widget.setEnabled(demo is not None)
        self.buttons["update"].setEnabled(playlist.on_screen is not None)
        self.buttons["back"].setVisible(bool(playlist.removed))
        self.buttons["up"].setEnabled(playlist.current > 0)
        self.buttons["down"].setEnabled(playlist.current + 1 < len(playlist.demos))
        self.about.setText(
            f"It opens {_opening(demo)}. To set a stop, go to a step and press {self._stop_key}."
            if demo
            else "Set up a run in the window, and add it here."
        )


def _opening(demo: Demo) -> str:
    iteration = demo.opening.iteration
    return f"in iteration {iteration:,}" if iteration else "at the start"
