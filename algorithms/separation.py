"""Which points a line gets wrong, and whether any line gets them all right."""

import math

import numpy as np
from numpy.typing import NDArray

from algorithms.arrays import Flags, Floats, if_frozen

_CHUNK = 65_536  # rows that stay in the processor's cache
_MOST_RECHECKS = 256
_MANY_POINTS = 10_000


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


def count_mistakes(X: Floats, y: Floats, w: Floats, b: float) -> int:
    """How many `mistakes` there are. Single precision settles all but the few points beside the boundary."""
    if len(X) >= _MANY_POINTS and (single := _in_single_precision(X, y)):
        rows, reach = single
        weights = np.array([*w.tolist(), b]) * reach
        if 0 < (size := sum(map(abs, weights.tolist()))) < math.inf:
            margins, doubt = (weights / size).astype(np.float32) @ rows, 1e-7 * (len(rows) + 2)
            surely, perhaps = margins < -doubt, margins <= doubt
            count = int(np.count_nonzero(surely))
            unsure = np.count_nonzero(perhaps) - count
            if unsure <= _MOST_RECHECKS:
                close = (perhaps ^ surely).nonzero()[0].tolist() if unsure else []
                return count + sum(bool(y[i] * (w @ X[i] + b) <= 0) for i in close)
    return int(np.count_nonzero(mistakes(X, y, w, b)))


@if_frozen
def _in_single_precision(X: Floats, y: Floats) -> tuple[NDArray[np.float32], Floats]:
    """A row for each column of y × (x, 1), scaled to within ±1, and the scales."""
    columns = [*X.T, np.ones(len(X))]
    reach = np.array([np.abs(column).max() or 1.0 for column in columns])
    rows = np.empty((len(columns), len(X)), np.float32)
    for row, column, scale in zip(rows, columns, reach, strict=True):
        row[:] = y * column / scale
    return rows, reach


def separable(X: Floats, y: Floats) -> bool:
    """Whether a line, or in more columns a hyperplane, has every +1 strictly on one side and every −1 on the other."""
    spread = np.ptp(X, axis=0)
    scaled = (X - X[0]) / np.where(spread > 0, spread, 1)
    positive, negative = scaled[y > 0], scaled[y < 0]
    if not len(positive) or not len(negative):
        return True
    return _line_between(positive, negative) if X.shape[1] == 2 else _hyperplane_between(positive, negative)


def _worst_gap(positive: Floats, negative: Floats, w: Floats) -> Floats:
    """From the −1 point that scores highest to the +1 point that scores lowest."""
    return positive[(positive @ w).argmin()] - negative[(negative @ w).argmax()]


def _line_between(positive: Floats, negative: Floats) -> bool:
    """Bisect on the angle of w. The worst pair of points at one angle rules out half of the circle."""
    angle, low, high = 0.0, -math.inf, math.inf
    while high - low > 1e-12:
        w = np.array([math.cos(angle), math.sin(angle)])
        gap = _worst_gap(positive, negative, w)
        if gap @ w > 1e-14:
            return True
        if not gap.any():
            return False
        wanted = angle + math.remainder(math.atan2(gap[1], gap[0]) - angle, math.tau)
        low, high = max(low, wanted - math.pi / 2), min(high, wanted + math.pi / 2)
        angle = (low + high) / 2
    return False


def _hyperplane_between(positive: Floats, negative: Floats) -> bool:
    """Wolfe's method. The shortest blend of gaps between the classes is either 0, or a w that separates them."""
    gaps, shares, shortest = positive[:1] - negative[:1], np.ones(1), math.inf
    while 1e-12 < (length := float(np.linalg.norm(w := shares @ gaps))) < shortest:
        gap, shortest = _worst_gap(positive, negative, w), length
        if gap @ w > 1e-14 * length:
            return True
        gaps, shares = _shortest_blend(np.vstack([gaps, gap]), np.append(shares, 0))
    return False


def _shortest_blend(gaps: Floats, shares: Floats) -> tuple[Floats, Floats]:
    """The gaps that it needs, and their shares, which are positive and add up to 1."""
    while True:
        others = np.linalg.lstsq((gaps[1:] - gaps[0]).T, -gaps[0])[0]
        best = np.append(1 - others.sum(), others)
        if (best >= 0).all():
            return gaps, best
        # Move towards it until a share runs out, and drop that gap.
        falling = np.flatnonzero(best < 0)
        ways = shares[falling] / (shares[falling] - best[falling])
        shares = shares + ways.min() * (best - shares)
        gaps, shares = (np.delete(each, falling[ways.argmin()], axis=0) for each in (gaps, shares))
