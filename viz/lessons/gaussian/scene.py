"""The pictures of fitting a Gaussian: the density, its negative log, and the two hills that μ and σ go down."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats
from algorithms.distributions import gaussian_cost
from algorithms.gaussian import Centre, Residuals, Width
from viz.canvas.marks.curves import Curve
from viz.canvas.marks.points import Points
from viz.canvas.marks.regions import Area
from viz.canvas.marks.shapes import Arrow, Boxes, Handle, Line, Marker, Segments, Text
from viz.canvas.plot import Axis, Changes, Key, Mark, Plot, spanning
from viz.canvas.style import BEST, CHANGE, MODEL, MUTED, TEXT
from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.engine.remembered import remembered
from viz.kit.data.single_column import located, to_scale, with_value
from viz.kit.plots.data import thinned
from viz.kit.plots.series import Series
from viz.kit.working.lines import MOST_TABLE_ROWS
from viz.lessons.gaussian.definition import Gaussian

_MOST_STEMS = 40
_SHOULDER = math.exp(-0.5)  # the density one σ from μ, as a share of the peak
_BEYOND = 0.25 * (1.15 ** np.arange(1, 33) - 1)  # out to about 20 widths of the view
_SHARES = np.concatenate([-_BEYOND[::-1], np.linspace(0, 1, 49), 1 + _BEYOND])

Shape = Callable[[Floats, float, float], Floats]  # heights at x, given μ and σ


class _Axes(NamedTuple):
    x: Axis
    density: Axis
    cost: Axis


class _Hills(NamedTuple):
    mu: Axis
    error: Axis
    sigma: Axis
    loss: Axis


def draw(frame: Frame[Gaussian]) -> list[Plot | Series]:
    lesson = frame.program
    axes = _axes(lesson.origin if lesson.origin.column.origin == lesson.column.origin else lesson)
    return [_density(frame, axes), _cost(frame, axes), _error(frame, _hills(lesson)), _loss(frame, _hills(lesson))]


@remembered
def _axes(lesson: Gaussian) -> _Axes:
    """Room for the data, for the best fit and, within reason, for the start."""
    column, spread, n = lesson.column, lesson.spread, lesson.n
    mean = column.mean
    mu = float(np.clip(lesson.first[0], mean - 6 * spread, mean + 6 * spread))
    sigma = float(np.clip(lesson.first[1], spread / 2.5, 3 * spread))
    low = min(column.low, mean - 3 * spread, mu - 2 * sigma)
    high = max(column.high, mean + 3 * spread, mu + 2 * sigma)
    top = 1.15 * max(float(_bell(mu, mu, min(sigma, spread))), column.bars[:, 3].max() * (n > _MOST_STEMS))
    floor = float(gaussian_cost(0, 0, min(sigma, spread)))
    rise = float(np.clip(gaussian_cost(np.array([column.low, column.high]), mu, sigma).max() - floor, 5, 12))
    # The stems stand on zero, where that leaves the parabola enough room.
    ground = 0.0 if 0.3 < floor < rise else floor - 0.08 * rise
    height = floor + 1.08 * rise - ground
    return _Axes(
        spanning(column.name, low, high, 0.03),
        Axis("p(x)", -0.07 * top, top),
        Axis("−ln p(x)", ground - 0.07 * height, ground + height),
    )


@remembered
def _hills(lesson: Gaussian) -> _Hills:
    """The small plots hold the whole way down. They stay as they began, unless an edit leaves them."""
    (mu, sigma), mean, spread, n = lesson.first, lesson.column.mean, lesson.spread, lesson.n
    if lesson.origin is not lesson:
        kept = _hills(lesson.origin)
        ends = ((m, lesson.error(m), s, lesson.loss(m, s)) for m, s in ((mu, sigma), (mean, spread)))
        if all(axis.low <= value <= axis.high for end in ends for axis, value in zip(kept, end, strict=True)):
            return kept
    reach = max(1.25 * abs(mu - mean), 1.5 * spread)
    least, worst = lesson.loss(mean, spread), lesson.error(mean + reach)
    climb = max(lesson.loss(mu, sigma) - least, n)
    return _Hills(
        Axis("μ", mean - reach, mean + reach),
        Axis("", -0.16 * worst, 1.08 * worst),
        Axis("σ (log scale)", min(sigma, spread) / 2, 2.5 * max(sigma, math.sqrt(lesson.error(mu) / n)), log=True),
        Axis("", least - 0.45 * climb, least + 1.2 * climb),
    )


def _bell(x: Floats | float, mu: float, sigma: float) -> Floats:
    return np.exp(-gaussian_cost(x, mu, sigma))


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
    return np.sort(np.append(_through(axis), mu + sigma * np.linspace(-4.5, 4.5, 73)))


def _curves(frame: Frame[Gaussian], axis: Axis, shape: Shape, ground: float) -> list[Mark]:
    """The best fit, the last one and this one, with the rug and a stem up to the curve from each point in it."""
    lesson, start, (_, mu, sigma) = frame.program, frame.start, frame.now

    def curve(mu: float, sigma: float) -> tuple[Floats, Floats]:
        x = _across(axis, mu, sigma)
        return x, shape(x, mu, sigma)

    marks: list[Mark] = [Curve(*curve(lesson.column.mean, lesson.spread), 1.4, dashed=True, ink=BEST)]
    if isinstance(frame.state, Centre | Width):
        old_mu = start.mu if isinstance(frame.state, Centre) else mu
        marks.append(Curve(*curve(old_mu, start.sigma), 1.6, ink=MODEL, alpha=0.3))
    rug = _rug(lesson)
    x, few = rug[thinned(len(rug), _MOST_STEMS)], lesson.n <= _MOST_STEMS
    feet, tops = np.column_stack([x, np.full(len(x), ground)]), np.column_stack([x, shape(x, mu, sigma)])
    stemmed = few or shape is gaussian_cost
    if stemmed:
        marks.append(Segments(feet, tops, 1.2, ink=MUTED, alpha=0.5 if few else 0.25, key="stems"))
    if isinstance(frame.state, Residuals) and shape is gaussian_cost:
        middles = np.column_stack([np.full(len(x), mu), tops[:, 1]])
        marks.append(Segments(middles, tops, 1.8 if few else 1, ink=CHANGE, alpha=0.9))
    marks += [
        Line((1, 0), -mu, 1, alpha=0.5, key="μ"),
        Curve(*curve(mu, sigma), 2.6, key="fit"),
        *[Marker(tops, 6 if few else 4, rim=None, ink=CHANGE, key="heights")] * stemmed,
        Points(
            rug, np.full(len(rug), ground), size=9 if few else 5, rows=len(rug) == lesson.n,
            ink=TEXT, alpha=1 if few else 0.45, key="data",
        ),
    ]  # fmt: skip
    return marks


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
        Marker(sides, 10, "diamond", key="σ grips"),
        Marker((mu, peak), 13, key="μ grip"),
        Handle((mu, peak), lambda x, _: _new_mu(lesson, x)),
        *(Handle(side, lambda x, _: _new_sigma(lesson, abs(x - mu))) for side in sides),
    ]


def _point_handle(lesson: Gaussian, row: int) -> Handle:
    def moved(x: float, _: float) -> Changes:
        return {"data": with_value(lesson.data, row, to_scale(x, lesson.spread / 10) + lesson.column.origin)}

    return Handle((lesson.column.values[row], 0), moved)


def _density(frame: Frame[Gaussian], axes: _Axes) -> Plot:
    lesson, (_, mu, sigma), few = frame.program, frame.now, frame.program.n <= _MOST_STEMS
    x, peak = _across(axes.x, mu, sigma), float(_bell(mu, mu, sigma))
    under = np.vstack([(x[0], 0), np.column_stack([x, _bell(x, mu, sigma)]), (x[-1], 0)])
    marks: list[Mark] = [
        Area(under, alpha=0.09, key="under") if few else Boxes(lesson.column.bars, ink="shade", alpha=0.25),
        *_curves(frame, axes.x, _bell, 0),
        *_grips(frame, peak, _SHOULDER * peak),
        *(_point_handle(lesson, row) for row in range(lesson.n * few)),
    ]
    legend = Key("fit", MODEL), Key("best fit", BEST, "dashed"), Key("data", TEXT, "circle")
    hint = "Drag the peak for μ, or a diamond for σ." + " Or drag a data point." * few
    note = f"μ = {located(mu, lesson.spread)}, σ = {short(sigma)}"
    return Plot("density", "Density", axes.x, axes.density, marks, note, legend, overlay=True, hint=hint)


def _cost(frame: Frame[Gaussian], axes: _Axes) -> Plot:
    least = float(gaussian_cost(0, 0, frame.now.sigma))
    ground = axes.cost.low + (axes.cost.high - axes.cost.low) * 0.07 / 1.07
    marks = [*_curves(frame, axes.x, gaussian_cost, ground), *_grips(frame, least, least + 0.5)]
    legend = Key("parabola", MODEL), Key("residual", CHANGE), Key("a point's loss", CHANGE, "circle")
    note = f"sum L = {short(frame.measures['loss'])}"
    return Plot("cost", "Its negative log", axes.x, axes.cost, marks, note, legend, overlay=True)


def _hill(
    x: Floats, y: Axis, height: Callable[[Floats], Floats], best: float, caption: str, here: float, before: float | None
) -> tuple[list[Mark], Floats]:
    """A curve with its lowest point, and the model on it. Also the model's place."""
    places = np.array([best, here, here if before is None else before])
    bottom, now, old = np.column_stack([places, height(places)])
    return [
        Curve(x, height(x), 1.8, alpha=0.55, key="hill"),
        Marker(bottom, 9, ink=BEST, key="bottom"),
        Text((best, bottom[1] - 0.05 * (y.high - y.low)), caption, (0, -1), 12, True, ink=BEST, key="caption"),
        Marker(now, 12, key="here"),
        Arrow(old, now, width=2, ink=CHANGE),
    ], now


def _error(frame: Frame[Gaussian], axes: _Hills) -> Plot:
    lesson, before = frame.program, frame.start.mu if isinstance(frame.state, Centre) else None
    mus = _through(axes.mu)
    marks, here = _hill(mus, axes.error, lesson.error, lesson.column.mean, "mean", frame.now.mu, before)
    marks.append(Handle(here, lambda mu, _: _new_mu(lesson, mu)))
    note = short(frame.measures["error"])
    return Plot("error", "Error E", axes.mu, axes.error, marks, note, small=True, overlay=True)


def _loss(frame: Frame[Gaussian], axes: _Hills) -> Plot:
    lesson, (_, mu, sigma) = frame.program, frame.now
    sigmas, best = _through(axes.sigma), math.sqrt(lesson.error(mu) / lesson.n)
    before = frame.start.sigma if isinstance(frame.state, Width) else None
    marks, here = _hill(sigmas, axes.loss, lambda sigma: lesson.loss(mu, sigma), best, "σ² = E/n", sigma, before)
    marks.append(Handle(here, lambda sigma, _: _new_sigma(lesson, sigma)))
    note = short(frame.measures["loss"])
    return Plot("loss", "Loss L", axes.sigma, axes.loss, marks, note, small=True, overlay=True)
