from statistics import pvariance

import numpy as np
import pytest
from scipy import stats

from algorithms.distributions import DISTRIBUTIONS
from algorithms.draws import stream
from algorithms.moments import Mean, Variance, moments

ORACLES = {"gaussian": stats.norm, "uniform": stats.uniform, "skewed": stats.expon, "cauchy": stats.cauchy}


def test_every_batch_gives_the_moments_of_the_samples_so_far():
    x = stream(0).standard_exponential(12_345)
    states = list(moments(x))
    means, variances = ([state for state in states if isinstance(state, kind)] for kind in (Mean, Variance))
    for mean, variance in zip(means, variances, strict=True):
        assert (mean.mean, variance.variance) == pytest.approx((x[: variance.n].mean(), x[: variance.n].var()))
    counts = [variance.n for variance in variances]
    assert counts[:12] == [*range(1, 11), 12, 14]
    assert {100, 1000, 10_000} < set(counts)
    assert counts[-1] == len(x)


def test_a_large_offset_does_not_swamp_the_variance():
    x = 1e9 + stream(1).standard_normal(1000)
    assert list(moments(x))[-1].variance == pytest.approx(pvariance(x.tolist()), rel=1e-6)


@pytest.mark.parametrize("name", DISTRIBUTIONS)
def test_each_distribution_matches_scipy(name):
    own, oracle = DISTRIBUTIONS[name], ORACLES[name]
    x = np.linspace(*own.span, 41)
    assert own.density(x) == pytest.approx(oracle.pdf(x))
    assert stats.kstest(own.draw(stream(0), 5000), oracle.cdf).pvalue > 0.01
    mean, variance, excess = oracle.stats(moments="mvk")
    assert own.truth == (None if np.isnan(mean) else pytest.approx((mean, variance, excess + 3)))


@pytest.mark.parametrize("name", ["gaussian", "uniform", "skewed"])
def test_the_standard_errors_match_many_repeated_runs(name):
    own = DISTRIBUTIONS[name]
    runs = own.draw(stream(2), 400_000).reshape(2000, 200)
    assert own.truth.mean_error(200) == pytest.approx(runs.mean(axis=1).std(), rel=0.06)
    assert own.truth.variance_error(200) == pytest.approx(runs.var(axis=1).std(), rel=0.06)
