"""Puts the stops of the demo on screen on the scrub bar."""

from typing import TYPE_CHECKING

from PyQt6.QtCore import QObject, Qt, pyqtSignal

from viz.engine.ensemble import Ensemble
from viz.engine.errors import Progress
from viz.window.features.lecture.binder import Binder

if TYPE_CHECKING:
    from viz.window.main_window import MainWindow


class StopMarks(QObject):
    """A stop is a position, and only the worker knows which step that is."""

    _found = pyqtSignal(object, object)

    def __init__(self, window: "MainWindow", binder: Binder) -> None:
        super().__init__(window)
        self._window, self._binder = window, binder
        self._placed: object = None  # the runs and stops that the marks are of, and how far they were known
        self._found.connect(self._on_found)
        binder.changed.connect(self._look)
        window.player.explored.connect(self._look)
        window.player.playing_changed.connect(self._look, Qt.ConnectionType.QueuedConnection)

    def _look(self) -> None:
        player, demo = self._window.player, self._binder.on_screen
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
        self._window.transport.scrub.set_flags(steps)
