"""One card: its words, its task, what came of that, and the way on."""

from typing import Literal

from PyQt6.QtCore import QEvent, QTimer
from PyQt6.QtWidgets import QApplication, QFrame, QWidget

from viz.window.features.guide.dots import Dots
from viz.window.keys import key_name, with_own_keys
from viz.window.panels.glossed import Glossed
from viz.window.playback.session import Session
from viz.window.widgets.buttons import IconButton, button
from viz.window.widgets.halo import lineage
from viz.window.widgets.labels import label, restyled, styled
from viz.window.widgets.layouts import Snug, clear, column, panel, row

Tone = Literal["right", "wrong", "plain"]

_SIGNS = {"right": "✓ ", "wrong": "✗ ", "plain": ""}


class CardView(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.title, self.count = label(kind="lesson", wrap=True), label(kind="muted")
        self.leave = IconButton("close", 22)
        self.leave.setAccessibleName("Leave the guide")
        self.leave.setToolTip(with_own_keys("Leave the guide, and play. It keeps your place (Ctrl+G)"))
        self.text, self.ask, self.reply = (Glossed(session, kind, emphasis=True) for kind in ("", "ask", ""))
        self.show_me, self.again = button("Show me", kind="link"), button("Reset", kind="link")
        self.again.setToolTip("Set up this card's example again")
        self.dots, self.back, self.next = Dots(), button("Back"), button("Next")
        self.back.setToolTip(key_name("Alt+Left"))
        self.next.setToolTip(key_name("Alt+Right"))
        self._controls = column()
        self._links = panel(row(self.show_me, self.again, None, spacing=2))
        self._body = Snug(panel(column(self.text, self.ask, self._controls, self.reply, self._links, spacing=6)))
        top = row(self.title, self.count, self.leave, spacing=4)
        top.setStretch(0, 1)
        foot = row(self.dots, self.back, self.next, spacing=6)
        styled(self, "guide").setLayout(column(top, self._body, foot, spacing=6, margins=(13, 8, 10, 9)))
        self.setAccessibleName("Guide")

    def event(self, event: QEvent | None) -> bool:
        if event and event.type() == QEvent.Type.LayoutRequest and (side := self.parentWidget()):
            QApplication.postEvent(side, QEvent(QEvent.Type.LayoutRequest))  # which Qt skips for a fixed height
        return super().event(event)

    def show_words(self, title: str, text: str) -> None:
        self.title.setText(title)
        self.text.setText(text)
        self.set_task("", None)
        self.say("")
        self.offer(show_me=False, again=False)

    def set_roomy(self, roomy: bool) -> None:
        """With the side to itself, its type is larger."""
        self._body.setStyleSheet("QLabel, QLineEdit, QPlainTextEdit { font-size: 15px; }" if roomy else "")

    def set_task(self, ask: str, controls: QWidget | None) -> None:
        self.ask.setText(ask)
        self.ask.setVisible(bool(ask))
        clear(self._controls)
        if controls:
            self._controls.addWidget(controls)
            controls.show()  # Qt would wait, and paint the card once without room for them

    def say(self, text: str, tone: Tone = "plain") -> None:
        text = _SIGNS[tone] + text
        if text != self.reply.text() or not text:
            restyled(self.reply, f"{tone} reply").setText(text)
            self.reply.setVisible(bool(text))
            self._make_room()
            QTimer.singleShot(0, self._scroll_to_reply)

    def offer(self, show_me: bool, again: bool) -> None:
        self.show_me.setVisible(show_me)
        self.again.setVisible(again)
        self._links.setVisible(show_me or again)
        self._make_room()

    def lead_on(self, text: str, urged: bool) -> None:
        """Next always works, but stands out only once the task is done."""
        restyled(self.next, "primary" if urged else "").setText(text)

    def _make_room(self) -> None:
        """Qt passes a new height outwards one parent at a time, and would paint the card cut short meanwhile."""
        for widget in lineage(self._links):
            QApplication.sendPostedEvents(widget, QEvent.Type.LayoutRequest)

    def _scroll_to_reply(self) -> None:
        if bar := self._body.verticalScrollBar():
            bar.setValue(bar.maximum() if self.reply.isVisible() else 0)
