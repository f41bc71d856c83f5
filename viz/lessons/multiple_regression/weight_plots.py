"""The weights: as a place on the error surface if there is one, and otherwise as bars."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from algorithms.arrays import Floats
from algorithms.multiple_regression import Gradient, Update
from algorithms.optimisers import Direction
from viz.canvas.marks.regions import Bowl
from viz.canvas.marks.shapes import Arrow, Boxes, Handle, Line, Marker, Text
from viz.canvas.plot import Axis, Changes, Legend, Mark, Plot, spanning
from viz.canvas.style import BEST, CHANGE, MODEL, MUTED
from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.engine.remembered import remembered
from viz.kit.data.scaling import MOST_DISTORTION
from viz.kit.descent.steps import uphill
from viz.kit.plots.arrows import magnification_caption
from viz.kit.plots.descent_arrows import step_arrow, step_magnification
from viz.kit.plots.surface import looking_at, surface_plot
from viz.kit.working.shortlists import largest
from viz.lessons.multiple_regression.data_plots import best_name
from viz.lessons.multiple_regression.model import MultipleRegression
from viz.lessons.multiple_regression.slices import has_surface, slice_of

LessonFrame = Frame[MultipleRegression]

MOST_BARS, _MOST_READINGS = 12, 5


def weight_plot(frame: LessonFrame) -> Plot:
    return _surface(frame) if has_surface(frame.program) else _bars(frame)


def _step(frame: LessonFrame) -> Floats | None:
    """The one that is about to be taken, once it is known."""
    if not isinstance(frame.state, Gradient | Direction):
        return None
    return -frame.program.descent.rate_at(frame.start.t) * uphill(frame)


# The surface


@remembered
def _surface_axes(lesson: MultipleRegression) -> tuple[Axis, Axis, float]:
    """Room for the start and the best; and the radius of the contour through the start."""
    (centre, shape, _), first, units = slice_of(lesson), lesson.first_fit[:2], lesson.units
    radius = min(float(np.linalg.norm(np.linalg.solve(shape, first - centre))), 1e120)
    radius = max(radius, 0.2 * float(units.spread[-1] or 1) * lesson.problem.n**0.5)
    reach = np.minimum(0.5 * radius * np.hypot(*shape.T), np.abs(first - centre).max() or np.inf)
    low, high = np.minimum(centre - reach, first), np.maximum(centre + reach, first)
    unit = " (standardised)" if units.standardised else ""
    x, y = (spanning(lesson.weight_name(j) + unit, low[j], high[j], 0.12) for j in (0, 1))
    return x, y, radius


def _surface(frame: LessonFrame) -> Plot:
    lesson, now, (centre, shape, least) = frame.program, frame.program.weights(frame.now), slice_of(frame.program)
    x, y, radius = _surface_axes(lesson.origin)
    span = np.array([x.high - x.low, y.high - y.low])
    return surface_plot(
        "Error plus penalty" if lesson.problem.ridge else "Error surface",
        x=x,
        y=y,
        equal=bool(span.max() <= MOST_DISTORTION * span.min()),
        contours=Bowl(centre, shape, spacing=radius / 6, least=least, ink="shade"),
        camera=looking_at(lesson.origin.first_fit[:2], x, y),
        height=lesson.descent.objective.symbol + (" (standardised)" if lesson.units.standardised else ""),
        path=_path(frame),
        here=(now[:2], f"({lesson.weight_name(0)}, {lesson.weight_name(1)})"),
        best=(centre, best_name(lesson)),
        arrows=list(_surface_arrows(frame, span)),
        drag=lambda across, up: lesson.moved_to(np.array([across, up, *now[2:]])),
    )


def _path(frame: LessonFrame) -> tuple[Floats, Floats]:
    fits = frame.history["weights"]
    return fits[:, 0], fits[:, 1]


def _surface_arrows(frame: LessonFrame, span: Floats) -> Iterator[Mark]:
    lesson, step = frame.program, _step(frame)
    start = lesson.weights(frame.start)[:2]
    if isinstance(frame.state, Update):
        yield Arrow(start, lesson.weights(frame.now)[:2], ink=CHANGE, shows="step")
    if step is None:
        return
    factor = step_magnification(frame, lesson.problem.slope, lambda step: float(np.hypot(*step[:2] / span)), None)
    name = "−ηd" if isinstance(frame.state, Direction) else "−η∇E"
    yield from magnification_caption(factor, clear_of=start)
    yield step_arrow(start, start + factor * step[:2], name, factor)


# The bars


@remembered
def _bar_axes(lesson: MultipleRegression) -> tuple[list[int], Axis, Axis]:
    """The inputs that are shown, from the bottom up, and room for wherever their bars start or might end."""
    problem, names = lesson.problem, lesson.data.columns
    fits = lesson.first_fit, problem.best(lesson.first_fit), problem.working_fit(problem.unpenalised.best)
    effects = np.array([lesson.effects(fit) for fit in fits])
    shown = largest(np.abs(effects[1]), MOST_BARS)[::-1]
    low, high = min(effects[:, shown].min(), 0), max(effects[:, shown].max(), 0)
    across = spanning("change in ŷ for one standard deviation", low, high, 0.14)
    return shown, across, Axis("", -0.6, len(shown) - 0.4, names=tuple(names[j] for j in shown))


def _bars(frame: LessonFrame) -> Plot:
    lesson, problem, fit = frame.program, frame.program.problem, frame.program.weights(frame.now)
    shown, x, y = _bar_axes(lesson.origin)
    rows, half = np.arange(len(shown), dtype=np.float64), min(0.06 + 0.04 * len(shown), 0.3)

    def ends(fit: Floats) -> Floats:
        return np.column_stack([lesson.effects(fit)[shown], rows])

    now, w = ends(fit), lesson.reported(frame.now)
    x = _widened(x, now[:, 0])
    marks: list[Mark] = [
        Line((1, 0), 0, width=1, ink=MUTED),
        Boxes(np.column_stack([0 * rows, rows - half, now[:, 0], rows + half]), alpha=0.85, key="bars", label="weight"),
        Legend(ink=CHANGE, label="step", rank=3, hidden=_step(frame) is None),
    ]
    if problem.ridge:
        plain = ends(problem.working_fit(problem.unpenalised.best))
        marks.append(Marker(plain, 11, "ring", ink=BEST, label="least squares", rank=2, shows="least-squares"))
    marks.append(Marker(ends(problem.best(fit)), 11, ink=BEST, label=best_name(lesson), rank=1, shows="best"))
    if (step := _step(frame)) is not None:
        marks += [
            Arrow(*pair, ink=CHANGE, shows="step", gives_away="next step")
            for pair in zip(now, ends(fit + step), strict=True)
        ]
    for j, at in zip(shown, now, strict=True):
        if problem.raw.spread[j]:
            marks.append(Handle(at, partial(_dragged_bar, lesson, fit, j)))
        marks.append(_reading(f"{lesson.weight_name(j)} = {short(w[j])}", at[1], half, x, len(shown)))
    title = "Weights" if len(shown) == problem.inputs else f"The {len(shown)} strongest of {problem.inputs} weights"
    return Plot(
        "weights",
        title,
        x=x,
        y=y,
        marks=marks,
        note=f"b = {short(w[-1])}",
        longest_note="b = −0.0000",
        hint="Drag a bar's end.",
    )


def _widened(axis: Axis, ends: Floats) -> Axis:
    """For bars that overshoot, by one jump, so that it holds still otherwise."""
    room = 0.6 * (axis.high - axis.low)
    low = axis.low - room if ends.min() < axis.low else axis.low
    high = axis.high + room if ends.max() > axis.high else axis.high
    return axis._replace(low=low, high=high)


def _reading(text: str, row: float, half: float, x: Axis, count: int) -> Mark:
    """Over its bar, if there is room between the bars."""
    side = 1 if x.high > -x.low else -1
    return Text(
        (side * 0.015 * (x.high - x.low), row + half + 0.02),
        text,
        (side, 1),
        11.5,
        ink=MODEL,
        hidden=count > _MOST_READINGS,
    )


def _dragged_bar(lesson: MultipleRegression, fit: Floats, column: int, effect: float, _: float) -> Changes:
    """The fit turns about the middle of the data."""
    problem = lesson.problem
    moved = problem.standard_fit(fit).copy()
    moved[column] = effect / problem.standard.scale[-1]
    return lesson.moved_to(problem.working_fit(moved))
