"""A run's curves and trails, as columns that only grow."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from algorithms.arrays import Floats

# A row of history: each name has a number, or an array of them.
Measures = Mapping[str, Any]
# "step", "iteration" (those completed), "seconds" (of computing) and "stretch" (which goes up at each edit), then
# the program's measures. The first axis counts the rows. What a row lacks is NaN, as is the rest of a smaller array.
Columns = Mapping[str, Floats]

_FIRST_ROOM = 64


def all_finite(measures: Measures) -> bool:
    return all(
        np.isfinite(value).all() if isinstance(value, np.ndarray) else math.isfinite(value)
        for value in measures.values()
    )


def first_row_since_edit(history: Columns) -> int:
    return int(history["stretch"].searchsorted(history["stretch"][-1]))


def rows_from(history: Columns, share: float) -> slice:
    """The rows from so far through its iterations."""
    done = history["iteration"]
    return slice(int(done.searchsorted(done[0] + share * (done[-1] - done[0]))), None)


def _corner(shape: tuple[int, ...]) -> tuple[slice, ...]:
    return tuple(slice(size) for size in shape)


class _Rows(Columns):
    """A column is sliced only when it is read, since a check for an ending, or a trace, reads few or none."""

    def __init__(self, columns: Columns, first: int, stop: int) -> None:
        self._columns, self._rows = columns, slice(first, stop)

    def __getitem__(self, name: str) -> Floats:
        return self._columns[name][self._rows]

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)


class History:
    """Rows are never rewritten, so the columns handed out can be read from another thread."""

    def __init__(self) -> None:
        self._count, self._room, self._stretch = 0, _FIRST_ROOM, 0
        self._steps: list[int] = []  # searched at each frame, which is quicker in a list
        self._columns = {name: np.empty(self._room) for name in ("step", "stretch", "iteration", "seconds")}
        self._weigh()

    def append(self, row: Measures, fresh_start: bool = False) -> None:
        if self._count == self._room:
            self._make_room(2 * self._room)
        if fresh_start and self._count:
            self._stretch += 1
        columns, place = self._columns, self._count
        columns["stretch"][place] = self._stretch
        for name, value in row.items():
            if isinstance(value, np.ndarray):
                self._column_for(name, value.shape)[place][_corner(value.shape)] = value
            elif name in columns:
                columns[name][place] = value
            else:
                self._column_for(name, ())[place] = value
        self._steps.append(row["step"])
        self._count += 1

    def through(self, step: int) -> Columns:
        """The rows that there were when this step was reached."""
        return _Rows(dict(self._columns), 0, self._count_through(step))

    def since_edit(self) -> Columns:
        first = int(self._columns["stretch"][: self._count].searchsorted(self._stretch)) if self._stretch else 0
        return _Rows(self._columns, first, self._count)

    def copy_through(self, step: int) -> "History":
        copy = History()
        copy._columns, copy._count = self._columns, self._count_through(step)
        copy._steps = self._steps[: copy._count]
        copy._make_room(self._room)
        copy._weigh()
        if copy._count:
            copy._stretch = int(copy._columns["stretch"][copy._count - 1])
        return copy

    def _column_for(self, name: str, shape: tuple[int, ...]) -> Floats:
        column = self._columns.get(name)
        if column is None:
            column = self._columns[name] = np.full((self._room, *shape), np.nan)
            self._weigh()
        elif shape and (wanted := tuple(map(max, shape, column.shape[1:]))) != column.shape[1:]:
            column = self._columns[name] = self._resized(column, wanted)
            self._weigh()
        return column

    def _weigh(self) -> None:
        self.row_bytes = sum(column.nbytes for column in self._columns.values()) // self._room

    def _make_room(self, room: int) -> None:
        self._room = room
        self._columns = {name: self._resized(column, column.shape[1:]) for name, column in self._columns.items()}

    def _resized(self, column: Floats, shape: tuple[int, ...]) -> Floats:
        larger = np.full((self._room, *shape), np.nan)
        larger[_corner((self._count, *column.shape[1:]))] = column[: self._count]
        return larger

    def _count_through(self, step: int) -> int:
        return bisect_right(self._steps, step)
