"""What a clicker's two buttons do."""

from collections.abc import Callable

from PyQt6.QtCore import QObject, pyqtSignal

from viz.engine.frame import LAST_PHASE, Position
from viz.window.playback.player import Player
from viz.window.playback.snapshot import Snapshot
from viz.window.playlist import Playlist

_MOST_WAITING = 20


class Clicker(QObject):
    finished = pyqtSignal()  # there is nothing after this

    def __init__(self, player: Player, playlist: Playlist) -> None:
        super().__init__(playlist)
        self._player, self._playlist = player, playlist

    def on(self) -> None:
        self._press(self._on)

    def back(self) -> None:
        self._press(self._back)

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
        playlist, player, demo = self._playlist, self._player, self._playlist.on_screen
        stops = demo.stops if demo else ()
        stop = next((stop for stop in stops if stop > place_of(shown)), None)
        if stop and player.playing:
            player.go_to(stop, past_limit=True)
        elif stop and stop == _one_on(shown) and not playlist.failed:  # eased, however high the speed
            player.step(1)
        elif stop and (shown.at_limit or not shown.ended) and not playlist.failed:
            player.play(until=stop)
        elif not (stops or shown.ended or playlist.failed):
            player.step(1)
        elif playlist.current + 1 < len(playlist.demos):
            playlist.show(playlist.current + 1, playlist.demos[playlist.current + 1].opening)
        else:
            player.pause()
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
