"""The data points, at any number: outlines for a few, sprites for thousands, a density raster beyond."""

import math
from functools import lru_cache

import numpy as np
from PyQt6.QtCore import QPointF, Qt
from PyQt6.QtGui import QPainter, QPixmap
from pyqtgraph.Qt.internals import PrimitiveArray

from algorithms.arrays import Floats, Integers
from algorithms.draws import stream
from viz.canvas.paint.drawing import draw_marker
from viz.canvas.paint.raster import paint_raster
from viz.canvas.paint.view import Same, View
from viz.canvas.plot import Key, Mark, Plot
from viz.canvas.style import PAPER, Style

MOST_SPRITES = 20_000
CROWD = 300  # more points than this give way to the model: they go behind it, and a drag takes its line first
_MOST_OUTLINES = 24
_MOST_AVOIDED = 12  # by labels
_MOST_VECTOR_OUTLINES = 5_000

Look = tuple[str, str]  # an ink and a shape


def point_size(n: int) -> float:
    """Markers shrink as they crowd."""
    return round(float(np.interp(math.log10(max(n, 1)), [1, 2, 3, 4.3], [13, 9.5, 6, 3])), 1)


class Points(Mark):
    """Pass the same arrays from frame to frame, or views of them, and only what changed is worked out again."""

    x: Floats
    y: Floats
    classes: Integers | None = None  # each point's place in `looks`
    looks: tuple[Look, ...] = ()  # with none, they all have `ink` and `shape`
    size: float | None = None
    rows: bool = True  # point i is row i of the data, for hovering and clicking
    names: tuple[str, ...] = ()  # each look's entry in the legend, in place of one label; an empty name has none
    shape: str = "circle"

    def legend(self) -> list[Key]:
        looks = self.looks or ((self.ink, self.shape),)
        return [Key(name, *look) for name, look in zip(self.names or (self.label,), looks, strict=False) if name]

    def paint(self, painter: QPainter, view: View) -> None:
        n, looks = len(self.x), self.looks or ((self.ink, self.shape),)
        size = self.size or point_size(n)
        if n > MOST_SPRITES:
            paint_raster(painter, view, self.key, self.x, self.y, self.classes, tuple(ink for ink, _ in looks))
        elif n <= (_MOST_VECTOR_OUTLINES if view.vector else _MOST_OUTLINES):
            pixels, rows = self._visible(view)
            for (x, y), row in zip(pixels.tolist(), rows.tolist(), strict=True):
                ink, shape = looks[0 if self.classes is None else self.classes[row]]
                draw_marker(painter, view.style, x, y, shape, size, ink, self._opacity(), _rim(size))
                if n <= _MOST_AVOIDED:
                    view.labels.keep_off(x, y, size * view.style.scale)
        elif n <= 1000:
            self._stamp(painter, view, looks, size)
        else:
            content = Same(self.x, self.y, self.classes), looks, size, self.alpha
            view.layer(painter, ("points", self.key), content, lambda layer: self._stamp(layer, view, looks, size))

    def nearest(self, view: View, pixel: QPointF, reach: float) -> int | None:
        """The point within reach of a pixel, if the points are few enough to tell apart."""
        if not 0 < len(self.x) <= MOST_SPRITES:
            return None
        distances = np.hypot(view.across(self.x) - pixel.x(), view.up(self.y) - pixel.y())
        return int(distances.argmin()) if distances.min() <= reach else None

    def _opacity(self) -> float:
        if len(self.x) <= CROWD:
            return self.alpha
        return self.alpha * (0.8 if len(self.x) <= 3000 else 0.6)

    def _visible(self, view: View) -> tuple[Floats, Integers]:
        """The pixels and the rows of the points in view, in drawing order."""
        order = _mixed(len(self.x))
        pixels = np.column_stack([view.across(self.x[order]), view.up(self.y[order])])
        inside = view.inside(pixels)
        return pixels.compress(inside, axis=0), order[inside]

    def _stamp(self, painter: QPainter, view: View, looks: tuple[Look, ...], size: float) -> None:
        ratio, kept = view.pixel_ratio, view.cache(("sprites", self.key))
        atlas = _atlas(view.style, ratio, looks, size, self._opacity())
        side = atlas.height()
        if kept.get("placed") != (placed := (view.identity, Same(self.x, self.y), side)):
            pixels, rows = self._visible(view)
            kept.update(placed=placed, rows=rows, fragments=PrimitiveArray(QPainter.PixmapFragment, 10))
            kept["fragments"].resize(len(rows))
            kept["fragments"].ndarray()[:] = 0, 0, 0, 0, side, side, 1, 1, 0, 1
            kept["fragments"].ndarray()[:, :2] = np.rint(pixels * ratio)
        fragments = kept["fragments"]
        if not len(fragments):
            return
        fragments.ndarray()[:, 2] = 0 if self.classes is None else self.classes[kept["rows"]] * float(side)
        # In device pixels and on whole ones, Qt copies each sprite without resampling it.
        painter.save()
        painter.scale(1 / ratio, 1 / ratio)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawPixmapFragments(*fragments.drawargs(), atlas)  # type: ignore[call-arg]
        painter.restore()


def data_points(plot: Plot) -> Points | None:
    return next((mark for mark in plot.marks if isinstance(mark, Points) and mark.rows), None)


def editable(plot: Plot) -> bool:
    """Whether points can be moved and added there."""
    points = data_points(plot)
    return plot.data is not None and points is not None and len(points.x) <= MOST_SPRITES


def _rim(size: float) -> str | None:
    return PAPER if size >= 7 else None


@lru_cache(maxsize=8)
def _mixed(n: int) -> Integers:
    """A fixed drawing order, so that in a sorted file no class lies on top of the rest."""
    return stream(0).permutation(n)


@lru_cache(maxsize=32)
def _atlas(style: Style, ratio: float, looks: tuple[Look, ...], size: float, alpha: float) -> QPixmap:
    rim = 1 if size >= 7 else 0
    side = 2 * math.ceil((size * 0.68 * style.scale + rim) * ratio)
    atlas = QPixmap(side * len(looks), side)
    atlas.fill(Qt.GlobalColor.transparent)
    with QPainter(atlas) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        for place, (ink, shape) in enumerate(looks):
            x, y = (place + 0.5) * side / ratio, side / 2 / ratio
            draw_marker(painter, style, x, y, shape, size, ink, alpha, _rim(size))
    return atlas
