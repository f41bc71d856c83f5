"""Filled contours of any function of x and y."""

import math
from collections.abc import Callable, Hashable
from dataclasses import replace

import numpy as np
from PyQt6.QtGui import QImage, QPainter

from algorithms.arrays import Floats, Integers
from viz.canvas.marks.ground import Compression, Ground
from viz.canvas.paint.contours import contour_lines, contour_numbers, draw_fine_lines
from viz.canvas.paint.view import View
from viz.canvas.plot import Axis
from viz.canvas.style import MUTED, PAPER

Height = Callable[[Floats, Floats], Floats]
Regions = Callable[[Floats, Floats], Integers]

_SURVEY = 64  # samples each way, to choose the scale
_LOPSIDED = 0.2  # if half of the ground is within this share of the heights, they are compressed
_PIT = 10  # times the spread of the middle half of the heights
_SPACING, _SPACING_SLIDING, _SPACING_OFF_SCREEN = 2, 5, 1.5  # pixels between samples
_MOST_SAMPLES = 160_000  # on screen, where more would hold up the window
_HATCH = 9  # pixels between the lines across a gap


class Terrain(Ground):
    """Make one with `terrain`. It is sampled afresh for each view, so zooming in finds more contours."""

    height: Height
    identity: Hashable
    colouring: Regions | None = None

    def coloured(self, regions: Regions, inks: tuple[str, ...], identity: Hashable) -> "Terrain":
        """With a map on it, flat or tilted. `regions(x, y)` gives each place's number in `inks`, or −1 for none.

        It is called as often as the height is, so it should only look up what has been worked out already.
        """
        return replace(self, colouring=regions, region_inks=inks, identity=(self.identity, identity))

    @np.errstate(all="ignore")
    def heights(self, x: Floats, y: Floats) -> Floats:
        return np.broadcast_to(self.height(x, y), x.shape)

    def content(self) -> Hashable:
        return self.identity, self.compression, self.ink, self.region_inks

    def regions(self, x: Floats, y: Floats) -> Integers:
        return self.colouring(x, y) if self.colouring else super().regions(x, y)

    def paint(self, painter: QPainter, view: View) -> None:
        view.layer(painter, "terrain", (self.content(), view.sliding), lambda layer: self._draw(layer, view))
        view.unfinished |= view.sliding

    def _draw(self, painter: QPainter, view: View) -> None:
        (left, right, bottom, top), area = view.ranges, view.area
        spacing = _SPACING_SLIDING if view.sliding else _SPACING if view.live else _SPACING_OFF_SCREEN
        if view.live:
            spacing = max(spacing, math.sqrt(area.width() * area.height() / _MOST_SAMPLES))
        xs = np.linspace(left, right, round(area.width() / spacing) + 2)
        ys = np.linspace(top, bottom, round(area.height() / spacing) + 2)
        x, y = np.meshgrid(xs, ys)
        numbers = contour_numbers(self.levels(self.heights(x, y)))
        if np.isnan(numbers).any():
            _hatch(painter, view)
        pixels = self._bands(view, numbers, self.regions(x, y))
        image = QImage(pixels.data, len(xs), len(ys), QImage.Format.Format_RGBA8888_Premultiplied)  # type: ignore[call-overload]
        across, down = area.width() / (len(xs) - 1) / 2, area.height() / (len(ys) - 1) / 2
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        whole = area.adjusted(-across, -down, across, down)  # a sample is the middle of its pixel
        painter.drawImage(whole, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))
        painter.restore()
        draw_fine_lines(painter, view, contour_lines(view.across(xs), view.up(ys), numbers)[:, :4], self.ink, 0.4)

    def _bands(self, view: View, numbers: Floats, regions: Integers) -> np.ndarray:
        """Red, green, blue and opacity for each sample. The lower the band, the deeper its shade."""
        gaps = np.isnan(numbers)
        bands = np.where(gaps, 0, numbers).astype(np.intp)
        depth = np.linspace(1, 0, bands.max() + 2)[:-1, None]
        paper, own, *others = (
            np.array(view.style.colour(ink).getRgb()) for ink in (PAPER, self.ink, *self.region_inks)
        )
        shades = [paper + (ink - paper) * (0.16 + 0.4 * depth**1.6) for ink in others]
        shades.append(paper + (own - paper) * (0.03 + 0.36 * depth**1.6))  # last, where −1 finds it
        colours = np.array(shades).astype(np.uint8).view(np.uint32)[..., 0]
        return np.where(gaps, np.uint32(0), colours[regions, bands])


def _hatch(painter: QPainter, view: View) -> None:
    """It shows through the gaps, which would otherwise pass for high ground."""
    left, top, right, bottom = view.area.getCoords()
    starts = np.arange(left - view.area.height(), right, _HATCH * view.style.scale)
    lines = np.column_stack(np.broadcast_arrays(starts, bottom, starts + view.area.height(), top))
    draw_fine_lines(painter, view, lines, MUTED, 0.25)


def terrain(height: Height, x: Axis, y: Axis, identity: Hashable, compressed: bool | None = None) -> Terrain:
    """The ground for `surface_plot`, from `height(x, y)`, which takes arrays of any one shape, on any thread.

    Where it is NaN or infinite, there is a gap. `identity`, such as a formula's text, is equal for equal functions.
    Heights that span many tenfolds within these axes are `compressed`, unless told otherwise, and the 3-D axis says so.
    """
    ground = Terrain(height, identity, ink="shade")
    heights = ground.heights(*np.meshgrid(*(np.linspace(axis.low, axis.high, _SURVEY) for axis in (x, y))))
    heights = np.sort(heights[np.abs(heights) < 1e300])
    if compressed is False or not len(heights):
        return ground
    places = np.array([0, 0.05, 0.25, 0.5, 0.75, 1]) * (len(heights) - 1)
    least, low, lower, middle, upper, greatest = heights[places.astype(np.intp)].tolist()
    if lower - least > _PIT * (upper - lower) > 0 and greatest - upper > upper - lower:
        return replace(ground, compression=Compression(middle, upper - lower))
    if compressed or middle - least < _LOPSIDED * (greatest - least):
        reach = max(low - least, 1e-6 * (middle - least), 1e-200 * (greatest - least))
        return replace(ground, compression=Compression(least, reach if low > least else (greatest - least) / 10))
    return ground
