"""From the axes' box to pixels. In the box, x and y run from −½ to ½, and height from 0 to 1."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PyQt6.QtCore import QRectF

from algorithms.arrays import Floats
from viz.canvas.plot import Camera

_LEFT, _RIGHT, _TOP, _BOTTOM = 66, 22, 8, 26  # room for the axes' labels
_USUAL_ELEVATION = math.radians(32)
_SHORTEST, _TALLEST = 0.36, 0.66  # the box's height, as a share of its floor's diagonal


@dataclass(frozen=True)
class Projection:
    """It has no perspective and no roll, so each column of pixels looks along one straight line on the floor."""

    turn: float  # in radians
    elevation: float
    size: tuple[float, float, float]  # of the box, in pixels
    middle: tuple[float, float]  # the pixel of the middle of the floor

    @cached_property
    def floor_axes(self) -> Floats:
        """Takes (x, y) to how far right and how far away that is, in pixels."""
        cos, sin, (width, depth, _) = math.cos(self.turn), math.sin(self.turn), self.size
        return np.array([[cos * width, -sin * depth], [sin * width, cos * depth]])

    @cached_property
    def to_floor(self) -> Floats:
        """The inverse of `floor_axes`."""
        cos, sin, (width, depth, _) = math.cos(self.turn), math.sin(self.turn), self.size
        return np.array([[cos / width, sin / width], [-sin / depth, cos / depth]])

    @property
    def rise(self) -> float:
        """The height of the box on screen."""
        return self.size[2] * math.cos(self.elevation)

    @property
    def half_width(self) -> float:
        return (abs(self.size[0] * math.cos(self.turn)) + abs(self.size[1] * math.sin(self.turn))) / 2

    @cached_property
    def matrix(self) -> Floats:
        (right, away), sin = self.floor_axes.tolist(), math.sin(self.elevation)
        return np.array([(right[0], -sin * away[0]), (right[1], -sin * away[1]), (0, -self.rise)])

    @property
    def towards_eye(self) -> Floats:
        level = -math.cos(self.elevation) * self.to_floor[:, 1]
        return np.array([*level, math.sin(self.elevation) / self.size[2]])

    def pixels(self, points: Floats) -> Floats:
        pixels: Floats = points.dot(self.matrix)
        pairs = pixels.view(np.complex128)  # numpy is slow to add along rows of two
        pairs += complex(*self.middle)
        return pixels

    def crossing(self, right: Floats) -> tuple[Floats, Floats]:
        """How far away the floor begins and ends, in the columns this far right of its middle."""
        nears, fars = [], []
        for across, along in self.to_floor.tolist():
            along = along if abs(along) > 1e-12 else 1e-12
            middles, reach = -across / along * right, 0.5 / abs(along)
            nears.append(middles - reach)
            fars.append(middles + reach)
        return np.maximum(*nears), np.minimum(*fars)


def fitted(camera: Camera, area: QRectF, unit: float, shape: float) -> Projection:
    """As large as fits at every turn, so that it does not swell and shrink. `shape` is the floor's depth ÷ width."""
    room = area.adjusted(_LEFT * unit, _TOP * unit, -_RIGHT * unit, -_BOTTOM * unit)
    width, height = max(room.width(), 8), max(room.height(), 8)
    spare = (height / width - math.sin(_USUAL_ELEVATION)) / math.cos(_USUAL_ELEVATION)
    tall = min(max(spare, _SHORTEST), _TALLEST)
    elevation = math.radians(camera.elevation)
    diagonal = min(width, height / (math.sin(elevation) + tall * math.cos(elevation)))
    side = diagonal / math.hypot(1, shape)
    middle = room.center().x(), room.center().y() + diagonal * tall * math.cos(elevation) / 2
    return Projection(math.radians(camera.turn), elevation, (side, side * shape, diagonal * tall), middle)


def part_raised(raised: Projection, flat: QRectF, lift: float) -> Projection:
    """So far on the way from the flat plot, which is the box seen from straight above."""
    first = np.array(
        [0, math.pi / 2, flat.width(), flat.height(), raised.size[2], flat.center().x(), flat.center().y()]
    )
    last = np.array([math.remainder(raised.turn, math.tau), raised.elevation, *raised.size, *raised.middle])
    shares = np.full(len(first), lift)
    shares[2:4] = 1 - (1 - lift) ** 2  # it shrinks first, to have room to turn
    turn, elevation, width, depth, height, x, y = (first + shares * (last - first)).tolist()
    return Projection(turn, elevation, (width, depth, height), (x, y))
