"""Present: the full screen, driven by a clicker. It is built when it is first used."""

from functools import cache
from typing import TYPE_CHECKING

from viz.window.context import Context
from viz.window.keys import CHECK_KEY, key_name, key_names, shortcuts

if TYPE_CHECKING:
    from viz.window.features.presentation.presenter import Presenter

# The keys that work only while presenting: each action's name, what it does, and its keys.
KEYS = (
    ("on", "Step; or play to the next stop, and again to jump there; then the next demo", ("PgDown", "Down")),
    ("back", "Back a step or a stop; then the demo before", ("PgUp", "Up")),
    ("blank", "Blank the screen, or bring it back", ("B", ".")),
    ("plot", "Maximise the next plot", ("M",)),
    ("predict", "Predict: ask the class before each step, or stop asking", ("Q",)),
    ("formula", "Show or hide the formula", ("F",)),
    ("sentence", "Show or hide the sentence", ("S",)),
    ("note", "Show or hide your note", ("N",)),
    ("transport", "Show or hide the transport", ("T",)),
    ("settings", "Show or hide the lessons, presets and settings", ("C",)),
    ("return", "Back to the lecture, after trying something else", ("R",)),
    ("swap", "Swap the class's screen and yours", ("X",)),
    ("keys", "Show or hide these keys", ("?", "H")),
)
_USUAL_KEYS = (
    (("Space",), "Play or pause"),
    (("Left", "Right"), "Back or on one step"),
    (("Home", "End"), "Back to the start, or run to the end"),
    (("-", "+"), "Slower or faster"),
    (("Esc",), "Leave"),
)
_PRESENT_KEYS = ("F5", "Shift+F5", "Ctrl+Shift+Return")  # clickers send the first two; a MacBook has the last


def key_of(name: str) -> str:
    return next(key_name(keys[0]) for each, _, keys in KEYS if each == name)


def install(context: Context) -> None:
    @cache
    def presenter() -> "Presenter":
        from viz.window.features.presentation.presenter import Presenter

        return Presenter(context)

    context.menus.mode_keys["While presenting"] = [*((keys, text) for _, text, keys in KEYS), *_USUAL_KEYS]
    context.menus["View"].addSeparator()
    present = context.menus.add("View", "present", "&Present", lambda: presenter().toggle(), *_PRESENT_KEYS)
    present.setAutoRepeat(False)
    every_key = present.shortcuts()
    beside_editor = [key for key in every_key if key not in shortcuts(CHECK_KEY)]
    context.modes.editing_changed.connect(lambda editing: present.setShortcuts(beside_editor if editing else every_key))
    keys = key_names((_PRESENT_KEYS[0], _PRESENT_KEYS[-1]))
    tip = f"Full screen, for a projector ({' or '.join(keys)})"
    context.layout.add_button("Present", tip).clicked.connect(present.trigger)
