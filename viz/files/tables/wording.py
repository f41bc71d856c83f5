"""The reader's refusals, and pieces of its messages."""

from collections.abc import Sequence
from typing import NamedTuple

from viz.engine.errors import InputError
from viz.files.tables.overrulings import Overrulings


class Remedy(NamedTuple):
    title: str  # fit for a button, such as "Leave out line 4"
    overrulings: Overrulings  # to read the table again with


class Ambiguous(InputError):
    """The table could mean two things. Each remedy gets past this stop without a change to the file."""

    def __init__(self, message: str, *remedies: Remedy) -> None:
        super().__init__(message)
        self.remedies = remedies


class Unreadable(Exception):
    """The cause of a refusal. The reader puts the file's name before it, and raises InputError."""

    def __init__(self, cause: str, remedy: Remedy | None = None) -> None:
        super().__init__(cause)
        self.remedy = remedy


def quoted(text: str) -> str:
    """The user's text, short and safe to print."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text.strip()[:61])
    return f"'{shown[:57]}...'" if len(shown) > 60 else f"'{shown}'"


def listed(items: Sequence[object], most: int = 30) -> str:
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + rest


def places(unit: str, numbers: Sequence[int]) -> str:
    """Such as 'line 3' or 'rows 1, 2'."""
    units = f"{unit}s" if len(numbers) > 1 else unit
    return f"{units} {listed(numbers, most=5)}"
