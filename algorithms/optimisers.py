"""Ways to turn a gradient into a direction. Every descent then takes the step −η × direction."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats
from algorithms.reading import worth_reading

MOMENTUM = 0.9  # the usual β
RMS_MEMORY = 0.9
ADAM_MEMORY = 0.999
EPSILON = 1e-8


class Memory(NamedTuple):
    """What an optimiser keeps of past gradients. It starts at zero."""

    v: Floats  # their running total or mean
    s: Floats  # the running total or mean of their squares


class Direction(NamedTuple):
    d: Floats
    memory: Memory


Optimiser = Callable[[Floats, Memory, int], tuple[Floats, Memory]]


def blank_memory(size: int) -> Memory:
    return Memory(np.zeros(size), np.zeros(size))


@worth_reading
def plain(g: Floats, memory: Memory, t: int) -> tuple[Floats, Memory]:
    return g, memory


@worth_reading
def momentum(g: Floats, memory: Memory, t: int, beta: float = MOMENTUM) -> tuple[Floats, Memory]:
    v = beta * memory.v + g
    return v, Memory(v, memory.s)


@worth_reading
def nesterov(g: Floats, memory: Memory, t: int, beta: float = MOMENTUM) -> tuple[Floats, Memory]:
    v = beta * memory.v + g
    return g + beta * v, Memory(v, memory.s)


@worth_reading
def adagrad(g: Floats, memory: Memory, t: int) -> tuple[Floats, Memory]:
    s = memory.s + g**2
    return g / (np.sqrt(s) + EPSILON), Memory(memory.v, s)


@worth_reading
def rmsprop(g: Floats, memory: Memory, t: int) -> tuple[Floats, Memory]:
    s = RMS_MEMORY * memory.s + (1 - RMS_MEMORY) * g**2
    return g / (np.sqrt(s) + EPSILON), Memory(memory.v, s)


@worth_reading
def adam(g: Floats, memory: Memory, t: int, beta: float = MOMENTUM) -> tuple[Floats, Memory]:
    v = beta * memory.v + (1 - beta) * g
    s = ADAM_MEMORY * memory.s + (1 - ADAM_MEMORY) * g**2
    v_hat = v / (1 - beta**t)
    s_hat = s / (1 - ADAM_MEMORY**t)
    return v_hat / (np.sqrt(s_hat) + EPSILON), Memory(v, s)


OPTIMISERS: dict[str, Callable[..., tuple[Floats, Memory]]] = {
    f.__name__: f for f in (plain, momentum, nesterov, adagrad, rmsprop, adam)
}
