"""Gradient descent, SGD, the optimisers and the error surface, against independent answers."""

from functools import partial
from itertools import islice

import numpy as np
import pytest
from sklearn.linear_model import SGDRegressor
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer

from algorithms import sgd
from algorithms.draws import Draws
from algorithms.gradient_descent import Update, descent_with_optimiser, gradient_descent
from algorithms.line_error import LineError
from algorithms.optimisers import OPTIMISERS, adagrad, blank_memory, rmsprop

_draws = np.random.RandomState(2)
x = _draws.normal(0.5, 1, 12)
y = 1.4 * x - 3.1 + _draws.normal(0, 0.5, 12)
DESIGN = np.column_stack([x, np.ones(12)])


def lines(states, count):
    return np.array([state[:2] for state in islice((each for each in states if isinstance(each, Update)), count)])


def error(m, c):
    return ((y - m * x - c) ** 2).sum()


def test_one_iteration_by_hand():
    states = gradient_descent(np.array([1.0, 2, 3]), np.array([2.0, 3, 5]), 1.0, 0.0, eta=0.01)
    _, residuals, gradient, update = islice(states, 4)
    assert residuals.r.tolist() == [1, 1, 2]
    assert gradient == (-18, -8)
    assert update[:2] == pytest.approx((1.18, 0.08))


def test_descent_ends_at_least_squares():
    assert lines(gradient_descent(x, y, 3.0, -5.0, eta=0.02), 300)[-1] == pytest.approx(np.polyfit(x, y, 1))


def test_sgd_matches_scikit_learn():
    # Its loss is half the square, so its rate is twice ours.
    other = SGDRegressor(penalty=None, learning_rate="constant", eta0=0.04, shuffle=False, max_iter=5, tol=None)
    other.fit(x[:, None], y)
    ours = lines(sgd.sgd(x, y, 0.0, 0.0, eta=0.02, pick=Draws(12, "cyclic").row), 60)[-1]
    assert ours == pytest.approx([other.coef_[0], other.intercept_[0]])


def test_decay_by_hand():
    states = sgd.sgd(np.array([1.0, 2]), np.array([3.0, 1]), 0.0, 0.0, eta=0.1, decay=1, pick=lambda t: t - 1)
    # r = 3 at rate 0.1, then r = 1 − 1.2 − 0.6 at rate 0.05.
    assert lines(states, 2) == pytest.approx(np.array([[0.6, 0.6], [0.44, 0.52]]))


@pytest.mark.parametrize("size", [1, 12])
def test_batches_run_from_sgd_to_full_descent(size):
    draws, how = Draws(12, "shuffle", 1, size), {"eta": 0.01, "decay": 0.1 * (size == 1)}
    same = sgd.sgd(x, y, 3, -5, **how, pick=draws.row) if size == 1 else gradient_descent(x, y, 3, -5, eta=0.01)
    expected = pytest.approx(lines(same, 30))
    assert lines(sgd.minibatch_sgd(x, y, 3, -5, **how, pick=draws.rows), 30) == expected
    plain = sgd.sgd_with_optimiser(x, y, 3, -5, blank_memory(2), **how, pick=draws.rows, optimiser=OPTIMISERS["plain"])
    assert lines(plain, 30) == expected


@pytest.mark.parametrize("name", ["momentum", "nesterov", "adam"])
@pytest.mark.parametrize("beta", [0.9, 0.4])
def test_optimisers_match_scikit_learn(name, beta):
    line, path = np.array([3.0, -5.0]), []
    other = SGDOptimizer([line], 0.01, momentum=beta, nesterov=name == "nesterov")
    if name == "adam":
        other = AdamOptimizer([line], 0.01, beta_1=beta)
    for _ in range(40):
        other.update_params([line], [-2 * DESIGN.T @ (y - DESIGN @ line)])
        path.append(line.copy())
    ours = descent_with_optimiser(
        x, y, 3.0, -5.0, blank_memory(2), eta=0.01, optimiser=partial(OPTIMISERS[name], beta=beta)
    )
    assert lines(ours, 40) == pytest.approx(np.array(path))


def test_adagrad_by_hand():
    first, memory = adagrad(np.array([3.0, -20]), blank_memory(2), 1)
    second, _ = adagrad(np.array([4.0, 0]), memory, 2)
    assert [*first, *second] == pytest.approx([1, -1, 4 / 5, 0])


def test_rmsprop_by_hand():
    first, memory = rmsprop(np.array([10.0, -20]), blank_memory(2), 1)
    second, _ = rmsprop(np.array([0.0, 20]), memory, 2)
    assert first == pytest.approx([10**0.5, -(10**0.5)])
    assert second == pytest.approx([0, 20 / 76**0.5])


def test_the_surface_matches_the_plain_sums():
    surface = LineError.of(x, y)
    assert (surface.m, surface.c) == pytest.approx(np.polyfit(x, y, 1))
    assert surface.at(3, -5) == pytest.approx(error(3, -5))
    assert surface.gradient(3, -5) == pytest.approx(
        [(error(4, -5) - error(2, -5)) / 2, (error(3, -4) - error(3, -6)) / 2]
    )
    assert surface.eigenvalues() == pytest.approx(np.linalg.eigvalsh(DESIGN.T @ DESIGN))
    for angle in (0, 1, 4):
        m, c = surface.ellipse() @ [np.cos(angle), np.sin(angle)]
        assert error(surface.m + m, surface.c + c) == pytest.approx(surface.least + 1)


def test_an_offset_costs_the_surface_no_digits():
    surface = LineError.of(np.array([0.0, 1, 2]) + 1e12, np.array([0.0, 3, 3]) + 1e12)
    assert (surface.m, surface.least) == (1.5, 1.5)


@pytest.mark.parametrize(("share", "grows"), [(0.99, False), (1.01, True)])
def test_descent_diverges_just_above_one_over_the_greatest_eigenvalue(share, grows):
    eta = share / LineError.of(x, y).eigenvalues()[1]
    assert (error(*lines(gradient_descent(x, y, 3.0, -5.0, eta=eta), 400)[-1]) > error(3, -5)) == grows
