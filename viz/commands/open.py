"""`steplab open`: open the window."""

import math
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from viz.commands.run_options import demo_number, demo_path, setups_of, table_of, table_path, with_options
from viz.engine.errors import InputError, Progress, unwatched
from viz.engine.setup import Setup
from viz.files.demos import Lecture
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
    speed, path = _speed(options.speed), demo_path(options)
    fill = _demo_opener(options, path, speed) if path else _lesson_opener(options, speed)
    require_qt()
    from viz.window.app import run_window

    def begin(window: "MainWindow") -> None:
        if options.present:
            window.menus.actions["present"].trigger()
        fill(window)

    run_window(options, begin)


def _is_slow(*paths: Path | None) -> bool:
    """Bad input should exit with its message; but a large file is better read behind a progress bar."""
    return any(path and path.is_file() and path.stat().st_size > _QUICK_FILE_BYTES for path in paths)


def _lesson_opener(options: Namespace, speed: float | None) -> Callable[["MainWindow"], None]:
    opening = None if _is_slow(table_path(options)) else _read(options, unwatched)

    def show(window: "MainWindow", opening: Opening) -> None:
        from viz.window.lecture import binder_of

        window.session.table, setups, _ = opening
        if preset := presets_of(setups[0].lesson).get(setups[0].preset or ""):
            window.session.view(axis=preset.axis)
        binder_of(window).regard_as_safe(setups)
        window.session.open(setups)
        if options.play:
            window.player.play()

    def begin(window: "MainWindow") -> None:
        from viz.window.lecture import filing_of

        nonlocal opening
        if speed:
            window.player.set_speed(speed)
        if not _names_a_run(options):
            filing_of(window).offer_ready()
            if (last := window.preferences.value("lesson")) in LESSONS:
                opening = _read(Namespace(**{**vars(options), "what": last}), unwatched)
        if opening:
            show(window, opening)
        else:
            window.session.open_preset(options.what or FIRST_LESSON)
            window.run_task("Reading the table…", partial(_read, options), partial(show, window))
        opening = None

    return begin


def _demo_opener(options: Namespace, path: Path, speed: float | None) -> Callable[["MainWindow"], None]:
    from viz.lessons.demos import check_number, open_lecture

    place = demo_number(options) - 1

    def read(progress: Progress) -> tuple[Lecture, Path | None]:
        """Options make a variation, which Save must not put in the file's place unasked."""
        lecture = open_lecture(path, progress)
        check_number(lecture, place + 1, path)
        demos, demo = list(lecture.demos), lecture.demos[place]
        setups = with_options(demo.setups, options, table_of(options, progress))
        if setups != demo.setups:
            program_of(replace(setups[0], code=None))
            demos[place] = replace(demo, setups=setups, records=())
        demos[place] = replace(demos[place], speed=speed or demo.speed)
        return replace(lecture, demos=tuple(demos)), path if demos[place] == demo else None

    ready = [] if _is_slow(path, table_path(options)) else [read(unwatched)]

    def show(window: "MainWindow", opened: tuple[Lecture, Path | None]) -> None:
        from viz.window.lecture import filing_of

        lecture, origin = opened
        own = lecture.demos[place].setups[0].code if options.code else None
        trusted = [code for code in lecture.codes() if options.trust_code or code == own]
        if len(trusted) < len(lecture.codes()):  # something must be on show while the user is asked
            window.session.open_preset(lecture.demos[place].setups[0].lesson)
        filing_of(window).accept(lecture, origin, place, trusted, then=window.player.play if options.play else None)

    def begin(window: "MainWindow") -> None:
        if ready:
            show(window, ready.pop())
        else:
            window.session.open_preset(FIRST_LESSON)
            window.run_task(f"Opening {path.name}…", read, partial(show, window))

    return begin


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
