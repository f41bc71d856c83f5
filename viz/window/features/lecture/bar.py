"""The strips above the plots: the open lecture, and offers that wait without getting in the way."""

from collections.abc import Callable, Mapping
from functools import partial
from html import escape
from typing import TYPE_CHECKING

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QBoxLayout, QFrame, QSizePolicy, QWidget

from viz.window.features.lecture.binder import Binder
from viz.window.widgets.basic import Combo, IconButton, button, label, panel, row, styled

if TYPE_CHECKING:
    from viz.window.main_window import MainWindow


def offer(window: "MainWindow", text: str, actions: Mapping[str, Callable[[], object]]) -> QWidget:
    def answer(act: Callable[[], object]) -> None:
        strip.hide()
        act()

    buttons = [button(name, partial(answer, act), "link") for name, act in {**actions, "Not now": lambda: None}.items()]
    line = row(label(text, wrap=True), *buttons, margins=(12, 5, 6, 5))
    line.setStretch(0, 1)
    strip = panel(line, "callout")
    strip.setObjectName("offer")
    _put_on_top(window, strip)
    return strip


def _put_on_top(window: "MainWindow", strip: QWidget) -> None:
    layout = window.header.layout()
    assert isinstance(layout, QBoxLayout)
    layout.insertWidget(0, strip)


class LectureBar(QFrame):
    def __init__(self, window: "MainWindow", binder: Binder) -> None:
        super().__init__()
        self._binder, self._player = binder, window.player
        actions = window.menus.actions
        self.back, self.on = IconButton("back", 28), IconButton("on", 28)
        self.demos = Combo("Demo", binder.show)
        self.note, self.state = label(), label(kind="muted")
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.update_demo = button("Update the demo", kind="link")
        self.stop, self.list = button("", kind="link"), button("Demos…", kind="link")
        for name, widget in {
            "previous demo": self.back, "next demo": self.on, "update demo": self.update_demo,
            "stop": self.stop, "demos": self.list,
        }.items():  # fmt: skip
            widget.clicked.connect(actions[name].trigger)
            widget.setToolTip(f"{actions[name].iconText()} ({actions[name].shortcut().toString()})")
            widget.setAccessibleName(actions[name].iconText())
        parts = self.back, self.demos, self.on, self.note, self.state, self.update_demo, self.stop, self.list
        line = row(*parts, spacing=4, margins=(4, 4, 6, 4))
        line.setStretchFactor(self.demos, 1)
        line.setStretchFactor(self.note, 1)
        self.demos.setMaximumWidth(460)
        styled(self, "callout").setLayout(line)
        _put_on_top(window, self)
        binder.changed.connect(self._refresh)
        window.player.moved.connect(self._name_the_stop)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._show_note()

    def _refresh(self) -> None:
        binder = self._binder
        self.setVisible(bool(binder.demos))
        count = len(binder.demos)
        options = [(f"{place + 1} of {count}:  {demo.title}", place) for place, demo in enumerate(binder.demos)]
        self.demos.setPlaceholderText(f"Back to {binder.name or 'the lecture'}")
        self.demos.offer(options, binder.current if binder.on_screen else None)
        self.back.setEnabled(binder.current > 0)
        self.on.setEnabled(binder.current + 1 < count)
        self.update_demo.setVisible(binder.altered)
        self.state.setText("Not saved" if binder.dirty else "")
        self._name_the_stop()
        self._show_note()

    def _show_note(self) -> None:
        note = demo.note if (demo := self._binder.on_screen) else ""
        line = " ".join(note[:400].split())
        self.note.setToolTip(note and f"<p style='white-space: pre-wrap'>{escape(note[:2000])}</p>")
        self.note.setText(self.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, self.note.width() - 8))

    def _name_the_stop(self) -> None:
        demo, shown = self._binder.on_screen, self._player.snapshot
        at_a_stop = demo and shown and shown.position in demo.stops and not self._player.playing
        self.stop.setText("Remove stop" if at_a_stop else "Stop here")
        self.stop.setMinimumWidth(self.fontMetrics().horizontalAdvance("Remove stop") + 16)
