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
    """Each step goes a share η of the way to where L is least, so any η up to 1 goes downhill, in any units."""
    n = len(x)
    for t in count(first):
        yield Start(t, mu, sigma)
        r = x - mu
        yield Residuals(r)

        slope = -r.sum() / sigma**2
        gap = r.sum() / n  # from μ to the mean
        mu = mu + eta * gap
        yield Centre(slope, mu)

        E = np.sum((x - mu) ** 2)
        slope = n - E / sigma**2
        best = E / n  # the σ² with slope 0
        gap = (best - sigma**2) / (best + sigma**2)
        sigma = sigma * np.exp(eta * gap)
        yield Width(E, slope, eta * gap, sigma)
