from itertools import islice, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm

from algorithms.draws import stream
from algorithms.gaussian import Start, gaussian

X = 3 + 2 * stream(0).standard_normal(20)


def loss(mu, sigma):
    return -norm.logpdf(X, mu, sigma).sum()


def test_the_slopes_are_those_of_the_negative_log_likelihood():
    _, _, centre, width = islice(gaussian(X, -1, 0.7, eta=0.3), 4)
    h = 1e-6
    assert centre.slope == pytest.approx((loss(-1 + h, 0.7) - loss(-1 - h, 0.7)) / (2 * h))
    assert width.slope == pytest.approx((loss(centre.mu, 0.7 * np.exp(h)) - loss(centre.mu, 0.7 / np.exp(h))) / (2 * h))


def test_it_reaches_scipys_fit():
    *_, last = islice(gaussian(X, -50, 0.01, eta=0.5), 4 * 100 + 1)
    assert (last.mu, last.sigma) == pytest.approx(norm.fit(X), rel=1e-10)


@given(st.floats(-1e3, 1e3), st.floats(-8, 8), st.floats(0.01, 1))
def test_no_step_goes_uphill(mu, log_sigma, eta):
    starts = [s for s in islice(gaussian(X, mu, np.exp(log_sigma), eta=eta), 60) if isinstance(s, Start)]
    for old, new in pairwise(starts):
        losses = loss(old.mu, old.sigma), loss(new.mu, old.sigma), loss(new.mu, new.sigma)
        assert all(after <= before * (1 + 1e-12) for before, after in pairwise(losses))
