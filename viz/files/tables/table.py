"""A table that has been read: named columns, each with its text and its numbers."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Literal

from algorithms.arrays import Floats, Integers
from viz.files.tables.values.cells import Mark, number_text

Kind = Literal["number", "date", "text"]
RUN = 2048  # cells packed together: few enough that no call on a run holds up other threads


class Texts:
    """A column's cells, packed one to a line in a few long strings: a fraction of a list's memory."""

    def __init__(self) -> None:
        self.runs: list[str] = []
        self._starts: list[int] = []
        self._count = 0

    def extend(self, cells: Sequence[str]) -> None:
        run = "\n".join(cells)
        if self.runs and self._count - self._starts[-1] + len(cells) <= RUN:
            self.runs[-1] += "\n" + run
        else:
            self.runs.append(run)
            self._starts.append(self._count)
        self._count += len(cells)

    def drop_last(self) -> None:
        self._count -= 1
        if self._count == self._starts[-1]:
            del self.runs[-1], self._starts[-1]
        else:
            self.runs[-1] = self.runs[-1].rpartition("\n")[0]

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, row: int) -> str:
        row = range(self._count)[row]
        index = bisect_right(self._starts, row) - 1
        return _unpacked(self.runs[index])[row - self._starts[index]].strip()

    def batches(self) -> Iterator[tuple[int, list[str]]]:
        """The cells, untrimmed, a run at a time, with the row that each run starts at."""
        for start, run in zip(self._starts, self.runs, strict=True):
            yield start, run.split("\n")


@lru_cache(maxsize=64)
def _unpacked(run: str) -> list[str]:
    return run.split("\n")


@dataclass(frozen=True)
class Fault:
    """Why a column cannot be used as numbers. It matters only if the column is chosen."""

    row: int
    cause: str  # follows "column 'x' holds 'abc', "


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    values: Floats | None  # NaN where there is no value; dates as decimal years; None for text
    texts: Texts | None = None  # None when the file held numbers and no text
    named: bool = True  # the file gave the name
    mark: Mark = "."
    fault: Fault | None = None
    notes: tuple[str, ...] = ()  # what was assumed in reading it as numbers

    def text(self, row: int) -> str:
        """The cell as the file has it, trimmed."""
        if self.texts is not None:
            return self.texts[row]
        assert self.values is not None
        return number_text(float(self.values[row]))


@dataclass(frozen=True, eq=False)
class Table:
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

    def __len__(self) -> int:
        return len(self.lines)

    def place(self, row: int) -> str:
        """Where a row is in the file, such as 'line 7'."""
        return f"{self.unit} {self.lines[row]}"
