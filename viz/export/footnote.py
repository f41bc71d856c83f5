"""What made a page: its data, settings, seed and edits, and whose data it is."""

from collections.abc import Iterator, Sequence

from viz.engine.numbers import counted
from viz.engine.setup import Setup
from viz.export.drawing import Frames
from viz.runs.data_notes import choice_in
from viz.runs.guides.settings_in_words import runs_in_brief
from viz.runs.sources import is_synthetic


def footnotes(frames: Frames, setups: Sequence[Setup]) -> Iterator[str]:
    """With every note on a table, and then with fewer and fewer."""
    lesson = frames[0].program
    settings = runs_in_brief(setups, [frame.program.origin for frame in frames])
    if not lesson.has_data or is_synthetic(data := lesson.data):
        yield settings
        return
    credit = [f"Data: {data.credit}"] if data.credit else []
    for shown in range(len(data.notes), -1, -1):
        rest = len(data.notes) - shown
        more = [f"A trace has {counted(rest, 'more note')}."] if rest else []
        yield " ".join([settings, *choice_in(data), *data.notes[:shown], *more, *credit])
