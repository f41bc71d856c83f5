"""Does a guide's cards as a student would."""

import math
from dataclasses import replace

from PyQt6.QtWidgets import QLineEdit

from viz.kit.working.questions import MultipleChoice
from viz.runs.exercises import exercises
from viz.runs.guides import marking
from viz.runs.setups import program_of
from viz.student.source import copy_of
from viz.window.features.editor.panel import EditorPanel
from viz.window.features.guide import attempts
from viz.window.features.guide.tutor import Tutor

LAB = '''
format = "steplab guide"
version = 1
title = "Week 2"
lesson = "gradient-descent"

[examples.fares]
settings = { m = 1, c = 0, eta = 0.02, standardise = false }
data.table = """
km, fare
1, 5
2, 6
3, 9
4, 10
"""

[[cards]]
title = "Drag"
example = "fares"
plots = ["data"]
panel = "none"
text = "The error is {error}. <b>Not bold</b>."
[cards.task]
kind = "change"
ask = "Fit the line."
done = "error < 4"
solution = { m = 2, c = 2.5 }
hints = [{ when = "m < 0", hint = "Longer rides cost more." }]
hint = "The error is still {error}."
then = "Now it is {error}."

[[cards]]
title = "Number"
example = "fares"
at = "1 gradient"
until = "1 update"
text = "The gradient for m is {dm}."
[cards.task]
kind = "number"
ask = "What is the new m?"
answer = "until.m"
slips = [{ answer = "m + eta * dm", hint = "Take it away." }]
hint = "Multiply first."
then = "The error falls to {until.error}."

[[cards]]
title = "Choice"
example = "too-large"
until = 3
speed = 1000
text = "The rate is {eta}."
[cards.task]
kind = "choice"
ask = "What will the error do?"
options = [
    { text = "Fall", right = "end.error < error", hint = "Look at the slider." },
    { text = "Grow", right = "end.error > error" },
]

[[cards]]
title = "Predict"
example = "fares"
at = "1 gradient"
text = "Where next?"
task = { kind = "predict", hint = "Go downhill." }

[[cards]]
title = "Step"
example = "fares"
until = 5
speed = 200
text = "Five iterations."
task = { kind = "step", ask = "Press Play.", then = "There." }

[[cards]]
title = "Write"
text = "Think."
task = { kind = "write", ask = "Why do the steps shrink?", then = "The gradient shrinks." }
'''


class Student:
    def __init__(self, ui):
        self.ui = ui

    @property
    def tutor(self):
        return self.ui.window.findChild(Tutor)

    @property
    def view(self):
        return self.tutor.view

    @property
    def attempt(self):
        return self.tutor.sitting.attempt

    @property
    def reply(self):
        return self.view.reply.text().replace("*", "") if self.view.reply.isVisible() else ""

    def wait(self):
        self.ui.until(lambda: self.tutor and self.tutor.ready)
        self.rest()
        return self

    def rest(self):
        self.ui.until(lambda: self.ui.window.player.ready and not self.ui.window.player.playing)
        self.ui.settle()

    def open_guide(self):
        self.ui.click(self.ui.window.header.buttons["Guide"])
        return self.wait()

    def open_lab(self, folder, text=LAB):
        path = folder / "lab.toml"
        path.write_text(text, encoding="utf-8")
        self.ui.window.hooks.file_openers[".toml"](path)
        return self.wait()

    def next(self):
        self.ui.click(self.view.next)
        self.wait()

    def go_to(self, title):
        self.view.dots.chosen.emit([card.title for card in self.tutor.guide.cards].index(title))
        return self.wait()

    def type(self, text):
        field = self.attempt.findChild(QLineEdit)
        field.setText(text)
        field.setModified(True)
        field.setFocus()
        self.ui.press("Return")
        self.rest()

    def play(self):
        self.ui.window.player.set_speed(math.inf)
        self.ui.menu("play")
        self.rest()

    def do_task(self):
        """By the card's own solution, but through the window."""
        ui, worked, attempt = self.ui, self.tutor.sitting.worked, self.attempt
        task = worked.card.task
        ui.window.player.set_speed(math.inf)
        match attempt:
            case attempts.Stepping():
                self.play()
            case attempts.Changing():
                changes = {name: value - 1 if name == "pick" else value for name, value in task.solution.items()}
                ui.window.session.change(changes)
                ui.settle()
                if not self.tutor.sitting.done:
                    self.play()
            case attempts.Calculating():
                self.type(marking.as_typed(marking.right_number(worked, task)))
            case attempts.Choosing() if isinstance(question := attempt.asker.question, MultipleChoice):
                ui.click(attempt.asker.options[question.answer])
            case attempts.Choosing():
                ui.click_plot(attempt.asker.question.plot, attempt.asker.question.answer)
            case attempts.Writing():
                ui.qtbot.keyClicks(attempt.field, "Because of the slope + the rate.")
                ui.click(attempt.compare)
            case attempts.Coding():
                self._solve(exercises()[task.name])
        self.rest()

    def _solve(self, exercise):
        ui = self.ui
        ui.click(self.attempt.open)
        ui.until(lambda: ui.window.modes.editing)
        ui.settle()
        panel = ui.window.findChild(EditorPanel)
        panel.editor.setPlainText(copy_of(program_of(replace(exercise.setup(), code=None))))
        ui.click(panel.compare)
        ui.until(lambda: self.tutor.sitting.done)
