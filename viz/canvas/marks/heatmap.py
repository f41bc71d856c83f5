"""A table of numbers as a grid of shaded cells."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QFontMetricsF, QImage, QPainter

from algorithms.arrays import Floats, Integers
from viz.canvas.paint.view import Ranges, View
from viz.canvas.plot import Mark
from viz.canvas.style import PAPER, TEXT, Style
from viz.engine.numbers import short

_SHADES = 255  # on each side of clear
_LEAST_PARTED = 14  # pixels; cells this large have a gap between them
_ROOMY = 70  # pixels; cells this large have larger numbers
_MOST_NUMBERS = 400
_DEEP = 0.72  # beyond this strength, a number reads better in the paper's colour


class Heatmap(Mark):
    """Row 0 is at the top. Shades run from clear at `low` to `ink` at `high`, and a NaN is clear.

    With a `negative_ink`, it is zero that is clear, and `low` has that ink.
    """

    values: Floats
    extent: Ranges  # left, right, bottom, top
    low: float = 0.0
    high: float = 1.0
    negative_ink: str | None = None
    numbers: bool = False  # printed in the cells, where there is room
    swatch: str = "square"  # its shape in the legend

    moving = ("values",)

    def symbol(self) -> str:
        return self.swatch

    def paint(self, painter: QPainter, view: View) -> None:
        if self.values.size:
            content = self.values.shape, self.values.tobytes(), tuple(self.extent), self.low, self.high
            look = self.ink, self.negative_ink, self.alpha, self.numbers
            key = "heatmap", self.key, tuple(self.extent), self.ink
            view.layer(painter, key, (content, look), lambda layer: self._draw(layer, view))

    def _strengths(self) -> Floats:
        """From 0 to 1, or to −1 for the negative ink."""
        values = np.asarray(self.values, np.float64)
        if self.negative_ink:
            shares = np.where(values < 0, values / abs(self.low), values / self.high).clip(-1, 1)
        else:
            shares = ((values - self.low) / (self.high - self.low)).clip(0, 1)
        return np.nan_to_num(shares)

    def _draw(self, painter: QPainter, view: View) -> None:
        (left, right, bottom, top), (rows, columns) = self.extent, self.values.shape
        xs, ys = view.across(np.linspace(left, right, columns + 1)), view.up(np.linspace(top, bottom, rows + 1))
        strengths, area = self._strengths(), view.area
        colours = _colours(view.style, self.ink, self.negative_ink or self.ink, self.alpha)
        cells = np.pad(colours[np.rint((strengths + 1) * _SHADES).astype(np.intp)], 1)
        # One image pixel to each of the device's, so that no viewer has anything to blur.
        ratio = max(view.pixel_ratio, 3) if view.vector else view.pixel_ratio
        parted = min(xs[1] - xs[0], ys[1] - ys[0]) >= _LEAST_PARTED
        pixels = cells.take(_cell_of_each_pixel(xs - area.left(), area.width(), ratio, parted), axis=1)
        pixels = pixels.take(_cell_of_each_pixel(ys - area.top(), area.height(), ratio, parted), axis=0)
        image = QImage(pixels.data, *pixels.shape[::-1], QImage.Format.Format_ARGB32_Premultiplied)  # type: ignore[call-overload]
        painter.drawImage(area, image.copy() if view.vector else image)
        if self.numbers:
            self._print(painter, view, xs, ys, strengths)

    def _print(self, painter: QPainter, view: View, xs: Floats, ys: Floats, strengths: Floats) -> None:
        roomy = min(xs[1] - xs[0], ys[1] - ys[0]) >= _ROOMY * view.style.scale
        area, font = view.area, view.style.font(15 if roomy else 11)
        metrics = QFontMetricsF(font)
        columns = np.flatnonzero((xs[1:] > area.left()) & (xs[:-1] < area.right())).tolist()
        rows = np.flatnonzero((ys[1:] > area.top()) & (ys[:-1] < area.bottom())).tolist()
        if ys[1] - ys[0] < 0.9 * metrics.height() or len(rows) * len(columns) > _MOST_NUMBERS:
            return
        texts = {(i, j): self._text(self.values[i, j]) for i in rows for j in columns}
        if max(map(metrics.horizontalAdvance, texts.values()), default=0) > xs[1] - xs[0] - 2:
            return
        painter.setFont(font)
        for (i, j), text in texts.items():
            painter.setPen(view.style.colour(PAPER if abs(strengths[i, j]) * self.alpha > _DEEP else TEXT))
            cell = QRectF(QPointF(xs[j], ys[i]), QPointF(xs[j + 1], ys[i + 1]))
            painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, text)

    def _text(self, value: float) -> str:
        """No finer than about a hundredth of the whole scale, so that what looks clear reads 0."""
        reach = max(abs(self.low), abs(self.high)) or 1.0
        places = 2 - int(np.floor(np.log10(reach * 2)))
        if not np.isfinite(value):
            return ""
        rounded = round(float(value), max(places, 0)) + 0.0
        return f"{rounded:.2f}".replace("-", "−") if places == 2 else short(rounded)


def _cell_of_each_pixel(edges: Floats, length: float, ratio: float, parted: bool) -> Integers:
    """Counted from 1, as in a table with a clear border."""
    cells = edges.searchsorted((np.arange(np.ceil(length * ratio)) + 0.5) / ratio)
    if parted:
        gap = round(ratio)
        cells[:-gap][cells[gap:] != cells[:-gap]] = 0
    return cells


@lru_cache(maxsize=16)
def _colours(style: Style, ink: str, negative_ink: str, alpha: float) -> NDArray[np.uint32]:
    """Premultiplied shades, from the negative ink through clear to the ink."""
    strength = np.linspace(-1, 1, 2 * _SHADES + 1)[:, None]
    below, above = ((255, *style.colour(name).getRgb()[:3]) for name in (negative_ink, ink))
    channels = np.rint(np.where(strength < 0, below, above) * np.abs(strength) * alpha).astype(np.uint32)
    return channels @ np.array([1 << 24, 1 << 16, 1 << 8, 1], np.uint32)
