"""From a list of frames, one for each run, to the plots that show them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Floats
from viz.canvas.marks.curves import Curve
from viz.canvas.marks.shapes import Handle, Line, Marker, sloping
from viz.canvas.paint.ticks import round_up
from viz.canvas.plot import Axis, Key, Mark, Plot
from viz.canvas.style import BEST, CLASS_SHAPES, MODEL, PAPER, RUN_INKS, TEXT
from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.kit.working.lines import FORESEEING
from viz.lessons.registry import part

AXES = {"iteration": "iteration", "touched": "data points touched", "seconds": "compute time (s)"}
_ROUND_ENDS = (1, 1.5, 2, 3, 4, 5, 6, 8, 10)


@dataclass(frozen=True)
class Series:
    """A scene's request for a plot of one measure over time, which compared runs then share."""

    column: str
    title: str
    symbol: str  # names the value in the plot's corner
    best: tuple[float, str] | None = None  # the best possible value, and what to call it
    also: tuple[str, str] | None = None  # a second measure, drawn in green, and what to call it
    log: bool = False
    whole: bool = False
    from_zero: bool = True


class Viewing(NamedTuple):
    """The user's choices for the plots over time."""

    axis: str = "iteration"
    log: bool | None = None  # None leaves it to the lesson


def scene_of(lesson: str) -> Callable[[Frame[Any]], list[Plot | Series]]:
    """A scene is a function of one frame. Lessons with the same scene can be compared."""
    return part(lesson, "scene").draw


def plots_of(frames: Sequence[Frame[Any]], names: Sequence[str] = (), viewing: Viewing | None = None) -> list[Plot]:
    """The first run is the one that can be changed by hand. `names` are needed if there are several."""
    with np.errstate(all="ignore"):
        scenes = [_scene(frame) for frame in frames]
    plots, beside = [], set[str]()
    alone = sum(isinstance(wanted, Plot) for wanted in scenes[0]) == 1
    for wanted in scenes[0]:
        if isinstance(wanted, Series):
            plots.append(_over_time(wanted, frames, names, viewing or Viewing()))
            continue
        each = [p for scene in scenes for p in scene if isinstance(p, Plot) and p.key == wanted.key]
        if len(frames) == 1 or len(each) < len(frames):
            plots.append(wanted)
        elif wanted.overlay and len({(plot.x.label, plot.y.label) for plot in each}) == 1:
            plots.append(_overlaid(each, names))
        else:
            apart = [_beside(plot, run, names[run], alone) for run, plot in enumerate(each)]
            plots += apart
            beside |= {plot.key for plot in apart}
    # Plots side by side are what is being compared, so a shared one makes room for them.
    return [replace(plot, small=True) if beside and plot.overlay and plot.key not in beside else plot for plot in plots]


def _scene(frame: Frame[Any]) -> list[Plot | Series]:
    wanted = scene_of(frame.program.name)(frame)
    if not frame.program.code:
        return wanted
    # These show what the built-in rule would do next, and a student's code may do something else.
    return [
        replace(plot, marks=[mark for mark in plot.marks if not mark.key.startswith(FORESEEING)])
        if isinstance(plot, Plot)
        else plot
        for plot in wanted
    ]


def _run_keys(names: Sequence[str]) -> tuple[Key, ...]:
    return tuple(map(Key, names, RUN_INKS, CLASS_SHAPES, [name.split(", ")[0] for name in names]))


def _overlaid(each: Sequence[Plot], names: Sequence[str]) -> Plot:
    marks = list(each[0].marks)
    first_model = next((place for place, mark in enumerate(marks) if mark.ink == MODEL), len(marks))
    marks[first_model:first_model] = [
        replace(_shaped(mark, run), ink=RUN_INKS[run], key=mark.key and f"{mark.key}{run}")
        for run, plot in enumerate(each[1:], 1)
        for mark in plot.marks
        if mark.ink == MODEL and not isinstance(mark, Handle)
    ]
    x, y = (
        axes[0]._replace(low=min(axis.low for axis in axes), high=max(axis.high for axis in axes))
        for axes in ([plot.x for plot in each], [plot.y for plot in each])
    )
    for run, plot in enumerate(each):
        if (at := _place_on_model(plot, x, y, (run + 1) / (len(each) + 1))) is not None:
            marks.append(_tag(at, run, names, f"tag{run}"))
    return replace(each[0], marks=marks, x=x, y=y, legend=_run_keys(names))


def _shaped(mark: Mark, run: int) -> Mark:
    return replace(mark, shape=CLASS_SHAPES[run]) if isinstance(mark, Marker) and mark.shape == "circle" else mark


def _tag(at: ArrayLike, run: int, names: Sequence[str], key: str = "") -> Marker:
    """Compared runs differ in shape and letter, as well as in colour."""
    letter, rim = (names[run][0], TEXT) if len(names) > 1 else ("", PAPER)
    return Marker(at, 10, CLASS_SHAPES[run], letter, rim, ink=RUN_INKS[run], key=key)


@np.errstate(all="ignore")
def _place_on_model(plot: Plot, x: Axis, y: Axis, share: float) -> ArrayLike | None:
    """On a run's foremost mark: its point, or else so far along the part of its line or curve that is in view."""
    for mark in reversed([mark for mark in plot.marks if mark.ink == MODEL and mark.alpha == 1]):
        if isinstance(mark, Marker):
            places = np.asarray(mark.at).reshape(-1, 2)
        elif isinstance(mark, Curve):
            places = np.column_stack([mark.x, mark.y])
        elif isinstance(mark, Line) and mark.normal[1]:
            across = np.linspace(x.low, x.high, 200)
            places = np.column_stack([across, -(mark.offset + mark.normal[0] * across) / mark.normal[1]])
        else:
            continue
        places = places[((places >= (x.low, y.low)) & (places <= (x.high, y.high))).all(axis=1)]
        return places[int(share * len(places))] if len(places) else None
    return None


def _beside(plot: Plot, run: int, name: str, alone: bool) -> Plot:
    """The run's name takes the title's place. A lesson's one main plot needs no other, so it keeps its own note."""
    legend = Key(f"run {name[0]}", RUN_INKS[run], CLASS_SHAPES[run]), *plot.legend
    plot = replace(plot, title=name, note=plot.note if alone else plot.title, legend=legend)
    if not run:
        return plot
    marks = [mark for mark in plot.marks if not isinstance(mark, Handle)]
    gestures: dict[str, Any] = dict.fromkeys(("data", "on_point", "on_click", "on_double_click"))
    return replace(plot, key=f"{plot.key}{run}", marks=marks, hint="", **gestures)


def _series(frame: Frame[Any], column: str, axis: str) -> tuple[Floats, Floats]:
    """The history so far, and then this very step."""
    history, measures = frame.history, frame.measures
    if column not in history or column not in measures or axis not in history:
        return np.empty(0), np.empty(0)
    x, y = history[axis], history[column]
    if history["step"][-1] == frame.step:
        return x, y
    done = frame.now.t - 1 + 0.5 * (frame.upcoming is not None and measures[column] != y[-1])
    return np.append(x, {"iteration": done, "seconds": x[-1]}.get(axis, measures.get(axis, 0))), np.append(
        y, measures[column]
    )


def _over_time(series: Series, frames: Sequence[Frame[Any]], names: Sequence[str], viewing: Viewing) -> Plot:
    axis = viewing.axis if len(frames) > 1 and all(viewing.axis in f.history for f in frames) else "iteration"
    curves = [_series(frame, series.column, axis) for frame in frames]
    x_axis = _time_axis(axis, [x for x, _ in curves])
    marks: list[Mark] = []
    legend = _run_keys(names) if len(frames) > 1 else ()
    if series.best:
        marks.append(Line(*sloping(0, series.best[0]), width=1.4, dashed=True, ink=BEST))
        legend = legend or (Key(series.best[1], BEST, "dashed"),)
    if series.also:
        marks.append(Curve(*_series(frames[0], series.also[0], axis), ink=BEST))
        legend = legend or (Key(series.also[1], BEST),)
    for run, (x, y) in reversed(list(enumerate(curves))):
        if len(x):
            x = np.maximum(x, x_axis.low) if x_axis.log else x
            marks += [Curve(x, y, ink=RUN_INKS[run]), _tag((x[-1], y[-1]), run, names)]
    labels = [f"{name[0]}:" for name in names] if len(frames) > 1 else [f"{series.symbol} ="]
    note = "   ".join(
        f"{label} {f'{now:,.0f}' if series.whole else short(now)}"
        for label, frame in zip(labels, frames, strict=False)
        if (now := frame.measures.get(series.column)) is not None
    )
    y_axis = _value_axis(series, [y for _, y in curves if len(y)], viewing.log)
    return Plot(f"series-{series.column}", series.title, x_axis, y_axis, marks, note, legend, small=True)


def _time_axis(axis: str, xs: Sequence[Floats]) -> Axis:
    """It grows by round jumps, so that it holds still for most of the time."""
    end = max((float(x[-1]) for x in xs if len(x)), default=0.0)
    if axis == "iteration":
        end = round_up(max(end, 10))
        return Axis(AXES[axis], -0.02 * end, 1.03 * end, whole=True)
    start = 1.0 if axis == "touched" else 1e-6
    return Axis(AXES[axis], start, 1.3 * round_up(max(end, 100 * start), (1, 10)), log=True, whole=axis == "touched")


def _value_axis(series: Series, ys: Sequence[Floats], log: bool | None) -> Axis:
    extremes = [float(end) for y in ys for end in (np.fmin.reduce(y), np.fmax.reduce(y))]
    extremes += [series.best[0]] if series.best else []
    low, high = min(extremes, default=0.0), max(extremes, default=1.0)
    if log is None:
        log = series.log or (series.from_zero and any(high > 100 * y[0] > 0 and not series.whole for y in ys))
    if log and low >= 0 and high > 0:
        floor = max(low, min(high, *(y[0] or high for y in ys)) * 1e-6, 1e-300)
        floor = min(floor, 1.0) if series.whole else floor
        low = floor / 1.5 if series.best and series.best[0] == floor else 10.0 ** math.floor(math.log10(floor))
        return Axis("", max(low, 0.8) if series.whole else low, round_up(min(high * 1.2, 1e300)), log=True)
    if series.from_zero and low >= 0:
        high = round_up(min(high, 1e300) or 1.0, _ROUND_ENDS)
        return Axis("", -0.05 * high, 1.06 * high, whole=series.whole)
    step = round_up((high - low) / 4 or abs(high) / 10 or 1.0)
    return Axis("", (math.floor(low / step) - 0.2) * step, (math.ceil(high / step) + 0.2) * step, whole=series.whole)
