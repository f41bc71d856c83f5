"""k-means from other starts: the best for each k, and its silhouette."""

from functools import lru_cache
from itertools import islice

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.clusters import inertia, nearest_centre, silhouettes
from algorithms.kmeans import Move, kmeans
from viz.kit.chore import Slices
from viz.kit.clustering.search import Fit, Sample, Score, Search

MOST_SAMPLED = 2000
_MOST_ITERATIONS = 60
_PAIRS_PER_SLICE = 200_000  # of points, times columns


class OtherStarts(Search[Floats]):
    most_starts, budget = 20, 500_000

    def fit(self, rows: Integers) -> Slices[Fit[Floats]]:
        X, centres, iterations = self.X, self.X[rows], 0
        states = kmeans(X, centres, first=1, k=len(rows), choose=lambda centres: rows)
        for move in islice((state for state in states if isinstance(state, Move)), _MOST_ITERATIONS):
            centres, iterations = move.centres, iterations + 1
            yield
        return Fit(rows, centres, iterations, inertia(X, nearest_centre(X, centres), centres))

    def score_of(self, fit: Fit[Floats]) -> Slices[Score]:
        labels = nearest_centre(self.X, fit.end)
        if not 1 < len(set(labels.tolist())) < len(labels):
            return Score(fit.cost)
        parts, size = [], max(_PAIRS_PER_SLICE // self.X.size, 1)
        for first in range(0, len(labels), size):
            parts.append(silhouettes(self.X, labels, slice(first, first + size)))
            yield
        return Score(fit.cost, float(np.concatenate(parts).mean()))


@lru_cache(maxsize=8)
def other_starts(sample: Sample) -> OtherStarts:
    return OtherStarts(sample)
