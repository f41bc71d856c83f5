"""A run's curves and trails, as columns that only grow."""

from collections.abc import Mapping
from math import nan

import numpy as np

from algorithms.arrays import Floats

# "step", "iteration" (those completed), "seconds" (of computing) and "stretch" (which goes up at each
# edit), then the program's measures. A measure that a row lacks is NaN.
Columns = Mapping[str, Floats]


class History:
    """Rows are never rewritten, so the columns handed out can be read from another thread."""

    def __init__(self) -> None:
        self._names = dict.fromkeys(("step", "stretch", "iteration", "seconds"))
        self._cells = np.empty((len(self._names), 64))
        self._count = 0

    def append(self, row: Mapping[str, float], fresh_start: bool = False) -> None:
        stretch = self._cells[1, self._count - 1] + fresh_start if self._count else 0
        if not row.keys() <= self._names.keys() or self._count == self._cells.shape[1]:
            self._names |= dict.fromkeys(row)
            cells = np.full((len(self._names), max(64, 2 * self._count)), nan)
            cells[: len(self._cells), : self._count] = self._cells[:, : self._count]
            self._cells = cells
        self._cells[:, self._count] = [row.get(name, nan) for name in self._names]
        self._cells[1, self._count] = stretch
        self._count += 1

    def through(self, step: int) -> Columns:
        """The rows that there were when this step was reached."""
        return self._rows(0, self._count_through(step))

    def since_edit(self) -> Columns:
        stretches = self._cells[1, : self._count]
        return self._rows(int(stretches.searchsorted(stretches[-1])) if self._count else 0, self._count)

    def copy_through(self, step: int) -> "History":
        copy = History()
        copy._names, copy._cells, copy._count = (
            dict(self._names),
            self._cells.copy(),
            self._count_through(step),
        )
        return copy

    def _rows(self, first: int, stop: int) -> Columns:
        return dict(zip(self._names, self._cells[:, first:stop], strict=True))

    def _count_through(self, step: int) -> int:
        return int(self._cells[0, : self._count].searchsorted(step, side="right"))
