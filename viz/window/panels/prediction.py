"""Predict, then reveal: Step first asks what the step will do."""

from typing import NamedTuple

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QFrame

from viz.engine.frame import Frame
from viz.files.demos.achievements import Score
from viz.files.work.progress import Progress
from viz.kit.lesson import Lesson
from viz.kit.working.questions import ClickOnPlot, MultipleChoice, Question
from viz.runs.explaining import question_of
from viz.window.panels.asker import Asker, answer_marks, guess_marks
from viz.window.panels.glossed import Glossed
from viz.window.panels.stage import Stage
from viz.window.playback.session import Session
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import column, row

_WAITING = "Where there is something to predict, Step asks first."
_VERDICTS = {True: "Right", False: "Not quite", None: "The answer"}


class Reveal(NamedTuple):
    question: Question
    text: str
    chosen: int | None = None  # the place of the option that was picked


class Prediction(QFrame):
    switched = pyqtSignal()
    changed = pyqtSignal()  # a question has been put, answered or withdrawn
    asked_about = pyqtSignal(int)  # a question has been put, about the run at this place

    def __init__(self, session: Session, stage: Stage, progress: Progress) -> None:
        super().__init__()
        player = session.player
        self._player, self._stage, self._progress = player, stage, progress
        self.for_class = False  # then a step reveals the answer, and nothing is scored
        self.revealed: Reveal | None = None  # the answer about the step on screen
        self._revealing = False
        self._asked_at: Frame[Lesson] | None = None
        self.title, self.text, self.score = label("Predict", "strong"), Glossed(session), label(kind="muted")
        self.asker = Asker(stage, "prediction")
        layout = column(row(self.title, None, self.score), self.text, self.asker, spacing=4, margins=(10, 8, 10, 8))
        styled(self, "callout").setLayout(layout)
        self.hide()
        self.installEventFilter(self.asker)
        player.moved.connect(self._on_moved)
        player.loaded.connect(self._show_score)
        self.asker.chosen.connect(self._on_chosen)
        self.asker.guessed.connect(self._on_guessed)
        self.asker.misread.connect(self._on_misread)

    @property
    def question(self) -> Question | None:
        return self.asker.question

    @property
    def hides_answers(self) -> bool:
        """It may be for a guide's question, and not for its own."""
        return self._stage.predicting

    def switch(self, on: bool) -> None:
        self.setVisible(on)
        self.withdraw()
        self._show_score()
        self._stage.set_predicting(on)
        self.switched.emit()

    def set_for_class(self, for_class: bool) -> None:
        """A question that was put to one audience is not left for the other."""
        self.for_class = for_class
        self.withdraw()

    def step(self) -> None:
        """Ask, if there is a question; pressed again, it steps without an answer."""
        if self.isHidden():
            self._player.step(1)
        else:
            self._player.pause()
            self._player.when_ready(self.step_now)

    def step_now(self) -> None:
        """For when the player is ready."""
        if (question := self.question) and self.for_class:
            self._reveal(question, None, question.why)
        elif question or not self.ask():
            self._player.step(1)

    def upcoming(self) -> Question | None:
        """What it has to ask about the next step."""
        shown = self._player.snapshot
        return question_of(shown.frame) if shown and not self.isHidden() else None

    def ask(self) -> bool:
        """Returns whether there was anything to ask."""
        shown, question = self._player.snapshot, self.upcoming()
        if question is None or shown is None:
            return False
        self._asked_at, self.revealed = shown.frame, None
        self.asked_about.emit(0)
        if self._stage.hasFocus() and self.isVisible():
            self.setFocus()  # so that the answers are one Tab away
        self.title.setText("Predict")
        self.text.setText(self.asker.put(question))
        self.changed.emit()
        return True

    def withdraw(self) -> None:
        self._say("Predict", _WAITING)

    def _say(self, title: str, text: str, revealed: Reveal | None = None) -> None:
        self.title.setText(title)
        self.text.setText(text)
        self.asker.withdraw()
        self.revealed = revealed
        self.changed.emit()

    def _show_score(self) -> None:
        if self._player.snapshot and not self.isHidden():
            score = self._progress.score(self._player.snapshot.setups[0].lesson)
            self.score.setText(f"{score.right} of {score.asked} right" if score.asked else "")

    def _on_moved(self) -> None:
        if self._revealing:
            self._revealing = False
        elif (
            self.text.text() != _WAITING and self._player.snapshot and self._player.snapshot.frame is not self._asked_at
        ):
            self.withdraw()

    def _reveal(
        self, question: Question, right: bool | None, text: str, chosen: int | tuple[float, float] | None = None
    ) -> None:
        """`right` is None if no answer was given."""
        assert self._asked_at
        self._revealing = True
        if not self.for_class:
            self._progress.add_to_score(self._asked_at.program.name, Score(int(bool(right)), 1))
            self._show_score()
        if isinstance(question, MultipleChoice):
            text, marks = f"The answer is {question.options[question.answer]}. {text}", self._stage.rings(question.row)
        else:
            marks = guess_marks(question, chosen) if isinstance(chosen, tuple) else answer_marks(question)
        self._say(_VERDICTS[right], text, Reveal(question, text, chosen if isinstance(chosen, int) else None))
        self.asker.show_marks(marks)
        self._player.step(1)

    def _on_chosen(self, place: int) -> None:
        if isinstance(question := self.question, MultipleChoice):
            self._reveal(question, place == question.answer, question.why, place)

    def _on_guessed(self, x: float, y: float) -> None:
        if isinstance(question := self.question, ClickOnPlot):
            right, how_far = self.asker.marked(question, (x, y))
            self._reveal(question, right, f"{how_far} {question.why}", (x, y))

    def _on_misread(self, advice: str) -> None:
        if self.question:
            self.text.setText(f"{self.question.prompt} {advice}")
