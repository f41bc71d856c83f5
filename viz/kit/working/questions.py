"""What a student can be asked to predict."""

import cmath
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from algorithms.arrays import Floats
from viz.canvas.spoilers import Spoiler
from viz.engine.numbers import rounded, short

ToPixels = Callable[[Sequence[tuple[float, float]]], Floats]

_CLOSE_SHARE = 0.4  # of the step's own length
_CLOSE_DEGREES = 25
_SHORT_PIXELS = 20
_ON_THE_POINT = 8  # pixels


class MultipleChoice(NamedTuple):
    """A question with a few possible answers."""

    prompt: str
    options: Sequence[str]
    answer: int
    why: str
    row: int | None = None  # a data point to single out while asking
    hide: Spoiler | None = None  # the marks that would give the answer away


class ClickOnPlot(NamedTuple):
    """A question answered by clicking on a plot. A step too short to click on is asked for by its direction."""

    prompt: str
    plot: str
    start: tuple[float, float]
    answer: tuple[float, float]
    why: str
    hide: Spoiler | None = "next step"
    coordinates: tuple[str, ...] = ("x", "y")  # as they are typed; with one, the height does not count

    def worded(self, pixels: ToPixels) -> str:
        if self._is_short(pixels):
            return f"{self.prompt} The step is short, so any place in its direction will do."
        return self.prompt

    def marked(self, guess: tuple[float, float], pixels: ToPixels) -> tuple[bool, str]:
        """Whether a guess is right, and by how much it is out."""
        if len(self.coordinates) == 1:
            level = self._replace(start=(self.start[0], self.answer[1]), coordinates=("x", "y"))
            return level.marked((guess[0], self.answer[1]), pixels)
        start, answer, clicked = pixels([self.start, self.answer, guess])
        step, guessed, missed = answer - start, clicked - start, math.dist(clicked, answer)
        away = f"You were {short(math.dist(guess, self.answer), 2)} away."
        if self.start == self.answer:
            return missed <= _ON_THE_POINT, away
        as_printed = all(typed == rounded(true, 4) for typed, true in zip(guess, self.answer, strict=True))
        near = as_printed or missed <= _CLOSE_SHARE * math.hypot(*step)
        if near or not self._is_short(pixels):
            return near, away
        if math.hypot(*guessed) <= _ON_THE_POINT / 2:
            return False, "That is where it is now."
        degrees = math.degrees(abs(cmath.phase(complex(*guessed) / (complex(*step) or 1))))
        # Unequal scales can make two directions look alike, when one is the wrong way.
        forwards = np.subtract(guess, self.start) @ np.subtract(self.answer, self.start) > 0
        words = {0: "That is the right way.", 180: "It goes the opposite way."}.get(round(degrees))
        return bool(degrees <= _CLOSE_DEGREES and forwards), words or f"Your direction was {degrees:.0f}° out."

    def _is_short(self, pixels: ToPixels) -> bool:
        return self.start != self.answer and math.dist(*pixels([self.start, self.answer])) < _SHORT_PIXELS


Question: TypeAlias = MultipleChoice | ClickOnPlot
