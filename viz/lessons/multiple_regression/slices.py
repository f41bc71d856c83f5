"""The error over a fit's first two numbers, where that tells the whole story."""

from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats
from viz.engine.remembered import remembered
from viz.lessons.multiple_regression.model import MultipleRegression

_CENTRED = 0.3  # a mean, in standard deviations


class Slice(NamedTuple):
    centre: Floats
    shape: Floats  # takes the unit circle to the contour that is 1 above the least
    least: float


@remembered
def has_surface(lesson: MultipleRegression) -> bool:
    """With one input, there are only w and b. With two that are centred, b hardly affects the best weights."""
    problem = lesson.origin.problem
    if problem.inputs > 2 or problem.solution.level.size or lesson.problem.solution.level.size:
        return False
    centred = np.abs(problem.standard.origin[:-1]) <= _CENTRED * problem.standard.scale[:-1]
    return problem.inputs == 1 or problem.standardised or bool(centred.all())


@remembered
def slice_of(lesson: MultipleRegression) -> Slice:
    """In working units, with any penalty. With two inputs, b is at its best."""
    problem, optimum = lesson.problem, lesson.descent.objective.optimum
    assert optimum
    rows = np.vstack([problem.R, np.sqrt(problem.ridge) * np.eye(problem.inputs + 1)[:-1]])
    _, singular, directions = np.linalg.svd(rows[:, :2], full_matrices=False)
    shape = directions.T / np.maximum(singular, 1e-16 * singular[0])
    return Slice(problem.best(lesson.first_fit)[:2], shape, optimum.loss / float(problem.units.scale[-1]) ** 2)
