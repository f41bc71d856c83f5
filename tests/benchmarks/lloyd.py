"""One Lloyd iteration of the generator that students read, against scikit-learn's on one thread."""

from itertools import islice
from time import perf_counter

import numpy as np
from sklearn.cluster import KMeans

from algorithms.clusters import nearest_centre, squared_distances
from algorithms.kmeans import kmeans
from algorithms.synthetic import rings

ITERATIONS = 15


def quickest(work):
    times = []
    for _ in range(5):
        began = perf_counter()
        work()
        times.append(perf_counter() - began)
    return min(times)


def compare(rows, k):
    columns, centres = np.asfortranarray(rows), rows[:k].copy()
    for offset in (0, 1e9):
        plain = squared_distances(columns + offset, centres + offset).argmin(axis=0)
        assert (nearest_centre(columns + offset, centres + offset) == plain).all()

    def ours():
        assert len(list(islice(kmeans(columns, centres, first=1, k=k, choose=None), 3 * ITERATIONS))) == 3 * ITERATIONS

    def theirs(iterations):
        assert KMeans(k, init=centres, n_init=1, max_iter=iterations, tol=0).fit(rows).n_iter_ == iterations

    own = quickest(ours) / ITERATIONS
    # The difference leaves out scikit-learn's set-up.
    peer = (quickest(lambda: theirs(ITERATIONS + 1)) - quickest(lambda: theirs(1))) / ITERATIONS
    return f"{own / peer:.2f}× ({1000 * own:.1f} against {1000 * peer:.1f} ms)"


def measure():
    rows = rings(1_000_000, 0.3, np.random.RandomState(77)).points
    return [(f"Lloyd iteration, 1M points, k = {k}", "At most 1.25× scikit-learn", compare(rows, k)) for k in (3, 10)]
