"""A robot with a noisy sensor and slipping wheels, in a grid of cells that wraps round at its edges.

Cells are counted from 0, row by row. A corridor is a grid of one row.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.draws import stream
from algorithms.reading import worth_reading

# One cell's travel, as rows down and columns right.
HEADINGS = {"right": (0, 1), "left": (0, -1), "up": (-1, 0), "down": (1, 0), "still": (0, 0)}
WANDER = "wander"

_PER_BLOCK = 1024
_STRAIGHT = 4  # iterations for which a wandering robot keeps its heading


@worth_reading
def shifted(belief: Floats, heading: str, k: int) -> Floats:
    """The belief, carried k cells that way."""
    down, right = HEADINGS[heading]
    return np.roll(belief, k * (down + right), axis=0 if down else 1)


def cell_beyond(cell: int, heading: str, k: int, shape: tuple[int, ...]) -> int:
    (rows, columns), (down, right) = shape, HEADINGS[heading]
    row, column = divmod(cell, columns)
    return (row + k * down) % rows * columns + (column + k * right) % columns


@dataclass(frozen=True, eq=False)
class Robot:
    """Its luck depends on the seed and the iteration alone. Given `readings`, it only reads those out."""

    world: Integers
    kinds: int
    p_correct: float
    motion: Floats  # the chances of moving 0, 1, 2… cells
    heading: str = "right"
    seed: int = 0
    readings: Sequence[int] = ()

    def sense(self, t: int, cell: int | None) -> int | None:
        """The kind of cell that it reports, or None if the readings are used up."""
        if cell is None:
            return self.readings[t - 1] if t <= len(self.readings) else None
        truth, (right, which, _, _) = int(self.world.flat[cell]), self._luck(t)
        if right < self.p_correct:
            return truth
        return (truth + 1 + int(which * (self.kinds - 1))) % self.kinds

    def drive(self, t: int, cell: int | None) -> tuple[str, int | None]:
        """The way that it tries to go, and the cell in which it ends up."""
        heading = self.heading_at(t)
        return heading, None if cell is None else cell_beyond(cell, heading, self.travel(t), self.world.shape)

    def heading_at(self, t: int) -> str:
        if self.heading != WANDER:
            return self.heading
        leg = (t - 1) // _STRAIGHT
        ways = ("down", "up") if leg % 2 and len(self.world) > 1 else ("right", "left")
        return ways[self._luck(leg)[3] < 0.5]

    def travel(self, t: int) -> int:
        """How many cells its wheels really carry it."""
        below = self.motion.cumsum()
        return int(below.searchsorted(self._luck(t)[2] * below[-1], side="right"))

    def _luck(self, t: int) -> list[float]:
        block, place = divmod(t, _PER_BLOCK)
        return _uniforms(self.seed, block)[place].tolist()


@lru_cache(maxsize=8)
def _uniforms(seed: int, block: int) -> Floats:
    return stream(seed, block).rand(_PER_BLOCK, 4)
