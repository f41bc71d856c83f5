"""The stored versions of one thing, such as a lesson. A window writes only its own, and the newest opens."""

import re
import secrets
from collections.abc import Collection, Iterable, Iterator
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
# The times are in the name, since a backup or a copy of the folder may not keep those of its files.
_NAME = re.compile(r"(?P<window>[0-9a-f]{8})-(?P<begun>\d{1,19})(?:-(?P<written>\d{1,19}))?")


class _File(NamedTuple):
    written: int  # as `time_ns` gives it
    window: str
    begun: int
    path: Path

    @property
    def version(self) -> tuple[str, int]:
        """What stays the same when it is written again."""
        return self.window, self.begun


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

    def write(self, lecture: Lecture, facts: Facts, instead_of: Version[Facts] | None = None) -> None:
        """`instead_of` is removed once this has been written."""
        self._store.later((self, self._own), partial(self._write, self._own, lecture, facts, instead_of))

    def set_aside(self) -> None:
        """What has been written stays as it is, and the next write begins another version."""
        self._begun = max(time_ns(), self._begun + 1)

    def bring_to_front(self) -> None:
        """Make this window's version the newest, if it has one."""
        self._store.later((self, self._own, "date"), partial(self._date, self._own))

    def versions(self) -> Iterator[Version[Facts]]:
        """The newest first. Any that is damaged is set aside."""
        for file in self._files():
            if version := self._version(file):
                yield version

    def owns(self, version: Version[Facts]) -> bool:
        """Whether the next write would replace it."""
        return any(file.version == self._own for file in _named([version.path]))

    def newest(self) -> Version[Facts] | None:
        return next(self.versions(), None)

    def rivals_of(self, version: Version[Facts]) -> list[Version[Facts]]:
        """Those that other windows wrote while this one's window had it open."""
        (file,) = _named([version.path])
        since_begun = takewhile(lambda other: other.written > file.begun / 1e9, self.versions())
        return [other for other in since_begun if not other.path.stem.startswith(file.window)]

    def read(self, version: Version[Facts]) -> Lecture | None:
        """None if it is damaged."""
        from viz.files.work.stored import UNREADABLE, lecture_in

        try:
            return lecture_in(self._store, version.stored)
        except UNREADABLE:
            self._store.set_aside(version.path, self._what)
            return None

    def prune(self, days: float) -> None:
        for file in self._files()[_ALWAYS_KEPT:]:
            if time() - file.written / 1e9 > days * 24 * 3600:
                with suppress(OSError):
                    file.path.unlink()

    def _version(self, file: _File) -> Version[Facts] | None:
        import msgspec

        from viz.files.work.stored import UNREADABLE, decoded

        try:
            stored = decoded(file.path)
            if any(demo.runs[0].lesson not in self._lessons for demo in stored.demos):
                raise ValueError("It is of another lesson.")
            size = sum(self._store.by_content(digest).stat().st_size for digest in stored.data)
            return Version(file.path, file.written / 1e9, msgspec.convert(stored.facts, self._kind), stored, size)
        except UNREADABLE:
            if file.path.exists():
                self._store.set_aside(file.path, self._what)
            elif (since := self._file(file.version)) and since != file:  # it has just been written again
                return self._version(since)
            return None

    def _files(self) -> list[_File]:
        """The newest first. A backup may have left a version under an earlier name as well."""
        latest = {file.version: file for file in sorted(_named(self._folder.glob("*.json")))}
        return sorted(latest.values(), reverse=True)

    def _file(self, version: tuple[str, int]) -> _File | None:
        return next((file for file in self._files() if file.version == version), None)

    @property
    def _own(self) -> tuple[str, int]:
        return self._window, self._begun

    def _write(self, own: tuple[str, int], lecture: Lecture, facts: Facts, instead_of: Version[Facts] | None) -> None:
        from viz.files.work.stored import encoded

        file = self._file(own)
        self._store.write(file.path if file else self._newest_name(own), encoded(self._store, lecture, asdict(facts)))
        self._date(own)
        if instead_of:
            with suppress(OSError):
                instead_of.path.unlink()

    def _date(self, own: tuple[str, int]) -> None:
        if file := self._file(own):
            with suppress(OSError):
                file.path.rename(self._newest_name(own))

    def _newest_name(self, own: tuple[str, int]) -> Path:
        """Later than every other version, even if the clock is coarse or has been put back."""
        now = max([time_ns(), *(file.written + 1000 for file in self._files())])
        return self._folder / f"{own[0]}-{own[1]}-{now}.json"


def _named(paths: Iterable[Path]) -> Iterator[_File]:
    for path in paths:
        if name := _NAME.match(path.name):
            yield _File(int(name["written"] or name["begun"]), name["window"], int(name["begun"]), path)
