"""Each export: note what is on screen, ask where it goes, and write it in the background."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from PyQt6.QtGui import QGuiApplication, QImage

from viz.canvas.paint.direction import isolated
from viz.canvas.paint.typeset import maths_font
from viz.engine.errors import InputError, Progress
from viz.engine.seeds import Seed
from viz.export.class_list import answers_path
from viz.export.drawing import Look
from viz.export.figure import plots_by_key
from viz.export.film import Cut, write_film
from viz.export.formats import FILM_SIZE, FILMS, PICTURE_SIZE, PICTURES, TRACES, parse_size
from viz.export.pictures import drawing_of, write_picture
from viz.export.report import Report, write_report
from viz.export.runs import timelines_of
from viz.export.traces import write_traces
from viz.export.worksheet import write_class_set, write_worksheet
from viz.files.atomic import is_same_file
from viz.runs.naming import run_names
from viz.runs.standing import Standing, standings
from viz.window import theme
from viz.window.context import Context
from viz.window.features.export.destination import ask_where, if_free_or_agreed
from viz.window.features.export.forms import FilmForm, ReportForm, WorksheetForm
from viz.window.features.export.picture_form import PictureForm
from viz.window.playback.snapshot import Snapshot
from viz.window.playback.tasks import Task
from viz.window.widgets.question import ask


class Exporter:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._last_plot: dict[str, str] = {}  # by lesson: what its last picture or film showed
        self._writing: dict[Task, str] = {}  # with the file's name
        context.hooks.close_guards.insert(0, self._on_closing)  # first, or the others would ask twice
        maths_font()  # adding a font disturbs other threads' painting, so it is done on this one

    def picture(self, plot: str = "") -> None:
        """`plot` is the key of the plot to offer first, in place of what was chosen last."""
        shown, look = self._to_offer(plot)

        def remember(look: Look) -> None:
            self._last_plot[shown.setups[0].lesson] = look.plot
            self._context.preferences.setValue("export/size", "{}x{}".format(*look.size))

        def copy(look: Look) -> None:
            remember(look)
            self._copy(shown, look)

        def save(look: Look) -> None:
            def write(path: Path, progress: Progress) -> None:
                write_picture(path, shown.frames, shown.setups, look, progress)

            remember(look)
            self._save("picture", f"{_name(shown, look)}-step-{shown.extent.step}", PICTURES, write)

        PictureForm(self._context.window, _titles(shown), look, partial(_image, shown), save, copy).open()

    def copy(self, plot: str = "") -> None:
        self._copy(*self._on_screen(plot))

    def _copy(self, shown: Snapshot, look: Look) -> None:
        def put(image: QImage) -> None:
            if clipboard := QGuiApplication.clipboard():
                clipboard.setImage(image)
                what = "the plot" if look.plot else "a picture of this step"
                self._context.messages.tell("Copied {}, at {} × {}.".format(what, *look.size))

        self._start("Copying the picture…", lambda _: _image(shown, look), put)

    def film(self, plot: str = "") -> None:
        shown, look = self._to_offer(plot)

        def chosen(cut: Cut, look: Look) -> None:
            def write(path: Path, progress: Progress) -> object:
                timelines = timelines_of(shown.setups, played=cut.last or _played(shown))
                return write_film(path, timelines, shown.setups, look, cut, progress)

            self._last_plot[shown.setups[0].lesson] = look.plot
            self._save("film", _name(shown, look), FILMS, write)

        FilmForm(self._context.window, _played(shown), _titles(shown), replace(look, size=FILM_SIZE), chosen).open()

    def trace(self) -> None:
        shown, _ = self._on_screen()

        def write(path: Path, progress: Progress) -> None:
            timelines = timelines_of(shown.setups, played=_played(shown))
            write_traces(path, timelines, run_names(shown.setups), progress, for_spreadsheet=True)

        self._save("trace", f"{shown.setups[0].lesson}-trace", TRACES, write)

    def worksheet(self) -> None:
        lesson, pdf = self._context.session.setups[0].lesson, {"pdf": PICTURES["pdf"]}

        def chosen(seeds: Sequence[Seed]) -> None:
            def write_one(path: Path, _: Progress) -> str:
                write_worksheet(path, lesson, seeds[0])
                return "the answers are on page 2"

            def write_set(path: Path, progress: Progress) -> str:
                write_class_set(path, lesson, seeds, progress)
                return f"the marking key and the answers are in {answers_path(path).name}"

            if len(seeds) == 1:
                self._save("worksheet", f"{lesson}-sheet-{seeds[0]}".replace("/", "-"), pdf, write_one)
            else:
                self._save("worksheet", f"{lesson}-{len(seeds)}-sheets", pdf, write_set, beside=answers_path)

        WorksheetForm(self._context.window, chosen).open()

    def report(self) -> None:
        context, work = self._context, self._context.work
        begun = [standing for standing in standings(work.progress, work.exercise_drafts()).values() if standing.begun]
        if not begun:
            text = "There is nothing to report yet. It will have your answers to guides, labs and exercises."
            context.messages.tell(text, "Open the guide", context.menus.actions["guide"].trigger)
            return

        def chosen(student: str, parts: Sequence[Standing]) -> None:
            context.preferences.setValue("student", student)
            context.keeper.note()
            left = {part.lesson: work.left(part.lesson) for part in parts if work.facts(part.lesson).own}
            report = Report(student, date.today(), parts, work.progress.gathered(), {})

            def write(path: Path, progress: Progress) -> None:
                demos = {lesson: demo or work.read(lesson) for lesson, demo in left.items()}
                own = {lesson: demo for lesson, demo in demos.items() if demo and not any(s.code for s in demo.setups)}
                write_report(path, report._replace(own_runs=own), progress)

            self._save("report", "Lab report", {"pdf": PICTURES["pdf"]}, write)

        ReportForm(context.window, context.preferences.value("student", "", str), begun, chosen).open()

    def _on_screen(self, plot: str = "") -> tuple[Snapshot, Look]:
        """At the size that was last chosen for a picture."""
        context, shown = self._context, self._context.player.snapshot
        assert shown
        stage, digits = context.stage, context.appearance.digits
        size = PICTURE_SIZE
        with suppress(InputError):
            size = parse_size(context.preferences.value("export/size", "", str))
        return shown, Look(size, theme.current().dark, stage.view(), digits, stage.lead, plot)

    def _to_offer(self, plot: str) -> tuple[Snapshot, Look]:
        self._context.player.pause()  # so that the step on offer stays the one on screen
        shown, look = self._on_screen(plot)
        last = self._last_plot.get(shown.setups[0].lesson, "")
        return shown, replace(look, plot=last) if not plot and last in _titles(shown) else look

    def _save(
        self, what: str, name: str, kinds: Mapping[str, str], write: Callable[[Path, Progress], object],
        beside: Callable[[Path], Path] | None = None,
    ) -> None:  # fmt: skip
        """`write` may return something to say about the file. `beside` names a second file that it writes."""

        def chosen(path: Path) -> None:
            table = self._context.work.tables.behind(self._context.session.setups[0].data)
            if table and table.source and is_same_file(path, Path(table.source)):
                self._context.messages.warn(f"{path.name} is the data that the run reads. Choose another name.")
                return

            def tell(detail: object) -> None:
                self._context.messages.tell(f"Saved {path} ({detail})." if detail else f"Saved {path}.")

            def start() -> None:
                task = self._start(f"Writing {path.name}…", lambda progress: write(path, progress), tell)
                self._writing = self._unfinished() | {task: path.name}

            if beside:
                if_free_or_agreed(self._context.window, beside(path), start)
            else:
                start()

        ask_where(self._context.window, self._context.preferences, what, name, kinds, chosen)

    def _start(self, text: str, work: Callable[[Progress], Any], then: Callable[[Any], object]) -> Task:
        """With a bar of its own: other work may begin and end while a film is being made."""
        return self._context.messages.run_task(text, work, then, aside=True)

    def _unfinished(self) -> dict[Task, str]:
        return {task: name for task, name in self._writing.items() if task.share() is not None}

    def _on_closing(self) -> bool:
        window, task = self._context.window, next(iter(self._unfinished()), None)
        if task is None:
            return True

        def wait() -> None:
            if task in self._unfinished():
                task.succeeded.connect(lambda: window.close())
            else:
                window.close()

        def drop() -> None:
            task.cancel()
            window.close()

        text = f"{self._writing[task]} is still being written."
        ask(window, text, ("Close when it is done", wait), ("Close without it", drop))
        return False


def _played(shown: Snapshot) -> int:
    return max(frame.iteration for frame in shown.frames)


def _image(shown: Snapshot, look: Look, share: float = 1.0) -> QImage:
    return drawing_of(look, shown.setups, shown.frames).image(shown.frames, share)


def _name(shown: Snapshot, look: Look) -> str:
    return f"{shown.setups[0].lesson}-{look.plot}".rstrip("-")


def _titles(shown: Snapshot) -> dict[str, str]:
    """By key. The copies that compared runs have are titled for their runs, so they take the first run's own title."""
    alone = {key: first.title for key, (first, *_) in plots_by_key(shown.frames[:1], shown.setups[:1]).items()}
    found = plots_by_key(shown.frames, shown.setups)
    return {key: isolated(alone.get(key, first.title)) for key, (first, *_) in found.items()}
