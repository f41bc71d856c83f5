"""A trace as a file. Compared runs go in the same file. No Qt."""

import csv
import json
import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile
from typing import TextIO

from viz.engine.errors import Progress, unwatched
from viz.engine.timeline import Timeline
from viz.export.formats import format_of
from viz.export.runs import part_of
from viz.files.atomic import replacing
from viz.runs.trace import write_trace


def write_traces(
    path: Path, timelines: Sequence[Timeline], names: Sequence[str], progress: Progress = unwatched,
    for_spreadsheet: bool = False,
) -> None:  # fmt: skip
    """`for_spreadsheet` marks a CSV file as UTF-8, without which Excel garbles η and −."""
    form = format_of(path)
    encoding = "utf-8-sig" if for_spreadsheet and form == "csv" else "utf-8"
    with replacing(path) as temporary, temporary.open("w", encoding=encoding, newline="") as out, ExitStack() as stack:
        if len(timelines) == 1:
            write_trace(timelines[0], out, form, progress=progress)
            return
        parts: list[TextIO] = []
        for number, timeline in enumerate(timelines):
            part = stack.enter_context(TemporaryFile("w+", encoding="utf-8", newline="", dir=temporary.parent))
            share = part_of(progress, number / len(timelines), (number + 1) / len(timelines))
            write_trace(timeline, part, form, progress=share)
            part.seek(0)
            parts.append(part)
        (_join_csv if form == "csv" else _join_json)(out, parts, names, progress)


def _join_csv(out: TextIO, parts: Sequence[TextIO], names: Sequence[str], progress: Progress) -> None:
    readers = [csv.DictReader(part) for part in parts]
    columns = dict.fromkeys(column for reader in readers for column in reader.fieldnames or ())
    writer = csv.DictWriter(out, ["run", *columns], lineterminator="\n")
    writer.writeheader()
    for name, reader in zip(names, readers, strict=True):
        for row in reader:
            progress(1.0)
            writer.writerow({"run": name, **row})


def _join_json(out: TextIO, parts: Sequence[TextIO], names: Sequence[str], progress: Progress) -> None:
    """The first run stays at the top level, so that a script reads this file as it reads any other trace."""

    def copy(run: int) -> None:
        progress(1.0)
        parts[run].read(len("{"))
        out.write(f'"run": {json.dumps(names[run])},\n ')
        shutil.copyfileobj(parts[run], out)

    out.write('{"compared": [')
    for run in range(1, len(parts)):
        out.write(",{" if run > 1 else "{")
        copy(run)
    out.write("],\n ")
    copy(0)
