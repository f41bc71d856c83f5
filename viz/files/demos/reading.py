"""From a file to a lecture. Reading changes no file and runs no code."""

import codecs
import hashlib
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from viz.engine.dataset import Dataset
from viz.engine.errors import InputError, Progress, unwatched
from viz.engine.frame import Position
from viz.engine.seeds import Seed, seed_from
from viz.engine.setup import Bundled, Code, Edit, Setup, Source, Synthetic
from viz.files.demos import Belongings, Check, Demo, DemoView, KeptTable, Lecture, Original, Record, schema
from viz.files.demos.achievements import Achievements
from viz.files.demos.packing import unpacked
from viz.files.reasons import reason_for_file


def read_lecture(path: Path, progress: Progress = unwatched) -> Lecture:
    """Its shape is checked here. Whether each lesson can use its part is for viz.runs.replay."""
    raw = _contents(path)
    text = raw.removeprefix(codecs.BOM_UTF8)
    try:
        _check_version(path, msgspec.json.decode(text, type=schema.Header))
        file = msgspec.json.decode(text, type=schema.File)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _damaged(path, "it is nested too deeply" if isinstance(error, RecursionError) else error) from error
    if sum(table.rows * len(table.columns) for table in file.tables) > schema.MOST_NUMBERS:
        raise InputError(f"{path.name} holds more than {schema.MOST_NUMBERS:,} numbers of data, which is the limit.")
    try:
        tables = []
        for place, table in enumerate(file.tables):
            progress(place / len(file.tables))
            tables.append(unpacked(table))
        demos = tuple(demo_from(demo, tables) for demo in file.demos)
        return Lecture(demos, file.title, _belongings(file, tables), hashlib.sha256(raw).hexdigest())
    except InputError as error:
        raise _damaged(path, error) from error


def has_changed(path: Path, *digests: str) -> bool:
    """Whether it holds something other than what was read or written. One that has gone holds nothing to lose."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() not in digests
    except OSError:
        return False


def _contents(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"Cannot open {path}: it is {'a folder' if path.is_dir() else 'not an ordinary file'}.")
        if path.stat().st_size > schema.MOST_BYTES:
            raise InputError(f"{path.name} is larger than {schema.MOST_BYTES / 1e9:g} GB, the limit for a demo file.")
        text = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot open {path}: {reason_for_file(error)}.") from error
    if not text:
        raise _damaged(path, "it is empty")
    return text


def _check_version(path: Path, header: schema.Header) -> None:
    if header.format != schema.FORMAT or header.version < 1:
        raise InputError(f"{path.name} is not a steplab demo file: it does not give that format and a version.")
    if header.version > schema.VERSION:
        raise InputError(
            f"{path.name} was saved by a newer steplab, in version {header.version} of the format. This one reads "
            f"up to version {schema.VERSION}. Update steplab to open it. The file has not been changed."
        )


def _damaged(path: Path, cause: object) -> InputError:
    return InputError(f"{path.name} is damaged, or is not a demo file: {str(cause)[:300]}. It has not been changed.")


def _belongings(file: schema.File, data: Sequence[Dataset]) -> Belongings | None:
    if file.work is None:
        return None
    if file.work.lessons > len(file.demos):
        raise InputError(f"it should have {file.work.lessons} lessons, and has only {len(file.demos)} demos")
    tables = []
    for table in file.work.tables:
        digest = hashlib.sha256(table.content).hexdigest()
        kept = KeptTable(table.name, table.kind, digest, table.sheet, table.columns, table.label, table.overrulings)
        tables.append(Original(kept, table.content))
    return Belongings(file.work.lessons, file.work.texts, tuple(tables), _achievements(file.work, data))


def _achievements(work: schema.Work, data: Sequence[Dataset]) -> Achievements:
    if any(run.code for saved in work.answers if saved.shown for run in saved.shown.runs):
        raise InputError("an answer to a card carries code")
    answers = [
        (saved.answer, replace(demo_from(saved.shown, data), records=()) if saved.shown else None)
        for saved in work.answers
    ]
    return Achievements(tuple(work.guides), tuple(answers), tuple(work.solutions), work.scores)


def demo_from(demo: schema.Demo, tables: Sequence[Dataset]) -> Demo:
    view = demo.view or schema.View()
    for key, (left, right, bottom, top) in view.zooms.items():
        if not (0 < right - left < math.inf and 0 < top - bottom < math.inf):
            raise InputError(f"the zoom of the plot {key} is not left < right, bottom < top")
    return Demo(
        setups=tuple(_setup(run, tables) for run in demo.runs),
        title=demo.title,
        note=demo.note,
        question=demo.question,
        answer=demo.answer,
        question_outdated=demo.question_outdated,
        keeps_speed=demo.keeps_speed,
        presented=tuple(demo.presented),
        position=Position(*demo.position),
        stops=tuple(sorted({Position(*stop) for stop in demo.stops})),
        stop_notes={Position(*stop): note for stop, note in demo.stop_notes},
        speed=math.inf if demo.speed == "max" else demo.speed,
        view=DemoView(view.axis, view.log, view.maximised, view.zooms, view.cameras),
        records=tuple(map(_record, demo.runs)),
    )


def _setup(run: schema.Run, tables: Sequence[Dataset]) -> Setup:
    if any(first.iteration >= second.iteration for first, second in pairwise(run.edits)):
        raise InputError("its edits are not in the order of their iterations")
    data: Source | None
    if isinstance(run.data, schema.Recipe):
        data = Synthetic(**{name: value for name, value in asdict(run.data).items() if value is not None})
        data = replace(data, data_seed=_seed(data.data_seed))
    elif run.data and run.data.table is not None:
        data = _table(run.data.table, tables)
    else:
        data = _record(run).bundled
    edits = tuple(_edit(edit, tables) for edit in run.edits)
    code = Code(run.code.name, run.code.text, run.code.settings) if run.code else None
    seed, borrowed = _seed(run.seed), frozenset(run.borrowed)
    return Setup(run.lesson, data, run.settings, seed, edits, code, run.preset, borrowed, run.letter)


def _seed(saved: int | str) -> Seed:
    if (seed := seed_from(saved)) is None:
        raise InputError(f"{str(saved)[:60] or 'empty text'} cannot be a seed")
    return seed


def _edit(edit: schema.Edit, tables: Sequence[Dataset]) -> Edit:
    changes = dict(edit.settings)
    if changes.keys() & {"data", "pick"}:
        raise InputError("an edit has data or pick among its settings")
    if edit.table is not None:
        changes["data"] = _table(edit.table, tables)
    if edit.pick is not None:
        changes["pick"] = edit.pick
    if not changes:
        raise InputError(f"the edit at iteration {edit.iteration} changes nothing")
    return Edit(edit.iteration, changes)


def _record(run: schema.Run) -> Record:
    data = run.data
    bundled = Bundled(data.name, data.columns, data.label) if isinstance(data, schema.StoredBundled) else None
    return Record(run.defaults, tuple(Check(check.iteration, check.values) for check in run.checks), bundled)


def _table(place: int, tables: Sequence[Dataset]) -> Dataset:
    if place >= len(tables):
        raise InputError(f"a run uses table {place}, which is not in the file")
    return tables[place]
