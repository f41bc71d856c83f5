"""When a run is worth a scout, and when that is dismissed."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from viz.engine.setup import Setup
from viz.engine.timeline import Timeline
from viz.kit.lesson import Lesson

if TYPE_CHECKING:
    from viz.runs.scout import Scout

_SOONEST_SECONDS = 0.1  # a shorter run is over before a scout could start
_MOST_ROWS = 100_000  # a scout has its own copy of them, and with more the drawing needs the second core


class Scouting:
    """On the worker's thread. One run has a scout at most, from when it first races until it ends or is replaced."""

    def __init__(self) -> None:
        self.scout: Scout | None = None
        self._timeline: Timeline | None = None

    def follow(self, setups: Sequence[Setup], timelines: Sequence[Timeline], racing: bool) -> None:
        setup, timeline = setups[0], timelines[0]
        if timeline is not self._timeline or timeline.outcome:
            self.stop()
        if self._timeline is None and racing and len(setups) == 1 and _is_worth_a_scout(timeline):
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


def _is_worth_a_scout(timeline: Timeline) -> bool:
    lesson = timeline.program
    assert isinstance(lesson, Lesson)
    if not lesson.scouted or lesson.code or len(lesson.data) > _MOST_ROWS or timeline.outcome:
        return False
    past_edits = all(edit.iteration <= timeline.iterations for edit in timeline.edits)
    return past_edits and timeline.seconds >= _SOONEST_SECONDS
