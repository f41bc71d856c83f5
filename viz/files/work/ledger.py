"""Small records by name. Each has a slot of its own, so two windows never lose each other's."""

import hashlib
from collections.abc import Collection
from contextlib import suppress
from typing import Generic, NamedTuple

from viz.files.demos import Demo, Lecture
from viz.files.work.slot import Facts, Slot
from viz.files.work.store import Store


class Entry(NamedTuple, Generic[Facts]):
    facts: Facts
    demo: Demo | None = None


class Ledger(Generic[Facts]):
    def __init__(self, store: Store, folder: str, kind: type[Facts], what: str, lessons: Collection[str]) -> None:
        self._store, self._folder, self._slot_arguments = store, folder, (kind, what, lessons)
        self._slots: dict[str, Slot[Facts]] = {}
        self._stored: dict[str, Entry[Facts]] | None = None
        self._noted: dict[str, Entry[Facts]] = {}

    @property
    def has_noted(self) -> bool:
        return bool(self._noted)

    def entries(self) -> list[Entry[Facts]]:
        """The latest last."""
        if self._stored is None:
            self._stored = self._read()
        unchanged = [entry for place, entry in self._stored.items() if place not in self._noted]
        return [*unchanged, *self._noted.values()]

    def note(self, name: str, facts: Facts, demo: Demo | None = None) -> None:
        place = folder_name(name)
        self._noted.pop(place, None)
        self._noted[place] = Entry(facts, demo)
        self._slot(place).write(Lecture((demo,) if demo else ()), facts)

    def rivals(self, name: str) -> list[Facts]:
        """What other windows wrote under this name, while the latest to write had it open."""
        slot = self._slot(folder_name(name))
        newest = slot.newest()
        return [version.facts for version in slot.rivals_of(newest)] if newest else []

    def look_again(self) -> None:
        """For what other windows have written since."""
        self._stored = None

    def prune(self) -> None:
        for place in self._places():
            self._slot(place).prune(0)

    def _read(self) -> dict[str, Entry[Facts]]:
        found = []
        for place in self._places():
            slot = self._slot(place)
            if version := slot.newest():
                lecture = slot.read(version) or Lecture()
                found.append((version.written, place, Entry(version.facts, next(iter(lecture.demos), None))))
        return {place: entry for _, place, entry in sorted(found, key=lambda each: each[0])}

    def _places(self) -> list[str]:
        with suppress(OSError):
            return [path.name for path in (self._store.folder / self._folder).iterdir()]
        return []

    def _slot(self, place: str) -> Slot[Facts]:
        if place not in self._slots:
            self._slots[place] = Slot(self._store, f"{self._folder}/{place}", *self._slot_arguments)
        return self._slots[place]


def folder_name(name: str) -> str:
    """A name may be anyone's text."""
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:16]
