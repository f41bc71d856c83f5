"""How well scores fit the classes of some rows."""

import math
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.logistic import cross_entropy, mean_cross_entropy, sigmoid, softmax, softmax_cross_entropy
from viz.kit.classifier.problem import Rows, Scorer

_CHUNK = 32_768  # rows that stay in the processor's cache


class Assessment(NamedTuple):
    loss: float  # the mean cross-entropy, with no penalty
    confusion: Integers  # a row for each true class, and a column for each predicted one

    @property
    def accuracy(self) -> float:
        return int(self.confusion.trace()) / int(self.confusion.sum())


def scores_of(scorer: Scorer, X: Floats) -> Floats:
    """Flat for two classes, whichever way the scorer gives them."""
    z = scorer(X)
    return z[:, 0] if z.ndim == 2 and z.shape[1] == 1 else z


def probabilities(z: Floats) -> Floats:
    return sigmoid(z) if z.ndim == 1 else softmax(z)


def losses(z: Floats, classes: Integers) -> Floats:
    """Each row's cross-entropy."""
    if z.ndim == 1:
        return cross_entropy(z, classes.astype(float))
    return softmax_cross_entropy(z, np.eye(z.shape[1])[classes])


def score_at(probability: float) -> float:
    """The score that the sigmoid turns into this."""
    return math.log(probability / (1 - probability))


def predictions(z: Floats, threshold: float = 0.5) -> Integers:
    """Class 1 where p is at least the threshold; or, among more classes, the first with the top score."""
    return (z >= score_at(threshold)).view(np.uint8) if z.ndim == 1 else z.argmax(axis=1)


def assess(scorer: Scorer, rows: Rows, threshold: float = 0.5) -> Assessment:
    k = 2 if rows.y.ndim == 1 else rows.y.shape[1]
    total, counts = 0.0, np.zeros(k * k, np.int64)
    for first in range(0, len(rows.X), _CHUNK):
        part = slice(first, first + _CHUNK)
        z = scores_of(scorer, rows.X[part])
        y, cells = rows.y[part], rows.classes[part] * k + predictions(z, threshold)
        if k == 2:
            total += float(mean_cross_entropy(z, y)) * len(z)
            counts += [np.count_nonzero(cells == cell) for cell in range(4)]  # far quicker than bincount
        else:
            total += float(softmax_cross_entropy(z, y).sum())
            counts += np.bincount(cells, minlength=k * k)
    return Assessment(total / len(rows.X), counts.reshape(k, k))
