"""The running mean and variance of a stream of samples, by Welford's update, which loses no digits."""

from collections.abc import Generator
from itertools import count
from typing import NamedTuple

from algorithms.arrays import Floats
from algorithms.outcome import Outcome


class Start(NamedTuple):
    t: int
    n: int
    mean: float
    S: float  # Σ(x − mean)²


class Draw(NamedTuple):
    x: Floats


class Mean(NamedTuple):
    pull: float  # Σ(x − old mean) over the batch
    mean: float


class Variance(NamedTuple):
    n: int
    added: float  # the batch's part of S
    S: float
    variance: float


def batch_size(n: int) -> int:
    """One at a time at first, then 2, 5, 10, 20, 50… at once, so that n passes through round numbers."""
    decade = 10 ** (len(str(n)) - 1)
    tenths = next(multiple for multiple in (2, 5, 10) if n < multiple * decade)
    return max(1, tenths * decade // 10)


def moments(
    samples: Floats, n: int = 0, mean: float = 0.0, S: float = 0.0, first: int = 1
) -> Generator[Start | Draw | Mean | Variance, None, Outcome]:
    """The variance divides by n. It equals mean(x²) − mean², but never subtracts two large numbers."""
    for t in count(first):
        yield Start(t, n, mean, S)
        x = samples[n : n + batch_size(n)]
        n = n + len(x)
        yield Draw(x)

        old = mean
        pull = (x - old).sum()
        mean = old + pull / n
        yield Mean(pull, mean)

        added = (x - old) @ (x - mean)
        S = S + added
        yield Variance(n, added, S, S / n)

        if n == len(samples):
            break
    return Outcome("finished", "")
