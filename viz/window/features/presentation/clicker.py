"""What a clicker's two buttons do."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PyQt6.QtCore import QObject, pyqtSignal

from viz.engine.frame import LAST_PHASE, Position
from viz.lessons.registry import LESSONS
from viz.window.playback.player import Player
from viz.window.playback.snapshot import Snapshot
from viz.window.playlist import Playlist

_MOST_WAITING = 20


class _Press(NamedTuple):
    words: str
    act: Callable[[], object]


class Clicker(QObject):
    finished = pyqtSignal()  # there is nothing after this
    changed = pyqtSignal()  # `next_press` may differ, although the run has not moved

    def __init__(self, player: Player, playlist: Playlist) -> None:
        super().__init__(playlist)
        self._player, self._playlist = player, playlist

    def on(self) -> None:
        self._press(self._on)

    def back(self) -> None:
        self._press(self._back)

    def next_press(self) -> str:
        """What `on` would do now, in plain words."""
        shown = self._player.snapshot
        return self._next(shown).words if shown else ""

    def forget(self) -> None:
        self._player.withdraw(self)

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
        playlist, player, demo = self._playlist, self._player, self._playlist.on_screen
        stops = demo.stops if demo else ()
        stop = next((stop for stop in stops if stop > place_of(shown)), None)
        step = _Press("Take one step", partial(player.step, 1))
        if stop and player.playing:
            return _Press(f"Jump to {_in_words(stop, shown)}", partial(player.go_to, stop, past_limit=True))
        if stop and stop == _one_on(shown) and not playlist.failed:  # eased, however high the speed
            return step
        if stop and (shown.at_limit or not shown.ended) and not playlist.failed:
            return _Press(f"Play to {_in_words(stop, shown)}", partial(player.play, until=stop))
        if not (stops or shown.ended or playlist.failed):
            return step
        if (place := playlist.current + 1) < len(playlist.demos):
            following = playlist.demos[place]
            title = following.title or LESSONS[following.setups[0].lesson].title
            return _Press(f"Next demo: {title}", partial(playlist.show, place, following.opening))
        return _Press("The end", self._finish)

    def _finish(self) -> None:
        self._player.pause()
        self.finished.emit()

    def _back(self, shown: Snapshot) -> None:
        playlist, demo = self._playlist, self._playlist.on_screen
        begun = any(frame.step for frame in shown.frames) and not playlist.failed
        places = [place for place in (demo.opening, *demo.stops) if place < shown.position] if demo else []
        if begun and demo and demo.stops and places:
            self._player.go_to(places[-1], past_limit=True)
        elif begun and not (demo and demo.stops):
            self._player.step(-1)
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
