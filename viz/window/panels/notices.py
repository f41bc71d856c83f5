"""What to know about this run, in a line above the plots."""

from functools import partial

from PyQt6.QtWidgets import QWidget

from viz.kit.lesson import Lesson, Notice
from viz.window.playback.session import Session
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label
from viz.window.widgets.layouts import clear, column, panel, row


class Notices(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._wanted = session, True
        self._notices: list[Notice] = []
        self._lines = column(spacing=3)
        self.setLayout(self._lines)
        self.hide()
        session.restated.connect(self._show_notices)

    def set_wanted(self, wanted: bool) -> None:
        self._wanted = wanted
        self.setVisible(wanted and bool(self._notices))

    def _show_notices(self, program: Lesson) -> None:
        if (notices := program.notices()) == self._notices:
            return
        self._notices = notices
        clear(self._lines)
        for notice in notices:
            line = row(label(notice.text, "small", wrap=True), margins=(12, 1, 6, 1))
            line.setStretch(0, 1)
            line.addStrut(20)
            if notice.changes:
                line.addWidget(button(notice.action, partial(self._session.change, notice.changes), "link"))
            self._lines.addWidget(panel(line, "callout"))
        self.set_wanted(self._wanted)
