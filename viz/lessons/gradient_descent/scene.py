"""The pictures of both descents: the data with the line, the error surface, and the error over time."""

import math

import numpy as np

from algorithms.arrays import Floats
from algorithms.gradient_descent import Gradient, Residuals, Update
from algorithms.optimisers import Direction
from algorithms.sgd import Pick
from viz.canvas.marks.curves import Trail
from viz.canvas.marks.points import Points, point_size
from viz.canvas.marks.regions import Bowl
from viz.canvas.marks.shapes import Arrow, Handle, Line, Marker, Segments, sloping
from viz.canvas.plot import Axis, Changes, DataAxes, Key, Mark, Plot, spanning
from viz.canvas.style import BEST, CHANGE, MODEL, MUTED, TEXT
from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.engine.remembered import remembered
from viz.kit.data.scaling import MOST_DISTORTION, units_of
from viz.kit.plots.arrows import magnification, magnified
from viz.kit.plots.data import column_axis, thinned
from viz.kit.plots.series import Series
from viz.lessons.gradient_descent.definition import GradientDescent
from viz.lessons.gradient_descent.sentences import line_text, mean_gradient

_MOST_POINT_ARROWS = 12


def draw(frame: Frame[GradientDescent]) -> list[Plot | Series]:
    lesson = frame.program
    best = lesson.raw_surface.least, "least squares"
    return [_data(frame), _surface(frame), Series("error", "Error", "E", best, log="pick" in lesson.phases)]


def _data(frame: Frame[GradientDescent]) -> Plot:
    lesson, data = frame.program, frame.program.data
    (x, y), m, c = data.values.T, frame.measures["m"], frame.measures["c"]
    stochastic, picked = "pick" in lesson.phases, frame.find(Pick)
    x_axis, y_axis = _data_axes(lesson)
    marks: list[Mark] = []
    legend: tuple[Key, ...] = (Key("fit", MODEL), Key("residual", CHANGE))
    crowd = len(x) > 300
    points = Points(x, y, ink=MUTED if crowd else TEXT, key="data")
    marks += [points] * crowd
    if data.truth is not None and len(data.truth) == 2:  # more points trace a curve, which has no true line
        (x0, y0), (x1, y1) = data.truth
        marks.append(Line((y0 - y1, x1 - x0), x0 * y1 - x1 * y0, 1.4, dashed=True, ink=MUTED))
        legend += (Key("true line", MUTED, "dashed"),)
    if frame.find(Update):
        old = lesson.in_data_units(frame.start.m, frame.start.c)
        marks.append(Line(*sloping(*old), 1.8, dashed=True, alpha=0.4))
    if picked or (frame.states and not stochastic):
        rows = np.ravel(picked.i)[thinned(np.size(picked.i))] if picked else thinned(len(x))
        ends = np.column_stack([x[rows], m * x[rows] + c])
        width = 2.4 if isinstance(frame.state, Residuals | Pick) else 1.5
        marks.append(Segments(data.values[rows], ends, width, ink=CHANGE, alpha=0.9, key="" if picked else "residuals"))
        if picked:
            size = point_size(len(x)) + 10
            marks.append(Points(x[rows], y[rows], looks=((CHANGE, "ring"),), size=size, rows=False, key="picked"))
    marks += [Line(*sloping(m, c), 2.8, key="fit"), *[points] * (not crowd), *_line_handles(m, c, x_axis)]
    return Plot(
        "data", "Data and line", x_axis, y_axis, marks, line_text(m, c), legend, overlay=True, data=DataAxes(),
        on_point=(lambda row: {"pick": row}) if stochastic else None,
        hint="Drag the line." + " Click a point to take it next." * stochastic,
    )  # fmt: skip


@remembered
def _data_axes(lesson: GradientDescent) -> tuple[Axis, Axis]:
    """Room for the data and, within reason, for the line that the run starts from."""
    raw, origin = units_of(lesson.data, standardise=False), lesson.origin
    m, c = origin.in_data_units(*origin.first_line)
    low, high = raw.low[1], raw.high[1]
    reach = (high - low) * (0.8 if len(lesson.data) <= 30 else 0.1)
    ends = np.clip(m * np.array([raw.low[0], raw.high[0]]) + c, low - reach, high + reach)
    return column_axis(raw, 0, 0.12), spanning(raw.names[1], min(low, *ends), max(high, *ends))


def _line_handles(m: float, c: float, axis: Axis) -> list[Mark]:
    """Near its middle the line slides; nearer its ends it turns about the middle."""
    middle, reach, line = (axis.low + axis.high) / 2, (axis.high - axis.low) * 0.3, Line(*sloping(m, c))

    def turned(x: float, y: float) -> Changes:
        run = math.copysign(max(abs(x - middle), reach / 10), x - middle)
        slope = (y - m * middle - c) / run
        return {"m": slope, "c": m * middle + c - slope * middle}

    def slid(x: float, y: float) -> Changes:
        return {"m": m, "c": y - m * x}

    grips = (middle - reach, turned), (middle, slid), (middle + reach, turned)
    return [Handle((x, m * x + c), drag, along=line) for x, drag in grips]


@remembered
def _surface_axes(lesson: GradientDescent) -> tuple[Axis, Axis, float, bool]:
    """The axes, the radius of the contour through the start, and whether one scale suits both axes."""
    surface, start = (
        lesson.surface,
        lesson.in_working_units(*lesson.origin.in_data_units(*lesson.origin.first_line)),
    )
    radius = min(math.sqrt(surface.excess(*start)), 1e120)
    radius = radius if radius > 1e-6 * math.sqrt(surface.yy) else math.sqrt(surface.yy) or 1.0
    reaches = radius * np.hypot(*surface.ellipse().T)
    unit = " (standardised)" * lesson.units.standardised
    x_axis, y_axis = (
        spanning(label + unit, min(best - 0.5 * reach, begin), max(best + 0.5 * reach, begin), 0.12)
        for label, best, begin, reach in zip(
            ("slope m", "intercept c"), (surface.m, surface.c), start, reaches, strict=True
        )
    )
    return x_axis, y_axis, radius, bool(reaches.max() <= MOST_DISTORTION * reaches.min())


def _surface(frame: Frame[GradientDescent]) -> Plot:
    lesson, surface = frame.program, frame.program.surface
    x_axis, y_axis, radius, equal = _surface_axes(lesson)
    best, here = (surface.m, surface.c), np.array([frame.now.m, frame.now.c])
    ms, cs = frame.history["m"], frame.history["c"]
    if lesson.units.standardised:
        ms, cs = lesson.in_working_units(ms, cs)
    marks: list[Mark] = [
        Bowl(best, surface.ellipse(), radius / 6, ink="shade"),
        Trail(ms, cs, here, alpha=0.7, key="path"),
        Marker(best, 11, ink=BEST),
        *_arrows(frame, np.array([x_axis.high - x_axis.low, y_axis.high - y_axis.low])),
        Marker(here, 14, key="here"),
        Handle(here, lambda m, c: dict(zip("mc", lesson.in_data_units(m, c), strict=True))),
    ]
    legend = Key("(m, c)", MODEL, "circle"), Key("least squares", BEST, "circle"), Key("step", CHANGE)
    note = f"({short(here[0])}, {short(here[1])})"
    return Plot(
        "surface",
        "Error surface",
        x_axis,
        y_axis,
        marks,
        note,
        legend,
        equal,
        overlay=True,
        hint="Drag the blue point.",
    )


def _arrows(frame: Frame[GradientDescent], span: Floats) -> list[Mark]:
    lesson, start, eta = (
        frame.program,
        np.array([frame.start.m, frame.start.c]),
        frame.program.settings["eta"],
    )
    state, picked = frame.state, frame.find(Pick)
    if isinstance(state, Update):
        return [Arrow(start, (state.m, state.c), ink=CHANGE)]
    if not isinstance(state, Gradient | Direction):
        return []
    step = -eta * (state.d if isinstance(state, Direction) else np.array(state))
    beside: list[tuple[Floats, Floats, str]] = []
    if picked and isinstance(state, Gradient):
        beside = [(np.zeros(2), -eta * mean_gradient(frame, picked), "mean of all")]
    elif isinstance(state, Gradient) and len(lesson.x) <= _MOST_POINT_ARROWS:
        pulls = 2 * eta * np.column_stack([lesson.x, np.ones(len(lesson.x))]) * frame.states[0].r[:, None]
        tips = pulls.cumsum(axis=0)
        beside = [(tip - pull, tip, "") for tip, pull in zip(tips, pulls, strict=True)]
    factor = magnification(max(np.hypot(*(tip / span)) for tip in [step, *(tip for _, tip, _ in beside)]), 0.18, 0.42)
    own = "−η∇E" if not picked else "this batch" if np.size(picked.i) > 1 else "this point"
    name = "−ηd" if isinstance(state, Direction) else own
    marks: list[Mark] = []
    for number, (tail, tip, text) in enumerate(beside):
        ends, label = (start + factor * tail, start + factor * tip), text and magnified(text, factor)
        marks.append(Arrow(*ends, label, 1.5, ink=TEXT, alpha=0.75, key=f"next step {number}"))
    return [*marks, Arrow(start, start + factor * step, magnified(name, factor), 2.8, ink=CHANGE, key="next step")]
