"""The traces of one or more runs, as one table, CSV or JSON."""

import csv
import json
import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import TextIO

from viz.engine.errors import Progress, part_of, unwatched
from viz.engine.timeline import Timeline
from viz.runs.trace import write_trace


def write_runs(
    timelines: Sequence[Timeline], names: Sequence[str], out: TextIO, form: str, last_only: bool = False,
    progress: Progress = unwatched,
) -> None:  # fmt: skip
    if len(timelines) == 1:
        write_trace(timelines[0], out, form, last_only, progress)
        return
    with ExitStack() as stack:
        parts: list[TextIO] = []
        for number, timeline in enumerate(timelines):
            part = stack.enter_context(TemporaryFile("w+", encoding="utf-8", newline=""))
            share = part_of(progress, number / len(timelines), (number + 1) / len(timelines))
            write_trace(timeline, part, form, last_only, share)
            part.seek(0)
            parts.append(part)
        {"table": _join_tables, "csv": _join_csv, "json": _join_json}[form](out, parts, names, progress)


def _join_tables(out: TextIO, parts: Sequence[TextIO], names: Sequence[str], progress: Progress) -> None:
    for number, (name, part) in enumerate(zip(names, parts, strict=True)):
        progress(1.0)
        out.write(f"\n\nRun {name}\n" if number else f"Run {name}\n")
        shutil.copyfileobj(part, out)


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
