"""When a descent ends before its limit."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats
from viz.engine.history import Columns
from viz.kit.descent.descent import Descent
from viz.kit.descent.objective import Objective

LOOK_AHEAD = 3  # iterations that must stay put
_BLOWN_UP = 1e8  # times the loss at the start
_FLAT = 1e-8  # the share of the usual loss that the slope would remove over the whole distance
_LAST_SWINGS = 100  # times the tolerance


class Iteration(NamedTuple):
    gradient: Floats
    weights: Floats  # after its update


def has_converged(descent: Descent, t: int, weights: Floats, ahead: Iterator[Iteration]) -> bool:
    """Whether it is at the optimum, or else on the flat, and would stay there. `ahead` is the iterations to come."""
    objective, coming = descent.objective, islice(ahead, LOOK_AHEAD)
    if objective.optimum and objective.excess(weights) > objective.tolerance:
        return False
    if descent.noisy and not objective.fits_exactly:
        return False
    stable = descent.rate_at(t) < descent.stable_rate if descent.stable_rate else not descent.restless
    if not stable:  # any gradient at all would grow
        return all(not later.gradient.any() and np.array_equal(later.weights, weights) for later in coming)
    if not objective.optimum:
        return all(_is_flat(objective, later) for later in coming)
    # Momentum can carry it straight through.
    return all(objective.excess(later.weights) <= _LAST_SWINGS * objective.tolerance for later in coming)


def _is_flat(objective: Objective, iteration: Iteration) -> bool:
    """By the slope, since a small η makes short steps anywhere."""
    return bool(np.abs(iteration.gradient).max() * objective.distance <= _FLAT * objective.usual_loss)


def has_blown_up(descent: Descent, loss: float, history: Columns) -> bool:
    return not descent.adaptive and loss > _BLOWN_UP * max(history["error"][0], descent.objective.usual_loss)


def is_cycling(descent: Descent, t: int, weights: Floats, history: Columns) -> bool:
    """Whether it is back where it was two iterations ago."""
    done = history["iteration"]
    if descent.noisy or descent.decay or "weights" not in history or len(done) < 2 or done[-2] != t - 3:
        return False
    return has_come_back(history["weights"][-2], history["weights"][-1], weights)


def has_come_back(first: Floats, second: Floats, third: Floats) -> bool:
    two_ago, one_ago = np.abs(first - third).max(), np.abs(second - third).max()
    # A crawl can make the last digit flicker, which is no cycle.
    return bool(two_ago < 1e-9 * one_ago and one_ago > 1e-12 * np.abs(third).max())
