"""k-means and its helpers, against scikit-learn and the plain formulas."""

import numpy as np
import pytest
from sklearn.cluster import KMeans

from algorithms.clusters import cluster_means, distinct_rows, inertia, nearest_centre, plus_plus_chances, plus_plus_row
from algorithms.kmeans import Move, kmeans


def moves(X, centres):
    return [state for state in kmeans(X, centres, first=1, k=len(centres), choose=None) if isinstance(state, Move)]


def test_by_hand_with_a_tie_and_an_empty_cluster():
    first, last = moves(np.array([[0.0], [2], [5]]), np.array([[1.0], [3], [100]]))
    assert first.centres.tolist() == last.centres.tolist() == [[1], [5], [100]]
    assert first.sizes.tolist() == [2, 1, 0]


@pytest.mark.parametrize(("n", "columns", "k"), [(90, 2, 3), (3000, 5, 7)])
def test_matches_scikit_learn(n, columns, k):
    draws = np.random.RandomState(0)
    X = draws.normal(size=(n, columns)) + draws.normal(0, 3, (k, columns))[draws.randint(k, size=n)]
    centres, other = moves(X, X[:k])[-1].centres, KMeans(k, init=X[:k], n_init=1, tol=0).fit(X)
    labels = nearest_centre(X, centres)
    assert centres == pytest.approx(other.cluster_centers_)
    assert labels.tolist() == other.labels_.tolist()
    assert inertia(X, labels, centres) == pytest.approx(other.inertia_)


@pytest.mark.parametrize(("n", "columns", "k"), [(300, 2, 5), (2001, 1, 1), (30_000, 2, 5), (3000, 6, 64)])
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (0.1, 1e9), (1e-12, 0), (1e-40, 0), (1e60, 0)])
def test_labels_equal_the_plain_formulas(n, columns, k, scale, offset):
    """On a grid, many points tie exactly, and many more but for rounding. One lies far away."""
    draws = np.random.RandomState(1)
    X, centres = (draws.randint(-6, 7, (count, columns)) * float(scale) + offset for count in (n, k))
    X[::3] += draws.normal(0, 1e-6 * scale, X[::3].shape)
    X[-1], centres[-1] = offset + 1e8 * scale, centres[0]
    plain = ((X[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
    assert np.array_equal(nearest_centre(X, centres), plain)


def test_means_keep_their_digits_far_from_zero():
    near = np.random.RandomState(2).randint(-1000, 1000, (50_000, 2)) / 64
    labels = (near[:, 0] > 0).astype(np.uint8)
    means, sizes = cluster_means(near + 1e13, labels, np.zeros((2, 2)))
    assert means - 1e13 == pytest.approx(np.array([near[labels == j].mean(axis=0) for j in (0, 1)]), abs=0.002)
    assert sizes.tolist() == np.bincount(labels).tolist()


def test_starts_are_distinct_points():
    X = np.array([[0.0, 0]] * 200 + [[0, 1], [2, 0]])
    assert sorted(X[distinct_rows(X, 3, seed=0)].tolist()) == [[0, 0], [0, 1], [2, 0]]
    assert len(distinct_rows(X, 5, seed=0)) == 3


def test_plus_plus_draws_in_proportion_to_squared_distance():
    X = np.array([[0.0], [1], [3], [10]])
    assert plus_plus_chances(X, X[[0, 3]]) == pytest.approx([0, 0.1, 0.9, 0])
    rows = [plus_plus_row(X, X[[0, 3]], seed).item() for seed in range(300)]
    assert set(rows) == {1, 2}
    assert rows.count(1) == pytest.approx(30, abs=15)
