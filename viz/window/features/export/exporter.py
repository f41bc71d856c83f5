"""Each export: note what is on screen, ask where it goes, and write it in the background."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from PyQt6.QtGui import QGuiApplication, QImage

from viz.canvas.fonts import code_font
from viz.canvas.paint.typeset import maths_font
from viz.engine.errors import Progress
from viz.export.film import Cut, write_film
from viz.export.formats import FILMS, PICTURES, TRACES, Size
from viz.export.page import Look, Page
from viz.export.pictures import write_picture
from viz.export.report import Report, write_report
from viz.export.runs import timelines_of
from viz.export.traces import write_traces
from viz.export.worksheet import write_worksheets
from viz.files.atomic import is_same_file
from viz.runs.naming import run_names
from viz.runs.standing import Standing, standings
from viz.window import theme
from viz.window.context import Context
from viz.window.features.export.destination import ask_where
from viz.window.features.export.forms import FilmForm, ReportForm, WorksheetForm
from viz.window.playback.snapshot import Snapshot


class Exporter:
    def __init__(self, context: Context) -> None:
        self._context = context
        maths_font()  # adding a font disturbs other threads' painting, so it is done on this one

    def picture(self) -> None:
        shown, names, look = self._on_screen()
        name = f"{shown.setups[0].lesson}-step-{shown.extent.step}"
        self._save(
            "picture", name, PICTURES, lambda path, progress: write_picture(path, shown.frames, names, look, progress)
        )

    def copy(self) -> None:
        shown, names, look = self._on_screen()

        def put(image: QImage) -> None:
            if clipboard := QGuiApplication.clipboard():
                clipboard.setImage(image)
                self._context.messages.tell("Copied a picture of this step.")

        self._start("Copying the picture…", lambda _: Page(look, names).image(shown.frames), put)

    def film(self) -> None:
        shown, names, look = self._on_screen()

        def chosen(cut: Cut, size: Size) -> None:
            def write(path: Path, progress: Progress) -> object:
                timelines = timelines_of(shown.setups, played=cut.last or _played(shown))
                return write_film(path, timelines, names, replace(look, size=size), cut, progress)

            self._save("film", shown.setups[0].lesson, FILMS, write)

        FilmForm(self._context.window, _played(shown), chosen).open()

    def trace(self) -> None:
        shown, names, _ = self._on_screen()

        def write(path: Path, progress: Progress) -> None:
            write_traces(path, timelines_of(shown.setups, played=_played(shown)), names, progress, for_spreadsheet=True)

        self._save("trace", f"{shown.setups[0].lesson}-trace", TRACES, write)

    def worksheet(self) -> None:
        setup = self._context.session.setups[0]

        def chosen(seeds: range) -> None:
            def write(path: Path, progress: Progress) -> str:
                write_worksheets(path, setup.lesson, seeds, progress)
                return f"the answers start on page {len(seeds) + 1}"

            numbers = f"sheet-{seeds[0]}" if len(seeds) == 1 else f"sheets-{seeds[0]}-to-{seeds[-1]}"
            self._save("worksheet", f"{setup.lesson}-{numbers}", {"pdf": PICTURES["pdf"]}, write)

        WorksheetForm(self._context.window, chosen).open()

    def report(self) -> None:
        context, work = self._context, self._context.work
        begun = [standing for standing in standings(work.progress).values() if standing.begun]
        if not begun:
            text = "There is nothing to report yet. It will have your answers to guides, labs and exercises."
            context.messages.tell(text, "Open the guide", context.menus.actions["guide"].trigger)
            return

        def chosen(student: str, parts: Sequence[Standing]) -> None:
            context.preferences.setValue("student", student)
            context.keeper.note()
            left = {part.lesson: work.left(part.lesson) for part in parts if work.facts(part.lesson).own}
            report = Report(student, date.today(), parts, work.progress.gathered(), {}, code_font())

            def write(path: Path, progress: Progress) -> None:
                demos = {lesson: demo or work.read(lesson) for lesson, demo in left.items()}
                own = {lesson: demo for lesson, demo in demos.items() if demo and not any(s.code for s in demo.setups)}
                write_report(path, report._replace(own_runs=own), progress)

            self._save("report", "Lab report", {"pdf": PICTURES["pdf"]}, write)

        ReportForm(context.window, context.preferences.value("student", "", str), begun, chosen).open()

    def _on_screen(self) -> tuple[Snapshot, list[str], Look]:
        context, shown = self._context, self._context.player.snapshot
        assert shown
        stage, digits = context.stage, context.appearance.digits
        look = Look(dark=theme.current().dark, view=stage.view(), digits=digits, lead=stage.lead)
        return shown, run_names(shown.setups), look

    def _save(self, what: str, name: str, kinds: Mapping[str, str], write: Callable[[Path, Progress], object]) -> None:
        """`write` may return something to say about the file."""

        def chosen(path: Path) -> None:
            table = self._context.work.tables.behind(self._context.session.setups[0].data)
            if table and table.source and is_same_file(path, Path(table.source)):
                self._context.messages.warn(f"{path.name} is the data that the run reads. Choose another name.")
                return

            def tell(detail: object) -> None:
                self._context.messages.tell(f"Saved {path} ({detail})." if detail else f"Saved {path}.")

            self._start(f"Writing {path.name}…", lambda progress: write(path, progress), tell)

        ask_where(self._context.window, self._context.preferences, what, name, kinds, chosen)

    def _start(self, text: str, work: Callable[[Progress], Any], then: Callable[[Any], object]) -> None:
        """With a bar of its own: other work may begin and end while a film is being made."""
        self._context.messages.run_task(text, work, then, aside=True)


def _played(shown: Snapshot) -> int:
    return max(frame.iteration for frame in shown.frames)
