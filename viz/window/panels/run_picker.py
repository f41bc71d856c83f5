"""A button for each compared run, which chooses the one that is explained and changed."""

from functools import partial
from html import escape

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QIcon, QPainter, QPixmap
from PyQt6.QtWidgets import QWidget

from viz.canvas.paint.drawing import draw_marker
from viz.canvas.style import Style
from viz.runs.comparing import Run, runs_named
from viz.runs.naming import LETTERS, run_names
from viz.window.playback.session import Session
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label
from viz.window.widgets.layouts import row

_ICON = 48  # pixels, to be scaled down


class RunPicker(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._runs: dict[str, Run] = {}
        self.buttons = {letter: button(letter, partial(self._choose, letter), "tool") for letter in LETTERS}
        for each in self.buttons.values():
            each.setCheckable(True)
        self.setLayout(row(label("Run", "muted"), *self.buttons.values(), None, spacing=3))
        self.hide()
        session.changed.connect(self._show_runs)
        session.viewing_changed.connect(self._show_choice)

    def _choose(self, letter: str) -> None:
        self._session.explain_run(self._runs[letter].place)

    def _show_runs(self) -> None:
        self._runs = {run.letter: run for run in runs_named(run_names(self._session.setups))}
        self.setVisible(len(self._runs) > 1)
        for letter, each in self.buttons.items():
            each.setVisible(letter in self._runs)
            if len(self._runs) > 1 and (run := self._runs.get(letter)):
                each.setIcon(_icon(run))
                each.setAccessibleName(f"Explain and change run {run.name}")
                each.setToolTip(f"<nobr>{escape(each.accessibleName())}</nobr>")
        self._show_choice()

    def _show_choice(self) -> None:
        for letter, each in self.buttons.items():
            each.setChecked(letter in self._runs and self._runs[letter].place == self._session.explained)


def _icon(run: Run) -> QIcon:
    picture = QPixmap(_ICON, _ICON)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_marker(painter, Style(), _ICON / 2, _ICON / 2, run.shape, 0.66 * _ICON, run.ink)
    return QIcon(picture)
