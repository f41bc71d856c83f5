"""The pictures of a descent on a line: the data with the line, the error surface, and the error over time."""

import math
from collections.abc import Iterator

import numpy as np

from algorithms.arrays import Floats
from algorithms.descent import Pick, Residuals
from algorithms.gradient_descent import Gradient, Update
from algorithms.optimisers import Direction
from viz.canvas.marks.points import CROWD, Points
from viz.canvas.marks.regions import Bowl
from viz.canvas.marks.shapes import Arrow, Handle, Line, sloping
from viz.canvas.plot import Axis, Changes, DataAxes, Legend, Mark, Plot, spanning
from viz.canvas.style import CHANGE, MUTED, TEXT
from viz.engine.frame import Frame
from viz.engine.remembered import remembered
from viz.kit.data.scaling import MOST_DISTORTION, units_of
from viz.kit.descent.steps import uphill
from viz.kit.line_fit.model import LineFit
from viz.kit.line_fit.steps import mean_gradient
from viz.kit.plots.arrows import magnification_caption, magnified
from viz.kit.plots.data import column_axis, thinned
from viz.kit.plots.descent_arrows import step_arrow, step_magnification
from viz.kit.plots.fits import among_points, residual_marks
from viz.kit.plots.series import Scene, Series
from viz.kit.plots.surface import looking_at, surface_plot

_MOST_POINT_ARROWS = 12
_NOISE_ROOM = 0.6


def draw(frame: Frame[LineFit]) -> Scene:
    best = frame.program.problem.least, "least squares"
    error = Series("error", "Error", symbol="E", best=best, log=frame.program.descent.stochastic)
    return [_data(frame), _surface(frame), error]


def _data(frame: Frame[LineFit]) -> Plot:
    lesson, m, c = frame.program, frame.measures["m"], frame.measures["c"]
    (x, y), (x_axis, y_axis), stochastic = lesson.data.values.T, _data_axes(lesson), lesson.descent.stochastic
    points = Points(x, y, ink=MUTED if len(x) > CROWD else TEXT, key="data")
    return Plot(
        "data",
        "Data and line",
        x=x_axis,
        y=y_axis,
        marks=[*among_points(points, list(_lines(frame, m, c))), *_line_handles(m, c, x_axis)],
        note=lesson.line_text(frame.measures),
        longest_note="y = 0.000x − 0.000",
        overlay=True,
        data=DataAxes(),
        on_point=(lambda row: {"pick": row}) if stochastic else None,
        hint="Drag the line. Click a point to take it next." if stochastic else "Drag the line.",
    )


def _lines(frame: Frame[LineFit], m: float, c: float) -> Iterator[Mark]:
    data, picked = frame.program.data, frame.find(Pick)
    if data.truth is not None and len(data.truth) == 2:  # more points trace a curve, which has no true line
        (x0, y0), (x1, y1) = data.truth
        true_line = (y0 - y1, x1 - x0), x0 * y1 - x1 * y0
        yield Line(*true_line, width=1.4, dashed=True, ink=MUTED, label="true line", rank=1, shows="truth")
    if frame.find(Update):
        old = frame.program.problem.in_data_units(frame.start.m, frame.start.c)
        yield Line(*sloping(*old), width=1.8, dashed=True, alpha=0.4)
    if frame.states:
        rows = np.ravel(picked.i)[thinned(np.size(picked.i))] if picked else thinned(len(data))
        width = 2.4 if isinstance(frame.state, Residuals | Pick) else 1.5
        key = "" if picked else "residuals"
        yield from residual_marks(data.values, rows, lambda x: m * x + c, width=width, picked=bool(picked), key=key)
    yield Line(*sloping(m, c), width=2.8, key="fit", label="fit")
    yield Legend(ink=CHANGE, label="residual", rank=2, hidden=not frame.states)


def _first_line(lesson: LineFit) -> tuple[float, float]:
    """In the data's units, and from before any edit."""
    return lesson.origin.problem.in_data_units(*lesson.origin.first_line)


@remembered
def _data_axes(lesson: LineFit) -> tuple[Axis, Axis]:
    """Room for the data and, within reason, for the line that the run starts from."""
    raw, (m, c) = units_of(lesson.data, standardise=False), _first_line(lesson)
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
def _surface_axes(lesson: LineFit) -> tuple[Axis, Axis, float, bool]:
    """The axes, the radius of the contour through the start, and whether one scale suits both axes."""
    surface, (m, c) = lesson.problem.surface, lesson.problem.in_working_units(*_first_line(lesson))
    radius = min(math.sqrt(surface.excess(m, c)), 1e120)
    # A start beside the optimum must look near it, and noise must not take it off the plot.
    radius = max(radius, (_NOISE_ROOM if lesson.origin.descent.stochastic else 0.3) * math.sqrt(surface.least))
    if radius <= 1e-6 * math.sqrt(surface.yy):
        radius = math.sqrt(surface.yy) or 1.0
    across, up = radius * np.hypot(*surface.ellipse().T)

    def axis(label: str, best: float, first: float, reach: float) -> Axis:
        unit = " (standardised)" if lesson.units.standardised else ""
        return spanning(label + unit, min(best - 0.5 * reach, first), max(best + 0.5 * reach, first), 0.12)

    equal = bool(max(across, up) <= MOST_DISTORTION * min(across, up))
    return axis("slope m", surface.m, m, across), axis("intercept c", surface.c, c, up), radius, equal


def _surface(frame: Frame[LineFit]) -> Plot:
    problem, (x_axis, y_axis, radius, equal) = frame.program.problem, _surface_axes(frame.program)
    best, path = (problem.surface.m, problem.surface.c), (frame.history["m"], frame.history["c"])
    return surface_plot(
        "Error surface",
        x=x_axis,
        y=y_axis,
        equal=equal,
        contours=Bowl(best, problem.surface.ellipse(), spacing=radius / 6, least=problem.surface.least, ink="shade"),
        camera=looking_at(problem.in_working_units(*_first_line(frame.program)), x_axis, y_axis),
        height="error E (standardised)" if problem.units.standardised else "error E",
        path=problem.in_working_units(*path) if problem.units.standardised else path,
        here=(np.array(problem.shown(frame.now.m, frame.now.c)), "(m, c)"),
        best=(best, "least squares"),
        arrows=list(_arrows(frame, np.array([x_axis.high - x_axis.low, y_axis.high - y_axis.low]))),
        drag=lambda m, c: dict(zip("mc", problem.in_data_units(m, c), strict=True)),
    )


def _arrows(frame: Frame[LineFit], span: Floats) -> Iterator[Mark]:
    state, start = frame.state, frame.program.weights(frame.start)
    if isinstance(state, Update):
        yield Arrow(start, (state.m, state.c), ink=CHANGE)
    if not isinstance(state, Gradient | Direction):
        return
    step, beside = -frame.program.descent.rate_at(frame.start.t) * uphill(frame), _lesser_arrows(frame)
    factor = _magnification(frame, span)
    yield from magnification_caption(factor, clear_of=start)
    for number, (tail, tip, text) in enumerate(beside):
        ends, text = (start + factor * tail, start + factor * tip), text and magnified(text, factor)
        yield Arrow(*ends, text=text, width=1.5, ink=TEXT, alpha=0.75, key=f"part {number}", gives_away="next step")
    yield step_arrow(start, start + factor * step, _step_name(frame), factor)


def _magnification(frame: Frame[LineFit], span: Floats) -> float:
    surface = frame.program.problem.surface
    typical_x = math.sqrt(surface.xx / surface.n + surface.x_mean**2)

    def share(step: Floats) -> float:
        return float(np.hypot(*(step / span)))

    def scatter(line: Floats) -> float:
        return share(2 * math.sqrt(abs(surface.at(*line)) / surface.n) * np.array([typical_x, 1]))

    by_point = frame.program.descent.stochastic or surface.n <= _MOST_POINT_ARROWS
    return step_magnification(
        frame, lambda line: np.array(surface.gradient(*line)), share, scatter if by_point else None
    )


def _lesser_arrows(frame: Frame[LineFit]) -> list[tuple[Floats, Floats, str]]:
    """Tails, tips and names: the mean step beside a batch's, or each point's part of the whole step."""
    eta, x, picked = frame.program.descent.rate_at(frame.start.t), frame.program.problem.x, frame.find(Pick)
    if isinstance(frame.state, Direction):
        return []
    if picked:
        return [(np.zeros(2), -eta * mean_gradient(frame, picked), "mean of all")]
    if len(x) > _MOST_POINT_ARROWS:
        return []
    pulls = 2 * eta * np.column_stack([x, np.ones(len(x))]) * frame.latest(Residuals).r[:, None]
    return [(tip - pull, tip, "") for tip, pull in zip(pulls.cumsum(axis=0), pulls, strict=True)]


def _step_name(frame: Frame[LineFit]) -> str:
    if isinstance(frame.state, Direction):
        return "−ηd"
    if picked := frame.find(Pick):
        return "this batch" if np.size(picked.i) > 1 else "this point"
    return "−η∇E"
