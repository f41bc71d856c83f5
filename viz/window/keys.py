"""Keys are written in the code as on a PC. This gives each system its own, to press and to read."""

import re
import sys
from collections.abc import Iterable

from PyQt6.QtGui import QKeySequence

ON_A_MAC = sys.platform == "darwin"

# Qt turns Ctrl into Command by itself. These are the keys that a MacBook lacks, and what stands in for them.
_MACBOOK_KEYS = {
    "Home": "Ctrl+Up",
    "End": "Ctrl+Down",
    "Ctrl+PgDown": "Ctrl+Alt+Right",
    "Ctrl+PgUp": "Ctrl+Alt+Left",
    "PgDown": "Down",
    "PgUp": "Up",
    "Del": "Backspace",
    "F1": "Ctrl+/",
    "Shift+F1": "Ctrl+Shift+N",
    "F2": "Ctrl+I",
    "Shift+F2": "Ctrl+Shift+I",
    "F5": "Ctrl+Shift+Return",
    "Shift+F5": "Ctrl+Shift+Return",
}
CHECK_KEY = "Ctrl+Shift+Return"  # it presents, except while the editor is open
_TAKEN_BY_MACOS = {"Ctrl+M": "Ctrl+Shift+M"}
_MAC_MODIFIERS = {"Alt": "⌥", "Shift": "⇧", "Ctrl": "⌘"}  # in Apple's order
_MAC_SIGNS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Return": "↩", "Enter": "↩", "Backspace": "⌫"}
_IN_FULL = {"PgDown": "Page Down", "PgUp": "Page Up"}

# Home and End are ordinary words too, so a sentence must ask for them with `key_name`.
KEY_IN_TEXT = re.compile(r"\b(?:(?:Ctrl|Alt)\+(?:Shift\+|Alt\+)*(?:\w+|/)|(?:Shift\+)?F\d\b|Page (?:Up|Down))")


def shortcuts(*keys: str) -> list[QKeySequence]:
    """The first is the one that menus show. A Mac keeps the PC's too, for a clicker or a full keyboard."""
    if ON_A_MAC:
        own = [(_MACBOOK_KEYS | _TAKEN_BY_MACOS).get(key, key) for key in keys]
        keys = (*own, *(key for key in keys if key in _MACBOOK_KEYS))
    return [QKeySequence(key) for key in dict.fromkeys(keys)]


def key_name(key: str | QKeySequence) -> str:
    """As it is printed on this computer's keyboard. A text is the PC's key, and a sequence is an action's own."""
    text = (shortcuts(key)[0] if isinstance(key, str) else key).toString()
    if not ON_A_MAC:
        return re.sub("|".join(_IN_FULL), lambda short: _IN_FULL[short[0]], text)
    *modifiers, last = re.split(r"\+(?=.)", _MACBOOK_KEYS.get(text, text))
    return "".join(sign for name, sign in _MAC_MODIFIERS.items() if name in modifiers) + _MAC_SIGNS.get(last, last)


def key_names(keys: Iterable[str | QKeySequence]) -> list[str]:
    """Each once, since on a Mac two may come to the same."""
    return list(dict.fromkeys(map(key_name, keys)))


def with_own_keys(text: str) -> str:
    """For every sentence of steplab's that names a key."""
    return KEY_IN_TEXT.sub(lambda key: key_name(key[0].replace("Page ", "Pg")), text)
