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

_MOST_DOTS = 12  # folds; more are shown only by the band, which then holds their middle half


def degree_axis(degree: int) -> Axis:
    return Axis("degree", -0.6, degree + 0.6, whole=True)


def open_row(now: Start) -> Floats:
    """The scores of a degree that has not been averaged yet."""
    averaged = len(now.table) and np.array_equal(now.table[-1], now.scores)
    return now.scores[:0] if averaged else now.scores


def error_plot(frame: Frame[CrossValidation], now: Start) -> Plot:
    lesson, errors = frame.program, frame.program.errors(now)
    axis = _error_axis(lesson.origin.folds)
    floor = axis.low / 100
    degrees = np.arange(len(errors), dtype=float)
    marks = list(_spread(lesson, now, floor))
    training = lesson.folds.training[: len(errors)].mean(axis=1)
    for label, ink, values in (("training", MODEL, training), ("validation", HELD_OUT, errors)):
        y, held = np.maximum(values, floor), ink == HELD_OUT
        marks.append(Curve(degrees, y, width=2.4, dashed=held, ink=ink, label=label, rank=-1))
        shape = "diamond" if held else "circle"
        marks.append(Marker(np.column_stack([degrees, y]), 11 if held else 8, shape, ink=ink, shows=label))
    if len(errors) and not axis.low <= errors[-1] <= axis.high:
        at = degrees[-1], max(errors[-1], floor)
        marks.append(Marker(at, 11, "diamond", short(errors[-1], 3), stays_in_view=True, ink=HELD_OUT))
    chosen, tested, note = frame.find(Choose), frame.find(Test), ""
    if chosen:
        note = f"best {short(errors[chosen.best], 3)}"
        marks.append(
            Marker((chosen.best, max(errors[chosen.best], floor)), 22, "ring", rim=None, ink=BEST, shows="best")
        )
    if chosen and tested:
        note += f"   test {short(tested.test_error, 3)}"
        marks.append(Marker((chosen.best, max(tested.test_error, floor)), 13, "square", ink=BEST, shows="test"))
    marks.append(Legend(shape="ring", ink=BEST, label="best", rank=2, hidden=not chosen))
    if len(lesson.folds.test_rows):
        marks.append(Legend(shape="square", ink=BEST, label="test", rank=2, hidden=not tested))
    title, across = "Mean squared error", degree_axis(lesson.degree)
    return Plot("errors", title, x=across, y=axis, marks=marks, note=note, overlay=True)


def _band(table: Floats) -> Floats:
    """Its lower and upper edge, at each degree."""
    return np.quantile(table, (0, 1) if table.shape[1] <= _MOST_DOTS else (0.25, 0.75), axis=1)


def _spread(lesson: CrossValidation, now: Start, floor: float) -> Iterator[Mark]:
    few, table = lesson.k <= _MOST_DOTS, np.maximum(now.table, floor)
    if not few:
        yield Legend(shape="square", ink=HELD_OUT, label="middle half of the folds")
    if len(table):
        low, high = _band(table)
        across = np.repeat(np.arange(len(table)), 2) + np.tile([-0.08, 0.08], len(table))
        edges = np.column_stack([across, low.repeat(2)]), np.column_stack([across, high.repeat(2)])[::-1]
        yield Area(np.vstack(edges), ink=HELD_OUT, alpha=0.15, shows="spread")
    scores = np.append(table, np.maximum(open_row(now), floor))
    if few:
        dots = np.column_stack([np.arange(len(scores)) // lesson.k, scores])
        yield Marker(dots, 5.5, rim=None, ink=HELD_OUT, alpha=0.7, label="each fold", shows="scores")


def _error_axis(folds: Folds) -> Axis:
    """It frames the whole run, so that it holds still. A score far from the rest, or of 0, is left off."""
    errors, training = folds.scores.mean(axis=1), folds.training.mean(axis=1)
    flat = float(errors[0]) or 1.0
    least = float(errors[errors > 0].min(initial=flat))
    lows, highs = _band(folds.scores)
    low = max(min(float(training.min()), float(lows.min())), least / 20)
    high = min(max(float(highs.max()), float(errors.max()), flat), 1000 * flat)
    return Axis("error", low / 1.3, high * 1.3, log=True)
