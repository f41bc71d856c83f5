"""The pictures of bias and variance: fresh samples' fits over each other, and the parts of each degree's error."""

from collections.abc import Iterator

import numpy as np

from algorithms.cross_validation import Draw, SampleStart, Split
from viz.canvas.marks.curves import Curve
from viz.canvas.marks.points import Points
from viz.canvas.marks.regions import Area
from viz.canvas.marks.shapes import Boxes, Text, bars
from viz.canvas.plot import Axis, Legend, Mark, Plot, spanning
from viz.canvas.style import BEST, CHANGE, MODEL, MUTED, TEXT
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short
from viz.kit.plots.data import column_axis, sampled
from viz.kit.plots.fits import among_points
from viz.lessons.cross_validation.error_plot import degree_axis
from viz.lessons.cross_validation.model import CrossValidation

_BIAS_INK = "class0"
_PARTS = (2, "noise", MUTED, 0.25), (0, "bias²", _BIAS_INK, 0.85), (1, "variance", MODEL, 1.0)  # upwards, ever darker
_MOST_POINTS = 2000  # a new sample is drawn at every iteration, too often to bin a crowd
_MOST_LABELLED = 9  # degree


def samples_plot(frame: Frame[CrossValidation], now: SampleStart) -> Plot:
    lesson, points, drawn = frame.program, frame.program.points, frame.find(Draw)
    rows, truth, reach = sampled(len(points.x), _MOST_POINTS), lesson.samples.truth, 3 * lesson.samples.sigma
    y = drawn.y if drawn else points.y
    split = isinstance(frame.state, Split)
    dots = Points(points.x[rows], y[rows], ink=TEXT, rows=False, label="sample", rank=1, shows="data", hidden=split)
    note = ""
    if drawn:
        fits = drawn.sample if isinstance(frame.state, Draw) else drawn.sample + 1
        note = f"degree {drawn.degree}, {counted(fits, 'fit')}"
    return Plot(
        "samples",
        "Fits to fresh samples",
        x=column_axis(points.raw, 0, 0.04),
        y=spanning(points.raw.names[1], truth.min() - reach, truth.max() + reach),
        marks=among_points(dots, list(_fits(frame, now))),
        note=note,
    )


def _fits(frame: Frame[CrossValidation], now: SampleStart) -> Iterator[Mark]:
    places, truth, state = frame.program.points.places, frame.program.samples.truth, frame.state
    curves = now.curves[: state.sample] if isinstance(state, Draw) else now.curves
    split = isinstance(state, Split)
    average = curves.mean(axis=0) if len(curves) else truth
    gap = np.vstack([np.column_stack([places, average]), np.column_stack([places, truth])[::-1]])
    yield Area(gap, ink=_BIAS_INK, alpha=0.35, label="bias", rank=2, hidden=not split)
    yield Legend(label="fits")
    for curve in curves:
        yield Curve(places, curve, width=1, alpha=0.4, shows="fits")
    if len(curves) and not isinstance(state, Draw | Split):
        yield Curve(places, curves[-1], width=2.6, shows="fits")
    yield Curve(places, average, width=2.8, ink=CHANGE, label="average fit", hidden=not split)
    yield Curve(places, truth, width=1.8, dashed=True, ink=TEXT, label="true curve")


def parts_plot(frame: Frame[CrossValidation], now: SampleStart) -> Plot:
    lesson, samples = frame.program, frame.program.samples
    parts, errors, degrees = samples.tidied(now.parts), lesson.errors(now), np.arange(len(now.parts))
    # Degree 0's bias², and room for a high degree's variance.
    top = 1.25 * max(float(samples.truth.var()) + 1.5 * samples.sigma**2, 3 * samples.sigma**2) or 1.0
    marks: list[Mark] = []
    below = np.zeros(len(parts))
    for column, label, ink, alpha in _PARTS:
        edges = bars(degrees, below + parts[:, column])
        edges[:, 1], below = below, edges[:, 3]
        marks.append(Boxes(edges, ink=ink, alpha=alpha, label=label))
    for degree, error in enumerate(errors):
        best = len(errors) > lesson.degree and degree == errors.argmin()
        if error > 0.94 * top:
            marks.append(Text((degree, 0.97 * top), short(error, 2), size=11, ink=TEXT, plate=True))
        elif lesson.degree <= _MOST_LABELLED or best:
            at = degree, error + 0.01 * top
            marks.append(Text(at, short(error, 2), (0, 1), 11, bool(best), ink=BEST if best else TEXT))
    y = Axis("mean squared error", 0, top)
    return Plot("parts", "What the error is made of", x=degree_axis(lesson.degree), y=y, marks=marks)
