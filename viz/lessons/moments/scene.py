"""The pictures of the running moments: the histogram, and the mean and variance as n grows."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.moments import Mean, Variance
from viz.canvas.marks.curves import Curve
from viz.canvas.marks.points import Points
from viz.canvas.marks.regions import Area
from viz.canvas.marks.shapes import Arrow, Boxes, Handle, Line, Marker, Segments, sloping
from viz.canvas.paint.ticks import round_up
from viz.canvas.plot import Axis, Changes, Key, Mark, Plot, spanning
from viz.canvas.style import BEST, CHANGE, MODEL, TEXT
from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.engine.remembered import remembered
from viz.kit.data.single_column import measured_from, to_scale, with_value
from viz.kit.plots.data import thinned
from viz.kit.plots.series import Series
from viz.lessons.moments.definition import Moments
from viz.lessons.moments.sentences import seen
from viz.lessons.moments.supply import Supply

_MOST_DOTS = 100


def draw(frame: Frame[Moments]) -> list[Plot | Series]:
    return [_histogram(frame), _running_mean(frame), _running_variance(frame)]


@remembered
def _histogram_axes(supply: Supply) -> tuple[Axis, Axis]:
    x, density = supply.outline
    top = 1.75 * float(density.max())
    return spanning(supply.name, x[0], x[-1], 0.04), Axis("density", -0.11 * top, top)


def _framing(lesson: Moments) -> Supply:
    """The supply before any edit, if its axes still suit."""
    first, supply = lesson.origin.supply, lesson.supply
    return first if first.origin == supply.origin else supply


def _histogram(frame: Frame[Moments]) -> Plot:
    lesson, supply, n = frame.program, frame.program.supply, seen(frame)
    x_axis, y_axis = _histogram_axes(_framing(lesson))
    counts, rug = supply.tallies[supply.batches_in(n)], y_axis.low / 2
    bars = supply.bins.bars(counts, n)
    bars[:, [0, 2]] += np.array([0.03, -0.03]) * (bars[0, 2] - bars[0, 0])
    marks: list[Mark] = [
        Boxes(bars, ink="shade", alpha=0.42, key="bars"),
        Curve(*supply.outline, 2, ink=BEST, key="density"),
        *_moments(frame, 0.9 * y_axis.high),
        _dots(supply.values[: frame.start.n], rug, TEXT),
    ]
    placed = frame.changes or (not frame.step and lesson.settings["sample"] is not None and not lesson.has_data)
    new = supply.values[frame.start.n : n + bool(placed)]
    if len(new) == 1:
        # One beyond the view waits at its edge.
        at = float(np.clip(new[0], x_axis.low, x_axis.high)), rug
        marks.append(Marker(at, 14, "circle" if at[0] == new[0] else "diamond", ink=CHANGE))
        if frame.now.t == frame.start.t:
            marks.append(Handle(at, lambda x, _: _placed(frame, x, x_axis)))
    else:
        marks.append(_dots(new, rug, CHANGE))
    beyond = n - int(counts.sum())
    legend = Key("all rows" if lesson.has_data else "true density", BEST), Key("mean ± s.d.", MODEL)
    by_hand = not lesson.has_data and frame.now.n < len(supply.values)
    return Plot(
        "histogram", "Samples", x_axis, y_axis, marks, f"n = {n:,}" + f", {beyond:,} out of view" * bool(beyond),
        (*legend, Key("new", CHANGE, "circle")),
        on_double_click=(lambda x, _: _placed(frame, x, x_axis)) if by_hand else None,
        hint="Drag a lone new sample." + " Double-click to place the next." * by_hand,
    )  # fmt: skip


def _dots(x: Floats, y: float, ink: str) -> Points:
    shown = x[thinned(len(x), _MOST_DOTS)]
    few = len(x) <= 20
    return Points(shown, np.full(len(shown), y), size=9 if few else 5, rows=False, ink=ink, alpha=0.8 if few else 0.5)


def _placed(frame: Frame[Moments], x: float, axis: Axis) -> Changes:
    lesson = frame.program
    value = to_scale(x, (axis.high - axis.low) / 10) + lesson.supply.origin
    return {"data": with_value(lesson.data, frame.now.n, value)} if lesson.has_data else {"sample": value}


def _moments(frame: Frame[Moments], height: float) -> list[Mark]:
    """The mean as an upright line, with a bar one standard deviation to each side."""
    now = frame.now
    if not (now.n or frame.find(Mean)):
        return []
    ends = now.mean + np.array([-1, 1]) * np.sqrt(frame.measures["variance"])
    tops, tick = np.column_stack([ends, [height, height]]), np.array([0, 0.025 * height])
    marks: list[Mark] = [
        Line((1, 0), -now.mean, 2.2, key="mean"),
        Segments(np.vstack([tops[0], tops - tick]), np.vstack([tops[1], tops + tick]), 2.2, key="deviation"),
    ]
    if isinstance(frame.state, Mean) and frame.start.n:
        old = frame.start.mean
        marks.insert(0, Line((1, 0), -old, 1.5, dashed=True, alpha=0.4))
        marks.append(Arrow((old, 0.88 * height), (now.mean, 0.88 * height), ink=CHANGE))
    return marks


@remembered
def _bands(supply: Supply) -> tuple[list[Mark], list[Mark]]:
    """For the mean and for the variance: the truth, with one and two standard errors about it."""
    truth = supply.truth
    if truth is None:
        return [], []
    n = np.geomspace(1, max(len(supply.values), 10), 80)

    def about(value: float, error: Floats, least: float) -> list[Mark]:
        edges = (np.append(value + k * error, np.maximum(value - k * error, least)[::-1]) for k in (2, 1))
        return [
            *(Area(np.column_stack([np.append(n, n[::-1]), edge]), ink=BEST, alpha=0.13) for edge in edges),
            Line(*sloping(0, value), 1.2, dashed=True, ink=BEST),
        ]

    return about(truth.mean, truth.mean_error(n), -np.inf), about(truth.variance, truth.variance_error(n), 0)


@remembered
def _mean_axis(supply: Supply) -> Axis:
    means = supply.running[1:, 0]
    if truth := supply.truth:
        means = np.append(means, truth.mean + np.array([-1.1, 1.1]) * truth.variance**0.5)
    return spanning("", means.min(), means.max())


@remembered
def _variance_axis(supply: Supply) -> Axis:
    variances = supply.running[1:, 1]
    if supply.truth is None and variances.any():
        return Axis("", variances[variances > 0].min() / 2, 2 * variances.max(), log=True)
    top = round_up(max(variances.max(), 2 * supply.truth.variance if supply.truth else 0) or 1, (1, 2, 3, 4, 5, 8, 10))
    return Axis("", -0.05 * top, 1.06 * top)


def _trace(frame: Frame[Moments], kind: type[Mean | Variance], axis: Axis) -> tuple[Axis, list[Mark], float | None]:
    """The axis for n, one running moment so far, and its latest value."""
    supply, history = frame.program.supply, frame.history
    x_axis = Axis("samples n", 0.85, 1.3 * max(len(supply.values), 10), log=True, whole=True)
    marks, count = list(_bands(supply)[kind is Variance]), seen(frame) if frame.find(kind) else frame.start.n
    if not count:
        return x_axis, marks, None
    if kind is Mean:
        past, latest = history["mean"] - supply.origin, frame.now.mean
    else:
        past, latest = history["variance"], frame.measures["variance"]
    earlier = (history["n"] > 0) & (history["n"] < count)
    heights = np.append(past[earlier], latest).clip(axis.low if axis.log else -np.inf)
    marks += [Curve(np.append(history["n"][earlier], count), heights), Marker((count, heights[-1]), 10, key="latest")]
    return x_axis, marks, float(latest)


def _running_mean(frame: Frame[Moments]) -> Plot:
    lesson, y_axis = frame.program, _mean_axis(frame.program.supply)
    x_axis, marks, mean = _trace(frame, Mean, y_axis)
    if isinstance(coming := frame.upcoming, Mean) and frame.start.n:
        target = seen(frame), frame.start.mean + coming.pull / len(frame.state.x)
        marks.append(Marker(target, 9, ink=CHANGE, key="next step towards"))
    legend = [Key("mean", MODEL), Key("all rows" if lesson.has_data else "truth", BEST, "dashed")]
    legend = [*legend, Key("± 1 and 2 s.e.", BEST, "square")] if lesson.supply.truth else legend[:1]
    note = "" if mean is None else f"{measured_from('mean', lesson.supply.origin)} = {lesson.supply.located(mean)}"
    return Plot("mean", "Running mean", x_axis, y_axis, marks, note, tuple(legend), overlay=True)


def _running_variance(frame: Frame[Moments]) -> Plot:
    y_axis = _variance_axis(frame.program.supply)
    x_axis, marks, variance = _trace(frame, Variance, y_axis)
    note = "" if variance is None else f"variance = {short(variance)}"
    return Plot("variance", "Running variance", x_axis, y_axis, marks, note, small=True, overlay=not y_axis.log)
