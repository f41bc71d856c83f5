"""The contour lines of a grid of heights."""

from functools import lru_cache

import numpy as np
from PyQt6.QtCore import QLineF
from PyQt6.QtGui import QPainter, QPen
from pyqtgraph.Qt.internals import PrimitiveArray

from algorithms.arrays import Floats
from viz.canvas.marks.ground import MOST_CONTOURS
from viz.canvas.marks.shading import zero_crossings
from viz.canvas.paint.merging import merged
from viz.canvas.paint.view import View
from viz.canvas.style import Style


def contour_numbers(levels: Floats) -> Floats:
    """Rescaled, to start between 0 and 1 and have a contour at each whole number. Gaps are NaN.

    The spacing is a power of two, so panning moves no contour, and zooming adds or drops every other one.
    """
    levels = np.where(np.abs(levels) < 1e300, levels, np.nan)
    least, greatest = np.fmin.reduce(levels, axis=None), np.fmax.reduce(levels, axis=None)
    if not greatest - least > 1e-13 * abs(least):
        return levels * 0
    spacing = 2 ** np.ceil(np.log2((greatest - least) / MOST_CONTOURS))
    return np.asarray(levels / spacing - np.floor(least / spacing))


def contour_lines(xs: Floats, ys: Floats, numbers: Floats) -> Floats:
    """Rows of (x1, y1, x2, y2, its number), for a grid of `contour_numbers` with a row for each y."""
    contours = [np.empty((0, 5))]
    for number in range(1, int(np.fmax.reduce(numbers, axis=None, initial=0)) + 1):
        lines = zero_crossings(xs, ys, numbers - number)
        contours.append(np.insert(lines[np.isfinite(lines).all(axis=1)], 4, number, axis=1))
    return np.vstack(contours)


def draw_fine_lines(painter: QPainter, view: View, segments: Floats, ink: str, alpha: float) -> None:
    """Thousands of rows of (x1, y1, x2, y2), in pixels. On screen they are hairlines, which are far quicker."""
    if not len(segments):
        return
    if view.live:
        painter.setPen(_hairline(view.style, ink, alpha, view.pixel_ratio))
    else:
        painter.setPen(view.style.pen(ink, 0.9, alpha))
    draw_lines(painter, view, merged(segments) if view.vector else segments)


@lru_cache(maxsize=64)
def _hairline(style: Style, ink: str, alpha: float, pixel_ratio: float) -> QPen:
    pen = style.pen(ink, 1, min(alpha * (pixel_ratio * style.scale) ** 0.6, 1))
    pen.setWidth(0)
    return pen


def draw_lines(painter: QPainter, view: View, segments: Floats) -> None:
    """As `draw_segments`, but with no Python object for each."""
    if not len(segments):
        return
    kept = view.cache("fine lines")
    if not kept:
        kept["array"] = PrimitiveArray(QLineF, 4)
    kept["array"].resize(len(segments))
    kept["array"].ndarray()[:] = segments
    painter.drawLines(*kept["array"].drawargs())
