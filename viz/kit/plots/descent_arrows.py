"""How much a descent's arrows are magnified. It holds still, so that a shorter arrow means a shorter step."""

import math
from collections.abc import Callable

import numpy as np

from algorithms.arrays import Floats
from algorithms.optimisers import Direction
from viz.canvas.marks.shapes import Arrow
from viz.canvas.style import CHANGE
from viz.engine.frame import Frame
from viz.engine.history import first_row_since_edit
from viz.kit.descent.lesson import DescentLesson
from viz.kit.plots.arrows import magnification, magnified

Gradient = Callable[[Floats], Floats]  # of the whole loss, at these weights
Share = Callable[[Floats], float]  # how much of the view an arrow for this step would cross

_LONGEST_FIRST, _LONGEST = 0.4, 0.6  # shares of the view
_MOST_TENFOLDS = 3  # so that the arrow dies away as a run comes to rest


def step_arrow(tail: Floats, tip: Floats, name: str, factor: float) -> Arrow:
    """The step that is about to be taken. The tip is already magnified."""
    return Arrow(tail, tip, text=magnified(name, factor), width=2.8, ink=CHANGE, key="step", gives_away="next step")


def step_magnification(frame: Frame[DescentLesson], gradient: Gradient, share: Share, scatter: Share | None) -> float:
    """It suits the run's first step. At round iterations and at edits, it jumps by tenfolds if that no longer does.

    `scatter` is for arrows made of single points' pulls, which do not die away. Given weights, it is the share of the
    view that a typical point's gradient crosses.
    """
    descent, history = frame.program.descent, frame.history

    def length(t: int, weights: Floats) -> float:
        rate, batch = descent.rate_at(t), descent.batch_size
        if descent.adaptive and isinstance(frame.state, Direction):
            return share(np.full(len(weights), rate))
        mean = share(gradient(weights)) * batch / descent.objective.rows
        noise = scatter(weights) * math.sqrt(batch) if scatter else 0.0
        return rate * max(mean, noise) * math.sqrt(descent.build_up)

    origin = frame.program.origin.descent
    first = length(1, origin.objective.first) * origin.eta / descent.eta
    factor = max(magnification(first, _LONGEST_FIRST / 2, _LONGEST_FIRST), 1.0)
    if "weights" not in history:
        return factor
    row = _row_in_charge(frame)
    latest = factor * length(int(history["iteration"][row]) + 1, history["weights"][row])
    if not 1e-200 < latest < 1e200:
        return factor
    tenfolds = min(math.floor(math.log10(_LONGEST / latest)), _MOST_TENFOLDS)
    return max(factor * 10.0**tenfolds, 1.0)


def _row_in_charge(frame: Frame[DescentLesson]) -> int:
    """History's row for the latest of iterations 0, 10, 20 … 100, 200 and so on, or else for a later edit."""
    history, done = frame.history, frame.start.t - 1
    unit = 10 ** max(len(str(done)) - 1, 1)
    round_row = history["iteration"].searchsorted(done - done % unit, side="right") - 1
    return int(max(round_row, first_row_since_edit(history)))
