"""Predict, then reveal: Step first asks what the step will do."""

import math

import numpy as np
from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QFrame

from viz.canvas.marks.shapes import Marker, Segments
from viz.canvas.plot import Mark
from viz.canvas.style import MUTED, TEXT
from viz.engine.frame import Frame
from viz.kit.lesson import Lesson
from viz.kit.working.questions import ClickOnPlot, MultipleChoice, Question
from viz.runs.explaining import question_of
from viz.window.panels.controls import Field
from viz.window.panels.glossed import Glossed
from viz.window.panels.stage import Stage
from viz.window.playback.session import Session
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import clear, column, row

_WAITING = "Press Step. Where there is something to predict, it asks first."


class Prediction(QFrame):
    switched = pyqtSignal()
    asked_about = pyqtSignal(int)  # a question has been put, about the run at this place

    def __init__(self, session: Session, stage: Stage) -> None:
        super().__init__()
        self.question: Question | None = None
        self.right = self.asked = 0
        self._player, self._stage = session.player, stage
        self._revealing = False
        self._asked_at: Frame[Lesson] | None = None
        self.title, self.text, self.score = label("Predict", "strong"), Glossed(session), label(kind="muted")
        self.answers = row(spacing=4)
        layout = column(row(self.title, None, self.score), self.text, self.answers, spacing=4, margins=(10, 8, 10, 8))
        styled(self, "callout").setLayout(layout)
        self.hide()
        self._player.moved.connect(self._on_moved)
        stage.pointed.connect(self._on_pointed)

    def switch(self, on: bool) -> None:
        self.right = self.asked = 0
        self.score.clear()
        self._say("Predict", _WAITING)
        self.setVisible(on)
        self._stage.set_predicting(on)
        self.switched.emit()

    def step(self) -> None:
        """Ask, if there is a question; pressed again, it steps without an answer."""
        if self.isHidden():
            self._player.step(1)
        else:
            self._player.pause()
            self._player.when_ready(self._step)

    def _step(self) -> None:
        shown = self._player.snapshot
        question = question_of(shown.frame) if shown and not self.isHidden() and not self.question else None
        if question is None or shown is None:
            self._player.step(1)
            return
        self._say("Predict", question.prompt)
        self.question, self._asked_at = question, shown.frame
        self.asked_about.emit(0)
        if self._stage.hasFocus():
            self.setFocus()  # so that the answers are one Tab away
        if isinstance(question, MultipleChoice):
            for place, option in enumerate(question.options):
                self.answers.addWidget(button(option, lambda place=place: self._on_chosen(place), "tool"))  # type: ignore[misc]
            self._stage.overlay("prediction", self._stage.rings(question.row, text="?"))
        else:
            self.text.setText(question.worded(self._stage.canvases[question.plot].view().pixels))
            field = Field("Your prediction", self._on_typed)
            field.setPlaceholderText(f"or type it: {', '.join(question.coordinates)}")
            self.answers.addWidget(field)
            self._stage.maximise(self._stage.maximised and question.plot)
            self._stage.ask(question.plot)

    def _say(self, title: str, text: str) -> None:
        self.question = None
        self.title.setText(title)
        self.text.setText(text)
        clear(self.answers)
        self._stage.ask(None)
        self._stage.overlay("prediction", {})

    def _on_moved(self) -> None:
        if self._revealing:
            self._revealing = False
        elif (
            self.text.text() != _WAITING and self._player.snapshot and self._player.snapshot.frame is not self._asked_at
        ):
            self._say("Predict", _WAITING)

    def _reveal(self, right: bool, text: str, marks: dict[str, list[Mark]]) -> None:
        self._revealing = True
        self.asked += 1
        if right:
            self.right += 1
        self.score.setText(f"{self.right} of {self.asked} right")
        self._say("Right" if right else "Not quite", text)
        self._stage.overlay("prediction", marks)
        self._player.step(1)

    def _on_chosen(self, place: int) -> None:
        if isinstance(question := self.question, MultipleChoice):
            text = f"The answer is {question.options[question.answer]}. {question.why}"
            self._reveal(place == question.answer, text, self._stage.rings(question.row))

    def _on_typed(self, text: str) -> None:
        if not isinstance(question := self.question, ClickOnPlot):
            return
        try:
            numbers = [float(part) for part in text.strip("() ").replace("−", "-").replace(",", " ").split()]
        except ValueError:
            numbers = []
        if len(numbers) == len(question.coordinates) and math.isfinite(sum(numbers)):
            self._on_pointed(*[*numbers, question.answer[1]][:2])
        else:
            wanted = "one number, such as 1.5" if len(question.coordinates) == 1 else "two numbers, such as 1.5, −2"
            self.text.setText(f"{question.prompt} To type it, give {wanted}.")

    def _on_pointed(self, x: float, y: float) -> None:
        if not isinstance(question := self.question, ClickOnPlot):
            return
        pixels = self._stage.canvases[question.plot].view().pixels
        right, how_far = question.marked((x, y), pixels)
        miss = Segments(np.array([[x, y]]), np.array([question.answer]), dashed=True, ink=MUTED)
        marks: list[Mark] = [miss, Marker((x, y), 12, "plus", "your guess", ink=TEXT)]
        text = f"{how_far} {question.why}"
        self._reveal(right, text, {question.plot: marks})
