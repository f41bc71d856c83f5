"""Which columns can be worked out from others, in words."""

from collections.abc import Sequence

import numpy as np

from viz.engine.numbers import counted
from viz.kit.working.phrases import and_joined
from viz.lessons.multiple_regression.problem import Problem

ALMOST_DEPENDENT = 1e6  # the steepest curvature over the flattest, in standardised units
_INVOLVED = 1e-6  # a column's part in a direction of length 1
_MUCH_INVOLVED = 0.1  # as a share of the greatest part
_MOST_NAMED = 6
_NOT_UNIQUE = "So the weights are not unique: others fit just as well."


def not_unique(problem: Problem) -> str:
    """Nothing, if just one fit is the best."""
    level, names = problem.solution.level, problem.raw.names
    if not level.size:
        return ""
    if problem.n <= problem.inputs:
        numbers = f"{counted(problem.inputs, 'weight')} and a bias"
        return f"{counted(problem.n, 'training point')} cannot fix {numbers}. {_NOT_UNIQUE}"
    involved = np.flatnonzero(np.linalg.norm(level[:-1], axis=1) > _INVOLVED).tolist()
    constant = [names[j] for j in involved if _is_constant(problem, j)]
    dependent = [names[j] for j in involved if not _is_constant(problem, j)]
    reasons = []
    if dependent:
        rest = "other" if len(dependent) == 2 else "others"
        reasons.append(f"{_subject(dependent)} dependent: one can be worked out from the {rest}.")
    if constant:
        where = " in the training rows" if problem.held_count else ""
        reasons.append(f"{_subject(constant)} constant{where}, which adds nothing to the bias.")
    return " ".join([*reasons, _NOT_UNIQUE])


def barely_fixed(problem: Problem) -> str:
    """Nothing, unless some columns are all but dependent, and no penalty makes up for it."""
    steep = problem.solution.steep
    _, singular, directions = np.linalg.svd(steep, full_matrices=False)
    if problem.ridge or singular[0] ** 2 <= ALMOST_DEPENDENT * singular[-1] ** 2:
        return ""
    parts = np.abs(directions[-1, :-1])
    names = [problem.raw.names[j] for j in np.flatnonzero(parts >= _MUCH_INVOLVED * parts.max())]
    how = "dependent" if len(names) > 1 else "constant"
    return f"{_subject(names)} almost {how}, so very different weights fit almost as well."


def _is_constant(problem: Problem, column: int) -> bool:
    R = problem.split.training.R
    values, ones = R[:, column], R[:, -1]
    return bool(np.linalg.norm(values - ones * (values @ ones) / problem.n) <= _INVOLVED * problem.n**0.5)


def _subject(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"]
    if len(names) == 1:
        return f"The column {names[0]} is"
    return f"The columns {and_joined(names)} are"
