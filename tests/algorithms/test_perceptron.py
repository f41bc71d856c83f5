"""The perceptron's three rules, against scikit-learn and pencil and paper."""

from itertools import islice

import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from algorithms import perceptron as rules

X, Y = np.array([[2.0, 1], [0, 1], [1, -2]]), np.array([1.0, -1, 1])


def in_turn(n):
    return lambda t: (t - 1) % n


def starts(states, count):
    return list(islice((state for state in states if hasattr(state, "t")), count))


def overlapping():
    draws = np.random.RandomState(4)
    y = draws.choice([-1.0, 1.0], 40)
    return draws.normal(size=(40, 2)) + 0.7 * y[:, None], y


def test_online_by_hand():
    seen = starts(rules.perceptron(X, Y, np.zeros(2), 0.0, eta=0.5, pick=in_turn(3)), 4)
    # A score of 0 is a mistake; the second point scores 1; the third scores 1, and is right.
    assert [(*s.w, s.b, s.updates) for s in seen] == [(0, 0, 0, 0), (1, 0.5, 0.5, 1), (1, 0, 0, 2), (1, 0, 0, 2)]


@pytest.mark.parametrize("passes", [1, 7])
def test_online_matches_scikit_learn(passes):
    points, y = overlapping()
    last = starts(rules.perceptron(points, y, np.zeros(2), 0.0, eta=0.1, pick=in_turn(40)), 40 * passes + 1)[-1]
    other = Perceptron(eta0=0.1, shuffle=False, max_iter=passes, tol=None).fit(points, y)
    assert (*last.w, last.b) == pytest.approx((*other.coef_[0], other.intercept_[0]))


def test_the_pocket_holds_the_first_best_line_of_the_online_run():
    points, y = overlapping()
    zero, how = np.zeros(2), {"eta": 0.1, "pick": in_turn(40)}
    online = starts(rules.perceptron(points, y, zero, 0.0, **how), 200)
    pocket = starts(rules.pocket_perceptron(points, y, zero, 0.0, 0, rules.Best(zero, 0.0, 40), **how), 200)
    errors = [(y * (points @ start.w + start.b) <= 0).sum() for start in online]
    assert [start.best.errors for start in pocket] == np.minimum.accumulate(errors).tolist()
    assert pocket[-1].best.w.tolist() == online[np.argmin(errors)].w.tolist()
    assert pocket[-1].w.tolist() == online[-1].w.tolist()


def test_batch_by_hand():
    _, mistakes, gradient, update = islice(rules.batch_perceptron(X, Y, np.array([0.0, 1]), 0.0, eta=0.5), 4)
    assert mistakes.wrong.tolist() == [False, True, True]
    assert (*gradient.dw, gradient.db) == (-1, 3, 0)
    assert (*update.w, update.b) == (0.5, -0.5, 0)
