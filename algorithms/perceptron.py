"""The perceptron: predict sign(w·x + b), and move w and b whenever a prediction is wrong."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from algorithms.arrays import Flags, Floats
from algorithms.separation import count_mistakes, mistakes


class Start(NamedTuple):
    t: int
    w: Floats
    b: float
    updates: int


class Pick(NamedTuple):
    i: int


class Test(NamedTuple):
    i: int
    score: float


class Update(NamedTuple):
    w: Floats
    b: float


def perceptron(
    X: Floats, y: Floats, w: Floats, b: float, updates: int = 0, first: int = 1,
    *, eta: float, pick: Callable[[int], int],
) -> Iterator[Start | Pick | Test | Update]:  # fmt: skip
    """One point an iteration. X has a row for each point, and y is +1 or −1."""
    for t in count(first):
        yield Start(t, w, b, updates)
        i = pick(t)
        yield Pick(i)

        score = w @ X[i] + b
        yield Test(i, score)

        if y[i] * score <= 0:
            w = w + eta * y[i] * X[i]
            b = b + eta * y[i]
            updates += 1
            yield Update(w, b)


class Best(NamedTuple):
    w: Floats
    b: float
    errors: int


class PocketStart(NamedTuple):
    t: int
    w: Floats
    b: float
    updates: int
    best: Best


class Pocket(NamedTuple):
    errors: int
    best: Best


def pocket_perceptron(
    X: Floats, y: Floats, w: Floats, b: float, updates: int, best: Best, first: int = 1,
    *, eta: float, pick: Callable[[int], int],
) -> Iterator[PocketStart | Pick | Test | Update | Pocket]:  # fmt: skip
    """The perceptron, keeping the best weights so far in its pocket."""
    for t in count(first):
        yield PocketStart(t, w, b, updates, best)
        i = pick(t)
        yield Pick(i)

        score = w @ X[i] + b
        yield Test(i, score)

        if y[i] * score <= 0:
            w = w + eta * y[i] * X[i]
            b = b + eta * y[i]
            updates += 1
            yield Update(w, b)

            errors = count_mistakes(X, y, w, b)
            if errors < best.errors:
                best = Best(w.copy(), b, errors)
            yield Pocket(errors, best)


class Mistakes(NamedTuple):
    wrong: Flags


class Gradient(NamedTuple):
    dw: Floats
    db: float


def batch_perceptron(
    X: Floats, y: Floats, w: Floats, b: float, updates: int = 0, first: int = 1, *, eta: float
) -> Iterator[Start | Mistakes | Gradient | Update]:
    """Gradient descent on E = −Σ y(w·x + b), summed over the wrong points."""
    for t in count(first):
        yield Start(t, w, b, updates)
        wrong = mistakes(X, y, w, b)
        yield Mistakes(wrong)

        dw = -(y * wrong) @ X
        db = -(y * wrong).sum()
        yield Gradient(dw, db)

        w = w - eta * dw
        b = b - eta * db
        updates += 1
        yield Update(w, b)
