"""Principal components by power iteration: multiply by the covariance until the direction stops turning."""

from collections.abc import Callable, Generator
from itertools import count
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats
from algorithms.covariance import column_means, covariance, signed
from algorithms.directions import PATIENCE, beaten, deflate, hurried_product, length, unit
from algorithms.outcome import Outcome

STILL = 1e-8  # radians


class Start(NamedTuple):
    t: int
    S: Floats  # the covariance, less the components found
    v: Floats
    tries: int  # multiplications for this component
    found: Floats  # a row for each component
    variances: Floats


class Centre(NamedTuple):
    mean: Floats


class Covariance(NamedTuple):
    S: Floats


class Multiply(NamedTuple):
    u: Floats
    tries: int


class Accelerate(NamedTuple):
    u: Floats
    tries: int


class Normalise(NamedTuple):
    v: Floats
    variance: float


class Retry(NamedTuple):
    v: Floats


class Project(NamedTuple):
    v: Floats
    found: Floats
    variances: Floats


class Deflate(NamedTuple):
    S: Floats
    v: Floats
    tries: int


Step = Start | Centre | Covariance | Multiply | Accelerate | Normalise | Retry | Project | Deflate


def pca(
    X: Floats, S: Floats, v: Floats, tries: int, found: Floats, variances: Floats, first: int = 0,
    *, k: int, guess: Callable[..., Floats], covariance_of: Callable[[Floats, Floats], Floats] = covariance,
) -> Generator[Step, None, Outcome]:  # fmt: skip
    """X has a row for each point. Iteration 0 works out S, and nothing after it looks at X."""
    for t in count(first):
        yield Start(t, S, v, tries, found, variances)
        if t == 0:
            mean = column_means(X)
            yield Centre(mean)
            S = covariance_of(X, mean)
            yield Covariance(S)
            continue

        tries += 1  # at this component
        if tries <= PATIENCE:  # not slow yet
            u = S @ v
            yield Multiply(u, tries)
        else:  # a high power of S is quicker
            u = hurried_product(S, v, tries)
            yield Accelerate(u, tries)

        old, v = v, unit(u, found, v)
        variance = float(v @ S @ v)
        yield Normalise(v, variance)

        if length(v - old) > STILL:
            continue  # v is still turning
        if beaten(S, variance):  # wrong axis
            v = guess(found, t)
            yield Retry(v)
            continue

        v = signed(v)  # −v is the same axis
        found = np.vstack([found, v])
        variances = np.append(variances, variance)
        yield Project(v, found, variances)
        if len(found) == k:
            break

        S = deflate(S, found, variances)
        v, tries = guess(found), 0
        yield Deflate(S, v, tries)
    return Outcome("converged", "All found.")
