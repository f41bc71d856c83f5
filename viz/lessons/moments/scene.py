"""The pictures of the running moments: the histogram, and the mean and variance as n grows."""

from collections.abc import Iterator

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.moments import Draw, Mean, Variance
from viz.canvas.marks.curves import Curve
from viz.canvas.marks.points import Points
from viz.canvas.marks.regions import Area
from viz.canvas.marks.shapes import Arrow, Boxes, Handle, Line, Marker, Segments, Text, sloping
from viz.canvas.paint.ticks import round_up
from viz.canvas.plot import Axis, Changes, DataAxes, Legend, Mark, Plot, spanning
from viz.canvas.style import BEST, CHANGE, MUTED, TEXT
from viz.engine.dataset import EDITED
from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.engine.remembered import remembered
from viz.kit.data.single_column import measured_from, to_scale, with_value
from viz.kit.plots.data import thinned
from viz.kit.plots.series import Scene
from viz.kit.working.lines import MOST_TABLE_ROWS
from viz.lessons.moments.model import Moments
from viz.lessons.moments.samples import Samples
from viz.lessons.moments.steps import samples_drawn

_MOST_DOTS = 100


def draw(frame: Frame[Moments]) -> Scene:
    if frame.program.settings.dots_only:
        return [_histogram(frame)]
    return [_histogram(frame), _running_mean(frame), _running_variance(frame)]


@remembered
def _histogram_axes(samples: Samples) -> tuple[Axis, Axis]:
    x, density = samples.outline
    top = 1.75 * float(density.max())
    return spanning(samples.name, x[0], x[-1], 0.04), Axis("density", -0.11 * top, top)


def _framing(lesson: Moments) -> Samples:
    """The samples before any edit, if its axes still suit."""
    first, samples = lesson.origin.samples, lesson.samples
    return first if first.origin == samples.origin else samples


def _histogram(frame: Frame[Moments]) -> Plot:
    lesson, samples, n = frame.program, frame.program.samples, samples_drawn(frame)
    x_axis, y_axis = _histogram_axes(_framing(lesson))
    counts, rug = samples.tallies[samples.batches_in(n)], y_axis.low / 2
    short_table = lesson.has_data and len(lesson.data) <= MOST_TABLE_ROWS
    if lesson.settings.dots_only:
        y_axis, rug = Axis("", -0.15, 0.6, shown=False), 0.0
        behind: list[Mark] = [Line(*sloping(0, 0), width=1, ink=MUTED)]
    else:
        behind = _bars_and_density(lesson, counts, n)
    marks: list[Mark] = [
        *behind,
        *_moments(frame, 0.3 if lesson.settings.dots_only else 0.9 * y_axis.high),
        _dots(samples.values[: frame.start.n], rug, TEXT, rows=short_table),
        *_newest(frame, x_axis, rug),
    ]
    beyond = n - int(counts.sum())
    hint = "" if short_table else "Drag a single new sample."
    by_hand = not lesson.has_data and frame.now.n < len(samples.values)
    return Plot(
        "histogram",
        "Samples",
        x=x_axis,
        y=y_axis,
        marks=marks,
        note=f"n = {n:,} ({beyond:,} out of view)" if beyond else f"n = {n:,}",
        data=DataAxes((0, None), (samples.origin, 0), new_row=frame.now.n) if short_table else None,
        on_double_click=(lambda x, _: _placed(frame, x, x_axis)) if by_hand else None,
        hint=f"{hint} Double-click to place the next." if by_hand else hint,
    )


def _bars_and_density(lesson: Moments, counts: Integers, n: int) -> list[Mark]:
    bars = lesson.samples.bins.bars(counts, n)
    label = "all rows" if lesson.has_data else "true density"
    bars[:, [0, 2]] += np.array([0.03, -0.03]) * (bars[0, 2] - bars[0, 0])
    return [
        Boxes(bars, ink="shade", alpha=0.42, key="bars"),
        Curve(*lesson.samples.outline, width=2, ink=BEST, key="density", label=label),
    ]


def _newest(frame: Frame[Moments], x_axis: Axis, height: float) -> Iterator[Mark]:
    """This iteration's samples, or the one that has just been placed by hand."""
    lesson = frame.program
    by_hand = lesson.data.name.endswith(EDITED) if lesson.has_data else lesson.settings.sample is not None
    coming = slice(frame.start.n, frame.start.n + 1)
    differs = not np.array_equal(lesson.samples.values[coming], lesson.origin.samples.values[coming])
    placed = bool(frame.changes) and differs if frame.step else by_hand
    new = lesson.samples.values[coming if placed else slice(frame.start.n, samples_drawn(frame))]
    yield Legend(shape="circle", ink=CHANGE, label="next" if placed else "new", hidden=not len(new))
    if len(new) != 1:
        yield _dots(new, height, CHANGE)
        return
    at = float(new[0]), height
    if not x_axis.low <= new[0] <= x_axis.high:  # it waits just inside the edge, and says where it really is
        side = 1 if new[0] > x_axis.high else -1
        at = (x_axis.low + x_axis.high + 0.96 * side * (x_axis.high - x_axis.low)) / 2, height
        text = f"{short(new[0])} →" if side > 0 else f"← {short(new[0])}"
        yield Text((at[0] - 0.02 * side * (x_axis.high - x_axis.low), height), text, towards=(-side, 0), ink=CHANGE)
    yield Marker(at, size=14, shape="circle" if at[0] == new[0] else "diamond", ink=CHANGE, shows="samples")
    if frame.now.t == frame.start.t:
        yield Handle(at, lambda x, _: _placed(frame, x, x_axis))


def _dots(x: Floats, y: float, ink: str, rows: bool = False) -> Points:
    shown = x if rows else x[thinned(len(x), _MOST_DOTS)]
    few = len(x) <= 20
    size, alpha = (9, 0.8) if few else (5, 0.5)
    return Points(shown, np.full(len(shown), y), size=size, rows=rows, ink=ink, alpha=alpha, shows="samples")


def _placed(frame: Frame[Moments], x: float, axis: Axis) -> Changes:
    lesson = frame.program
    value = to_scale(x, (axis.high - axis.low) / 10) + lesson.samples.origin
    return {"data": with_value(lesson.data, frame.now.n, value)} if lesson.has_data else {"sample": value}


def _moments(frame: Frame[Moments], height: float) -> list[Mark]:
    """The mean as an upright line, with a bar one standard deviation to each side."""
    now = frame.now
    unknown = not now.n and frame.find(Mean) is None
    line = Line((1, 0), -now.mean, width=2.2, key="mean", label="mean ± s.d.", hidden=unknown)
    if line.hidden:
        return [line]
    ends = now.mean + np.array([-1, 1]) * np.sqrt(frame.measures["variance"])
    tops, tick = np.column_stack([ends, [height, height]]), np.array([0, 0.025 * height])
    bar = Segments(np.vstack([tops[0], tops - tick]), np.vstack([tops[1], tops + tick]), width=2.2, key="deviation")
    marks: list[Mark] = [line, bar]
    if isinstance(frame.state, Mean) and frame.start.n:
        old = frame.start.mean
        marks.insert(0, Line((1, 0), -old, width=1.5, dashed=True, alpha=0.4))
        marks.append(Arrow((old, 0.88 * height), (now.mean, 0.88 * height), ink=CHANGE))
    return marks


@remembered
def _bands(lesson: Moments) -> dict[type, list[Mark]]:
    """For the mean and for the variance: the truth, with one and two standard errors about it."""
    truth = lesson.samples.truth
    if truth is None:
        return {Mean: [], Variance: []}
    n = np.geomspace(1, max(len(lesson.samples.values), 10), 80)

    def about(value: float, error: Floats, least: float, names: tuple[str, str] = ("", "")) -> list[Mark]:
        outer, inner = (
            np.column_stack(
                [np.append(n, n[::-1]), np.append(value + k * error, (value - k * error).clip(least)[::-1])]
            )
            for k in (2, 1)
        )
        return [
            Area(outer, ink=BEST, alpha=0.13, shows="band"),
            Area(inner, ink=BEST, alpha=0.13, label=names[1], rank=1),
            Line(*sloping(0, value), width=1.2, dashed=True, ink=BEST, label=names[0], shows="truth"),
        ]

    names = "all rows" if lesson.has_data else "truth", "± 1 and 2 standard errors"
    return {
        Mean: about(truth.mean, truth.mean_error(n), -np.inf, names),
        Variance: about(truth.variance, truth.variance_error(n), 0),
    }


@remembered
def _mean_axis(samples: Samples) -> Axis:
    means = samples.running[1:, 0]
    if truth := samples.truth:
        means = np.append(means, truth.mean + np.array([-1.1, 1.1]) * truth.variance**0.5)
    return spanning("", means.min(), means.max())


@remembered
def _variance_axis(samples: Samples) -> Axis:
    variances = samples.running[1:, 1]
    if samples.truth is None and variances.any():
        return Axis("", variances[variances > 0].min() / 2, 2 * variances.max(), log=True)
    top = round_up(
        max(variances.max(), 2 * samples.truth.variance if samples.truth else 0) or 1, (1, 2, 3, 4, 5, 8, 10)
    )
    return Axis("", -0.05 * top, 1.06 * top)


def _trace(frame: Frame[Moments], kind: type[Mean | Variance], axis: Axis) -> tuple[Axis, list[Mark], float | None]:
    """The axis for n, one running moment so far, and its latest value."""
    samples, history = frame.program.samples, frame.history
    x_axis = Axis("samples n", 0.85, 1.3 * max(len(samples.values), 10), log=True, whole=True)
    marks = list(_bands(frame.program)[kind])
    count = samples_drawn(frame) if frame.find(kind) else frame.start.n
    if not count:
        return x_axis, marks, None
    if kind is Mean:
        past, latest = history["mean"] - samples.origin, samples.tidied(frame.now.mean, count)
    else:
        past, latest = history["variance"], frame.measures["variance"]
    earlier = (history["n"] > 0) & (history["n"] < count)
    heights = np.append(past[earlier], latest).clip(axis.low if axis.log else -np.inf)
    marks += [
        Curve(np.append(history["n"][earlier], count), heights, shows="running"),
        Marker((count, heights[-1]), size=10, key="latest", shows="running"),
    ]
    return x_axis, marks, float(latest)


def _running_mean(frame: Frame[Moments]) -> Plot:
    lesson, y_axis = frame.program, _mean_axis(frame.program.samples)
    x_axis, marks, mean = _trace(frame, Mean, y_axis)
    if isinstance(coming := frame.upcoming, Mean) and frame.start.n:
        target = samples_drawn(frame), frame.start.mean + coming.pull / len(frame.latest(Draw).x)
        marks.append(Marker(target, size=9, ink=CHANGE, key="target", gives_away="next step"))
    marks.append(Legend(label="mean", rank=-1, hidden=mean is None))
    note = "" if mean is None else f"{measured_from('mean', lesson.samples.origin)} = {lesson.samples.located(mean)}"
    return Plot("mean", "Running mean", x=x_axis, y=y_axis, marks=marks, note=note, overlay=True)


def _running_variance(frame: Frame[Moments]) -> Plot:
    y_axis = _variance_axis(frame.program.samples)
    x_axis, marks, variance = _trace(frame, Variance, y_axis)
    note = "" if variance is None else f"variance = {short(variance)}"
    return Plot(
        "variance",
        "Running variance",
        x=x_axis,
        y=y_axis,
        marks=marks,
        note=note,
        longest_note="variance = 0.000000",
        small=True,
        overlay=not y_axis.log,
    )
