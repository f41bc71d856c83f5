"""The strip along the top: the lesson, its presets, the main buttons, and what to know about this run."""

from functools import partial

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QPushButton, QWidget

from viz.kit.lesson import Lesson, Notice
from viz.lessons.registry import LESSONS
from viz.runs.presets import presets_of
from viz.window.playback.session import Session
from viz.window.widgets.buttons import button
from viz.window.widgets.combo import Combo
from viz.window.widgets.labels import label
from viz.window.widgets.layouts import clear, column, panel, row


class Header(QWidget):
    notes_wanted = pyqtSignal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._notices: list[Notice] | None = None
        self.title = label(kind="title")
        self.presets = Combo("Preset", lambda name: session.open_preset(session.setups[0].lesson, name))
        self.presets.setPlaceholderText("Try a preset")
        self.presets.setMinimumWidth(100)
        self.presets.setMaximumWidth(290)
        self.buttons: dict[str, QPushButton] = {}
        self._buttons, self.notices = row(spacing=6), column(spacing=4)
        self.question = label(wrap=True)
        self._notes = button("What to watch", self.notes_wanted.emit, "link")
        question = row(self.question, self._notes, margins=(2, 0, 0, 0))
        question.setStretchFactor(self.question, 1)
        self._question = panel(question)
        top = row(self.title, self.presets, None, self._buttons, spacing=14, margins=(2, 0, 0, 0))
        top.setStretchFactor(self.presets, 100)
        self._strips = column(top, self._question, self.notices, spacing=4)
        self.setLayout(self._strips)
        session.changed.connect(self._show_lesson)
        session.restated.connect(self._show_lesson)
        session.restated.connect(self._show_notices)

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
        preset = presets.get(setup.preset or "")
        self.question.setText(preset.question if preset else "")
        self._question.setVisible(preset is not None)

    def _show_notices(self, program: Lesson) -> None:
        if (notices := program.notices()) == self._notices:
            return
        self._notices = notices
        clear(self.notices)
        for notice in notices:
            line = row(label(notice.text, wrap=True), margins=(10, 3, 6, 3))
            line.setStretch(0, 1)
            if notice.changes:
                line.addWidget(button(notice.action, partial(self._session.change, notice.changes), "link"))
            self.notices.addWidget(panel(line, "callout"))
