"""Present: the full screen, driven by a clicker. It is built when it is first used."""

from functools import cache
from typing import TYPE_CHECKING

from viz.window.context import Context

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
)
_PRESENT_KEYS = ("F5", "Shift+F5", "Ctrl+Shift+Return")  # clickers send the first two; a MacBook has the last


def install(context: Context) -> None:
    @cache
    def presenter() -> "Presenter":
        from viz.window.features.presentation.presenter import Presenter

        return Presenter(context)

    context.menus.mode_keys["While presenting"] = [*((keys, text) for _, text, keys in KEYS), (("Esc",), "Leave")]
    context.menus["View"].addSeparator()
    present = context.menus.add("View", "present", "&Present", lambda: presenter().toggle(), *_PRESENT_KEYS)
    present.setAutoRepeat(False)
    context.layout.add_button("Present", "Full screen, for a projector (F5)").clicked.connect(present.trigger)
