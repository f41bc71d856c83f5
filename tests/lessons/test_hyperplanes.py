"""The perceptron on more than two columns, and its other ways of being written."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.linear_model import Perceptron

from algorithms.perceptron import Gradient, batch_perceptron
from algorithms.separation import separable
from tests.setups import finished, first_frames, preset, table
from viz.engine.errors import InputError
from viz.kit.working.lines import Fold
from viz.runs.explaining import point_table_of, sentence_of, working_of
from viz.runs.plots import plots_of
from viz.runs.setups import program_of, timeline_of


def test_separability_agrees_with_a_linear_programme():
    draws, answers = np.random.RandomState(0), []
    for trial in range(80):
        width = draws.randint(3, 21)
        X = draws.randn(draws.randint(width, 3 * width + 4), width)
        X = X.round() if trial % 2 else X  # which makes ties
        y = draws.choice([-1.0, 1.0], len(X))
        rows = np.column_stack([X, np.ones(len(X))]) * y[:, None]
        answers.append(linprog(np.zeros(width + 1), -rows, -np.ones(len(X)), bounds=(None, None)).success)
        assert separable(X, y) == answers[-1]
    assert 20 < sum(answers) < 60


def test_six_columns_give_scikit_learns_weights(qapp):
    X = np.random.RandomState(1).randint(-4, 5, (30, 6)).astype(float)
    y = np.where(X @ [1, -2, 0, 3, 1, -1] > 0.5, 1, -1)
    last, result = finished("perceptron", table(X, y), eta=1, start="zero", order="cyclic", standardise=False)
    theirs = Perceptron(shuffle=False, tol=None, max_iter=200).fit(X, y)
    assert (result["w"].tolist(), result["b"]) == (theirs.coef_[0].tolist(), theirs.intercept_[0])
    assert last.history["w6"][-1] == result["w"][5] and "x₆" in point_table_of(last).columns
    assert ", …)" in sentence_of(last)
    (points,) = (mark for mark in plots_of([last])[0].marks if mark.key == "data")
    assert points.x == pytest.approx(theirs.decision_function(X))


def test_an_ending_names_the_shape_of_the_boundary():
    corners = [[0, 0, 0], [1, 1, 0], [0, 1, 0], [1, 0, 0]]
    last, _ = finished("perceptron", table(corners, [0, 0, 1, 1]), order="cyclic", eta=1)
    assert last.outcome.status == "cycling" and "No plane separates" in last.outcome.message


def test_too_many_columns_are_refused():
    with pytest.raises(InputError, match="at most 20 columns, not 21"):
        finished("perceptron", table(np.eye(21), np.arange(21) % 2))


def test_a_third_column_splits_off_the_wine_that_two_cannot():
    setup = preset("perceptron", "hyperplane")
    assert timeline_of(setup).finish().outcome.status == "converged"
    assert not program_of(replace(setup, data=replace(setup.data, columns=setup.data.columns[:2]))).separable


def test_an_online_update_is_a_step_against_one_points_share_of_the_batch_gradient():
    updates = [frame for frame in first_frames(preset("perceptron", "as-sgd"), 300) if frame.phase == "update"]
    assert updates
    for frame in updates:
        lesson, start, row = frame.program, frame.start, [frame.states[0].i]
        steps = batch_perceptron(lesson.X[row], lesson.y[row], start.w, start.b, eta=1)
        dw, db = next(state for state in steps if isinstance(state, Gradient))
        assert [*frame.now.w, frame.now.b] == pytest.approx([*(start.w - 0.05 * dw), start.b - 0.05 * db])


def test_the_rearranged_boundary_scores_zero():
    (start,) = first_frames(preset("perceptron"), 1)
    (fold,) = (line for line in working_of(start) if isinstance(line, Fold))
    slope, intercept = (line.result for line in fold.lines[1:])
    assert start.now.w @ [3, 3 * slope + intercept] + start.now.b == pytest.approx(0)
