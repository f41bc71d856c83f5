"""A pen's strokes, each kept in terms of what it was drawn on."""

import math
from collections.abc import Hashable
from typing import TYPE_CHECKING, cast

import numpy as np
from PyQt6.QtCore import QPointF

from algorithms.arrays import Floats
from viz.canvas.paint.view import Staged, View
from viz.engine.records import Record

if TYPE_CHECKING:
    from viz.canvas.space.view import SpaceView

_ON_THE_GROUND, _STRIDE = 2, 10  # pixels


class Stroke(Record):
    on: Hashable  # it is shown whenever this is
    places: Floats  # in the plot's own units; or, on the words, in shares of the screen
    heights: Floats | None = None  # as shares of a 3-D plot's box, if it hangs in the air there
    spills: bool = False  # over the edge of the axes

    def pixels(self, view: View) -> Floats:
        """A stroke in the air has no place on a flat plot."""
        if self.heights is None:
            return view.pixels(self.places)
        if not isinstance(view, Staged):
            return np.empty((0, 2))
        space = cast("SpaceView", view)
        return space.projection.pixels(np.column_stack([space.on_floor(self.places), self.heights]))


def stroke_on_plot(on: Hashable, pixels: Floats, view: View) -> Stroke:
    """In 3-D it lies on the ground, if it was all drawn there."""
    spills = not view.inside(pixels, 0).all()
    places = []
    for pixel in pixels.tolist():
        places.append(view.place(QPointF(*pixel)))
        if isinstance(view, Staged) and not _lands(space := cast("SpaceView", view), places[-1], pixel):
            return Stroke(on, *_in_the_air(pixels, space), spills)
    return Stroke(on, np.array(places), spills=spills)


def _lands(view: "SpaceView", place: tuple[float, float], pixel: list[float]) -> bool:
    return view.ground is not None and math.dist(view.pixels(place)[0], pixel) <= _ON_THE_GROUND


def _in_the_air(pixels: Floats, view: "SpaceView") -> tuple[Floats, Floats]:
    """As if on a pane that faces the eye, through the ground behind it or else the middle of the box."""
    projection, size = view.projection, np.array(view.projection.size)
    through = view.to_box(view.place(QPointF(*middle_of(pixels)))) if view.ground else np.array([[0, 0, 0.5]])
    points = through + (pixels - projection.pixels(through)) @ projection.matrix.T / size**2
    return np.column_stack(view.from_box(points[:, 0], points[:, 1])), points[:, 2]


def middle_of(pixels: Floats) -> list[float]:
    return list((pixels.min(axis=0) + pixels.max(axis=0)) / 2)


def steadied(pixels: Floats) -> Floats:
    """A mouse moves in whole pixels, so each is averaged with its neighbours. A long stride is a real corner."""
    steady = pixels.copy()
    near = np.abs(np.diff(pixels, axis=0)).max(axis=1, initial=0) < _STRIDE
    inner = np.flatnonzero(near[:-1] & near[1:]) + 1
    steady[inner] = (pixels[inner - 1] + pixels[inner] + pixels[inner + 1]) / 3
    return steady


def smoothed(pixels: Floats) -> Floats:
    """Chaikin's corner cutting, twice. The ends stay where they are."""
    for _ in range(2):
        before, after = pixels[:-1], pixels[1:]
        cuts = np.stack([0.75 * before + 0.25 * after, 0.25 * before + 0.75 * after], axis=1)
        pixels = np.vstack([pixels[:1], cuts.reshape(-1, 2), pixels[-1:]])
    return pixels


class Sheet:
    """The strokes of one demo. Adding and clearing can both be taken back."""

    def __init__(self) -> None:
        self.strokes: tuple[Stroke, ...] = ()
        self._before: list[tuple[Stroke, ...]] = []
        self._after: list[tuple[Stroke, ...]] = []

    def add(self, stroke: Stroke) -> None:
        self._become((*self.strokes, stroke))

    def clear(self) -> None:
        if self.strokes:
            self._become(())

    def undo(self) -> None:
        if self._before:
            self._after.append(self.strokes)
            self.strokes = self._before.pop()

    def redo(self) -> None:
        if self._after:
            self._before.append(self.strokes)
            self.strokes = self._after.pop()

    def _become(self, strokes: tuple[Stroke, ...]) -> None:
        self._before.append(self.strokes)
        self.strokes, self._after = strokes, []
