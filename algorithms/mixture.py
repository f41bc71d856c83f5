"""A mixture of Gaussians by expectation–maximisation: share out each point, then fit each Gaussian to its shares."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats
from algorithms.mixtures import (
    Kind,
    bayes_rule,
    log_gaussians,
    no_thinner_than,
    of_kind,
    weighted_covariances,
    weighted_means,
)


class Start(NamedTuple):
    t: int
    weights: Floats
    means: Floats
    covariances: Floats


class Expect(NamedTuple):
    r: Floats
    log_density: Floats


class Maximise(NamedTuple):
    sizes: Floats
    weights: Floats
    means: Floats
    own: Floats
    covariances: Floats


def mixture(
    X: Floats, weights: Floats, means: Floats, covariances: Floats, first: int = 1,
    *, kind: Kind, floor: Floats,
) -> Iterator[Start | Expect | Maximise]:  # fmt: skip
    """X has a row for each point. r[i, j] is the responsibility of component j for point i."""
    for t in count(first):
        yield Start(t, weights, means, covariances)

        log_joint = log_gaussians(X, means, covariances)
        log_joint += np.log(weights)
        r, log_density = bayes_rule(log_joint)
        yield Expect(r, log_density)

        sizes = r.sum(axis=0)
        weights = sizes / len(X)
        means = weighted_means(X, r, means)
        own = weighted_covariances(X, r, means)
        covariances = of_kind(own, weights, kind)
        # Or one could shrink on to a point.
        covariances = no_thinner_than(covariances, floor)
        yield Maximise(sizes, weights, means, own, covariances)
