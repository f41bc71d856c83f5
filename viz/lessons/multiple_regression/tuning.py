"""The descent that reaches least squares when nothing has been set."""

import math
from typing import NamedTuple

from algorithms.arrays import Floats
from algorithms.optimisers import MOMENTUM
from viz.engine.numbers import rounded
from viz.kit.descent.descent import Descent
from viz.kit.descent.settings import MOST_BETA
from viz.lessons.multiple_regression.problem import Problem
from viz.lessons.multiple_regression.settings import Settings

_SMALL = 100_000  # rows × inputs, for which a long run takes only seconds
_CRAWL, _CRAWL_IF_LARGE = 1000, 50  # the narrowness beyond which plain descent takes too long
_ROUND = 3  # below this narrowness, a gentle η still arrives soon, and makes a path worth watching
_GENTLE, _BOLD, _WITH_MOMENTUM = 0.12, 0.45, 0.9  # η, times the steepest curvature
_E_FOLDS = 30  # by which the distance to the best fit has to shrink, with some to spare
_SETTLING_BETA = 0.99
_USUAL_LIMIT, _LONGEST = 10_000, 300_000


class _Choices(NamedTuple):
    eta: float | None
    optimiser: str
    beta: float
    limit: int | None


def needs_momentum(problem: Problem, settings: Settings) -> bool:
    """Raw numbers and batches were asked for, so they get the plain rule, whose troubles they are there to show."""
    crawl = _CRAWL if problem.X.size <= _SMALL else _CRAWL_IF_LARGE
    return problem.standardised and settings.batch_size is None and problem.narrowness > crawl


def descent_for(problem: Problem, settings: Settings, first: Floats, seed: int) -> Descent:
    optimiser, beta = settings.optimiser or "plain", MOMENTUM
    boldness = _GENTLE if problem.narrowness < _ROUND or settings.batch_size else _BOLD
    shrinking = 2 * boldness / problem.narrowness  # in each iteration, along the flattest direction
    if settings.optimiser in (None, "momentum") and needs_momentum(problem, settings):
        optimiser, boldness = "momentum", _WITH_MOMENTUM
        # With this β, the flattest direction only just swings, which is as quickly as it can settle.
        push = 2 * boldness / problem.narrowness
        beta = min(round(1 - rounded(1 - (1 - math.sqrt(push)) ** 2, 1), 12), MOST_BETA)
        shrinking = min((1 - beta) / 2, push / (1 - beta))
        if shrinking < _E_FOLDS / _LONGEST:  # it cannot arrive along the valley, so let it settle soon across it
            beta, shrinking = _SETTLING_BETA, 1.0
    limit = _USUAL_LIMIT
    if problem.standardised and problem.X.size <= _SMALL and settings.batch_size is None:
        limit = int(min(max(rounded(_E_FOLDS / shrinking, 1), _USUAL_LIMIT), _LONGEST))
    choices = _Choices(settings.eta, optimiser, beta if settings.beta is None else settings.beta, settings.limit)
    return Descent(problem.objective(first), choices, usual_limit=limit, batches=settings, seed=seed, boldness=boldness)
