"""The pictures of fitting a Gaussian: the density, its negative log, and the two hills that μ and σ go down."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from algorithms.arrays import Floats
from algorithms.distributions import gaussian_cost
from algorithms.gaussian import Centre, Residuals, Width
from viz.canvas.marks.curves import Curve
from viz.canvas.marks.points import Points
from viz.canvas.marks.regions import Area
from viz.canvas.marks.shapes import Arrow, Boxes, Handle, Line, Marker, Segments, Text
from viz.canvas.plot import Axis, Changes, DataAxes, Mark, Plot
from viz.canvas.style import BEST, CHANGE, MUTED, TEXT
from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.engine.remembered import remembered
from viz.kit.data.single_column import to_scale
from viz.kit.plots.data import thinned
from viz.kit.plots.series import Scene
from viz.kit.working.lines import MOST_TABLE_ROWS
from viz.lessons.gaussian.axes import MOST_STEMS, CurveAxes, HillAxes, bell, curve_axes, hill_axes
from viz.lessons.gaussian.model import Gaussian

_SHOULDER = math.exp(-0.5)  # the density one σ from μ, as a share of the peak
_BEYOND = 0.25 * (1.15 ** np.arange(1, 33) - 1)  # out to about 20 widths of the view
_SHARES = np.concatenate([-_BEYOND[::-1], np.linspace(0, 1, 49), 1 + _BEYOND])

Shape = Callable[[Floats, float, float], Floats]  # heights at x, given μ and σ


def draw(frame: Frame[Gaussian]) -> Scene:
    axes, hills = curve_axes(frame), hill_axes(frame)
    return [_density(frame, axes), _cost(frame, axes), _error(frame, hills), _loss(frame, hills)]


@remembered
def _rug(lesson: Gaussian) -> Floats:
    x = lesson.column.values
    return x if len(x) <= MOST_TABLE_ROWS else x[thinned(len(x), MOST_TABLE_ROWS)]


def _through(axis: Axis) -> Floats:
    """Places at which to draw a curve: close together in view, and ever sparser beyond, for those who pan."""
    if axis.log:
        return axis.low * (axis.high / axis.low) ** _SHARES.clip(-3, 4)
    return axis.low + (axis.high - axis.low) * _SHARES


def _across(axis: Axis, mu: float, sigma: float) -> Floats:
    """With enough places near μ, however narrow the curve is."""
    return np.sort(np.append(_through(axis), mu + sigma * np.linspace(-4.5, 4.5, 145)))


def _curves(frame: Frame[Gaussian], axis: Axis, shape: Shape, ground: float) -> Iterator[Mark]:
    """The best fit, the last one and this one, with the rug and a stem up to the curve from each point in it."""
    lesson, start, (_, mu, sigma) = frame.program, frame.start, frame.now
    rug, few, is_cost = _rug(lesson), lesson.n <= MOST_STEMS, shape is gaussian_cost

    def curve(mu: float, sigma: float) -> tuple[Floats, Floats]:
        x = _across(axis, mu, sigma)
        return x, shape(x, mu, sigma)

    best = curve(lesson.column.mean, lesson.spread)
    if lesson.settings.show_best:
        label = "" if is_cost else "best fit"
        yield Curve(*best, width=1.4, dashed=True, ink=BEST, label=label, shows="best", gives_away="answer")
    if isinstance(frame.state, Centre | Width):
        old_mu = start.mu if isinstance(frame.state, Centre) else mu
        yield Curve(*curve(old_mu, start.sigma), width=1.6, alpha=0.3)
    x = rug[thinned(len(rug), MOST_STEMS)]
    feet, tops = np.column_stack([x, np.full(len(x), ground)]), np.column_stack([x, shape(x, mu, sigma)])
    if few or is_cost:
        yield Segments(feet, tops, width=1.2, ink=MUTED, alpha=0.5 if few else 0.25, key="stems")
    if is_cost:
        middles, hidden = np.column_stack([np.full(len(x), mu), tops[:, 1]]), not isinstance(frame.state, Residuals)
        width = 1.8 if few else 1
        yield Segments(middles, tops, width=width, ink=CHANGE, alpha=0.9, label="residual", rank=1, hidden=hidden)
    yield Line((1, 0), -mu, width=1, alpha=0.5, key="μ")
    yield Curve(*curve(mu, sigma), width=2.6, key="fit", label="parabola" if is_cost else "fit", rank=-1)
    if few or is_cost:
        label = "a point's loss" if is_cost else ""
        yield Marker(tops, size=8 if few else 4, rim=None, ink=CHANGE, key="heights", label=label)
    yield Points(
        rug,
        np.full(len(rug), ground),
        size=9 if few else 5,
        rows=len(rug) == lesson.n,
        ink=TEXT,
        alpha=1 if few else 0.45,
        key="data",
        label="" if is_cost else "data",
    )


def _new_mu(lesson: Gaussian, mu: float) -> Changes:
    return {"mu": to_scale(mu, lesson.spread / 10) + lesson.column.origin}


def _new_sigma(lesson: Gaussian, sigma: float) -> Changes:
    sigma = max(sigma, lesson.spread / 100)
    return {"sigma": to_scale(sigma, sigma / 10)}


def _grips(frame: Frame[Gaussian], peak: float, shoulder: float) -> list[Mark]:
    """One for μ, and one on each side for σ."""
    lesson, (_, mu, sigma) = frame.program, frame.now
    sides = np.array([[mu - sigma, shoulder], [mu + sigma, shoulder]])
    return [
        Marker(sides, size=10, shape="diamond", key="σ grips"),
        Marker((mu, peak), size=13, key="μ grip"),
        Handle((mu, peak), lambda x, _: _new_mu(lesson, x)),
        *(Handle(side, lambda x, _: _new_sigma(lesson, abs(x - mu))) for side in sides),
    ]


def _data_axes(lesson: Gaussian) -> DataAxes:
    return DataAxes((0, None), (lesson.column.origin, 0))


def _density(frame: Frame[Gaussian], axes: CurveAxes) -> Plot:
    lesson, (_, mu, sigma), few = frame.program, frame.now, frame.program.n <= MOST_STEMS
    x, peak = _across(axes.x, mu, sigma), float(bell(mu, mu, sigma))
    under = np.vstack([(x[0], 0), np.column_stack([x, bell(x, mu, sigma)]), (x[-1], 0)])
    marks: list[Mark] = [
        Area(under, alpha=0.09, key="under") if few else Boxes(lesson.column.bars, ink="shade", alpha=0.25),
        *_curves(frame, axes.x, bell, 0),
        *_grips(frame, peak, _SHOULDER * peak),
    ]
    note = f"μ = {lesson.located(mu)}, σ = {short(sigma)}"
    return Plot(
        "density",
        "Density",
        x=axes.x,
        y=axes.density,
        marks=marks,
        note=note,
        overlay=True,
        data=_data_axes(lesson),
        hint="Drag the peak for μ, or a diamond for σ.",
    )


def _cost(frame: Frame[Gaussian], axes: CurveAxes) -> Plot:
    least = float(gaussian_cost(0, 0, frame.now.sigma))
    ground = axes.cost.low + (axes.cost.high - axes.cost.low) * 0.07 / 1.07
    marks = [*_curves(frame, axes.x, gaussian_cost, ground), *_grips(frame, least, least + 0.5)]
    note = f"loss L = {short(frame.measures['loss'])}"
    data = _data_axes(frame.program)
    return Plot("cost", "Negative log density", x=axes.x, y=axes.cost, marks=marks, note=note, overlay=True, data=data)


def _bottom(lesson: Gaussian, y: Axis, best: float, least: float, caption: str) -> Iterator[Mark]:
    """A hill's lowest point."""
    if lesson.settings.show_best:
        below = best, least - 0.05 * (y.high - y.low)
        yield Marker((best, least), size=9, ink=BEST, key="bottom", gives_away="answer")
        yield Text(below, caption, towards=(0, -1), bold=True, ink=BEST, key="caption", gives_away="answer")


def _hill(
    x: Floats, height: Callable[[Floats], Floats], bottom: Iterator[Mark], here: float, before: float | None
) -> tuple[list[Mark], Floats]:
    """A curve with the model on it. Also the model's place."""
    places = np.array([here, here if before is None else before])
    now, old = np.column_stack([places, height(places)])
    return [
        Curve(x, height(x), width=1.8, alpha=0.55, key="hill"),
        *bottom,
        Marker(now, key="here"),
        Arrow(old, now, width=2, ink=CHANGE),
    ], now


def _error(frame: Frame[Gaussian], axes: HillAxes) -> Plot:
    lesson = frame.program
    before = frame.start.mu if isinstance(frame.state, Centre) else None
    bottom = _bottom(lesson, axes.error, lesson.column.mean, lesson.error(lesson.column.mean), "mean")
    marks, here = _hill(_through(axes.mu), lesson.error, bottom, frame.now.mu, before)
    marks.append(Handle(here, lambda mu, _: _new_mu(lesson, mu)))
    note = short(frame.measures["error"])
    return Plot("error", "Error E", x=axes.mu, y=axes.error, marks=marks, note=note, small=True, overlay=True)


def _loss(frame: Frame[Gaussian], axes: HillAxes) -> Plot:
    lesson, (_, mu, sigma) = frame.program, frame.now
    sigmas, best = _through(axes.sigma), math.sqrt(lesson.error(mu) / lesson.n)
    before = frame.start.sigma if isinstance(frame.state, Width) else None
    bottom = _bottom(lesson, axes.loss, best, lesson.loss(mu, best), "σ² = E/n")
    marks, here = _hill(sigmas, lambda sigma: lesson.loss(mu, sigma), bottom, sigma, before)
    marks.append(Handle(here, lambda sigma, _: _new_sigma(lesson, sigma)))
    note = short(frame.measures["loss"])
    return Plot("loss", "Loss L", x=axes.sigma, y=axes.loss, marks=marks, note=note, small=True, overlay=True)
