"""Logistic regression: p = sigmoid(w·x + b), by descent on the mean cross-entropy plus λ‖w‖²/2."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.logistic import mean_cross_entropy, sigmoid, softmax, softmax_cross_entropy
from algorithms.optimisers import Direction, Memory, Optimiser

Bias = float | Floats  # with more than two classes, each has a bias, and a row of w


class Start(NamedTuple):
    t: int
    w: Floats
    b: Bias


class OptimiserStart(NamedTuple):
    t: int
    w: Floats
    b: Bias
    memory: Memory


class Pick(NamedTuple):
    i: Integers


class Score(NamedTuple):
    z: Floats


class Probability(NamedTuple):
    p: Floats


class Loss(NamedTuple):
    loss: float


class Gradient(NamedTuple):
    dw: Floats
    db: Bias


class Update(NamedTuple):
    w: Floats
    b: Bias


def logistic_regression(
    X: Floats, y: Floats, w: Floats, b: float, first: int = 1, *, eta: float, ridge: float = 0
) -> Iterator[Start | Score | Probability | Loss | Gradient | Update]:
    """Two classes. X has a row for each point, and each y is 0 or 1."""
    for t in count(first):
        yield Start(t, w, b)
        z = X @ w + b
        yield Score(z)

        p = sigmoid(z)
        yield Probability(p)

        loss = mean_cross_entropy(z, y)
        yield Loss(loss)

        dw = (p - y) @ X / len(y)
        db = (p - y).mean()
        dw = dw + ridge * w
        yield Gradient(dw, db)

        w = w - eta * dw
        b = b - eta * db
        yield Update(w, b)


def softmax_regression(
    X: Floats, y: Floats, w: Floats, b: Floats, first: int = 1, *, eta: float, ridge: float = 0
) -> Iterator[Start | Score | Probability | Loss | Gradient | Update]:
    """More classes. w has a row for each, and y a column, which is 1 for that class's points."""
    for t in count(first):
        yield Start(t, w, b)
        z = X @ w.T + b
        yield Score(z)

        p = softmax(z)
        yield Probability(p)

        loss = softmax_cross_entropy(z, y).mean()
        yield Loss(loss)

        dw = (p - y).T @ X / len(y)
        db = (p - y).mean(axis=0)
        dw = dw + ridge * w
        yield Gradient(dw, db)

        w = w - eta * dw
        b = b - eta * db
        yield Update(w, b)


def logistic_sgd(
    X: Floats, y: Floats, w: Floats, b: Bias, memory: Memory, first: int = 1,
    *, eta: float, ridge: float = 0, decay: float = 0,
    squash: Callable[[Floats], Floats], losses: Callable[[Floats, Floats], Floats],
    pick: Callable[[int], Integers] | None = None, optimiser: Optimiser | None = None,
) -> Iterator[OptimiserStart | Pick | Score | Probability | Loss | Gradient | Direction | Update]:  # fmt: skip
    """Either of those, with batches, decay or an optimiser. squash is the sigmoid or the softmax."""
    for t in count(first):
        yield OptimiserStart(t, w, b, memory)
        Xi, yi = X, y
        if pick:
            i = pick(t)
            Xi, yi = X[i], y[i]
            yield Pick(i)

        z = Xi @ w.T + b
        yield Score(z)

        p = squash(z)
        yield Probability(p)

        loss = losses(z, yi).mean()
        yield Loss(loss)

        dw = (p - yi).T @ Xi / len(yi)
        db = (p - yi).mean(axis=0)
        dw = dw + ridge * w
        yield Gradient(dw, db)

        if optimiser:
            g = joined(dw, db)
            d, memory = optimiser(g, memory, t)
            dw, db = parted(d, w.shape)
            yield Direction(d, memory)

        rate = eta / (1 + decay * (t - 1))
        w = w - rate * dw
        b = b - rate * db
        yield Update(w, b)


def joined(w: Floats, b: Bias) -> Floats:
    """The weights and then the biases, in one flat array."""
    return np.append(w, b)


def parted(flat: Floats, shape: tuple[int, ...]) -> tuple[Floats, Bias]:
    """The reverse, given the shape of w."""
    if len(shape) == 1:
        return flat[:-1], float(flat[-1])
    return flat[: -shape[0]].reshape(shape), flat[-shape[0] :]
