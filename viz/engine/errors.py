"""The ways in which work stops without being a fault of the program."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar


class InputError(Exception):
    """Something that the user gave cannot be used. The message names the cause, in plain text."""


class ChoiceNeeded(InputError):
    """The user must choose. The window, where the choice is in plain sight, starts with `suggestion`."""

    def __init__(self, message: str, suggestion: Mapping[str, object]) -> None:
        super().__init__(message)
        self.suggestion = suggestion


class Slip(InputError):
    """A mistake in typed text, from `start` up to `end`. The window gives the text back, with that part selected."""

    def __init__(self, message: str, text: str, start: int, end: int) -> None:
        super().__init__(message)
        self.text, self.start, self.end = text, start, end


class Cancelled(Exception):
    """Raised by a progress callback, to abandon the work that called it."""


# Long work calls this often with the share done, from 0 to 1.
Progress = Callable[[float], None]


def unwatched(share: float) -> None:
    """The progress callback for work that nobody watches or cancels."""


# Set by a thread whose work can be cancelled, for code too deep to be handed a Progress.
watcher: ContextVar[Callable[[], None] | None] = ContextVar("watcher", default=None)


def check_in() -> None:
    """Call this often while waiting. It raises Cancelled if this thread's work is no longer wanted."""
    if watch := watcher.get():
        watch()


def part_of(progress: Progress, low: float, high: float) -> Progress:
    return lambda share: progress(low + (high - low) * min(share, 1.0))
