"""What a plot needs in order to be tilted up into a surface: a height at each place."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PyQt6.QtGui import QPainter

from algorithms.arrays import Floats, Integers
from viz.canvas.plot import Camera, Key, Mark, Place, Plot
from viz.canvas.style import CHANGE

if TYPE_CHECKING:
    from viz.canvas.paint.view import View

MOST_CONTOURS = 18


class Compression(NamedTuple):
    """A scale that is even within about `reach` of `centre`, and logarithmic beyond. With no reach, it is all even."""

    centre: float = 0.0
    reach: float = 0.0

    def squeezed(self, heights: ArrayLike) -> Floats:
        heights = np.asarray(heights, dtype=np.float64)
        return np.arcsinh((heights - self.centre) / self.reach) if self.reach else heights

    def restored(self, squeezed: ArrayLike) -> Floats:
        squeezed = np.asarray(squeezed, dtype=np.float64)
        return self.centre + self.reach * np.sinh(squeezed) if self.reach else squeezed


class Ground(Mark, kw_only=True):
    """Contours that fill a plot. If the plot has a `z` axis, they tilt up, and its other marks lie on the surface."""

    compression: Compression = Compression()
    region_inks: tuple[str, ...] = ()

    def heights(self, x: Floats, y: Floats) -> Floats:
        """For arrays of one shape. Where they are not finite, there is a gap."""
        raise NotImplementedError

    def content(self) -> Hashable:
        """Equal for grounds that look the same."""
        raise NotImplementedError

    def levels(self, heights: Floats) -> Floats:
        """The measure of height in which the contours are evenly spaced."""
        return self.compression.squeezed(heights)

    def regions(self, x: Floats, y: Floats) -> Integers:
        """Each place's colour, counted in `region_inks`; or −1 for the ground's own."""
        return np.full(x.shape, -1)


class Tangent(Mark):
    """A patch of the plane that touches the ground at a place. It shows only in 3-D."""

    at: Place

    moving = ("at",)

    def paint(self, painter: QPainter, view: "View") -> None:
        pass


def ground_of(plot: Plot) -> Ground | None:
    return next((mark for mark in plot.marks if isinstance(mark, Ground)), None)


def can_tilt(plot: Plot) -> bool:
    """Whether it has both a flat form and a 3-D one."""
    return plot.z is not None and ground_of(plot) is not None


def as_tilted(plot: Plot) -> Plot:
    """With the legend and the hint that it has in 3-D."""
    keys = [Key("tangent plane", mark.ink, "hollow diamond") for mark in plot.marks if isinstance(mark, Tangent)]
    # Ahead of the step's entry, which comes and goes.
    place = next((place for place, key in enumerate(plot.legend) if key.ink == CHANGE), len(plot.legend))
    return replace(
        plot,
        legend=(*plot.legend[:place], *keys, *plot.legend[place:]),
        hint=plot.hint and f"{plot.hint} Drag elsewhere to turn the view.",
    )


def as_viewed(plot: Plot, cameras: Mapping[str, tuple[float, float] | None]) -> tuple[Plot, Camera | None]:
    """The plot and its camera, as a saved view has them. Compared runs' copies of a plot share one."""
    key = plot.shared_key
    if plot.z is None or key not in cameras:
        return plot, None
    return as_tilted(plot), Camera(*(cameras[key] or plot.camera))


def always_in_space(plot: Plot) -> bool:
    return plot.z is not None and ground_of(plot) is None
