"""What a finished cross-validation says of its choice, and of the test."""

import numpy as np

from algorithms.arrays import Floats
from viz.engine.numbers import counted, short, telling_apart


def verdict_on_choice(table: Floats) -> str:
    """A simpler degree is named if it is within one standard error of the best."""
    errors = table.mean(axis=1)
    best = int(errors.argmin())
    words = f"Degree {best} has the least validation error, {short(errors[best])}."
    doubt = table[best].std(ddof=1) / np.sqrt(table.shape[1])
    simplest = int(np.argmax(errors <= errors[best] + doubt))
    if simplest < best:
        words += f" Degree {simplest} is simpler, and its {short(errors[simplest])} is as good"
        words += ", given how much the folds differ."
    return words


def verdict_on_test(errors: Floats, test_error: float, count: int) -> str:
    best = int(errors.argmin())
    validation, test = telling_apart(errors[best], test_error)
    if validation == test:
        return f"Degree {best} was chosen. Its validation error and its test error are both {test}."
    words = f"Degree {best} was chosen with a validation error of {validation}, and its test error is {test}."
    if len(errors) == 1:
        return f"{words} With only one degree to choose from, the choice flattered nothing."
    if test_error > errors[best]:
        return f"{words} The least of {len(errors)} scores tends to be a lucky one, so report the test error."
    points = counted(count, "test point")
    return f"{words} The winning score did not flatter this time. A score on {points} has luck in it too."
