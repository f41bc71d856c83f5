"""A laser pointer, a spotlight and a pen, for presenting. They are built when a presentation first begins."""

from functools import cache
from typing import TYPE_CHECKING

from viz.window.context import Context

if TYPE_CHECKING:
    from viz.window.features.pointing.hand import Hand

# Each action's name, what it does, and its keys.
KEYS = (
    ("laser", "Laser pointer", ("L",)),
    ("spotlight", "Spotlight; the wheel sizes it", ("O",)),
    ("pen", "Pen", ("P",)),
    ("clear", "Clear this demo's marks", ("E",)),
)
KEYS_IN_HAND = (
    ("undo", "Take back a stroke", ("Ctrl+Z", "Backspace")),
    ("redo", "Put the stroke back", ("Ctrl+Shift+Z", "Ctrl+Y")),
    ("put down", "Put the tool down", ("Esc",)),
)


def install(context: Context) -> None:
    @cache
    def hand() -> "Hand":
        from viz.window.features.pointing.hand import Hand

        return Hand(context)

    context.menus.mode_keys["Pointing, while presenting"] = [(keys, text) for _, text, keys in (*KEYS, *KEYS_IN_HAND)]
    context.modes.presenting_changed.connect(lambda: hand().follow_mode())
