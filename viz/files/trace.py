"""A run written out step by step, as a table, CSV or JSON."""

import csv
import json
import math
from collections.abc import Iterable, Iterator, Mapping
from tempfile import TemporaryFile
from typing import Any, TextIO

import numpy as np

from viz.engine.errors import Progress, unwatched
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short
from viz.engine.timeline import Timeline

_STEP_COLUMNS = ("step", "iteration", "phase", "text")
_FORMULA_MARKS = ("=", "+", "-", "@", "\t", "\r")


def write_trace(
    timeline: Timeline, out: TextIO, form: str, last_only: bool = False, progress: Progress = unwatched
) -> None:
    """Steps are written as they are made, so a long run needs no more memory than a short one."""
    writer = {"table": _write_table, "csv": _write_csv, "json": _write_json}[form]
    writer(timeline, out, None if last_only else _steps(timeline, progress), progress)


def plain(value: Any) -> Any:
    """Lists, dicts and Python numbers in place of numpy's, and None in place of what is not finite."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {key: plain(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [plain(part) for part in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def spreadsheet_cell(value: Any) -> Any:
    """Text that a spreadsheet would take for a formula gets the apostrophe that keeps it text."""
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_MARKS) else value


def _record(frame: Frame[Any]) -> dict[str, Any]:
    lesson = frame.program
    fixed = zip(_STEP_COLUMNS, (frame.step, frame.iteration, frame.phase, lesson.describe(frame)), strict=True)
    values = {f"{name}_value" if name in _STEP_COLUMNS else name: part for name, part in lesson.values(frame).items()}
    return {**dict(fixed), **plain(values)}


def _steps(timeline: Timeline, progress: Progress) -> Iterator[dict[str, Any]]:
    for frame in timeline.frames():
        progress(frame.iteration / max(timeline.iterations if timeline.outcome else timeline.limit, 1))
        if frame.step:
            yield _record(frame)


def _heading(timeline: Timeline) -> dict[str, Any]:
    lesson: Any = timeline.program
    data = lesson.data if lesson.has_data else None
    return {
        "lesson": lesson.name,
        "seed": lesson.seed,
        "parameters": plain(lesson.settings),
        "data": data
        and {"name": data.name, "columns": data.columns, "label": data.label_column or None, "notes": data.notes},
        "rows_used": len(data) if data else 0,
        "rows_dropped": data.dropped if data else 0,
        "start": _record(timeline.frame(0)),
    }


def _ending(timeline: Timeline, progress: Progress) -> dict[str, Any]:
    last = timeline.finish(progress)
    outcome = {**plain(last.outcome), "iterations": timeline.iterations}
    return {"outcome": outcome, "result": plain(last.program.result(last))}


Steps = Iterable[dict[str, Any]] | None


def _write_json(timeline: Timeline, out: TextIO, steps: Steps, progress: Progress) -> None:
    def members(mapping: Mapping[str, Any]) -> str:
        return ",\n ".join(f'"{key}": {json.dumps(value, allow_nan=False)}' for key, value in mapping.items())

    ending = _ending(timeline, progress)  # first, so that a run that fails leaves no half-written JSON
    out.write("{" + members(_heading(timeline)) + ",\n ")
    if steps is not None:
        out.write('"steps": [')
        out.writelines(f"{',' * bool(n)}\n  {json.dumps(step, allow_nan=False)}" for n, step in enumerate(steps))
        out.write("],\n ")
    out.write(members(ending) + "}\n")


def _write_csv(timeline: Timeline, out: TextIO, steps: Steps, progress: Progress) -> None:
    if steps is None:
        ending = _ending(timeline, progress)
        steps = [{**ending["outcome"], **ending["result"]}]
    # Each phase has values of its own, and the heading must name them all, so the rows wait in a file.
    with TemporaryFile("w+", encoding="ascii") as rows:
        columns: dict[str, None] = {}
        for step in steps:
            columns |= dict.fromkeys(step)
            print(json.dumps({name: spreadsheet_cell(value) for name, value in step.items()}), file=rows)
        rows.seek(0)
        writer = csv.DictWriter(out, list(columns or _STEP_COLUMNS), lineterminator="\n")
        writer.writeheader()
        writer.writerows(map(json.loads, rows))


def _write_table(timeline: Timeline, out: TextIO, steps: Steps, progress: Progress) -> None:
    heading = _heading(timeline)
    lesson: Any = timeline.program
    out.write(f"{heading['lesson']}, seed {heading['seed']}\n")
    if data := heading["data"]:
        dropped = f", {heading['rows_dropped']:,} dropped" if heading["rows_dropped"] else ""
        used = counted(heading["rows_used"], "row")
        out.write(f"Data: {data['name']} ({', '.join(data['columns'])}), {used} used{dropped}\n")
        out.writelines(f"  {note}\n" for note in data["notes"])
    settings = {name: value for name, value in heading["parameters"].items() if value is not None}
    out.write(f"Settings: {_readable(settings)}\n")
    out.writelines(f"  {notice.text}\n" for notice in lesson.notices())
    if steps is not None:
        out.write(f"\n{heading['start']['text']}\n\n{'step':>6}  {'iteration':>9}  {'phase':<11} what happened\n")
        out.writelines("{step:>6}  {iteration:>9}  {phase:<11} {text}\n".format_map(step) for step in steps)
    ending = _ending(timeline, progress)
    status, message, iterations = ending["outcome"].values()
    # At a limit, the message itself says how far the run got.
    lead = "" if status == "limit" else f"{status.capitalize()} after {counted(iterations, 'iteration')}. "
    out.write(f"\n{lead}{message}\n")
    out.write(f"Result: {_readable(ending['result'])}\n")


def _readable(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} = {_readable(part)}" for name, part in value.items())
    if isinstance(value, list):
        return f"[{', '.join(map(_readable, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return short(value, 7) if isinstance(value, float) else str(value)
