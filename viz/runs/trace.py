"""A run written out step by step, as a table, CSV or JSON."""

import csv
import json
import shutil
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from tempfile import TemporaryFile
from typing import Any, TextIO

from viz.engine.errors import Progress, unwatched
from viz.engine.numbers import counted, short
from viz.engine.timeline import Timeline
from viz.files.plain import plain, spreadsheet_cell
from viz.runs.data_notes import notes_of
from viz.runs.sources import is_synthetic

_STEP_COLUMNS = ("step", "iteration", "phase", "text")
_as_json = json.JSONEncoder(allow_nan=False, check_circular=False).encode


def write_trace(
    timeline: Timeline, out: TextIO, form: str, last_only: bool = False, progress: Progress = unwatched
) -> None:
    """Steps are written as they are made, so a long run needs no more memory than a short one."""
    writer = {"table": _write_table, "csv": _write_csv, "json": _write_json}[form]
    writer(timeline, out, None if last_only else islice(_records(timeline, progress), 1, None), progress)


def _records(timeline: Timeline, progress: Progress = unwatched) -> Iterator[dict[str, Any]]:
    """One for each step, from step 0."""
    from viz.runs.explaining import sentence_of  # `--last` needs none of a lesson's words

    for frame in timeline.frames():
        record = {"step": frame.step, "iteration": frame.iteration, "phase": frame.phase, "text": sentence_of(frame)}
        for name, value in frame.program.values(frame).items():
            record[f"{name}_value" if name in _STEP_COLUMNS else name] = plain(value)
        if progress is not unwatched:
            progress(frame.iteration / max(timeline.iterations if timeline.outcome else timeline.limit, 1))
        yield record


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
        return ",\n ".join(f'"{key}": {_as_json(value)}' for key, value in mapping.items())

    ending = _ending(timeline, progress)  # first, so that a run that fails leaves no half-written JSON
    out.write("{" + members({**_heading(timeline), "start": next(_records(timeline))}) + ",\n ")
    if steps is not None:
        out.write('"steps": [')
        for number, step in enumerate(steps):
            out.write(f"{',' if number else ''}\n  {_as_json(step)}")
        out.write("],\n ")
    out.write(members(ending) + "}\n")


def _write_csv(timeline: Timeline, out: TextIO, steps: Steps, progress: Progress) -> None:
    if steps is None:
        ending = _ending(timeline, progress)
        # Scripts read the first columns by position, so the cause and the advice come last.
        late = {name: ending["outcome"].pop(name) for name in ("cause", "advice")}
        steps = [{**ending["outcome"], **ending["result"], **late}]
    about = _data_cells(timeline.program)
    # Each phase has values of its own, and the heading must name them all, so the rows wait in a file.
    with TemporaryFile("w+", encoding="utf-8", newline="") as waiting:
        columns, short_rows = _write_rows(waiting, steps, spare=len(about))
        waiting.seek(0)
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow([*(columns or _STEP_COLUMNS), *about])
        for number, row in enumerate(islice(csv.reader(waiting), short_rows)):
            last_cells = [""] * len(about) if number else about.values()
            writer.writerow([*(row + [""] * len(columns))[: len(columns)], *last_cells])
        shutil.copyfileobj(waiting, out)


def _write_rows(out: TextIO, steps: Iterable[dict[str, Any]], spare: int) -> tuple[list[str], int]:
    """Returns the columns, and how many rows it took to meet them all. Later rows are whole, with `spare` blanks."""
    writer, blank, rows_to_meet = csv.writer(out, lineterminator="\n"), [""] * spare, 0
    places: dict[str, int] = {}
    for number, step in enumerate(steps, 1):
        if not step.keys() <= places.keys():
            places = {name: place for place, name in enumerate(places | step)}
            blank, rows_to_meet = [""] * (len(places) + spare), number
        row = blank.copy()
        for name, value in step.items():
            row[places[name]] = value if type(value) in (int, float) else spreadsheet_cell(value)
        writer.writerow(row)
    return list(places), rows_to_meet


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
        first = next(_records(timeline))["text"]
        out.write(f"\n{first}\n\n{'step':>6}  {'iteration':>9}  {'phase':<11} what happened\n")
        out.writelines("{step:>6}  {iteration:>9}  {phase:<11} {text}\n".format_map(step) for step in steps)
    ending = _ending(timeline, progress)
    status, message, iterations = (ending["outcome"][name] for name in ("status", "message", "iterations"))
    # At a limit, the message itself says how far the run got.
    lead = "" if status == "limit" else f"{status.capitalize()} after {counted(iterations, 'iteration')}. "
    out.write(f"\n{lead}{message}\n")
    if advice := ending["outcome"]["advice"]:
        out.write(f"Try: {' '.join(_as_option(name, value) for name, value in advice.items())}\n")
    last = timeline.finish()
    exact = {} if status == "diverged" else last.program.result_text(last)  # no one needs a blow-up's every digit
    out.write(f"Result: {_readable({**ending['result'], **exact})}\n")


def _as_option(name: str, value: Any) -> str:
    """Shells trip on a bare list. Double quotes suit them all, where the value has none of its own."""
    typed = value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
    if not set(typed) & set("[ "):
        return f"--set {name}={typed}"
    quote = "'" if '"' in typed else '"'
    return f"--set {quote}{name}={typed}{quote}"


def _readable(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} = {_readable(part)}" for name, part in value.items())
    if isinstance(value, list):
        return f"[{', '.join(map(_readable, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return short(value, 7) if isinstance(value, float) else str(value)
