"""The states that descents have in common."""

from typing import NamedTuple

from algorithms.arrays import Floats, Integers
from algorithms.optimisers import Memory


class DescentStart(NamedTuple):
    t: int
    w: Floats
    memory: Memory


class Residuals(NamedTuple):
    r: Floats


class Pick(NamedTuple):
    i: int | Integers
    r: float | Floats


class Gradient(NamedTuple):
    g: Floats


class Update(NamedTuple):
    w: Floats
    rate: float
