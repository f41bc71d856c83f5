"""Which points a line gets wrong, and whether any line gets them all right."""

import math

import numpy as np

from algorithms.arrays import Flags, Floats

_CHUNK = 65_536  # rows that stay in the processor's cache
_MOST_RECHECKS = 256


def mistakes(X: Floats, y: Floats, w: Floats, b: float) -> Flags:
    """The points with y(w·x + b) ≤ 0."""
    wrong = np.empty(len(X), bool)
    doubt = 1e-13 * (abs(b) + np.abs(w) @ np.abs(X[:8]).max(axis=0))
    for first in range(0, len(X), _CHUNK):
        rows = slice(first, first + _CHUNK)
        margins = X[rows] @ w
        margins += b
        margins *= y[rows]
        np.less_equal(margins, doubt, out=wrong[rows])
        # A matrix product rounds differently from one point's product. On the boundary, the latter rules.
        close = wrong[rows] & (margins >= -doubt)
        if doubt and close.any():
            wrong[rows] = margins <= 0
            for i in first + np.flatnonzero(close)[:_MOST_RECHECKS]:
                wrong[i] = y[i] * (w @ X[i] + b) <= 0
    return wrong


def separable(X: Floats, y: Floats) -> bool:
    """Whether a line has every +1 strictly on one side and every −1 on the other. X has two columns."""
    spread = np.ptp(X, axis=0)
    scaled = (X - X[0]) / np.where(spread > 0, spread, 1)
    positive, negative = scaled[y > 0], scaled[y < 0]
    if not len(positive) or not len(negative):
        return True
    # Bisect on the angle of w. The worst pair of points at one angle rules out half of the circle.
    angle, low, high = 0.0, -math.inf, math.inf
    while high - low > 1e-12:
        w = np.array([math.cos(angle), math.sin(angle)])
        gap = positive[(positive @ w).argmin()] - negative[(negative @ w).argmax()]
        if gap @ w > 1e-14:
            return True
        if not gap.any():
            return False
        wanted = angle + math.remainder(math.atan2(gap[1], gap[0]) - angle, math.tau)
        low, high = max(low, wanted - math.pi / 2), min(high, wanted + math.pi / 2)
        angle = (low + high) / 2
    return False
