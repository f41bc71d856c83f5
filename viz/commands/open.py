"""`steplab open`: open the window."""

import math
from argparse import Namespace
from dataclasses import replace
from typing import TYPE_CHECKING

from viz.commands.run_options import setups_of, table_of, table_path
from viz.engine.errors import InputError, Progress, unwatched
from viz.engine.setup import Setup
from viz.lessons.lesson import Lesson
from viz.lessons.presets import presets_of
from viz.lessons.registry import FIRST_LESSON, LESSONS
from viz.lessons.runs import program_of
from viz.window.startup import require_qt

if TYPE_CHECKING:
    from viz.files.tables import Table
    from viz.window.main_window import MainWindow

_SLOWEST = 0.25
_QUICK_FILE_BYTES = 4_000_000

Opening = tuple["Table | None", tuple[Setup, ...], Lesson]


def run(options: Namespace) -> None:
    speed, path = _speed(options.speed), table_path(options)
    # Bad input should exit with its message; but a large file is better read behind a progress bar.
    slow = path is not None and path.is_file() and path.stat().st_size > _QUICK_FILE_BYTES
    opening = None if slow else _read(options, unwatched)
    require_qt()
    from viz.window.app import run_window

    def show(window: "MainWindow", opening: Opening) -> None:
        window.session.table, setups, _ = opening
        if preset := presets_of(setups[0].lesson).get(setups[0].preset or ""):
            window.session.view(axis=preset.axis)
        window.session.open(setups)
        if options.play:
            window.player.play()

    def begin(window: "MainWindow") -> None:
        nonlocal opening
        if speed:
            window.player.set_speed(speed)
        last = window.preferences.value("lesson")
        if last in LESSONS and not _names_a_run(options):
            options.what = last
            opening = _read(options, unwatched)
            options.what = None
        if opening:
            show(window, opening)
        else:
            window.session.open_preset(options.what or FIRST_LESSON)
            window.run_task(
                "Reading the table…", lambda progress: _read(options, progress), lambda read: show(window, read)
            )
        opening = None

    run_window(options, begin)


def _names_a_run(options: Namespace) -> bool:
    named = options.what, options.preset, options.data, options.code, options.set, options.column, options.label
    return any(named) or options.seed is not None


def _read(options: Namespace, progress: Progress) -> Opening:
    table = table_of(options, progress)
    setups = setups_of(options, table)
    # Making the program checks the settings, and holding it keeps its data for the window.
    return table, setups, program_of(replace(setups[0], code=None))


def _speed(text: str | None) -> float | None:
    try:
        speed = None if text is None else math.inf if text == "max" else float(text)
    except ValueError:
        speed = math.nan
    if speed is not None and not speed >= _SLOWEST:
        raise InputError(f"--speed must be max, or a number of steps a second from {_SLOWEST} up, not {text}.")
    return speed
