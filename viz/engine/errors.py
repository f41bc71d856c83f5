"""The two ways in which work stops without being a fault of the program."""

from collections.abc import Callable


class InputError(Exception):
    """Something that the user gave cannot be used. The message names the cause, in plain text."""


class Cancelled(Exception):
    """Raised by a progress callback, to abandon the work that called it."""


# Long work calls this often with the share done, from 0 to 1.
Progress = Callable[[float], None]


def unwatched(share: float) -> None:
    """The progress callback for work that nobody watches or cancels."""
