"""What a clicker's two buttons do."""

from collections import deque
from collections.abc import Callable

from PyQt6.QtCore import QObject, QTimer, pyqtSignal

from viz.engine.frame import LAST_PHASE, Position
from viz.window.features.lecture.binder import Binder
from viz.window.playback.player import Player
from viz.window.playback.worker import Snapshot

_MOST_WAITING = 20


class Clicker(QObject):
    finished = pyqtSignal()  # there is nothing after this

    def __init__(self, player: Player, binder: Binder) -> None:
        super().__init__(binder)
        self._player, self._binder = player, binder
        self._presses: deque[Callable[[Snapshot], None]] = deque(maxlen=_MOST_WAITING)
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._serve)

    def on(self) -> None:
        self._presses.append(self._on)
        self._serve()

    def back(self) -> None:
        self._presses.append(self._back)
        self._serve()

    def forget(self) -> None:
        self._presses.clear()

    def _serve(self) -> None:
        """A press means something only once the last has had its effect, so quick presses wait their turn."""
        player = self._player
        while self._presses and player.snapshot and not player.worker.loading and (player.playing or not player.busy):
            self._presses.popleft()(player.snapshot)
        if self._presses:
            self._timer.start(10)

    def _on(self, shown: Snapshot) -> None:
        binder, player, demo = self._binder, self._player, self._binder.on_screen
        stops = demo.stops if demo else ()
        stop = next((stop for stop in stops if stop > place_of(shown)), None)
        at_limit = any(frame.outcome and frame.outcome.status == "limit" for frame in shown.frames)
        if stop and player.playing:
            binder.reach(stop)
        elif stop and stop == _one_on(shown) and not binder.failed:  # eased, however high the speed
            player.step(1)
        elif stop and (at_limit or not shown.ended) and not binder.failed:
            player.play(until=stop)
        elif not (stops or shown.ended or binder.failed):
            player.step(1)
        elif binder.current + 1 < len(binder.demos):
            binder.show(binder.current + 1, binder.demos[binder.current + 1].opening)
        else:
            player.pause()
            self.finished.emit()

    def _back(self, shown: Snapshot) -> None:
        binder, demo = self._binder, self._binder.on_screen
        begun = any(frame.step for frame in shown.frames) and not binder.failed
        places = [place for place in (demo.opening, *demo.stops) if place < shown.position] if demo else []
        if begun and demo and demo.stops and places:
            binder.reach(places[-1])
        elif begun and not (demo and demo.stops):
            self._player.step(-1)
        elif binder.current > 0:
            before = binder.demos[binder.current - 1]
            binder.show(binder.current - 1, max((before.opening, *before.stops)))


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
