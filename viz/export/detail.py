"""Keeps an SVG or a PDF small, by drawing more of its marks as images until it is. Axes and legends stay vectors."""

from collections.abc import Callable
from itertools import chain
from typing import Any, NamedTuple

from viz.canvas.marks.points import CROWD, Points
from viz.canvas.marks.shapes import Caption, Text
from viz.canvas.plot import Mark

MOST_BYTES = 3_000_000
_MOST_OUTLINED = 5_000


class Detail(NamedTuple):
    flattens: Callable[[Mark], bool]  # whether a mark goes into an image
    sharpness: float = 1.0  # of the images, as a share of the best

    def view_options(self, best_ratio: float = 2.0) -> dict[str, Any]:
        return {"vector": True, "flattens": self.flattens, "pixel_ratio": best_ratio * self.sharpness}


def _points_beyond(most: int) -> Callable[[Mark], bool]:
    return lambda mark: isinstance(mark, Points) and len(mark.x) > most


def _is_wordless(mark: Mark) -> bool:
    return not isinstance(mark, Text | Caption)


_FINEST_FIRST = (
    Detail(_points_beyond(_MOST_OUTLINED)),
    Detail(_points_beyond(CROWD)),
    *(Detail(_is_wordless, sharpness) for sharpness in (1.0, 0.7, 0.5)),  # the last is as sharp as a screen
)


def within_limit(draw: Callable[[Detail], bytes]) -> bytes:
    """The finest file that is small enough. A very long report may have none, and is then left at its finest."""
    files = map(draw, _FINEST_FIRST)
    finest = next(files)
    return next((file for file in chain([finest], files) if len(file) < MOST_BYTES), finest)
