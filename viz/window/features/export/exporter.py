"""Each export: note what is on screen, ask where it goes, and write it in the background."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PyQt6.QtGui import QGuiApplication, QImage

from viz.canvas.paint.typeset import maths_font
from viz.engine.errors import Progress
from viz.export.film import Cut, write_film
from viz.export.formats import FILMS, PICTURES, TRACES, Size
from viz.export.page import Look, Page
from viz.export.pictures import write_picture
from viz.export.runs import timelines_of
from viz.export.traces import write_traces
from viz.export.worksheet import write_worksheets
from viz.runs.naming import run_names
from viz.window import theme
from viz.window.features.export.destination import ask_where
from viz.window.features.export.forms import FilmForm, WorksheetForm
from viz.window.features.lecture.binder import view_of
from viz.window.playback.snapshot import Snapshot
from viz.window.playback.tasks import Task
from viz.window.widgets.toast import Waiting

if TYPE_CHECKING:
    from viz.window.main_window import MainWindow


class _Bar(Waiting):
    """Low in the window, so that the plots can be used meanwhile, and above any other export's."""

    def __init__(self, window: "MainWindow") -> None:
        others = sum(bar.isVisible() for bar in window.findChildren(_Bar))
        super().__init__(window)
        self._height_share = max(0.87 - 0.11 * others, 0.1)
        self.cancel.setToolTip("")

    def _look(self) -> None:
        super()._look()
        if self.isHidden():
            self.deleteLater()


class Exporter:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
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
                self._window.toast.tell("Copied a picture of this step.")

        self._start("Copying the picture…", lambda _: Page(look, names).image(shown.frames), put)

    def film(self) -> None:
        shown, names, look = self._on_screen()

        def chosen(cut: Cut, size: Size) -> None:
            def write(path: Path, progress: Progress) -> object:
                timelines = timelines_of(shown.setups, played=cut.last or _played(shown))
                return write_film(path, timelines, names, replace(look, size=size), cut, progress)

            self._save("film", shown.setups[0].lesson, FILMS, write)

        FilmForm(self._window, _played(shown), chosen).open()

    def trace(self) -> None:
        shown, names, _ = self._on_screen()

        def write(path: Path, progress: Progress) -> None:
            write_traces(path, timelines_of(shown.setups, played=_played(shown)), names, progress, for_spreadsheet=True)

        self._save("trace", f"{shown.setups[0].lesson}-trace", TRACES, write)

    def worksheet(self) -> None:
        setup = self._window.session.setups[0]

        def chosen(seeds: range) -> None:
            def write(path: Path, progress: Progress) -> str:
                write_worksheets(path, setup.lesson, seeds, progress)
                return f"the answers start on page {len(seeds) + 1}"

            numbers = f"sheet-{seeds[0]}" if len(seeds) == 1 else f"sheets-{seeds[0]}-to-{seeds[-1]}"
            self._save("worksheet", f"{setup.lesson}-{numbers}", {"pdf": PICTURES["pdf"]}, write)

        WorksheetForm(self._window, chosen).open()

    def _on_screen(self) -> tuple[Snapshot, list[str], Look]:
        window, shown = self._window, self._window.player.snapshot
        assert shown
        look = Look(dark=theme.current().dark, view=view_of(window), digits=window.explanation.working.digits)
        return shown, run_names(shown.setups), look

    def _save(self, what: str, name: str, kinds: Mapping[str, str], write: Callable[[Path, Progress], object]) -> None:
        """`write` may return something to say about the file."""

        def chosen(path: Path) -> None:
            def tell(detail: object) -> None:
                self._window.toast.tell(f"Saved {path}{f' ({detail})' if detail else ''}.")

            self._start(f"Writing {path.name}…", lambda progress: write(path, progress), tell)

        ask_where(self._window, self._window.preferences, what, name, kinds, chosen)

    def _start(self, text: str, work: Callable[[Progress], Any], then: Callable[[Any], object]) -> None:
        """With a bar of its own: other work may begin and end while a film is being made."""
        task = Task(work, self._window)
        task.succeeded.connect(then)
        task.failed.connect(self._window.report)
        _Bar(self._window).watch(text, task.share, task.cancel)
        task.start()


def _played(shown: Snapshot) -> int:
    return max(frame.iteration for frame in shown.frames)
