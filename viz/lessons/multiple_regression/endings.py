"""What is said when multiple regression arrives, and what to try when it crawls."""

import numpy as np

from viz.engine.history import Measures
from viz.engine.numbers import rounded, short
from viz.kit.descent.remedies import Remedy
from viz.lessons.multiple_regression.dependence import barely_fixed
from viz.lessons.multiple_regression.problem import Problem

_AFRESH = {"optimiser": None, "beta": None, "eta": None}


def arrival_text(problem: Problem, equation: str, measures: Measures) -> str:
    which = "a" if problem.solution.level.size else "the"
    text = f"This is {which} {'ridge' if problem.ridge else 'least-squares'} {problem.shape}"
    if equation:
        text += f", {equation}"
    text += f", with E = {short(measures['error'])}."
    if problem.held_count:
        training, held = short(measures["training_mean"]), short(measures["held_out_mean"])
        text += f" Per point, that is {training}, against {held} on the held-out points."
    return text


def remedies_for(problem: Problem, noisy: bool) -> list[Remedy]:
    if not problem.standardised:
        why = "The columns are on different scales, or far from 0, so it has to crawl along a narrow valley."
        return [Remedy({"standardise": True, **_AFRESH}, why if problem.is_narrow else "")]
    if not problem.is_narrow or noisy:
        return []
    cause = "The ridge is very strong" if problem.ridge_narrows else "The columns are much alike"
    alike = f"{cause}, so it has to crawl along a narrow valley."
    remedies = [Remedy({**_AFRESH, "optimiser": "momentum"}, alike)]
    if barely_fixed(problem):
        remedies.append(Remedy({**_AFRESH, "ridge": some_ridge(problem)}, alike))
    return remedies


def some_ridge(problem: Problem) -> float:
    """Enough to choose among fits that are as good, and to change a well fixed weight by about 1%."""
    return rounded(0.01 * problem.n * float(np.square(problem.units.spread[:-1]).mean() or 1.0), 1)
