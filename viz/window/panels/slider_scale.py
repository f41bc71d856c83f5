"""Which value each place on a setting's slider stands for."""

import math
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats
from viz.engine.numbers import rounded

# About a tipping point, these multiples of it lie at these shares of the bar, so that a hand can creep through it.
_MULTIPLES, _SHARES = (0.5, 0.9, 1, 1.05), (0.34, 0.56, 0.8, 0.92)


class SliderScale(NamedTuple):
    low: float = 0.0
    high: float = 1.0
    log: bool = False
    tipping_point: float | None = None  # only on a log scale

    def share_of(self, value: float) -> float:
        value = min(max(value, self.low), self.high)
        if self.low == self.high:
            return 0.0
        if not self.log:
            return (value - self.low) / (self.high - self.low)
        return float(np.interp(math.log(value), *self._knots()))

    def value_at(self, share: float) -> float:
        """A round one."""
        if self.log:
            logs, shares = self._knots()
            value = math.exp(np.interp(share, shares, logs))
            near = self.tipping_point and 0.8 < value / self.tipping_point < 1.1
            value = float(f"{value:.4g}") if near else rounded(value)
        else:
            width = self.high - self.low
            value = round(self.low + share * width, 2 - round(math.log10(width or 1)))
        return min(max(value, self.low), self.high)

    def _knots(self) -> tuple[Floats, Floats]:
        near = np.multiply(_MULTIPLES, self.tipping_point or 0)
        if self.low < near[0] and near[-1] < self.high:
            return np.log([self.low, *near, self.high]), np.array([0, *_SHARES, 1])
        return np.log([self.low, self.high]), np.array([0.0, 1.0])
