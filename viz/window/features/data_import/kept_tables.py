"""Reading a table so that it can be kept, and reading a kept one again."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec

from viz.engine.errors import InputError, Progress
from viz.files.demos import KeptTable
from viz.files.tables import AUTOMATIC, Overrulings, Table, limits, parse_table, read_table
from viz.files.work.shelf import Shelf, original_at, original_of
from viz.window.features.data_import import typed
from viz.window.features.data_import.own_table import Picks

_PASTED = "Pasted table"


class Opened(NamedTuple):
    table: Table
    kept: KeptTable
    content: bytes | None = None  # until it is on the shelf

    def keep(self, shelf: Shelf, picks: Picks | None = None) -> KeptTable:
        """With what the user has chosen. A label is kept through lessons that take none."""
        overrulings = msgspec.to_builtins(self.table.overrulings) if self.table.overrulings != AUTOMATIC else {}
        kept = replace(self.kept, sheet=self.table.sheet, overrulings=overrulings)
        if picks is not None:
            same_sheet = kept.key == self.kept.key
            kept = replace(kept, columns=picks.columns, label=picks.label or (kept.label if same_sheet else None))
        return shelf.add(kept, self.content)


def from_file(path: Path, overrulings: Overrulings, known: Sequence[KeptTable], progress: Progress) -> Opened:
    """Bytes that are among the `known` tables start from the sheet and the overrulings that were kept."""
    if not path.is_file() or path.stat().st_size > limits.MAX_BYTES:
        read_table(path)  # which refuses it, and says why
    kept, content = original_at(path)
    sheet, overrulings = _as_left(kept, overrulings, known)
    return Opened(read_table(path, sheet, progress, overrulings), kept, content)


def from_paste(text: str, overrulings: Overrulings, known: Sequence[KeptTable], progress: Progress) -> Opened:
    kept, content = original_of(_PASTED, "pasted", text.encode(errors="replace"))
    _, overrulings = _as_left(kept, overrulings, known)
    return Opened(parse_table(text, _PASTED, progress, overrulings), kept, content)


def _as_left(new: KeptTable, asked: Overrulings, known: Sequence[KeptTable]) -> tuple[str | None, Overrulings]:
    for kept in known:
        if asked == AUTOMATIC and (kept.digest, kept.kind) == (new.digest, new.kind) and kept.overrulings:
            with suppress(InputError):  # opening it again is the way past damaged choices
                return kept.sheet, _overrulings_of(kept)
    return None, asked


def _overrulings_of(kept: KeptTable) -> Overrulings:
    try:
        return msgspec.convert(kept.overrulings, Overrulings)
    except msgspec.ValidationError as error:
        raise InputError(f"The choices that were kept for {kept.name} are damaged: {error}.") from error


def from_typing(table: Table) -> Opened:
    return Opened(table, *original_of(table.name, "typed", typed.text_of(table).encode(errors="replace")))


def from_shelf(shelf: Shelf, kept: KeptTable, progress: Progress) -> Opened:
    overrulings = _overrulings_of(kept)
    if kept.kind == "file":
        return Opened(read_table(shelf.file(kept), kept.sheet, progress, overrulings, kept.name), kept)
    text = shelf.content(kept).decode(errors="replace")
    if kept.kind == "typed":
        return Opened(typed.table_from(text, kept.name), kept)
    return Opened(parse_table(text, kept.name, progress, overrulings), kept)
