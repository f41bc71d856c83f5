"""Marks that stand at a few places: markers, handles, text, lines, arrows and bars."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from PyQt6.QtCore import QLineF, QRectF, Qt
from PyQt6.QtGui import QPainter

from algorithms.arrays import Floats
from viz.canvas.paint.direction import isolated
from viz.canvas.paint.drawing import draw_marker, draw_segments, polygon
from viz.canvas.paint.labels import Label
from viz.canvas.paint.stamps import stamp_marker
from viz.canvas.paint.view import Same, View
from viz.canvas.plot import Changes, Key, Mark, Place
from viz.canvas.style import PAPER, TEXT, Style

_LEAST_TYPE = 7


class Marker(Mark):
    """One marker, or one at each row of `at`."""

    at: ArrayLike
    size: float = 12
    shape: str = "circle"
    text: str = ""
    rim: str | None = PAPER
    stays_in_view: bool = False  # beyond the view, it waits at the edge and says so
    badge: bool = False  # hollow, with its one letter inside, so that it is not taken for a data point

    moving = ("at",)

    def symbol(self) -> str:
        return self.shape

    def strokes(self, view: View) -> Floats:
        return np.tile(self._pixels(view), 2)

    def _pixels(self, view: View) -> Floats:
        pixels, inset = view.pixels(self.at), 8 * view.style.scale
        if not self.stays_in_view or view.inside(pixels, 1).all():
            return pixels
        left, top, right, bottom = view.area.adjusted(inset, inset, -inset, -inset).getCoords()
        return pixels.clip(np.array([left, top]), np.array([right, bottom]))

    def paint(self, painter: QPainter, view: View) -> None:
        pixels = self._pixels(view)
        waiting = self.stays_in_view and not view.inside(view.pixels(self.at), 1).all()
        about = view.area.adjusted(-20, -20, 20, 20)
        for x, y in pixels.tolist():
            if about.left() < x < about.right() and about.top() < y < about.bottom():
                self.draw_at(painter, view, x, y, waiting)

    def draw_at(self, painter: QPainter, view: View, x: float, y: float, waiting: bool) -> None:
        """At a pixel. It is `waiting` there if its own place is off the plot."""
        style = view.style
        view.labels.keep_off(x, y, self.size * style.scale)
        if self.badge and not waiting:
            self._draw_badge(painter, style, x, y)
            return
        stamp_marker(painter, view, x, y, self.shape, self.size, self.ink, self.alpha, self.rim)
        if self.text:
            text = f"{self.text}: off the plot" if waiting else self.text
            ink = self.ink if self.rim in (PAPER, None) else self.rim
            view.labels.add(Label(x, y, text, ink, (1, 0), (self.size * 0.6 + 2) * style.scale))

    def _draw_badge(self, painter: QPainter, style: Style, x: float, y: float) -> None:
        draw_marker(painter, style, x, y, self.shape, self.size, PAPER, rim=self.ink)
        side = self.size * style.scale
        painter.setFont(style.font(10, bold=True))
        painter.setPen(style.colour(TEXT))
        painter.drawText(QRectF(x - side / 2, y - side / 2, side, side), Qt.AlignmentFlag.AlignCenter, self.text)


class Handle(Mark):
    """A place that can be dragged. It shows itself only under the pointer, so draw something there too."""

    at: Place
    drag: Callable[[float, float], Changes]
    remove: Changes | None = None  # on a double-click
    along: "Line | None" = None  # lets this whole line be grabbed, where this is the nearest handle

    def paint(self, painter: QPainter, view: View) -> None:
        pass


class Text(Mark):
    at: Place
    text: str
    towards: tuple[float, float] = (0, 0)  # the side of `at` on which it stands: (1, 0) is right, (0, 1) is above
    size: float = 12
    bold: bool = False
    plate: bool = False  # a backing, for text over other marks

    moving = ("at",)

    def paint(self, painter: QPainter, view: View) -> None:
        pixels = view.pixels(self.at)
        if view.inside(pixels)[0]:
            (x, y), towards = pixels[0].tolist(), (self.towards[0], -self.towards[1])
            label = Label(x, y, self.text, self.ink, towards, 0, self.size, self.bold, self.plate)
            view.labels.draw_fixed(painter, label)


class CellText(Text, kw_only=True):
    """In a grid whose cells are 1 by 1. Its type shrinks where they are small."""

    needs: tuple[float, float]  # the width and height of a cell, in pixels, that the full size needs

    def paint(self, painter: QPainter, view: View) -> None:
        cell = np.abs(view.pixels((1, 1)) - view.pixels((0, 0)))[0] / view.style.type_scale(self.size)
        share = min(1.0, *(side / need for side, need in zip(cell.tolist(), self.needs, strict=True) if need))
        Text.paint(replace(self, size=max(self.size * share, _LEAST_TYPE)), painter, view)


class Caption(Mark):
    """Words about the whole plot, along its bottom edge, or else its top."""

    text: str
    clear_of: Place
    bold: bool = False
    most_height: float = 1.0  # of the plot's; if it would cover more, it is left out

    def paint(self, painter: QPainter, view: View) -> None:
        in_the_way = view.up(self.clear_of[1]) > view.area.bottom() - view.area.height() / 3
        edge = Qt.AlignmentFlag.AlignTop if in_the_way else Qt.AlignmentFlag.AlignBottom
        inset, wrapped = 4 * view.style.scale, Qt.TextFlag.TextWordWrap | edge
        painter.setFont(view.style.font(13, bold=True) if self.bold else view.style.font(11.6))
        painter.setPen(view.style.colour(self.ink))  # first, since with no pen the text has no size
        room = view.area.adjusted(inset, inset / 2, -inset, -inset / 2)
        if in_the_way and view.switch:
            room.setRight(view.switch.left() - 2 * inset)
        box = painter.boundingRect(room, wrapped, self.text)
        if box.height() > self.most_height * view.area.height():
            return
        plate = box.adjusted(-inset, -inset / 2, inset, inset / 2)
        painter.fillRect(plate, view.style.colour(PAPER, 0.8))
        painter.drawText(box, wrapped, isolated(self.text))
        view.labels.boxes.append(plate)


class Line(Mark):
    """The whole of the line normal·p + offset = 0, at any angle."""

    normal: Place
    offset: float
    width: float = 2.5
    dashed: bool = False

    moving = ("normal", "offset")

    def symbol(self) -> str:
        return "dashed" if self.dashed else "line"

    def segment(self, view: View) -> Floats:
        """Where it crosses the view, in pixels: one row, or none."""
        (a, b), (left, right, bottom, top) = self.normal, view.ranges
        if view.logs[0] or view.logs[1]:  # only level and upright lines are straight there
            area, at = view.area, -self.offset / (a or b)
            x, y = view.pixels((at, at))[0]
            ends = np.array([[x, area.top(), x, area.bottom()] if a else [area.left(), y, area.right(), y]])
        elif abs(b) * (top - bottom) >= abs(a) * (right - left) and b:
            ends = view.pixels([(x, -(self.offset + a * x) / b) for x in (left, right)]).reshape(1, 4)
        elif a:
            ends = view.pixels([(-(self.offset + b * y) / a, y) for y in (bottom, top)]).reshape(1, 4)
        else:
            return np.empty((0, 4))
        return view.clipped(ends[:, :2], ends[:, 2:])

    def strokes(self, view: View) -> Floats:
        return self.segment(view)

    def paint(self, painter: QPainter, view: View) -> None:
        painter.setPen(view.style.pen(self.ink, self.width, self.alpha, self.dashed))
        draw_segments(painter, self.segment(view))


class Segments(Mark):
    starts: Floats
    ends: Floats
    width: float = 1.5
    dashed: bool = False

    moving = ("starts", "ends")

    def symbol(self) -> str:
        return "dashed" if self.dashed else "line"

    def paint(self, painter: QPainter, view: View) -> None:
        # Qt strokes anything wider than a pixel as a filled shape, which is far slower.
        many = len(self.starts) > 60 and not view.vector and view.style.scale <= 1
        pen = view.style.pen(self.ink, 1 if many else self.width, self.alpha, self.dashed)
        pen.setCosmetic(many)
        painter.setPen(pen)
        draw_segments(painter, view.clipped(view.pixels(self.starts), view.pixels(self.ends)))


class Arrow(Mark):
    start: Place
    end: Place
    text: str = ""
    width: float = 2.5
    text_side: int = 0  # beyond the tip, or else to the left (1) or right (−1) of it

    moving = ("start", "end")

    def paint(self, painter: QPainter, view: View) -> None:
        ends, style = view.pixels(np.array([self.start, self.end])), view.style
        length = math.dist(*ends)
        if length < 1:
            return
        along = (ends[1] - ends[0]) / length
        aside = np.array([along[1], -along[0]])
        head = min((5 + 2.8 * self.width) * style.scale, 0.7 * length)
        neck = ends[1] - head * along
        painter.setPen(style.pen(self.ink, self.width, self.alpha))
        for segment in view.clipped(ends[:1], (neck + 0.5 * along)[None]).tolist():
            painter.drawLine(QLineF(*segment))
        if not view.inside(ends[1:])[0]:
            return
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(style.colour(self.ink, self.alpha))
        painter.drawPolygon(polygon(np.array([ends[1], neck + 0.45 * head * aside, neck - 0.45 * head * aside])))
        view.labels.keep_off_stroke(*ends.ravel().tolist())
        if self.text:
            at, towards, gap = (neck, self.text_side * aside, 9) if self.text_side else (ends[1], along, 6)
            view.labels.add(Label(at[0], at[1], self.text, self.ink, (towards[0], towards[1]), gap * style.scale, 13))


class Boxes(Mark):
    """Rectangles, such as bars: a row (left, bottom, right, top) for each."""

    edges: Floats
    hollow: bool = False
    oval: bool = False  # which tells them from other boxes without colour

    moving = ("edges",)

    def symbol(self) -> str:
        return "line" if self.hollow else "circle" if self.oval else "square"

    def legend(self) -> list[Key]:
        """Pale bars have a pale key, by which they are told from solid ones without colour."""
        return [key._replace(alpha=max(self.alpha, 0.4)) for key in super().legend()]

    def paint(self, painter: QPainter, view: View) -> None:
        def draw(painter: QPainter) -> None:
            corners = view.pixels(self.edges).clip(-1e4, 3e4).reshape(-1, 4)
            painter.setPen(view.style.pen(self.ink, 1.5, self.alpha) if self.hollow else Qt.PenStyle.NoPen)
            painter.setBrush(Qt.BrushStyle.NoBrush if self.hollow else view.style.colour(self.ink, self.alpha))
            draw_one = painter.drawEllipse if self.oval else painter.drawRect
            for left, bottom, right, top in corners.tolist():
                draw_one(QRectF(left, top, right - left, bottom - top).normalized())

        if len(self.edges) > 200:
            view.layer(painter, ("boxes", self.key, self.ink), (Same(self.edges), self.alpha), draw)
        else:
            draw(painter)


def sloping(m: float, c: float) -> tuple[Place, float]:
    """The normal and offset of the line y = mx + c, for a Line."""
    return (-m, 1.0), -c


def bars(middles: ArrayLike, heights: ArrayLike, width: float = 0.7) -> Floats:
    """The edges of bars that stand on zero, for Boxes."""
    x, top = np.asarray(middles, float), np.asarray(heights, float)
    return np.column_stack([x - width / 2, np.zeros_like(top), x + width / 2, top])
