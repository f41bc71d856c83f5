"""What a loss's curvature says about learning rates."""

import math

import numpy as np

from algorithms.optimisers import EPSILON
from viz.kit.descent.objective import Objective

_QUIET = 0.005  # the noise floor to aim for, as a share of the least loss


def stable_rate(objective: Objective, optimiser: str, beta: float) -> float | None:
    """On every row of a quadratic, the optimiser settles below this rate.

    At the optimum, RMSProp and Adam divide by ε alone, so at any useful rate they cannot stay there. AdaGrad has no
    such bound: whenever it overshoots, its steps shrink until it does not.
    """
    if not objective.curvature or optimiser == "adagrad":
        return None
    bounds = {
        "plain": 1.0,
        "momentum": 1 + beta,
        "nesterov": (1 + beta) / (1 + 2 * beta),
        "rmsprop": EPSILON,
        "adam": EPSILON * (1 + beta) / (1 - beta),
    }
    return bounds[optimiser] / objective.curvature.steepest


def batch_curvature(objective: Objective, size: int, repeats: bool) -> float:
    """The most that a batch's loss can curve. With `repeats`, it may hold a row twice, but seldom many times."""
    if objective.curvature is None:
        return 1.0
    steepest, _, steepest_row, _ = objective.curvature
    return min(size * steepest_row, steepest + steepest_row if repeats else steepest)


def adaptive_rate(objective: Objective, restless: bool) -> float:
    """Each weight moves by about η. It is a share of the way, unless that would leap up the side of a valley.

    AdaGrad's steps only ever shrink, so its first must be bolder than those of the `restless` optimisers.
    """
    parts, strides = (50, 5) if restless else (4, 1)
    rate, first = (objective.distance or 1.0) / parts, objective.first
    ceiling = 2 * max(objective.loss(first), objective.usual_loss)
    ways = np.ones(len(first)), np.resize([1.0, -1.0], len(first))
    while any(objective.loss(first + sign * strides * rate * way) > ceiling for way in ways for sign in (1, -1)):
        rate /= 2
    return rate


def quiet_rate(objective: Objective) -> float:
    """The floor is about η times a row's mean curvature. Gradients are summed, so batches of any size share it."""
    if objective.curvature is None or objective.fits_exactly:
        return math.inf
    return _QUIET / objective.curvature.mean_row


def iterations_to_arrive(objective: Objective, rate: float, batch_size: int) -> float:
    """For plain descent to bring the start's excess down to the noise floor, even along the flattest direction."""
    if not (objective.curvature and objective.optimum):
        return math.inf
    floor = max(_QUIET * objective.optimum.loss / 10, objective.tolerance / 100)
    shrinking = 4 * rate * objective.curvature.flattest * batch_size / objective.rows
    if not (floor and shrinking):
        return math.inf
    return math.log(max(objective.excess(objective.first) / floor, 1)) / shrinking
