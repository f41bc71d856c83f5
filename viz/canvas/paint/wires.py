"""Draws many curves whose places are fixed, and whose widths and colours change at every frame.

Qt takes tens of microseconds over each smooth wide curve. So the distance from each curve to the pixels near it is
found once, and a frame only looks up what each distance now looks like. Where curves cross, the most opaque shows.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QImage, QPainter, QPainterPath

from algorithms.arrays import Floats, Integers
from viz.canvas.paint.network_layout import bezier
from viz.canvas.style import Style

_LEVELS = 16  # of distance
_STRIDE = 0.7  # pixels between samples; short enough that none is missed
DOT, GAP = 4.0, 2.5  # along a dotted curve, in pixels before scaling


def draw_wire(painter: QPainter, controls: Floats) -> None:
    start, *rest = (QPointF(x, y) for x, y in controls.tolist())
    path = QPainterPath(start)
    path.cubicTo(*rest)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPath(path)


class WireRaster:
    def __init__(self, bundles: Sequence[Floats], area: QRectF, ratio: float, widest: float, unit: float) -> None:
        """Each bundle is curves of four control points, in the area's coordinates."""
        self._ratio, self._reach = ratio, widest * ratio / 2 + 0.5
        self._unit = unit * ratio
        self._canvas = np.zeros((int(area.height() * ratio) + 1, int(area.width() * ratio) + 1), np.uint32)
        pixels, codes = self._entries([(bundle - (area.left(), area.top())) * ratio for bundle in bundles])
        # The pixels near the most curves come first, so that the nth curves of all that have so many are a slice.
        order = pixels.argsort(kind="stable")
        distinct, firsts, counts = np.unique(pixels[order], return_index=True, return_counts=True)
        busiest = (-counts).argsort(kind="stable")
        self._pixels, firsts, codes = distinct[busiest], firsts[busiest], codes[order]
        self._ranks = [codes[firsts[: np.count_nonzero(counts > rank)] + rank] for rank in range(counts.max())]

    def _entries(self, bundles: Sequence[Floats]) -> tuple[Integers, Integers]:
        """Each pixel that is near a curve, and a code for that curve and its distance."""
        height, width = self._canvas.shape
        pixels, codes, first = [], [], 0
        for bundle in bundles:
            left = int(bundle[0, 0, 0])
            curve, x, y, level = _near((bundle - (left, 0)).round(2).tobytes(), self._reach, self._unit)
            inside = (y >= 0) & (y < height) & (x + left >= 0) & (x + left < width)
            pixels.append((y * width + x + left)[inside])
            codes.append(((first + curve) * 2 * _LEVELS + level)[inside])
            first += len(bundle)
        return np.concatenate(pixels), np.concatenate(codes)

    def image(
        self,
        style: Style,
        inks: tuple[str, ...],
        ink_of: Integers,
        widths: Floats,
        alphas: Floats,
        dotted: NDArray[np.bool_],
    ) -> QImage:
        """It shares the raster's memory, so draw it before asking for another."""
        distances = (np.arange(_LEVELS) + 0.5) * (self._reach / _LEVELS)
        wide = widths[:, None] * self._ratio
        covered = np.minimum(np.maximum(wide / 2 + 0.5 - distances, 0), np.minimum(wide, 1))
        looks = _palette(style, inks).take((covered * (255 * alphas[:, None])).astype(np.intp) + 256 * ink_of[:, None])
        looks = np.hstack([looks, looks * ~dotted[:, None]])
        shown = looks.take(self._ranks[0], mode="wrap")
        for codes in self._ranks[1:]:
            some = shown[: len(codes)]
            np.maximum(some, looks.take(codes, mode="wrap"), out=some)  # opacity is a colour's highest byte
        self._canvas.ravel()[self._pixels] = shown
        height, width = self._canvas.shape
        image = QImage(self._canvas.data, width, height, QImage.Format.Format_ARGB32_Premultiplied)  # type: ignore[call-overload]
        image.setDevicePixelRatio(self._ratio)
        return image


@lru_cache(maxsize=4)
def _near(curves: bytes, reach: float, unit: float) -> tuple[Integers, Integers, Integers, Integers]:
    """The curve, column, row and level of distance of each pixel within reach. Layers of one size share the work.

    Where a dotted curve would have a gap, the level is `_LEVELS` higher.
    """
    controls = np.frombuffer(curves).reshape(-1, 4, 2)
    aside = np.arange(-reach, reach + _STRIDE, _STRIDE)[:, None, None]
    found = []
    for number, curve in enumerate(controls):
        fastest = 1.5 * np.abs(curve[-1] - curve[0]).sum()
        places, along = bezier(curve, np.linspace(0, 1, int(fastest / _STRIDE) + 2))
        normal = along[:, ::-1] * (1, -1)
        cells = np.floor(places + aside * normal)
        offsets = (cells + 0.5 - places) * normal
        levels = (np.abs(offsets[..., 0] + offsets[..., 1]) * (_LEVELS / reach)).astype(np.intp)
        within = levels < _LEVELS
        travelled = np.linalg.norm(np.diff(places, axis=0, prepend=places[:1]), axis=1).cumsum()
        levels += _LEVELS * (travelled / unit % (DOT + GAP) > DOT)
        (x, y), levels = cells[within].astype(np.intp).T, levels[within]
        _, once = np.unique((y << 16) + x, return_index=True)
        found.append(np.stack([np.full(len(once), number), x[once], y[once], levels[once]]))
    number_of, columns, rows, level_of = np.hstack(found)
    return number_of, columns, rows, level_of


@lru_cache(maxsize=8)
def _palette(style: Style, inks: tuple[str, ...]) -> NDArray[np.uint32]:
    """Each ink at each of 256 opacities, premultiplied."""
    colours = np.array([style.colour(ink).getRgb() for ink in inks])
    red, green, blue, alpha = (colours.T[:, :, None] * np.arange(256) // 255).astype(np.uint32)
    return (alpha << 24 | red << 16 | green << 8 | blue).ravel()
