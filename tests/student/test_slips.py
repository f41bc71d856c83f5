"""Slips are read from the numbers alone, and blame from the text alone."""

from typing import NamedTuple

import numpy as np
import pytest

from algorithms.gradient_descent import Gradient, Start, Update, gradient_descent
from viz.runs.difference import _parts
from viz.student.blame import Blame
from viz.student.child.values import Fault, conformed
from viz.student.slips import Sizes, Value, slip_in, slip_in_shape
from viz.student.wording import value_text

OLD, STEP = np.random.RandomState(0).normal(size=(2, 3, 3))
SIZES = Sizes({7}, eta=0.1)


@pytest.mark.parametrize(
    ("mine", "words"),
    [
        (OLD - STEP, "The change in W has the right size, but the wrong sign."),
        (OLD + 2 * STEP, "a factor of 2 too many?"),
        (OLD - STEP / 2, "has the wrong sign, and its size is half"),
        (OLD + STEP / 7, "a mean, where a sum"),
        (OLD + STEP * 10, "Is eta missing?"),
        (OLD + STEP / 10, "Is eta used twice?"),
        (STEP, "the change in W alone"),
        (OLD, "not changed"),
        ((OLD + STEP).T, "rows and columns"),
        ((OLD + STEP)[:, ::-1], "reverse order"),
    ],
)
def test_each_slip_is_named(mine, words):
    assert words in slip_in("W", {"W": Value(mine, OLD + STEP, OLD)}, SIZES)


def test_a_slip_that_explains_only_some_of_the_numbers_is_not_named():
    partly = STEP * [-1, -1, 1]
    for change in (partly, 2.001 * STEP, 3 * STEP, STEP + 1):
        assert not slip_in("W", {"W": Value(OLD + change, OLD + STEP, OLD)}, SIZES)
    assert not slip_in_shape(np.array(1.0), STEP)
    assert not slip_in_shape(np.array(0.0), np.array([1.0, -1.0]))


def test_slips_that_the_numbers_cannot_tell_apart_are_both_named():
    said = slip_in("W", {"W": Value(OLD + 2 * STEP, OLD + STEP, OLD)}, Sizes(eta=0.5))
    assert said.endswith("Is there a factor of 2 too many, or is eta missing?")


def test_a_list_of_matrices_is_taken_a_matrix_at_a_time():
    class Layers(NamedTuple):
        W: list

    W = [np.ones((2, 3)), np.arange(3.0)[:, None]]
    assert [name for name, _ in _parts("", Layers(W))] == ["W[0]", "W[1]"]
    assert value_text(W) == "[[[1, 1, 1], [1, 1, 1]], [[0], [1], [2]]]"
    kept = conformed(W, W, "W")
    W[0] += 1
    assert kept[0].max() == 1
    with pytest.raises(Fault, match=r"W\[1\] has the wrong shape.*Is a .T missing"):
        conformed([W[0], W[1].T], W, "W")


CODE = """def mine(x, y, m, c, first, eta):
    eta = eta / 3
    for t in count(first):
        yield Start(t, m, c)
        r = y - (m * x + c)
        yield Residuals(r)
        dm = -2 * np.dot(x, r)
        parts = []
        parts.append(r.sum())
        dc = parts[0]
        yield Gradient(dc=dc, dm=dm * 2)
        m = m - eta * dm
        c = c - eta * dc
        yield Update(m, c, eta)
        c += 1
"""


@pytest.mark.parametrize(
    ("kind", "field", "line", "right", "blamed"),
    [
        (Gradient, "dc", 11, ["Residuals"], 10),
        (Gradient, "dm", 11, ["Residuals"], 11),
        (Update, "m", 14, ["Residuals", "Gradient"], 2),
        (Start, "c", 14, [], 15),
    ],
)
def test_blame_passes_over_lines_that_were_given_or_are_known_to_be_right(kind, field, line, right, blamed):
    assert Blame(CODE, gradient_descent).for_value(kind, field, line, right) == blamed
