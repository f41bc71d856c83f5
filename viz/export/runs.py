"""The runs of an export. They are its own, so that it can work on any thread."""

from collections.abc import Sequence

from viz.engine.errors import Progress, part_of
from viz.engine.setup import Setup
from viz.engine.timeline import Timeline
from viz.runs.setups import timeline_of


def timelines_of(setups: Sequence[Setup], limit: int | None = None, played: int = 0) -> list[Timeline]:
    """`played` is how many iterations the window has shown, which may be beyond a run's own limit."""
    timelines = [timeline_of(setup, limit) for setup in setups]
    return [line if played <= line.limit else Timeline(line.program, line.edits, played) for line in timelines]


def explore(timelines: Sequence[Timeline], last: int, progress: Progress) -> None:
    """Run each beyond iteration `last`, or to its own ending."""
    for number, timeline in enumerate(timelines):
        report = part_of(progress, number / len(timelines), (number + 1) / len(timelines))
        while timeline.iterations <= last and not timeline.outcome:
            report(timeline.iterations / (min(last, timeline.limit) + 1))
            timeline.advance()
