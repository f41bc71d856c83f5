"""A trace as a file. Compared runs go in the same file. No Qt."""

from collections.abc import Sequence
from pathlib import Path

from viz.engine.errors import Progress, unwatched
from viz.engine.timeline import Timeline
from viz.export.formats import format_of
from viz.files.atomic import replacing
from viz.runs.compared_traces import write_runs


def write_traces(
    path: Path, timelines: Sequence[Timeline], names: Sequence[str], progress: Progress = unwatched,
    for_spreadsheet: bool = False,
) -> None:  # fmt: skip
    """`for_spreadsheet` marks a CSV file as UTF-8, without which Excel garbles η and −."""
    form = format_of(path)
    encoding = "utf-8-sig" if for_spreadsheet and form == "csv" else "utf-8"
    with replacing(path) as temporary, temporary.open("w", encoding=encoding, newline="") as out:
        write_runs(timelines, names, out, form, progress=progress)
