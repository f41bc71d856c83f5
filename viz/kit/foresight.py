"""Where a run is about to go, for showing under the hand that is changing it."""

from typing import NamedTuple

from algorithms.arrays import Floats

MOST_ITERATIONS = 200
SLIGHT_RISE = 0.05  # of the usual loss: it may be only jitter


class Foresight(NamedTuple):
    done: int  # iterations so far
    places: Floats  # on the surface plot: a row for now, and one for each iteration to come
    errors: Floats  # at each of those
    words: str
    astray: bool  # it ends worse than it began, or its swings are growing


def iterations_ahead(t: int, limit: int) -> int:
    """How many to foresee from iteration t. A run that is past its limit is being played on."""
    return min(MOST_ITERATIONS, limit - t + 1) if t <= limit else MOST_ITERATIONS
