"""A run written out step by step, as a table, CSV or JSON."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping
from tempfile import TemporaryFile
from typing import Any, TextIO

from viz.engine.errors import Progress, unwatched
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short
from viz.engine.timeline import Timeline
from viz.files.plain import plain, spreadsheet_cell
from viz.runs.data_notes import notes_of
from viz.runs.sources import is_synthetic

_STEP_COLUMNS = ("step", "iteration", "phase", "text")


def write_trace(
    timeline: Timeline, out: TextIO, form: str, last_only: bool = False, progress: Progress = unwatched
) -> None:
    """Steps are written as they are made, so a long run needs no more memory than a short one."""
    writer = {"table": _write_table, "csv": _write_csv, "json": _write_json}[form]
    writer(timeline, out, None if last_only else _steps(timeline, progress), progress)


def _record(frame: Frame[Any]) -> dict[str, Any]:
    from viz.runs.explaining import sentence_of  # `--last` needs none of a lesson's words

    lesson = frame.program
    fixed = zip(_STEP_COLUMNS, (frame.step, frame.iteration, frame.phase, sentence_of(frame)), strict=True)
    values = {f"{name}_value" if name in _STEP_COLUMNS else name: part for name, part in lesson.values(frame).items()}
    return {**dict(fixed), **plain(values)}


def _steps(timeline: Timeline, progress: Progress) -> Iterator[dict[str, Any]]:
    for frame in timeline.frames():
        progress(frame.iteration / max(timeline.iterations if timeline.outcome else timeline.limit, 1))
        if frame.step:
            yield _record(frame)


def _data(lesson: Any) -> dict[str, Any]:
    data = lesson.data
    return {"name": data.name, "columns": data.columns, "label": data.label_column or None, "notes": notes_of(lesson)}


def _heading(timeline: Timeline) -> dict[str, Any]:
    lesson: Any = timeline.program
    data = lesson.data if lesson.has_data else None
    return {
        "lesson": lesson.name,
        "seed": lesson.inputs.seed,
        "parameters": plain(lesson.in_force),
        "data": _data(lesson) if data else None,
        "notices": [notice.text for notice in lesson.notices()],
        "rows_used": len(data) if data else 0,
        "rows_dropped": data.dropped if data else 0,
    }


def _ending(timeline: Timeline, progress: Progress) -> dict[str, Any]:
    last = timeline.finish(progress)
    outcome = {**plain(last.outcome), "iterations": timeline.iterations}
    del outcome["own_title"], outcome["flawed"]  # which are for the screen
    return {"outcome": outcome, "result": plain(last.program.result(last))}


Steps = Iterable[dict[str, Any]] | None


def _write_json(timeline: Timeline, out: TextIO, steps: Steps, progress: Progress) -> None:
    def members(mapping: Mapping[str, Any]) -> str:
        return ",\n ".join(f'"{key}": {json.dumps(value, allow_nan=False)}' for key, value in mapping.items())

    ending = _ending(timeline, progress)  # first, so that a run that fails leaves no half-written JSON
    out.write("{" + members({**_heading(timeline), "start": _record(timeline.frame(0))}) + ",\n ")
    if steps is not None:
        out.write('"steps": [')
        for number, step in enumerate(steps):
            out.write(f"{',' if number else ''}\n  {json.dumps(step, allow_nan=False)}")
        out.write("],\n ")
    out.write(members(ending) + "}\n")


def _write_csv(timeline: Timeline, out: TextIO, steps: Steps, progress: Progress) -> None:
    if steps is None:
        ending = _ending(timeline, progress)
        # Scripts read the first columns by position, so the cause and the advice come last.
        late = {name: ending["outcome"].pop(name) for name in ("cause", "advice")}
        steps = [{**ending["outcome"], **ending["result"], **late}]
    # Each phase has values of its own, and the heading must name them all, so the rows wait in a file.
    with TemporaryFile("w+", encoding="ascii") as rows:
        columns: dict[str, None] = {}
        for step in steps:
            columns |= dict.fromkeys(step)
            print(json.dumps({name: spreadsheet_cell(value) for name, value in step.items()}), file=rows)
        rows.seek(0)
        about = _data_cells(timeline.program)
        writer = csv.DictWriter(out, [*(columns or _STEP_COLUMNS), *about], lineterminator="\n")
        writer.writeheader()
        for number, line in enumerate(rows):
            writer.writerow(json.loads(line) | (about if number == 0 else {}))


def _data_cells(lesson: Any) -> dict[str, Any]:
    """For the end of the first row, where they move no column and add no row that a script would trip on."""
    if not lesson.has_data or is_synthetic(lesson.data):
        return {}
    data = _data(lesson)
    data |= {"columns": ", ".join(data["columns"]), "label": data["label"] or "", "notes": " ".join(data["notes"])}
    return {f"data_{name}": spreadsheet_cell(text) for name, text in data.items()}


def _write_table(timeline: Timeline, out: TextIO, steps: Steps, progress: Progress) -> None:
    heading = _heading(timeline)
    lesson: Any = timeline.program
    out.write(f"{heading['lesson']}, seed {heading['seed']}\n")
    if data := heading["data"]:
        dropped = f", {heading['rows_dropped']:,} dropped" if heading["rows_dropped"] else ""
        used = counted(heading["rows_used"], "row")
        out.write(f"Data: {data['name']} ({', '.join(data['columns'])}), {used} used{dropped}\n")
        if data["label"] and not is_synthetic(lesson.data):
            out.write(f"  Label: {data['label']}.\n")
        out.writelines(f"  {note}\n" for note in lesson.data.notes)
    settings = {name: value for name, value in heading["parameters"].items() if value is not None}
    out.write(f"Settings: {_readable(settings)}\n")
    out.writelines(f"  {notice}\n" for notice in heading["notices"])
    if steps is not None:
        first = _record(timeline.frame(0))["text"]
        out.write(f"\n{first}\n\n{'step':>6}  {'iteration':>9}  {'phase':<11} what happened\n")
        out.writelines("{step:>6}  {iteration:>9}  {phase:<11} {text}\n".format_map(step) for step in steps)
    ending = _ending(timeline, progress)
    status, message, iterations = (ending["outcome"][name] for name in ("status", "message", "iterations"))
    # At a limit, the message itself says how far the run got.
    lead = "" if status == "limit" else f"{status.capitalize()} after {counted(iterations, 'iteration')}. "
    out.write(f"\n{lead}{message}\n")
    if advice := ending["outcome"]["advice"]:
        out.write(f"Try: {' '.join(f'--set {name}={_typed(value)}' for name, value in advice.items())}\n")
    last = timeline.finish()
    out.write(f"Result: {_readable({**ending['result'], **last.program.result_text(last)})}\n")


def _typed(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def _readable(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} = {_readable(part)}" for name, part in value.items())
    if isinstance(value, list):
        return f"[{', '.join(map(_readable, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return short(value, 7) if isinstance(value, float) else str(value)
