"""A table that has been read: named columns, each with its text and its numbers."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers
from viz.engine.records import Record
from viz.files.tables.overrulings import AUTOMATIC, Overrulings, Reading, Role
from viz.files.tables.values.cells import Mark, number_text
from viz.files.tables.wording import quoted

Kind = Literal["number", "duration", "date", "text"]
Doubt = Literal["decimal commas", "correlations"]
RUN = 2048  # cells packed together: few enough that no call on a run holds up other threads


class Texts:
    """A column's cells, packed one to a line in a few long strings: a fraction of a list's memory."""

    def __init__(self) -> None:
        self.runs: list[str] = []
        self.starts: list[int] = []
        self._count = 0

    def extend(self, cells: Sequence[str]) -> None:
        run = "\n".join(cells)
        if self.runs and self._count - self.starts[-1] + len(cells) <= RUN:
            self.runs[-1] += "\n" + run
        else:
            self.runs.append(run)
            self.starts.append(self._count)
        self._count += len(cells)

    def without(self, rows: set[int]) -> "Texts":
        rest = Texts()
        for start, cells in self.batches():
            if kept := [cell for row, cell in enumerate(cells, start) if row not in rows]:
                rest.extend(kept)
        return rest

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, row: int) -> str:
        row = range(self._count)[row]
        index = bisect_right(self.starts, row) - 1
        return _unpacked(self.runs[index])[row - self.starts[index]].strip()

    def batches(self) -> Iterator[tuple[int, list[str]]]:
        """The cells, untrimmed, a run at a time, with the row that each run starts at."""
        for start, run in zip(self.starts, self.runs, strict=True):
            yield start, run.split("\n")


@lru_cache(maxsize=64)
def _unpacked(run: str) -> list[str]:
    return run.split("\n")


@dataclass(frozen=True)
class Fault:
    """Why a column cannot be used as numbers. It matters only if the column is chosen."""

    row: int
    cause: str  # follows "column 'x' holds 'abc', "
    fix: str = ""  # what to change in the file
    rows: frozenset[int] = frozenset()  # all that cannot be read, if the rest can

    @classmethod
    def among(cls, rows: Sequence[int], cause: str, fix: str) -> "Fault | None":
        return cls(rows[0], cause, fix, frozenset(rows)) if rows else None


@dataclass(frozen=True)
class Ambiguity:
    """The ways to read a column whose cells do not settle their own meaning."""

    row: int  # an example
    titles: Mapping[Reading, str]  # fit for buttons
    taken: Reading | None = None  # on evidence, or by the user


class Column(Record):
    name: str
    kind: Kind
    values: Floats | None  # NaN where there is no value; dates as decimal years, durations as seconds
    texts: Texts | None = None  # None when the file held numbers and no text
    named: bool = True  # the file gave the name
    mark: Mark = "."
    fault: Fault | None = None
    ambiguity: Ambiguity | None = None
    notes: tuple[str, ...] = ()  # what was assumed in reading it as numbers
    role: Role = "measurement"

    @property
    def is_numeric(self) -> bool:
        """Whether its values can be added up."""
        return self.kind in ("number", "duration")

    @property
    def is_unsettled(self) -> bool:
        return self.ambiguity is not None and self.ambiguity.taken is None

    def text(self, row: int) -> str:
        """The cell as the file has it, trimmed."""
        if self.texts is not None:
            return self.texts[row]
        assert self.values is not None
        return number_text(float(self.values[row]))


class Reason(Enum):
    """Why a row is not data. The value can be shown."""

    HEADER = "the header"
    ABOVE = "above the data"
    UNDER_HEADER = "between the header and the data"
    AMONG = "headings or comments among the data"
    SUMMARY = "totals or statistics of other rows"
    BELOW = "notes below the data"
    DROPPED = "left out by you"


class Skipped(NamedTuple):
    line: int
    reason: Reason
    cells: tuple[str, ...]  # under the table's columns, if the row fits them; it may have more or fewer


class Table(Record):
    name: str
    path: Path | None
    columns: tuple[Column, ...]
    lines: Integers  # where each row is in the file, from 1
    unit: str = "line"  # what `lines` counts: a spreadsheet has rows
    sheets: tuple[str, ...] = ()  # those that are not empty
    sheet: str | None = None
    notes: tuple[str, ...] = ()  # what was skipped or assumed
    aliases: Mapping[str, str] = field(default_factory=dict)  # from a second header row, folded, to names
    credit: str = ""
    skipped: tuple[Skipped, ...] = ()  # in the file's order; empty and ruled lines are not listed
    overrulings: Overrulings = AUTOMATIC  # those that it was read with
    doubt: Doubt | None = None  # what else it could be; `choose` stops where that matters
    text: str | None = field(default=None, repr=False)  # what was pasted, to read it again

    def __len__(self) -> int:
        return len(self.lines)

    def place(self, row: int) -> str:
        """Where a row is in the file, such as 'line 7'."""
        return f"{self.unit} {self.lines[row]}"

    def describe(self, column: Column, fault: Fault) -> str:
        value = quoted(column.text(fault.row))
        return f"On {self.place(fault.row)}, column {quoted(column.name)} holds {value}, {fault.cause}"

    @property
    def can_be_read_again(self) -> bool:
        return self.path is not None or self.text is not None

    def with_role(self, place: int, role: Role) -> "Table":
        """As if it had been read again with this overruling."""
        columns = (*self.columns[:place], replace(self.columns[place], role=role), *self.columns[place + 1 :])
        return replace(self, columns=columns, overrulings=self.overrulings.with_role(place, role))

    def position_of(self, row: int) -> int:
        """A data row's position among the data rows and the skipped ones together."""
        return row + bisect_left(self.skipped, self.lines[row], key=lambda skipped: skipped.line)

    def in_file_order(self, position: int) -> int | Skipped:
        """Of the data rows and the skipped ones together, the one at this position: a row's index, or a Skipped."""
        before = bisect_left(self._skipped_positions, position)
        if before < len(self.skipped) and self._skipped_positions[before] == position:
            return self.skipped[before]
        return position - before

    @cached_property
    def _skipped_positions(self) -> list[int]:
        rows_before = np.searchsorted(self.lines, [row.line for row in self.skipped]).tolist()
        return [rows + skipped for skipped, rows in enumerate(rows_before)]
