"""The pictures of the inner product: the two vectors, and the terms as they add up."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from algorithms.arrays import Floats
from algorithms.inner_product import Add, Angle, Multiply, Project, Sign
from viz.canvas.marks.curves import Trail
from viz.canvas.marks.regions import Area, HalfPlane
from viz.canvas.marks.shapes import Arrow, Boxes, Handle, Line, Marker, Segments, Text, bars, sloping
from viz.canvas.paint.ticks import round_up
from viz.canvas.plot import Axis, Changes, Legend, Mark, Plot, spanning
from viz.canvas.style import BEST, CHANGE, MODEL, MUTED, TEXT
from viz.engine.frame import Frame, find
from viz.engine.numbers import short, vector
from viz.engine.remembered import remembered
from viz.kit.data.scaling import LARGEST_VALUE
from viz.kit.plots.series import Scene
from viz.lessons.inner_product.model import InnerProduct, along
from viz.lessons.inner_product.steps import component, degrees, term_name
from viz.lessons.inner_product.timing_plot import timing_plot

_ORIGIN = np.zeros(2)
_MOST_NAMED_TERMS = 6
_HALF_BAR = 0.33
_label = partial(Text, size=13, bold=True)


def draw(frame: Frame[InnerProduct]) -> Scene:
    plots = [_vectors(frame), _terms(frame)]
    return [*plots, timing_plot()] if frame.program.settings.timed else plots


@remembered
def _reach(lesson: InnerProduct) -> float:
    """Half the side of the view. It stays as it began, unless a vector outgrows it."""
    farthest = float(np.abs(lesson.in_plane).max())
    if lesson.origin is not lesson and farthest <= 1.5 * _reach(lesson.origin):
        return _reach(lesson.origin)
    return 1.12 * round_up(farthest or 5, (1, 2, 3, 5, 7, 10))


def _vectors(frame: Frame[InnerProduct]) -> Plot:
    lesson, states = frame.program, frame.program.shown(frame)
    (a, b), reach, flat = lesson.in_plane, _reach(lesson), len(lesson.a) <= 2
    marks: list[Mark] = [Line(normal, 0, width=1, ink=MUTED, alpha=0.5) for normal in ((1, 0), (0, 1))]
    if find(states, Sign) and a.any():
        marks += _sides(along(a, 1), b, reach)
    if angle := find(states, Angle):
        marks += _angle(a, b, angle.radians, reach)
    if project := find(states, Project):
        marks += _shadow(a, b, project.shadow, reach)
    added = find(states, Add)
    complete = added is not None and added.k == len(lesson.a) - 1
    if flat and isinstance(frame.state, Multiply | Add) and not complete:
        marks += _components(a, b, frame.state.k, reach)
    marks += [
        *_arrows(lesson, reach),
        Legend(ink=BEST, label="shadow of b", hidden=not project),
        Legend(shape="dashed", ink=TEXT, label="boundary", hidden=not (find(states, Sign) and a.any())),
    ]
    return Plot(
        "vectors",
        "Two vectors",
        x=Axis("x₁" if flat else "along a", -reach, reach),
        y=Axis("x₂" if flat else "at right angles to a", -reach, reach),
        marks=sorted(marks, key=lambda mark: isinstance(mark, Text)),
        note=f"a·b = {short(added.total)}" if added and complete else "",
        equal=True,
        hint="Drag either tip." if flat else "",
    )


def _arrows(lesson: InnerProduct, reach: float) -> Iterator[Mark]:
    (a, b), flat = lesson.in_plane, len(lesson.a) <= 2
    for name, numbers, tip, ink, side in (("a", lesson.a, a, MODEL, 1), ("b", lesson.b, b, CHANGE, -1)):
        if math.dist(a, b) >= 0.2 * reach:  # vectors that nearly coincide keep their labels on opposite sides
            side = 1 if tip[1] >= 0 else -1
        if flat:
            yield Marker(tip, size=22, rim=None, ink=ink, alpha=0.16, key=f"grip {name}")
            yield _handle(name, tip, len(numbers), reach)
        yield Arrow(_ORIGIN, tip, width=3.2, ink=ink, key=name, label=name)
        text = f"{name} = {vector(numbers, 3)}" if flat else name
        at = tip[0], tip[1] + side * 0.05 * reach
        yield _label(at, text, towards=(0, side), plate=True, ink=ink, key=f"{name} =")


def _handle(name: str, tip: Floats, count: int, reach: float) -> Handle:
    """It snaps to round numbers, so that a right angle can be hit exactly."""

    def moved(*place: float) -> Changes:
        digits = -math.floor(math.log10(reach / 15))
        return {name: [round(float(np.clip(n, -LARGEST_VALUE, LARGEST_VALUE)), digits) + 0.0 for n in place[:count]]}

    return Handle(tip, moved)


def _components(a: Floats, b: Floats, k: int, reach: float) -> Iterator[Mark]:
    """The two numbers being multiplied, laid along their axis on either side of it."""
    axis, aside = np.eye(2)[k], np.eye(2)[1 - k]
    a_side = 1 if a[1 - k] >= b[1 - k] else -1
    for name, tip, ink, side in (("a", a, MODEL, a_side), ("b", b, CHANGE, -a_side)):
        start = 0.014 * reach * side * aside
        end, text = start + tip[k] * axis, f"{component(name, k)} = {short(tip[k])}"
        yield Segments(tip[None], end[None], width=1.3, dashed=True, ink=ink, alpha=0.7)
        yield Segments(start[None], end[None], width=5, ink=ink, alpha=0.55)
        yield _label(2 * start + 0.75 * tip[k] * axis, text, towards=tuple(side * aside), plate=True, ink=ink)


def _shadow(a: Floats, b: Floats, shadow: float, reach: float) -> Iterator[Mark]:
    end = along(a, shadow)
    yield Line(along(np.array([-a[1], a[0]]), 1), 0, width=1, ink=MODEL, alpha=0.45, key="line of a")
    yield Segments(_ORIGIN[None], end[None], width=11, ink=BEST, alpha=0.5, key="shadow")
    yield Segments(b[None], end[None], width=1.5, dashed=True, ink=BEST, key="drop")
    if math.dist(b, end) > 0.1 * reach:
        up, back = along(b - end, 0.055 * reach), along(a, math.copysign(0.055 * reach, -shadow if shadow else 1))
        corner = end + np.array([up, up + back, back])
        yield Segments(corner[:2], corner[1:], width=1.2, ink=BEST, key="right angle")
        yield _label(end / 2 - up / 2, short(shadow), towards=tuple(-up), ink=BEST, key="shadow length")


def _angle(a: Floats, b: Floats, radians: float, reach: float) -> Iterator[Mark]:
    turn = math.copysign(radians, a[0] * b[1] - a[1] * b[0])
    bearings = math.atan2(a[1], a[0]) + np.linspace(0, turn, 33)
    arc = 0.2 * reach * np.column_stack([np.cos(bearings), np.sin(bearings)])
    yield Area(np.vstack([_ORIGIN, arc]), ink=TEXT, alpha=0.1, key="wedge", shows="angle")
    yield Trail(arc[:, 0], arc[:, 1], width=1.4, dots=False, ink=TEXT, shows="angle")
    if radians > 0.4:
        yield _label(1.1 * arc[16], degrees(radians), towards=tuple(arc[16]), plate=True, ink=TEXT, key="θ")


def _sides(unit: Floats, b: Floats, reach: float) -> Iterator[Mark]:
    """The boundary of a perceptron whose w is a. Its labels keep away from b."""
    boundary = np.array([-unit[1], unit[0]])
    spot = boundary * math.copysign(0.72 * reach, -(boundary @ b))
    yield HalfPlane(unit, 0, alpha=0.08, key="positive side")
    yield Line(unit, 0, width=1.4, dashed=True, ink=TEXT, alpha=0.7, key="boundary")
    yield _label(spot + 0.16 * reach * unit, "+1", size=15, key="+1")
    yield _label(spot - 0.16 * reach * unit, "−1", size=15, ink=MUTED, key="−1")


def _terms_and_totals(states: Sequence[object]) -> tuple[Floats, Floats]:
    """The terms, and the total before and after each."""
    terms = [state.term for state in states if isinstance(state, Multiply)]
    return np.array(terms), np.array([0.0, *(state.total for state in states if isinstance(state, Add))])


@remembered
def _heights(lesson: InnerProduct) -> Floats:
    return np.concatenate(_terms_and_totals(lesson.worked))


def _terms(frame: Frame[InnerProduct]) -> Plot:
    """A term stands on zero when it is multiplied, and moves on to the end of the total when it is added."""
    lesson = frame.program
    (terms, totals), count = _terms_and_totals(lesson.shown(frame)), len(lesson.a)
    added = len(totals) - 1
    places, named = np.arange(added), count <= _MOST_NAMED_TERMS
    edges = bars(places, totals[1:], 2 * _HALF_BAR)
    edges[:, 1] = totals[:-1]
    marks: list[Mark] = [Line(*sloping(0, 0), width=1, ink=MUTED)]
    if isinstance(frame.state, Multiply):
        edges = np.vstack([edges, bars([added], terms[-1:], 2 * _HALF_BAR)])
    if added:
        starts = np.column_stack([places + _HALF_BAR, totals[1:]])
        ends = np.column_stack([np.append(places[1:], count) - _HALF_BAR, totals[1:]])
        marks += [
            Segments(starts, ends, width=1, ink=MUTED, alpha=0.7),
            Boxes(bars([count], totals[-1:], 2 * _HALF_BAR), ink=BEST, alpha=0.85, key="total"),
            _label((count, max(totals[-1], 0)), short(totals[-1]), towards=(0, 1), ink=BEST, key="total ="),
        ]
    marks.append(Boxes(edges, ink="shade", alpha=0.8, key="terms"))
    for k, (_, bottom, _, top) in enumerate(edges if named else ()):
        marks.append(_label((k, max(bottom, top)), short(terms[k]), towards=(0, 1), ink=TEXT, key=f"term {k}"))
    names = (*(term_name(k) if named else str(k + 1) for k in range(count)), "total")
    heights = np.concatenate([_heights(lesson.origin), _heights(lesson), terms, totals])
    x, y = Axis("", -0.6, count + 0.6, names=names), spanning("", heights.min(), heights.max(), 0.16)
    return Plot("terms", "Term by term", x=x, y=y, marks=marks, small=True)
