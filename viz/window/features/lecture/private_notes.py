"""The part of the list of demos that a class must not see: the answer, the demo's note, and each stop's."""

from PyQt6.QtCore import QSignalBlocker, Qt
from PyQt6.QtGui import QGuiApplication, QHideEvent
from PyQt6.QtWidgets import QLineEdit, QPlainTextEdit, QStackedWidget

from viz.engine.frame import Position
from viz.files.demos import LONGEST_NOTE, LONGEST_QUESTION, Demo
from viz.window.context import Context
from viz.window.widgets.buttons import button
from viz.window.widgets.combo import Combo
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import column, panel, row


class PrivateNotes(QStackedWidget):
    """The window may be on a projector. So they are covered until asked for, unless they have just been typed."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._playlist, self._player = context.playlist, context.player
        self._asked = False
        self._typed: set[str] = set()
        self._stop: Position | None = None
        self.answer = text_line("Its answer, shown after the last stop or step", LONGEST_QUESTION)
        self.note, self.stop_note = _text_box("Your note on the whole demo"), _text_box("Your note at this stop")
        self.stops = Combo("Stop", self._go_to)
        self.stops.setPlaceholderText("It has no stops")
        self.uncover = button("Show my notes", self._uncover)
        self.hide_notes = button("Hide my notes", self.cover, "link")
        for widget in (self.uncover, self.hide_notes):
            widget.setAutoDefault(False)
        heading = row(label("Your notes", "heading"), None, self.hide_notes)
        self._fields = panel(column(self.answer, heading, self.note, self.stops, self.stop_note, spacing=6))
        why = label("This demo's notes and answer are covered, in case a class can see this screen.", "about", True)
        why.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._cover = panel(column(None, why, row(None, self.uncover, None), None, margins=(40, 8, 40, 8)), "callout")
        self.addWidget(self._cover)
        self.addWidget(self._fields)
        self.answer.textEdited.connect(self._on_answer)
        self.note.textChanged.connect(self._on_note)
        self.stop_note.textChanged.connect(self._on_stop_note)
        self._playlist.changed.connect(self._refresh)
        self._playlist.opened.connect(self.cover)
        self._player.moved.connect(self._follow_the_run)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self.cover)
        app.screenRemoved.connect(self.cover)
        self._refresh()

    def cover(self) -> None:
        self._asked, self._typed = False, set()
        self._refresh()

    def hideEvent(self, event: QHideEvent | None) -> None:
        self.cover()

    @property
    def _demo(self) -> Demo:
        return self._playlist.demos[self._playlist.current] if self._playlist.demos else Demo(())

    def _uncover(self) -> None:
        self._asked = True
        self._refresh()

    def _on_answer(self, text: str) -> None:
        self._typed = _private(self._demo) | {text}
        self._playlist.alter(answer=text)

    def _on_note(self) -> None:
        text = self.note.toPlainText()[:LONGEST_NOTE]
        self._typed = _private(self._demo) | {text}
        self._playlist.alter(note=text)

    def _on_stop_note(self) -> None:
        assert self._stop is not None
        text = self.stop_note.toPlainText()[:LONGEST_NOTE]
        self._typed = _private(self._demo) | {text}
        notes = {**self._demo.stop_notes, self._stop: text}
        self._playlist.alter(stop_notes={stop: note for stop, note in notes.items() if note})

    def _go_to(self, stop: Position) -> None:
        """So that the lecturer sees what the note is about."""
        self._stop = stop
        if self._playlist.on_screen:
            self._player.pause()
            self._player.go_to(stop, past_limit=True)
        else:
            self._playlist.show(self._playlist.current, stop)
        self._refresh()

    def _follow_the_run(self) -> None:
        if self.isVisible() and self._stop_on_screen() not in (None, self._stop):
            self._refresh()

    def _stop_on_screen(self) -> Position | None:
        """None also while a note is being typed, since it must not move to another stop."""
        shown, player = self._player.snapshot, self._player
        if not (shown and self._playlist.on_screen and player.ready) or player.playing or self.stop_note.hasFocus():
            return None
        return shown.position if shown.position in self._demo.stops else None

    def _refresh(self) -> None:
        demo = self._demo
        self._stop = self._stop_on_screen() or self._stop
        if self._stop not in demo.stops:
            self._stop = demo.stops[0] if demo.stops else None
        uncovered = self._asked or _private(demo) <= self._typed
        self.setCurrentWidget(self._fields if uncovered else self._cover)
        if self.answer.text() != demo.answer:
            self.answer.setText(demo.answer)
            self.answer.setCursorPosition(0)
        _show_text(self.note, demo.note)
        _show_text(self.stop_note, demo.stop_notes.get(self._stop, "") if self._stop else "")
        self.stops.offer([(_stop_name(demo, number), stop) for number, stop in enumerate(demo.stops)], self._stop)
        self.setEnabled(bool(demo.setups))
        self.hide_notes.setEnabled(bool(_private(demo)))
        for widget in (self.stops, self.stop_note):
            widget.setEnabled(bool(demo.stops))


def text_line(name: str, longest: int) -> QLineEdit:
    field = QLineEdit()
    field.setAccessibleName(name)
    field.setPlaceholderText(name)
    field.setMaxLength(longest)
    return field


def _text_box(name: str) -> QPlainTextEdit:
    box = styled(QPlainTextEdit(), "note")
    box.setAccessibleName(name)
    box.setPlaceholderText(name)
    box.setTabChangesFocus(True)
    box.setFixedHeight(72)
    return box


def _show_text(box: QPlainTextEdit, text: str) -> None:
    if box.toPlainText() != text:
        with QSignalBlocker(box):
            box.setPlainText(text)


def _private(demo: Demo) -> set[str]:
    return {demo.note, demo.answer, *demo.stop_notes.values()} - {""}


def _stop_name(demo: Demo, number: int) -> str:
    stop = demo.stops[number]
    name = f"Stop {number + 1} of {len(demo.stops)}"
    if stop.t:
        name += f", in iteration {stop.t:,}"
    return f"{name} (has a note)" if demo.stop_notes.get(stop) else name
