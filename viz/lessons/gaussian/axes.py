"""The axes of the Gaussian's plots, which hold still while it is fitted."""

import math
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats
from algorithms.distributions import gaussian_cost
from viz.canvas.plot import Axis, spanning
from viz.engine.frame import Frame
from viz.engine.history import first_row_since_edit
from viz.lessons.gaussian.model import Gaussian

MOST_STEMS = 40  # more points than this are shown as a histogram


class CurveAxes(NamedTuple):
    x: Axis
    density: Axis
    cost: Axis


class HillAxes(NamedTuple):
    mu: Axis
    error: Axis
    sigma: Axis
    loss: Axis


def curve_axes(frame: Frame[Gaussian]) -> CurveAxes:
    """Room for the data, for the best fit and, within reason, for the start."""
    lesson = frame.program.origin
    _, mu, sigma = lesson.first_start()
    if lesson.column.origin != frame.program.column.origin:
        lesson, (mu, sigma) = frame.program, _latest_start(frame)
    column, spread, n = lesson.column, lesson.spread, lesson.n
    mean = column.mean
    mu = float(np.clip(mu, mean - 6 * spread, mean + 6 * spread))
    sigma = float(np.clip(sigma, spread / 2.5, 3 * spread))
    low = min(column.low, mean - 3 * spread, mu - 2 * sigma)
    high = max(column.high, mean + 3 * spread, mu + 2 * sigma)
    tallest_bar = column.bars[:, 3].max() if n > MOST_STEMS else 0.0
    top = 1.15 * max(float(bell(mu, mu, min(sigma, spread))), tallest_bar)
    floor = float(gaussian_cost(0, 0, min(sigma, spread)))
    rise = float(np.clip(gaussian_cost(np.array([column.low, column.high]), mu, sigma).max() - floor, 5, 12))
    # The stems stand on zero, where that leaves the parabola enough room.
    ground = 0.0 if 0.3 < floor < rise else floor - 0.08 * rise
    height = floor + 1.08 * rise - ground
    return CurveAxes(
        spanning(column.name, low, high, 0.03),
        Axis("p(x)", -0.07 * top, top),
        Axis("−ln p(x)", ground - 0.07 * height, ground + height),
    )


def hill_axes(frame: Frame[Gaussian]) -> HillAxes:
    """The small plots hold the whole way down. They stay as they began, unless an edit leaves them."""
    lesson, (_, mu, sigma) = frame.program, frame.program.origin.first_start()
    kept = _hills(lesson.origin, mu, sigma)
    if lesson.origin is lesson:
        return kept
    start, best = _latest_start(frame), (lesson.column.mean, lesson.spread)
    ends = ((m, lesson.error(m), s, lesson.loss(m, s)) for m, s in (start, best))
    if all(axis.low <= value <= axis.high for end in ends for axis, value in zip(kept, end, strict=True)):
        return kept
    return _hills(lesson, *start)


def _latest_start(frame: Frame[Gaussian]) -> tuple[float, float]:
    """μ and σ as the last edit left them."""
    history = frame.history
    row = first_row_since_edit(history)
    return history["mu"][row] - frame.program.column.origin, history["sigma"][row]


def _hills(lesson: Gaussian, mu: float, sigma: float) -> HillAxes:
    mean, spread, n = lesson.column.mean, lesson.spread, lesson.n
    reach = max(1.25 * abs(mu - mean), 1.5 * spread)
    least, worst = lesson.loss(mean, spread), lesson.error(mean + reach)
    climb = max(lesson.loss(mu, sigma) - least, n)
    return HillAxes(
        Axis("μ", mean - reach, mean + reach),
        Axis("", min(0, lesson.error(mean) - 0.16 * worst), 1.08 * worst),  # with room for a caption
        Axis("σ", min(sigma, spread) / 2, 2.5 * max(sigma, math.sqrt(lesson.error(mu) / n)), log=True),
        Axis("", least - 0.45 * climb, least + 1.2 * climb),
    )


def bell(x: Floats | float, mu: float, sigma: float) -> Floats:
    return np.exp(-gaussian_cost(x, mu, sigma))
