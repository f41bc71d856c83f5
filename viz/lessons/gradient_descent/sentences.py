"""What each step of either descent did, in words."""

from typing import Any

import numpy as np

from algorithms.arrays import Floats
from algorithms.gradient_descent import Gradient, Residuals, Update
from algorithms.optimisers import Direction
from algorithms.sgd import Pick
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, vector
from viz.kit.working.phrases import change

_DIRECTIONS = {
    "momentum": "Momentum adds the gradient to most of the last direction",
    "nesterov": "Nesterov's rule updates the momentum, then looks one step ahead along it",
    "rmsprop": "RMSProp divides each part of the gradient by its recent size",
    "adam": "Adam divides the recent mean of the gradient by its recent size",
}


def line_text(m: float, c: float) -> str:
    return f"y = {short(m)}x {'−' if c < 0 else '+'} {short(abs(c))}"


def mean_gradient(frame: Frame[Any], picked: Pick) -> Floats:
    """The full gradient is a sum over every point. This is it scaled to the number of points picked."""
    lesson, start = frame.program, frame.start
    return np.array(lesson.surface.gradient(start.m, start.c)) * np.size(picked.i) / len(lesson.x)


def sentence(frame: Frame[Any]) -> str:
    lesson, start, error = frame.program, frame.start, frame.measures["error"]
    units = " in standardised units" if lesson.units.standardised else ""
    picked = frame.find(Pick)
    match frame.state:
        case Residuals():
            both = f"{short(lesson.surface.at(start.m, start.c))}, or {short(error)} in the data's units"
            added = both if units else short(error)
            return f"Measure how far each point is above or below the line. The squares add up to E = {added}."
        case Pick(i, r) if np.size(i) == 1:
            row, residual = int(np.ravel(i)[0]), float(np.ravel(r)[0])
            side = "below" if residual < 0 else "above"
            return f"Pick point {row + 1:,}. It is {short(abs(residual))} {side} the line{units}."
        case Pick(i):
            return f"Pick a batch of {counted(np.size(i), 'point')}, and measure how far each is from the line."
        case Gradient(dm, dc) if picked:
            one, all_of_them = ("point", "points") if np.size(picked.i) == 1 else ("batch", "batches")
            mean = vector(mean_gradient(frame, picked))
            return f"This {one}'s gradient is {vector((dm, dc))}{units}. The mean over all {all_of_them} is {mean}."
        case Gradient(dm, dc):
            return f"Find which way is uphill. The gradient is {short(dm)} for m and {short(dc)} for c{units}."
        case Direction(d):
            return f"{_DIRECTIONS[lesson.optimiser]}, which gives {vector(d)}{units}."
        case Update():
            against = "that direction" if frame.find(Direction) else "that gradient" if picked else "the gradient"
            return f"Step against {against}. The error {change(lesson.error(start.m, start.c), error)}."
    return f"Start from the line {line_text(frame.measures['m'], frame.measures['c'])}. Its error is {short(error)}."
