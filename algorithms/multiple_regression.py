"""Multiple regression: fit ŷ = w·x + b by stepping downhill on E = Σ(y − ŷ)², plus λ‖w‖² for ridge."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.descent import Residuals
from algorithms.optimisers import Direction, Memory, Optimiser


class Start(NamedTuple):
    t: int
    w: Floats
    b: float


class OptimiserStart(NamedTuple):
    t: int
    w: Floats
    b: float
    memory: Memory


class Pick(NamedTuple):
    i: Integers


class Prediction(NamedTuple):
    y_hat: Floats


class Gradient(NamedTuple):
    dw: Floats
    db: float


class Update(NamedTuple):
    w: Floats
    b: float


def multiple_regression(
    X: Floats, y: Floats, w: Floats, b: float, first: int = 1, *, eta: float, ridge: float = 0
) -> Iterator[Start | Prediction | Residuals | Gradient | Update]:
    """X has a row for each point, and a column for each input."""
    for t in count(first):
        yield Start(t, w, b)
        y_hat = X @ w + b
        yield Prediction(y_hat)

        r = y - y_hat
        yield Residuals(r)

        dw = -2 * (X.T @ r)
        db = -2 * r.sum()
        dw = dw + 2 * ridge * w
        yield Gradient(dw, db)

        w = w - eta * dw
        b = b - eta * db
        yield Update(w, b)


def regression_sgd(
    X: Floats, y: Floats, w: Floats, b: float, memory: Memory, first: int = 1,
    *, eta: float, ridge: float = 0, decay: float = 0,
    pick: Callable[[int], Integers] | None = None, optimiser: Optimiser | None = None,
) -> Iterator[OptimiserStart | Pick | Prediction | Residuals | Gradient | Direction | Update]:  # fmt: skip
    """The same, with batches, decay or an optimiser. A batch bears its share of the penalty."""
    for t in count(first):
        yield OptimiserStart(t, w, b, memory)
        Xi, yi = X, y
        if pick:
            i = pick(t)
            Xi, yi = X[i], y[i]
            yield Pick(i)

        y_hat = Xi @ w + b
        yield Prediction(y_hat)

        r = yi - y_hat
        yield Residuals(r)

        share = len(yi) / len(y)
        dw = -2 * (Xi.T @ r)
        db = -2 * r.sum()
        dw = dw + 2 * share * ridge * w
        yield Gradient(dw, db)

        if optimiser:
            g = np.append(dw, db)
            d, memory = optimiser(g, memory, t)
            dw, db = d[:-1], d[-1]
            yield Direction(d, memory)

        rate = eta / (1 + decay * (t - 1))
        w = w - rate * dw
        b = b - rate * db
        yield Update(w, b)
