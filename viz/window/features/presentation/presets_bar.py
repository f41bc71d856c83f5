"""The lessons, the presets of the one being presented, and the way back to the lecture."""

from PyQt6.QtWidgets import QFrame, QSizePolicy

from viz.engine.frame import Position
from viz.lessons.registry import LESSONS
from viz.runs.presets import presets_of
from viz.window.context import Context
from viz.window.features.presentation import key_of
from viz.window.widgets.buttons import button
from viz.window.widgets.combo import Combo
from viz.window.widgets.layouts import row


class PresetsBar(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._session, self._playlist, self._player = context.session, context.playlist, context.player
        self._keeper, self._stage = context.keeper, context.stage
        self._left: tuple[int, Position] | None = None  # the demo, as it was prepared, and the step last shown
        self._aside = False  # whether a preset or a lesson has interrupted it
        self.lessons = Combo("Lesson", self._visit)
        self.lessons.hug_text(widest=240)
        self.presets = Combo("Preset", self._open)
        self.presets.setPlaceholderText("Try a preset")
        self.presets.hug_text(widest=360)
        self.back = button(f"Back to the lecture ({key_of('return')})", self.go_back, "action")
        self.dismiss = button(f"Close ({key_of('settings')})", context.menus.actions["settings"].trigger, "link")
        self.setLayout(row(self.lessons, self.presets, self.back, None, self.dismiss, spacing=7, margins=(13, 0, 7, 0)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for signal in (self._playlist.shown, self._playlist.opened, context.modes.presenting_changed):
            signal.connect(self._forget)
        self._playlist.changed.connect(self._refresh)
        self._session.restated.connect(self._refresh)
        self._player.moved.connect(self._note_place)
        context.hooks.lesson_chosen.connect(self._step_aside)
        self._forget()

    @property
    def strayed(self) -> bool:
        """Whether the screen shows something other than the lecture as it was prepared."""
        return self.on_detour or self._playlist.altered

    @property
    def on_detour(self) -> bool:
        """Whether it shows another run altogether."""
        return bool(self._playlist.demos) and (self._aside or not self._playlist.on_screen)

    def go_back(self) -> None:
        self._player.when_ready(self._go_back)

    def _go_back(self) -> None:
        place = self._playlist.current
        if not self.strayed:
            if demo := self._playlist.on_screen:  # a drag that missed may have panned a plot
                self._stage.frame_as(demo.view)
            return
        left = self._left[1] if self._left and self._left[0] == place else self._playlist.demos[place].opening
        self._playlist.show(place, left)

    def _note_place(self) -> None:
        playlist, shown = self._playlist, self._player.snapshot
        if shown and playlist.demos and shown.setups == playlist.demos[playlist.current].setups and not self._aside:
            self._left = playlist.current, shown.position

    def _step_aside(self) -> None:
        """The aside may be the very run that the demo is, from its start."""
        self._aside = bool(self._playlist.demos)

    def _open(self, name: str) -> None:
        self._step_aside()
        self._session.open_preset(self._session.setups[0].lesson, name)

    def _visit(self, lesson: str) -> None:
        if lesson != self._session.setups[0].lesson:
            self._step_aside()
            self._keeper.open_lesson(lesson)

    def _forget(self) -> None:
        self._left, self._aside = None, False
        self._note_place()
        self._refresh()

    def _refresh(self) -> None:
        self.back.setVisible(self.strayed)
        for setup in self._session.setups[:1]:
            self.presets.offer([(each.title, name) for name, each in presets_of(setup.lesson).items()], setup.preset)
            self.lessons.offer([(entry.title, name) for name, entry in LESSONS.items()], setup.lesson)
