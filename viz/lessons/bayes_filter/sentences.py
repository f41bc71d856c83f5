"""What each step of the Bayes filter did, in words."""

from typing import Any

from algorithms.arrays import Floats
from algorithms.bayes_filter import Move, Multiply, Normalise, Sense
from viz.engine.frame import Frame
from viz.engine.numbers import counted
from viz.kit.data.probabilities import chance_text, likeliest
from viz.lessons.bayes_filter.maps import Map

_MOST_NAMED = 3


def sentence(frame: Frame[Any]) -> str:
    lesson, cell = frame.program, frame.now.cell
    world, hit, miss = lesson.map, chance_text(lesson.hit), chance_text(lesson.miss)
    match frame.state:
        case Sense(z):
            wrong = cell is not None and world.cells.flat[cell] != z
            said = f"The sensor reads “{world.kinds[z]}”{', which is wrong' * bool(wrong)}."
            fitting = counted(int((world.cells == z).sum()), f"{world.kinds[z]} cell")
            return f"{said} That reading has a chance of {hit} in the {fitting}, and {miss} anywhere else."
        case Multiply(joint):
            total = chance_text(joint.sum())
            return f"Multiply each cell's belief by its likelihood. What is left adds up to {total}."
        case Normalise(evidence, belief):
            return (
                f"Divide by {chance_text(evidence)}, so that the belief adds up to 1. {standing(world, belief, cell)}"
            )
        case Move("still"):
            return "The robot stays put, and knows it, so the belief stays as it is."
        case Move(heading):
            blur = (
                "blur it, since the wheels may slip" if lesson.motion.max() < 1 else "keep its shape: they never slip"
            )
            return f"{_journey(frame, heading)} Shift the belief with the wheels, and {blur}."
    shape = f"a ring of {counted(lesson.columns, 'cell')}"
    shape = shape if lesson.rows == 1 else f"a map of {lesson.columns} × {lesson.rows} cells that wraps round"
    return f"The robot knows its world, {shape}, but not where it is. {standing(world, frame.now.belief, None)}"


def _journey(frame: Frame[Any], heading: str) -> str:
    lesson = frame.program
    travel = lesson.robot.travel(frame.start.t)
    if frame.now.cell is None or travel == lesson.intended:
        return f"The robot drives {heading}."
    return f"The robot drives {heading}, but slips and goes {counted(travel, 'cell') if travel else 'nowhere'}."


def standing(world: Map, belief: Floats, cell: int | None) -> str:
    """What the filter would answer now and, if the truth is known, how good that is."""
    best, peak = likeliest(belief), chance_text(belief.max())
    if len(best) == belief.size > 1:
        return "Every cell is equally likely."
    if len(best) == 1:
        text = f"Cell {world.place(best[0])} is likeliest, at {peak}"
    elif len(best) <= _MOST_NAMED:
        *others, last = map(world.place, best)
        text = f"Cells {', '.join(others)} and {last} tie, at {peak}"
    else:
        text = f"The likeliest {len(best):,} cells tie, at {peak}"
    if cell is None:
        return f"{text}."
    if cell in best:
        return f"{text}, and the robot is {'there' if len(best) == 1 else 'in one of them'}."
    return f"{text}, but the robot is in cell {world.place(cell)}."
