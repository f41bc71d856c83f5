"""Pieces of the reader's messages."""

from collections.abc import Sequence


class Unreadable(Exception):
    """The cause of a refusal. The reader puts the file's name before it, and raises InputError."""


def quoted(text: str) -> str:
    """The user's text, short and safe to print."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text.strip()[:61])
    return f"'{shown[:57]}...'" if len(shown) > 60 else f"'{shown}'"


def listed(items: Sequence[str], most: int = 30) -> str:
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


def places(unit: str, numbers: Sequence[int]) -> str:
    """Such as 'line 3' or 'rows 1, 2'."""
    return f"{unit}{'s' * (len(numbers) > 1)} {listed([str(number) for number in numbers], most=5)}"
