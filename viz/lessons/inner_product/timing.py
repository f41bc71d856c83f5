"""A Python loop against np.dot, timed on this computer. No timing goes into a run, so traces and demos repeat."""

from collections.abc import Callable
from functools import cache
from time import perf_counter
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats
from algorithms.draws import stream
from viz.engine.errors import check_in
from viz.engine.numbers import short

LENGTHS = (1, 10, 100, 1000, 10_000, 100_000)
_SECONDS_EACH, _FEWEST_TRIES = 0.03, 3  # for one method at one length
_SHORTEST_TRY = 1e-4  # seconds, so that reading the clock is no part of what is measured


class Timings(NamedTuple):
    """The seconds for one inner product, at each of the lengths."""

    loop: Floats
    dot: Floats

    @property
    def speedup(self) -> float:
        """At the greatest length."""
        return float(self.loop[-1] / self.dot[-1])


def by_loop(a: Floats, b: Floats) -> float:
    total = 0.0
    for k in range(len(a)):
        total += a[k] * b[k]
    return total


@cache
def timings() -> Timings:
    """Measured once, and kept until steplab closes."""
    a, b = stream(0).rand(2, LENGTHS[-1])
    loop, dot = (np.array([least_seconds(method, a[:n], b[:n]) for n in LENGTHS]) for method in (by_loop, np.dot))
    return Timings(loop, dot)


def least_seconds(method: Callable[[Floats, Floats], object], a: Floats, b: Floats) -> float:
    """The quickest try is the one that other programs disturbed least."""
    deadline, calls, tries = perf_counter() + _SECONDS_EACH, 1, list[float]()
    while len(tries) < _FEWEST_TRIES or perf_counter() < deadline:
        check_in()
        began = perf_counter()
        for _ in range(calls):
            method(a, b)
        took = perf_counter() - began
        if took < _SHORTEST_TRY:
            calls *= 2
        else:
            tries.append(took / calls)
    return min(tries)


def duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{short(seconds * 1e6, 2)} µs"
    return f"{short(seconds * 1e3, 2)} ms"
