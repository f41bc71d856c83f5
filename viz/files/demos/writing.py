"""From a lecture to its file."""

import hashlib
import math
from dataclasses import replace
from pathlib import Path, PureWindowsPath

import msgspec

from viz.engine.dataset import Dataset
from viz.engine.errors import InputError, check_in
from viz.engine.seeds import Seed, is_small
from viz.engine.setup import Bundled, Code, Edit, Setup, Synthetic
from viz.files.atomic import replacing
from viz.files.demos import Belongings, Demo, Lecture, Record, schema
from viz.files.demos.packing import packed
from viz.files.plain import plain

Tables = dict[Dataset, int]  # each is stored once, however many runs use it


def write_lecture(path: Path, lecture: Lecture) -> str:
    """Each demo needs its records, and a Dataset in place of any Bundled source. Returns the file's digest."""
    tables: Tables = {}
    demos = [saved_demo(demo, tables) for demo in lecture.demos]
    work = _work(lecture.work, tables) if lecture.work else None
    if sum(data.values.size for data in tables) > schema.MOST_NUMBERS:
        raise InputError(f"Cannot save {path.name}: a file holds at most {schema.MOST_NUMBERS:,} numbers of data.")
    file = schema.File(
        format=schema.FORMAT, version=schema.VERSION, title=lecture.title, demos=demos, tables=list(map(packed, tables))
    )
    if work:
        file.work = work
        for table, data in zip(file.tables, tables, strict=True):
            table.origin = data.origin
    file.version = schema.version_needed(file)
    try:  # what could not be opened again must not replace what could
        msgspec.convert(msgspec.to_builtins(file), schema.File)
    except msgspec.ValidationError as error:
        raise InputError(f"Cannot save {path.name}: it is past a limit of the format. {error}.") from error
    content = msgspec.json.format(msgspec.json.encode(file), indent=1) + b"\n"
    if len(content) > schema.MOST_BYTES:
        raise InputError(f"Cannot save {path.name}: a file holds at most {schema.MOST_BYTES / 1e9:g} GB.")
    with replacing(path) as temporary:
        temporary.write_bytes(content)
        check_in()
    return hashlib.sha256(content).hexdigest()


def _work(work: Belongings, tables: Tables) -> schema.Work:
    own = [
        schema.OwnTable(kept.name, kept.kind, content, kept.sheet, kept.columns, kept.label, dict(kept.overrulings))
        for kept, content in work.tables
    ]
    bookmarks, answers, solutions, scores = work.achievements
    saved = [schema.SavedAnswer(answer, unrecorded_demo(shown, tables) if shown else None) for answer, shown in answers]
    return schema.Work(work.lessons, dict(work.texts), own, list(bookmarks), saved, list(solutions), dict(scores))


def unrecorded_demo(demo: Demo, tables: Tables) -> schema.Demo:
    """Without the values that a replay would be checked against."""
    return saved_demo(replace(demo, records=(Record({}),) * len(demo.setups)), tables)


def saved_demo(demo: Demo, tables: Tables) -> schema.Demo:
    view = demo.view
    cameras = {key: angles and (float(angles[0]), float(angles[1])) for key, angles in view.cameras.items()}
    return schema.Demo(
        title=demo.title,
        note=demo.note,
        question=demo.question,
        answer=demo.answer,
        question_outdated=demo.question_outdated,
        keeps_speed=demo.keeps_speed,
        presented=list(demo.presented),
        position=(int(demo.position.t), int(demo.position.phase)),
        stops=[(int(t), int(phase)) for t, phase in demo.stops],
        stop_notes=[((int(t), int(phase)), note) for (t, phase), note in sorted(demo.stop_notes.items()) if note],
        speed="max" if demo.speed == math.inf else float(demo.speed),
        view=schema.View(plain(view.axis), view.log, view.maximised, plain(view.zooms), cameras),
        runs=[_run(setup, record, tables) for setup, record in zip(demo.setups, demo.records, strict=True)],
    )


def _run(setup: Setup, record: Record, tables: Tables) -> schema.Run:
    source, real = setup.data, record.bundled
    data: schema.Recipe | schema.Stored | schema.StoredBundled | None = None
    if isinstance(source, Synthetic):
        line = {name: float(value) for name, value in source.chosen_line().items()}
        data = schema.Recipe(source.name, int(source.n), float(source.noise), _seed(source.data_seed), **line)
    elif isinstance(source, Bundled):
        data = schema.StoredBundled(name=source.name, columns=source.columns, label=source.label)
    elif source is not None:
        place = tables.setdefault(source, len(tables))
        data = schema.Stored(place)
        if real:
            data = schema.StoredBundled(table=place, name=real.name, columns=real.columns, label=real.label)
    return schema.Run(
        lesson=setup.lesson,
        seed=_seed(setup.seed),
        data=data,
        settings=dict(sorted(plain(setup.settings).items())),
        defaults=plain(record.defaults),
        edits=[_edit(edit, tables) for edit in setup.edits],
        code=_code(setup.code) if setup.code else None,
        preset=setup.preset,
        borrowed=sorted(setup.borrowed),
        checks=[schema.Check(check.iteration, dict(check.values)) for check in record.checks],
        letter=plain(setup.letter),
    )


def _code(code: Code) -> schema.Code:
    return schema.Code(PureWindowsPath(code.name).name, code.text, dict(code.settings))


def _edit(edit: Edit, tables: Tables) -> schema.Edit:
    settings = dict(edit.changes)
    data, pick = settings.pop("data", None), settings.pop("pick", None)
    table = None if data is None else tables.setdefault(data, len(tables))
    return schema.Edit(int(edit.iteration), plain(settings), table, plain(pick))


def _seed(seed: Seed) -> int | str:
    """A long number goes as text, which no reader of JSON will round."""
    return seed if is_small(seed) else str(seed)
