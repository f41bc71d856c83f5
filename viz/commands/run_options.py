"""From the options that describe a run to its Setup."""

import json
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from viz.engine.errors import InputError, Progress, unwatched
from viz.engine.installation import command_name
from viz.engine.setup import Bundled, Setup, Source
from viz.files.bundled import BUNDLED
from viz.files.demos import SUFFIX, Demo, DemoView
from viz.kit.parameters import SEED
from viz.lessons.registry import FIRST_LESSON, lesson_named
from viz.runs.presets import preset_named
from viz.runs.ready_lectures import READY_LECTURES
from viz.runs.setups import with_data, with_values
from viz.runs.sources import SYNTHETIC, built_in, needs_of

if TYPE_CHECKING:
    from viz.files.tables import Table


def demo_path(options: Namespace) -> Path | None:
    """The demo file that WHAT names, or the ready lecture's, if it names no lesson."""
    what = (options.what or "").lower()
    if what.endswith(SUFFIX) or what in READY_LECTURES:
        if options.preset:
            raise InputError("A demo file already says what to run, so leave out --preset.")
        return READY_LECTURES.get(what) or Path(options.what).expanduser()
    if options.demo is not None:
        raise InputError(f"--demo chooses from a lecture, so it needs a {SUFFIX} file in place of a lesson's name.")
    return None


def demo_number(options: Namespace) -> int:
    return 1 if options.demo is None else options.demo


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
        if options.sheet is not None:
            raise InputError("--sheet chooses from a workbook, so it needs --data with a file.")
        return None
    from viz.files.tables import read_table

    return read_table(path, options.sheet, progress)


def demo_of(options: Namespace, table: "Table | None" = None) -> Demo:
    """The runs that the options describe, and how to view them."""
    if path := demo_path(options):
        return _from_file(path, options, table)
    lesson = options.what or FIRST_LESSON
    if options.data is not None and not options.preset:
        return with_options(Demo((Setup(lesson),)), options, table)
    preset = preset_named(lesson, options.preset)
    return with_options(Demo(preset.setups, view=DemoView(preset.axis, cameras=preset.cameras)), options, table)


def with_options(demo: Demo, options: Namespace, table: "Table | None" = None) -> Demo:
    """They apply to the first run. Its edits stay unless it takes another shape; comparisons, while the data does."""
    first, *others = demo.setups
    setup = _with_options(first, options, table_of(options) if table is None else table)
    if setup.data != first.data:
        return replace(demo, setups=(setup,), view=replace(demo.view, zooms={}), records=())
    fixed = [parameter.name for parameter in lesson_named(first.lesson).parameters if parameter.effect == "restart"]
    reshaped = any(setup.settings.get(name) != first.settings.get(name) for name in fixed)
    setups = (setup if reshaped else replace(setup, edits=first.edits), *others)
    return demo if setups == demo.setups else replace(demo, setups=setups, records=())


def _from_file(path: Path, options: Namespace, table: "Table | None") -> Demo:
    from viz.files.demos.reading import read_lecture
    from viz.runs.replay import departure, restored

    number = demo_number(options)
    demo = restored(read_lecture(path), number, path)
    varied = with_options(demo, options, table)
    carried = any(setup.code for setup in varied.setups[bool(options.code) :])
    if carried and not options.trust_code and options.command != "code":  # which only prints it
        raise InputError(
            f"{path.name} carries Python code, which can do anything that you can. `{command_name()} open` shows it "
            "before running it. If you trust it, add --trust-code."
        )
    if difference := departure(demo):
        print(f"steplab: {path.name} does not replay as it was saved. {difference}", file=sys.stderr)
    return varied


def _with_options(setup: Setup, options: Namespace, table: "Table | None") -> Setup:
    source = _source(options, setup, table)
    if options.code:
        from viz.student import read_code

        setup = replace(setup, code=read_code(Path(options.code)))
    if source is not setup.data:
        setup = with_data(setup, source)
    if options.seed is not None:
        setup = replace(setup, seed=SEED.check(options.seed))
    return with_values(setup, dict(map(_setting, options.set)))


def _source(options: Namespace, setup: Setup, table: "Table | None") -> Source | None:
    lesson = lesson_named(setup.lesson)
    if table is not None:
        from viz.files.tables import choose

        return choose(table, needs_of(lesson), options.column, options.label)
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
