"""The strip above the plots that shows the open lecture. A class may see it, so it has no notes."""

from PyQt6.QtWidgets import QFrame

from viz.window.context import Context
from viz.window.keys import key_name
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
        self.state = label(kind="muted")
        self.update_demo = button("Update the demo", kind="link")
        self.add = button("Add this run", kind="link")
        self.stop, self.list = button("", kind="link"), button("Demos and notes…", kind="link")
        for name, widget in {
            "previous demo": self.back, "next demo": self.on, "update demo": self.update_demo,
            "add demo": self.add, "stop": self.stop, "demos": self.list,
        }.items():  # fmt: skip
            widget.clicked.connect(actions[name].trigger)
            key = key_name(actions[name].shortcut())
            widget.setToolTip(f"{actions[name].iconText()} ({key})")
            widget.setAccessibleName(actions[name].iconText())
        self.stop.setToolTip(f"A stop is a step at which this demo pauses when you present it. {self.stop.toolTip()}")
        parts = self.back, self.demos, self.on, None, self.state, self.add, self.update_demo, self.stop, self.list
        line = row(*parts, spacing=4, margins=(4, 4, 6, 4))
        line.setStretchFactor(self.demos, 10)
        self.demos.setMaximumWidth(620)
        styled(self, "callout").setLayout(line)
        playlist.changed.connect(self.refresh)
        context.player.moved.connect(self._name_the_stop)

    def refresh(self) -> None:
        playlist = self._playlist
        self.setVisible(bool(playlist.demos))
        count = len(playlist.demos)
        options = [(f"{place + 1} of {count}:  {demo.title}", place) for place, demo in enumerate(playlist.demos)]
        self.demos.setPlaceholderText(f"Back to “{playlist.name}”" if playlist.name else "Back to the lecture")
        self.demos.offer(options, playlist.current if playlist.on_screen else None)
        self.back.setEnabled(playlist.current > 0)
        self.on.setEnabled(playlist.current + 1 < count)
        self.add.setVisible(playlist.on_screen is None)
        self.update_demo.setVisible(playlist.altered)
        self.state.setText("Not saved" if playlist.dirty else "")
        self._name_the_stop()

    def _name_the_stop(self) -> None:
        demo, shown = self._playlist.on_screen, self._player.snapshot
        at_a_stop = demo and shown and shown.position in demo.stops and not self._player.playing
        self.stop.setText("Remove this stop" if at_a_stop else "Mark as a stop")
        self.stop.setMinimumWidth(self.fontMetrics().horizontalAdvance("Remove this stop") + 16)
