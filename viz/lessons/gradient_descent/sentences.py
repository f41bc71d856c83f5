"""What each step of either descent did, in words."""

from typing import Any

import numpy as np

from algorithms.gradient_descent import Gradient, Residuals, Update
from algorithms.optimisers import Direction
from algorithms.sgd import Pick
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, telling_apart, vector

_DIRECTIONS = {
    "momentum": "Momentum adds the gradient to most of the last direction",
    "nesterov": "Nesterov's rule updates the momentum, then looks one step ahead along it",
    "rmsprop": "RMSProp divides each part of the gradient by its recent size",
    "adam": "Adam divides the recent mean of the gradient by its recent size",
}


def line_text(m: float, c: float) -> str:
    return f"y = {short(m)}x {'−' if c < 0 else '+'} {short(abs(c))}"


def sentence(frame: Frame[Any]) -> str:
    lesson, start, error = frame.program, frame.start, frame.measures["error"]
    units = " in standardised units" if lesson.units.standardised else ""
    picked = frame.find(Pick)
    match frame.state:
        case Residuals():
            return f"Measure how far each point is above or below the line. The squares add up to E = {short(error)}."
        case Pick(i, r) if np.size(i) == 1:
            row, residual = int(np.ravel(i)[0]), float(np.ravel(r)[0])
            side = "below" if residual < 0 else "above"
            return f"Pick point {row + 1:,}. It is {short(abs(residual))} {side} the line{units}."
        case Pick(i):
            return f"Pick a batch of {counted(np.size(i), 'point')}, and measure how far each is from the line."
        case Gradient(dm, dc) if picked:
            whose = "This point's" if np.size(picked.i) == 1 else "This batch's"
            whole = vector(lesson.surface.gradient(start.m, start.c))
            return f"{whose} gradient is {vector((dm, dc))}{units}. All the points together give {whole}."
        case Gradient(dm, dc):
            return f"Find which way is uphill. The gradient is {short(dm)} for m and {short(dc)} for c{units}."
        case Direction(d):
            return f"{_DIRECTIONS[lesson.optimiser]}, which gives {vector(d)}{units}."
        case Update():
            before = lesson.error(start.m, start.c)
            old, new = telling_apart(before, error)
            change = (
                f"{'falls' if error < before else 'rises'} from {old} to {new}" if old != new else f"stays at {new}"
            )
            against = "that direction" if frame.find(Direction) else "that gradient" if picked else "the gradient"
            return f"Step against {against}. The error {change}."
    return f"Start from the line {line_text(frame.measures['m'], frame.measures['c'])}. Its error is {short(error)}."
