"""When a run is worth a scout, and when that is dismissed."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from viz.engine.setup import Setup
from viz.engine.timeline import Timeline
from viz.lessons.registry import lesson_named

if TYPE_CHECKING:
    from viz.runs.scout import Scout

_SOONEST = 1000  # iterations since any edit; a shorter run is over before a scout could start


class Scouting:
    """On the worker's thread. One run has a scout at most, from when it first races until it ends or is replaced."""

    def __init__(self) -> None:
        self.scout: Scout | None = None
        self._timeline: Timeline | None = None

    def follow(self, setups: Sequence[Setup], timelines: Sequence[Timeline], racing: bool) -> None:
        setup, timeline = setups[0], timelines[0]
        if timeline is not self._timeline or timeline.outcome:
            self.stop()
        suits = len(setups) == 1 and not setup.code and lesson_named(setup.lesson).scouted
        soonest = _SOONEST + max((edit.iteration for edit in setup.edits), default=0)
        if self._timeline is None and racing and suits and timeline.iterations >= soonest and not timeline.outcome:
            from viz.runs.scout import Scout

            self._timeline = timeline
            with suppress(OSError):  # no process can be started, so it runs here
                self.scout = Scout(setup, timeline.edits_made)
                timeline.short_cut = self.scout.reach

    def stop(self) -> None:
        if self.scout and self._timeline:
            self._timeline.short_cut = None
            self.scout.close()
        self.scout = self._timeline = None
