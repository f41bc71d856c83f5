"""The strip along the top: the lesson, its presets and their question, and the main buttons."""

from textwrap import shorten

from PyQt6.QtCore import QEvent, pyqtSignal
from PyQt6.QtWidgets import QPushButton, QSizePolicy, QStackedWidget, QWidget

from viz.files.demos import Demo
from viz.lessons.registry import LESSONS
from viz.runs.asking import posed_for
from viz.runs.presets import preset_of, presets_of
from viz.window.keys import with_own_keys
from viz.window.panels.glossed import Glossed
from viz.window.playback.session import Session
from viz.window.widgets.buttons import IconButton, button
from viz.window.widgets.combo import Combo
from viz.window.widgets.labels import label
from viz.window.widgets.layouts import column, panel, row

_ROW_HEIGHT, _BETWEEN = 34, 12
_LONGEST = 300  # characters of a question; Present shows it whole


class Header(QWidget):
    notes_wanted = pyqtSignal()
    question_kept = pyqtSignal()  # a demo's question still fits, although its runs have changed

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.contents = IconButton("contents", 32)
        self.contents.setAccessibleName("All lessons")
        self.contents.setToolTip(with_own_keys("All lessons (Ctrl+Shift+L)"))
        self.title = label(kind="title")
        self.presets = Combo("Preset", lambda name: session.open_preset(session.setups[0].lesson, name))
        self.presets.setPlaceholderText("Try a preset")
        self.presets.hug_text(widest=290)
        self.buttons: dict[str, QPushButton] = {}
        self._buttons = row(spacing=6)
        self.question = Glossed(session)
        self._notes = button("What to watch", self.notes_wanted.emit, "link")
        self.keep = button("Ask it anyway", self.question_kept.emit, "link")
        self.keep.hide()
        self.excuse = label(kind="muted", wrap=True)
        self._words = QStackedWidget()  # a question keeps its room, or the plots would move under the hand
        self._words.addWidget(self.question)
        self._words.addWidget(self.excuse)
        question = row(self._words, self._notes, self.keep, spacing=4, margins=(4, 0, 0, 0))
        question.setStretchFactor(self._words, 1)
        self._question = panel(question)
        self._lesson = row(row(self.contents, self.title, spacing=4), self.presets, spacing=_BETWEEN)
        self._top = row(self._lesson, None, self._buttons, spacing=_BETWEEN)
        self._top.addStrut(_ROW_HEIGHT)
        self._strips = column(self._top, self._question, spacing=2)
        self.setLayout(self._strips)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        session.changed.connect(self._show_lesson)
        session.restated.connect(self._show_lesson)

    def event(self, event: QEvent | None) -> bool:
        if event and event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._place_question()
        return super().event(event)

    def add_button(self, text: str, tip: str = "") -> QPushButton:
        self.buttons[text] = button(text, tip=tip)
        self._buttons.addWidget(self.buttons[text])
        return self.buttons[text]

    def add_banner(self, strip: QWidget) -> None:
        """Above everything, the newest first."""
        self._strips.insertWidget(0, strip)

    def _show_lesson(self) -> None:
        setup = self._session.setups[0]
        presets = presets_of(setup.lesson)
        self.title.setText(LESSONS[setup.lesson].title)
        self.presets.offer([(f"Try: {preset.title}", name) for name, preset in presets.items()], setup.preset)

    def show_question(self, demo: Demo | None) -> None:
        """The demo's own, or else the preset's, while it fits the runs."""
        if not (setups := self._session.setups):
            return
        own, preset = demo.question.strip() if demo else "", preset_of(setups[0])
        outdated = bool(own and demo and demo.question_outdated)
        text = own or (preset.question if preset else "")
        self.question.setText(shorten(text, _LONGEST, placeholder="…"))
        if outdated:
            self.excuse.setText("This demo has changed since its question was written.")
        else:
            self.excuse.setText(f"Changed from the {'demo' if own else 'preset'}.")
        self._words.setCurrentWidget(self.question if posed_for(setups, demo) else self.excuse)
        self._notes.setVisible(not own)
        self.keep.setVisible(outdated)
        self._question.setVisible(bool(text))

    def _place_question(self) -> None:
        """Beside the preset, if two lines there will hold it. Otherwise it has a row of its own."""
        link = self._notes if self.keep.isHidden() else self.keep
        taken = sum(part.sizeHint().width() + _BETWEEN for part in (self._lesson, self._buttons, link))
        room = self.width() - taken - _BETWEEN
        beside = room > 0 and self.question.heightForWidth(room) <= _ROW_HEIGHT
        if beside and self._top.indexOf(self._question) < 0:
            self._strips.removeWidget(self._question)
            self._top.insertWidget(1, self._question, stretch=1000)
        elif not beside and self._strips.indexOf(self._question) < 0:
            self._top.removeWidget(self._question)
            self._strips.addWidget(self._question)
