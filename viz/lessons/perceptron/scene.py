"""The perceptron's pictures."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.perceptron import Gradient, Pick, PocketStart, Test, Update
from viz.canvas.marks.points import Look, Points
from viz.canvas.marks.regions import HalfPlane
from viz.canvas.marks.shapes import Arrow, Handle, Line, Marker
from viz.canvas.paint.ticks import round_up
from viz.canvas.plot import Changes, Legend, Mark, Place, Plot, spanning
from viz.canvas.style import BEST, CHANGE, TEXT
from viz.engine.frame import Frame
from viz.engine.numbers import short, vector
from viz.engine.remembered import remembered
from viz.kit.plots.arrow_space import ArrowSpace
from viz.kit.plots.arrows import magnification_caption, magnified
from viz.kit.plots.data import column_axis, columns_plot, flagged_classes, flagged_points, side_looks
from viz.kit.plots.series import Scene, Series
from viz.lessons.perceptron.model import Perceptron, scores_now, wrong_now
from viz.lessons.perceptron.working import same_name

_MARGIN = 0.1


def draw(frame: Frame[Perceptron]) -> Scene:
    rule = frame.program.rule
    pocket = ("pocket", "in the pocket") if rule == "pocket" else None
    classes = _classes(frame) if frame.program.width == 2 else _edge_on(frame)
    plots: Scene = [classes, Series("errors", "Points wrong", symbol="wrong", also=pocket, whole=True)]
    return [*plots, Series("error", "Error", symbol="E")] if rule == "batch" else plots


def _classes(frame: Frame[Perceptron]) -> Plot:
    lesson, now = frame.program, frame.now
    w, b = lesson.shown(now.w, now.b)
    marks = _sides(frame, w, b, lesson.X[:, 0], lesson.X[:, 1])
    if frame.find(Update):
        marks.append(Line(frame.start.w, frame.start.b, width=1.6, dashed=True, alpha=0.45))
    if isinstance(now, PocketStart):
        marks.append(Line(now.best.w, now.best.b, width=2, ink=BEST, key="pocket", label="pocket", rank=1))
    marks += [Line(w, b, key="boundary", label="boundary"), *_weights(frame)]
    if picked := frame.find(Pick):
        marks.append(_picked(lesson.X[picked.i], picked))
    note = f"w = {vector(w, 3)}   b = {short(b, 3)}"
    hint, online = "Drag the tip of w, or the boundary.", lesson.rule != "batch"
    return columns_plot(
        "classes",
        "Classes and boundary",
        units=lesson.units,
        marks=marks,
        margin=_MARGIN,
        note=f"standardised {note}" if lesson.units.standardised else note,
        hint=f"{hint} Click a point to take it next." if online else hint,
        on_point=(lambda row: {"pick": row}) if online else None,
    )


def _edge_on(frame: Frame[Perceptron]) -> Plot:
    """More than two columns cannot be drawn. Each point's side of the boundary can, since its score says."""
    lesson, scores, upright = frame.program, scores_now(frame), np.array([1.0, 0.0])
    marks = [
        *_sides(frame, upright, 0.0, scores, _point_numbers(lesson)),
        Line(upright, 0, key="boundary", label="boundary"),
    ]
    if picked := frame.find(Pick):
        marks.append(_picked((scores[picked.i], picked.i + 1), picked))
    reach, online = round_up(max(scores.max(), -scores.min()) or 1.0), lesson.rule != "batch"
    return Plot(
        "classes",
        f"The {lesson.boundary}, seen edge on",
        x=spanning("score s", -reach, reach, 0.04),
        y=spanning("point number", 1, len(scores))._replace(whole=True),
        marks=marks,
        note=f"{lesson.width} inputs",
        hint="Click a point to take it next." if online else "",
        on_point=(lambda row: {"pick": row}) if online else None,
    )


@remembered
def _point_numbers(lesson: Perceptron) -> Floats:
    return np.arange(1.0, len(lesson.y) + 1)


def _sides(frame: Frame[Perceptron], w: Floats, b: float, across: Floats, up: Floats) -> list[Mark]:
    """The tint on each side of a boundary, and the points."""
    (negative, _), (positive, _) = _looks(frame.program)
    return [
        HalfPlane(-w, -b, ink=negative, alpha=0.1, key="negative"),
        HalfPlane(w, b, ink=positive, alpha=0.1, key="positive"),
        *_class_entries(frame.program),
        *_points(frame, across, up),
    ]


def _picked(at: Place, picked: Pick) -> Mark:
    return Marker(at, size=26, shape="ring", text=f"point {picked.i + 1:,}", ink=TEXT, shows="picked")


def _looks(lesson: Perceptron) -> tuple[Look, Look]:
    """Of the −1 side, then the +1."""
    return side_looks(lesson.data.classes, lesson.classes.names[1])


def _points(frame: Frame[Perceptron], across: Floats, up: Floats) -> list[Mark]:
    """In a crowd it is the points' own colours that say which are wrong, so they have a plain stand-in."""
    lesson = frame.program
    coloured = Points(across, up, _colouring(frame), _looks(lesson))
    points, *flags = flagged_points(coloured, wrong_now(frame), label="wrong")
    plain = replace(coloured, classes=lesson.classes.sides, key=points.key)
    return [replace(points, gives_away="answer", stand_in=plain), *flags]


def _class_entries(lesson: Perceptron) -> Iterator[Mark]:
    """For the legend, which has +1 first."""
    for side, sign in ((1, "+1"), (0, "−1")):
        name, (ink, shape) = lesson.classes.names[side], _looks(lesson)[side]
        yield Legend(shape=shape, ink=ink, label=sign if same_name(name, sign) else f"{sign}: {name}")


@remembered
def _colouring(frame: Frame[Perceptron]) -> Integers:
    return flagged_classes(frame.program.classes.sides, wrong_now(frame), 2)


class _Change(NamedTuple):
    w: Floats
    b: float
    name: str


def _change(frame: Frame[Perceptron]) -> _Change | None:
    """What this iteration adds to w and to b, once that is known."""
    lesson, eta, tested = frame.program, frame.program.settings.eta, frame.find(Test)
    if gradient := frame.find(Gradient):
        return _Change(-eta * gradient.dw, -eta * gradient.db, "−η∇E")
    if tested and lesson.y[tested.i] * tested.score <= 0:
        return _Change(eta * lesson.y[tested.i] * lesson.X[tested.i], eta * lesson.y[tested.i], "ηyx")
    return None


def _recent_ws(frame: Frame[Perceptron]) -> Floats:
    """What the arrow's scale must suit, so that it holds still: every w for a long way back, and the longest update."""
    lesson, history, done = frame.program, frame.history, frame.start.t - 1
    since = history["iteration"].searchsorted(10 ** (len(str(done)) - 1) // 2 if done >= 100 else 0)
    units = lesson.origin.units
    update = lesson.origin.settings.eta * units.magnitude
    return np.vstack([np.column_stack([history["w1"][since:], history["w2"][since:]]) * lesson.units.scale, update])


def _weights(frame: Frame[Perceptron]) -> list[Mark]:
    lesson, change = frame.program, _change(frame)
    (w, b), (old_w, _) = (lesson.shown(state.w, state.b) for state in (frame.now, frame.start))
    x_axis, y_axis = (column_axis(lesson.units, column, _MARGIN) for column in (0, 1))
    space = ArrowSpace.within(x_axis, y_axis, equal=not lesson.units.distorted())
    ws = np.array([w, old_w, old_w + change.w] if change else [w])
    factor = space.magnification(np.vstack([_recent_ws(frame), ws]))
    foot = space.slid(space.foot(w, b), w, factor * ws)
    tail = space.fitted(foot, factor * ws)
    marks: list[Mark] = [Arrow(tail, tail + factor * w, text=magnified("w", factor), width=3, text_side=-1, key="w")]
    if change:
        old_tip, new_tip = tail + factor * old_w, tail + factor * old_w + factor * change.w
        step = Arrow(
            old_tip, new_tip, text=change.name, width=2.2, text_side=1, ink=CHANGE, key="step", gives_away="next step"
        )
        marks = [Arrow(tail, old_tip, width=1.8, alpha=0.4, key="old w"), *marks, step]
    marks += magnification_caption(factor, clear_of=(space.low + space.high) / 2, gives_away=None)  # w stays

    def placed(w: Floats, through: Floats) -> Changes:
        own_w, own_b = lesson.in_data_units(w, -float(w @ through))
        return {"w": own_w.tolist(), "b": own_b}

    marks.append(Handle(tail + factor * w, lambda x, y: placed((np.array([x, y]) - tail) / factor, foot)))
    if w.any():
        marks.append(Handle(foot, lambda x, y: placed(w, np.array([x, y])), along=Line(w, b)))
    return marks
