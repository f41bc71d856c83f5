"""E(m, c) = Σ(y − mx − c)² as a whole surface, from a few sums, at the same cost for any number of points."""

import math
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats


class LineError(NamedTuple):
    """The sums are taken about the means, so a large offset costs no digits. x must not be constant."""

    n: int
    x_mean: float
    y_mean: float
    xx: float  # Σ(x − x̄)²
    yy: float  # Σ(y − ȳ)²
    m: float  # the least-squares slope
    least: float  # E on the least-squares line

    @classmethod
    def of(cls, x: Floats, y: Floats) -> "LineError":
        x_mean, y_mean = float(x.mean()), float(y.mean())
        dx, dy = x - x_mean, y - y_mean
        xx, yy = float(dx @ dx), float(dy @ dy)
        m = float(dx @ dy) / xx
        dx *= m
        dy -= dx
        return cls(len(x), x_mean, y_mean, xx, yy, m, float(dy @ dy))

    @property
    def c(self) -> float:
        """The least-squares intercept."""
        return self.y_mean - self.m * self.x_mean

    def excess(self, m: float, c: float) -> float:
        """How far E(m, c) is above the least."""
        tilt, lift = m - self.m, m * self.x_mean + c - self.y_mean
        return self.xx * tilt * tilt + self.n * lift * lift

    def at(self, m: float, c: float) -> float:
        return self.least + self.excess(m, c)

    def gradient(self, m: float, c: float) -> tuple[float, float]:
        dc = 2 * self.n * (m * self.x_mean + c - self.y_mean)
        return 2 * self.xx * (m - self.m) + self.x_mean * dc, dc

    def eigenvalues(self) -> tuple[float, float]:
        """The least and the greatest eigenvalue of XᵀX, where X is x with a column of ones."""
        squares = self.xx + self.n * self.x_mean**2
        greatest = (squares + self.n) / 2 + math.hypot((squares - self.n) / 2, self.n * self.x_mean)
        return self.n * (self.xx / greatest), greatest

    def ellipse(self) -> Floats:
        """A matrix that takes the unit circle to the contour E = least + 1, about the optimum."""
        tilt = 1 / math.sqrt(self.xx)
        return np.array([[tilt, 0], [-self.x_mean * tilt, 1 / math.sqrt(self.n)]])
