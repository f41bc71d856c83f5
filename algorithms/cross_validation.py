"""Choosing a polynomial's degree: by k-fold cross-validation, and by bias and variance where the truth is known."""

from collections.abc import Callable, Generator
from itertools import count
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.outcome import Outcome
from algorithms.polynomials import fit, predict, residuals


class Start(NamedTuple):
    t: int
    w: Floats
    scores: Floats  # of the latest degree's folds so far
    table: Floats  # a row of scores for each finished degree


class Hold(NamedTuple):
    degree: int
    fold: int


class Fit(NamedTuple):
    w: Floats


class Score(NamedTuple):
    r: Floats
    score: float
    scores: Floats


class Average(NamedTuple):
    table: Floats
    errors: Floats


class Choose(NamedTuple):
    best: int
    w: Floats


class Test(NamedTuple):
    r: Floats
    test_error: float


def cross_validation(
    x: Floats, y: Floats, w: Floats, scores: Floats, table: Floats, first: int = 1,
    *, fold: Integers, k: int, degree: int, x_test: Floats, y_test: Floats,
) -> Generator[Start | Hold | Fit | Score | Average | Choose | Test, None, Outcome]:  # fmt: skip
    """An iteration is one fold at one degree.

    `fold` has each point's, counted from 0.
    x may have been rescaled.
    """
    last = k * (degree + 1)
    for t in count(first):
        yield Start(t, w, scores, table)
        d, j = divmod(min(t, last) - 1, k)
        held = fold == j
        yield Hold(d, j)

        w = fit(x[~held], y[~held], d)
        yield Fit(w)

        r = residuals(x[held], y[held], w)
        score = (r**2).mean()
        scores = np.append(scores[:j], score)
        yield Score(r, score, scores)

        if j == k - 1:
            table = np.vstack([table[:d], scores])
            errors = table.mean(axis=1)
            yield Average(table, errors)
            if d == degree:
                break

    best = int(errors.argmin())
    w = fit(x, y, best)
    yield Choose(best, w)

    if len(y_test):
        r = residuals(x_test, y_test, w)
        yield Test(r, (r**2).mean())
    return Outcome("finished", "")


class SampleStart(NamedTuple):
    t: int
    w: Floats
    curves: Floats  # the latest degree's fits so far: a row for each sample, and a column for each place
    parts: Floats  # bias², variance and noise, for each finished degree


class Draw(NamedTuple):
    degree: int
    sample: int
    y: Floats


class Refit(NamedTuple):
    w: Floats
    curves: Floats


class Split(NamedTuple):
    bias2: float
    variance: float
    parts: Floats


def bias_and_variance(
    x: Floats, w: Floats, curves: Floats, parts: Floats, first: int = 1,
    *, draw: Callable[[int], Floats], samples: int, degree: int, places: Floats, truth: Floats, noise: float,
) -> Generator[SampleStart | Draw | Refit | Split, None, Outcome]:  # fmt: skip
    """An iteration is one sample at one degree.

    `truth` is the true curve at `places`; `noise` is σ².
    """
    last = samples * (degree + 1)
    for t in count(first):
        yield SampleStart(t, w, curves, parts)
        d, j = divmod(min(t, last) - 1, samples)
        y = draw(j)
        yield Draw(d, j, y)

        w = fit(x, y, d)
        curve = predict(places, w)
        curves = np.vstack([curves[:j], curve])
        yield Refit(w, curves)

        if j == samples - 1:
            average = curves.mean(axis=0)
            bias2 = np.mean((average - truth) ** 2)
            variance = np.mean((curves - average) ** 2)
            row = [bias2, variance, noise]
            parts = np.vstack([parts[:d], row])
            yield Split(bias2, variance, parts)
            if d == degree:
                break
    return Outcome("finished", "")
