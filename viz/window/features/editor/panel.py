"""The editor's card, which takes the explanation's place while it is open."""

from typing import Literal

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QFrame, QMenu, QSizePolicy

from viz.kit.listing import listing_of
from viz.runs.exercises import Exercise, exercises_of
from viz.runs.explaining import sentence_of
from viz.window.features.editor.output import Output
from viz.window.features.editor.text_editor import TextEditor
from viz.window.keys import with_own_keys
from viz.window.playback.player import Player
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label, restyled, styled
from viz.window.widgets.layouts import column, panel, row

Tone = Literal["callout", "alarm", "right"]
_HEADINGS = {"callout": "strong", "alarm": "wrong answer", "right": "right answer"}


class EditorPanel(QFrame):
    def __init__(self, player: Player, exercises: QMenu) -> None:
        super().__init__()
        self._player = player
        self._marked: int | None = None
        self.editor, self.output = TextEditor(), Output()
        self.title = label(kind="strong")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.file_menu = QMenu(self)
        self.file, self.exercises = button("Code", kind="link"), button("Exercises", kind="link")
        self.file.setMenu(self.file_menu)
        self.exercises.setMenu(exercises)
        tip = with_own_keys("Show the explanation again. Your text is kept. (Ctrl+K)")
        self.leave = button("Close", kind="link", tip=tip)
        self.run = button("Run", kind="primary", tip=with_own_keys("Run this code from the start (Ctrl+Enter)"))
        self.stop = button("Stop", tip="Stop the code, even in an endless loop")
        self.compare = button("First difference", tip=with_own_keys("Compare with the built-in run (Ctrl+Shift+Enter)"))
        self.built_in = button("Back to built-in", kind="link", tip="Run the built-in code again. Your text is kept.")
        self.step, self.message = label(wrap=True), label(wrap=True)
        self.step.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.step.setMinimumHeight(2 * self.step.fontMetrics().lineSpacing() + 4)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.message.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.heading, self.task = label(wrap=True), label(wrap=True)
        self._task_card = panel(column(self.task, margins=(10, 7, 10, 7)), "callout")
        self._task_card.hide()
        self._note = panel(column(self.heading, self.message, spacing=3, margins=(10, 7, 10, 7)), "callout")
        self._note.hide()
        top = row(self.title, self.exercises, self.file, self.leave, spacing=2)
        top.setStretchFactor(self.title, 1)
        buttons = row(self.run, self.stop, self.compare, None, self.built_in, spacing=6)
        rule = styled(QFrame(), "rule")
        rule.setFixedHeight(1)
        below = self.output, self._note, rule, self.step
        layout = column(top, buttons, self._task_card, self.editor, *below, margins=(14, 10, 12, 10))
        layout.setStretchFactor(self.editor, 1)
        styled(self, "card").setLayout(layout)
        self.hide()
        player.moved.connect(self.refresh)
        player.playing_changed.connect(self.refresh)

    def show_exercise(self, exercise: Exercise | None) -> None:
        """Its instructions stay above the code, whatever is said below. Check is then the button to press."""
        onward = " Tab goes to the next line to fill." if exercise and exercise.gap.count("...") > 1 else ""
        self.task.setText(f"{exercise.task}{onward} Then press Check." if exercise else "")
        self._task_card.setVisible(exercise is not None)
        restyled(self.run, "" if exercise else "primary")
        restyled(self.compare, "primary" if exercise else "")
        self.compare.setText("Check" if exercise else "First difference")

    def say(self, text: str = "", line: int | None = None, tone: Tone = "callout", heading: str = "") -> None:
        self.message.setText(text)
        self.heading.setText(heading)
        self.heading.setVisible(bool(heading))
        restyled(self._note, tone)
        restyled(self.heading, _HEADINGS[tone])
        self._note.setVisible(bool(text))
        self._marked = line
        self.refresh()
        if line and (layout := self.layout()):
            layout.activate()
            self.editor.reveal(line)

    def unmark(self) -> None:
        """The code has changed, so a verdict or a line number may no longer hold."""
        self._marked = None
        if self._note.property("kind") == "right":  # which was said of other text
            self.say()
        elif self.heading.text():
            self.say(self.message.text(), heading="Before your last change")
        self.refresh()

    def refresh(self) -> None:
        shown, lit = self._player.snapshot, range(0)
        if shown and not self.isHidden():
            self.exercises.setVisible(bool(exercises_of(shown.setups[0].lesson)))
            frame, hurrying = shown.frame, self._player.hurrying
            code = frame.program.code
            if code is None:
                words = "The plots show the built-in code. Press Run to see yours."
            elif code.text != self.editor.toPlainText():
                words = "The plots show your code as it was last run. Press Run to see this version."
            elif hurrying:
                words = "Pause, or slow down, to see what each step yields."
            else:
                words, listing = sentence_of(frame), listing_of(frame.program)
                words += f"\n{frame.outcome.title}. {frame.outcome.message}" if frame.outcome else ""
                places = listing.lit(frame.line)
                lit = range(places.start + listing.first, places.stop + listing.first)
                moved = lit != self.editor.lit and (self.editor.lit or frame.step)  # not just loaded by Run or Check
                if lit and moved and not (self.editor.hasFocus() or self._marked):
                    self.editor.reveal(lit[-1])
            self.step.setText(words)
        self.editor.show_lines(lit, self._marked)
