"""The panel on the right: what this step did, its working, its code, the tables and the preset's notes."""

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QFrame, QSizePolicy, QWidget

from viz.engine.frame import LAST_PHASE, Frame, Position
from viz.kit.lesson import Lesson
from viz.kit.listing import listing_of
from viz.kit.working.lines import MOST_TABLE_ROWS, Remark
from viz.runs.asking import posed_for
from viz.runs.explaining import point_table_of, sentence_of, working_of
from viz.runs.naming import lettered
from viz.runs.presets import preset_of
from viz.window.panels.glossed import Glossed
from viz.window.panels.phase_pills import PhasePills
from viz.window.panels.prediction import Prediction
from viz.window.panels.run_picker import RunPicker
from viz.window.panels.working_page import WorkingPage
from viz.window.playback.session import Session
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import Snug, column, panel, row, scrolling
from viz.window.widgets.number_table import NumberTable
from viz.window.widgets.tabs import Tabs

_SENTENCE_HEIGHT = 70  # so that nothing below it moves from step to step
_LEAST_TABS = 70


class Explanation(QFrame):
    def __init__(self, session: Session, prediction: Prediction) -> None:
        super().__init__()
        self._session, self._prediction = session, prediction
        self.pills, self.sentence = PhasePills(), Glossed(session, "sentence")
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.ending_title, self.ending_text = Glossed(session, "strong"), Glossed(session)
        self.try_it = button("Try it", session.try_advice, "action", "Run these settings beside this run")
        ending = column(self.ending_title, self.ending_text, row(self.try_it, None), spacing=3, margins=(10, 7, 8, 8))
        self.ending = panel(ending, "callout")
        self.ending.hide()
        self._working_page = WorkingPage(session)
        self.working, self.code = self._working_page.working, self._working_page.code
        self.tabs = Tabs(
            self,
            {"Working": self._working_page, "Points": self._points_page(), "History": self._history_page(),
             "Notes": self._notes_page()}
        )  # fmt: skip
        # The pages scroll, so they give way to an ending or a question.
        self.tabs.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.tabs.setMinimumHeight(_LEAST_TABS)
        self.tabs.pages.setMinimumHeight(1)
        self.words = Snug(panel(column(self.sentence, self.ending, prediction, spacing=6)))
        self.runs = RunPicker(session)
        self.unfold = button("▸ Show the working", kind="link", tip="This closes More, to make room")
        self.unfold.hide()
        self._parts = column(self.runs, self.pills, self.words, self.tabs, spacing=7, margins=(13, 11, 11, 8))
        self._parts.addWidget(self.unfold, 1, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self._parts.setStretchFactor(self.tabs, 1)
        styled(self, "card").setLayout(self._parts)
        self.tabs.pages.currentChanged.connect(lambda: self.refresh())
        session.changed.connect(self._show_notes)
        prediction.asked_about.connect(session.explain_run)
        prediction.switched.connect(self.refresh)

    def _points_page(self) -> QFrame:
        self.points, self._no_points = NumberTable("Each point's numbers"), label(kind="muted", wrap=True)
        return panel(column(self.points, row(self._no_points, button("Copy", self.points.copy, "link")), spacing=2))

    def _history_page(self) -> QFrame:
        self.history = NumberTable("Iterations")
        self.history.row_chosen.connect(self._seek_row)
        self.copy_history = button("Copy", self.history.copy, "link", "Copy every row, to paste into a spreadsheet")
        return panel(
            column(self.history, row(label("Click a row to go there.", "muted", True), self.copy_history), spacing=2)
        )

    def _notes_page(self) -> QFrame:
        self.question, self.watch, self.answer = (Glossed(self._session, kind) for kind in ("strong", "", ""))
        self.reveal = button("Show the answer", lambda: self._reveal(self.answer.isHidden()), "link")
        self._watch_heading = label("What to watch", "heading")
        self.changed = label("These notes are about the preset as it was before your changes.", "muted", wrap=True)
        notes = column(
            self.changed, self.question, self._watch_heading, self.watch, row(self.reveal, None), self.answer, None
        )
        return scrolling(panel(notes), "Notes")

    def show_page(self, name: str, with_code: bool) -> None:
        self.tabs.choose(name)
        self._working_page.want_code(with_code)

    def add_code_link(self, link: QWidget) -> None:
        """It gives its room to the way back from a helper."""
        self.code.heading.addWidget(link)
        self.code.switched.connect(lambda: link.setHidden(self.code.helper_is_open))

    def height_without_tabs(self) -> int:
        """What it needs to show the sentence, the ending and any question whole."""
        above = [part for part in (self.runs, self.pills, self.words) if not part.isHidden()]
        heights = [max(part.sizeHint().height(), part.minimumHeight()) + self._parts.spacing() for part in above]
        margins = self._parts.contentsMargins()
        return sum(heights) + margins.top() + margins.bottom() + 2 * self.frameWidth()

    def fold_tabs(self, folded: bool) -> None:
        self.tabs.setHidden(folded)
        self.unfold.setVisible(folded)

    def set_digits(self, digits: int) -> None:
        self.working.digits = digits
        self.refresh()

    def refresh(self) -> None:
        player = self._session.player
        if not (shown := player.snapshot) or self.isHidden():
            return
        frame, page = shown.frames[self._session.explained], self.tabs.pages.currentIndex()
        named = frame.program.shown_phase
        self.pills.show_phase(tuple(map(named, frame.program.phases)), "" if player.hurrying else named(frame.phase))
        self.sentence.setText(sentence_of(frame))
        self._show_endings(shown.frames)
        if page == 0:
            self._working_page.steady = player.playing and not player.hurrying
            listing = listing_of(frame.program)
            self.code.show_listing(listing, range(0) if player.hurrying else listing.lit(frame.line))
            if frame.program.code:
                self.working.show_lines([Remark("The arithmetic is shown only for the built-in code.")])
            elif not player.hurrying:
                self.working.show_lines(working_of(frame))
            elif self.working.lines != (paused := [Remark("Pause, or slow down, to see the arithmetic.")]):
                self.working.show_lines(paused)
        elif page == 1:
            self._show_points(frame)
        elif page == 2:
            self._show_history(frame)

    def _show_history(self, frame: Frame[Lesson]) -> None:
        """An edit adds a row, which only repeats the one above unless the edit moved something."""
        headings = {"iteration": "Iteration", **frame.program.history_columns}
        columns = {heading: frame.history[name] for name, heading in headings.items() if name in frame.history}
        edited = np.flatnonzero(np.diff(frame.history["stretch"])) + 1
        pairs = [(values[edited], values[edited - 1]) for values in columns.values()]
        same = [(after == before) | (np.isnan(after) & np.isnan(before)) for after, before in pairs]
        if (repeats := edited[np.all(same, axis=0)]).size:
            columns = {heading: np.delete(values, repeats) for heading, values in columns.items()}
        rows = len(columns["Iteration"])
        self.history.show_columns(columns, self.working.digits, [rows - 1] if rows else [])

    def _show_endings(self, frames: tuple[Frame[Lesson], ...]) -> None:
        explained, letters = self._session.explained, [run.letter for run in lettered(self._session.setups)]
        own, compared = frames[explained].outcome, len(frames) > 1
        ended = [
            f"{letter}: {frame.outcome.title.lower()} at iteration {frame.iteration:,}"
            for letter, frame in sorted(zip(letters, frames, strict=True))
            if frame.outcome
        ]
        self.ending_title.setText(own.title if own and not compared else "\n".join(ended))
        whose = f"{letters[explained]}: " if compared else ""
        self.ending_text.setText(whose + own.message if own else "")
        self.ending_text.setVisible(own is not None)
        self.try_it.setVisible(bool(own and own.advice))
        self.ending.setVisible(bool(ended))
        self.sentence.setMinimumHeight(0 if own else _SENTENCE_HEIGHT)

    def _show_points(self, frame: Frame[Lesson]) -> None:
        table = point_table_of(frame, predicting=self._prediction.hides_answers)
        large = frame.program.has_data and len(frame.program.data) > MOST_TABLE_ROWS
        why = (
            f"This table is for up to {MOST_TABLE_ROWS} points."
            if large
            else "This step has no numbers for each point."
        )
        self._no_points.setText("" if table else why)
        columns = {"#": np.arange(1, len(frame.program.data) + 1), **table.columns} if table else {}
        self.points.show_columns(columns, self.working.digits, table.lit if table else ())

    def _seek_row(self, row: int) -> None:
        self._session.player.go_to(Position(int(self.history.cells.columns[0][row]), LAST_PHASE))

    def _show_notes(self) -> None:
        setup = self._session.setups[0]
        self.tabs.offer("Points", setup.data is not None)
        preset = preset_of(setup)
        self.changed.setVisible(bool(preset and not posed_for(self._session.setups)))
        question = preset.question if preset else "Each preset, in the list at the top, poses a question."
        if question != self.question.text():
            self.question.setText(question)
            self.watch.setText(preset.watch if preset else "")
            self.answer.setText(preset.answer if preset else "")
            self._watch_heading.setVisible(bool(preset))
            self.reveal.setVisible(bool(preset))
            self._reveal(False)

    def _reveal(self, shown: bool) -> None:
        self.answer.setVisible(shown)
        self.reveal.setText("Hide the answer" if shown else "Show the answer")
