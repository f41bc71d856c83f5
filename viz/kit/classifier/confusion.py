"""The confusion matrix. Pointing at a cell, or clicking it, lights its points on the plot of predictions."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from viz.canvas.marks.heatmap import Heatmap
from viz.canvas.marks.points import Points, point_size
from viz.canvas.marks.shapes import Boxes, CellText
from viz.canvas.plot import Axis, Mark, Plot
from viz.canvas.style import CHANGE, HELD_OUT, TEXT
from viz.engine.frame import Frame
from viz.kit.classifier.lesson import ClassifierLesson, Report, report_of
from viz.kit.classifier.measures import predictions, scores_of
from viz.kit.classifier.plots import PREDICTION_PLOT, point_places
from viz.kit.plots.data import MOST_RINGED, sampled

_KEY = "confusion"
_ROOMY = 4  # classes; among more, the numbers are smaller, and an empty cell has none


def confusion_plot(frame: Frame[ClassifierLesson]) -> Plot:
    """A row for each true class, from the top. A guide can light what it shows, "confusion"."""
    names, report = frame.program.problem.names, report_of(frame)
    counts, k = report.training.confusion, len(names)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    cells = Heatmap(
        np.where(np.eye(k), 1, -1) * (0.1 + 0.9 * shares),
        (-0.5, k - 0.5, -0.5, k - 0.5),
        low=-1,
        negative_ink=CHANGE,
        alpha=0.4,
        key="cells",
        shows="confusion",
        gives_away="answer",
    )
    note = "+ held out" if report.held and k <= _ROOMY else ""
    return Plot(
        _KEY,
        "Confusion matrix",
        brief="Confusion",
        x=Axis("predicted", -0.5, k - 0.5, names=names),
        y=Axis("true", -0.5, k - 0.5, names=names[::-1]),
        marks=[cells, *_counts(report)],
        note=note,
        longest_note=note,  # so that it never lies over a count
        small=True,
        lights=partial(_lit, frame),
    )


def _counts(report: Report) -> Iterator[Mark]:
    """The held-out count goes under the training one."""
    k = len(report.training.confusion)
    size = 13 if k <= _ROOMY else 9
    stacked = report.held and k <= _ROOMY
    width = 0.7 * size * len(f"{report.training.confusion.max():,}") + 7
    text = partial(CellText, needs=(width, (2.8 if stacked else 1.2) * size), gives_away="answer")
    for (true, predicted), count in np.ndenumerate(report.training.confusion):
        at = predicted, k - 1 - true
        held = report.held.confusion[true, predicted] if report.held and k <= _ROOMY else 0
        if count or k <= _ROOMY:
            yield text(at, f"{count:,}", (0, 1) if held else (0, 0), size, bold=True, ink=TEXT)
        if held:
            yield text(at, f"+{held:,}", (0, -1), 10.5, ink=HELD_OUT)


def _lit(frame: Frame[ClassifierLesson], x: float, y: float) -> Mapping[str, Sequence[Mark]]:
    """In a crowd, it rings those of a sample."""
    lesson, problem = frame.program, frame.program.problem
    k, n, across, up = len(problem.names), len(problem.classes), round(x), round(y)
    if not (0 <= across < k and 0 <= up < k):
        return {}
    rows = sampled(n, 2 * MOST_RINGED)
    z = scores_of(lesson.scorer(frame.now), problem.units.values[rows])
    rows = rows[(problem.classes[rows] == k - 1 - up) & (predictions(z, lesson.threshold) == across)]
    xs, ys = point_places(problem)
    rings = Points(xs[rows], ys[rows], looks=((TEXT, "ring"),), size=point_size(n) * 1.35 + 4, rows=False, key="lit")
    cell = Boxes(np.array([[across - 0.48, up - 0.48, across + 0.48, up + 0.48]]), hollow=True, ink=TEXT)
    return {PREDICTION_PLOT: [rings], _KEY: [cell]}
