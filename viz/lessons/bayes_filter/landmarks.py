"""What the corridor and the 2-D map share: how cells look, the robot, and what can be done to both by hand."""

import numpy as np

from algorithms.bayes_filter import Move, Sense
from algorithms.robot import HEADINGS
from viz.canvas.marks.points import Look
from viz.canvas.marks.robot import RobotFigure
from viz.canvas.marks.shapes import Handle
from viz.canvas.plot import Changes, Legend, Mark
from viz.canvas.style import BEST, class_shape
from viz.engine.frame import Frame
from viz.engine.remembered import remembered
from viz.lessons.bayes_filter.maps import PLAIN
from viz.lessons.bayes_filter.model import BayesFilter

HINT = "Click a cell to change it. Drag the robot to kidnap it."

_INKS = {
    "door": "class8",
    "plant": "class7",
    "lamp": "class2",
    "red": "class0",
    "green": "class3",
    "blue": "class1",
    "yellow": "class5",
    "orange": "class2",
    "purple": "class7",
    "brown": "class8",
    "grey": "class6",
}
_SPARE_INKS = ("class0", "class2", "class7", "class8", "class9", "class5", "class6", "class4", "class1", "class3")
_MOST_ENTRIES = 4


@remembered
def landmarks(lesson: BayesFilter) -> dict[int, Look]:
    """The look of each kind of cell that is drawn. A kind that is named after a colour gets it."""
    kinds = lesson.map.kinds
    plain = next((kind for kind in PLAIN if kind in kinds), None)
    spare = [ink for ink in _SPARE_INKS if ink not in map(_INKS.get, kinds)] or _SPARE_INKS
    drawn = [number for number, kind in enumerate(kinds) if kind != plain]
    return {
        number: (_INKS.get(kinds[number], spare[place % len(spare)]), class_shape(place))
        for place, number in enumerate(drawn)
    }


def landmark_entries(lesson: BayesFilter) -> list[Mark]:
    """For the legend."""
    kinds, looks = lesson.map.kinds, list(landmarks(lesson).items())[:_MOST_ENTRIES]
    return [Legend(shape=shape, ink=ink, label=kinds[kind]) for kind, (ink, shape) in looks]


def reading(frame: Frame[BayesFilter]) -> str:
    """What the sensor said, for as long as the robot is where it said it."""
    sensed = frame.find(Sense)
    return "" if sensed is None or isinstance(frame.state, Move) else frame.program.map.kinds[sensed.z]


def robot_marks(
    frame: Frame[BayesFilter], cell: int, at: tuple[float, float], sizes: tuple[float, float], headroom: float = np.inf
) -> list[Mark]:
    lesson, moved = frame.program, frame.find(Move)
    down, right = HEADINGS[moved.heading if moved else lesson.robot.heading_at(frame.start.t)]
    said = reading(frame)
    if said and said != lesson.map.name(cell):
        said += " (wrong)"
    leap = max(lesson.columns / 2, 2) if right or lesson.rows == 1 else max(lesson.rows / 2, 2)

    def carried(across: float, up: float) -> Changes:
        column = int(np.clip(round(across), 1, lesson.columns))
        return {"robot": int(np.clip(round(-up) - 1, 0, lesson.rows - 1)) * lesson.columns + column}

    figure = RobotFigure(at, sizes, (right, down), said, headroom, leap, ink=BEST, key="robot")
    return [figure, Handle(at, carried)]


def repainted(frame: Frame[BayesFilter], row: int, column: int) -> Changes:
    """Give a cell the next kind. Rows and columns count from 1."""
    lesson = frame.program
    if not (1 <= row <= lesson.rows and 1 <= column <= lesson.columns):
        return {}
    kinds = sorted({*lesson.origin.map.kinds, *lesson.map.kinds})
    cell, names = (row - 1) * lesson.columns + column - 1, list(lesson.world)
    names[cell] = kinds[(kinds.index(lesson.map.name(cell)) + 1) % len(kinds)]
    # A new world clears these, but this one is the same size.
    kept = {name: value for name, value in lesson.given.items() if name in lesson.parameter("world").clears}
    return {"world": names} | ({} if frame.step else kept)
