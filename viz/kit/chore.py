"""Work that a plot or an ending will want, done a little at a time so that nothing need wait for it."""

import threading
from collections.abc import Generator, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from viz.engine.errors import check_in
from viz.engine.frame import Frame

T = TypeVar("T")
Slices: TypeAlias = Generator[None, None, T]  # it yields every few milliseconds, and returns its answer


class Chore(Generic[T]):
    """Any thread may take a turn at it, and one that is cancelled leaves its progress for the next."""

    def __init__(self, work: Slices[T | None]) -> None:
        self.done = False
        self.answer: T | None = None
        self._work, self._turn = work, threading.Lock()

    def advance(self) -> None:
        with self._turn:
            if self.done:
                return
            try:
                next(self._work)
            except StopIteration as end:
                self.answer, self.done = end.value, True

    def slices(self) -> Slices[T | None]:
        """For another chore that builds on this one."""
        while not self.done:
            self.advance()
            yield
        return self.answer

    def finish(self) -> T | None:
        for _ in self.slices():
            check_in()
        return self.answer


def chores_of(frames: Sequence[Frame[Any]]) -> list[Chore[Any]]:
    """Those that are still to do."""
    return [chore for frame in frames for chore in frame.program.chores() if not chore.done]
