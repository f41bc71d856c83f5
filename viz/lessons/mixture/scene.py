"""The pictures of a Gaussian mixture."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from algorithms.arrays import Floats
from algorithms.mixture import Expect, Maximise, Start
from algorithms.mixtures import whitening
from viz.canvas.marks.curves import Curve, Outline, Trail
from viz.canvas.marks.points import Look, Points
from viz.canvas.marks.shading import Density
from viz.canvas.marks.shapes import Boxes, Handle, Marker, Segments, Text, bars
from viz.canvas.plot import Axis, Changes, DataAxes, Legend, Mark, Plot
from viz.canvas.style import MUTED, PAPER, TEXT, blended, class_ink, class_shape
from viz.engine.frame import Frame
from viz.engine.history import first_row_since_edit
from viz.engine.numbers import short
from viz.kit.clustering.k_plot import Scoring, k_plot
from viz.kit.plots.data import MOST_RINGED, column_axis, columns_plot
from viz.kit.plots.ellipses import REACH, outline
from viz.kit.plots.series import Scene, Series
from viz.lessons.mixture.blends import BLENDS
from viz.lessons.mixture.ellipses import half_axes, stretching
from viz.lessons.mixture.model import Mixture, bars_of, blends_of
from viz.lessons.mixture.problem import log_joint
from viz.lessons.mixture.steps import telling_point

_CURVE_POINTS = 200
_HEADROOM, _RUG = 1.55, -0.04  # the height of the plot, in the histogram's; and of the points, in the plot's
_NEAREST_GRIP = 0.15  # of the data's spread, so that a collapsed component can be pulled open
_FEW = 15  # points: too few for a histogram, and their bells reach well beyond them
_MOST_IN_RUG = 2000


def draw(frame: Frame[Mixture]) -> Scene:
    lesson = frame.program
    main = _curves(frame) if len(lesson.shown_columns) == 1 else _clusters(frame)
    progress = Series(
        "log_likelihood", "Log-likelihood", symbol="ln L", standardised=lesson.units.standardised, from_zero=False
    )
    return [main, _by_k(frame) if lesson.settings.plots == "choosing k" else _weights(frame), progress]


# Two columns


def _clusters(frame: Frame[Mixture]) -> Plot:
    lesson = frame.program
    x, y = (lesson.X[:, column] for column in lesson.pair)
    means = frame.now.means[:, lesson.pair]
    marks = [_density(frame), _points(frame, x, y), *_ellipses(frame), *_trails(frame), *_means(frame, means)]
    return columns_plot(
        "clusters",
        "Points and Gaussians",
        units=lesson.units,
        pair=lesson.pair,
        marks=[*marks, *_example(frame, x, y)],
        margin=0.12,
        note=f"k = {lesson.k}",
        hint="Drag a mean, or a dot on its ellipse.",
    )


def _as_shown(lesson: Mixture, model: Start) -> Start:
    """The mixture in the plot's columns alone."""
    columns = lesson.shown_columns
    return model._replace(means=model.means[:, columns], covariances=model.covariances[:, columns][:, :, columns])


def _density(frame: Frame[Mixture]) -> Density:
    """Measured against a typical component's peak, which a collapsed one does not set."""
    model = _as_shown(frame.program, frame.now)
    peaks = np.log(model.weights / (2 * np.pi)) - whitening(model.covariances)[1] / 2
    typical = peaks[model.weights.argmax()]
    inks = tuple(map(class_ink, range(len(peaks))))
    identity = tuple(part.tobytes() for part in model[1:])
    return Density(lambda at: log_joint(at, model) - typical, inks, identity, key="density", shows="density")


def _ellipses(frame: Frame[Mixture]) -> Iterator[Mark]:
    lesson = frame.program
    now, before = _as_shown(lesson, frame.now), _as_shown(lesson, frame.start)
    unit = lesson.units.spread[list(lesson.pair)]
    if not lesson.units.distorted(*lesson.pair):
        unit = np.full(2, unit.max())
    yield Legend(ink=TEXT, label=f"{REACH} standard deviations out")
    for j, (mean, covariance) in enumerate(zip(now.means, now.covariances, strict=True)):
        ink = class_ink(j) if len(lesson.X) <= MOST_RINGED else TEXT  # or a crowd of its own colour would hide it
        if isinstance(frame.state, Maximise):
            yield Outline(outline(before.means[j], before.covariances[j]), 1, ink=ink, alpha=0.45, fleeting=True)
        yield Outline(outline(mean, covariance), ink=ink, key=f"ellipse {j}", shows="ellipses")
        axes = half_axes(covariance, unit)
        grips = mean + axes * np.maximum(_NEAREST_GRIP / np.hypot(*(axes / unit).T), 1)[:, None]
        yield Marker(grips, 9, rim=TEXT, ink=PAPER, key=f"grips {j}", shows="grips", fleeting=True)
        for which, grip in enumerate(grips):
            yield Handle(grip, partial(_stretched, frame, j, axes, which, unit))


def _trails(frame: Frame[Mixture]) -> Iterator[Mark]:
    history = frame.history
    since_edit = first_row_since_edit(history)
    for j, mean in enumerate(frame.now.means[:, frame.program.pair]):
        x, y = history["means"][since_edit:, j].T
        yield Trail(x, y, head=mean, width=1.4, dots=False, ink=TEXT, alpha=0.55, key=f"trail {j}")


def _stretched(
    frame: Frame[Mixture], j: int, axes: Floats, which: int, unit: Floats, across: float, up: float
) -> Changes:
    lesson, pair = frame.program, list(frame.program.pair)
    turn = stretching(axes, which, np.array([across, up]) - frame.now.means[j, pair], unit, lesson.problem.kind)
    return _reshaped(frame, j, turn)


# One column


def _curves(frame: Frame[Mixture]) -> Plot:
    lesson, column = frame.program, frame.program.pair[0]
    model, units = _as_shown(lesson, frame.now), lesson.units
    means, sigmas = model.means.ravel(), np.sqrt(model.covariances.ravel())
    across = column_axis(units, column, 0.35 if len(lesson.X) < _FEW else 0.1)
    top = _HEADROOM * lesson.histogram.heights.max()
    # The means are among the places, or a thin bell could fall between them.
    near_means = (means[:, None] + sigmas[:, None] * (-4, -1, 0, 1, 4)).ravel()
    xs = np.sort(np.append(np.linspace(across.low, across.high, _CURVE_POINTS), near_means))
    heights = np.exp(log_joint(xs[:, None], model)).T.clip(max=100 * top)
    peaks = model.weights / (sigmas * np.sqrt(2 * np.pi))
    marks = [*(_heights(lesson.X[:, column], model, 100 * top) if len(lesson.X) < _FEW else _histogram(frame))]
    marks += [Curve(xs, own, ink=class_ink(j), key=f"bell {j}", shows="bells") for j, own in enumerate(heights)]
    marks.append(Curve(xs, heights.sum(axis=0), 1.6, True, ink=TEXT, key="sum", label="mixture", shows="density"))
    for j, (mean, sigma, peak) in enumerate(zip(means, sigmas, np.minimum(peaks, 0.93 * top), strict=True)):
        level, reach = peak * np.exp(-0.5), max(sigma, _NEAREST_GRIP * units.spread[column])
        grip = np.array([[mean + reach, level]])
        width = Segments(np.array([[mean, level]]), grip, 1.2, ink=class_ink(j), key=f"σ {j}", shows="grips")
        marks += [width, Marker(grip, 9, rim=TEXT, ink=PAPER, key=f"grips {j}", shows="grips")]
        marks.append(Handle(grip[0], partial(_widened, frame, j)))
    marks += _means(frame, np.column_stack([means, np.minimum(peaks, 0.93 * top)]))
    if len(lesson.X) <= _MOST_IN_RUG:
        x, y = lesson.X[:, column], np.full(len(lesson.X), _RUG * top)
        marks += [_points(frame, x, y), *_example(frame, x, y)]
    return Plot(
        "clusters",
        "Points and Gaussians",
        x=across,
        y=Axis("density", 2 * _RUG * top, top),
        marks=marks,
        note=f"k = {lesson.k}",
        hint="Drag a bell by its top, or widen it by its dot.",
        data=DataAxes((column, None), (units.origin[column], 0.0), (units.scale[column], 1.0)),
    )


def _heights(x: Floats, model: Start, most: float) -> Iterator[Mark]:
    """A stem from each point up to the mixture, with a dot where it meets each bell."""
    heights = np.exp(log_joint(x[:, None], model)).clip(max=most)
    feet, tops = np.column_stack([x, np.zeros(len(x))]), np.column_stack([x, heights.sum(axis=1)])
    yield Segments(feet, tops, 1.2, ink=MUTED, alpha=0.5, key="stems")
    for j, own in enumerate(heights.T):
        yield Marker(np.column_stack([x, own]), 7, rim=None, ink=class_ink(j), key=f"heights {j}", shows="heights")


def _histogram(frame: Frame[Mixture]) -> Iterator[Mark]:
    histogram, parts = frame.program.histogram, bars_of(frame)
    gap = 0.03 * (histogram.edges[1] - histogram.edges[0])
    left, right, bottom = histogram.edges[:-1] + gap, histogram.edges[1:] - gap, np.zeros(len(histogram.heights))
    yield Legend(shape="square", ink=MUTED if parts is None else class_ink(0), label="histogram")
    for j, part in enumerate([histogram.heights] if parts is None else parts):
        ink = MUTED if parts is None else class_ink(j)
        yield Boxes(np.column_stack([left, bottom, right, bottom + part]), ink=ink, alpha=0.22, shows="histogram")
        bottom = bottom + part


def _widened(frame: Frame[Mixture], j: int, across: float, up: float) -> Changes:
    column = frame.program.pair[0]
    sigma = max(abs(across - frame.now.means[j, column]), 0.02 * frame.program.units.spread[column])
    return _reshaped(frame, j, np.array([[sigma / np.sqrt(frame.now.covariances[j, column, column])]]))


# Either


@cache
def _looks(k: int) -> tuple[Look, ...]:
    """In the order of `blends`. A point has the shape of its likeliest component."""
    return tuple(
        (blended(class_ink(first), class_ink(second), blend / (2 * BLENDS)), class_shape(first))
        for first in range(k)
        for second in range(k)
        for blend in range(1, BLENDS + 1)
    )


def _points(frame: Frame[Mixture], x: Floats, y: Floats) -> Points:
    classes = blends_of(frame)
    if classes is None:
        return Points(x, y, ink=MUTED, alpha=0.75, key="data", shows="points")
    return Points(x, y, classes, _looks(frame.program.k), key="data", shows="points")


def _means(frame: Frame[Mixture], places: Floats) -> Iterator[Mark]:
    yield Legend(shape="circle", ink=TEXT, label="mean (numbered)", rank=-1)
    for j, at in enumerate(places):
        shape, key = class_shape(j), f"mean {j}"
        yield Marker(at, 22, shape, rim=None, ink=PAPER, key=f"{key} halo")
        yield Marker(at, 17, shape, str(j + 1), TEXT, ink=class_ink(j), key=key, shows="means")
        yield Handle(at, partial(_moved, frame, j))


def _example(frame: Frame[Mixture], x: Floats, y: Floats) -> Iterator[Mark]:
    """The point in the working."""
    if isinstance(frame.state, Expect) and len(x) <= MOST_RINGED and not frame.program.code:
        row = telling_point(frame)
        yield Marker((x[row], y[row]), 24, "ring", f"point {row + 1:,}", ink=TEXT, shows="example", fleeting=True)


def _moved(frame: Frame[Mixture], j: int, across: float, up: float) -> Changes:
    means, columns = frame.now.means.copy(), frame.program.shown_columns
    means[j, columns] = (across, up)[: len(columns)]
    return frame.program.in_data_units(frame.now._replace(means=means))


def _reshaped(frame: Frame[Mixture], j: int, in_plot: Floats) -> Changes:
    """By a linear map of the plot's columns. A sphere grows in the other columns too, and a shared shape for all."""
    lesson, covariances = frame.program, frame.now.covariances.copy()
    whole = np.eye(lesson.X.shape[1]) * (in_plot[0, 0] if lesson.problem.kind == "spherical" else 1)
    whole[np.ix_(lesson.shown_columns, lesson.shown_columns)] = in_plot
    covariances[slice(None) if lesson.problem.kind == "shared" else j] = whole @ covariances[j] @ whole.T
    return lesson.in_data_units(frame.now._replace(covariances=covariances))


def _weights(frame: Frame[Mixture]) -> Plot:
    weights = frame.now.weights
    marks: list[Mark] = []
    for j, weight in enumerate(weights):
        marks.append(Boxes(bars([j + 1], [weight], 0.6), ink=class_ink(j), alpha=0.85, key=f"bar {j}", shows="bars"))
        if len(weights) <= 8:
            marks.append(Text((j + 1, weight), short(round(weight, 2)), (0, 1), 11, ink=TEXT, key=f"weight {j}"))
    x = Axis("component", 0.4, len(weights) + 0.6, names=tuple(map(str, range(len(weights) + 1))))
    return Plot("weights", "Mixing weights", x=x, y=Axis("", 0, 1.15, top_tick=1), marks=marks, small=True)


def _by_k(frame: Frame[Mixture]) -> Plot:
    """A sample's BIC cannot be set against the whole run's."""
    lesson = frame.program
    used, n = len(lesson.sample.rows), len(lesson.X)
    own = lesson.bic(frame.measures) if used == n else None
    scoring = Scoring("Choosing k", "BIC", "BIC of other starts", gaps="no dot: it collapsed")
    return k_plot(scoring, lesson.scores, k=lesson.k, cost=own, sampled=(used, n))
