"""From the options that describe a run to its Setup."""

import json
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from viz.engine.errors import InputError
from viz.engine.setup import Bundled, Setup, Source
from viz.files.bundled import BUNDLED
from viz.lessons.presets import preset_named
from viz.lessons.registry import FIRST_LESSON, lesson_named
from viz.lessons.runs import with_data, with_values
from viz.lessons.sources import SYNTHETIC, built_in, from_table, needs_of


def table_path(options: Namespace) -> Path | None:
    """The file that --data names, if it names no built-in data set."""
    if options.data is None or options.data in SYNTHETIC or options.data in BUNDLED:
        return None
    path = Path(options.data).expanduser()
    if not path.suffix and len(path.parts) < 2 and not (options.data and path.exists()):
        known = ", ".join([*SYNTHETIC, *BUNDLED])
        raise InputError(f"There is no file or data set called {options.data}. The built-in sets are: {known}.")
    return path


def setups_of(options: Namespace) -> tuple[Setup, ...]:
    """The run, then any that are compared with it. A comparison holds only while the data is left alone."""
    lesson = options.what or FIRST_LESSON
    from_preset = options.data is None or options.preset
    first, *others = preset_named(lesson, options.preset).setups if from_preset else (Setup(lesson),)
    setup = _with_options(first, options)
    return (setup, *others) if setup.data == first.data else (setup,)


def _with_options(setup: Setup, options: Namespace) -> Setup:
    source = _source(options, setup)
    if options.code:
        from viz.lessons.student import read_code

        setup = replace(setup, code=read_code(Path(options.code)))
    if source is not setup.data:
        setup = with_data(setup, source)
    if options.seed is not None:
        setup = replace(setup, seed=options.seed)
    return with_values(setup, dict(map(_setting, options.set)))


def _source(options: Namespace, setup: Setup) -> Source | None:
    lesson = lesson_named(setup.lesson)
    if path := table_path(options):
        from viz.files.tables import read_table

        needs = needs_of(lesson)
        return from_table(read_table(path, options.sheet), needs, options.column, options.label)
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
