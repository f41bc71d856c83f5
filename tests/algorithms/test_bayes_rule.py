from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from algorithms.bayes_rule import bayes_rule


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 50), st.integers(0, 50)), min_size=1, max_size=6))
def test_it_agrees_with_counting_cases(counts):
    seen, unseen = np.array(counts).T
    sizes = seen + unseen
    _, _, product, summed, posterior = bayes_rule(sizes / sizes.sum(), likelihood=seen / sizes, times=1)
    assert product.joint == pytest.approx(seen / sizes.sum())
    assert summed.evidence == pytest.approx(float(Fraction(int(seen.sum()), int(sizes.sum()))))
    assert posterior.belief == pytest.approx(seen / seen.sum())


def test_a_run_of_heads_gives_the_beta_posterior():
    bias = np.linspace(0, 1, 101)
    *_, last = bayes_rule(np.full(101, 1 / 101), likelihood=bias, times=7)
    density = stats.beta(8, 1).pdf(bias)
    assert last.belief == pytest.approx(density / density.sum())
