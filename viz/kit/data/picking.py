"""What the lessons that take their rows one batch at a time share."""

from collections.abc import Callable
from typing import Any

import numpy as np

from algorithms.draws import Draws


def picker(draws: Draws, forced: tuple[int, int] | None, batches: bool = False) -> Callable[[int], Any]:
    """The generator's `pick`, with a row that the user chose in place of one iteration's draw."""
    drawn: Callable[[int], Any] = draws.rows if batches else draws.row
    if forced is None:
        return drawn
    iteration, row = forced
    return lambda t: drawn(t) if t != iteration else np.array([row]) if batches else row
