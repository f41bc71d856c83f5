"""The whole-array work of k-means, in chunks that stay in the processor's cache."""

from collections.abc import Iterator

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.draws import stream
from algorithms.grid import Grid, grid_of, origin_for_sums
from algorithms.reading import worth_reading

MOST_CENTRES = 64  # so that a label, in any lane, fits in a byte

_MANY_POINTS = 2_000  # below this many points, the plain formula is also the quickest
_CELLS_PER_CHUNK = 240_000
_LANES = 4


@worth_reading
def squared_distances(X: Floats, centres: Floats) -> Floats:
    """A row for each centre, and a column for each point."""
    total = np.zeros((len(centres), len(X)))
    for j in range(X.shape[1]):
        gaps = X[:, j] - centres[:, j, None]
        total += gaps**2
    return total


@worth_reading
def nearest_centre(X: Floats, centres: Floats) -> Integers:
    """The number of each point's nearest centre. A tie goes to the lowest number."""
    if len(X) < _MANY_POINTS:
        d2 = squared_distances(X, centres)
        return d2.argmin(axis=0).astype(np.uint8)
    # The same answer, sooner.
    grid = grid_of(X)
    return _nearest_by_cell(X, centres, grid) if grid else _nearest_of_many(X, centres)


def _nearest_by_cell(X: Floats, centres: Floats, grid: Grid) -> Integers:
    # A centre's region is convex, so a cell whose four corners are in one region lies wholly in it.
    gaps = squared_distances(centres, centres)
    farthest = squared_distances(grid.bounds, centres).max()
    if not np.sqrt(gaps[gaps > 0].min(initial=np.inf)) * grid.margin > 1e-14 * farthest:  # rounding could decide
        return _nearest_of_many(X, centres)
    corners = _nearest_of_many(grid.corners, centres).reshape(4, -1)
    labels = corners[0].take(grid.cell_of_row, mode="wrap")
    places = grid.places_in((corners != corners[0]).any(axis=0))
    if len(places):
        labels[grid.rows.take(places)] = _nearest_of_many(grid.points_at(places), centres)
    return labels


def _nearest_of_many(X: Floats, centres: Floats) -> Integers:
    # |x − c|² = |x|² − 2x·c + |c|², so one single-precision product ranks all the centres. Points whose two
    # best centres are within its rounding error go to the plain formula, so the answer is always the plain one.
    k, d = centres.shape
    origin = centres.mean(axis=0)
    reach = float(np.abs(centres - origin).max()) or 1.0
    unit = (centres - origin) / reach
    weights = np.column_stack([-2 * unit, (unit**2).sum(axis=1)]).astype(np.float32)
    numbers = np.arange(k, dtype=np.uint8)[:, None]
    labels = np.empty(len(X), np.uint8)
    chunks = list(_chunks(len(X), k + d))
    workspace = np.ones((d + 1, chunks[0].stop), np.float32)
    unsure = []
    with np.errstate(over="ignore", invalid="ignore"):  # whatever overflows ends up unsure
        for rows in chunks:
            points = workspace[:, : rows.stop - rows.start]
            np.subtract(X[rows].T, origin[:, None], out=points[:d], casting="same_kind")
            points[:d] *= np.float32(1 / reach)
            ranks = weights @ points
            cutoff = ranks.min(axis=0)
            farthest = np.maximum(points.max(), -points.min())
            cutoff += farthest * (1 + 1e-9 * farthest) * (1e-6 * d * (d + 4))
            near = (ranks <= cutoff).view(np.uint8)
            tied = np.add.reduce(near, axis=0, dtype=np.uint8) != 1
            near *= numbers
            np.add.reduce(near, axis=0, dtype=np.uint8, out=labels[rows])
            unsure.append(rows.start + np.flatnonzero(tied))
    doubtful = np.concatenate(unsure) if 1e-30 < reach < 1e30 else np.arange(len(X))
    for rows in _chunks(len(doubtful), k):
        labels[doubtful[rows]] = squared_distances(X[doubtful[rows]], centres).argmin(axis=0)
    return labels


@worth_reading
def cluster_means(X: Floats, labels: Integers, centres: Floats) -> tuple[Floats, Integers]:
    """The mean and the size of each cluster. An empty cluster keeps its centre."""
    k = len(centres)
    origin, sums, sizes = _totals(X, labels, k)  # origin is usually 0
    means = centres.copy()
    for j in np.flatnonzero(sizes):
        means[j] = origin + sums[j] / sizes[j]
    return means, sizes


def _totals(X: Floats, labels: Integers, k: int) -> tuple[Floats, Floats, Integers]:
    """Each cluster's sum, measured from an origin, and its size."""
    grid = grid_of(X)
    if not grid:
        origin = origin_for_sums(X)
        return origin, _cluster_sums(X, labels, k, origin), _cluster_sizes(labels, k)
    # A cell whose points all have one label is added whole.
    in_order = labels.take(grid.rows, mode="wrap")
    mixed = grid.cells_that_mix(in_order)
    places, whole = grid.places_in(mixed), np.where(mixed, k, in_order[grid.firsts])
    sums: Floats = np.column_stack([np.bincount(whole, column, k + 1)[:k] for column in grid.sums])
    sizes = np.bincount(whole, grid.sizes, k + 1)[:k].astype(int)
    if len(places):
        own = in_order.take(places)
        sums += _cluster_sums(grid.points_at(places), own, k, grid.origin)
        sizes += _cluster_sizes(own, k)
    return grid.origin, sums, sizes


def _cluster_sizes(labels: Integers, k: int) -> Integers:
    return np.array([np.count_nonzero(labels == number) for number in range(k)])


def _cluster_sums(X: Floats, labels: Integers, k: int, origin: Floats) -> Floats:
    d = X.shape[1]
    # Neighbouring points add to different copies of each sum, so that no addition waits for the one before.
    lanes = np.tile(np.arange(_LANES, dtype=np.uint8) * np.uint8(k), next(_chunks(len(X), 6)).stop // _LANES + 1)
    sums = np.zeros((d, _LANES * k))
    for rows in _chunks(len(X), 6):
        slots = (labels[rows] + lanes[: rows.stop - rows.start]).astype(np.intp)
        for total, column, offset in zip(sums, X[rows].T, origin, strict=True):
            np.add.at(total, slots, column - offset if offset else column)
    return sums.reshape(d, _LANES, k).sum(axis=1).T


def inertia(X: Floats, labels: Integers, centres: Floats) -> float:
    """The sum of squared distances from each point to its own centre."""
    total = 0.0
    for rows in _chunks(len(X), 6):
        own = labels[rows].astype(np.intp)
        for column, places in zip(X[rows].T, centres.T, strict=True):
            gaps = places.take(own, mode="wrap")
            gaps -= column
            total += float(gaps @ gaps)
    return total


def silhouettes(X: Floats, labels: Integers, rows: slice) -> Floats:
    """(b − a) ÷ max(a, b) for these points: a is the mean distance to the rest of a point's cluster, and b to the
    nearest other cluster. A point that is alone in its cluster scores 0."""
    members = labels[:, None] == np.flatnonzero(np.bincount(labels))
    sizes, own = members.sum(axis=0), members[rows]
    totals = np.sqrt(squared_distances(X, X[rows])) @ members
    others = own @ sizes - 1
    a = totals[own] / np.maximum(others, 1)
    b = np.where(own, np.inf, totals / sizes).min(axis=1)
    return np.where(others > 0, (b - a) / np.maximum(a, b), 0.0)


def distinct_rows(X: Floats, k: int, seed: int) -> Integers:
    """k random rows that hold different points, or as many as there are."""
    draws = stream(seed, 0)
    rows = draws.randint(len(X), size=k, dtype=np.int64)
    if len({tuple(point) for point in X[rows].tolist()}) == k:
        return rows
    chosen: list[int] = []
    unlike = np.ones(len(X), bool)
    while len(chosen) < k and unlike.any():
        candidates = np.flatnonzero(unlike)
        chosen.append(candidates[draws.randint(len(candidates), dtype=np.int64)])
        unlike &= (X[chosen[-1]] != X).any(axis=1)
    return np.array(chosen)


def plus_plus_chances(X: Floats, centres: Floats) -> Floats:
    """Each point's chance to be the next k-means++ centre: its share of all the squared distances."""
    if not len(centres):
        return np.full(len(X), 1 / len(X))
    nearest = np.empty(len(X))
    for rows in _chunks(len(X), 2 * len(centres)):
        nearest[rows] = squared_distances(X[rows], centres).min(axis=0)
    nearest /= nearest.sum()
    return nearest


def plus_plus_row(X: Floats, centres: Floats, seed: int) -> Integers:
    """The next k-means++ centre, as one row."""
    running = plus_plus_chances(X, centres).cumsum()
    return running.searchsorted([stream(seed, 1, len(centres)).rand() * running[-1]], side="right")


def _chunks(n: int, width: int) -> Iterator[slice]:
    size = max(256, _CELLS_PER_CHUNK // width)
    return (slice(first, min(first + size, n)) for first in range(0, n, size))
