"""The bases, the QR solver and both descents, against independent answers."""

from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from sklearn.linear_model import Ridge, SGDRegressor
from sklearn.metrics.pairwise import rbf_kernel

from algorithms.bases import BASES, bumps, fourier, gaussian, polynomial, powers_of_x
from algorithms.basis_regression import Gradient, Solve, Update, basis_descent, basis_sgd, exact_fit
from algorithms.draws import Draws, stream
from algorithms.least_squares import back_substitute, qr_triangle, rank
from algorithms.optimisers import blank_memory, momentum


def noisy(n):
    u = stream(1).uniform(-1, 1, n)
    return u, 2 + np.sin(3 * u) + 0.2 * stream(2).standard_normal(n)


def of_kind(kind, states, count=None):
    return list(islice((state for state in states if isinstance(state, kind)), count))


def rational_fit(x, y, degree):
    """The normal equations, in arithmetic that never rounds."""
    x, y, powers = list(map(Fraction, x)), list(map(Fraction, y)), range(degree + 1)
    rows = [
        [*(sum(a ** (j + k) for a in x) for k in powers), sum(b * a**j for a, b in zip(x, y, strict=True))]
        for j in powers
    ]
    for j in powers:
        pivot = [value / rows[j][j] for value in rows[j]]
        rows = [[a - row[j] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[j] = pivot
    return np.array([float(row[-1]) for row in rows])


def test_the_bases_are_the_textbook_functions():
    u, (centres, width) = np.linspace(-1, 1, 9), bumps(4)
    assert polynomial(u, 4) == pytest.approx(np.vander(u, 5, increasing=True))
    assert centres == pytest.approx([-0.75, -0.25, 0.25, 0.75])
    assert gaussian(u, 4)[:, 1:] == pytest.approx(rbf_kernel(u[:, None], centres[:, None], gamma=0.5 / width**2))
    waves = np.exp(1j * np.pi * np.outer(u, [1, 2]))
    assert fourier(u, 2)[:, 2::2] + 1j * fourier(u, 2)[:, 1::2] == pytest.approx(waves)
    for basis in BASES.values():
        assert basis(u, 0).tolist() == basis(u, 3)[:, :1].tolist() == [[1]] * 9


def test_powers_of_x_undoes_the_rescaling():
    w = np.array([1.0, -2, 0.5, 3])
    assert powers_of_x(w, 5, 2) == pytest.approx(Polynomial(w, domain=[3, 7]).convert().coef)


@pytest.mark.parametrize("basis", BASES.values())
@pytest.mark.parametrize("ridge", [0, 0.5])
@pytest.mark.parametrize("n", [30, 5000])
def test_each_degree_matches_scikit_learn(basis, ridge, n):
    u, y = noisy(n)
    solved = of_kind(Solve, exact_fit(u, y, np.zeros(1), basis=basis, degree=4, ridge=ridge))
    assert len(solved) == 4
    for degree, state in enumerate(solved, 1):
        model = Ridge(alpha=ridge, solver="svd").fit(basis(u, degree)[:, 1:], y)
        assert state.w == pytest.approx([model.intercept_, *model.coef_], abs=1e-9)


def test_it_is_accurate_where_raw_powers_are_hopeless():
    x = np.round(stream(3).uniform(-9, -3, 60) * 64) / 64
    y = np.round(np.tanh(x + 6) + 0.01 * stream(4).standard_normal(60), 4)
    right = rational_fit(x, y, 10)
    w = of_kind(Solve, exact_fit((x + 6) / 3, y, np.zeros(1), basis=polynomial, degree=10))[-1].w
    assert powers_of_x(w, -6, 3) == pytest.approx(right, rel=1e-9)
    assert np.linalg.lstsq(polynomial(x, 10), y)[0] != pytest.approx(right, rel=0.1)


def test_the_triangle_gives_the_error_of_any_weights():
    (u, y), w = noisy(5000), np.array([1.0, -2, 3])
    assert qr_triangle(polynomial(u, 2), y).error(w) == pytest.approx(((y - polynomial(u, 2) @ w) ** 2).sum())


def test_with_too_few_points_it_takes_the_limit_of_a_vanishing_ridge():
    u, y = noisy(4)
    R, z, _ = qr_triangle(polynomial(u, 7), y + 1000)
    model = Ridge(alpha=1e-14, solver="svd").fit(polynomial(u, 7)[:, 1:], y + 1000)
    assert rank(R) == 4
    assert back_substitute(R, z) == pytest.approx([model.intercept_, *model.coef_], abs=1e-6)


def test_the_gradient_is_the_slope_of_the_penalised_error():
    (u, y), w = noisy(20), np.array([0.3, -1, 2, 0.5])
    Phi = gaussian(u, 3)

    def cost(w):
        return ((y - Phi @ w) ** 2).sum() + 0.7 * (w[1:] ** 2).sum()

    (state,) = of_kind(Gradient, basis_descent(Phi, y, w, blank_memory(4), eta=0.01, ridge=0.7), 1)
    assert state.g == pytest.approx([(cost(w + step) - cost(w - step)) / 2 for step in np.eye(4)])


@pytest.mark.parametrize("optimiser", [None, momentum])
def test_descent_reaches_the_ridge_fit(optimiser):
    u, y = noisy(20)
    Phi = fourier(u, 2)
    states = basis_descent(Phi, y, np.zeros(5), blank_memory(5), eta=0.02, ridge=1, optimiser=optimiser)
    model = Ridge(alpha=1).fit(Phi[:, 1:], y)
    assert of_kind(Update, states, 500)[-1].w == pytest.approx([model.intercept_, *model.coef_], abs=1e-8)


def test_sgd_takes_the_same_steps_as_scikit_learn():
    u, y = noisy(20)
    Phi, pick = polynomial(u, 3), Draws(20, "cyclic").rows
    states = basis_sgd(Phi, y, np.zeros(4), blank_memory(4), eta=0.03, ridge=2, pick=pick)
    # It halves the squared error and the penalty, and takes the penalty per point.
    model = SGDRegressor(alpha=2 / 20, learning_rate="constant", eta0=0.06, shuffle=False, max_iter=3, tol=None)
    model.fit(Phi[:, 1:], y)
    assert of_kind(Update, states, 60)[-1].w == pytest.approx([*model.intercept_, *model.coef_])
