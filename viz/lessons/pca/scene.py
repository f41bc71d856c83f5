"""The pictures of principal component analysis."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.directions import length
from algorithms.pca import Accelerate, Centre, Covariance, Deflate, Multiply, Normalise, Project
from viz.canvas.marks.curves import Trail
from viz.canvas.marks.heatmap import Heatmap
from viz.canvas.marks.points import Points
from viz.canvas.marks.regions import Area
from viz.canvas.marks.shapes import Arrow, Boxes, Handle, Line, Marker, Segments, Text, bars
from viz.canvas.plot import Axis, Changes, Legend, Mark, Plot, spanning
from viz.canvas.style import BEST, CHANGE, MODEL, MUTED, TEXT
from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.engine.remembered import remembered
from viz.kit.data.scaling import Units
from viz.kit.plots.data import class_colouring, columns_plot, thinned
from viz.kit.plots.ellipses import REACH, outline
from viz.kit.plots.series import Scene, Series
from viz.lessons.pca.model import PrincipalComponents, first_axis

_MOST_TURNED = 3000  # points in the view that turns with v
_MOST_TURNED_CELLS = 300_000
_FEW_POINTS, _MOST_RESIDUALS = 20, 80
_MOST_BARS = 15
_MOST_NAMED, _MOST_COMPONENTS = 10, 3  # columns and components, in the table of what each is made of


class Sample(NamedTuple):
    centred: Floats
    colouring: dict[str, Any]
    reach: float  # the furthest that a point gets from the mean, in the plane of the first two components
    height: float  # and along the second alone


def draw(frame: Frame[PrincipalComponents]) -> Scene:
    number = int(frame.measures.get("component", 1))
    best = float(frame.program.best_variances[:number].sum()), "most possible"
    # A running total. Each component has less than the last, so λ alone would plunge whenever one was found.
    variance = Series(
        "kept",
        "Variance kept",
        key="variance",
        symbol="λ" if number == 1 else "Σλ",
        best=best,
        standardised=frame.program.units.standardised,
    )
    # With two columns, the arrows on the named axes already show what each component is made of.
    weights = [_weights(frame)] if frame.program.d > 2 else []
    return [_cloud(frame), _scores(frame), *weights, _shares(frame), variance]


@remembered
def _sample(lesson: PrincipalComponents) -> Sample:
    most = min(_MOST_TURNED, _MOST_TURNED_CELLS // lesson.d)
    rows = thinned(len(lesson.X), most)
    centred = lesson.X[rows] - lesson.mean
    across, up = lesson.best_axes[:2] @ centred.T
    return Sample(
        centred, class_colouring(lesson.data, rows), float(np.hypot(across, up).max()), float(np.abs(up).max())
    )


def _searching(frame: Frame[PrincipalComponents]) -> bool:
    """Whether v is a direction on trial, and not a component already."""
    return len(frame.now.found) < frame.program.k and not isinstance(frame.state, Project)


def _cloud(frame: Frame[PrincipalComponents]) -> Plot:
    lesson, pair = frame.program, list(frame.program.pair)
    x, y = (lesson.X[:, column] for column in pair)
    zero = lesson.mean[pair] if frame.step else np.zeros(2)
    ink = CHANGE if isinstance(frame.state, Centre) else MUTED
    marks: list[Mark] = [
        Line((1, 0), -zero[0], width=1.2, ink=ink, alpha=0.6, key="upright"),
        Line((0, 1), -zero[1], width=1.2, ink=ink, alpha=0.6, key="level"),
        *_ellipse(frame),
        _residuals(frame),
        Points(x, y, ink=MUTED, alpha=0.85, key="data"),
        *_arrows(frame),
        Legend(shape="arrow", label="direction, not length", rank=2),
        Marker(lesson.mean[pair], size=9, ink=CHANGE if isinstance(frame.state, Centre) else TEXT, key="mean"),
    ]
    return columns_plot(
        "cloud",
        "Points and axes",
        units=lesson.units,
        marks=marks,
        pair=lesson.pair,
        framing=_framing(lesson.origin),
        note=f"2 of {lesson.d} columns" if lesson.d > 2 else _first_variance(frame),
        hint="Drag the blue axis to turn it.",
    )


@remembered
def _framing(lesson: PrincipalComponents) -> Units:
    """A few points leave room for their ellipse, unless that would belie the notice about the axes' scales."""
    units, reach = lesson.units, REACH * lesson.units.spread
    low, high = np.minimum(units.low, lesson.mean - reach), np.maximum(units.high, lesson.mean + reach)
    roomy = units._replace(low=low, high=high)
    suits = len(units.values) <= _FEW_POINTS and roomy.distorted(*lesson.pair) == units.distorted(*lesson.pair)
    return roomy if suits else units


def _first_variance(frame: Frame[PrincipalComponents]) -> str:
    """The number to beat by dragging."""
    now = frame.now
    variance = now.variances[0] if len(now.found) else frame.program.variance_along(now)
    return f"variance along the axis: {short(variance)}"


def _ellipse(frame: Frame[PrincipalComponents]) -> list[Mark]:
    """Two standard deviations of what is left in S."""
    entry = partial(Legend, shape="ring", label="covariance S", rank=1)
    if not frame.now.S.size:
        return [entry(hidden=True)]
    pair = list(frame.program.pair)
    corners = outline(frame.program.mean[pair], frame.now.S[np.ix_(pair, pair)], sides=72)
    ink = CHANGE if isinstance(frame.state, Covariance | Deflate) else "shade"
    return [
        entry(ink=ink),
        Area(corners, ink=ink, alpha=0.12, key="ellipse"),
        Trail(corners[:, 0], corners[:, 1], width=1.4, dots=False, ink=ink, alpha=0.55, shows="covariance"),
    ]


def _residuals(frame: Frame[PrincipalComponents]) -> Mark:
    """From some points to their reconstructions: by v at first, then by the components found."""
    lesson, pair, now = frame.program, list(frame.program.pair), frame.now
    axes = now.found if len(now.found) else now.v[None]
    centred = _sample(lesson).centred
    centred = centred[thinned(len(centred), _MOST_RESIDUALS)]
    points, feet = lesson.mean[pair] + centred[:, pair], lesson.mean[pair] + centred @ axes.T @ axes[:, pair]
    setting_up = isinstance(frame.state, Centre | Covariance)
    width, alpha = (1.8, 0.85) if len(points) <= _FEW_POINTS else (1.1, 0.5)
    return Segments(
        points, feet, width=width, ink=CHANGE, alpha=alpha, key="residuals", label="residual", hidden=setting_up
    )


def _arrow_length(lesson: PrincipalComponents, v: Floats) -> float:
    """How long to draw a direction, so that it fills the cloud if it lies in this plane, and stays in view."""
    pair = list(lesson.pair)
    units = lesson.origin.units
    room = np.minimum(units.high - lesson.origin.mean, lesson.origin.mean - units.low)[pair]
    if units.distorted(*pair):
        return 0.85 * length(v[pair]) / (length(v[pair] / room) or 1.0) or 1.0
    return 0.8 * float(room.max()) or 1.0


def _arrows(frame: Frame[PrincipalComponents]) -> list[Mark]:
    lesson, now, pair = frame.program, frame.now, list(frame.program.pair)
    mean = lesson.mean[pair]

    def tip(v: Floats, share: float = 1.0) -> Floats:
        return mean + share * _arrow_length(lesson, v) * v[pair]

    first, searching = first_axis(now), _searching(frame)
    normal = np.array([-first[pair[1]], first[pair[0]]])
    line = Line(normal, -normal @ mean, width=1.8, key="first axis", label="axis", rank=-1)
    marks: list[Mark] = []
    if isinstance(frame.state, Normalise):
        marks.append(Arrow(mean, tip(frame.start.v), width=2, alpha=0.28))
    marks.append(line)
    for j, axis in enumerate(now.found[:2]):
        width = 2 if searching else 3
        marks.append(Arrow(mean, tip(axis), text=f"PC{j + 1}", width=width, key=f"axis {j}", shows="components"))
    side = 0
    if isinstance(frame.state, Multiply | Accelerate) and (size := length(u := frame.state.u)):
        marks.append(Arrow(mean, tip(u / size, 1.15), text="u", width=3, ink=CHANGE, shows="u"))
        side = -1 if now.v[pair[0]] * u[pair[1]] > now.v[pair[1]] * u[pair[0]] else 1  # away from u
    if searching:
        key = f"axis {len(now.found)}"
        marks.append(Arrow(mean, tip(now.v), text="v", width=3, text_side=side, key=key, shows="v"))

    def turned(x: float, y: float) -> Changes:
        v = first.copy()
        v[pair] = (np.array([x, y]) - mean) / _arrow_length(lesson, first)
        return {"direction": (v / length(v)).tolist()} if v.any() else {}

    return [*marks, Handle(tip(first), turned, along=line if lesson.d == 2 else None)]


def _plane(frame: Frame[PrincipalComponents]) -> tuple[Floats, tuple[str, str]]:
    """The two directions to look along, as far as the run knows them, and their names."""
    lesson, now = frame.program, frame.now
    first = first_axis(now)
    across = "component 1" if len(now.found) else "along v"
    if len(now.found) > 1:
        return now.found[:2], (across, "component 2")
    if lesson.d == 2:  # turned the way that the second component will point, so that the cloud never flips
        (a, b), (c, d) = lesson.best_axes
        return np.array([first, np.array([-first[1], first[0]]) * (a * d - b * c)]), (across, "at right angles")
    if len(now.found) and _searching(frame):
        return np.array([first, now.v]), (across, "along v")
    other = _second_guess(lesson) - (_second_guess(lesson) @ first) * first
    return np.array([first, other / (length(other) or 1.0)]), (across, "a direction at right angles")


@remembered
def _second_guess(lesson: PrincipalComponents) -> Floats:
    return lesson.guess(lesson.best_axes[:1])


def _scores(frame: Frame[PrincipalComponents]) -> Plot:
    lesson, sample = frame.program, _sample(frame.program)
    plane, (across, up) = _plane(frame)
    x, y = plane @ sample.centred.T
    every_row = len(x) == len(lesson.X)
    marks: list[Mark] = [
        Line((0, 1), 0, width=1.5, alpha=0.8, label="" if sample.colouring else "first axis"),
        Line((1, 0), 0, width=1.2, ink=MUTED, alpha=0.6),
        Points(x, y, **sample.colouring, rows=every_row, ink=MUTED, alpha=0.85, key="scores"),
    ]
    *_, reach, height = _sample(lesson.origin)
    flat = lesson.d > 2 and reach / 1e12 < height < reach / 8 and len(frame.now.found) > 0
    height = 1.1 * height if flat else max(height, 0.8 * reach)
    note = "unequal scales" if flat else ""
    return Plot(
        "scores",
        "Two-component view",
        x=spanning(across, -reach, reach, 0.03),
        y=spanning(up, -height, height, 0.03),
        marks=marks,
        note=note if every_row else f"{len(x):,} of the points",
        equal=not flat,
    )


@remembered
def _named_columns(lesson: PrincipalComponents) -> Integers:
    """All of a few, or those that weigh most in the first components."""
    weights = np.abs(lesson.best_axes[: min(lesson.k, _MOST_COMPONENTS)]).max(axis=0)
    return np.sort(np.argsort(-weights, kind="stable")[:_MOST_NAMED])


def _weights(frame: Frame[PrincipalComponents]) -> Plot:
    """Each column's weight in the first components, as far as the run knows them."""
    lesson, now, named = frame.program, frame.now, _named_columns(frame.program)
    count = min(lesson.k, _MOST_COMPONENTS)
    weights = np.full((len(named), count), np.nan)
    for place, axis in enumerate([*now.found, now.v][:count] if _searching(frame) else now.found[:count]):
        weights[:, place] = lesson.shown_direction(axis)[named]
    extent = -0.5, count - 0.5, -0.5, len(named) - 0.5
    cells = Heatmap(weights, extent, low=-1, high=1, negative_ink="class0", numbers=True, ink=MODEL, alpha=0.7)
    known = [f"PC{place + 1}" for place in range(len(now.found))] + ["v"] * _searching(frame)
    heads = tuple((known + [""] * count)[:count])
    first_few = f"first {count} of {lesson.k:,}" if len(now.found) > count else ""
    return Plot(
        "weights",
        "Weights",
        x=Axis("component", *extent[:2], names=heads),
        y=Axis("", *extent[2:], names=tuple(lesson.data.columns[column] for column in named[::-1])),
        marks=[cells],
        note=f"top {len(named)} of {lesson.d:,}" if lesson.d > len(named) else first_few,
    )


def _shares(frame: Frame[PrincipalComponents]) -> Plot:
    lesson, now = frame.program, frame.now
    count = min(lesson.d, _MOST_BARS)
    places, found = np.arange(1, count + 1), 100 * now.variances[:count] / lesson.total
    marks: list[Mark] = [Boxes(bars(places[: len(found)], found), alpha=0.75)]  # a compared run shows through
    heights = found.tolist()
    on_trial = lesson.variance_along(now) if _searching(frame) else 0
    explained = now.variances.sum() + on_trial
    if on_trial and len(found) < count:
        heights.append(100 * on_trial / lesson.total)
        marks.append(Boxes(bars([len(heights)], heights[-1:]), alpha=0.4, key=f"trial {len(heights)}"))
    best = 100 * lesson.best_variances[:count] / lesson.total
    marks.append(Boxes(bars(places, best), hollow=True, ink=BEST, alpha=0.7))
    if count <= 4:
        for place, height in enumerate(heights, 1):
            at, key = (place, height), f"share {place}"
            marks.append(Text(at, _whole_percent(height), towards=(0, 1), size=11, plate=True, ink=TEXT, key=key))
    top = 100 * lesson.origin.best_variances[0] / lesson.origin.total
    across = Axis("component", 0.4, count + 0.6, whole=True)
    up = Axis("% of variance", 0, 1.2 * top, top_tick=100)
    note = f"sum {lesson.share(explained)}"
    return Plot("shares", "Explained", x=across, y=up, marks=marks, note=note, small=True, overlay=True)


def _whole_percent(share: float) -> str:
    """Only all of the variance reads as 100, and only none as 0."""
    share = round(share, 9)
    if 0 < share <= 0.5:
        return "<1"
    return ">99" if 99.5 <= share < 100 else f"{share:z.0f}"
