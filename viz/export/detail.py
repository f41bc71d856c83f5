"""Keeps an SVG or a PDF small, by drawing more of its marks as images until it is. Axes and legends stay vectors."""

from collections.abc import Callable, Iterable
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


_OUTLINED = Detail(_points_beyond(_MOST_OUTLINED)), Detail(_points_beyond(CROWD))
_SHARP_IMAGES = Detail(_is_wordless), Detail(_is_wordless, 0.7)
_COARSEST = Detail(_is_wordless, 0.5)  # as sharp as a screen


def within_limit(draw: Callable[[Detail], bytes]) -> bytes:
    """The finest file that is small enough. A very long report may have none, and is then left at its finest."""
    outlined = map(draw, _OUTLINED)
    finest = next(outlined)
    if file := _first_to_fit(chain([finest], outlined)):
        return file
    coarsest = draw(_COARSEST)
    if len(coarsest) >= MOST_BYTES:  # so sharper images, which are the slowest to draw, need not be tried
        return finest
    return _first_to_fit(map(draw, _SHARP_IMAGES)) or coarsest


def _first_to_fit(files: Iterable[bytes]) -> bytes | None:
    return next((file for file in files if len(file) < MOST_BYTES), None)
