"""Fewer and longer lines for an SVG or a PDF, in place of the many tiny ones of a contour."""

from collections import defaultdict

import numpy as np

from algorithms.arrays import Floats

MOST_ASTRAY = 0.2  # pixels


def merged(segments: Floats) -> Floats:
    """Rows of (x1, y1, x2, y2). Those that meet become one, for as long as they run nearly straight."""
    finite = segments[np.isfinite(segments).all(axis=1)].round(3)
    pieces = [(complex(x1, y1), complex(x2, y2)) for x1, y1, x2, y2 in finite.tolist()]
    neighbours = defaultdict[complex, list[complex]](list)
    for one, other in pieces:
        neighbours[one].append(other)
        neighbours[other].append(one)

    def take(one: complex, other: complex) -> float:
        neighbours[one].remove(other)
        neighbours[other].remove(one)
        return abs(other - one)

    lines = []
    for start, end in pieces:
        if start == end or end not in neighbours[start]:
            continue
        length = take(start, end)
        for _ in ("forwards", "backwards"):
            while neighbours[end] and _is_straight(length + abs((on := neighbours[end][0]) - end), abs(on - start)):
                length, end = length + take(end, on), on
            start, end = end, start
        lines.append((start.real, start.imag, end.real, end.imag))
    return np.array(lines, np.float64).reshape(-1, 4)


def _is_straight(length: float, span: float) -> bool:
    """A path of this length, between ends this far apart, lies within an ellipse that has them as its foci."""
    return (length - span) * (length + span) <= (2 * MOST_ASTRAY) ** 2
