"""Stochastic gradient descent: fit y = mx + c from one point, or a few, at a time."""

from collections.abc import Callable, Iterator
from itertools import count

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.descent import Pick
from algorithms.gradient_descent import Gradient, OptimiserStart, Start, Update
from algorithms.optimisers import Direction, Memory, Optimiser


def sgd(
    x: Floats, y: Floats, m: float, c: float, first: int = 1,
    *, eta: float, decay: float = 0, pick: Callable[[int], int],
) -> Iterator[Start | Pick | Gradient | Update]:  # fmt: skip
    """One point an iteration."""
    for t in count(first):
        yield Start(t, m, c)
        i = pick(t)
        r = y[i] - m * x[i] - c
        yield Pick(i, r)

        dm = -2 * x[i] * r
        dc = -2 * r
        yield Gradient(dm, dc)

        rate = eta / (1 + decay * (t - 1))
        m = m - rate * dm
        c = c - rate * dc
        yield Update(m, c, rate)


def minibatch_sgd(
    x: Floats, y: Floats, m: float, c: float, first: int = 1,
    *, eta: float, decay: float = 0, pick: Callable[[int], Integers],
) -> Iterator[Start | Pick | Gradient | Update]:  # fmt: skip
    """A batch of points an iteration. Its gradient is the sum over the batch."""
    for t in count(first):
        yield Start(t, m, c)
        i = pick(t)
        r = y[i] - m * x[i] - c
        yield Pick(i, r)

        dm = -2 * np.dot(x[i], r)
        dc = -2 * r.sum()
        yield Gradient(dm, dc)

        rate = eta / (1 + decay * (t - 1))
        m = m - rate * dm
        c = c - rate * dc
        yield Update(m, c, rate)


def sgd_with_optimiser(
    x: Floats, y: Floats, m: float, c: float, memory: Memory, first: int = 1,
    *, eta: float, decay: float = 0, pick: Callable[[int], Integers], optimiser: Optimiser,
) -> Iterator[OptimiserStart | Pick | Gradient | Direction | Update]:  # fmt: skip
    """A batch an iteration, with an optimiser to choose the direction."""
    for t in count(first):
        yield OptimiserStart(t, m, c, memory)
        i = pick(t)
        r = y[i] - m * x[i] - c
        yield Pick(i, r)

        dm = -2 * np.dot(x[i], r)
        dc = -2 * r.sum()
        yield Gradient(dm, dc)

        g = np.array([dm, dc])
        d, memory = optimiser(g, memory, t)
        yield Direction(d, memory)

        rate = eta / (1 + decay * (t - 1))
        m = m - rate * d[0]
        c = c - rate * d[1]
        yield Update(m, c, rate)
