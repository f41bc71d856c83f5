"""Where a run is about to go, for showing under the hand that is changing it."""

from typing import NamedTuple

from algorithms.arrays import Floats

MOST_ITERATIONS = 200


class Foresight(NamedTuple):
    done: int  # iterations so far
    places: Floats  # on the surface plot: a row for now, and one for each iteration to come
    errors: Floats  # at each of those
    words: str
    astray: bool  # it ends worse than it began, or its swings are growing
