"""Reading a table so that it can be kept, and reading a kept one again."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec

from viz.engine.dataset import Dataset
from viz.engine.errors import InputError, Progress
from viz.files.demos import KeptTable
from viz.files.tables import AUTOMATIC, Overrulings, Table, parse_table, read_table
from viz.files.work.shelf import Shelf, original_at, original_of
from viz.window.features.data_import import typed

_PASTED = "Pasted table"


class Opened(NamedTuple):
    table: Table
    kept: KeptTable
    content: bytes | None = None  # until it is on the shelf

    def keep(self, shelf: Shelf, data: Dataset | None = None) -> KeptTable:
        """With the columns of `data`, which the user has chosen. A label is kept through lessons that take none."""
        overrulings = msgspec.to_builtins(self.table.overrulings) if self.table.overrulings != AUTOMATIC else {}
        kept = replace(self.kept, sheet=self.table.sheet, overrulings=overrulings)
        if data is not None:
            same_sheet = kept.key == self.kept.key
            kept = replace(kept, columns=data.columns, label=data.label_column or (kept.label if same_sheet else None))
        return shelf.add(kept, self.content)


def from_file(path: Path, overrulings: Overrulings, progress: Progress) -> Opened:
    return Opened(read_table(path, None, progress, overrulings), *original_at(path))


def from_paste(text: str, overrulings: Overrulings, progress: Progress) -> Opened:
    table = parse_table(text, _PASTED, progress, overrulings)
    return Opened(table, *original_of(_PASTED, "pasted", text.encode(errors="replace")))


def from_typing(table: Table) -> Opened:
    return Opened(table, *original_of(table.name, "typed", typed.text_of(table).encode(errors="replace")))


def from_shelf(shelf: Shelf, kept: KeptTable, progress: Progress) -> Opened:
    try:
        overrulings = msgspec.convert(kept.overrulings, Overrulings)
    except msgspec.ValidationError as error:
        raise InputError(f"The choices that were kept for {kept.name} are damaged: {error}.") from error
    if kept.kind == "file":
        return Opened(read_table(shelf.file(kept), kept.sheet, progress, overrulings, kept.name), kept)
    text = shelf.content(kept).decode(errors="replace")
    if kept.kind == "typed":
        return Opened(typed.table_from(text, kept.name), kept)
    return Opened(parse_table(text, kept.name, progress, overrulings), kept)
