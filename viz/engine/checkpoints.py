"""The Starts from which a run can be made again, within a budget of memory."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from operator import attrgetter

import numpy as np

from viz.engine.cursor import Checkpoint

MOST_BYTES = 40_000_000  # of arrays
_FEWEST = 32  # are kept however large they are, or a step back would replay much of the run

_STEP, _ITERATION = attrgetter("step"), attrgetter("start.t")


class Checkpoints:
    """In order. When they outgrow the budget, those that lie close together are dropped."""

    def __init__(self, checkpoints: Iterable[Checkpoint] = ()) -> None:
        self._fill(checkpoints)

    def __iter__(self) -> Iterator[Checkpoint]:
        return iter(self._kept)

    def __len__(self) -> int:
        return len(self._kept)

    def __getitem__(self, place: int) -> Checkpoint:
        return self._kept[place]

    def append(self, checkpoint: Checkpoint) -> None:
        self._add(checkpoint)
        if self.bytes > MOST_BYTES and len(self) > self._crowded:
            self._thin()

    def at_step(self, step: int) -> Checkpoint:
        """The last one at or before it."""
        return self._kept[bisect_right(self._kept, step, key=_STEP) - 1]

    def at_iteration(self, t: int) -> Checkpoint:
        """The last one at or before it."""
        return self._kept[bisect_right(self._kept, t, key=_ITERATION) - 1]

    def before(self, t: int) -> "Checkpoints":
        return Checkpoints(self._kept[: bisect_left(self._kept, t, key=_ITERATION)])

    def _fill(self, checkpoints: Iterable[Checkpoint]) -> None:
        self._kept: list[Checkpoint] = []
        self._newest_sizes: dict[int, int] = {}
        self.bytes, self._crowded = 0, 2 * _FEWEST
        for checkpoint in checkpoints:
            self._add(checkpoint)

    def _add(self, checkpoint: Checkpoint) -> None:
        """An array that it shares with the one before costs nothing."""
        sizes = _sizes((checkpoint.start, checkpoint.before), {})
        if sizes:
            self.bytes += sum([size for array, size in sizes.items() if array not in self._newest_sizes])
        self._newest_sizes = sizes
        self._kept.append(checkpoint)

    def _thin(self) -> None:
        """To even spacing, in half of the budget. An edit cannot be replayed from before it, so it stays."""
        *earlier, newest = self._kept
        each = max(sum(self._newest_sizes.values()), self.bytes // len(self))
        gap = newest.t / max(MOST_BYTES // (2 * each), _FEWEST)
        spaced: list[Checkpoint] = []
        for checkpoint in earlier:
            if checkpoint.changes is not None or checkpoint.t // gap > spaced[-1].t // gap:
                spaced.append(checkpoint)
        self._fill([*spaced, newest])
        self._crowded = len(self) + _FEWEST


def _sizes(state: tuple[object, ...], found: dict[int, int]) -> dict[int, int]:
    """Adds the bytes of each array in it, by the array's identity."""
    for part in state:
        if isinstance(part, np.ndarray):
            found[id(part)] = part.nbytes
        elif isinstance(part, tuple):
            _sizes(part, found)
    return found
