"""The strip above the plots that shows the open lecture."""

from html import escape

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QFrame, QSizePolicy

from viz.window.context import Context
from viz.window.widgets.buttons import IconButton, button
from viz.window.widgets.combo import Combo
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import row


class LectureBar(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        playlist = context.playlist
        self._playlist, self._player = playlist, context.player
        actions = context.menus.actions
        self.back, self.on = IconButton("back", 28), IconButton("on", 28)
        self.demos = Combo("Demo", playlist.show)
        self.note, self.state = label(), label(kind="muted")
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.update_demo = button("Update the demo", kind="link")
        self.stop, self.list = button("", kind="link"), button("Demos…", kind="link")
        for name, widget in {
            "previous demo": self.back, "next demo": self.on, "update demo": self.update_demo,
            "stop": self.stop, "demos": self.list,
        }.items():  # fmt: skip
            widget.clicked.connect(actions[name].trigger)
            widget.setToolTip(f"{actions[name].iconText()} ({actions[name].shortcut().toString()})")
            widget.setAccessibleName(actions[name].iconText())
        self.stop.setToolTip(f"A stop is a step at which this demo pauses when you present it. {self.stop.toolTip()}")
        parts = self.back, self.demos, self.on, self.note, self.state, self.update_demo, self.stop, self.list
        line = row(*parts, spacing=4, margins=(4, 4, 6, 4))
        line.setStretchFactor(self.demos, 1)
        line.setStretchFactor(self.note, 1)
        self.demos.setMaximumWidth(460)
        styled(self, "callout").setLayout(line)
        playlist.changed.connect(self.refresh)
        context.player.moved.connect(self._name_the_stop)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._show_note()

    def refresh(self) -> None:
        playlist = self._playlist
        self.setVisible(bool(playlist.demos))
        count = len(playlist.demos)
        options = [(f"{place + 1} of {count}:  {demo.title}", place) for place, demo in enumerate(playlist.demos)]
        self.demos.setPlaceholderText(f"Back to “{playlist.name}”" if playlist.name else "Back to the lecture")
        self.demos.offer(options, playlist.current if playlist.on_screen else None)
        self.back.setEnabled(playlist.current > 0)
        self.on.setEnabled(playlist.current + 1 < count)
        self.update_demo.setVisible(playlist.altered)
        self.state.setText("Not saved" if playlist.dirty else "")
        self._name_the_stop()
        self._show_note()

    def _show_note(self) -> None:
        note = demo.note if (demo := self._playlist.on_screen) else ""
        line = " ".join(note[:400].split())
        self.note.setToolTip(note and f"<p style='white-space: pre-wrap'>{escape(note[:2000])}</p>")
        self.note.setText(self.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, self.note.width() - 8))

    def _name_the_stop(self) -> None:
        demo, shown = self._playlist.on_screen, self._player.snapshot
        at_a_stop = demo and shown and shown.position in demo.stops and not self._player.playing
        self.stop.setText("Remove this stop" if at_a_stop else "Mark as a stop")
        self.stop.setMinimumWidth(self.fontMetrics().horizontalAdvance("Remove this stop") + 16)
