"""Whether two plots would paint the same picture. Where that is hard to tell, they are taken to differ."""

from typing import Any

import numpy as np

from viz.canvas.marks.shapes import Handle
from viz.canvas.paint.view import Same
from viz.canvas.plot import Mark, Plot

_MOST_COMPARED = 2000  # numbers in an array


def look_alike(first: Plot, second: Plot) -> bool:
    """A plot's own functions say what a click does, and paint nothing."""
    fields = ({name: value for name, value in vars(plot).items() if not callable(value)} for plot in (first, second))
    return _alike(*fields)


def _alike(first: Any, second: Any) -> bool:
    if type(first) is not type(second):
        return False
    match first:
        case np.ndarray():
            return Same(first) == Same(second) or (first.size <= _MOST_COMPARED and np.array_equal(first, second))
        case tuple() | list():
            return len(first) == len(second) and all(map(_alike, first, second))
        case dict():
            return first.keys() == second.keys() and all(_alike(value, second[name]) for name, value in first.items())
        case Handle():
            return _alike(first.at, second.at)
        case Mark():
            return _alike(vars(first), vars(second))
    return first is second or (isinstance(first, str | int | float | frozenset | np.generic) and first == second)
