"""Two classes only: the sigmoid with the points on it, and the ROC curve. The threshold can be dragged on both."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.logistic import sigmoid
from algorithms.logistic_regression import Gradient, Loss, Probability, Score
from viz.canvas.marks.curves import Curve
from viz.canvas.marks.points import Points
from viz.canvas.marks.shapes import Handle, Line, Marker, Segments, Text, sloping
from viz.canvas.plot import Axis, Changes, Mark, Plot
from viz.canvas.style import CHANGE, MUTED, TEXT
from viz.engine.numbers import short
from viz.engine.remembered import remembered
from viz.kit.classifier.lesson import report_of
from viz.kit.classifier.plots import looks_of
from viz.kit.classifier.problem import Problem
from viz.kit.plots.data import sampled
from viz.kit.working.expressions import MOST_TERMS
from viz.lessons.logistic_regression.working import LessonFrame

_MOST_ON_THE_CURVE, _MOST_STICKS = 600, 150
_MOST_RANKED = 2000  # of each class
_REACHES = 6, 12, 24  # of the axis of scores
_MOST_CUT = 0.1  # the share of the points that may wait at its ends


def _moved_to(threshold: float) -> Changes:
    return {"threshold": round(min(max(threshold, 0.01), 0.99), 2)}


def point_numbers(xs: Floats, ys: Floats, room: float) -> Iterator[Mark]:
    """So that a few points can be matched with their sums, and from plot to plot."""
    if len(xs) > MOST_TERMS:
        return
    for row in range(len(xs)):
        yield Marker((xs[row], ys[row]), room, text=str(row + 1), rim=None, ink=TEXT, alpha=0)


def sigmoid_plot(frame: LessonFrame) -> Plot:
    lesson, problem = frame.program, frame.program.problem
    n, threshold = len(problem.classes), lesson.threshold
    rows = sampled(n, _MOST_ON_THE_CURVE)
    z = lesson.scorer(frame.now)(problem.units.values[rows])
    reach = next((reach for reach in _REACHES if np.mean(np.abs(z) > reach) <= _MOST_CUT), _REACHES[-1])
    x, p, along = z.clip(-reach, reach), sigmoid(z), np.linspace(-1.1 * reach, 1.1 * reach, 177)
    level = Line(*sloping(0, threshold), width=1.4, dashed=True, ink=TEXT, key="threshold", shows="threshold")
    side = -1 if threshold >= 0.5 else 1  # where the curve is not
    up = 1 if threshold < 0.8 else -1
    marks: list[Mark] = [
        level,
        Text((side, threshold + 0.012 * up), f"threshold {short(threshold)}", (side, up), 11, ink=TEXT),
        Curve(along, sigmoid(along), shows="curve"),
        *_guides(frame, rows, x, p),
        Points(x, p, problem.kinds[rows], looks_of(lesson), rows=len(rows) == n, shows="points", gives_away="answer"),
        *(replace(number, gives_away="answer") for number in point_numbers(x, p, room=14)),
        Handle((0, threshold), lambda _, y: _moved_to(y), along=level),
    ]
    notes = [f"{len(rows):,} of the points"] if len(rows) < n else []
    if np.abs(z).max() > reach:
        notes.append(f"scores cut at ±{reach}")
    return Plot(
        "sigmoid",
        "The sigmoid",
        x=Axis("score z", -1.06 * reach, 1.06 * reach),
        y=Axis("probability p", -0.07, 1.07),
        marks=marks,
        note="; ".join(notes),
        hint="Drag the threshold.",
    )


def _guides(frame: LessonFrame, rows: Integers, x: Floats, p: Floats) -> Iterator[Mark]:
    """What this step has just found: each point's score, its probability, or how far that is from its y."""
    problem = frame.program.problem
    shown = np.flatnonzero(~problem.is_held[rows])
    if len(shown) > _MOST_STICKS:
        return
    on_curve = np.column_stack([x, p])[shown]
    ends = on_curve.copy()
    if isinstance(frame.state, Loss | Gradient):
        ends[:, 1] = problem.classes[rows[shown]]
        yield Segments(on_curve, ends, width=2, ink=CHANGE, shows="misses", gives_away="answer")
    elif isinstance(frame.state, Score):
        ends[:, 1] = -1
        yield Segments(on_curve, ends, width=1, ink=MUTED, alpha=0.6, gives_away="answer")
    elif isinstance(frame.state, Probability):
        ends[:, 0] = -2 * _REACHES[-1]
        yield Segments(on_curve, ends, width=1, ink=MUTED, alpha=0.6, gives_away="answer")


class Roc(NamedTuple):
    """A corner for each distinct score, from the highest down, after one for a threshold above them all."""

    false_rate: Floats
    true_rate: Floats
    scores: Floats

    @property
    def area(self) -> float:
        return float(np.trapezoid(self.true_rate, self.false_rate))

    def threshold_near(self, x: float, y: float) -> float:
        """Half way between the probabilities that the nearest corner parts."""
        corner = int(np.hypot(self.false_rate - x, self.true_rate - y).argmin())
        return float(np.concatenate([[1], sigmoid(self.scores), [0]])[corner : corner + 2].mean())


def roc_of(z: Floats, classes: Integers) -> Roc:
    scores, rank = np.unique(-z, return_inverse=True)
    found = [np.append(0, np.bincount(rank[classes == k], minlength=len(scores)).cumsum()) for k in (0, 1)]
    return Roc(found[0] / found[0][-1], found[1] / found[1][-1], -scores)


@remembered
def _ranked_rows(problem: Problem) -> Integers:
    """Among the training rows: all of them, or a sample of each class."""
    each = (np.flatnonzero(problem.training.classes == k) for k in (0, 1))
    return np.concatenate([rows[sampled(len(rows), _MOST_RANKED)] for rows in each])


def roc_plot(frame: LessonFrame) -> Plot:
    lesson, training = frame.program, frame.program.problem.training
    rows = _ranked_rows(lesson.problem)
    roc = roc_of(lesson.scorer(frame.now)(training.X[rows]), training.classes[rows])
    counts = report_of(frame).training.confusion
    here = counts[:, 1] / counts.sum(axis=1)
    marks = [
        Line(*sloping(1, 0), width=1, dashed=True, ink=MUTED, shows="chance"),
        Curve(roc.false_rate, roc.true_rate, shows="curve"),
        Marker(here, 13, ink=CHANGE, key="threshold", shows="threshold"),
        Handle(here, lambda x, y: _moved_to(roc.threshold_near(x, y))),
    ]
    area = f"area {roc.area:.3f}" if len(rows) == len(training.X) else f"area about {roc.area:.2f}"
    x, y = Axis("false positive rate", -0.05, 1.05), Axis("true positive rate", -0.05, 1.05)
    return Plot("roc", "ROC curve", x=x, y=y, marks=marks, note=area, small=True)
