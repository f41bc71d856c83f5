"""The inner product a·b: multiply and add term by term, then read it as a projection, an angle and a sign."""

import math
from collections.abc import Generator, Sequence
from fractions import Fraction
from typing import NamedTuple

from algorithms.outcome import Outcome


class Start(NamedTuple):
    t: int


class Multiply(NamedTuple):
    k: int
    term: float


class Add(NamedTuple):
    k: int
    total: float


class Project(NamedTuple):
    shadow: float  # how far b reaches along a


class Angle(NamedTuple):
    cosine: float
    radians: float


class Sign(NamedTuple):
    sign: int


def exact(number: float) -> Fraction:
    """The number as it is written, so that 0.3 × 0.6 − 0.9 × 0.2 is 0, as it is with a pencil."""
    return Fraction(str(number))


def length(vector: Sequence[float]) -> float:
    return math.hypot(*vector)


def tidy(cosine: float) -> float:
    """Rounding can leave the cosine of parallel vectors just either side of ±1."""
    return math.copysign(1, cosine) if abs(cosine) > 1 - 1e-15 else cosine


def inner_product(
    a: Sequence[float], b: Sequence[float], first: int = 1
) -> Generator[Start | Multiply | Add | Project | Angle | Sign, None, Outcome]:
    """The whole calculation is one iteration. A zero vector has no direction, and so no angle."""
    yield Start(first)
    total = exact(0)
    for k in range(len(a)):
        term = exact(a[k]) * exact(b[k])
        yield Multiply(k, float(term))

        total = total + term
        yield Add(k, float(total))

    if any(a) and any(b):
        shadow = total / length(a)
        yield Project(shadow)

        cosine = tidy(shadow / length(b))
        theta = math.acos(cosine)
        yield Angle(cosine, theta)

    sign = (total > 0) - (total < 0)
    yield Sign(sign)
    return Outcome("finished", "")
