"""`steplab export`: write a picture, film, trace, demo or worksheet, with no display."""

import sys
from argparse import Namespace
from dataclasses import replace
from functools import cache
from pathlib import Path

from viz.commands.progress_line import progress_line
from viz.commands.run_options import demo_of, demo_path, table_of
from viz.engine.errors import InputError, Progress
from viz.engine.numbers import counted
from viz.engine.seeds import Seed
from viz.export.class_list import answers_path, numbered_from, read_class_list
from viz.export.formats import DEMOS, FILM_SIZE, FILMS, PICTURE_SIZE, PICTURES, TRACES, format_of, parse_size
from viz.export.runs import timelines_of
from viz.export.traces import write_traces
from viz.files.atomic import is_same_file
from viz.files.demos import Lecture
from viz.kit.parameters import SEED
from viz.runs.naming import run_names
from viz.runs.presets import lead_of

_RUN = ("preset", "data", "sheet", "column", "label", "code", "set", "iterations")
_LOOK = ("size", "theme", "plot")
_CLASS = ("count", "students")


def run(options: Namespace) -> None:
    path = Path(options.output).expanduser()
    form = format_of(path)
    inputs = {"data": options.data, "code": options.code, "demo": demo_path(options), "list": options.students}
    for kind, name in inputs.items():
        if name and is_same_file(path, Path(name)):
            raise InputError(f"{path} is the {kind} that the run reads. Choose another name for the output.")
    with progress_line() as progress:
        detail = (_worksheet if options.worksheet else _run)(options, path, form, progress)
    print(f"Wrote {path}{detail and f' ({detail})'}.")


def _run(options: Namespace, path: Path, form: str, progress: Progress) -> str:
    _refuse(options, _CLASS, "A class set needs --worksheet.")
    if form in TRACES:
        _refuse(options, ("from", *_LOOK), "A trace holds the numbers of every step from the start.")
    elif form in DEMOS:
        _refuse(options, ("from", *_LOOK), "A demo holds the run, which opens at the step that --iterations chooses.")
    elif form in PICTURES:
        _refuse(options, ("from",), "A picture shows one step, which --iterations chooses.")
    usual_size = FILM_SIZE if form in FILMS else PICTURE_SIZE
    size = parse_size(options.size) if options.size else usual_size
    demo = demo_of(options, table_of(options, progress))
    played = max(place.t for place in (demo.position, *demo.stops)) if options.iterations is None else 0
    timelines = timelines_of(demo.setups, options.iterations, played)
    if form in TRACES:
        write_traces(path, timelines, run_names(demo.setups), progress)
        return ""
    if form in DEMOS:
        from viz.runs.demo_titles import title_for
        from viz.runs.replay import save_lecture

        if options.iterations is not None:
            demo = replace(demo, position=max(timeline.finish(progress).position for timeline in timelines))
        save_lecture(path, Lecture((replace(demo, title=demo.title or title_for(demo)),)), progress)
        return ""
    _start_qt()
    from viz.export.drawing import Look
    from viz.export.figure import copies_of
    from viz.export.film import Cut, write_film
    from viz.export.pictures import write_picture

    if options.plot is not None:  # refused before a long run, and not after it
        copies_of(options.plot, [timeline.frame(0) for timeline in timelines], demo.setups)
    look = Look(size, options.theme == "dark", demo.view, lead=lead_of(demo.setups[0]), plot=options.plot or "")
    if form in FILMS:
        return str(write_film(path, timelines, demo.setups, look, Cut(getattr(options, "from") or 0), progress))
    write_picture(path, [timeline.finish(progress) for timeline in timelines], demo.setups, look)
    return ""


def _refuse(options: Namespace, names: tuple[str, ...], reason: str) -> None:
    if given := [f"--{name}" for name in names if getattr(options, name) not in (None, [])]:
        raise InputError(f"{reason} Leave out {' and '.join(given)}.")


def _worksheet(options: Namespace, path: Path, form: str, progress: Progress) -> str:
    if form != "pdf":
        raise InputError(f"A worksheet is a PDF, so the output must end in .pdf, not {path.suffix}.")
    _refuse(options, (*_RUN, "from", *_LOOK), "A worksheet makes its own small run from --seed alone.")
    lesson, sheet = demo_of(options).setups[0].lesson, 1 if options.seed is None else SEED.check(options.seed)
    seeds = _class_of(options, sheet)
    _start_qt()
    from viz.export.worksheet import write_class_set, write_worksheet

    if not seeds:
        write_worksheet(path, lesson, sheet)
        return f"sheet {sheet}, with its answers on page 2"
    write_class_set(path, lesson, seeds, progress)
    return f"{counted(len(seeds), 'sheet')}; the marking key and the answers are in {answers_path(path)}"


def _class_of(options: Namespace, first: Seed) -> list[str]:
    """Empty unless a class set is wanted."""
    if options.students is not None:
        _refuse(options, ("count", "seed"), "--students gives each sheet its number.")
        return read_class_list(Path(options.students).expanduser())
    return [] if options.count is None else numbered_from(first, options.count)


@cache
def _start_qt() -> object:
    """The cache keeps the application alive."""
    from viz.window.startup import require_qt

    require_qt(display=False)
    from PyQt6.QtGui import QGuiApplication

    from viz.canvas.fonts import WINDOWS_PLATFORM

    # Offscreen, Windows's own fonts are not seen, and a name in Chinese would be drawn as boxes.
    platform = WINDOWS_PLATFORM if sys.platform == "win32" else "offscreen"
    return QGuiApplication.instance() or QGuiApplication(["steplab", "-platform", platform])
