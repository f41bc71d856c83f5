"""The perceptron's endings in words, with advice that is known to work."""

from collections.abc import Iterator
from typing import Protocol, Self

import numpy as np

from algorithms.arrays import Flags, Floats
from algorithms.perceptron import PocketStart, Start
from viz.engine.endings import Ending, Halt
from viz.engine.errors import check_in
from viz.engine.history import Columns, Measures
from viz.engine.numbers import counted, rounded, short
from viz.engine.program import Program
from viz.kit.data.scaling import LARGEST_VALUE, Units
from viz.kit.lesson import Changes

POCKET_WORK = 20_000_000_000  # its limit on iterations × points, since each of its updates counts every point
_TRIAL_ITERATIONS, _TRIAL_WORK = 200_000, 50_000_000  # the most that is spent on trying a piece of advice


class PerceptronLesson(Program, Protocol):
    """What an ending needs to know of the lesson."""

    y: Floats
    units: Units
    reach: Floats
    first_line: tuple[Floats, float]
    separable: bool
    boundary: str  # its shape: line, plane or hyperplane
    eta: float

    @property
    def rule(self) -> str: ...

    @property
    def origin(self) -> Self: ...

    def default_limit(self) -> int: ...

    def cycle_length(self, start: Start | PocketStart, measures: Measures, history: Columns) -> int: ...

    def wrong(self, w: Floats, b: float) -> Flags: ...

    def varied(self, changes: Changes) -> Self: ...


def ending(lesson: PerceptronLesson, halt: Halt[Start | PocketStart]) -> Ending:
    if halt.status == "converged":
        updates = counted(halt.start.updates, "update")
        return Ending(halt.status, f"Every point is on its own side after {updates}, so nothing will change again.")
    if halt.status == "cycling":
        ago = counted(lesson.cycle_length(halt.start, halt.measures, halt.history), "iteration")
        repeats = f"w and b are back where they were {ago} ago, so the same steps repeat for ever."
        return _inseparable_ending(lesson, halt, f"{repeats} No {lesson.boundary} separates these classes.")
    if halt.status != "limit" or not halt.measures["errors"]:
        return Ending(halt.status, halt.summary)
    line = f"pocket's {lesson.boundary}" if lesson.rule == "pocket" else lesson.boundary
    wrong = counted(halt.measures.get("pocket", halt.measures["errors"]), "point")
    message = f"{halt.summary} The {line} gets {wrong} wrong."
    if not lesson.separable:
        return _inseparable_ending(
            lesson, halt, f"{message} No {lesson.boundary} separates these classes, so updates never stop."
        )
    message += f" A separating {lesson.boundary} exists, but the perceptron has not reached one yet."
    for remedy, advice, iterations in _remedies(lesson, halt.iterations):
        if _separates_with(lesson, advice, iterations):
            return Ending(halt.status, f"{message} {remedy}, it finds one.", "slow", advice)
    return Ending(halt.status, message, "slow")


def _inseparable_ending(lesson: PerceptronLesson, halt: Halt[Start | PocketStart], message: str) -> Ending:
    """The pocket rule makes the same updates, so it would keep any better line that this run has passed."""
    passed = halt.history["iteration"] <= POCKET_WORK // len(lesson.y)
    fewest = halt.history["errors"][passed].min(initial=np.inf)
    if lesson.rule != "online" or lesson.origin is not lesson or fewest >= halt.measures["errors"]:
        return Ending(halt.status, message)
    better = f"An earlier {lesson.boundary} got only {fewest:,.0f} wrong, and the pocket rule would keep the best."
    return Ending(halt.status, f"{message} {better}", advice={"rule": "pocket"})


def _remedies(lesson: PerceptronLesson, done: int) -> Iterator[tuple[str, Changes, int]]:
    """What might help a slow run: in words, as settings, and the iterations that it would be given."""
    if not lesson.units.standardised:
        yield "On standardised columns", {"standardise": True}, done
    # Updates that are small beside the start take long to undo it.
    eta = rounded(np.abs(np.append(*lesson.first_line)).max() / lesson.reach.max(), 1)
    if 3 * lesson.eta < eta < LARGEST_VALUE:
        yield f"With η = {short(eta)}", {"eta": eta}, done
    if lesson.limit <= done < lesson.default_limit():
        yield "Given more iterations", {"limit": lesson.default_limit()}, lesson.default_limit()


def _separates_with(lesson: PerceptronLesson, advice: Changes, iterations: int) -> bool:
    other = lesson.varied(advice)
    last = min(iterations, _TRIAL_ITERATIONS, _TRIAL_WORK // (1 if lesson.rule == "online" else len(lesson.y)))
    for start in other.resume(other.first_start()):
        # A line that separates never changes, so it is enough to look now and then.
        if isinstance(start, Start | PocketStart) and (start.t > last or start.t.bit_count() == 1):
            check_in()
            separates = not other.wrong(start.w, start.b).any()
            if separates or start.t > last:
                return separates
    return False
