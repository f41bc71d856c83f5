"""What a finished cross-validation says of its choice, and of the test."""

import numpy as np

from algorithms.arrays import Floats
from viz.engine.numbers import counted, short, telling_apart


def _as_good_as_the_best(table: Floats) -> list[int]:
    """The degrees within one standard error of the best, which is among them."""
    errors = table.mean(axis=1)
    doubt = table[errors.argmin()].std(ddof=1) / np.sqrt(table.shape[1])
    return [degree for degree, error in enumerate(errors) if not error > errors.min() + doubt]


def verdict_on_choice(table: Floats) -> str:
    errors = table.mean(axis=1)
    best = int(errors.argmin())
    words = f"Degree {best} has the least validation error, {short(errors[best])}."
    simplest = _as_good_as_the_best(table)[0]
    if simplest < best:
        words += f" Degree {simplest} is simpler, and its {short(errors[simplest])} is as good"
        words += ", given how much the folds differ."
    elif best == len(errors) - 1:
        words += " No higher degree was tried."
    return words


def verdict_on_test(table: Floats, test_error: float, count: int) -> str:
    errors = table.mean(axis=1)
    best = int(errors.argmin())
    validation, test = telling_apart(errors[best], test_error)
    if validation == test:
        return f"Degree {best} was chosen. Its validation error and its test error are both {test}."
    words = f"Degree {best} was chosen with a validation error of {validation}, and its test error is {test}."
    # A winner with no close rival would have won without luck.
    if test_error > errors[best] and len(_as_good_as_the_best(table)) > 1:
        return f"{words} The least of several close scores tends to be a lucky one, so report the test error."
    return f"{words} Report the test error, though a score on {counted(count, 'test point')} has some chance in it."
