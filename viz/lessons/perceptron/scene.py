"""The perceptron's pictures."""

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.perceptron import Gradient, Pick, Test, Update
from viz.canvas.marks.regions import HalfPlane
from viz.canvas.marks.shapes import Arrow, Handle, Line, Marker
from viz.canvas.plot import Axis, Changes, Key, Mark, Plot
from viz.canvas.style import BEST, CHANGE, MODEL, TEXT, class_ink, class_shape
from viz.engine.frame import Frame
from viz.engine.numbers import short, vector
from viz.engine.remembered import remembered
from viz.kit.plots.arrows import magnified
from viz.kit.plots.data import MOST_RINGED, column_axis, data_axes, flagged_classes, flagged_points
from viz.kit.plots.series import Series
from viz.lessons.perceptron.definition import Perceptron, wrong_now
from viz.lessons.perceptron.room import Room

_LOOKS = (class_ink(0), class_shape(1)), (class_ink(1), class_shape(0))  # −1, +1


def draw(frame: Frame[Perceptron]) -> list[Plot | Series]:
    rule = frame.program.rule
    pocket = ("pocket", "in the pocket") if rule == "pocket" else None
    plots: list[Plot | Series] = [
        _classes(frame),
        Series("errors", "Points wrong", "wrong", also=pocket, whole=True),
    ]
    return [*plots, Series("error", "Error", "E")] if rule == "batch" else plots


def _classes(frame: Frame[Perceptron]) -> Plot:
    lesson = frame.program
    w, b = lesson.shown(frame.now.w, frame.now.b)
    x_axis, y_axis = (column_axis(lesson.units, column, 0.1) for column in (0, 1))
    marks: list[Mark] = [
        HalfPlane(-w, -b, ink=_LOOKS[0][0], alpha=0.1, key="negative"),
        HalfPlane(w, b, ink=_LOOKS[1][0], alpha=0.1, key="positive"),
        *flagged_points(lesson.X[:, 0], lesson.X[:, 1], _colouring(frame), _LOOKS, wrong_now(frame)),
    ]
    if frame.find(Update):
        marks.append(Line(frame.start.w, frame.start.b, 1.6, dashed=True, alpha=0.45))
    if lesson.rule == "pocket":
        marks.append(Line(frame.now.best.w, frame.now.best.b, 2, ink=BEST, key="pocket"))
    marks += [Line(w, b, key="boundary"), *_weights(frame, x_axis, y_axis)]
    if picked := frame.find(Pick):
        marks.append(Marker(lesson.X[picked.i], 26, "ring", f"point {picked.i + 1:,}", ink=TEXT))
    legend = [
        Key(sign if name.lstrip("+") == sign.lstrip("+") else f"{sign}: {name}", *look)
        for sign, name, look in zip(("−1", "+1"), lesson.classes.names, _LOOKS, strict=True)
    ][::-1]
    legend += [
        Key("wrong", CHANGE, "ring" if len(lesson.y) <= MOST_RINGED else "circle"),
        Key("boundary", MODEL),
    ]
    legend += [Key("pocket", BEST)] if lesson.rule == "pocket" else []
    online = lesson.rule != "batch"
    return Plot(
        "classes", "Classes and boundary", x_axis, y_axis, marks, f"w = {vector(w, 3)}   b = {short(b, 3)}",
        tuple(legend), equal=not lesson.units.distorted(), data=data_axes(lesson.units),
        on_point=(lambda row: {"pick": row}) if online else None,
        hint="Drag the tip of w, or the boundary." + " Click a point to take it next." * online,
    )  # fmt: skip


@remembered
def _colouring(frame: Frame[Perceptron]) -> Integers:
    return flagged_classes(frame.program.classes.sides, wrong_now(frame), 2)


def _change(frame: Frame[Perceptron]) -> tuple[Floats, float, str] | None:
    """What this iteration adds to w and to b, once that is known."""
    lesson, eta, tested = frame.program, frame.program.settings["eta"], frame.find(Test)
    if gradient := frame.find(Gradient):
        return -eta * gradient.dw, -eta * gradient.db, "−η∇E"
    if tested and lesson.y[tested.i] * tested.score <= 0:
        return eta * lesson.y[tested.i] * lesson.X[tested.i], eta * lesson.y[tested.i], "ηyx"
    return None


def _weights(frame: Frame[Perceptron], x_axis: Axis, y_axis: Axis) -> list[Mark]:
    lesson, change = frame.program, _change(frame)
    (w, b), old = (lesson.shown(state.w, state.b) for state in (frame.now, frame.start))
    lines = [old, lesson.shown(old[0] + change[0], old[1] + change[1])] if change else [(w, b)]
    room = Room.within(x_axis, y_axis, equal=not lesson.units.distorted())
    factor = room.magnification(lines)
    foot = room.foot(w, b)
    tail = room.fitted(foot, factor * np.array([w, *(each for each, _ in lines)]))
    marks: list[Mark] = []
    if change:
        old_tip = tail + factor * old[0]
        marks.append(Arrow(tail, old_tip, width=1.8, alpha=0.4, key="old w"))
        marks.append(Arrow(old_tip, old_tip + factor * change[0], change[2], 2.2, 1, ink=CHANGE, key="next step"))
    marks.insert(1, Arrow(tail, tail + factor * w, magnified("w", factor), 3, -1, key="w"))

    def placed(w: Floats, through: Floats) -> Changes:
        own_w, own_b = lesson.in_data_units(w, -float(w @ through))
        return {"w": own_w.tolist(), "b": own_b}

    marks.append(Handle(tail + factor * w, lambda x, y: placed((np.array([x, y]) - tail) / factor, foot)))
    if w.any():
        marks.append(Handle(foot, lambda x, y: placed(w, np.array([x, y])), along=Line(w, b)))
    return marks
