"""Which tool is in hand, and what the keys do with it."""

from collections.abc import Callable
from functools import partial

from PyQt6.QtCore import QObject
from PyQt6.QtWidgets import QMainWindow

from viz.window.context import Context
from viz.window.features.pointing import KEYS, KEYS_IN_HAND
from viz.window.features.pointing.glass import Glass
from viz.window.features.pointing.ink import Ink
from viz.window.features.pointing.keys import FirstKeys
from viz.window.features.pointing.strokes import Sheet
from viz.window.features.pointing.tools import Laser, Pen, Spot, Tool

_TO_THE_PLOTS = ("Tab", "Shift+Backtab", "Shift+Tab")  # where other keys would drag and add points


class Hand(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        assert isinstance(context.window, QMainWindow)
        page = context.window.centralWidget()
        assert page
        self._context = context
        self.ink = Ink(context, page)
        self.glass = Glass(page, context.stage, self.ink)
        self._keys = FirstKeys(self)
        self._acts: dict[str, Callable[[], object]] = {
            "laser": partial(self._toggle, Laser()),
            "spotlight": partial(self._toggle, Spot()),
            "pen": partial(self._toggle, Pen(self.ink.add)),
            "clear": partial(self._edit, Sheet.clear),
            "undo": partial(self._edit, Sheet.undo),
            "redo": partial(self._edit, Sheet.redo),
            "put down": partial(self._take, None),
        }
        context.player.moved.connect(self._on_moved)
        context.playlist.shown.connect(self.glass.update)
        context.appearance.theme_changed.connect(self.glass.restyle)

    def follow_mode(self) -> None:
        """A presentation begins and ends with an empty hand. The marks are kept for the next."""
        self._take(None)

    def _toggle(self, tool: Tool) -> None:
        self._take(None if tool is self.glass.tool else tool)

    def _take(self, tool: Tool | None) -> None:
        presenting = self._context.modes.presenting
        if tool:
            self._context.stage.setFocus()
            self._context.modes.tool_taken.emit()
        self.glass.take(tool)
        self._show_glass()
        listed = (*KEYS, *KEYS_IN_HAND) if tool else KEYS
        acts = {key: self._acts[name] for name, _, keys in listed for key in keys}
        if tool:
            acts |= dict.fromkeys(_TO_THE_PLOTS, lambda: None)
        self._keys.acts = acts if presenting else {}

    def _edit(self, change: Callable[[Sheet], None]) -> None:
        change(self.ink.sheet)
        self.glass.update()

    def _show_glass(self) -> None:
        """Until it is needed, it is not there to be painted."""
        self.glass.setVisible(self._context.modes.presenting and (self.glass.tool is not None or self.ink.used))
        self.glass.raise_()

    def _on_moved(self) -> None:
        self.glass.join_frame()
        # Marks on a plot are painted whenever it is. Those on the words may lie over what does not change.
        if self.glass.isVisible() and self.ink.words_outdated:
            self.glass.update()
