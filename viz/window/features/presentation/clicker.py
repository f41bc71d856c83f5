"""What a clicker's two buttons do."""

import math
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import NamedTuple

from PyQt6.QtCore import QObject, pyqtSignal

from viz.engine.ensemble import BEGINNING
from viz.engine.frame import LAST_PHASE, Position
from viz.files.demos import Demo
from viz.lessons.registry import LESSONS
from viz.window.features.presentation.asking import Asking
from viz.window.features.presentation.presets_bar import PresetsBar
from viz.window.playback.player import Player
from viz.window.playback.snapshot import Snapshot
from viz.window.playlist import Playlist

_MOST_WAITING = 20
_SECONDS_TO_A_STOP = 3.0
_SECONDS_WORTH_A_JUMP, _SECONDS_TO_REACT = 1.0, 0.5
_STEPS_BEFORE_PLAYING = 12  # in a demo with no stops


class _Press(NamedTuple):
    words: str
    act: Callable[[], object]


class Clicker(QObject):
    finished = pyqtSignal()  # there is nothing after this
    changed = pyqtSignal()  # `next_press` may differ, although the run has not moved

    def __init__(self, player: Player, playlist: Playlist, asking: Asking) -> None:
        super().__init__(playlist)
        self._player, self._playlist, self._asking = player, playlist, asking
        self._far_stop: Position | None = None  # where the last press set off for, if that is a long play
        self._came_to_rest = -math.inf
        self.presets: PresetsBar | None = None  # which knows the way back from a detour
        asking.changed.connect(self.changed)
        player.playing_changed.connect(self._note_the_time)

    def on(self) -> None:
        too_late, self._far_stop = self._too_late_to_jump(), None
        if not too_late:
            self._press(self._on)

    def back(self) -> None:
        self._far_stop = None
        self._press(self._back)

    def next_press(self) -> str:
        """What `on` would do now, in plain words."""
        shown = self._player.snapshot
        return self._next(shown).words if shown else ""

    def forget(self) -> None:
        self._player.withdraw(self)

    def _note_the_time(self) -> None:
        self._came_to_rest = monotonic()

    def _too_late_to_jump(self) -> bool:
        """A press just as play arrives was meant to jump there. It must not pass the stop, or give the answer away."""
        shown = self._player.snapshot
        if shown is None or self._far_stop is None or self._player.playing:
            return False
        arrived = shown.ended or place_of(shown) >= self._far_stop
        return arrived and monotonic() - self._came_to_rest < _SECONDS_TO_REACT

    def _press(self, act: Callable[[Snapshot], None]) -> None:
        """A press means something only once the last has had its effect, so quick presses wait their turn."""

        def press() -> None:
            if shown := self._player.snapshot:
                act(shown)

        self._player.when_ready(press, sender=self)
        self._player.withdraw(self, spare=_MOST_WAITING)

    def _on(self, shown: Snapshot) -> None:
        self._next(shown).act()

    def _next(self, shown: Snapshot) -> _Press:
        playlist, asking = self._playlist, self._asking
        if asking.prediction.question:
            return _Press("Reveal the answer", asking.prediction.step_now)
        if not playlist.failed and (move := self._next_move(shown)):
            return move
        if asking.has_answer and not asking.answer_shows:
            return _Press("Reveal the answer", asking.show_answer)
        if self.presets and self.presets.on_detour and not playlist.failed:
            return _Press("Back to the lecture", self.presets.go_back)
        if (place := playlist.current + 1) < len(playlist.demos):
            following = playlist.demos[place]
            title = following.title or LESSONS[following.setups[0].lesson].title
            return _Press(f"Next demo: {title}", partial(playlist.show, place, following.opening))
        return _Press("The end", self._finish)

    def _next_move(self, shown: Snapshot) -> _Press | None:
        """Within the demo."""
        player, demo = self._player, self._playlist.on_screen
        if not (demo and demo.stops):
            return None if shown.ended else self._without_stops(shown, demo)
        stop = next((stop for stop in demo.stops if stop > place_of(shown)), None)
        if stop is None:  # a change made at the last stop has yet to show what it does
            return self._to_the_end() if self._playlist.altered and not shown.ended else None
        if player.playing:
            return _Press(f"Jump to {_in_words(stop, shown)}", partial(player.go_to, stop, past_limit=True))
        if stop == _one_on(shown) or self._predicts_here(shown, demo):  # a step is eased, however high the speed
            return self._one_step()
        if shown.ended and not shown.at_limit:
            return None
        return _Press(f"Play to {_in_words(stop, shown)}", partial(self._play_to, stop, shown, demo))

    def _play_to(self, stop: Position, shown: Snapshot, demo: Demo) -> None:
        player = self._player
        steps = (stop.iteration - shown.position.iteration) * len(shown.frame.program.phases)
        self._far_stop = stop if steps / player.speed >= _SECONDS_WORTH_A_JUMP else None
        slow_on_purpose = demo.keeps_speed or player.speed < demo.speed
        player.play(until=stop, within=math.inf if slow_on_purpose else _SECONDS_TO_A_STOP)

    def _without_stops(self, shown: Snapshot, demo: Demo | None) -> _Press:
        """A demo's first steps are taken one by one, and the rest are played, since they may be hundreds."""
        player = self._player
        if demo is None or not self._asking.prediction.isHidden():
            return self._one_step()
        phases = max(len(shown.frame.program.phases), 1)
        taken = (shown.position.iteration - demo.opening.iteration) * phases
        if taken < _STEPS_BEFORE_PLAYING:
            return self._one_step()
        return self._to_the_end() if player.playing or place_of(shown).phase == LAST_PHASE else self._one_step()

    def _to_the_end(self) -> _Press:
        player = self._player
        return (
            _Press("Jump to the end", player.run_to_end) if player.playing else _Press("Play to the end", player.play)
        )

    def _one_step(self) -> _Press:
        prediction = self._asking.prediction

        def step() -> None:
            self._player.pause()
            prediction.step_now()

        return _Press("Ask what the next step will do" if prediction.upcoming() else "Take one step", step)

    def _predicts_here(self, shown: Snapshot, demo: Demo) -> bool:
        """Predict takes the iteration after each stop a step at a time. Any more, and a far stop would never come."""
        step = _one_on(shown)
        if step is None or self._asking.prediction.isHidden():
            return False
        last = max((place for place in (demo.opening, *demo.stops) if place <= place_of(shown)), default=BEGINNING)
        return step.t <= last.iteration + 1

    def _finish(self) -> None:
        self._player.pause()
        self.finished.emit()

    def _back(self, shown: Snapshot) -> None:
        playlist, player, asking, demo = self._playlist, self._player, self._asking, self._playlist.on_screen
        begun = any(frame.step for frame in shown.frames) and not playlist.failed
        places = [place for place in (demo.opening, *demo.stops) if place < shown.position] if demo else []
        if asking.answer_shows:
            asking.hide_answer()
        elif asking.prediction.question:
            asking.prediction.withdraw()
        elif asking.prediction.revealed:
            player.step(-1)
            player.when_ready(asking.prediction.ask, sender=self)
        elif begun and demo and demo.stops and places:
            player.go_to(places[-1], past_limit=True)
        elif begun and not (demo and demo.stops):
            player.step(-1)
        elif playlist.current > 0:
            before = playlist.demos[playlist.current - 1]
            playlist.show(playlist.current - 1, max((before.opening, *before.stops)))


def place_of(shown: Snapshot) -> Position:
    """The end of an iteration is past all of its stops, even if a change has left it with fewer phases."""
    whole = all(frame.states and frame.upcoming is None for frame in shown.frames if not frame.outcome)
    return shown.position._replace(phase=LAST_PHASE) if whole else shown.position


def _one_on(shown: Snapshot) -> Position | None:
    frame = shown.frame
    if frame.outcome:
        return None
    t, phase = frame.position
    return Position(t + 1, 1) if frame.states and frame.upcoming is None else Position(t, phase + 1)


def _in_words(stop: Position, shown: Snapshot) -> str:
    return "the next stop" if stop.iteration == shown.position.iteration else f"iteration {stop.iteration:,}"
