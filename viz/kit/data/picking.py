"""A generator's `pick`, with a row that the user chose in place of one iteration's draw."""

from collections.abc import Callable

import numpy as np

from algorithms.arrays import Integers
from algorithms.draws import Draws

Forced = tuple[int, int] | None  # (iteration, row)


def row_picker(draws: Draws, forced: Forced) -> Callable[[int], int]:
    if forced is None:
        return draws.row
    iteration, row = forced
    return lambda t: row if t == iteration else draws.row(t)


def batch_picker(draws: Draws, forced: Forced) -> Callable[[int], Integers]:
    if forced is None:
        return draws.rows
    iteration, row = forced
    return lambda t: np.array([row]) if t == iteration else draws.rows(t)
