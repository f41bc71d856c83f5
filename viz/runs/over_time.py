"""The plot of a measure over time, with a curve for each run."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from algorithms.arrays import Floats
from viz.canvas.marks.curves import Curve
from viz.canvas.marks.shapes import Line, Marker, sloping
from viz.canvas.paint.ticks import round_up
from viz.canvas.plot import Axis, Key, Mark, Plot
from viz.canvas.style import BEST, HELD_OUT, MUTED
from viz.engine.frame import Frame
from viz.engine.numbers import percent, short
from viz.kit.plots.series import Series
from viz.runs.comparing import Run, by_letter, error_ceiling, run_keys, steady_runs

AXES = {"iteration": "iteration", "touched": "data points touched", "seconds": "compute time (s)"}
_ROUND_ENDS = (1, 1.5, 2, 3, 4, 5, 6, 8, 10)
_UNEVEN = 10  # an axis so many times as long as a run would squeeze it against the edge
_BEFORE_THE_FIRST = 0.55  # where iteration 0 stands on a logarithmic axis


class Viewing(NamedTuple):
    """The user's choices for the plots over time."""

    axis: str = "iteration"
    log: bool | None = None  # None leaves it to the lesson


def _series(frame: Frame[Any], column: str, axis: str) -> tuple[Floats, Floats]:
    """The history so far, and then this very step."""
    history, measures = frame.history, frame.measures
    if column not in history or column not in measures or axis not in history:
        return np.empty(0), np.empty(0)
    x, y = history[axis], history[column]
    if history["step"][-1] == frame.step:
        return x, y
    half_way = frame.upcoming is not None and measures[column] != y[-1]
    done = frame.now.t - (0.5 if half_way else 1)
    now = {**measures, "iteration": done, "seconds": x[-1]}.get(axis, 0)
    return np.append(x, now), np.append(y, measures[column])


def over_time(series: Series, frames: Sequence[Frame[Any]], runs: Sequence[Run], viewing: Viewing) -> Plot:
    axis = viewing.axis if len(frames) > 1 and all(viewing.axis in f.history for f in frames) else "iteration"
    curves = [_series(frame, series.column, axis) for frame in frames]
    x_axis = _time_axis(axis, [x for x, _ in curves])
    held_out = [_series(frame, series.held_out, axis) for frame in frames]
    if len(frames) == 1 and len(held_out[0][0]):  # room for the curves' names
        x_axis = x_axis._replace(high=1.18 * x_axis.high)
    y_axis = _value_axis(series, [y for _, y in curves + held_out if len(y)], viewing.log, _ceiling(series, frames))
    marks: list[Mark] = []
    own = frames[0].program.name  # a rival lesson may have no such measure
    legend = run_keys([run for run in runs if frames[run.place].program.name == own or len(curves[run.place][0])])
    if series.best:
        marks.append(Line(*sloping(0, series.best[0]), width=1.4, dashed=True, ink=BEST))
        legend += (Key(series.best[1], BEST, "dashed"),)
    if series.also:
        x, y = _series(frames[0], series.also[0], axis)
        marks.append(Curve(_on_axis(x, x_axis), y, ink=BEST))
        legend += (Key(series.also[1], BEST),)
    for run, (x, y), (_, held) in reversed(list(zip(runs, curves, held_out, strict=True))):
        if len(x):
            marks += _run_marks(run, _on_axis(x, x_axis), y, held)
    if len(runs) > 1 and any(len(held) for _, held in held_out):
        legend += (Key("held out (faint)", MUTED),)
    note = "   ".join(_readings(series, frames, runs))
    if series.standardised:
        y_axis = y_axis._replace(label="standardised units")
    return Plot(
        f"series-{series.key or series.column}",
        series.title,
        x=x_axis,
        y=y_axis,
        marks=marks,
        note=note,
        longest_note=_longest_note(series, runs),
        legend=legend,
        small=True,
    )


def _run_marks(run: Run, x: Floats, y: Floats, held: Floats) -> list[Mark]:
    """A held-out curve has its own colour, and both are named at their ends; unless colours mean runs."""
    curve, end = run.own(Curve(x, y, shows="training")), (x[-1], y[-1])
    if len(held) != len(x):
        return [curve, run.tag(end)]
    if run.name:
        return [run.own(Curve(x, held, width=1.6, alpha=0.45, shows="held-out")), curve, run.tag(end)]
    return [
        Curve(x, held, ink=HELD_OUT, shows="held-out", named_at_end=True),
        run.own(Curve(x, y, shows="training", named_at_end=True)),
        Marker((x[-1], held[-1]), 9, text="held out", ink=HELD_OUT),
        Marker(end, 9, text="training"),
    ]


def _longest_note(series: Series, runs: Sequence[Run]) -> str:
    """The readings at about their widest, so that the axes hold still as the numbers change."""
    widest = 10_000 if series.whole else 1.234e9
    return "   ".join(_reading(series, run, 0.888 if series.share else widest) for run in runs)


def _on_axis(x: Floats, axis: Axis) -> Floats:
    """A logarithmic axis has no 0, so the start stands at its edge."""
    return np.maximum(x, axis.low) if axis.log else x


def _readings(series: Series, frames: Sequence[Frame[Any]], runs: Sequence[Run]) -> Iterator[str]:
    """Among compared runs, one that has the second measure gives that, since it is what sets the run apart."""
    for run in by_letter(runs):
        measures = frames[run.place].measures
        if len(runs) > 1 and series.also and series.also[0] in measures:
            yield f"{_reading(series, run, measures[series.also[0]])} {series.also[1]}"
        elif series.column in measures:
            yield _reading(series, run, measures[series.column])


def _reading(series: Series, run: Run, value: float) -> str:
    if series.share:
        return f"{run.letter}: {percent(value)}" if run.name else f"{percent(value)} {series.symbol}"
    number = f"{value:,.0f}" if series.whole else short(value)
    return f"{run.letter}: {number}" if run.name else f"{series.symbol} = {number}"


def _ceiling(series: Series, frames: Sequence[Frame[Any]]) -> float:
    """The highest value to make room for, so that a run that diverges does not flatten one that does not."""
    if series.column != "error" or len(steady_runs(frames)) == len(frames):
        return math.inf
    return max(map(error_ceiling, frames))


def _time_axis(axis: str, xs: Sequence[Floats]) -> Axis:
    """It grows by round jumps, so that it holds still for most of the time.

    Runs keep in step until one ends, and then only draw apart. So iterations turn logarithmic once at most.
    """
    ends = [float(x[-1]) for x in xs if len(x)]
    end = max(ends, default=0.0)
    if axis == "iteration":
        end = round_up(max(end, 10))
        if end >= 100 and end > _UNEVEN * min(ends):
            return Axis(AXES[axis], _BEFORE_THE_FIRST, 1.3 * round_up(end, (1, 10)), log=True, whole=True)
        return Axis(AXES[axis], -0.02 * end, 1.03 * end, whole=True)
    start = 1.0 if axis == "touched" else 1e-6
    return Axis(AXES[axis], start, 1.3 * round_up(max(end, 100 * start), (1, 10)), log=True, whole=axis == "touched")


def _value_axis(series: Series, ys: Sequence[Floats], log: bool | None, ceiling: float) -> Axis:
    if series.share:
        return Axis("", -0.05, 1.06)
    extremes = [float(end) for y in ys for end in (np.fmin.reduce(y), np.fmax.reduce(y))]
    extremes += [series.best[0]] if series.best else []
    low, high = min(extremes, default=0.0), min(max(extremes, default=1.0), ceiling)
    if log is None:
        log = series.log or (series.from_zero and any(high > 100 * y[0] > 0 and not series.whole for y in ys))
    if log and low >= 0 and high > 0:
        floor = max(low, min(high, *(y[0] or high for y in ys)) * 1e-6, 1e-300)
        floor = min(floor, 1.0) if series.whole else floor
        low = floor / 1.5 if series.best and series.best[0] == floor else 10.0 ** math.floor(math.log10(floor))
        return Axis(series.symbol, max(low, 0.8) if series.whole else low, round_up(min(high * 1.2, 1e300)), log=True)
    if series.from_zero and low >= 0:
        high = round_up(min(high, 1e300) or 1.0, _ROUND_ENDS)
        return Axis("", -0.05 * high, 1.06 * high, whole=series.whole)
    step = round_up((high - low) / 4 or abs(high) / 10 or 1.0)
    return Axis("", (math.floor(low / step) - 0.2) * step, (math.ceil(high / step) + 0.2) * step, whole=series.whole)
