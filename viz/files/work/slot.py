"""The stored versions of one thing, such as a lesson. A window writes only its own, and the newest opens."""

import math
import os
import secrets
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from itertools import takewhile
from pathlib import Path
from time import time, time_ns
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from viz.files.demos import Lecture
from viz.files.work.store import Store

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

    from viz.files.work.stored import Stored

Facts = TypeVar("Facts", bound="DataclassInstance")

_ALWAYS_KEPT = 20


class Version(NamedTuple, Generic[Facts]):
    """All of a version but its data, which may be slow to read."""

    path: Path
    written: float  # as `time` gives it
    facts: Facts
    stored: "Stored"
    data_bytes: int


class Slot(Generic[Facts]):
    def __init__(self, store: Store, name: str, kind: type[Facts], what: str, lessons: Collection[str]) -> None:
        """`kind` is a dataclass, for whatever is kept beside the demos. `what` names it all in a message.

        Each of its demos must be of one of these `lessons`.
        """
        self._lessons = lessons
        self._store, self._folder, self._kind, self._what = store, store.folder / name, kind, what
        self._window, self._begun = secrets.token_hex(4), time_ns()

    def write(self, lecture: Lecture, facts: Facts) -> None:
        self._store.later(self._own, partial(self._write, self._own, lecture, facts))

    def set_aside(self) -> None:
        """What has been written stays as it is, and the next write begins another version."""
        self._begun = max(time_ns(), self._begun + 1)

    def bring_to_front(self) -> None:
        """Make this window's version the newest, if it has one."""
        self._store.later((self._own, "date"), partial(self._date, self._own))

    def versions(self) -> Iterator[Version[Facts]]:
        """The newest first. Any that is damaged is set aside."""
        for written, path in self._files():
            if version := self._version(path, written / 1e9):
                yield version

    def owns(self, version: Version[Facts]) -> bool:
        """Whether the next write would replace it."""
        return version.path == self._own

    def newest(self) -> Version[Facts] | None:
        return next(self.versions(), None)

    def rivals_of(self, version: Version[Facts]) -> list[Version[Facts]]:
        """Those that other windows wrote while this one's window had it open."""
        window, _, begun = version.path.stem.partition("-")
        since = int(begun) / 1e9 if begun.isdecimal() else math.inf
        since_begun = takewhile(lambda other: other.written > since, self.versions())
        return [other for other in since_begun if not other.path.stem.startswith(window)]

    def read(self, version: Version[Facts]) -> Lecture | None:
        """None if it is damaged."""
        from viz.files.work.stored import UNREADABLE, lecture_in

        try:
            return lecture_in(self._store, version.stored)
        except UNREADABLE:
            self._store.set_aside(version.path, self._what)
            return None

    def prune(self, days: float) -> None:
        for written, path in self._files()[_ALWAYS_KEPT:]:
            if time() - written / 1e9 > days * 24 * 3600:
                with suppress(OSError):
                    path.unlink()

    def _version(self, path: Path, written: float) -> Version[Facts] | None:
        import msgspec

        from viz.files.work.stored import UNREADABLE, decoded

        try:
            stored = decoded(path)
            if any(demo.runs[0].lesson not in self._lessons for demo in stored.demos):
                raise ValueError("It is of another lesson.")
            size = sum(self._store.by_content(digest).stat().st_size for digest in stored.data)
            return Version(path, written, msgspec.convert(stored.facts, self._kind), stored, size)
        except UNREADABLE:
            if path.exists():
                self._store.set_aside(path, self._what)
            return None

    def _files(self) -> list[tuple[int, Path]]:
        found = []
        for path in self._folder.glob("*.json"):
            with suppress(OSError):  # another window has just removed it
                found.append((path.stat().st_mtime_ns, path))
        return sorted(found, reverse=True)

    @property
    def _own(self) -> Path:
        return self._folder / f"{self._window}-{self._begun}.json"

    def _write(self, path: Path, lecture: Lecture, facts: Facts) -> None:
        from viz.files.work.stored import encoded

        self._store.write(path, encoded(self._store, lecture, asdict(facts)))
        self._date(path)

    def _date(self, path: Path) -> None:
        """Later than every other version, even if the clock is coarse or has been put back."""
        now = max([time_ns(), *(written + 1000 for written, other in self._files() if other != path)])
        with suppress(OSError):
            os.utime(path, ns=(now, now))
