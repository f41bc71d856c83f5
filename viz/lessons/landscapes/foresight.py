"""Where a run is about to go, and what it will find there."""

from itertools import islice

import numpy as np

from viz.engine.history import all_finite
from viz.engine.numbers import counted, short
from viz.engine.program import State
from viz.kit.foresight import SLIGHT_RISE, Foresight, iterations_ahead
from viz.lessons.landscapes.ground import kind_of
from viz.lessons.landscapes.trials import LandscapeLesson

_RESTING_PLACES = {"saddle": "on a saddle", "peak": "on a peak", "level": "on level ground", "trough": "in a trough"}


def looked_ahead(lesson: LandscapeLesson, start: State) -> Foresight:
    """By the lesson's own generator and tests, so it ends just as the run will."""
    starts = (state for state in lesson.resume(start) if type(state) is type(start))
    path, heights, words, astray = [], [], "", False
    for done, later in enumerate(islice(starts, 1 + iterations_ahead(start.t, lesson.limit))):
        measures, iterations = lesson.measure(later, ()), counted(done, "iteration")
        if not all_finite(measures):
            stopped = f"It will be stopped after {counted(done - 1, 'iteration')}"
            words, astray = f"{stopped}, before it steps into a gap.", True
            break
        path.append(measures["weights"])
        heights.append(measures["error"])
        status = lesson.ends_here(later, measures, {"iteration": np.empty(0)}) if done else None
        if status == "converged":
            words = f"It will stop {_resting_place(lesson, later)} in {iterations}."
            break
        if status == "diverged":
            words, astray = f"It will run away, and be stopped after {iterations}.", True
            break
    if not words:
        words = f"In {iterations}, f will go from {short(heights[0])} to {short(heights[-1])}."
        astray = heights[-1] - heights[0] > SLIGHT_RISE * lesson.landscape.usual_height
    return Foresight(start.t - 1, np.array(path), np.array(heights), words, astray)


def _resting_place(lesson: LandscapeLesson, start: State) -> str:
    land, here = lesson.landscape, lesson.weights(start)
    if (kind := kind_of(land.f, here, land.width)) != "minimum":
        return _RESTING_PLACES[kind]
    if not land.is_lowest(land.bottom_near(here).value):
        return "at a local minimum"
    return f"at {land.lowest_in_words}" if land.is_known else "at a minimum"
