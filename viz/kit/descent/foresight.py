"""A descent's next iterations, at a cost that does not grow with its data."""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from algorithms.arrays import Floats
from algorithms.optimisers import Memory, blank_memory
from algorithms.outcome import Status
from viz.engine.errors import check_in
from viz.engine.numbers import counted, short
from viz.kit.descent import endings
from viz.kit.descent.descent import Descent
from viz.kit.descent.endings import Iteration
from viz.kit.foresight import SLIGHT_RISE, Foresight, iterations_ahead

_FEW_ROWS = 2000  # on so few, the run's own generator is quick enough
_MOST_CELLS = 2_000_000  # rows × weights, read in all


def foresee(
    descent: Descent, t: int, weights: Floats, memory: Memory | None, own_way: Iterator[Iteration], limit: int
) -> Foresight:
    """From the start of iteration t. `own_way` is the lesson's generator from there."""
    objective = descent.objective
    most = iterations_ahead(t, limit)
    if objective.slope and not descent.noisy and objective.rows > _FEW_ROWS:
        way = _by_slope(descent, t, weights, memory or blank_memory(len(weights)))
    else:
        way, most = own_way, min(most, max(_MOST_CELLS // (descent.batch_size * len(weights)), 1))
    coming = list(islice(way, most + endings.LOOK_AHEAD))
    check_in()
    return _described(descent, t, *_until_it_ends(descent, t, weights, coming, most))


def _by_slope(descent: Descent, t: int, weights: Floats, memory: Memory) -> Iterator[Iteration]:
    slope = descent.objective.slope
    assert slope
    for now in count(t):
        direction = gradient = slope(weights)
        if descent.optimiser:
            direction, memory = descent.optimiser(gradient, memory, now)
        weights = weights - descent.rate_at(now) * direction
        yield Iteration(gradient, weights)


def _until_it_ends(
    descent: Descent, t: int, weights: Floats, coming: list[Iteration], most: int
) -> tuple[list[Floats], list[float], Status | None]:
    loss, path = descent.objective.loss, [weights]
    errors = [loss(weights)]
    history = {"error": np.array(errors)}
    for done, (_, weights) in enumerate(coming[:most], 1):
        error = loss(weights)
        if not np.isfinite(error):
            return path, errors, "diverged"
        path.append(weights)
        errors.append(error)
        if endings.has_blown_up(descent, error, history):
            return path, errors, "diverged"
        if endings.has_converged(descent, t + done, weights, islice(coming, done, None)):
            return path, errors, "converged"
    return path, errors, None


def _described(descent: Descent, t: int, path: list[Floats], errors: list[float], status: Status | None) -> Foresight:
    objective, iterations = descent.objective, counted(len(path) - 1, "iteration")
    if status == "converged":
        words = f"It will {'reach the bottom' if objective.optimum else 'come to rest'} in {iterations}."
    elif status == "diverged":
        words = f"It will diverge, and be stopped after {iterations}."
    else:
        words = f"In {iterations}, {objective.letter} will go from {short(errors[0])} to {short(errors[-1])}."
    astray = status == "diverged" or (status is None and _goes_astray(descent, t, path))
    return Foresight(t - 1, np.array(path)[:, :2], np.array(errors), words, astray)


def _goes_astray(descent: Descent, t: int, path: list[Floats]) -> bool:
    objective, bound = descent.objective, descent.stable_rate
    if bound and not descent.adaptive and descent.rate_at(t + len(path)) >= bound:
        return True
    before, after = objective.excess(path[0]), objective.excess(path[-1])
    return after - before > SLIGHT_RISE * objective.usual_loss
