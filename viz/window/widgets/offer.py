"""A strip with something to know or to take up, which waits without getting in the way."""

from collections.abc import Callable, Mapping
from functools import partial

from PyQt6.QtWidgets import QFrame

from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import row

Actions = Mapping[str, Callable[[], object]]


class Offer(QFrame):
    def __init__(self, text: str, actions: Actions, leave: str = "Not now") -> None:
        super().__init__()
        self.text = label(text, wrap=True)
        answers: Actions = {**actions, leave: actions.get(leave, lambda: None)}
        buttons = [button(name, partial(self._answer, act), "link") for name, act in answers.items()]
        line = row(self.text, *buttons, margins=(12, 5, 6, 5))
        line.setStretch(0, 1)
        styled(self, "callout").setLayout(line)

    def _answer(self, act: Callable[[], object]) -> None:
        self.hide()
        act()
