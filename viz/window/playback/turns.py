"""Commands that build on what is on screen, kept in order until it is up to date."""

from collections import deque
from collections.abc import Callable

_KEPT = object()


class Turns:
    def __init__(self, ready: Callable[[], bool]) -> None:
        self._ready = ready
        self._waiting: deque[tuple[Callable[[], object], object]] = deque()
        self._acting = False
        self._last_kind: object = None

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def take(self, act: Callable[[], object], kind: object = None, wait: bool = True) -> None:
        """One of the same `kind` as the last takes its place. Without `wait`, it waits only behind other commands."""
        if self._acting:
            act()
        elif self._waiting:
            if kind not in (None, _KEPT) and kind == self._waiting[-1][1]:
                self._waiting.pop()
            self._waiting.append((act, kind))
        elif not wait or self._ready() or (kind not in (None, _KEPT) and kind == self._last_kind):
            self._act(act, kind)
        else:
            self._waiting.append((act, kind))

    def insist(self, act: Callable[[], object]) -> None:
        """For a command, such as Save, that nothing after it makes pointless."""
        self.take(act, _KEPT)

    def serve(self) -> None:
        while self._waiting and self._ready():
            self._act(*self._waiting.popleft())

    def drop(self) -> None:
        """For a command that makes those before it pointless. One that had to wait leaves those behind it alone."""
        if not self._acting:
            self._waiting = deque(turn for turn in self._waiting if turn[1] is _KEPT)
            self._last_kind = None

    def _act(self, act: Callable[[], object], kind: object) -> None:
        self._acting, self._last_kind = True, kind
        try:
            act()
        finally:
            self._acting = False
