"""Descent on any function f(x, y): feel the slope, step against it, and repeat."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats
from algorithms.draws import stream
from algorithms.optimisers import Direction, Memory, Optimiser

Slopes = Callable[[float, float], tuple[float, float]]  # df/dx and df/dy at a place
Draw = Callable[[int], tuple[float, float]]  # an iteration's two random numbers

_DRAWS_PER_BLOCK = 1024


class Start(NamedTuple):
    t: int
    x: float
    y: float


class Gradient(NamedTuple):
    dx: float
    dy: float


class Noise(NamedTuple):
    a: float
    b: float
    dx: float
    dy: float


class Update(NamedTuple):
    x: float
    y: float


def descend(x: float, y: float, first: int = 1, *, gradient: Slopes, eta: float) -> Iterator[Start | Gradient | Update]:
    """It knows only the slope where it stands."""
    for t in count(first):
        yield Start(t, x, y)
        dx, dy = gradient(x, y)
        yield Gradient(dx, dy)

        x = x - eta * dx
        y = y - eta * dy
        yield Update(x, y)


def descend_with_noise(
    x: float, y: float, first: int = 1, *, gradient: Slopes, eta: float, noise: float, draw: Draw
) -> Iterator[Start | Gradient | Noise | Update]:
    """The slope is felt only roughly, as it is in stochastic descent."""
    for t in count(first):
        yield Start(t, x, y)
        dx, dy = gradient(x, y)
        yield Gradient(dx, dy)

        a, b = draw(t)
        dx = dx + noise * a
        dy = dy + noise * b
        yield Noise(a, b, dx, dy)

        x = x - eta * dx
        y = y - eta * dy
        yield Update(x, y)


class OptimiserStart(NamedTuple):
    t: int
    x: float
    y: float
    memory: Memory


def descend_with_optimiser(
    x: float, y: float, memory: Memory, first: int = 1,
    *, gradient: Slopes, eta: float, optimiser: Optimiser, noise: float, draw: Draw,
) -> Iterator[OptimiserStart | Gradient | Noise | Direction | Update]:  # fmt: skip
    """An optimiser chooses the direction."""
    for t in count(first):
        yield OptimiserStart(t, x, y, memory)
        dx, dy = gradient(x, y)
        yield Gradient(dx, dy)

        if noise:
            a, b = draw(t)
            dx = dx + noise * a
            dy = dy + noise * b
            yield Noise(a, b, dx, dy)

        g = np.array([dx, dy])
        d, memory = optimiser(g, memory, t)
        yield Direction(d, memory)

        x = x - eta * d[0]
        y = y - eta * d[1]
        yield Update(x, y)


def normal_pair(seed: int, t: int) -> tuple[float, float]:
    """Two standard normal draws for iteration t, to two decimal places, which suits a pencil."""
    block, place = divmod(t - 1, _DRAWS_PER_BLOCK)
    a, b = _normal_pairs(seed, block)[place].tolist()
    return a, b


@lru_cache(maxsize=16)
def _normal_pairs(seed: int, block: int) -> Floats:
    return stream(seed, block).standard_normal((_DRAWS_PER_BLOCK, 2)).round(2)
