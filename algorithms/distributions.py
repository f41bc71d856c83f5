"""Distributions to draw samples from, each with its density and its true moments."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats


class Truth(NamedTuple):
    mean: float
    variance: float
    kurtosis: float  # mean((x − mean)⁴) / variance²

    def mean_error(self, n: Floats | int) -> Floats:
        """The standard error of the mean of n samples."""
        return np.sqrt(self.variance / np.asarray(n))

    def variance_error(self, n: Floats | int) -> Floats:
        """The standard error of their variance, for large n."""
        return self.variance * np.sqrt(max(self.kurtosis - 1, 0) / np.asarray(n))


class Distribution(NamedTuple):
    title: str
    draw: Callable[["np.random.RandomState", int], Floats]
    density: Callable[[Floats], Floats]
    span: tuple[float, float]  # where most of it lies
    truth: Truth | None  # None if it has no moments


def gaussian_cost(x: Floats | float, mu: float = 0.0, sigma: float = 1.0) -> Floats:
    """−log p(x) for a Gaussian: a parabola."""
    return np.square((x - mu) / sigma) / 2 + math.log(sigma * math.sqrt(math.tau))


DISTRIBUTIONS = {
    "gaussian": Distribution(
        "a standard Gaussian", lambda draws, n: draws.standard_normal(n),
        lambda x: np.exp(-gaussian_cost(x)), (-4, 4), Truth(0, 1, 3),
    ),
    "uniform": Distribution(
        "a uniform distribution on 0 to 1", lambda draws, n: draws.random_sample(n),
        lambda x: np.where((x >= 0) & (x <= 1), 1.0, 0.0), (-0.5, 1.5), Truth(1 / 2, 1 / 12, 9 / 5),
    ),
    "skewed": Distribution(
        "an exponential distribution", lambda draws, n: draws.standard_exponential(n),
        lambda x: np.exp(-np.abs(x)) * (x >= 0), (-1, 7), Truth(1, 1, 9),
    ),
    "cauchy": Distribution(
        "a Cauchy distribution", lambda draws, n: draws.standard_cauchy(n),
        lambda x: 1 / (math.pi * (1 + x * x)), (-8, 8), None,
    ),
}  # fmt: skip
