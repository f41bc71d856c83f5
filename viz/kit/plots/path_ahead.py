"""The marks of iterations that have not been run yet."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from algorithms.arrays import Floats
from viz.canvas.marks.curves import Curve, Trail
from viz.canvas.marks.ground import Ground, Tangent
from viz.canvas.marks.shapes import Caption, Marker
from viz.canvas.plot import Mark, Plot
from viz.canvas.style import CHANGE
from viz.kit.foresight import MOST_ITERATIONS, Foresight

_STRETCHES = (100, 200, 0.3), (50, 100, 0.36), (12, 50, 0.48), (0, 12, 0.55)  # first and last iteration, and opacity
_SHORT = 1.5  # a stretch's length, in widths of the view
_HEADROOM = 1.6  # times the error now, so that a rise shows as one


def with_path_ahead(surface: Plot, foresight: Foresight, ink: str) -> Plot:
    """`ink` is the run's own. A path that goes astray is orange."""
    places, ink = foresight.places, CHANGE if foresight.astray else ink
    path = _stretches(surface, places, ink)
    ground = [mark for mark in surface.marks if isinstance(mark, Ground | Tangent)]
    others = [mark for mark in surface.marks if not isinstance(mark, Ground | Tangent)]
    end, words = Marker(places[-1], 19, "ring", ink=ink), Caption(foresight.words, places[0], bold=True, ink=ink)
    return replace(surface, marks=[*ground, *path, *others, end, words])


def _stretches(surface: Plot, places: Floats, ink: str) -> Iterator[Mark]:
    """A long zigzag is a web of fine lines that fades with time. A short stretch would be lost like that."""
    span = np.array([surface.x.high - surface.x.low, surface.y.high - surface.y.low])
    for first, last, alpha in _STRETCHES:
        part = places[first : last + 1]
        if len(part) > 1:
            short = np.abs(np.diff(part, axis=0) / span).sum() < _SHORT
            width, alpha = (2.0, 0.55) if short else (1.0, alpha)
            yield Trail(part[:, 0], part[:, 1], width=width, alpha=alpha, ink=ink, shows="ahead")


def with_errors_ahead(series: Plot, foresight: Foresight, ink: str) -> Plot:
    """Its axes make room for the longest path, so that they hold still under the hand."""
    errors, end = foresight.errors, foresight.done + MOST_ITERATIONS
    iterations = foresight.done + np.arange(len(errors), dtype=np.float64)
    ahead = Curve(iterations, errors, width=1.8, alpha=0.6, ink=CHANGE if foresight.astray else ink, shows="ahead")
    x = series.x._replace(low=-0.02 * end, high=max(series.x.high, 1.03 * end))
    y = series.y._replace(high=max(series.y.high, _HEADROOM * float(errors[0])))
    return replace(series, x=x, y=y, marks=[ahead, *series.marks])
