"""The user's tables. Each is kept as it came, byte for byte, with what was chosen from it."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import count
from pathlib import Path
from time import time

from viz.engine.dataset import Dataset
from viz.engine.errors import InputError
from viz.engine.setup import Source
from viz.files.demos import KeptTable, Original, TableKind
from viz.files.reasons import reason_for_file
from viz.files.work.store import Store


def original_of(name: str, kind: TableKind, content: bytes, source: str = "") -> Original:
    return Original(KeptTable(name, kind, hashlib.sha256(content).hexdigest(), source=source), content)


def original_at(path: Path) -> Original:
    try:
        return original_of(path.name.encode(errors="replace").decode(), "file", path.read_bytes(), _text(path))
    except OSError as error:
        raise InputError(f"Cannot read {path.name}: {reason_for_file(error)}.") from error


class Shelf:
    def __init__(self, store: Store) -> None:
        self._store, self._folder = store, store.folder / "tables"
        self._unwritten: dict[str, bytes] = {}  # by digest

    @property
    def has_unwritten(self) -> bool:
        return bool(self._unwritten)

    def all(self) -> list[KeptTable]:
        """The newest first."""
        return sorted(self._tables.values(), key=lambda table: -table.added)

    def get(self, key: str) -> KeptTable | None:
        return self._tables.get(key)

    def behind(self, source: Source | None) -> KeptTable | None:
        """The table that a run's columns were chosen from."""
        return self.get(source.origin) if isinstance(source, Dataset) else None

    def add(self, table: KeptTable, content: bytes | None = None) -> KeptTable:
        """Or change what was chosen from it. It comes back with a name that no other has."""
        if known := self.get(table.key):
            table = replace(table, name=known.name, added=known.added)
        else:
            table = replace(table, name=self._free_name(table.name), added=table.added or time())
        self._tables[table.key] = table
        if content is not None:
            self._unwritten[table.digest] = content
        self._store.later(self._path(table), partial(self._write, table))
        return table

    def remove(self, table: KeptTable) -> None:
        """Its bytes stay for a day, so it can be added again."""
        self._tables.pop(table.key, None)
        self._store.later(self._path(table), partial(self._erase, table))

    def content(self, table: KeptTable) -> bytes:
        if (content := self._unwritten.get(table.digest)) is not None:
            return content
        with suppress(OSError):
            content = self.place_of(table).read_bytes()
        if content is None or hashlib.sha256(content).hexdigest() != table.digest:
            advice = "Open or paste it again, or remove it under File, Your tables."
            raise InputError(f"The kept copy of {table.name} is missing or damaged. {advice}")
        return content

    def place_of(self, table: KeptTable) -> Path:
        """Where its bytes are, or soon will be."""
        return self._store.by_content(table.digest)

    def file(self, table: KeptTable) -> Path:
        """That place, once they are there and sound."""
        self.write_content(table)
        self.content(table)
        return self.place_of(table)

    @cached_property
    def _tables(self) -> dict[str, KeptTable]:
        tables = {}
        for path in self._folder.glob("*.json"):
            import msgspec

            try:
                table = msgspec.json.decode(path.read_bytes(), type=KeptTable)
            except (OSError, ValueError, RecursionError):
                self._store.set_aside(path, "one of your tables")
            else:
                tables[table.key] = table
        return tables

    def _has(self, name: str) -> bool:
        return any(table.name == name for table in self._tables.values())

    def _free_name(self, name: str) -> str:
        if not self._has(name):
            return name
        return next(numbered for number in count(2) if not self._has(numbered := f"{name} ({number})"))

    def _path(self, table: KeptTable) -> Path:
        return self._folder / f"{table.key}.json"

    def write_content(self, table: KeptTable) -> None:
        """At once, if its bytes are still waiting their turn."""
        if (content := self._unwritten.get(table.digest)) is not None:
            self._store.write(self.place_of(table), content)
            self._unwritten.pop(table.digest, None)

    def _write(self, table: KeptTable) -> None:
        import msgspec

        self.write_content(table)
        self._store.write(self._path(table), msgspec.json.encode(table))

    def _erase(self, table: KeptTable) -> None:
        self._store.renew(table.digest)
        with suppress(OSError):
            self._path(table).unlink()


def _text(path: Path) -> str:
    return str(path.absolute()).encode(errors="replace").decode()
