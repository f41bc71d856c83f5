"""Fit a Gaussian by stepping μ, then log σ, downhill on L = −Σ log p(x) = n log(σ√2π) + Σ(x − μ)² / 2σ²."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats


class Start(NamedTuple):
    t: int
    mu: float
    sigma: float


class Residuals(NamedTuple):
    r: Floats


class Centre(NamedTuple):
    slope: float  # dL/dμ
    mu: float


class Width(NamedTuple):
    error: float  # Σ(x − μ)², about the new μ
    slope: float  # dL/d(log σ)
    log_step: float
    sigma: float


def gaussian(
    x: Floats, mu: float, sigma: float, first: int = 1, *, eta: float
) -> Iterator[Start | Residuals | Centre | Width]:
    """Each slope is divided by how sharply L curves, so that any η up to 1 goes downhill, in any units.

    In log σ the curvature is 2E/σ² here and 2n at the bottom; `curve` is the mean of the two.
    """
    n = len(x)
    for t in count(first):
        yield Start(t, mu, sigma)
        r = x - mu
        yield Residuals(r)

        slope = -r.sum() / sigma**2
        curve = n / sigma**2
        mu = mu - eta * slope / curve
        yield Centre(slope, mu)

        E = np.sum((x - mu) ** 2)
        slope = n - E / sigma**2
        curve = n + E / sigma**2
        step = -eta * slope / curve
        sigma = sigma * np.exp(step)
        yield Width(E, slope, step, sigma)
