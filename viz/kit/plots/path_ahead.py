"""The marks of iterations that have not been run yet."""

from dataclasses import replace

import numpy as np

from viz.canvas.marks.curves import Curve, Trail
from viz.canvas.marks.ground import Ground
from viz.canvas.marks.shapes import Caption, Marker
from viz.canvas.plot import Mark, Plot
from viz.canvas.style import CHANGE
from viz.kit.foresight import MOST_ITERATIONS, Foresight

# Each stretch's first and last iteration, its width and its opacity. The further off, the fainter.
_STRETCHES = (150, 200, 1.0, 0.24), (100, 150, 1.0, 0.3), (50, 100, 1.0, 0.36), (12, 50, 1.0, 0.48), (0, 12, 1.8, 0.55)
_HEADROOM = 1.6  # times the error now, so that a rise shows as one


def with_path_ahead(surface: Plot, foresight: Foresight, ink: str) -> Plot:
    """`ink` is the run's own. A path that goes astray is orange."""
    places, ink = foresight.places, CHANGE if foresight.astray else ink
    (x, y), path = places.T, list[Mark]()
    for first, last, width, alpha in _STRETCHES:
        if first + 1 < len(x):
            part = slice(first, last + 1)
            path.append(Trail(x[part], y[part], width=width, alpha=alpha, ink=ink, shows="ahead"))
    ground = [mark for mark in surface.marks if isinstance(mark, Ground)]
    others = [mark for mark in surface.marks if not isinstance(mark, Ground)]
    end, words = Marker(places[-1], 19, "ring", ink=ink), Caption(foresight.words, places[0], bold=True, ink=ink)
    return replace(surface, marks=[*ground, *path, *others, end, words])


def with_errors_ahead(series: Plot, foresight: Foresight, ink: str) -> Plot:
    """Its axes make room for the longest path, so that they hold still under the hand."""
    errors, end = foresight.errors, foresight.done + MOST_ITERATIONS
    iterations = foresight.done + np.arange(len(errors), dtype=np.float64)
    ahead = Curve(iterations, errors, width=1.8, alpha=0.6, ink=CHANGE if foresight.astray else ink, shows="ahead")
    x = series.x._replace(low=-0.02 * end, high=max(series.x.high, 1.03 * end))
    y = series.y._replace(high=max(series.y.high, _HEADROOM * float(errors[0])))
    return replace(series, x=x, y=y, marks=[ahead, *series.marks])
