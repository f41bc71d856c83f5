"""Against finite differences, scikit-learn and exact limits."""

from itertools import islice

import numpy as np
import pytest
from sklearn.metrics import log_loss

from algorithms.logistic import cross_entropy, mean_cross_entropy, sigmoid, softmax, softmax_cross_entropy
from algorithms.logistic_regression import joined, logistic_regression, logistic_sgd, parted, softmax_regression
from algorithms.optimisers import blank_memory, plain

RANDOM = np.random.RandomState(0)
X, LABELS = RANDOM.randn(12, 3), np.arange(12) % 4
TWO = logistic_regression, LABELS % 2, RANDOM.randn(3), 0.3, sigmoid, cross_entropy
FOUR = softmax_regression, np.eye(4)[LABELS], RANDOM.randn(4, 3), RANDOM.randn(4), softmax, softmax_cross_entropy
each_model = pytest.mark.parametrize(("rule", "y", "w", "b", "squash", "losses"), [TWO, FOUR], ids=["two", "four"])


@each_model
def test_the_gradient_is_the_slope_of_the_penalised_loss(rule, y, w, b, squash, losses):
    def loss(flat):
        w_, b_ = parted(flat, w.shape)
        return log_loss(y, squash(X @ w_.T + b_)) + 0.2 / 2 * (w_**2).sum()

    _, _, _, found, gradient, update = islice(rule(X, y, w, b, eta=0.1, ridge=0.2), 6)
    flat = joined(w, b)
    slopes = np.array([(loss(flat + nudge) - loss(flat - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(len(flat))])
    assert found.loss == pytest.approx(log_loss(y, squash(X @ w.T + b)))
    assert joined(*gradient) == pytest.approx(slopes, abs=1e-8)
    assert joined(*update) == pytest.approx(flat - 0.1 * slopes, abs=1e-8)


@each_model
def test_a_batch_takes_the_step_that_its_rows_would_alone(rule, y, w, b, squash, losses):
    rows, memory = np.array([7, 2, 5]), blank_memory(len(joined(w, b)))
    options = {"squash": squash, "losses": losses, "pick": lambda t: rows, "optimiser": plain}
    *_, batched = islice(logistic_sgd(X, y, w, b, memory, 3, eta=0.2, ridge=0.2, decay=0.5, **options), 8)
    *_, alone = islice(rule(X[rows], y[rows], w, b, eta=0.1, ridge=0.2), 6)
    assert joined(*batched) == pytest.approx(joined(*alone))


def test_the_quick_mean_of_many_losses_is_the_plain_one():
    z, y = RANDOM.randn(40_001) * 10.0 ** RANDOM.randint(-3, 4, 40_001), RANDOM.randint(0, 2, 40_001).astype(float)
    assert mean_cross_entropy(z, y) == pytest.approx(np.logaddexp(0, np.where(y, -z, z)).mean(), rel=1e-13)


@np.errstate(over="raise", invalid="raise", divide="raise")
def test_huge_scores_keep_their_loss():
    z = np.array([-1e4, 1e4, 40.0])
    assert sigmoid(z) == pytest.approx([0, 1, 1])
    assert cross_entropy(z, np.ones(3)) == pytest.approx([1e4, 0, np.exp(-40)], abs=0)
    assert softmax_cross_entropy(z[None], np.eye(3)[:1]) == [2e4]
    assert softmax(z[None]).tolist() == [[0, 1, 0]]
