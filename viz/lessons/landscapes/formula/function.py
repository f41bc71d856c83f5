"""A formula as a function of x and y, with its exact gradient."""

from functools import lru_cache
from typing import Any

import numpy as np

from algorithms.arrays import Floats
from viz.engine.numbers import vector
from viz.lessons.landscapes.formula.reading import read
from viz.lessons.landscapes.formula.slopes import slope
from viz.lessons.landscapes.formula.tree import X, Y
from viz.lessons.landscapes.formula.values import Calculation, trouble


class Function:
    """x and y may be numbers, or arrays that broadcast together."""

    def __init__(self, text: str) -> None:
        self.text, self.formula = text, read(text)
        self.slopes = slope(self.formula, X), slope(self.formula, Y)
        self._value, self._all = Calculation(self.formula), Calculation(self.formula, *self.slopes)
        self.operations = len(self._all)  # in one gradient

    @np.errstate(all="ignore")
    def value(self, x: Any, y: Any) -> Any:
        """NaN where it is undefined or infinite."""
        (value,) = self._value(x, y)
        return value + 0 * (value + x + y)

    @np.errstate(all="ignore")
    def gradient(self, x: Any, y: Any) -> tuple[Any, Any]:
        """NaN wherever the value is, even if the slope's own formula has an answer, as that of ln x does at −1."""
        value, dx, dy = self._all(x, y)
        nothing = 0 * (value + x + y)
        return dx + nothing, dy + nothing

    @np.errstate(all="ignore")
    def curvature(self, places: Floats, nudge: float) -> Floats:
        """A matrix of second derivatives for each row of places, from the gradient on either side."""
        rises = [
            np.subtract(self.gradient(*(places + step).T), self.gradient(*(places - step).T))
            for step in nudge * np.eye(2)
        ]
        matrices = np.transpose(rises, (2, 0, 1)) / (2 * nudge)
        return np.nan_to_num((matrices + matrices.transpose(0, 2, 1)) / 2, posinf=0, neginf=0)

    def gap_at(self, x: float, y: float) -> str:
        """Why a descent cannot stand here, as a clause; or nothing, if it can."""
        if why := trouble(self.formula, x, y):
            return f"f has no value at {vector((x, y))}, because {why}"
        for formula in self.slopes:
            if why := trouble(formula, x, y):
                return f"the gradient has no value at {vector((x, y))}, because {why}"
        return ""


@lru_cache(maxsize=32)
def function_of(text: str) -> Function:
    return Function(text)
