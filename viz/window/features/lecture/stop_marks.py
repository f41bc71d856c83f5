"""Puts the stops of the demo on screen on the scrub bar."""

from PyQt6.QtCore import QObject, Qt, pyqtSignal

from viz.engine.ensemble import Ensemble
from viz.engine.errors import Progress
from viz.window.context import Context


class StopMarks(QObject):
    """A stop is a position, and only the worker knows which step that is."""

    _found = pyqtSignal(object, object)

    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        playlist = context.playlist
        self._context, self._playlist = context, playlist
        self._placed: object = None  # the runs and stops that the marks are of, and how far they were known
        self._found.connect(self._on_found)
        playlist.changed.connect(self._look)
        context.player.explored.connect(self._look)
        context.player.playing_changed.connect(self._look, Qt.ConnectionType.QueuedConnection)

    def _look(self) -> None:
        player, demo = self._context.player, self._playlist.on_screen
        if not (shown := player.snapshot):
            return
        stops = demo.stops if demo else ()
        wanted = shown.tag, stops
        if not stops:
            self._on_found(wanted, [])
        if self._placed in (wanted, (wanted, shown.extent.steps)):
            return

        def find(runs: Ensemble, progress: Progress) -> None:
            line = max(runs.timelines, key=lambda timeline: timeline.iterations)
            steps = [line.at(stop, progress).step for stop in stops if stop.t <= line.iterations or line.outcome]
            self._found.emit(wanted if stops[-1].t <= line.iterations else (wanted, line.steps), steps)

        player.inspect(find)

    def _on_found(self, placed: object, steps: list[int]) -> None:
        self._placed = placed
        self._context.layout.mark_stops(steps)
