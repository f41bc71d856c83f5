"""One Lloyd iteration of the generator that students read, against scikit-learn's on one thread."""

from itertools import islice
from time import perf_counter

import numpy as np
from sklearn.cluster import KMeans

from algorithms.arrays import frozen
from algorithms.clusters import nearest_centre, squared_distances
from algorithms.grid import grid_of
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
    columns, centres = frozen(np.asfortranarray(rows)), rows[:k].copy()
    for offset in (0, 1e9):
        plain = squared_distances(columns + offset, centres + offset).argmin(axis=0)
        assert (nearest_centre(frozen(columns + offset), centres + offset) == plain).all()

    def ours():
        assert len(list(islice(kmeans(columns, centres, first=1, k=k, choose=None), 3 * ITERATIONS))) == 3 * ITERATIONS

    def theirs(iterations):
        assert KMeans(k, init=centres, n_init=1, max_iter=iterations, tol=0).fit(rows).n_iter_ == iterations

    own = quickest(ours) / ITERATIONS
    # The difference leaves out scikit-learn's set-up, as the quickest of ours leaves out its grid.
    peer = (quickest(lambda: theirs(ITERATIONS + 1)) - quickest(lambda: theirs(1))) / ITERATIONS
    return f"{peer / own:.1f}× ({1000 * own:.1f} against {1000 * peer:.1f} ms)"


def measure():
    shapes = {
        "rings": rings(1_000_000, 0.3, np.random.RandomState(77)).points,
        "one blob": np.random.RandomState(78).standard_normal((1_000_000, 2)),
    }
    rows = [
        (
            f"Lloyd iteration, 1M points in {shape}, k = 3; 10; 64",
            "2× as fast as scikit-learn",
            "; ".join(compare(points, k) for k in (3, 10, 64)),
        )
        for shape, points in shapes.items()
    ]
    copies = [frozen(np.asfortranarray(shapes["rings"])) for _ in range(5)]
    sorting = quickest(lambda: grid_of(copies.pop()))
    return [*rows, ("Sorting 1M points into Lloyd's grid, once for each data set", "", f"{1000 * sorting:.0f} ms")]
