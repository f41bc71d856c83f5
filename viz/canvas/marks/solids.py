"""Marks for a plot that is always in 3-D: points, planes, and the sticks between them.

`Marker`, `Text` and `Segments` work there too, given places of three numbers.
"""

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPainter

from algorithms.arrays import Floats, Integers
from viz.canvas.marks.points import Points, point_size
from viz.canvas.marks.regions import cut
from viz.canvas.paint.contours import draw_fine_lines
from viz.canvas.paint.drawing import draw_segments, polygon
from viz.canvas.paint.view import Same, View
from viz.canvas.plot import Place
from viz.canvas.space.view import Solid, SpaceView, Veil

MOST_DOTS, MOST_STICKS = 4000, 300
_BEHIND = 0.38  # the opacity of what is seen through a plane
_MOST_WIDE_STICKS = 60
_MESH = np.linspace(-0.5, 0.5, 9)[1:-1]
_SQUARE = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]


def _sample(n: int, most: int) -> Integers:
    """Steps of the golden ratio fall in with no pattern in the rows. A smaller sample is part of a larger."""
    return np.arange(n) if n <= most else (np.arange(most) * 0.6180339887498949 % 1 * n).astype(np.intp)


class Plane(Veil):
    """z = slopes·(x, y) + offset, as far as it lies within the axes. List it before the marks that it dims."""

    slopes: Place
    offset: float
    filled: bool = True  # or else it is a dashed outline, which dims nothing

    moving = ("slopes", "offset")

    def symbol(self) -> str:
        return "square" if self.filled else "dashed"

    def heights(self, places: Floats) -> Floats:
        return np.asarray(places[:, :2] @ np.asarray(self.slopes) + self.offset)

    def _in_box(self, view: SpaceView) -> tuple[float, float, float]:
        """Its two slopes and its height in the middle, in the box's units."""
        places = np.column_stack(view.from_box(np.array([0.0, 1, 0]), np.array([0.0, 0, 1])))
        middle, right, back = view.box_height(self.heights(places)).tolist()
        return right - middle, back - middle, middle

    def _outline(self, view: SpaceView) -> Floats:
        a, b, middle = self._in_box(view)
        corners = np.array(cut(cut(_SQUARE, a, b, middle), -a, -b, 1 - middle)).reshape(-1, 2)
        return view.projection.pixels(np.column_stack([corners, corners @ (a, b) + middle]))

    def strokes(self, view: View) -> Floats:
        assert isinstance(view, SpaceView)
        outline = self._outline(view)
        return np.hstack([outline, np.roll(outline, 1, axis=0)])

    def covers(self, view: SpaceView, points: Floats) -> np.ndarray:
        (a, b, middle), eye = self._in_box(view), view.projection.towards_eye
        normal = np.array([-a, -b, 1])
        distance = (middle - points @ normal) / (eye @ normal)
        met = points + distance[:, None] * eye
        return np.asarray(self.filled & (distance > 1e-9) & (np.abs(met - (0, 0, 0.5)) <= 0.5).all(axis=1))

    def paint_solid(self, painter: QPainter, view: SpaceView) -> None:
        outline, style = self._outline(view), view.style
        if not len(outline) or not np.isfinite(outline).all():
            return
        if self.filled:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # its edge is smoothed by the outline
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(style.colour(self.ink, 0.2 * self.alpha))
            painter.drawConvexPolygon(polygon(outline))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_fine_lines(painter, view, self._mesh(view), self.ink, 0.3 * self.alpha)
        painter.setPen(style.pen(self.ink, 1.6, self.alpha, dashed=not self.filled))
        draw_segments(painter, self.strokes(view))

    def _mesh(self, view: SpaceView) -> Floats:
        a, b, middle = self._in_box(view)
        lines = [[(at, -0.5), (at, 0.5)] for at in _MESH] + [[(-0.5, at), (0.5, at)] for at in _MESH]
        kept = [cut(cut(line, a, b, middle), -a, -b, 1 - middle) for line in lines]
        ends = np.array([(min(line), max(line)) for line in kept if line]).reshape(-1, 2)
        return view.projection.pixels(np.column_stack([ends, ends @ (a, b) + middle])).reshape(-1, 4)


class Dots(Solid):
    """A point at each row (x, y, z), fainter behind a plane. Of more than `MOST_DOTS`, an even sample is drawn."""

    places: Floats
    size: float | None = None
    shape: str = "circle"

    def symbol(self) -> str:
        return self.shape

    def paint_solid(self, painter: QPainter, view: SpaceView) -> None:
        kept = view.cache(("dots", self.key))
        if kept.get("of") != Same(self.places):
            kept.update(of=Same(self.places), sample=self.places[_sample(len(self.places), MOST_DOTS)])
        points = view.to_box(kept["sample"])
        points = points[view.holds(points)]
        pixels, behind = view.projection.pixels(points), view.hidden(points)
        size, looks = self.size or 0.85 * point_size(len(points)), ((self.ink, self.shape),)
        for part, alpha in ((behind, _BEHIND * self.alpha), (~behind, self.alpha)):
            x, y = pixels[part].T
            Points(x, y, looks=looks, size=size, alpha=alpha, key=f"{self.key} {alpha}").paint(painter, view.screen)


class Sticks(Solid):
    """An upright line from each row (x, y, z) to the plane z = slopes·(x, y) + offset; `MOST_STICKS` at most."""

    places: Floats
    slopes: Place
    offset: float
    width: float = 1.5

    moving = ("slopes", "offset")

    def paint_solid(self, painter: QPainter, view: SpaceView) -> None:
        places = self.places[_sample(len(self.places), MOST_STICKS)]
        tops = view.to_box(places)
        feet = tops.copy()
        feet[:, 2] = view.box_height(Plane(self.slopes, self.offset).heights(places)).clip(0, 1)
        seen = view.holds(tops) & np.isfinite(feet[:, 2])
        tops, feet = tops[seen], feet[seen]
        lines = np.hstack([view.projection.pixels(tops), view.projection.pixels(feet)])
        behind = view.hidden((tops + feet) / 2)
        for part, alpha in ((behind, _BEHIND * self.alpha), (~behind, self.alpha)):
            if len(lines) > _MOST_WIDE_STICKS:
                draw_fine_lines(painter, view, lines[part], self.ink, 0.8 * alpha)
            else:
                painter.setPen(view.style.pen(self.ink, self.width, alpha))
                draw_segments(painter, lines[part])
