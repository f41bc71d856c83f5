"""k-means by Lloyd's algorithm: give each point to its nearest centre, then move each centre to its mean."""

from collections.abc import Callable, Generator
from itertools import count
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.clusters import cluster_means, nearest_centre
from algorithms.outcome import Outcome


class Start(NamedTuple):
    t: int
    centres: Floats
    previous: Floats | None


class Choose(NamedTuple):
    rows: Integers
    centres: Floats


class Assign(NamedTuple):
    labels: Integers
    before: Integers | None


class Move(NamedTuple):
    centres: Floats
    sizes: Integers


def kmeans(
    X: Floats, centres: Floats, previous: Floats | None = None, first: int = 0,
    *, k: int, choose: Callable[[Floats], Integers],
) -> Generator[Start | Choose | Assign | Move, None, Outcome]:  # fmt: skip
    """X has a row for each point. Iteration 0 chooses the centres; with centres given, start at 1."""
    labels = None
    if previous is not None:
        labels = nearest_centre(X, previous)
    for t in count(first):
        yield Start(t, centres, previous)
        if t == 0:
            while len(centres) < k:
                rows = choose(centres)
                centres = np.vstack([centres, X[rows]])
                yield Choose(rows, centres)
            continue

        before = labels
        labels = nearest_centre(X, centres)
        yield Assign(labels, before)

        previous = centres.copy()
        centres, sizes = cluster_means(X, labels, centres)
        yield Move(centres, sizes)

        if np.array_equal(centres, previous):
            break
    return Outcome("converged", "No centre moved.")
