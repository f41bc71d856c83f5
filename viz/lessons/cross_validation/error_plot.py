"""Training and validation error against the degree, with the spread between the folds."""

from collections.abc import Iterator

import numpy as np

from algorithms.arrays import Floats
from algorithms.cross_validation import Choose, Start, Test
from viz.canvas.marks.curves import Curve
from viz.canvas.marks.regions import Area
from viz.canvas.marks.shapes import Marker
from viz.canvas.plot import Axis, Legend, Mark, Plot
from viz.canvas.style import BEST, HELD_OUT, MODEL
from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.lessons.cross_validation.folds import Folds
from viz.lessons.cross_validation.model import CrossValidation

_MOST_DOTS = 20  # folds; more are shown only by the band, which then holds their middle half
_LINEAR_RANGE = 30  # the most that the validation errors may differ by, as a ratio, on a plain axis


def degree_axis(degree: int) -> Axis:
    return Axis("degree", -0.6, degree + 0.6, whole=True)


def open_row(now: Start) -> Floats:
    """The scores of a degree that has not been averaged yet."""
    averaged = len(now.table) and np.array_equal(now.table[-1], now.scores)
    return now.scores[:0] if averaged else now.scores


def error_plot(frame: Frame[CrossValidation], now: Start) -> Plot:
    lesson, errors = frame.program, frame.program.errors(now)
    axis = _error_axis(lesson.origin.folds)
    floor = axis.low / 100 if axis.log else 0.0
    degrees = np.arange(len(errors), dtype=float)
    marks = list(_spread(lesson, now, floor))
    training = lesson.folds.training[: len(errors)].mean(axis=1)
    for label, ink, values in (("training", MODEL, training), ("validation", HELD_OUT, errors)):
        y, held = np.maximum(values, floor), ink == HELD_OUT
        marks.append(Curve(degrees, y, width=2.4, dashed=held, ink=ink, label=label, rank=-1))
        shape = "diamond" if held else "circle"
        marks.append(Marker(np.column_stack([degrees, y]), 11 if held else 8, shape, ink=ink, shows=label))
    if len(errors) and errors[-1] > axis.high:
        marks.append(
            Marker((degrees[-1], errors[-1]), 9, "triangle", short(errors[-1], 3), stays_in_view=True, ink=HELD_OUT)
        )
    if chosen := frame.find(Choose):
        least = chosen.best, max(errors[chosen.best], floor)
        marks.append(Marker(least, 22, "ring", f"best: {short(errors[chosen.best], 3)}", None, ink=BEST, shows="best"))
        if tested := frame.find(Test):
            at, text = (chosen.best, max(tested.test_error, floor)), f"test: {short(tested.test_error, 3)}"
            marks.append(Marker(at, 13, "square", text, stays_in_view=True, ink=BEST, shows="test"))
    return Plot("errors", "Error by degree", x=degree_axis(lesson.degree), y=axis, marks=marks, overlay=True)


def _spread(lesson: CrossValidation, now: Start, floor: float) -> Iterator[Mark]:
    few, table = lesson.k <= _MOST_DOTS, np.maximum(now.table, floor)
    label = "range of the folds" if few else "middle half of the folds"
    yield Legend(shape="square", ink=HELD_OUT, label=label, rank=1)
    if len(table):
        low, high = np.quantile(table, (0, 1) if few else (0.25, 0.75), axis=1)
        across = np.repeat(np.arange(len(table)), 2) + np.tile([-0.08, 0.08], len(table))
        edges = np.column_stack([across, low.repeat(2)]), np.column_stack([across, high.repeat(2)])[::-1]
        yield Area(np.vstack(edges), ink=HELD_OUT, alpha=0.15, shows="spread")
    scores = np.append(table, np.maximum(open_row(now), floor))
    if few:
        dots = np.column_stack([np.arange(len(scores)) // lesson.k, scores])
        yield Marker(dots, 5.5, rim=None, ink=HELD_OUT, alpha=0.7, label="one fold's score", shows="scores")


def _error_axis(folds: Folds) -> Axis:
    """It frames the whole run, so that it holds still. A score far above degree 0's is left off."""
    errors, training = folds.scores.mean(axis=1), folds.training.mean(axis=1)
    label, tops = "mean squared error", np.quantile(folds.scores, 1 if folds.k <= _MOST_DOTS else 0.75, axis=1)
    top = max(float(tops.max()), float(errors.max())) or 1.0
    if errors.max() <= _LINEAR_RANGE * errors.min() or not errors.min():
        top = min(top, 2.5 * float(errors.max())) or top
        return Axis(label, -0.03 * top, 1.06 * top)
    low = max(float(training.min()), float(errors.min()) / 30) / 2
    return Axis(label, low, 1.5 * min(top, 1e3 * float(errors[0])), log=True)
