import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from algorithms.separation import mistakes, separable

labelled = st.tuples(st.integers(-3, 3), st.integers(-3, 3), st.sampled_from([-1, 1]))


@settings(max_examples=100)
@given(st.lists(labelled, min_size=2, max_size=7), st.sampled_from([(1, 0), (2**-40, 0), (1, 1e9)]))
def test_separable_agrees_with_linear_programming(rows, units):
    X, y = np.array(rows, float)[:, :2], np.array(rows, float)[:, 2]
    margins = y[:, None] * np.column_stack([X, np.ones(len(X))])
    feasible = linprog(np.zeros(3), -margins, -np.ones(len(X)), bounds=(None, None)).status == 0
    assert separable(X * units[0] + units[1], y) == feasible


@pytest.mark.parametrize("n", [50, 70_000])
def test_mistakes_are_those_of_one_point_at_a_time(n):
    draws, w, b = np.random.RandomState(0), np.array([0.1, 0.7]), -0.3
    X, y = draws.normal(size=(n, 2)), draws.choice([-1.0, 1.0], n)
    X[-40:, 1] = -(b + w[0] * X[-40:, 0]) / w[1]  # on the boundary, but for rounding
    wrong = mistakes(X, y, w, b)
    assert wrong[-40:].tolist() == [y[i] * (w @ X[i] + b) <= 0 for i in range(n - 40, n)]
    assert np.array_equal(wrong[:-40], (y * (X @ w + b) <= 0)[:-40])


def test_with_no_boundary_every_point_is_wrong():
    assert mistakes(np.eye(2), np.array([1.0, -1]), np.zeros(2), 0.0).all()
