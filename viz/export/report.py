"""A student's lab report: their answers, the plots with the settings that made them, and their code with its check."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QFontMetricsF

from viz.canvas.fonts import code_font
from viz.canvas.marks.ground import as_viewed
from viz.canvas.paint.painter import PlotPainter
from viz.canvas.style import BEST, CHANGE, MODEL, MUTED, Style
from viz.engine.ensemble import Ensemble
from viz.engine.errors import InputError, Progress, unwatched
from viz.engine.numbers import counted
from viz.export.detail import Detail, within_limit
from viz.export.flow import BODY, STYLE, Flow, a4_pdf
from viz.export.runs import timelines_of
from viz.files.atomic import replacing
from viz.files.demos import Demo
from viz.files.demos.achievements import Achievements, Answer, Solution
from viz.runs.exercises import Exercise, exercises_of
from viz.runs.guides.markup import unmarked
from viz.runs.guides.settings_in_words import settings_in_words
from viz.runs.naming import run_names
from viz.runs.over_time import Viewing
from viz.runs.plots import plots_of
from viz.runs.standing import Standing

_PLOT_STYLE, _PLOT_HEIGHT, _WIDEST_PLOT, _MOST_ACROSS, _GAP = Style(scale=0.78), 250, 420, 3, 6
_CARD_WORDS = 90  # about the height of a card's words


class Report(NamedTuple):
    student: str
    day: date
    parts: Sequence[Standing]
    achievements: Achievements
    own_runs: Mapping[str, Demo]  # by lesson


def write_report(path: Path, report: Report, progress: Progress = unwatched) -> None:
    def draw(detail: Detail) -> bytes:
        title, footer = f"Lab report: {report.student}", f"Lab report · {report.student}"
        return a4_pdf(title, lambda flow: _Pages(flow, report, detail, progress).paint(), footer)

    with replacing(path) as temporary:
        temporary.write_bytes(within_limit(draw))


class _Pages:
    def __init__(self, flow: Flow, report: Report, detail: Detail, progress: Progress) -> None:
        self._flow, self._report, self._detail, self._progress = flow, report, detail, progress
        self._share = 0.0
        self._pictured: object = None
        self._lessons_done: set[str] = set()

    def paint(self) -> None:
        flow, report = self._flow, self._report
        flow.heading("Lab report", 26, f"{report.day.day} {report.day:%B %Y}")
        flow.paragraph(report.student, STYLE.font(18), MODEL, gap=10)
        for part in report.parts:
            flow.heading(part.title, 13, " · ".join(part.parts()))
        for number, part in enumerate(report.parts):
            self._share = number / len(report.parts)
            self._paint_part(part)

    def _paint_part(self, part: Standing) -> None:
        flow, achievements = self._flow, self._report.achievements
        flow.keep_together(100 + _CARD_WORDS + _PLOT_HEIGHT)
        flow.take(12)
        flow.heading(part.title, 20)
        answers = {answer.card: (answer, shown) for answer, shown in achievements.answers if answer.guide == part.guide}
        titles = next((bookmark.cards for bookmark in achievements.bookmarks if bookmark.guide == part.guide), ())
        for number, title in enumerate(dict.fromkeys([*titles, *answers]), 1):
            self._paint_card(f"{number}. {title}", *answers.get(title, (None, None)))
        if part.lesson in self._lessons_done:
            return
        self._lessons_done.add(part.lesson)
        if own := self._report.own_runs.get(part.lesson):
            self._begin("My own run", _PLOT_HEIGHT)
            self._paint_run(own, ())
        solutions = {solution.exercise: solution for solution in achievements.solutions}
        for exercise in exercises_of(part.lesson):
            if code := part.unchecked.get(exercise.name):
                self._begin(f"Exercise: {exercise.title}", 200, "Written, but not checked")
                self._paint_code(exercise, code)
            elif exercise.name in solutions:
                self._paint_solution(exercise, solutions[exercise.name])

    def _begin(self, title: str, height: float, aside: str = "", ink: str = MUTED) -> None:
        self._progress(self._share)
        self._flow.keep_together(40 + height)
        self._flow.rule()
        self._flow.heading(title, 14, aside, ink)

    def _paint_card(self, title: str, answer: Answer | None, shown: Demo | None) -> None:
        if answer is None or answer.outcome == "read":
            self._begin(title, 0, "Read" if answer else "Not done")
            return
        flow, pictured = self._flow, shown is not None and (shown, answer.plots) != self._pictured
        self._begin(title, _CARD_WORDS + (_PLOT_HEIGHT if pictured else 0), *_outcome(answer))
        flow.paragraph(unmarked(answer.text), STYLE.font(12), MUTED)
        flow.paragraph(unmarked(answer.asked), STYLE.font(13))
        if answer.given:
            whose = "The answer shown" if answer.outcome == "shown" else "My answer"
            flow.paragraph(f"{whose}: {answer.given}", STYLE.font(13, bold=True), MODEL)
        if answer.given and answer.outcome == "right" and not answer.tries:  # a drag, in the screen's own numbers
            flow.paragraph(unmarked(answer.reply), STYLE.font(12), MUTED)
        if shown and pictured:
            self._pictured = shown, answer.plots
            self._paint_run(shown, answer.plots)

    def _paint_run(self, demo: Demo, only: Sequence[str]) -> None:
        flow, names = self._flow, run_names(demo.setups)
        try:
            runs = Ensemble(timelines_of(demo.setups, played=demo.position.iteration))
            runs.go_to(demo.position, lambda share: self._progress(self._share))
        except InputError as error:
            flow.paragraph(f"Its plots could not be made again. {error}", STYLE.font(11), CHANGE)
            return
        plots = plots_of(runs.frames, names, Viewing(demo.view.axis, demo.view.log), only=only)
        across = 2 if len(plots) == _MOST_ACROSS + 1 else min(len(plots), _MOST_ACROSS)
        width = min((BODY.width() + _GAP) // across - _GAP, _WIDEST_PLOT)
        for place, flat in enumerate(plots):
            plot, camera = as_viewed(replace(flat, hint=""), demo.view.cameras)
            if place % across == 0:
                band = flow.take(_PLOT_HEIGHT, _GAP)
            rect, artist = (
                QRectF(band.left() + place % across * (width + _GAP), band.top(), width, _PLOT_HEIGHT),
                PlotPainter(),
            )
            view = artist.view(rect, plot, _PLOT_STYLE, camera=camera, **self._detail.view_options())
            artist.paint(flow.painter, rect, plot, view)
        for setup, frame, name in zip(demo.setups, runs.frames, names, strict=True):
            whose = f"Run {name[0]}. " if len(names) > 1 else ""
            when = f"Shown at iteration {frame.iteration:,}." if frame.iteration else "Shown at the start."
            flow.paragraph(f"{whose}{settings_in_words(setup, frame.program.origin)} {when}", STYLE.font(11), MUTED, 2)
        if (lesson := runs.frames[0].program).has_data and lesson.data.credit:
            flow.paragraph(f"Data: {lesson.data.credit}", STYLE.font(10), MUTED)

    def _paint_solution(self, exercise: Exercise, solution: Solution) -> None:
        mark = ("✓ Right", BEST) if solution.right else ("✗ Not right yet", CHANGE)
        self._begin(f"Exercise: {exercise.title}", 200, *mark)
        self._flow.paragraph(f"Its check: {solution.verdict}", STYLE.font(13), gap=8)
        self._paint_code(exercise, solution.code)

    def _paint_code(self, exercise: Exercise, code: str) -> None:
        """The student's own lines are marked."""
        font, given = code_font(10), set(exercise.handed_out().text.splitlines())
        columns = int(BODY.width() / QFontMetricsF(font).horizontalAdvance("m")) - 1
        for number, line in enumerate(code.expandtabs(4).splitlines(), 1):
            mark, ink = (" ", MUTED) if line in given else (">", MODEL)
            parts = textwrap.wrap(f"{number:>3}{mark} {line}", columns, subsequent_indent=" " * 9)
            self._flow.paragraph("\n".join(parts), font, ink, gap=0)


def _outcome(answer: Answer) -> tuple[str, str]:
    tries = counted(answer.tries, "try", "tries")
    match answer.outcome:
        case "right" if not (answer.given and answer.tries):
            return "✓ Done", BEST
        case "right":
            return ("✓ Right first time" if answer.tries == 1 else f"✓ Right in {tries}"), BEST
        case "shown":
            return (f"Shown after {tries}" if answer.tries else "Shown"), MUTED
        case "written":
            return ("Written, to be marked" if answer.given else "Not done"), MUTED
    return (f"✗ Not right after {tries}" if answer.tries else "✗ Not right yet"), CHANGE
