"""The bar along the bottom: play, step, scrub and speed."""

from bisect import bisect_left
from collections.abc import Mapping

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction, QResizeEvent
from PyQt6.QtWidgets import QAbstractButton, QBoxLayout, QFrame

from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.kit.lesson import Lesson
from viz.lessons.registry import lesson_named
from viz.runs.naming import setting_in_words
from viz.runs.setups import lasting_changes
from viz.window.keys import key_name
from viz.window.playback.player import FLAT_OUT, SPEEDS
from viz.window.playback.session import Session
from viz.window.widgets.buttons import IconButton, button
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import row
from viz.window.widgets.scrub_bar import ScrubBar
from viz.window.widgets.slider import Slider

_ROOMY_WIDTH = 1050


class Transport(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._player = player = session.player
        self.play = IconButton("play", 52, filled=True)
        self.step = button("Step", kind="step")
        self.buttons: dict[str, QAbstractButton] = {
            "restart": IconButton("start"),
            "iteration back": IconButton("back twice"),
            "step back": IconButton("back"),
            "play": self.play,
            "step": self.step,
            "iteration": IconButton("on twice"),
            "end": IconButton("end"),
        }
        self.scrub = ScrubBar()
        self.rerun = button("", session.rerun, "link")
        self.rerun.hide()
        self.speed = Slider("Speed", len(SPEEDS) - 1)
        self.speed.setToolTip("Speed (+ and −)")
        self.place, self.rate = label(kind="strong"), label()
        for widget, longest in ((self.step, "Step: covariance  ›"), (self.rate, "10,000 steps/s")):
            widget.ensurePolished()
            widget.setFixedWidth(widget.fontMetrics().horizontalAdvance(longest) + 22)
        self.speed.setFixedWidth(104)
        self.rerun.ensurePolished()
        self._rerun_room = self.rerun.fontMetrics().horizontalAdvance("Restart with η = 0.00125")
        # So that the scrub bar holds still when the button comes and goes.
        self.place.setMinimumSize(self._rerun_room + 16, self.rerun.sizeHint().height())
        self._words = row(self.place, self.rerun, spacing=0)
        self._words.setAlignment(self.rerun, Qt.AlignmentFlag.AlignLeft)
        controls = row(*self.buttons.values(), spacing=4)
        controls.insertSpacing(4, 4)
        self._pairs = row(self.scrub, self._words), row(self.speed, self.rate)
        layout = row(controls, *self._pairs, margins=(14, 8, 8, 8))
        layout.setStretch(1, 1)
        self._pairs[0].setStretch(0, 1)
        self.setMinimumWidth(1)  # so that it can become narrow enough to stack
        styled(self, "transport").setLayout(layout)

        self.scrub.chosen.connect(player.scrub_to)
        self.speed.chosen.connect(lambda notch: player.set_speed(SPEEDS[notch]))
        session.changed.connect(self._offer_rerun)
        session.restated.connect(self._offer_rerun)
        player.explored.connect(self._show_extent)
        player.playing_changed.connect(self._show_extent)
        player.playing_changed.connect(self._show_playing)
        player.speed_changed.connect(self._show_speed)
        self._show_speed()

    def use_actions(self, actions: Mapping[str, QAction]) -> None:
        """The buttons do what the Run menu does."""
        for name, key in self.buttons.items():
            action = actions[name]
            key.clicked.connect(action.trigger)
            key.setAccessibleName(action.iconText())
            key.setToolTip(f"{action.iconText()} ({key_name(action.shortcut())})")

    def mark_stops(self, steps: list[int]) -> None:
        self.scrub.set_flags(steps)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        """When narrow, each slider's words go above it."""
        roomy = self.width() >= _ROOMY_WIDTH
        for pair in self._pairs:
            pair.setDirection(QBoxLayout.Direction.LeftToRight if roomy else QBoxLayout.Direction.BottomToTop)
            pair.setSpacing(8 if roomy else 0)
        self._words.setDirection(QBoxLayout.Direction.TopToBottom if roomy else QBoxLayout.Direction.LeftToRight)
        self.place.setIndent(4 if roomy else 8)
        self.rate.setIndent(0 if roomy else 8)

    def show_place(self) -> None:
        if not (shown := self._player.snapshot):
            return
        lead = max(shown.frames, key=lambda frame: frame.position)
        self.place.setText(place_in_words(lead))
        running = next((frame for frame in shown.frames if not frame.outcome), None)
        if self._player.hurrying:
            self.step.setText("Step  ›")
        elif running:
            lesson = running.program
            self.step.setText(f"Step: {lesson.shown_phase(lesson.next_phase(running))}  ›")
        elif shown.at_limit:
            self.step.setText("Step on  ›")
        else:
            self.step.setText("Ended")
        self.step.setEnabled(bool(running) or shown.at_limit)

    def _show_extent(self) -> None:
        shown = self._player.snapshot
        if shown and not (self._player.hurrying and self.scrub.would_barely_move(shown.extent)):
            self.scrub.show_extent(shown.extent)

    def _offer_rerun(self) -> None:
        setup = self._session.explained_setup
        changes = lasting_changes(setup.lesson, setup.edits)
        self.rerun.setVisible(bool(changes))
        named = ", ".join(
            "this data" if name == "data" else setting_in_words(lesson_named(setup.lesson).parameter(name), value)
            for name, value in changes.items()
        )
        text = f"Restart with {named}"
        fits = self.rerun.fontMetrics().horizontalAdvance(text) <= self._rerun_room
        self.rerun.setText(text if fits else "Restart with changes")
        self.rerun.setToolTip(f"Run from the start with {named}")

    def _show_playing(self) -> None:
        self.play.shape = "pause" if self._player.playing else "play"
        self.play.update()

    def _show_speed(self) -> None:
        speed = self._player.speed
        self.speed.setValue(bisect_left(SPEEDS, speed))
        self.rate.setText(_speed_in_words(speed))


def place_in_words(frame: Frame[Lesson]) -> str:
    if not frame.step:
        return "Start"
    return f"Iteration {frame.iteration:,}" if frame.iteration else "Setting up"


def _speed_in_words(speed: float) -> str:
    if speed == FLAT_OUT:
        return "Flat out"
    if speed < 1:
        return f"1 step in {short(1 / speed, 2)} s"
    return "1 step/s" if speed == 1 else f"{speed:,g} steps/s"
