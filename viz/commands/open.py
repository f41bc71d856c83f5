"""`steplab open`: open the window."""

import gc
import math
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from viz.commands.run_options import demo_number, demo_of, demo_path, table_of, table_path, with_options
from viz.engine.dataset import Dataset
from viz.engine.errors import InputError, Progress, unwatched
from viz.files.work.shelf import original_at
from viz.lessons.registry import FIRST_LESSON, lesson_named
from viz.runs.ready_lectures import READY_LECTURES
from viz.runs.setups import program_of
from viz.window.startup import require_answering_display, require_qt

if TYPE_CHECKING:
    from viz.window.main_window import MainWindow

_SLOWEST = 0.25
_QUICK_FILE_BYTES = 4_000_000

Show = Callable[["MainWindow"], None]  # puts what has been read on screen


def run(options: Namespace) -> None:
    speed = _speed(options.speed)
    shows = [_prepare(options, speed)]  # taken out when used, so that its data is not held for ever
    require_qt()
    gc.disable()  # until the window is made, which leaves little garbage
    from viz.window.app import run_window

    def begin(window: "MainWindow") -> None:
        gc.enable()
        if options.present:
            window.menus.actions["present"].trigger()
        if speed:
            window.player.set_speed(speed)
        shows.pop()(window)

    require_answering_display()
    run_window(options, begin)


def _prepare(options: Namespace, speed: float | None) -> Show:
    """Bad input should exit with its message; but a large file is better read behind a progress bar."""
    named = options.what, options.preset, options.data, options.sheet, options.code, options.column, options.label
    if options.what and options.what.lower().endswith(".toml"):
        return _read_lab(Path(options.what).expanduser(), any(named[1:]) or bool(options.set) or options.present)
    path = demo_path(options)
    varied = any(named[1:]) or bool(options.set) or options.seed is not None
    if options.what and not path and Path(options.what).suffix:  # no lesson's name has one
        return _hand_over(Path(options.what).expanduser(), varied, speed)
    if not (options.what or varied):
        return lambda window: window.resume(speed, window.player.play if options.play else lambda: None)
    read = partial(_read_lecture, options, path, speed) if path else partial(_read_run, options)
    large = [file for file in (path, table_path(options)) if file and _is_large(file)]
    if not large:
        return read(unwatched)
    lesson = FIRST_LESSON if path else lesson_named(options.what or FIRST_LESSON).name

    def show_later(window: "MainWindow") -> None:
        window.keeper.stand_in(lesson)
        window.messages.run_task(f"Opening {large[0].name}…", read, lambda show: show(window))

    return show_later


def _read_lab(path: Path, varied: bool) -> Show:
    from viz.files.guides import guide_from, guide_text

    if varied:
        raise InputError("A lab's cards already say what to run, so leave out the other options.")
    lesson = lesson_named(guide_from(guide_text(path), path.name).lesson).name

    def show(window: "MainWindow") -> None:
        window.keeper.stand_in(lesson)
        window.hooks.file_openers[".toml"](path)

    return show


def _hand_over(path: Path, varied: bool, speed: float | None) -> Show:
    """A table that was double-clicked names no lesson, so it is offered to the one that was left open."""
    if not path.is_file():
        raise InputError(f"There is no lesson or file called {path}.")
    if varied:
        raise InputError(f"To use options with {path.name}, name a lesson, and give the file as --data or --code.")

    def show(window: "MainWindow") -> None:
        window.resume(speed, then=partial(window.hooks.file_given.emit, path))

    return show


def _is_large(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > _QUICK_FILE_BYTES


def _read_run(options: Namespace, progress: Progress) -> Show:
    table = table_of(options, progress)
    demo = demo_of(options, table)
    program_of(replace(demo.setups[0], code=None))  # checks the settings
    path = table_path(options)
    original = original_at(path) if path else None

    def show(window: "MainWindow") -> None:
        work, (first, *others) = window.work, demo.setups
        if table is not None and original and isinstance(data := first.data, Dataset):
            chosen = replace(original.table, sheet=table.sheet, columns=data.columns, label=data.label_column or None)
            first = replace(first, data=work.tables.add(chosen, original.content).marking(data))
        if first.code:
            work.trust.grant(first.code.text)
        work.given = (first, *others)
        window.session.view(axis=demo.view.axis)
        window.session.open(work.given)
        if options.play:
            window.player.play()

    return show


def _read_lecture(options: Namespace, path: Path, speed: float | None, progress: Progress) -> Show:
    from viz.runs.replay import check_number, open_lecture

    saved, place = open_lecture(path, progress), demo_number(options) - 1
    check_number(saved, place + 1, path)
    demo = with_options(saved.demos[place], options, table_of(options, progress))
    if demo is not saved.demos[place]:
        program_of(replace(demo.setups[0], code=None))  # checks the settings
    demo = replace(demo, speed=speed or demo.speed)
    lecture = replace(saved, demos=(*saved.demos[:place], demo, *saved.demos[place + 1 :]))
    if demo.setups != saved.demos[place].setups or options.demo is not None:  # one run is wanted, not all the work
        lecture = replace(lecture, work=None)
    # Save must not put a variation in the file's place unasked, nor write over a ready lecture.
    origin = path if lecture == saved and path not in READY_LECTURES.values() else None
    own = demo.setups[0].code if options.code else None
    trusted = [code for code in lecture.codes() if options.trust_code or (own and code.text == own.text)]

    def show(window: "MainWindow") -> None:
        asked = [code for code in window.work.untrusted(lecture.codes()) if code not in trusted]
        if asked or lecture.work:  # something must be on show meanwhile
            window.keeper.stand_in(demo.setups[0].lesson)
        play = window.player.play if options.play else None
        window.lecture_files.accept(lecture, origin, place, trusted, then=play)

    return show


def _speed(text: str | None) -> float | None:
    if text is None:
        return None
    try:
        speed = math.inf if text == "max" else float(text)
    except ValueError:
        speed = math.nan
    if not speed >= _SLOWEST:
        raise InputError(f"--speed must be max, or a number of steps a second from {_SLOWEST} up, not {text}.")
    return speed
