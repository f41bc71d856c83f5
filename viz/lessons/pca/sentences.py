"""What each step of principal component analysis did, in words."""

import math
from typing import Any

import numpy as np

from algorithms.arrays import Floats
from algorithms.directions import length, squarings
from algorithms.pca import Centre, Covariance, Deflate, Multiply, Normalise, Project, Retry
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, vector
from viz.kit.working.phrases import change

_MOST_LISTED = 4


def percent(share: float) -> str:
    """Never rounded up to the whole."""
    digits = next((digits for digits in range(3, 9) if short(100 * share, digits) != "100"), 3)
    return f"{short(100 * share, digits)}%"


def sentence(frame: Frame[Any]) -> str:
    lesson, number = frame.program, len(frame.start.found) + 1
    match frame.state:
        case Centre(mean):
            where = f", {vector(mean)}," if len(mean) <= _MOST_LISTED else ""
            return f"Move the origin to the mean{where} and measure every point from there."
        case Covariance():
            return f"Sum up the cloud's shape in its covariance S. The total variance is {short(lesson.total)}."
        case Multiply(u) if not u.any():
            return "Multiply v by S, which gives 0: there is no variance along v."
        case Multiply(_, tries) if squarings(tries):
            return "v is turning slowly, as two variances are close. So multiply it by a high power of S."
        case Multiply():
            return "Multiply v by S. That stretches it most along the direction in which the points spread most."
        case Normalise(v, variance):
            return _turned(frame.start.v, v, frame.start.v @ frame.start.S @ frame.start.v, variance)
        case Retry():
            return "v has stopped, but on a lesser axis: another direction has more variance. Try again at random."
        case Project(v, _, variances):
            flipped = " Its sign is free, so make its largest entry positive." * bool(v @ frame.states[1].v < 0)
            held = f"variance {short(variances[-1])}, which is {percent(variances[-1] / lesson.total)} of the total"
            return f"v is component {number}. Projected on to it, the points have {held}.{flipped}"
        case Deflate():
            return f"Take component {number} out of S, and start a new v at right angles to it."
    points = f"{counted(len(lesson.X), 'point')} in {lesson.d} columns"
    return f"Start with {points} and a guess, v. The aim is the direction along which they spread most."


def _turned(old: Floats, v: Floats, before: float, variance: float) -> str:
    degrees = math.degrees(2 * math.asin(min(length(v - old) / 2, 1)))
    if degrees < 1e-11:
        return f"Scale back to length 1. v has not turned, and the variance along it is {short(variance)}."
    turned = f"v has turned by {short(degrees, 3)}°"
    return f"Scale back to length 1. {turned}, and the variance along it {change(before, variance)}."


def ending(variances: Floats, total: float, columns: int) -> str:
    share, count = percent(variances[0] / total), len(variances)
    message = f"Found {counted(count, 'component')}. The first holds {share} of the variance"
    message += f", and all {count} hold {percent(variances.sum() / total)}." if 1 < count < columns else "."
    if flat := int((variances == 0).sum()):
        message += f" The data has no spread along the last{f' {flat}' if flat > 1 else ''}."
    if len(tied := np.flatnonzero(variances[1:] > variances[:-1] * (1 - 1e-8))):
        message += f" Components {tied[0] + 1} and {tied[0] + 2} tie, so any other pair in their plane would do."
    return message
