"""What a student can be asked to predict."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from viz.canvas.spoilers import Spoiler


class MultipleChoice(NamedTuple):
    """A question with a few possible answers."""

    prompt: str
    options: Sequence[str]
    answer: int
    why: str
    row: int | None = None  # a data point to single out while asking
    hide: Spoiler | None = None  # the marks that would give the answer away


class ClickOnPlot(NamedTuple):
    """A question answered by clicking on a plot. A guess is right if it is much nearer than `start` is."""

    prompt: str
    plot: str
    start: tuple[float, float]
    answer: tuple[float, float]
    why: str
    hide: Spoiler | None = "next step"


Question: TypeAlias = MultipleChoice | ClickOnPlot
