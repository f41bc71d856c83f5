import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cosine

from algorithms.inner_product import Add, Angle, Multiply, Project, Sign, Start, inner_product

numbers = st.integers(-9999, 9999).map(lambda n: n / 100)


def test_the_phases_of_a_worked_example():
    assert list(inner_product([3, 4], [0, -2])) == [
        Start(1), Multiply(0, 0), Add(0, 0), Multiply(1, -8), Add(1, -8),
        Project(-1.6), Angle(-0.8, math.acos(-0.8)), Sign(-1),
    ]  # fmt: skip


@given(st.lists(st.tuples(numbers, numbers), min_size=1, max_size=8))
def test_it_agrees_with_numpy_and_scipy(pairs):
    a, b = zip(*pairs, strict=True)
    last = {type(state): state for state in inner_product(a, b)}
    assert last[Add].total == pytest.approx(np.dot(a, b), abs=1e-9)
    if any(a) and any(b):
        assert last[Angle].cosine == pytest.approx(1 - cosine(a, b), abs=1e-12)


@given(st.lists(numbers.filter(bool), min_size=1, max_size=8), st.sampled_from([1, -1]))
def test_w_equal_to_yx_has_the_sign_of_y(x, y):
    *_, angle, sign = inner_product([y * number for number in x], x)
    assert (angle.radians, sign.sign) == (0 if y > 0 else math.pi, y)


@pytest.mark.parametrize(
    ("a", "b", "total"), [([0.3, 0.9], [0.6, -0.2], 0), ([1e16, 1, -1e16], [1, 1, 1], 1), ([0.1, 0.2], [1, 1], 0.3)]
)
def test_the_total_is_what_a_pencil_gives(a, b, total):
    assert [state.total for state in inner_product(a, b) if isinstance(state, Add)][-1] == total


def test_a_zero_vector_has_no_shadow_or_angle():
    assert list(inner_product([0], [2]))[-2:] == [Add(0, 0), Sign(0)]
