from functools import partial
from itertools import islice, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.decomposition import PCA

from algorithms.covariance import column_means, covariance, signed
from algorithms.directions import random_direction
from algorithms.draws import stream
from algorithms.pca import Deflate, Normalise, Project, Retry, pca


def states_of(X, v=None, seed=0):
    d, guess = X.shape[1], partial(random_direction, seed=seed)
    none = np.empty((0, d))
    v = guess(none) if v is None else np.array(v, float)
    return list(islice(pca(X, np.empty((0, 0)), v, 0, none, np.empty(0), k=d, guess=guess), 300 * d))


def solved(X, **start):
    last = states_of(X, **start)[-1]
    assert isinstance(last, Project)
    assert last.found @ last.found.T == pytest.approx(np.eye(X.shape[1]), abs=1e-9)
    return last


def with_variances(variances, seed=0):
    """Points with exactly these principal variances, and the axes that they lie along."""
    d, draws = len(variances), stream(seed)
    points = draws.standard_normal((40, d))
    axes = np.linalg.qr(draws.standard_normal((d, d)))[0]
    return np.linalg.qr(points - points.mean(axis=0))[0] * np.sqrt(40 * np.array(variances)) @ axes, axes


@pytest.mark.parametrize("load", [load_iris, load_wine, load_breast_cancer])
def test_it_agrees_with_scikit_learn_signs_included(load):
    X = load().data
    last, oracle = solved(X), PCA(svd_solver="full").fit(X)
    assert last.variances == pytest.approx(oracle.explained_variance_ * (1 - 1 / len(X)), rel=1e-7, abs=0)
    assert last.found == pytest.approx(oracle.components_, abs=1e-6)


@pytest.mark.parametrize("gap", [1e-2, 1e-4, 1e-7])
def test_close_variances_are_told_apart(gap):
    X, axes = with_variances([1 + gap, 1, 1 - gap, 0.2])
    last = solved(X)
    assert last.variances == pytest.approx([1 + gap, 1, 1 - gap, 0.2], rel=1e-9)
    assert np.abs(last.found @ axes.T) == pytest.approx(np.eye(4), abs=max(1e-6, 1e-9 / gap))


def test_ties_and_zeros_are_exact():
    variances = solved(with_variances([2, 2, 1, 0, 0])[0]).variances
    assert variances[:3] == pytest.approx([2, 2, 1])
    assert variances[3:].tolist() == [0, 0]


def test_a_tiny_column_beside_a_huge_one_keeps_its_digits():
    X = stream(1).standard_normal((50, 2)) @ np.array([[1, 0.5], [0, 1]])
    (a, b), (_, c) = np.cov(X.T, bias=True)
    assert solved(X * [1e30, 1e-30]).variances == pytest.approx([a * 1e60, (c - b * b / a) * 1e-60], rel=1e-9, abs=0)


@pytest.mark.parametrize("height", [1.0, 0.0])
def test_a_start_on_a_lesser_axis_is_not_taken_for_the_first(height):
    X = np.array([[2, 0], [-2, 0], [0, height], [0, -height]])
    assert any(isinstance(state, Retry) for state in states_of(X, v=[0, 1]))
    assert solved(X, v=[0, 1]).variances == pytest.approx([2, height / 2])


@given(st.integers(0, 10_000), st.integers(2, 6), st.sampled_from([2, 3, 30]), st.booleans())
def test_any_cloud_matches_its_singular_values_and_variance_never_falls(seed, d, n, repeated):
    draws = stream(seed)
    X = draws.standard_normal((n, d)) @ draws.standard_normal((d, d)) * 10 ** draws.uniform(-4, 4, d)
    X[:, 0] = X[:, int(repeated)]
    wanted = np.pad(np.linalg.svd(X - X.mean(axis=0), compute_uv=False) ** 2 / n, (0, d))[:d]
    assert solved(X, seed=seed).variances == pytest.approx(wanted, rel=1e-7, abs=1e-12 * wanted[0])
    climb = [state for state in states_of(X, seed=seed) if isinstance(state, Normalise | Deflate | Retry)]
    for earlier, later in pairwise(climb):
        if isinstance(earlier, Normalise) and isinstance(later, Normalise):
            assert later.variance >= earlier.variance * (1 - 1e-9)


def test_covariance_is_right_far_from_the_origin_and_over_many_chunks():
    X = stream(2).randint(0, 8, (200_000, 3)) * np.array([0.25, 1, 0])
    far = X + np.array([1e12, -1e9, 0.1])
    S = covariance(far, column_means(far))
    assert S[:2, :2] == pytest.approx(np.cov(X[:, :2].T, bias=True), rel=1e-10)
    assert not S[2].any()


def test_rounding_does_not_decide_a_sign():
    assert signed(np.array([-0.7, 0.7 + 1e-9]))[0] == 0.7
