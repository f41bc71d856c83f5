"""The player's queue. Each command waits until the screen shows what came of the one before."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple


class Command(NamedTuple):
    act: Callable[[], object]
    subject: object = None  # what it sets; the next command takes its place, if that sets the same
    sender: object = None  # by which it can be withdrawn
    kept: bool = False  # nothing that comes after it makes it pointless


class CommandQueue:
    def __init__(self, unanswered: Callable[[], bool]) -> None:
        """`unanswered` says whether the command that acted last has yet to show its effect."""
        self._unanswered = unanswered
        self._waiting: deque[Command] = deque()
        self._last_subject: object = None

    def __len__(self) -> int:
        return len(self._waiting)

    @property
    def ready(self) -> bool:
        return not self._waiting and not self._unanswered()

    def add(self, command: Command, overtake: bool = False) -> None:
        """With `overtake`, it waits for those in the queue, but not for the one that is under way."""
        previous = self._waiting[-1].subject if self._waiting else self._last_subject
        replaces = command.subject is not None and command.subject == previous
        if self._waiting:
            if replaces:
                self._waiting.pop()
            self._waiting.append(command)
        elif self.ready or replaces or overtake:
            self._act(command)
        else:
            self._waiting.append(command)

    def serve(self) -> None:
        while self._waiting and not self._unanswered():
            self._act(self._waiting.popleft())

    def clear(self) -> None:
        self._waiting = deque(command for command in self._waiting if command.kept)
        self._last_subject = None

    def withdraw(self, sender: object, spare: int = 0) -> None:
        """All of this sender's commands, but for the newest `spare`."""
        places = [place for place, command in enumerate(self._waiting) if command.sender is sender]
        for place in places[::-1][spare:]:
            del self._waiting[place]

    def withdraw_from_end(self, sender: object) -> None:
        """Those of this sender's commands that nothing else has been built on."""
        while self._waiting and self._waiting[-1].sender is sender:
            self._waiting.pop()

    def _act(self, command: Command) -> None:
        """The later commands stand aside meanwhile, so what this one adds goes before them, and it clears none."""
        later, self._waiting = self._waiting, deque()
        try:
            command.act()
        finally:
            self._waiting.extend(later)
            self._last_subject = command.subject
