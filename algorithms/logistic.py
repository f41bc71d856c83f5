"""From a classifier's scores to probabilities, and the loss of those."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.reading import worth_reading

_CHUNK = 16_384  # rows that stay in the processor's cache
_FACTORS = 256  # each is at most 2, so their product cannot overflow


@worth_reading
def sigmoid(z: Floats) -> Floats:
    # Below −700, exp(−z) would overflow.
    return 1 / (1 + np.exp(-np.maximum(z, -700)))


@worth_reading
def softmax(z: Floats) -> Floats:
    # Less the top score: the same answer, with no overflow.
    e = np.exp(z - z.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


@worth_reading
def cross_entropy(z: Floats, y: Floats) -> Floats:
    # −ln p where y is 1, and −ln(1 − p) where y is 0.
    # It uses z, since p can round to 0 or 1.
    wrong_by = (1 - 2 * y) * z
    return np.maximum(wrong_by, 0) + np.log1p(np.exp(-abs(z)))


@worth_reading
def mean_cross_entropy(z: Floats, y: Floats) -> float:
    if len(z) < 10_000:
        return cross_entropy(z, y).mean()
    return _long_total(z, y) / len(z)


def _long_total(z: Floats, y: Floats) -> float:
    """Logarithms are slow, so it multiplies a few hundred terms together, and takes the logarithm of that."""
    total = 0.0
    for first in range(0, len(z), _CHUNK):
        scores, odds = z[first : first + _CHUNK], np.zeros(_CHUNK)
        sizes = np.abs(scores)
        np.exp(-sizes, out=odds[: len(scores)])
        odds += 1
        total += np.log(odds.reshape(_FACTORS, -1).prod(axis=0)).sum()
        total += sizes @ ((scores > 0) != y[first : first + _CHUNK])  # those on the wrong side
    return total


@worth_reading
def softmax_cross_entropy(z: Floats, y: Floats) -> Floats:
    # −ln p of each point's own class.
    # It uses z, since p can round to 0.
    z = z - z.max(axis=1, keepdims=True)
    return np.log(np.exp(z).sum(axis=1)) - (y * z).sum(axis=1)
