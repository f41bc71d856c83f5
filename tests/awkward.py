"""Awkward tables. Each has two columns and two classes."""

from fractions import Fraction

import numpy as np

_CLASSES = np.arange(24) % 2
_BLOBS = np.random.RandomState(1).normal(size=(24, 2)) * 0.4 + _CLASSES[:, None] * [3, 2]

POINTS = {
    "one point": _BLOBS[:1],
    "identical points": np.full((24, 2), 3.0),
    "constant x": _BLOBS * [0, 1] + [5, 0],
    "constant y": _BLOBS * [1, 0] + [0, 0.1],
    "huge constant y": _BLOBS * [1, 0] + [0, 1.1e17],
    "same column twice": _BLOBS[:, [0, 0]],
    "near 1e-12": _BLOBS * 1e-12,
    "near 1e9": _BLOBS * 1e9,
    "near 1e300": _BLOBS * 1e300,
    "near 1e-300": _BLOBS * 1e-300,
    "unlike scales": _BLOBS * [1e-12, 1e9],
    "large offset": _BLOBS * 1e-3 + 1e9,
    "far outlier": np.vstack([_BLOBS[:-1], [1e6, 1e6]]),
    "vertical boundary": np.array([[-1.0, 0], [1, 0], [-2, 0], [2, 0]]),
}


def classes_of(points):
    return _CLASSES[: len(points)]


def csv_of(points):
    rows = zip(points.tolist(), classes_of(points), strict=True)
    return "x,y,class\n" + "".join(f"{x!r},{y!r},{'ab'[label]}\n" for (x, y), label in rows)


def exact_line(points):
    """The least-squares m, c and E, in exact arithmetic."""
    x, y = ([Fraction(value) for value in column] for column in np.transpose(points).tolist())
    x_mean, y_mean = sum(x) / len(x), sum(y) / len(y)
    m = sum((a - x_mean) * (b - y_mean) for a, b in zip(x, y, strict=True)) / sum((a - x_mean) ** 2 for a in x)
    c = y_mean - m * x_mean
    return float(m), float(c), float(sum((b - m * a - c) ** 2 for a, b in zip(x, y, strict=True)))
