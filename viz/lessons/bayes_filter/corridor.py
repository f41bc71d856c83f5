"""The corridor, with the likelihood and the belief lined up beneath it; and the belief over time."""

import math

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Floats
from algorithms.bayes_filter import Move, Multiply, Normalise, Sense
from viz.canvas.marks.heatmap import Heatmap
from viz.canvas.marks.shapes import Boxes, Marker, Segments, Text, bars
from viz.canvas.paint.ticks import round_up
from viz.canvas.plot import Axis, Changes, Mark, Plot
from viz.canvas.style import BEST, CHANGE, MODEL, MUTED, PAPER, TEXT
from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.engine.remembered import remembered
from viz.kit.data.probabilities import chance_text, likeliest
from viz.kit.working.phrases import shortened
from viz.lessons.bayes_filter.landmarks import HINT, landmark_entries, landmarks, reading, repainted, robot_marks
from viz.lessons.bayes_filter.model import BayesFilter

# The bottom and top of each storey of the picture.
_BELIEF, _LIKELIHOOD, _WALL, _FLOOR = (0.0, 0.42), (0.51, 0.62), (0.835, 0.99), 0.69
_MOST_NUMBERED = 8
_MOST_DETAILED = 40
_MOST_BARS = 200  # beyond this, a bar stands for the greatest of several cells
_MOST_PAST = 24


def corridor(frame: Frame[BayesFilter]) -> Plot:
    lesson, cell = frame.program, frame.now.cell
    marks = [*_wall(lesson), *_likelihood(frame), *_belief(frame)]
    if cell is None:
        marks += _readings(frame)
    else:
        beam = np.array([[cell + 0.5, 0, cell + 1.5, _FLOOR]])
        marks.insert(0, Boxes(beam, ink=BEST, alpha=0.1, label="true position", rank=1))
        marks += robot_marks(frame, cell, at=(cell + 1, _FLOOR + 0.065), sizes=(44, 52), headroom=_WALL[0] - _FLOOR)

    def clicked(across: float, up: float) -> Changes:
        return repainted(frame, 1, round(across)) if _FLOOR <= up <= 1 else {}

    return Plot(
        "world",
        "Corridor and belief",
        x=_cell_axis(lesson),
        y=Axis("", -0.005, 1, shown=False),
        marks=[*marks, *landmark_entries(lesson)],
        note="the ends join up",
        on_click=clicked,
        hint="Click a cell to change it." if cell is None else HINT,
    )


def _cell_axis(lesson: BayesFilter) -> Axis:
    n = lesson.columns
    room = max(0.04 * n, 0.5)  # for the robot, in the end cells
    return Axis("cell", 1 - room, n + room, whole=True, names=("", *map(str, range(1, n + 1))) if n <= 16 else ())


@remembered
def _wall(lesson: BayesFilter) -> list[Mark]:
    n, (bottom, top) = lesson.columns, _WALL
    marks: list[Mark] = [Boxes(np.array([[0.5, bottom, n + 0.5, top]]), ink="shade", alpha=0.16, shows="map")]
    if n <= _MOST_DETAILED:
        joints = np.arange(1.5, n)
        starts, ends = (np.column_stack([joints, np.full(n - 1, up)]) for up in _WALL)
        marks.append(Segments(starts, ends, width=1, ink=PAPER))
    width = min(0.06 * n, 0.76)  # a door keeps its shape in a short corridor's wide cells
    for kind, (ink, shape) in landmarks(lesson).items():
        cells = np.flatnonzero(lesson.map.cells == kind) + 1
        marks.append(Boxes(_bars(cells, np.full(len(cells), 0.8), _WALL, width), ink=ink, shows="map"))
        if n <= _MOST_DETAILED:
            at = np.column_stack([cells, np.full(len(cells), bottom + 0.085)])
            marks.append(Marker(at, size=min(12, 130 / n), shape=shape, rim=None, ink=PAPER))
    if n <= _MOST_NUMBERED:
        for x in range(n):
            marks.append(
                Text((x + 1, bottom + 0.03), shortened(lesson.map.name(x), 52 // n), size=11, plate=True, ink=TEXT)
            )
    return [*marks, Boxes(np.array([[0.5, _FLOOR, n + 0.5, bottom]]), ink="shade", alpha=0.06)]


def _bars(cells: ArrayLike, heights: Floats, storey: tuple[float, float], width: float = 0.76) -> Floats:
    bottom, top = storey
    return bars(cells, heights * (top - bottom), width) + np.array([0, bottom, 0, bottom])


def _all_bars(heights: Floats, storey: tuple[float, float]) -> Floats:
    pooled = math.ceil(len(heights) / _MOST_BARS)
    firsts = np.arange(0, len(heights), pooled)
    return _bars(firsts + (pooled + 1) / 2, np.maximum.reduceat(heights, firsts), storey, 0.76 * pooled)


def _storey(n: int, storey: tuple[float, float], title: str, ink: str, scale: str) -> list[Mark]:
    starts, ends = (np.array([[across, up] for up in storey]) for across in (0.5, n + 0.5))
    return [
        Segments(starts, ends, width=1, ink="edge"),
        Text((0.5, storey[1] + 0.004), title, towards=(1, 1), bold=True, ink=ink),
        Text((n + 0.5, storey[1] + 0.004), scale, towards=(-1, 1), size=11, ink=MUTED),
    ]


def _likelihood(frame: Frame[BayesFilter]) -> list[Mark]:
    lesson, said, sensed = frame.program, reading(frame), frame.find(Sense)
    heights = sensed.likelihood[0] if sensed and said else np.zeros(lesson.columns)
    scale = f"{short(lesson.hit, 3)} or {short(lesson.miss, 3)}" if said else ""
    title = f"Likelihood of “{shortened(said, 24)}”" if said else "Likelihood"
    marks = [
        *_storey(lesson.columns, _LIKELIHOOD, title, CHANGE if said else MUTED, scale),
        Boxes(_all_bars(heights, _LIKELIHOOD), ink=CHANGE, alpha=0.4 if frame.phase == "normalise" else 0.9, key="z"),
    ]
    if said and lesson.columns <= _MOST_NUMBERED:
        for x in range(lesson.columns):
            marks.append(
                Text((x + 1, sum(_LIKELIHOOD) / 2), chance_text(heights[x], 3), bold=True, plate=True, ink=TEXT)
            )
    return marks


def _numbered_peaks(heights: Floats) -> list[int]:
    """All that tie for the top, if they are far enough apart for their numbers; or else the first."""
    peaks = likeliest(heights)
    return peaks if (np.diff(peaks) >= len(heights) / 4).all() else peaks[:1]


def _belief(frame: Frame[BayesFilter]) -> list[Mark]:
    n, state = frame.program.columns, frame.state
    title, heights = "Belief", frame.now.belief[0]
    if isinstance(state, Multiply):
        title, heights = "Belief × likelihood", state.joint[0]
    previous = frame.latest(Normalise).belief if isinstance(state, Move) else frame.start.belief
    # A long corridor's bars would be too low to see against a scale of 1.
    top = 1.0 if n <= _MOST_DETAILED else round_up(max(heights.max(), frame.start.belief.max(), 0.01), (1, 10))
    marks = _storey(n, _BELIEF, title, MODEL, f"scale 0 to {short(top)}")
    marks.append(Boxes(_all_bars(heights / top, _BELIEF), ink=MODEL, key="belief"))
    ghost, hidden = _all_bars(previous[0], _BELIEF), n > _MOST_DETAILED or frame.find(Multiply) is None
    marks.append(Boxes(ghost, hollow=True, ink=MUTED, alpha=0.5, label="previous belief", rank=2, hidden=hidden))
    for x in range(n) if n <= _MOST_NUMBERED else _numbered_peaks(heights):
        height, text = heights[x] / top, chance_text(heights[x], 2 if 5 < n <= _MOST_NUMBERED else 3)
        at, side = (x + 1, height * _BELIEF[1]), (0, -1 if height > 0.9 else 1)
        marks.append(Text(at, text, towards=side, bold=True, plate=True, ink=TEXT, key=f"height {x}"))
    return marks


def _readings(frame: Frame[BayesFilter]) -> list[Mark]:
    """Nobody knows where this robot is, so its readings stand in its place."""
    lesson, now = frame.program, frame.start.t - 1
    first = now // 5 * 5
    shown, marks = lesson.readings[first : first + 5], list[Mark]()
    for place, z in enumerate(shown):
        at = 0.5 + lesson.columns * (0.5 + (place - (len(shown) - 1) / 2) / 5), _FLOOR + 0.05
        lit = first + place == now and bool(reading(frame))
        text = f"{first + place + 1}. {shortened(lesson.map.kinds[z], 8)}"
        marks.append(Text(at, text, size=13, bold=lit, plate=lit, ink=CHANGE if lit else MUTED))
    return [*marks, Text(((lesson.columns + 1) / 2, _FLOOR + 0.105), "Readings", bold=True, ink=MUTED)]


def belief_over_time(frame: Frame[BayesFilter]) -> Plot:
    lesson, history, measures = frame.program, frame.history, frame.measures
    done, count = history["iteration"], min(len(lesson.readings) or _MOST_PAST, _MOST_PAST)
    # A long run's history keeps only one iteration in so many.
    stride = max(int(np.diff(done[-4:]).max(initial=1)), 1)
    ago = stride * np.arange(count + 1)
    ago = ago[ago <= frame.now.t - 1 - done[_since_resized(frame)]]
    rows = done.searchsorted(frame.now.t - 1 - ago, side="right") - 1
    past = history["bands"][rows, : len(measures["bands"])]
    past[0] = measures["bands"]
    extent = 0.5, lesson.columns + 0.5, -ago[-1] - stride / 2, stride / 2
    marks: list[Mark] = [Heatmap(np.sqrt(past), extent, alpha=0.9, label="belief")]
    if "cell" in measures:
        at = np.column_stack([np.append(measures["cell"], history["cell"][rows[1:]]), -ago])
        marks.append(Marker(at, size=6, ink=BEST, label="true position"))
    y_axis = Axis("iterations from now", -(count + 0.5) * stride, stride / 2, whole=True)
    return Plot("past", "Belief over time", x=_cell_axis(lesson), y=y_axis, marks=marks, small=True)


def _since_resized(frame: Frame[BayesFilter]) -> int:
    """The first row of history from which the corridor has had its present length."""
    return int(np.flatnonzero(frame.history["cells"] != frame.measures["cells"]).max(initial=-1)) + 1
