"""The presets of the lesson being presented, and the way back to the lecture."""

from PyQt6.QtWidgets import QFrame, QSizePolicy

from viz.engine.frame import Position
from viz.runs.presets import presets_of
from viz.window.context import Context
from viz.window.features.presentation import key_of
from viz.window.widgets.buttons import button
from viz.window.widgets.combo import Combo
from viz.window.widgets.labels import label
from viz.window.widgets.layouts import row


class PresetsBar(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._session, self._playlist, self._player = context.session, context.playlist, context.player
        self._left: tuple[int, Position] | None = None  # the demo and step that a preset interrupted
        self.presets = Combo("Preset", self._open)
        self.presets.setPlaceholderText("Try a preset")
        self.presets.hug_text(widest=360)
        self.back = button(f"Back to the lecture ({key_of('return')})", self.go_back, "action")
        self.dismiss = button(f"Close ({key_of('settings')})", context.menus.actions["settings"].trigger, "link")
        name = label("Preset", "name")
        self.setLayout(row(name, self.presets, self.back, None, self.dismiss, spacing=7, margins=(13, 0, 7, 0)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for signal in (self._playlist.shown, self._playlist.opened, context.modes.presenting_changed):
            signal.connect(self._forget)
        self._playlist.changed.connect(self._refresh)
        self._session.restated.connect(self._refresh)
        self._refresh()

    @property
    def strayed(self) -> bool:
        """Whether the screen shows something other than the lecture as it was prepared."""
        playlist = self._playlist
        return bool(playlist.demos) and (self._left is not None or playlist.altered or not playlist.on_screen)

    def go_back(self) -> None:
        self._player.when_ready(self._go_back)

    def _go_back(self) -> None:
        if self.strayed:
            self._playlist.show(*(self._left or self._here()))

    def _here(self) -> tuple[int, Position]:
        playlist, shown = self._playlist, self._player.snapshot
        if shown and playlist.on_screen:
            return playlist.current, shown.position
        return playlist.current, playlist.demos[playlist.current].opening

    def _open(self, name: str) -> None:
        # Noted now, since a preset that is also another demo would move the lecture on to there.
        if self._playlist.demos and self._left is None:
            self._left = self._here()
        self._session.open_preset(self._session.setups[0].lesson, name)

    def _forget(self) -> None:
        self._left = None
        self._refresh()

    def _refresh(self) -> None:
        self.back.setVisible(self.strayed)
        for setup in self._session.setups[:1]:
            self.presets.offer([(each.title, name) for name, each in presets_of(setup.lesson).items()], setup.preset)
