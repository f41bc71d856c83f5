from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import multivariate_normal
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.decomposition import FactorAnalysis

from algorithms.draws import stream
from algorithms.factor_analysis import Expect, Leap, factor_analysis
from algorithms.factor_starts import promising_start
from algorithms.factors import LEAST_NOISE, log_likelihood, modelled, varimax
from algorithms.synthetic import noisy_column


def standardised(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


def fitted(S, *start):
    states = list(islice(factor_analysis(S, *start), 10_000))
    assert len(states) < 10_000
    return states[-1].W, states[-1].psi


@pytest.mark.parametrize("k", [1, 2, 3])
def test_it_agrees_with_scikit_learn(k):
    X = standardised(load_wine().data)
    S = np.corrcoef(X.T)
    W, psi = fitted(S, *promising_start(S, k))
    oracle = FactorAnalysis(k, tol=1e-10, max_iter=20_000, svd_method="lapack").fit(X)
    assert psi == pytest.approx(oracle.noise_variance_, abs=1e-4)
    assert modelled(W, psi) == pytest.approx(oracle.get_covariance(), abs=1e-4)
    assert log_likelihood(S, W, psi) == pytest.approx(multivariate_normal(cov=modelled(W, psi)).logpdf(X).mean())


def test_an_iteration_on_the_covariance_equals_one_on_the_points():
    X, W, psi = standardised(load_iris().data), stream(0).standard_normal((4, 2)), np.array([0.3, 0.5, 0.7, 0.9])
    _, _, maximised = islice(factor_analysis(np.corrcoef(X.T), W, psi), 3)
    weights = np.linalg.solve(W @ W.T + np.diag(psi), W)
    Z, doubt = X @ weights, np.eye(2) - W.T @ weights
    new = np.linalg.solve(Z.T @ Z + len(X) * doubt, Z.T @ X).T
    assert new == pytest.approx(maximised.W)
    assert maximised.psi == pytest.approx(((X - Z @ new.T) ** 2).mean(axis=0) + np.diag(new @ doubt @ new.T))


@pytest.mark.parametrize("start", [0.3, 0.0])
def test_three_columns_give_the_closed_form_even_from_zero_loadings(start):
    loadings = np.array([0.999, 0.6, -0.4])
    S = np.outer(loadings, loadings) + np.diag(1 - loadings**2)
    assert fitted(S, np.full((3, 1), start), np.ones(3))[1] == pytest.approx(1 - loadings**2, abs=1e-4)


def test_a_heywood_case_reaches_its_boundary():
    S = np.corrcoef(load_iris().data.T)
    W, psi = fitted(S, *promising_start(S, 1))
    assert psi[2] == LEAST_NOISE
    assert W[:, 0] == pytest.approx(S[2], abs=1e-4)


def test_plain_em_ends_without_a_leap(monkeypatch):
    S = np.corrcoef(noisy_column(300, 0.5, stream(0)).points.T)
    start = promising_start(S, 1)
    monkeypatch.setattr("algorithms.factor_analysis.leap", None)
    assert fitted(S, *start)[1].min() > 0.01


def test_em_that_stalls_on_a_saddle_leaps_off_it():
    greater, lesser = np.kron(np.eye(2), np.ones(3)) * [[0.9], [0.6]]
    S = np.outer(greater, greater) + np.outer(lesser, lesser)
    np.fill_diagonal(S, 1)
    states = list(factor_analysis(S, np.zeros((6, 1)), np.ones(6)))
    assert isinstance(states[3], Leap)
    assert np.abs(states[-1].W[:, 0]) == pytest.approx(greater, abs=1e-6)


def test_the_start_avoids_a_lesser_peak():
    S = np.corrcoef(load_breast_cancer().data.T)
    starts = [(stream(seed).standard_normal((30, 3)) / 2, np.full(30, 0.5)) for seed in range(2)]
    peaks = [log_likelihood(S, *fitted(S, *start)) for start in starts]
    assert min(peaks) < max(peaks) - 0.1
    assert log_likelihood(S, *fitted(S, *promising_start(S, 3))) >= max(peaks) - 1e-6


@given(st.integers(0, 10_000), st.integers(3, 7), st.integers(1, 2), st.sampled_from([3, 6, 50]))
def test_the_likelihood_never_falls(seed, d, k, n):
    draws = stream(seed)
    S = np.corrcoef((draws.standard_normal((n, d)) @ draws.standard_normal((d, d))).T)
    states = islice(factor_analysis(S, draws.standard_normal((d, k)), draws.uniform(0.1, 1, d), tries=180), 120)
    heights = [log_likelihood(S, state.W, state.psi) for state in states if not isinstance(state, Expect)]
    assert np.diff(heights).min() > -1e-7


def test_varimax_undoes_a_rotation_of_simple_loadings():
    simple = np.kron(np.eye(3), [[0.9], [0.7]])
    turned = varimax(simple @ np.linalg.qr(stream(3).standard_normal((3, 3)))[0])
    assert turned[:, turned.argmax(axis=0).argsort()] == pytest.approx(simple, abs=1e-6)
