"""Bayes' rule, built from the product rule and the sum rule."""

from collections.abc import Generator
from itertools import count
from typing import NamedTuple

from algorithms.arrays import Floats
from algorithms.outcome import Outcome


class Start(NamedTuple):
    t: int
    belief: Floats


class Prior(NamedTuple):
    prior: Floats


class Product(NamedTuple):
    joint: Floats


class Sum(NamedTuple):
    evidence: float


class Posterior(NamedTuple):
    belief: Floats


def bayes_rule(
    belief: Floats, first: int = 1, *, likelihood: Floats, times: int
) -> Generator[Start | Prior | Product | Sum | Posterior, None, Outcome]:
    """The arrays have an entry for each state x. An iteration takes in one independent sighting of z."""
    for t in count(first):
        yield Start(t, belief)
        prior = belief  # P(x)
        yield Prior(prior)

        joint = likelihood * prior  # P(x, z)
        yield Product(joint)

        evidence = joint.sum()  # P(z)
        yield Sum(evidence)

        belief = joint / evidence  # P(x | z)
        yield Posterior(belief)

        if t >= times:
            break
    return Outcome("finished", "")
