"""The mapping from data to pixels, for a plot in 3-D."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PyQt6.QtCore import QPointF
from PyQt6.QtGui import QPainter

from algorithms.arrays import Flags, Floats
from viz.canvas.marks.ground import Compression, Ground
from viz.canvas.paint.view import Ranges, Staged, View
from viz.canvas.plot import Axis, Mark
from viz.canvas.space.projection import Projection

_CLEARANCE = 0.05  # between the floor and the lowest ground, as a share of the heights
CEILING = 1.03
_FAR = 1e6  # boxes
_SURVEY = np.linspace(-0.5, 0.5, 96)
_RAY_SAMPLES = 600


class Solid(Mark, kw_only=True):
    """A mark that has no flat form."""

    def paint(self, painter: QPainter, view: View) -> None:
        assert isinstance(view, SpaceView)
        self.paint_solid(painter, view)

    def paint_solid(self, painter: QPainter, view: "SpaceView") -> None:
        raise NotImplementedError


class Veil(Solid, kw_only=True):
    """What lies behind it is drawn fainter."""

    def covers(self, view: "SpaceView", points: Floats) -> Flags:
        raise NotImplementedError


class Footing(NamedTuple):
    """Where the box lies in the data. Its `low` and `high` are heights after compression."""

    ranges: Ranges
    compression: Compression
    low: float
    high: float

    def from_box(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        left, right, bottom, top = self.ranges
        return (left + right) / 2 + x * (right - left), (bottom + top) / 2 + y * (top - bottom)

    def box_height(self, heights: ArrayLike) -> Floats:
        return (self.compression.squeezed(heights) - self.low) / (self.high - self.low)

    def drawn(self, heights: Floats, precision: type[np.floating[Any]] = np.float64) -> NDArray[Any]:
        """In the box's units: NaN in a gap, and with any spike that the survey missed cut off."""
        shares = self.box_height(heights).astype(precision, copy=False)
        np.minimum(np.maximum(shares, 0, out=shares), CEILING, out=shares)
        shares[np.isinf(heights)] = np.nan
        return shares

    def ground_height(self, ground: Ground, x: Floats, y: Floats) -> Floats:
        return self.drawn(ground.heights(*self.from_box(x, y)))


@np.errstate(all="ignore")
def footing_for(ground: Ground, ranges: Ranges) -> Footing:
    """The box is as tall as the ground within it."""
    footing = Footing(ranges, ground.compression, 0.0, 1.0)
    heights = footing.box_height(ground.heights(*footing.from_box(*np.meshgrid(_SURVEY, _SURVEY))))
    known = np.pad(np.abs(heights) < 1e300, 1, mode="edge")
    # Beside a gap it may shoot off without limit, and would end in a ragged fringe.
    inland = known[1:-1, 1:-1] & known[:-2, 1:-1] & known[2:, 1:-1] & known[1:-1, :-2] & known[1:-1, 2:]
    heights = heights[inland]
    if not len(heights):
        return footing
    low, high = float(heights.min()), float(heights.max())
    if high - low <= 1e-13 * abs(low):
        low, high = low - (abs(low) or 1), high + (abs(low) or 1)
    return footing._replace(low=low - _CLEARANCE * (high - low), high=high)


@dataclass(kw_only=True)
class SpaceView(Staged):
    """A place of two numbers lies on the ground, or on the floor if there is none. One of three has its own height."""

    projection: Projection
    z: Axis
    ground: Ground | None = None
    veils: tuple[Veil, ...] = ()
    lift: float = 1.0  # from 0, which looks like the flat plot
    labelled: bool = True  # whether its axes have ticks and titles

    @cached_property
    def identity(self) -> Hashable:
        return super().identity, self.projection, self.z, self.lift, self.ground and self.ground.content()

    @cached_property
    def footing(self) -> Footing:
        if self.ground is None:
            return Footing(self.ranges, Compression(), self.z.low, self.z.high)
        kept = self.cache("footing")
        if kept.get("of") != (of := (self.ranges, self.ground.content())):
            kept.update(of=of, footing=footing_for(self.ground, self.ranges))
        footing: Footing = kept["footing"]
        return footing

    @cached_property
    def screen(self) -> View:
        """A flat view whose places are pixels, in which a flat mark can draw what has been projected."""
        area = self.area
        ranges = area.left(), area.right(), area.bottom(), area.top()
        view = View(area, ranges, (False, False), self.style, self.caches, self.pixel_ratio, self.vector, self.live)
        view.used, view.labels = self.used, self.labels
        return view

    def from_box(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        return self.footing.from_box(x, y)

    def box_height(self, heights: ArrayLike) -> Floats:
        return self.footing.box_height(heights)

    def on_floor(self, places: Floats) -> Floats:
        """The x and y of each row, in the box's units."""
        low, span = self._linear_map[:2]
        return np.minimum(np.maximum((places[:, :2] - low) / span - 0.5, -_FAR), _FAR)

    @np.errstate(all="ignore")
    def to_box(self, places: ArrayLike) -> Floats:
        """One row for each place. Where the ground has a gap, a place lies on the floor."""
        places = np.atleast_2d(np.asarray(places, dtype=np.float64))
        points = np.zeros((len(places), 3))
        if not places.size:
            return points[:0]
        points[:, :2] = self.on_floor(places)
        if places.shape[1] == 3:
            points[:, 2] = self.box_height(places[:, 2]).clip(-_FAR, _FAR)
        elif self.ground:
            heights = np.fmax(self.box_height(self.ground.heights(places[:, 0], places[:, 1])), 0)
            points[:, 2] = np.minimum(heights, np.where(self.holds(points), CEILING, _FAR))
        return points

    def pixels(self, places: ArrayLike) -> Floats:
        return self.projection.pixels(self.to_box(places))

    def holds(self, points: Floats) -> Flags:
        """Which of these points in the box's units are over its floor."""
        return np.asarray(np.maximum(np.abs(points[:, 0]), np.abs(points[:, 1])) <= 0.5 + 1e-9)

    def hidden(self, points: Floats) -> Flags:
        """Which of these points in the box's units are behind a veil."""
        hidden = np.zeros(len(points), bool)
        for veil in self.veils:
            hidden |= veil.covers(self, points)
        return hidden

    @np.errstate(all="ignore")
    def place(self, pixel: QPointF) -> tuple[float, float]:
        """Where the line of sight first comes down on the ground. If it misses, the place that it passes closest to."""
        projection, reach = self.projection, 0.999 * self.projection.half_width
        right = min(max(pixel.x() - projection.middle[0], -reach), reach)
        near, far = projection.crossing(np.array([right]))
        away = np.linspace(near[0], far[0], _RAY_SAMPLES)
        x, y = projection.to_floor @ (np.full_like(away, right), away)
        heights = self.footing.ground_height(self.ground, x, y) if self.ground else 0.0
        above = away * math.sin(projection.elevation) + heights * projection.rise - (projection.middle[1] - pixel.y())
        met = np.flatnonzero((above[:-1] <= 0) & (above[1:] > 0))
        if len(met):
            at = met[0] + above[met[0]] / (above[met[0]] - above[met[0] + 1])
        else:
            at = np.nan_to_num(np.abs(above), nan=np.inf).argmin()
        across, up = self.from_box(*(np.interp([at], np.arange(_RAY_SAMPLES), side) for side in (x, y)))
        return float(across[0]), float(up[0])
