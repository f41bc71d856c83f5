"""Gradient descent: fit y = mx + c by stepping downhill on E = Σ(y − mx − c)²."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats
from algorithms.descent import Residuals
from algorithms.optimisers import Direction, Memory, Optimiser


class Start(NamedTuple):
    t: int
    m: float
    c: float


class Gradient(NamedTuple):
    dm: float
    dc: float


class Update(NamedTuple):
    m: float
    c: float
    rate: float


def gradient_descent(
    x: Floats, y: Floats, m: float, c: float, first: int = 1, *, eta: float
) -> Iterator[Start | Residuals | Gradient | Update]:
    """Every point has a say in every step."""
    for t in count(first):
        yield Start(t, m, c)
        r = y - m * x - c
        yield Residuals(r)

        dm = -2 * np.dot(x, r)
        dc = -2 * r.sum()
        yield Gradient(dm, dc)

        m = m - eta * dm
        c = c - eta * dc
        yield Update(m, c, eta)


class OptimiserStart(NamedTuple):
    t: int
    m: float
    c: float
    memory: Memory


def descent_with_optimiser(
    x: Floats, y: Floats, m: float, c: float, memory: Memory, first: int = 1,
    *, eta: float, optimiser: Optimiser,
) -> Iterator[OptimiserStart | Residuals | Gradient | Direction | Update]:  # fmt: skip
    """The same, with an optimiser to choose the direction."""
    for t in count(first):
        yield OptimiserStart(t, m, c, memory)
        r = y - m * x - c
        yield Residuals(r)

        dm = -2 * np.dot(x, r)
        dc = -2 * r.sum()
        yield Gradient(dm, dc)

        g = np.array([dm, dc])
        d, memory = optimiser(g, memory, t)
        yield Direction(d, memory)

        m = m - eta * d[0]
        c = c - eta * d[1]
        yield Update(m, c, eta)
