"""The error per point, in training and held out: against the degree, or for a descent against time."""

import math

import numpy as np

from algorithms.arrays import Floats
from viz.canvas.marks.curves import Curve
from viz.canvas.marks.shapes import Marker
from viz.canvas.paint.ticks import round_up
from viz.canvas.plot import Axis, Mark, Plot
from viz.canvas.style import HELD_OUT, MODEL, MUTED
from viz.engine.frame import Frame
from viz.kit.plots.series import Series
from viz.lessons.basis_regression.model import BasisRegression

_LABELS = "training", "held out"
_INKS = MODEL, HELD_OUT


def error_plot(frame: Frame[BasisRegression]) -> Plot | Series:
    lesson, problem = frame.program, frame.program.problem
    best = problem.best_errors(lesson.degree)
    if not (lesson.exact or problem.held_count):
        return Series("error", "Error", symbol="E", best=(best["error"], "best fit"), log=True)
    names = [name for name in ("training_mean", "held_out_mean") if name in best]
    if lesson.exact:
        rows = [*_lower_degrees(frame), frame.measures]
        x, *ys = (np.array([row[name] for row in rows], float) for name in ("degree", *names))
        x_axis = Axis("degree", -0.4, max(lesson.degree, 1) + 0.4, whole=True)
    else:
        x, ys = frame.history["iteration"] + 1, [frame.history[name] for name in names]
        x_axis = Axis("iteration + 1", 0.8, 1.3 * round_up(max(x[-1], 100), (1, 10)), log=True, whole=True)
    y_axis = _error_axis(problem.y_spread**2, best["training_mean"], ys, lesson.exact)
    marks: list[Mark] = []
    for held_out, y in enumerate(np.maximum(y, y_axis.low / 100) for y in ys):
        dots = np.column_stack([x, y] if lesson.exact and lesson.degree <= 12 else [x[-1:], y[-1:]])
        marks.append(Curve(x, y, width=2.4, dashed=bool(held_out), ink=_INKS[held_out], label=_LABELS[held_out]))
        marks.append(Marker(dots, size=7, shape="ring" if held_out else "circle", rim=None, ink=_INKS[held_out]))
    if ys[0][-1] < y_axis.low:
        marks.append(Marker((x[-1], y_axis.low / 100), 9, "wedge", _LABELS[0], stays_in_view=True, ink=MUTED))
    key = "by-degree" if lesson.exact else "by-iteration"
    return Plot(key, "Mean squared error", x=x_axis, y=y_axis, marks=marks, small=True, overlay=True)


def _lower_degrees(frame: Frame[BasisRegression]) -> list[dict[str, float]]:
    """Solved for the present data and ridge, so that they compare after an edit; or as a student's code left them."""
    history, degree = frame.history, int(frame.measures["degree"])
    if frame.program.code:
        return [{name: history[name][row] for name in history} for row in np.flatnonzero(history["degree"] < degree)]
    return [{"degree": lower, **frame.program.problem.best_errors(lower)} for lower in range(degree)]


def _error_axis(variance: float, least: float, ys: list[Floats], exact: bool) -> Axis:
    """Whole decades about the errors that the run will have, so that it seldom moves."""
    lows = [value for value in (least, *(float(y.min()) for y in ys)) if value > 1e-12 * variance]
    low = min([*lows, variance / (10 if least > 1e-12 * variance else 1000)])
    if len(ys) > 1:  # the held-out curve is the story, so the training curve is followed only so far
        deepest = variance / (1e6 if exact else 300)  # a descent may never come near its least error
        low = max(low, min(deepest, float(ys[1].min())))
    high = min(max(variance, *(float(y.max()) for y in ys)), 1e6 * variance)
    return Axis("", 10.0 ** math.floor(math.log10(low)) / 1.3, round_up(high) * 1.3, log=True)
