"""Puts a question, and takes the answer: from buttons, a click on a plot, or typed coordinates."""

import math
from functools import partial

import numpy as np
from PyQt6.QtCore import QEvent, QObject, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import QBoxLayout, QPushButton, QSizePolicy, QWidget

from viz.canvas.marks.shapes import Marker, Segments
from viz.canvas.plot import Mark
from viz.canvas.style import MUTED, TEXT
from viz.engine.errors import InputError
from viz.kit.working.questions import ClickOnPlot, MultipleChoice, Question
from viz.window.panels.controls import Field
from viz.window.panels.stage import Stage
from viz.window.widgets.buttons import WrappedButton, button
from viz.window.widgets.layouts import clear, row

_MOST_LETTERS_ACROSS = 36  # of all the options; more go one above another
_BEGINS_A_NUMBER = frozenset("0123456789.-−(")


class Asker(QWidget):
    chosen = pyqtSignal(int)
    guessed = pyqtSignal(float, float)
    misread = pyqtSignal(str)  # what was typed is not a place, and this says what is

    def __init__(self, stage: Stage, owner: str) -> None:
        """`owner` names its marks on the plots."""
        super().__init__()
        self.question: Question | None = None
        self.options: list[QPushButton] = []
        self._stage, self._owner = stage, owner
        self._field: Field | None = None
        self.answers = row(spacing=4)
        self.setLayout(self.answers)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        stage.pointed.connect(self._on_pointed)

    def put(self, question: Question) -> str:
        """Returns the words to ask it with."""
        self.withdraw()
        self.question = question
        if isinstance(question, MultipleChoice):
            self._offer(question)
            return question.prompt
        field = self._field = Field("Your prediction", self._on_typed)
        field.setPlaceholderText(f"or type its {' and '.join(question.coordinates)}")
        self.answers.addWidget(field)
        self._stage.installEventFilter(self)
        self._stage.maximise(self._stage.maximised and question.plot)
        self._stage.ask(question.plot)
        canvas = self._stage.canvases.get(question.plot)
        return question.worded(canvas.view().pixels) if canvas else question.prompt

    def withdraw(self) -> None:
        if isinstance(self.question, ClickOnPlot):
            self._stage.ask(None)
        self._stage.removeEventFilter(self)
        self.question, self.options, self._field = None, [], None
        clear(self.answers)
        self.show_marks({})

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        """A number that is typed begins the answer. The field waits for that, so that the arrows still step."""
        field = self._field
        if not (isinstance(event, QKeyEvent) and event.text() in _BEGINS_A_NUMBER and field and field.isVisible()):
            return False
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        event.accept()  # ahead of the keys for 3-D and for the speed
        if event.type() == QEvent.Type.KeyPress:
            field.setFocus()
            field.insert(event.text())
        return True

    def show_marks(self, marks: dict[str, list[Mark]]) -> None:
        self._stage.overlay(self._owner, marks)

    def marked(self, question: ClickOnPlot, guess: tuple[float, float]) -> tuple[bool, str]:
        canvas = self._stage.canvases.get(question.plot)
        return question.marked(guess, canvas.view().pixels if canvas else np.array)

    def _offer(self, question: MultipleChoice) -> None:
        across = sum(map(len, question.options)) <= _MOST_LETTERS_ACROSS
        self.answers.setDirection(QBoxLayout.Direction.LeftToRight if across else QBoxLayout.Direction.TopToBottom)
        for place, option in enumerate(question.options):
            choose = partial(self.chosen.emit, place)
            self.options.append(button(option, choose, "tool") if across else WrappedButton(option, choose))
            self.answers.addWidget(self.options[-1])
        self.show_marks(self._stage.rings(question.row, text="?"))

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
            self.misread.emit(f"To type it, give {wanted}.")
            QTimer.singleShot(0, self._type_again)  # once the field has finished with Enter

    def _type_again(self) -> None:
        """Elsewhere, the keys of the next try would be commands."""
        if self._field:
            self._field.give_back(InputError())
            self._field.selectAll()

    def _on_pointed(self, x: float, y: float) -> None:
        if isinstance(self.question, ClickOnPlot):
            self.guessed.emit(x, y)


def guess_marks(question: ClickOnPlot, guess: tuple[float, float], revealed: bool = True) -> dict[str, list[Mark]]:
    miss = Segments(np.array([guess]), np.array([question.answer]), dashed=True, ink=MUTED)
    marker = Marker(guess, 12, "plus", "your guess", ink=TEXT)
    return {question.plot: [miss, marker] if revealed else [marker]}


def answer_marks(question: ClickOnPlot) -> dict[str, list[Mark]]:
    return {question.plot: [Marker(question.answer, 24, "ring", ink=TEXT)]}
