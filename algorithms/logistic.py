"""From a classifier's scores to probabilities, and the loss of those."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.reading import worth_reading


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
def softmax_cross_entropy(z: Floats, y: Floats) -> Floats:
    # −ln p of each point's own class.
    # It uses z, since p can round to 0.
    z = z - z.max(axis=1, keepdims=True)
    return np.log(np.exp(z).sum(axis=1)) - (y * z).sum(axis=1)
