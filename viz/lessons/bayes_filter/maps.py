"""The robot's world: rows of named cells."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Integers, frozen
from algorithms.draws import stream
from viz.engine.errors import InputError
from viz.engine.numbers import counted

LONGEST_SIDE = 100  # of a made-up map; 100 × 100 is also the longest list that a setting takes
MOST_KINDS = 100
PLAIN = ("wall", "floor")  # kinds that are no landmark


class Map(NamedTuple):
    cells: Integers  # each cell's place in `kinds`
    kinds: tuple[str, ...]  # all that the sensor can report

    def name(self, cell: int) -> str:
        return self.kinds[self.cells.flat[cell]]

    def place(self, cell: int) -> str:
        """As the plot's axes number it."""
        row, column = divmod(cell, self.cells.shape[1])
        return str(cell + 1) if len(self.cells) == 1 else f"({column + 1}, {row + 1})"

    def numbered(self, readings: Sequence[str]) -> list[int]:
        numbers = {kind: number for number, kind in enumerate(self.kinds)}
        for reading in map(_tidy, readings):
            if reading not in numbers:
                known = ", ".join(self.kinds[:10])
                raise InputError(f"readings has “{reading[:60]}”, but no cell of the world is that. It has: {known}.")
        return [numbers[_tidy(reading)] for reading in readings]


def map_of(names: Sequence[str], rows: int, readings: Sequence[str] = ()) -> Map:
    names = [*map(_tidy, names)]
    if len(names) % rows:
        raise InputError(f"world has {counted(len(names), 'cell')}, which do not make {rows} equal rows.")
    if "" in names:
        raise InputError(f"Cell {names.index('') + 1:,} of the world has no name.")
    kinds = set(names)
    if len(kinds) > MOST_KINDS:
        raise InputError(f"world can have at most {MOST_KINDS} kinds of cell, not {len(kinds):,}.")
    if len(kinds) == 1:  # a sensor that can be wrong needs something else to say
        kinds.add(next(name for name in (*map(_tidy, readings), "door", "wall") if name not in kinds))
    ordered = sorted(kinds)
    return Map(frozen(np.searchsorted(ordered, names).reshape(rows, -1)), tuple(ordered))


def made_up(rows: int, columns: int) -> list[str]:
    """Landmarks spaced unevenly, so that few stretches look alike."""
    if rows == 1:
        lucky = np.flatnonzero(stream(1).rand(columns) < 0.35)
        doors = {1, 3, 8, 9, 12, *lucky[lucky >= 16]}
        return ["door" if cell in doors else "wall" for cell in range(columns)]
    luck = stream(2).rand(LONGEST_SIDE, LONGEST_SIDE)[:rows, :columns]
    return np.select([luck < 0.2, luck < 0.4], ["plant", "lamp"], "floor").ravel().tolist()


def _tidy(name: str) -> str:
    return name.strip().lower()
