"""The pictures of the Bayes filter. A world of several rows is seen from above."""

import math

import numpy as np

from algorithms.arrays import Floats
from algorithms.bayes_filter import Multiply, Sense
from viz.canvas.marks.heatmap import Heatmap
from viz.canvas.marks.points import Points
from viz.canvas.marks.shapes import Boxes, Segments, Text
from viz.canvas.paint.ticks import round_up
from viz.canvas.plot import Axis, Mark, Plot
from viz.canvas.style import CHANGE, MUTED
from viz.engine.frame import Frame
from viz.engine.remembered import remembered
from viz.kit.data.probabilities import chance_text, likeliest
from viz.kit.plots.series import Scene, Series
from viz.lessons.bayes_filter.corridor import belief_over_time, corridor
from viz.lessons.bayes_filter.landmarks import HINT, landmark_entries, landmarks, reading, repainted, robot_marks
from viz.lessons.bayes_filter.model import BayesFilter

_UNIFORM_SHADE = 0.14


def draw(frame: Frame[BayesFilter]) -> Scene:
    if frame.program.rows == 1:
        return [corridor(frame), belief_over_time(frame)]
    if frame.now.cell is None:
        return [_floor(frame), Series("peak", "Greatest belief", symbol="b")]
    return [_floor(frame), Series("truth", "Belief in the true cell", symbol="b")]


def _floor(frame: Frame[BayesFilter]) -> Plot:
    lesson, state = frame.program, frame.state
    rows, columns = lesson.rows, lesson.columns
    values = state.joint if isinstance(state, Multiply) else frame.now.belief
    # This power leaves a uniform belief just visible, on a map of any size.
    shades = values ** min(math.log(_UNIFORM_SHADE) / -math.log(values.size), 1)
    extent = 0.5, columns + 0.5, -rows - 0.5, -0.5
    marks: list[Mark] = [Heatmap(shades, extent, key="belief", label="belief"), *_furniture(lesson)]
    sensed, fine = frame.find(Sense), max(rows, columns) <= 40
    marks.append(
        Boxes(
            _squares(lesson)[sensed.z if sensed else 0],
            hollow=fine,
            ink=CHANGE,
            alpha=0.65 if fine else 0.2,
            label="fits the reading",
            hidden=not isinstance(state, Sense | Multiply),
        )
    )
    if (cell := frame.now.cell) is not None:
        row, column = divmod(cell, columns)
        marks += robot_marks(frame, cell, at=(column + 1, -row - 1), sizes=(20, 32))
    note = f"{chance_text(values.max())} at {lesson.map.place(likeliest(values)[0])}"
    if reading(frame) and cell is None:
        note = f"reads “{reading(frame)}”; {note}"
    margin = 0.06 * max(rows, columns)
    return Plot(
        "world",
        "Belief × likelihood" if isinstance(state, Multiply) else "Map and belief",
        x=Axis("", 0.5 - margin, columns + 0.6, shown=False),
        y=Axis("", -rows - 0.6, margin - 0.5, shown=False),
        marks=[*marks, *_numbering(lesson)],
        note=note,
        equal=True,
        on_click=lambda across, up: repainted(frame, round(-up), round(across)),
        hint=HINT,
    )


def _middles(lesson: BayesFilter, kind: int) -> Floats:
    rows, columns = np.nonzero(lesson.map.cells == kind)
    return np.column_stack([columns + 1.0, -1.0 - rows])


@remembered
def _squares(lesson: BayesFilter) -> list[Floats]:
    """The outlines of the cells of each kind."""
    return [np.hstack([(at := _middles(lesson, kind)) - 0.42, at + 0.42]) for kind in range(len(lesson.map.kinds))]


@remembered
def _furniture(lesson: BayesFilter) -> list[Mark]:
    size = round(min(max(150 / max(lesson.rows, lesson.columns), 2), 18), 1)
    right, bottom = lesson.columns + 0.5, -lesson.rows - 0.5
    lines = np.array(
        [(x, -0.5, x, bottom) for x in np.arange(0.5, right + 1)] + [(0.5, y, right, y) for y in np.arange(bottom, 0)]
    )
    marks: list[Mark] = [Segments(lines[:, :2], lines[:, 2:], width=1, ink="edge"), *landmark_entries(lesson)]
    for kind, look in landmarks(lesson).items():
        x, y = _middles(lesson, kind).T
        marks.append(Points(x, y, looks=(look,), size=size, rows=False, alpha=min(size / 6, 1), key=f"kind {kind}"))
    return marks


@remembered
def _numbering(lesson: BayesFilter) -> list[Mark]:
    """Beside the map itself, wherever its equal scales put it."""
    every = int(round_up(max(max(lesson.rows, lesson.columns) / 14, 1)))
    across = [((x, -0.45), x, (0, 1)) for x in range(every, lesson.columns + 1, every)]
    down = [((0.45, -y), y, (-1, 0)) for y in range(every, lesson.rows + 1, every)]
    return [Text(at, str(number), towards=side, size=11, ink=MUTED) for at, number, side in (*across, *down)]
