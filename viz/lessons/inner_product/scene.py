"""The pictures of the inner product: the two vectors, and the terms as they add up."""

import math
from collections.abc import Sequence

import numpy as np

from algorithms.arrays import Floats
from algorithms.inner_product import Add, Angle, Multiply, Project, Sign
from viz.canvas.marks.curves import Trail
from viz.canvas.marks.regions import Area, HalfPlane
from viz.canvas.marks.shapes import Arrow, Boxes, Handle, Line, Marker, Segments, Text, sloping
from viz.canvas.paint.ticks import round_up
from viz.canvas.plot import Axis, Changes, Key, Mark, Plot, spanning
from viz.canvas.style import BEST, CHANGE, MODEL, MUTED, TEXT
from viz.engine.frame import Frame
from viz.engine.numbers import short, vector
from viz.engine.program import State
from viz.engine.remembered import remembered
from viz.kit.data.scaling import LARGEST_VALUE
from viz.kit.plots.series import Series
from viz.lessons.inner_product.definition import InnerProduct
from viz.lessons.inner_product.plane import drawn, foot
from viz.lessons.inner_product.sentences import component, degrees, term_name

_ORIGIN = np.zeros(2)
_MOST_NAMED_TERMS = 6
_LEGEND = Key("a", MODEL), Key("b", CHANGE), Key("shadow of b", BEST), Key("a·x = 0", TEXT, "dashed")


def draw(frame: Frame[InnerProduct]) -> list[Plot | Series]:
    return [_vectors(frame), _terms(frame)]


@remembered
def _reach(lesson: InnerProduct) -> float:
    """Half the side of the view. It stays as it began, unless a vector outgrows it."""
    farthest = float(np.abs(drawn(lesson)).max())
    if lesson.origin is not lesson and farthest <= 1.5 * _reach(lesson.origin):
        return _reach(lesson.origin)
    return 1.12 * round_up(farthest or 5, (1, 2, 3, 5, 7, 10))


def _vectors(frame: Frame[InnerProduct]) -> Plot:
    lesson = frame.program
    (a, b), reach, flat = drawn(lesson), _reach(lesson), len(lesson.a) <= 2
    project, angle = lesson.latest(frame, Project), lesson.latest(frame, Angle)
    marks: list[Mark] = [Line(normal, 0, 1, ink=MUTED, alpha=0.5) for normal in ((1, 0), (0, 1))]
    if lesson.latest(frame, Sign) and a.any():
        marks += _sides(foot(a, 1), b, reach)
    if angle:
        marks += _angle(a, b, angle.radians, reach)
    if project:
        marks += _shadow(a, b, project.shadow, reach)
    if flat and isinstance(frame.state, Multiply | Add):
        marks += _components(a, b, frame.state.k, reach)
    for name, tip, ink, side in (("a", a, MODEL, 1), ("b", b, CHANGE, -1)):
        label = f"{name} = {vector(getattr(lesson, name), 3)}" if flat else name
        # Vectors that nearly coincide have their labels on opposite sides.
        close = math.dist(a, b) < 0.2 * reach
        towards = (0, side if close else 1 if tip[1] >= 0 else -1)
        marks += [
            Marker(tip, 22, ink=ink, alpha=0.16 * flat, rim=None, key=f"grip {name}"),
            Arrow(_ORIGIN, tip, width=3.2, ink=ink, key=name),
            Text(tip + np.multiply(towards, 0.05 * reach), label, towards, 13, True, True, ink=ink, key=f"{name} ="),
        ]
        marks += [_handle(name, tip, len(lesson.a), reach)] * flat
    marks.sort(key=lambda mark: isinstance(mark, Text))
    x, y = (Axis(label, -reach, reach) for label in (("x₁", "x₂") if flat else ("along a", "across a")))
    added = lesson.latest(frame, Add)
    note = f"a·b = {short(added.total)}" if added and added.k == len(lesson.a) - 1 else ""
    return Plot("vectors", "Two vectors", x, y, marks, note, _LEGEND, equal=True, hint="Drag either tip." * flat)


def _handle(name: str, tip: Floats, count: int, reach: float) -> Handle:
    """It snaps to round numbers, so that a right angle can be hit exactly."""

    def moved(*place: float) -> Changes:
        digits = -math.floor(math.log10(reach / 15))
        return {name: [round(float(np.clip(n, -LARGEST_VALUE, LARGEST_VALUE)), digits) + 0.0 for n in place[:count]]}

    return Handle(tip, moved)


def _components(a: Floats, b: Floats, k: int, reach: float) -> list[Mark]:
    """The two numbers being multiplied, laid along their axis on either side of it."""
    along, aside = np.eye(2)[k], np.eye(2)[1 - k]
    marks: list[Mark] = []
    a_side = 1 if a[1 - k] >= b[1 - k] else -1
    for name, tip, ink, side in (("a", a, MODEL, a_side), ("b", b, CHANGE, -a_side)):
        start = 0.014 * reach * side * aside
        end, (across, up) = start + tip[k] * along, side * aside
        label = f"{component(name, k)} = {short(tip[k])}"
        marks += [
            Segments(tip[None], end[None], 1.3, dashed=True, ink=ink, alpha=0.7),
            Segments(start[None], end[None], 5, ink=ink, alpha=0.55),
            Text(2 * start + 0.75 * tip[k] * along, label, (across, up), 13, True, True, ink=ink),
        ]
    return marks


def _shadow(a: Floats, b: Floats, shadow: float, reach: float) -> list[Mark]:
    end = foot(a, shadow)
    marks: list[Mark] = [
        Line(foot(np.array([-a[1], a[0]]), 1), 0, 1, ink=MODEL, alpha=0.45, key="line of a"),
        Segments(_ORIGIN[None], end[None], 11, ink=BEST, alpha=0.5, key="shadow"),
        Segments(b[None], end[None], 1.5, dashed=True, ink=BEST, key="drop"),
    ]
    if math.dist(b, end) > 0.1 * reach:
        up, back = foot(b - end, 0.055 * reach), foot(a, math.copysign(0.055 * reach, -shadow if shadow else 1))
        corner = end + np.array([up, up + back, back])
        across, down = -up
        marks += [
            Segments(corner[:2], corner[1:], 1.2, ink=BEST, key="right angle"),
            Text(end / 2 - up / 2, short(shadow), (across, down), 13, True, ink=BEST, key="shadow length"),
        ]
    return marks


def _angle(a: Floats, b: Floats, radians: float, reach: float) -> list[Mark]:
    turn = math.copysign(radians, a[0] * b[1] - a[1] * b[0])
    bearings = math.atan2(a[1], a[0]) + np.linspace(0, turn, 33)
    arc = 0.2 * reach * np.column_stack([np.cos(bearings), np.sin(bearings)])
    across, up = arc[16]
    return [
        Area(np.vstack([_ORIGIN, arc]), ink=TEXT, alpha=0.1, key="wedge"),
        Trail(arc[:, 0], arc[:, 1], width=1.4, dots=False, ink=TEXT),
        *[Text(1.1 * arc[16], degrees(radians), (across, up), 13, True, True, ink=TEXT, key="θ")] * (radians > 0.4),
    ]


def _sides(unit: Floats, b: Floats, reach: float) -> list[Mark]:
    """The boundary of a perceptron whose w is a. Its labels keep away from b."""
    along = np.array([-unit[1], unit[0]])
    spot = along * math.copysign(0.72 * reach, -(along @ b))
    return [
        HalfPlane(unit, 0, alpha=0.08, key="positive side"),
        Line(unit, 0, 1.4, dashed=True, ink=TEXT, alpha=0.7, key="boundary"),
        Text(spot + 0.16 * reach * unit, "+1", size=15, bold=True, key="+1"),
        Text(spot - 0.16 * reach * unit, "−1", size=15, bold=True, ink=MUTED, key="−1"),
    ]


def _steps(states: Sequence[State]) -> tuple[Floats, Floats]:
    """The terms, and the total before and after each."""
    terms = [state.term for state in states if isinstance(state, Multiply)]
    return np.array(terms), np.array([0.0, *(state.total for state in states if isinstance(state, Add))])


@remembered
def _heights(lesson: InnerProduct) -> Floats:
    return np.concatenate(_steps(lesson.worked))


def _terms(frame: Frame[InnerProduct]) -> Plot:
    """A term stands on zero when it is multiplied, and moves on to the end of the total when it is added."""
    lesson = frame.program
    (terms, totals), count = _steps(lesson.shown(frame)), len(lesson.a)
    added = len(totals) - 1
    places, named = np.arange(added), count <= _MOST_NAMED_TERMS
    edges = np.column_stack([places - 0.33, totals[:-1], places + 0.33, totals[1:]])
    marks: list[Mark] = [Line(*sloping(0, 0), 1, ink=MUTED)]
    if isinstance(frame.state, Multiply):
        edges = np.vstack([edges, [added - 0.33, 0, added + 0.33, terms[-1]]])
    if added:
        starts, ends, level = places + 0.33, np.append(places[1:], count) - 0.33, totals[1:]
        marks += [
            Segments(np.column_stack([starts, level]), np.column_stack([ends, level]), 1, ink=MUTED, alpha=0.7),
            Boxes(np.array([[count - 0.33, 0, count + 0.33, level[-1]]]), ink=BEST, alpha=0.85, key="total"),
            Text((count, max(level[-1], 0)), short(level[-1]), (0, 1), 13, True, ink=BEST, key="total ="),
        ]
    marks.append(Boxes(edges, ink="shade", alpha=0.8, key="terms"))
    for k, (_, bottom, _, top) in enumerate(edges if named else ()):
        marks.append(Text((k, max(bottom, top)), short(terms[k]), (0, 1), 13, True, ink=TEXT, key=f"term {k}"))
    names = (*(term_name(k) if named else str(k + 1) for k in range(count)), "total")
    heights = np.concatenate([_heights(lesson.origin), _heights(lesson), terms, totals])
    x, y = Axis("", -0.6, count + 0.6, names=names), spanning("", heights.min(), heights.max(), 0.16)
    return Plot("terms", "Term by term", x, y, marks, small=True)
