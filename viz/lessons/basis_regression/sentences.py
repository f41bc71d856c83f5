"""What each step of a basis regression did, in words."""

from typing import Any

import numpy as np

from algorithms.basis_regression import Expand, Gradient, Solve, Update
from algorithms.gradient_descent import Residuals
from algorithms.optimisers import Direction
from algorithms.sgd import Pick
from viz.engine.frame import Frame
from viz.engine.numbers import counted, power_of_ten, short, subscripted
from viz.kit.working.phrases import change


def sentence(frame: Frame[Any]) -> str:
    lesson, problem, now = frame.program, frame.program.problem, frame.measures
    before = problem.errors(frame.start.w)
    match frame.state:
        case Expand(degree):
            return _expansion(problem.kind, degree, again=frame.start.t > degree)
        case Solve(_, _, w):
            aim = "E plus the ridge penalty" if problem.ridge else "E"
            weights = f"the {len(w)} weights that make" if len(w) > 1 else "the weight that makes"
            return f"Solve for {weights} {aim} least. E {change(before['error'], now['error'])}."
        case Residuals() if lesson.exact and problem.held_count:
            held_out = change(before["held_out_mean"], now["held_out_mean"])
            return f"The mean r² is {short(now['training_mean'])} in training. On the held-out points it {held_out}."
        case Residuals():
            return f"Measure how far each point is from the curve. The squares add up to E = {short(now['error'])}."
        case Pick(i, r) if np.size(i) == 1:
            row, residual = problem.rows[i].item(), np.ravel(r)[0]
            side = "below" if residual < 0 else "above"
            return f"Pick point {row + 1:,}. It is {short(abs(residual))} {side} the curve."
        case Pick(i):
            return f"Pick a batch of {counted(np.size(i), 'point')}, and measure how far each is from the curve."
        case Gradient(g):
            j = int(np.abs(g).argmax())
            steepest = f"The gradient is steepest for {subscripted('w', j)}, at {short(g[j])}."
            return f"Weigh the residuals by each basis function. {steepest}"
        case Direction(d):
            j = int(np.abs(d).argmax())
            return f"The optimiser turns the gradient into a direction, which moves {subscripted('w', j)} the most."
        case Update():
            against = "that direction" if frame.find(Direction) else "the gradient"
            return f"Step every weight against {against}. The error {change(before['error'], now['error'])}."
    start = "a flat line at the mean of y" if "w" in lesson.automatic else "the weights given"
    held = f" The fit never sees the {counted(problem.held_count, 'held-out point')}." * bool(problem.held_count)
    return f"Start from {start}. Its error is {short(now['error'])}.{held}"


def _expansion(kind: str, degree: int, again: bool) -> str:
    if not degree:
        return "Degree 0 has one basis function, the constant 1."
    if again:
        return f"Stay at degree {degree}, with the same basis functions."
    if kind == "gaussian":
        return f"Go up to degree {degree}: spread {counted(degree, 'bump')} over the range of x."
    if kind == "fourier":
        return f"Go up to degree {degree}: add a sine and a cosine that make {counted(degree, 'wave')} across the data."
    power = function_name(kind, degree)
    return f"Go up to degree {degree}: add the basis function {power}, where u is x rescaled to run from −1 to 1."


def function_name(kind: str, j: int) -> str:
    """φⱼ, in words by which it can be found in the plot."""
    if not j:
        return "the constant"
    if kind == "gaussian":
        return f"bump {j} from the left"
    if kind == "fourier":
        return f"the {'sine' if j % 2 else 'cosine'} with {counted((j + 1) // 2, 'wave')}"
    return "u" + power_of_ten(j).removeprefix("10") * (j > 1)
