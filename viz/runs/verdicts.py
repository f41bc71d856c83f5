"""How a run's ending is coloured, and how each of several runs stands, in a few words."""

import re
from typing import Any

import numpy as np

from viz.canvas.style import CHANGE, MODEL
from viz.engine.endings import Ending
from viz.engine.frame import Frame
from viz.engine.numbers import short

_MOST_MEASURES = 3
_CAUSES = {
    "slow": "too slow to arrive",
    "noise": "still jittering",
    "overshoot": "with steps that are too long",
    "separable": "with its weights still growing",
    "local minimum": "but a better answer is known",
    "saddle": "but at a saddle",
}


def ink_of(ending: Ending) -> str:
    """Never green, which means the best: a run that converges cannot tell that its k or its degree is the wrong one."""
    return CHANGE if ending.is_poor else MODEL


def ending_in_brief(frame: Frame[Any]) -> str:
    """A run that simply finishes leads with its result. Any other says when and how it stopped, and where."""
    ending = frame.outcome
    assert ending
    if ending.status == "finished" and not ending.cause:
        sentences = re.split(r"(?<=\.) ", ending.message)
        return sentences[-1 if ending.flawed else 0]
    cause = f", {_CAUSES[ending.cause]}" if ending.cause else ""
    if (ending.status, ending.cause) == ("converged", "local minimum"):  # or another run may seem to be the better one
        cause = ", though another start does better"
    return f"{ending.title} at iteration {frame.iteration:,}{cause}. {measures_in_brief(frame)}".strip()


def measures_in_brief(frame: Frame[Any]) -> str:
    """Such as "m = 1.2, c = −3, E = 0.57"."""
    found = [(heading, frame.measures.get(name)) for name, heading in frame.program.history_columns.items()]
    numbers = [(heading, value) for heading, value in found if isinstance(value, int | float) and np.isfinite(value)]
    return ", ".join(f"{heading} = {short(value)}" for heading, value in numbers[-_MOST_MEASURES:])
