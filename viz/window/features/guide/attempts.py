"""A student's go at a card's task. There is a class for each kind of task."""

from PyQt6.QtCore import QEvent, QSignalBlocker, Qt, pyqtSignal
from PyQt6.QtGui import QKeyEvent, QTextCursor
from PyQt6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from viz.engine.errors import InputError
from viz.files.guides import ChangeTask, ChoiceTask, ExerciseTask, NumberTask, PredictTask, StepTask, Task, WriteTask
from viz.kit.working.questions import ClickOnPlot, MultipleChoice
from viz.runs.guides import marking
from viz.runs.guides.quantities import written
from viz.runs.guides.settings_in_words import changes_in_words
from viz.runs.guides.worked import Frames, WorkedCard
from viz.runs.setups import without_pointing
from viz.window.context import Context
from viz.window.panels.asker import Asker, guess_marks
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import restyled
from viz.window.widgets.layouts import column, row

_LONGEST_SENTENCE = 2000
_COMMANDS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_MORE_TO_SEE = "Keep going, until it stops by itself."
_SEE_THE_EDITOR = "The message below your code says why."
_ASTRAY = "The picture is no longer the one that the question is about. Reset brings it back."
_PLAY_ON = "Play it until it stops by itself."
_UNCHANGED = "That was the example as it came. Now make the change, and play it again."


def _has_moved_on(worked: WorkedCard, frames: Frames) -> bool:
    return any(now.step > start.step for now, start in zip(frames, worked.opening, strict=True))


class Attempt(QWidget):
    """It is the task's controls, and says what came of using them."""

    answered = pyqtSignal(str, str, str)  # the outcome, what was given, and the reply
    remarked = pyqtSignal(str)  # a reply to what is no answer

    reveals = False  # once it is answered, the run goes on to the stop
    can_show = True  # it has an answer to show
    counts_tries = True

    def __init__(self, context: Context, worked: WorkedCard, task: Task) -> None:
        super().__init__()
        self.context, self.worked = context, worked
        self.ask, self.then = worked.words(task.ask), task.then

    def begin(self) -> None:
        """Its example is on screen."""

    def watch(self, frames: Frames) -> None:
        """The screen is at rest on these frames."""

    def hurry(self) -> None:
        """The run has begun to play too fast to be watched frame by frame."""

    def recall(self, given: str) -> None:
        """It was answered like this on an earlier visit."""

    def take_keys(self) -> None:
        """It is on screen, and has yet to be answered. Space then plays, and Tab goes to what is asked for."""
        self.context.stage.setFocus()

    def show_answer(self) -> None: ...

    def finish(self) -> None:
        """Take away whatever it has put on the plots."""

    @property
    def astray(self) -> bool:
        """Whether the screen has left the picture that the task is about."""
        shown, own = self.context.session.setups, self.worked.demo.setups
        return list(map(without_pointing, shown)) != list(map(without_pointing, own))

    def _mark(self, verdict: marking.Verdict, given: str) -> None:
        self.answered.emit("right" if verdict.right else "wrong", given, verdict.text)


class Stepping(Attempt):
    can_show = False

    def watch(self, frames: Frames) -> None:
        if self.astray:
            self.remarked.emit("The run has been changed. Reset brings back the one that this card is about.")
        elif marking.has_reached_stop(self.worked, frames):
            self.answered.emit("right", "", self.worked.words(self.then))
        else:
            self.remarked.emit(_MORE_TO_SEE if _has_moved_on(self.worked, frames) else "")

    def hurry(self) -> None:
        if self.context.session.setups == self.worked.demo.setups:
            self.remarked.emit(_MORE_TO_SEE)


class Changing(Attempt):
    def __init__(self, context: Context, worked: WorkedCard, task: ChangeTask) -> None:
        super().__init__(context, worked, task)
        self._task, self._tried = task, worked.demo.setups
        self.counts_tries = bool(worked.demo.stops)  # with no run to test it, one answer may take several drags

    def watch(self, frames: Frames) -> None:
        setups, example = self.context.session.setups, self.worked.demo.setups
        stop = marking.stop_for(self.worked, setups)
        if self.context.player.stop:
            self.context.player.stop = stop
        if setups == example:
            if self.worked.demo.stops and _has_moved_on(self.worked, frames):
                self.remarked.emit(_UNCHANGED if marking.has_reached_stop(self.worked, frames) else "")
            return
        verdict = marking.mark_change(self.worked, self._task, frames, stop)
        if verdict.right or (verdict.text and setups != self._tried):
            self._tried = setups
            self._mark(verdict, changes_in_words(example[0], setups[0]))
        elif setups != self._tried:
            self.remarked.emit(_PLAY_ON if self.worked.demo.stops else "")

    def hurry(self) -> None:
        if self.worked.demo.stops and self.context.session.setups not in (self._tried, self.worked.demo.setups):
            self.remarked.emit(_PLAY_ON)

    def show_answer(self) -> None:
        worked = self.worked
        given = changes_in_words(worked.demo.setups[0], worked.solved[0])
        reply = marking.mark_change(worked, self._task, worked.closing).text
        self.answered.emit("shown", given, f"One answer: {given}. {reply}")
        self.context.session.open_saved(worked.solved, worked.stop, reframe=worked.solved[0].edits == ())


class Calculating(Attempt):
    reveals = True

    def __init__(self, context: Context, worked: WorkedCard, task: NumberTask) -> None:
        super().__init__(context, worked, task)
        self._task, self.field = task, QLineEdit()
        count = len(marking.right_number(worked, task))
        self.field.setAccessibleName("Your answer")
        self.field.setPlaceholderText("Type a number" if count == 1 else f"Type {count} numbers, with commas")
        self.field.returnPressed.connect(self._check)
        self.check = button("Check", self._check)
        self.setLayout(row(self.field, self.check, spacing=6))
        self._was_astray = False

    @property
    def astray(self) -> bool:
        shown, worked = self.context.player.snapshot, self.worked
        steps = zip(shown.frames, worked.opening, worked.closing, strict=False) if shown else ()
        return super().astray or any(not first.step <= now.step <= last.step for now, first, last in steps)

    def watch(self, frames: Frames) -> None:
        if self.astray != self._was_astray:
            self._was_astray = self.astray
            self.remarked.emit(_ASTRAY if self.astray else "")

    def recall(self, given: str) -> None:
        self.field.setText(given)

    def take_keys(self) -> None:
        self.field.setFocus()

    def show_answer(self) -> None:
        answer = marking.as_typed(marking.right_number(self.worked, self._task))
        self.field.setText(answer)
        self._settle()
        self.answered.emit("shown", answer, f"It is {answer}. {self.worked.words(self.then)}")

    def _check(self) -> None:
        typed = self.field.text().strip()
        try:
            verdict = marking.mark_number(self.worked, self._task, typed)
        except InputError as error:
            self.remarked.emit(str(error))
            return
        if verdict.right:
            self._settle()
        else:
            self.field.selectAll()  # so that the next try replaces it
        if verdict.right or not self.astray:
            self._mark(verdict, typed)
        else:  # it may be right for what is on screen
            self.remarked.emit(f"That try is not counted. {_ASTRAY}")

    def _settle(self) -> None:
        self.context.stage.setFocus()  # so that Space and the arrows drive the run again
        if self.astray:
            self.context.session.open_saved(self.worked.demo.setups, self.worked.stop)


class Choosing(Attempt):
    reveals = True

    def __init__(self, context: Context, worked: WorkedCard, task: ChoiceTask | PredictTask) -> None:
        super().__init__(context, worked, task)
        self._task, self._question = task, marking.question_for(worked, task)
        self.asker = Asker(context.stage, "guide")
        self.asker.chosen.connect(self._on_chosen)
        self.asker.guessed.connect(self._on_guessed)
        self.asker.misread.connect(self.remarked)
        self.setLayout(column(self.asker))

    def begin(self) -> None:
        self.context.stage.set_predicting(isinstance(self._task, PredictTask))
        self.ask = self.asker.put(self._question)

    def recall(self, given: str) -> None:
        self._settle()

    def take_keys(self) -> None:
        (self if self.asker.options else self.context.stage).setFocus()

    def show_answer(self) -> None:
        question = self._question
        answer = question.options[question.answer] if isinstance(question, MultipleChoice) else written(question.answer)
        self._settle()
        self.answered.emit("shown", answer, question.why)

    def finish(self) -> None:
        self.asker.withdraw()
        if isinstance(self._task, PredictTask):
            self.context.stage.set_predicting(False)

    def _settle(self) -> None:
        """Only the right option stays, which leaves room for the reply."""
        if isinstance(self._task, PredictTask):
            self.context.stage.set_predicting(False)
        if not isinstance(question := self._question, MultipleChoice):
            self.asker.withdraw()
            self.hide()
            return
        self.asker.show_marks(self.context.stage.rings(question.row))
        for place, option in enumerate(self.asker.options):
            restyled(option, "chosen").setVisible(place == question.answer)

    def _on_chosen(self, place: int) -> None:
        question = self._question
        assert isinstance(question, MultipleChoice)
        if place == question.answer:
            self._settle()
            self.answered.emit("right", question.options[place], question.why)
        else:
            self.asker.options[place].setEnabled(False)
            self.answered.emit(
                "wrong", question.options[place], marking.hint_for_option(self.worked, self._task, place)
            )

    def _on_guessed(self, x: float, y: float) -> None:
        question = self._question
        assert isinstance(question, ClickOnPlot)
        right, _ = self.asker.marked(question, (x, y))
        if right:
            self._settle()
        self.asker.show_marks(guess_marks(question, (x, y), revealed=right))
        reply = question.why if right else self.worked.words(self._task.hint)
        self._mark(marking.Verdict(right, reply), written((x, y)[: len(question.coordinates)], "3"))


class Writing(Attempt):
    can_show = False

    def __init__(self, context: Context, worked: WorkedCard, task: WriteTask) -> None:
        super().__init__(context, worked, task)
        self.field = QPlainTextEdit()
        self.field.setAccessibleName("Your answer")
        self.field.setPlaceholderText("In your own words. It goes in your lab report.")
        self.field.setTabChangesFocus(True)
        self.field.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 12)
        self.field.textChanged.connect(self._on_typed)
        self.compare = button("Compare with a good answer", self._compare, "link")
        self.compare.setEnabled(False)
        self.setLayout(column(self.field, row(self.compare, None), spacing=2))
        self.compare.setVisible(bool(task.then))  # with no parent yet, it would open as a window
        self._reply = ""

    def recall(self, given: str) -> None:
        with QSignalBlocker(self):  # it is no new answer, so its picture stands
            self.field.setPlainText(given)

    def take_keys(self) -> None:
        self.setFocus()  # the field would take Space and the arrows from the run

    def event(self, event: QEvent | None) -> bool:
        """A letter begins the answer, ahead of the keys that turn a surface."""
        if not (isinstance(event, QKeyEvent) and self.hasFocus()):
            return super().event(event)
        if event.modifiers() & _COMMANDS or not event.text().isalpha():
            return super().event(event)
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self.field.setFocus()
            self.field.moveCursor(QTextCursor.MoveOperation.End)
            self.field.insertPlainText(event.text())
        return True

    def _on_typed(self) -> None:
        sentence = self.field.toPlainText().strip()
        self.compare.setEnabled(bool(sentence))
        if len(sentence) > _LONGEST_SENTENCE:
            self.remarked.emit(f"An answer can have {_LONGEST_SENTENCE:,} characters. Shorten it, and it will be kept.")
        else:
            self.answered.emit("written", sentence, self._reply)

    def _compare(self) -> None:
        self._reply = f"A good answer: {self.worked.words(self.then)}"
        self.compare.hide()
        self._on_typed()


class Coding(Attempt):
    can_show = False

    def __init__(self, context: Context, worked: WorkedCard, task: ExerciseTask) -> None:
        super().__init__(context, worked, task)
        self._name, self._hint, self._solved = task.name, task.hint, False
        self.open = button("Open the exercise", lambda: context.hooks.exercise_wanted.emit(task.name))
        self.setLayout(row(self.open, None))
        context.hooks.exercise_checked.connect(self._on_checked)
        context.modes.editing_changed.connect(self.setHidden)

    def take_keys(self) -> None:
        if self.context.modes.editing:
            self.hide()
        else:
            self.setFocus()

    def begin(self) -> None:
        if (solution := self.context.work.progress.solutions().get(self._name)) and solution.right:
            self._on_checked(self._name, solution.code, True, solution.verdict)

    def _on_checked(self, name: str, code: str, right: bool, verdict: str) -> None:
        if name != self._name or self._solved:
            return
        self._solved = right
        hint = f"A tip: {self._hint}" if self._hint else _SEE_THE_EDITOR  # a tip may not be about this slip
        self._mark(marking.Verdict(right, self.worked.words(self.then if right else hint)), "")


def attempt_at(context: Context, worked: WorkedCard, task: Task) -> Attempt:
    match task:
        case StepTask():
            return Stepping(context, worked, task)
        case ChangeTask():
            return Changing(context, worked, task)
        case NumberTask():
            return Calculating(context, worked, task)
        case ChoiceTask() | PredictTask():
            return Choosing(context, worked, task)
        case WriteTask():
            return Writing(context, worked, task)
        case ExerciseTask():
            return Coding(context, worked, task)
