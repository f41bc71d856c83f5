"""From the options that describe a run to its Setup."""

import json
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from viz.engine.errors import InputError, Progress, unwatched
from viz.engine.setup import Bundled, Setup, Source
from viz.files.bundled import BUNDLED
from viz.lessons.presets import preset_named
from viz.lessons.registry import FIRST_LESSON, lesson_named
from viz.lessons.runs import with_data, with_values
from viz.lessons.sources import SYNTHETIC, built_in, from_table, needs_of

if TYPE_CHECKING:
    from viz.files.tables import Table


def table_path(options: Namespace) -> Path | None:
    """The file that --data names, if it names no built-in data set."""
    if options.data is None or options.data in SYNTHETIC or options.data in BUNDLED:
        return None
    path = Path(options.data).expanduser()
    if not path.suffix and len(path.parts) < 2 and not (options.data and path.exists()):
        known = ", ".join([*SYNTHETIC, *BUNDLED])
        raise InputError(f"There is no file or data set called {options.data}. The built-in sets are: {known}.")
    return path


def table_of(options: Namespace, progress: Progress = unwatched) -> "Table | None":
    path = table_path(options)
    if path is None:
        return None
    from viz.files.tables import read_table

    return read_table(path, options.sheet, progress)


def setups_of(options: Namespace, table: "Table | None" = None) -> tuple[Setup, ...]:
    """The run, then any that are compared with it. A comparison holds only while the data is left alone."""
    lesson = options.what or FIRST_LESSON
    from_preset = options.data is None or options.preset
    first, *others = preset_named(lesson, options.preset).setups if from_preset else (Setup(lesson),)
    setup = _with_options(first, options, table_of(options) if table is None else table)
    return (setup, *others) if setup.data == first.data else (setup,)


def _with_options(setup: Setup, options: Namespace, table: "Table | None") -> Setup:
    source = _source(options, setup, table)
    if options.code:
        from viz.lessons.student import read_code

        setup = replace(setup, code=read_code(Path(options.code)))
    if source is not setup.data:
        setup = with_data(setup, source)
    if options.seed is not None:
        setup = replace(setup, seed=options.seed)
    return with_values(setup, dict(map(_setting, options.set)))


def _source(options: Namespace, setup: Setup, table: "Table | None") -> Source | None:
    lesson = lesson_named(setup.lesson)
    if table is not None:
        return from_table(table, needs_of(lesson), options.column, options.label)
    source = setup.data if options.data is None else built_in(options.data, lesson)
    if not (options.column or options.label):
        return source
    if not isinstance(source, Bundled):
        raise InputError(
            "--column and --label choose from a table, so they need --data with a file or a real data set."
        )
    return replace(source, columns=tuple(options.column) or source.columns, label=options.label or source.label)


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"--set takes NAME=VALUE, not {text}.")
    try:
        return name.strip(), json.loads(value)
    except (ValueError, RecursionError):
        return name.strip(), value.strip()
