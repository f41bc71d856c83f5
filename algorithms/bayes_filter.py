"""The discrete Bayes filter: sense, multiply, normalise, move."""

from collections.abc import Generator
from itertools import count
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.outcome import Outcome
from algorithms.robot import Robot, shifted

USED_UP = Outcome("finished", "")
IMPOSSIBLE = Outcome("diverged", "")


class Start(NamedTuple):
    t: int
    belief: Floats
    cell: int | None  # where the robot really is, if anyone knows


class Sense(NamedTuple):
    z: int
    likelihood: Floats


class Multiply(NamedTuple):
    joint: Floats


class Normalise(NamedTuple):
    evidence: float
    belief: Floats


class Move(NamedTuple):
    heading: str
    cell: int | None
    belief: Floats


def bayes_filter(
    belief: Floats, cell: int | None, first: int = 1,
    *, world: Integers, hit: float, miss: float, motion: Floats, robot: Robot,
) -> Generator[Start | Sense | Multiply | Normalise | Move, None, Outcome]:  # fmt: skip
    """`world` has each cell's kind, in rows that wrap round. The belief never uses the true `cell`."""
    for t in count(first):
        yield Start(t, belief, cell)
        z = robot.sense(t, cell)
        if z is None:
            break
        fits = world == z
        likelihood = np.where(fits, hit, miss)
        yield Sense(z, likelihood)

        joint = likelihood * belief
        yield Multiply(joint)

        evidence = joint.sum()
        if evidence == 0:
            return IMPOSSIBLE
        belief = joint / evidence
        yield Normalise(evidence, belief)

        u, cell = robot.drive(t, cell)
        moved = np.zeros_like(belief)
        for k, p in enumerate(motion):
            moved += p * shifted(belief, u, k)
        belief = moved
        yield Move(u, cell, belief)
    return USED_UP
