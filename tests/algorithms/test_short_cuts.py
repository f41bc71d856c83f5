"""The quick ways through large arrays give the answers of the plain formulas."""

import gc
import math
import weakref

import numpy as np
import pytest

from algorithms import grid
from algorithms.arrays import frozen, if_frozen
from algorithms.clusters import cluster_means, nearest_centre
from algorithms.directions import PATIENCE, hurried, hurried_product
from algorithms.separation import count_mistakes

N = 12_000


def blob(draws):
    return draws.standard_normal((N, 2))


def with_strays(draws):
    return np.vstack([blob(draws), [[1e7, -3e6], [-40.0, 2e5]]])


CLOUDS = {
    "blob": blob,
    "far from zero": lambda draws: blob(draws) + np.array([1e9, -3e7]),
    "whole numbers, which tie": lambda draws: draws.randint(0, 129, (N, 2)).astype(float),
    "with strays": with_strays,
    "tiny": lambda draws: blob(draws) * 1e-90,
    "vast": lambda draws: blob(draws) * 1e90,
    "unequal spreads": lambda draws: blob(draws) * [1e5, 1e-3],
    "a constant column": lambda draws: blob(draws) * [1, 0] + 5,
}


@pytest.fixture
def small_grids(monkeypatch):
    monkeypatch.setattr(grid, "_MANY_POINTS", N)


@pytest.mark.parametrize("k", [1, 2, 11, 64])
@pytest.mark.parametrize("cloud", CLOUDS)
def test_lloyd_by_cells_is_the_plain_formula(small_grids, cloud, k):
    X = frozen(np.asfortranarray(CLOUDS[cloud](np.random.RandomState(k))))
    assert (grid.grid_of(X) is None) == (cloud == "a constant column")
    centres = X[-k:].copy()
    centres[k // 2] = centres[0]
    for _ in range(2):
        labels = nearest_centre(X, centres)
        assert np.array_equal(labels, ((X[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1))
        moved, sizes = cluster_means(X, labels, centres)
        assert np.array_equal(sizes, np.bincount(labels, minlength=k))
        for j, size in enumerate(sizes):
            wanted = [math.fsum(column) / size for column in X[labels == j].T] if size else centres[j]
            assert (np.abs(moved[j] - wanted) <= 1e-13 * np.abs(X).max(axis=0)).all()
        centres = moved


def test_centres_that_all_but_coincide_get_the_plain_labels(small_grids):
    X = frozen(blob(np.random.RandomState(0)))
    centres = np.array([[0.3, 0.1], [np.nextafter(0.3, 1), 0.1], [0.3, 0.1 + 1e-15]])
    assert np.array_equal(nearest_centre(X, centres), ((X[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1))


def test_only_what_cannot_change_is_remembered_and_only_while_it_lives():
    doubled = if_frozen(lambda array: 2 * array)
    changing, fixed = np.ones(3), frozen(np.ones(3))
    assert doubled(changing) is None and doubled(frozen(changing[:])) is None
    assert doubled(fixed) is doubled(fixed)
    made = weakref.ref(doubled(fixed))
    del fixed
    gc.collect(0)
    assert made() is None


@pytest.mark.parametrize("cloud", CLOUDS)
def test_counting_mistakes_agrees_with_testing_each_point(cloud):
    draws = np.random.RandomState(3)
    X = frozen(CLOUDS[cloud](draws))
    y = frozen(draws.choice([-1.0, 1.0], len(X)))
    slanted = draws.standard_normal(2) / (X.std(axis=0) + 1e-99)
    for w, b in [(slanted, -float(slanted @ X[5])), (np.array([1.0, -1.0]), 3.0), (np.zeros(2), 0.0)]:
        assert count_mistakes(X, y, w, b) == sum(label * (w @ x + b) <= 0 for x, label in zip(X, y, strict=True))


@pytest.mark.parametrize("tries", [PATIENCE + 1, PATIENCE + 2, PATIENCE + 3, PATIENCE + 9])
@pytest.mark.parametrize("rank", [0, 3, 160])
def test_a_wide_power_of_s_points_where_squaring_does(rank, tries):
    draws = np.random.RandomState(rank)
    factors, v = draws.standard_normal((160, rank)), draws.standard_normal(160)
    S, v = factors @ factors.T, v / np.linalg.norm(v)
    quick, plain = hurried_product(S, v, tries), hurried(S, tries) @ v
    assert quick * np.linalg.norm(plain) == pytest.approx(plain * np.linalg.norm(quick), abs=1e-9)
    assert quick.any() == plain.any()
