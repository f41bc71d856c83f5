"""The mapping from data to pixels, and the caches that last from one paint to the next."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QImage, QPainter

from algorithms.arrays import Floats
from viz.canvas.paint.labels import Labels
from viz.canvas.paint.passages import Title
from viz.canvas.plot import Mark, Plot
from viz.canvas.style import Style

# Left, right, bottom, top; on a log axis, as powers of ten.
Ranges = tuple[float, float, float, float]

_FAR = 1e12  # pixels; it keeps the arithmetic of clipping finite


@dataclass
class View:
    """All mapping is done here in double precision, since Qt's transforms fail on very large or small numbers."""

    area: QRectF  # inside the axes, in whole pixels
    ranges: Ranges
    logs: tuple[bool, bool]
    style: Style
    caches: dict[Hashable, Any] = field(default_factory=dict)
    pixel_ratio: float = 1.0
    vector: bool = False  # for SVG or PDF, so cached images are to be avoided
    live: bool = False  # on screen, where slow work may be left to a later paint
    sliding: bool = False  # it is being panned, zoomed or turned, so a stale image will do for now
    unfinished: bool = False  # set by a mark that did so
    switch: QRectF | None = None  # where the canvas has its switch between 2-D and 3-D
    flattens: Callable[[Mark], bool] | None = None  # among vectors, the marks to draw as an image all the same
    bare: bool = False  # with no card behind the plot
    used: set[Hashable] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.labels = Labels(self.area, self.style)
        if self.switch:
            self.labels.keep_clear(self.switch)

    @property
    def identity(self) -> Hashable:
        return self.area.getRect(), self.ranges, self.logs, self.style, self.pixel_ratio

    def across(self, x: ArrayLike) -> Floats:
        left, right = self.ranges[:2]
        share = (_scaled(x, self.logs[0]) - left) / (right - left)
        return np.minimum(np.maximum(self.area.left() + share * self.area.width(), -_FAR), _FAR)

    def up(self, y: ArrayLike) -> Floats:
        bottom, top = self.ranges[2:]
        share = (_scaled(y, self.logs[1]) - bottom) / (top - bottom)
        return np.minimum(np.maximum(self.area.bottom() - share * self.area.height(), -_FAR), _FAR)

    def pixels(self, places: ArrayLike) -> Floats:
        """One row for each place."""
        places = np.asarray(places, dtype=np.float64).reshape(-1, 2)
        if any(self.logs):
            return np.column_stack([self.across(places[:, 0]), self.up(places[:, 1])])
        low, span, corner, size = self._linear_map
        return np.minimum(np.maximum(corner + (places - low) / span * size, -_FAR), _FAR)

    @cached_property
    def _linear_map(self) -> tuple[Floats, ...]:
        """Both axes at once, since most marks have so few places that it is numpy's calls that take the time."""
        (left, right, bottom, top), area = self.ranges, self.area
        in_data = (left, bottom), (right - left, top - bottom)
        return tuple(np.array([*in_data, (area.left(), area.bottom()), (area.width(), -area.height())]))

    def place(self, pixel: QPointF) -> tuple[float, float]:
        left, right, bottom, top = self.ranges
        x = left + (pixel.x() - self.area.left()) / self.area.width() * (right - left)
        y = bottom + (self.area.bottom() - pixel.y()) / self.area.height() * (top - bottom)
        return 10 ** min(x, 300) if self.logs[0] else x, 10 ** min(y, 300) if self.logs[1] else y

    def corners(self) -> Floats:
        left, right, bottom, top = self.ranges
        return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])

    def inside(self, pixels: Floats, margin: float = 20) -> NDArray[np.bool_]:
        x, y, area = pixels[:, 0], pixels[:, 1], self.area
        across = (x > area.left() - margin) & (x < area.right() + margin)
        return across & (y > area.top() - margin) & (y < area.bottom() + margin)

    def clipped(self, starts: Floats, ends: Floats) -> Floats:
        """The visible parts of segments, in pixels, as rows (x1, y1, x2, y2). Qt loses very long lines."""
        whole = np.concatenate([starts, ends], axis=1)
        if self.inside(whole.reshape(-1, 2), 200).all():
            return whole
        low = np.array([self.area.left(), self.area.top()]) - 20
        high = np.array([self.area.right(), self.area.bottom()]) + 20
        span = ends - starts
        span[span == 0] = 1e-9
        first, second = (low - starts) / span, (high - starts) / span
        enter = np.minimum(first, second).max(axis=1).clip(min=0)[:, None]
        leave = np.maximum(first, second).min(axis=1).clip(max=1)[:, None]
        return np.hstack([starts + enter * span, starts + leave * span])[(enter <= leave).ravel()]

    def draw(self, painter: QPainter, mark: Mark) -> None:
        mark.paint(painter, self)

    def cache(self, key: Hashable) -> dict[str, Any]:
        """Somewhere for a mark to keep things. It is emptied once a paint goes by without asking for it."""
        self.used.add(key)
        return self.caches.setdefault(key, {})

    def blank_image(self) -> QImage:
        """A clear image the size of the area."""
        size = (math.ceil(side * self.pixel_ratio) for side in (self.area.width(), self.area.height()))
        image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)  # type: ignore[call-overload]
        image.setDevicePixelRatio(self.pixel_ratio)
        image.fill(Qt.GlobalColor.transparent)
        return image

    def draw_on(self, image: QImage, draw: Callable[[QPainter], None]) -> None:
        """Draw on an image from `blank_image`, in the usual coordinates."""
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-self.area.topLeft())
            draw(painter)

    def stretch(self, painter: QPainter, image: QImage, ranges: Ranges) -> None:
        """Draw an image that was made for other ranges, or these."""
        (left, right, bottom, top), area = self.ranges, self.area
        xs = (area.left() + area.width() * (x - left) / (right - left) for x in ranges[:2])
        ys = (area.bottom() - area.height() * (y - bottom) / (top - bottom) for y in (ranges[3], ranges[2]))
        near, far = (QPointF(*np.clip(corner, -3e4, 3e4).round().tolist()) for corner in zip(xs, ys, strict=True))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawImage(QRectF(near, far), image)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def layer(self, painter: QPainter, key: Hashable, content: Any, draw: Callable[[QPainter], None]) -> None:
        """Draw directly; but once the same thing is wanted twice running, keep it as an image."""
        kept = self.cache(key)
        if self.vector or kept.get("content") != (self.identity, content):
            kept.update(content=(self.identity, content), image=None)
            draw(painter)
            return
        if kept["image"] is None:
            image = kept["image"] = self.blank_image()
            self.draw_on(image, draw)
        painter.drawImage(self.area.topLeft(), kept["image"])


class Staged(View):
    """A view that draws its own axes and scenery, as one in 3-D does."""

    def backdrop(self) -> Hashable:
        """Equal for as long as they look the same."""
        raise NotImplementedError

    def draw_backdrop(self, painter: QPainter, plot: Plot) -> None:
        raise NotImplementedError

    def titles(self, plot: Plot) -> list[Title]:
        """Of its axes."""
        raise NotImplementedError


class Same:
    """Equal for views of the very same numbers in memory. Arrays given to marks are never changed."""

    def __init__(self, *arrays: NDArray[Any] | None) -> None:
        self._arrays = arrays  # held, so that their memory cannot be reused
        self._where = [a if a is None else (a.__array_interface__["data"][0], a.shape, a.strides) for a in arrays]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and self._where == other._where


def _scaled(values: ArrayLike, log: bool) -> Floats:
    numbers = np.asarray(values, dtype=np.float64)
    return np.log10(np.maximum(numbers, 1e-300)) if log else numbers
