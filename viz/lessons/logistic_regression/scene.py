"""Logistic regression's pictures."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.logistic_regression import Gradient, Pick, Update
from viz.canvas.marks.points import CROWD, Points, point_size
from viz.canvas.marks.shapes import Arrow, Handle, Line, Segments
from viz.canvas.plot import Changes, Legend, Mark, Plot
from viz.canvas.style import CHANGE, TEXT
from viz.kit.classifier.confusion import confusion_plot
from viz.kit.classifier.measures import probabilities, score_at
from viz.kit.classifier.plots import accuracy_series, boundary_label, loss_series, point_places, prediction_plot
from viz.kit.plots.arrow_space import ArrowSpace
from viz.kit.plots.arrows import magnified
from viz.kit.plots.data import MOST_RINGED, column_axis
from viz.kit.plots.series import Scene, Series
from viz.lessons.logistic_regression.model import AnyStart, LogisticRegression
from viz.lessons.logistic_regression.threshold_plots import point_numbers, roc_plot, sigmoid_plot
from viz.lessons.logistic_regression.working import LessonFrame

_RING_SIZES = 10
_MOST_ARROWS = 30
_FULL_PULL = 0.16  # the length of its arrow, as a share of the view


def draw(frame: LessonFrame) -> Scene:
    lesson = frame.program
    wanted, bottom = lesson.settings.plots, lesson.surface.bottom
    loss = loss_series()
    if bottom and bottom.separation == "none" and not lesson.surface.ridge:
        loss = loss_series((bottom.loss, "least possible"))
    classes = _classes(frame, with_pulls=wanted in ("learning", "weights"))
    if wanted == "loss":
        return [classes, loss]
    if wanted == "accuracy" or (wanted == "threshold" and not lesson.problem.binary):
        return [classes, loss, accuracy_series(), _confusion(frame)]
    if wanted == "threshold":
        return [classes, sigmoid_plot(frame), _confusion(frame), roc_plot(frame)]
    plots: Scene = [classes, sigmoid_plot(frame), loss] if lesson.problem.binary else [classes, loss, _confusion(frame)]
    if wanted == "weights":
        return [*plots, Series("length", "Length of w", symbol="‖w‖", standardised=lesson.units.standardised)]
    return plots


def _confusion(frame: LessonFrame) -> Plot:
    return replace(confusion_plot(frame), hint="Click a cell for its points.")


def _classes(frame: LessonFrame, with_pulls: bool) -> Plot:
    lesson, problem = frame.program, frame.program.problem
    straight = problem.binary and lesson.settings.degree == 1 and problem.pair[0] != problem.pair[1]
    under: list[Mark] = []
    over = [*point_numbers(*point_places(problem), room=30), *_picked(frame)]
    if with_pulls and len(problem.classes) <= CROWD:
        under += _pull_rings(frame)
    if straight:
        over += _boundary(frame, with_pulls)
    hints = []
    if straight:
        hints.append("Drag the boundary, or the tip of w." if with_pulls else "Drag the boundary.")
    one_at_a_time = lesson.descent.stochastic and lesson.descent.batch_size == 1
    if one_at_a_time:
        hints.append("Click a point to take it next.")
    return prediction_plot(
        frame,
        under=under,
        over=over,
        outlined=not straight,
        names=[_class_key(name, y) for y, name in enumerate(problem.names)] if problem.binary else (),
        hint=" ".join(hints),
        on_point=lesson.picking if one_at_a_time else None,
    )


def _class_key(name: str, y: int) -> str:
    """A bare "−1 (y = 0)" would read as a contradiction."""
    return f"class {name} (y = {y})" if name.lstrip("+-−").isdigit() else f"{name} (y = {y})"


def _picked(frame: LessonFrame) -> Iterator[Mark]:
    problem, picked = frame.program.problem, frame.find(Pick)
    if picked and len(picked.i) <= MOST_RINGED:
        rows, (xs, ys) = problem.training.places[picked.i], point_places(problem)
        size = point_size(len(xs)) + 9
        yield Points(xs[rows], ys[rows], looks=((TEXT, "ring"),), size=size, rows=False, key="batch", shows="batch")


def _pulls(frame: LessonFrame) -> tuple[Integers, Floats]:
    """The rows that have a say, and p − y for each; among more classes, that of its own class."""
    lesson, training, picked = frame.program, frame.program.problem.training, frame.find(Pick)
    i = picked.i if picked else slice(None)
    misses = probabilities(lesson.scorer(frame.now)(training.X[i])) - training.y[i]
    return training.places[i], misses if misses.ndim == 1 else misses.min(axis=1)


def _pull_rings(frame: LessonFrame) -> Iterator[Mark]:
    """A ring round each point, which is wider and stronger the harder it pulls."""
    (rows, misses), (xs, ys) = _pulls(frame), point_places(frame.program.problem)
    own, steps = point_size(len(xs)), np.rint(np.abs(misses) * _RING_SIZES)
    strongest = 0.8 if len(rows) <= _MOST_ARROWS else 0.45  # many would hide the points
    for step in np.unique(steps[steps > 0]).tolist():
        these, pull = rows[steps == step], step / _RING_SIZES
        rings = Points(
            xs[these], ys[these], looks=((CHANGE, "ring"),), size=round(own * (1.35 + 1.7 * pull)), rows=False
        )
        yield replace(rings, alpha=0.1 + strongest * pull, key=f"pull {step}", shows="pulls", gives_away="answer")
    yield Legend(shape="ring", ink=CHANGE, label="pull", rank=1, shows="pulls", gives_away="answer")


class _Edge(NamedTuple):
    """The boundary on the plot, where normal·x + offset = 0."""

    normal: Floats
    offset: float


def _edge(lesson: LogisticRegression, start: AnyStart) -> _Edge:
    at_origin = lesson.problem.whole_rows(np.zeros((1, 2)))[0] @ start.w + start.b
    return _Edge(start.w[list(lesson.problem.pair)], float(at_origin) - score_at(lesson.threshold))


def _boundary(frame: LessonFrame, with_pulls: bool) -> Iterator[Mark]:
    lesson, pair = frame.program, list(frame.program.problem.pair)
    edge, units = _edge(lesson, frame.now), lesson.origin.units
    line = Line(*edge, key="boundary", label=boundary_label(lesson), shows="boundary")
    if frame.find(Update):
        yield Line(*_edge(lesson, frame.start), width=1.6, dashed=True, alpha=0.45)
    yield line
    if not edge.normal.any():
        return
    across, up = (column_axis(units, column, 0.1) for column in pair)
    space = ArrowSpace.within(across, up, equal=not units.distorted(*pair))

    def placed(normal: Floats, through: Floats) -> Changes:
        w = frame.now.w.copy()
        w[pair] = normal
        b = score_at(lesson.threshold) - float(lesson.problem.whole_rows(through[None])[0] @ w)
        own_w, own_b = lesson.in_data_units(w, b)
        return {"w": own_w.tolist(), "b": float(own_b)}

    foot = space.foot(*edge)
    yield Handle(foot, lambda x, y: placed(edge.normal, np.array([x, y])), along=line)
    if not with_pulls:
        return
    if isinstance(frame.state, Gradient) and len(frame.now.w) == 2 and lesson.descent.batch_size <= _MOST_ARROWS:
        yield from _pull_arrows(frame, edge, space)
    # The scale suits every w so far, so that it holds still while w grows.
    so_far = frame.history["weights"][:, pair] if "weights" in frame.history else np.empty((0, 2))
    factor = space.magnification(np.vstack([np.abs(so_far).max(axis=0, initial=0), edge.normal]))
    arrow = factor * edge.normal
    foot = space.slid(foot, edge.normal, arrow[None])
    tail = space.fitted(foot, arrow[None])
    yield Arrow(tail, tail + arrow, text=magnified("w", factor), text_side=-1, key="w", shows="w")
    yield Handle(tail + arrow, lambda x, y: placed((np.array([x, y]) - tail) / factor, foot))


def _pull_arrows(frame: LessonFrame, edge: _Edge, space: ArrowSpace) -> Iterator[Mark]:
    """Each point presses on the nearest part of the boundary, to put itself further on its own class's side."""
    (rows, misses), (xs, ys) = _pulls(frame), point_places(frame.program.problem)
    places = np.column_stack([xs[rows], ys[rows]])
    square_on = edge.normal * space.span**2  # as it looks, if the axes have different scales
    square_on /= np.hypot(*(square_on / space.span))
    feet = places - np.outer((places @ edge.normal + edge.offset) / (square_on @ edge.normal), square_on)
    yield Segments(places, feet, width=1, dashed=True, ink=CHANGE, alpha=0.6)
    for foot, miss in zip(feet, misses, strict=True):
        yield Arrow(foot, foot + _FULL_PULL * miss * square_on, ink=CHANGE, shows="pulls")
