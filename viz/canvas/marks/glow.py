"""A highlighter's halo behind other marks, whatever their shapes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QImage, QPainter

from viz.canvas.marks.curves import Curve
from viz.canvas.marks.ground import Ground
from viz.canvas.marks.heatmap import Heatmap
from viz.canvas.marks.network_signals import Captions
from viz.canvas.marks.shapes import Line, Marker, Segments
from viz.canvas.paint.view import View
from viz.canvas.plot import Mark, Plot
from viz.canvas.style import GLOW, Style

_COARSENESS = 2  # a halo is soft, so it is worked out on pixels this large
_BOX = 5  # of those pixels; it is blurred twice each way
_REACH = _BOX - 1
_SOLID = 32  # the opacity, out of 255, from which a mark casts its whole halo
_FULL = _SOLID * _BOX**4
_FORMAT = QImage.Format.Format_ARGB32_Premultiplied


def with_glow(plot: Plot, is_lit: Callable[[Mark], bool]) -> Plot:
    """The halo goes just behind the lit marks, captions and sticks, but in front of any that would hide it."""
    places = [place for place, mark in enumerate(plot.marks) if is_lit(mark)]
    if not places:
        return plot
    opaque = [place + 1 for place in places if isinstance(plot.marks[place], Ground | Heatmap)]
    slender = [place for place, mark in enumerate(plot.marks) if isinstance(mark, Captions | Segments)]
    place = max(opaque, default=min(places + slender))
    glow = Glow([_swollen(plot.marks[place]) for place in places])
    return replace(plot, marks=[*plot.marks[:place], glow, *plot.marks[place:]])


def _swollen(mark: Mark) -> Mark:
    """One small marker needs a wider halo than a line does, to catch the eye. Dashes would make it blotchy."""
    if isinstance(mark, Curve | Line | Segments):
        return replace(mark, dashed=False)
    return replace(mark, size=mark.size + 9) if isinstance(mark, Marker) else mark


class Glow(Mark):
    marks: Sequence[Mark]

    def paint(self, painter: QPainter, view: View) -> None:
        size = _COARSENESS * view.style.scale
        cover = self._cover(view, size)
        rows, columns = np.flatnonzero(cover.any(axis=1)), np.flatnonzero(cover.any(axis=0))
        if not len(rows):
            return
        blurred = _blurred(cover[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1])
        pixels = _shades(view.style).take(blurred)
        height, width = pixels.shape
        box = QRectF((columns[0] - _REACH) * size, (rows[0] - _REACH) * size, width * size, height * size)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(box.translated(view.area.topLeft()), QImage(pixels.data, width, height, _FORMAT))  # type: ignore[call-overload]
        painter.restore()

    def _cover(self, view: View, size: float) -> NDArray[np.uint16]:
        """How much of each coarse pixel the marks cover. They share the view's caches, so a cloud is binned once."""
        width, height = math.ceil(view.area.width() / size), math.ceil(view.area.height() / size)
        image = QImage(width, height, _FORMAT)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(1 / size, 1 / size)
            painter.translate(-view.area.topLeft())
            unlabelled = replace(view)
            for mark in self.marks:
                unlabelled.draw(painter, mark)
        bits = image.constBits()
        assert bits is not None
        pixels = np.frombuffer(bits.asstring(image.sizeInBytes()), np.uint32).reshape(height, width)
        return np.minimum(pixels >> 24, _SOLID).astype(np.uint16)


def _blurred(cover: NDArray[np.uint16]) -> NDArray[np.uint16]:
    """From 0 to _FULL, and larger by _REACH all round."""
    blurred = np.pad(cover, 2 * _REACH)
    for _ in range(2):
        height, width = (side - _REACH for side in blurred.shape)
        blurred = sum((blurred[shift : shift + height] for shift in range(1, _BOX)), blurred[:height])
        blurred = sum((blurred[:, shift : shift + width] for shift in range(1, _BOX)), blurred[:, :width])
    return blurred


@cache
def _shades(style: Style) -> NDArray[np.uint32]:
    """Strongest near an edge, so that the inside of a large mark keeps its own colour."""
    strength = np.interp(np.linspace(0, 1, _FULL + 1), [0.02, 0.24, 0.8, 1], [0, 1, 1, 0.25])
    alpha = strength[:, None] * (0.52 if style.dark else 0.72)
    channels = np.rint(alpha * (255, *style.colour(GLOW).getRgb()[:3])).astype(np.uint32)
    return channels @ np.array([1 << 24, 1 << 16, 1 << 8, 1], np.uint32)
