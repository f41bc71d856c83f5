"""Saving and opening demos so that they replay the same, and noticing if they do not. None of it runs their code."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

from viz.engine.dataset import Dataset
from viz.engine.errors import InputError, Progress, check_in, unwatched
from viz.engine.frame import LAST_PHASE, Position
from viz.engine.setup import Bundled, Setup
from viz.engine.timeline import Timeline
from viz.files.demos import Check, Demo, Lecture, Record
from viz.files.demos.reading import read_lecture
from viz.files.demos.writing import write_lecture
from viz.files.plain import plain
from viz.kit.lesson import Lesson
from viz.lessons.registry import lesson_named
from viz.runs.setups import program_of
from viz.runs.sources import dataset_of, needs_of

_ROUNDING = 1e-6  # of the largest number of that name
_NEARLY_ZERO = 1e-12  # what rounding leaves of a result that should be 0
_MOST_CHECKED = 6  # numbers of each name
_SAVING_SECONDS, _CHECKING_SECONDS = 0.5, 5.0  # for each run; later checks are left out


def save_lecture(path: Path, lecture: Lecture, progress: Progress = unwatched) -> str:
    """Returns the file's digest."""
    demos = []
    for place, demo in enumerate(lecture.demos):
        progress(place / (len(lecture.demos) + 1))
        setups, records = zip(*(_recorded(setup, demo) for setup in demo.setups), strict=True)
        demos.append(replace(demo, setups=setups, records=records))
    return write_lecture(path, replace(lecture, demos=tuple(demos)))


def open_lecture(path: Path, progress: Progress = unwatched) -> Lecture:
    """Every demo is tried now, so that a fault shows at home and not half-way through the lecture."""
    lecture = read_lecture(path, progress)
    demos = []
    for number in range(1, len(lecture.demos) + 1):
        progress(number / len(lecture.demos))
        demos.append(restored(lecture, number, path))
    return replace(lecture, demos=tuple(demos))


def check_number(lecture: Lecture, number: int, path: Path) -> None:
    if not 1 <= number <= len(lecture.demos):
        raise InputError(f"There is no demo {number} in {path.name}. It has {len(lecture.demos)}, counted from 1.")


def restored(lecture: Lecture, number: int, path: Path) -> Demo:
    """One demo of a lecture that has just been read, counted from 1, checked and ready to run."""
    check_number(lecture, number, path)
    demo = lecture.demos[number - 1]
    try:
        first = lesson_named(demo.setups[0].lesson)
        if any(setup.lesson not in (first.name, first.rival) for setup in demo.setups):
            raise InputError("Its runs are of lessons that cannot be compared.")
        return replace(demo, setups=tuple(map(_restored, demo.setups, demo.records)))
    except InputError as error:
        raise InputError(f"Cannot open demo {number} of {path.name}. {error}") from error


def departure(demo: Demo) -> str | None:
    """In words, the first check value that a replay does not give."""
    for setup, record in zip(demo.setups, demo.records, strict=False):
        if setup.code or not record.checks:
            continue
        try:
            again = _checks(program_of(setup), setup, [check.iteration for check in record.checks], _CHECKING_SECONDS)
        except InputError as error:
            return str(error)
        for then, now in zip(record.checks, again, strict=False):
            for name in sorted(then.values.keys() & now.values.keys()):
                saved, replayed = then.values[name], now.values[name]
                size = max((abs(x or 0) for check in record.checks for x in check.values.get(name, ())), default=0)
                if not _close(saved, replayed, size):
                    was, found = _written(saved), _written(replayed)
                    return (
                        f"After iteration {then.iteration:,}, {name} was {was} when it was saved, and is {found} now."
                    )
    return None


def _recorded(setup: Setup, demo: Demo) -> tuple[Setup, Record]:
    program = program_of(replace(setup, code=None))
    defaults = {}
    for p in program.parameters:
        if p.name not in program.given:
            with suppress(InputError):  # not every automatic value is one that could be given
                defaults[p.name] = p.check(plain(program.in_force[p.name] if p.default is None else p.default))
    last = max(demo.position.t, *(stop.t for stop in demo.stops), *(edit.iteration for edit in setup.edits), 1)
    checks = _checks(program, setup, sorted({1, 10, last}), _SAVING_SECONDS) if not setup.code else []
    bundled = setup.data if isinstance(setup.data, Bundled) else None
    record = Record(defaults, tuple(checks), bundled)
    return replace(setup, data=program.data) if bundled else setup, record


def _restored(setup: Setup, record: Record) -> Setup:
    lesson = lesson_named(setup.lesson)
    tables = [setup.data, *(edit.changes.get("data") for edit in setup.edits)]
    for data in tables:
        if isinstance(data, Dataset):
            _check_fit(data, lesson)
    if record.bundled and isinstance(setup.data, Dataset) and _still_bundled(record.bundled, setup.data, lesson):
        setup = replace(setup, data=record.bundled)
    # A default that has changed since is given its old value. The others stay automatic, as they were.
    fixed = {p.name: p.default for p in lesson.parameters if p.default is not None}
    setup = _with_old_defaults(setup, record, fixed)
    program = program_of(replace(setup, code=None))
    # One at a time, since an old value may bring back the automatic values that follow from it.
    for name in (p.name for p in lesson.parameters if p.name not in fixed):
        pinned = _with_old_defaults(setup, record, {name: program.in_force[name]})
        if pinned != setup:
            setup, program = pinned, program_of(replace(pinned, code=None))
    for edit in setup.edits:
        _check_edit(edit.changes, program)
    return setup


def _with_old_defaults(setup: Setup, record: Record, present: dict[str, Any]) -> Setup:
    changed = {
        name: old
        for name, old in record.defaults.items()
        if name in present and name not in setup.settings and not _close(old, plain(present[name]))
    }
    return replace(setup, settings={**setup.settings, **changed})


def _check_fit(data: Dataset, lesson: type[Lesson]) -> None:
    needs, width = needs_of(lesson), len(data.columns)
    if (width < len(needs.roles) and not needs.fewer) or (width > len(needs.roles) and not needs.more):
        raise InputError(f"{lesson.name} takes {len(needs.roles)} columns, and {data.name} has {width}.")
    if needs.label and data.labels is None:
        raise InputError(f"{lesson.name} needs classes, and {data.name} has none.")


def _check_edit(changes: Mapping[str, Any], program: Lesson) -> None:
    for name, value in changes.items():
        if name in ("data", "pick"):
            width = len(program.data.columns)
            if name == "data" and len(value.columns) != width:
                raise InputError(f"An edit has data with {len(value.columns)} columns, in a run with {width}.")
        elif (parameter := program.parameter(name)).effect == "restart":
            raise InputError(f"An edit sets {name}, which cannot change in mid-run.")
        elif value is not None or parameter.effect == "move":
            parameter.check(value)


def _still_bundled(source: Bundled, saved: Dataset, lesson: type[Lesson]) -> bool:
    """If so, the window can offer its other columns."""
    try:
        data = dataset_of(source, needs_of(lesson))
    except InputError:
        return False
    same_labels = data.classes == saved.classes and np.array_equal(np.asarray(data.labels), np.asarray(saved.labels))
    return data.columns == saved.columns and np.array_equal(data.values, saved.values) and same_labels


def _checks(program: Lesson, setup: Setup, iterations: Sequence[int], seconds: float) -> list[Check]:
    timeline, deadline = Timeline(program, setup.edits), perf_counter() + seconds
    checks: list[Check] = []

    def watch(share: float) -> None:
        check_in()
        if checks and perf_counter() > deadline:
            raise TimeoutError

    with suppress(TimeoutError), np.errstate(all="ignore"):
        for iteration in iterations:
            frame = timeline.at(Position(iteration, LAST_PHASE), watch)
            result = plain(frame.program.result(frame))
            values = {name: list(islice(_numbers(value), _MOST_CHECKED)) for name, value in result.items()}
            checks.append(Check(iteration, {name: numbers for name, numbers in values.items() if numbers}))
    return checks


def _numbers(value: Any) -> Iterator[float | None]:
    if isinstance(value, list):
        for part in value:
            yield from _numbers(part)
    elif value is None or isinstance(value, int | float):
        yield None if value is None else float(value)


def _close(old: Any, new: Any, size: float = 0.0) -> bool:
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(_close(a, b, size) for a, b in zip(old, new, strict=True))
    if isinstance(old, float) and isinstance(new, int | float):
        return abs(old - new) <= _ROUNDING * max(abs(old), size) + (_NEARLY_ZERO if size else 0)
    return bool(old == new)


def _written(numbers: Sequence[float | None]) -> str:
    text = ", ".join("undefined" if number is None else f"{number:.8g}" for number in numbers)
    return text if len(numbers) == 1 else f"({text})"
