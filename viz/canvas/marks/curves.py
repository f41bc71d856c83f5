"""Marks that join many places: a curve from left to right, and a trail that may wander anywhere."""

from dataclasses import replace

import numpy as np
from PyQt6.QtCore import QRect, QRectF, Qt
from PyQt6.QtGui import QPainter

from algorithms.arrays import Flags, Floats
from viz.canvas.paint.contours import draw_lines
from viz.canvas.paint.drawing import draw_segments, polygon
from viz.canvas.paint.stamps import stamp_marker
from viz.canvas.paint.view import Same, View
from viz.canvas.plot import Mark, Place

# Qt's time to stroke a wide line grows with its length and its corners, from a millisecond to seconds.
_MOST_WIDE_PIXELS = 4000
_MOST_WIDE_CORNERS, _MOST_ROUNDED = 400, 16
_TRAIL_BLOCK = 64
_BAND_BLOCK, _BAND_OVERLAP = 12, 4  # columns
_MOST_REDRAWN = 2000  # while the view slides
_MOST_DOTS = 60


def stroke(painter: QPainter, view: View, pixels: Floats, mark: Mark, width: float, dashed: bool = False) -> None:
    if not np.isfinite(pixels).all():
        pixels = pixels[np.isfinite(pixels).all(axis=1)]
    if len(pixels) < 2:
        return
    if len(pixels) > _MOST_DOTS:  # corners within half a pixel of the last add nothing
        pixels = pixels.compress(moves_on(pixels * 2), axis=0)
    whole = view.inside(pixels, 200).all()
    segments = _joined(pixels) if whole else view.clipped(pixels[:-1], pixels[1:])
    if view.vector and not _length(segments):  # in a PDF it would be an empty path, which readers complain of
        return
    thick = width * view.style.scale > (1 if view.vector else 1.3)
    plain = thick and len(segments) <= _MOST_WIDE_CORNERS
    wide = plain and (view.vector or _length(segments) < _MOST_WIDE_PIXELS * view.style.scale)
    pen = view.style.pen(mark.ink, width if wide else 1, mark.alpha, dashed)
    if not wide and not view.vector:
        pen.setWidth(0)
    if view.live and len(segments) > _MOST_ROUNDED:  # they are slight or crowded, and rounding doubles the time
        pen.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
    painter.setPen(pen)
    if plain and not (wide or dashed):  # a few long leaps, as in a divergence: hairlines side by side are quick
        _draw_abreast(painter, view, segments, width * view.style.scale)
    elif whole:
        painter.drawPolyline(polygon(pixels))
    elif wide or dashed:  # as joined runs, or the corners would show gaps and each piece restart the dashes
        breaks = np.flatnonzero(np.abs(segments[1:, :2] - segments[:-1, 2:]).sum(axis=1) > 0.01) + 1
        for run in np.split(segments, breaks) if len(segments) else ():
            painter.drawPolyline(polygon(np.vstack([run[:1, :2], run[:, 2:]])))
    else:
        draw_lines(painter, view, segments)


def moves_on(places: Floats) -> Flags:
    """Which rows round to other whole numbers than the row before. The first and last always count."""
    (across, up), moved = np.rint(places).T, np.ones(len(places), bool)
    moved[1:-1] = (across[1:-1] != across[:-2]) | (up[1:-1] != up[:-2])
    return moved


def _length(segments: Floats) -> float:
    return float(np.abs(segments[:, 2:] - segments[:, :2]).sum())


def _draw_abreast(painter: QPainter, view: View, segments: Floats, width: float) -> None:
    along, pixel_ratio = segments[:, 2:] - segments[:, :2], view.pixel_ratio
    aside = np.tile(along[:, ::-1] * (1, -1), 2) / np.maximum(np.hypot(*along.T), 1e-9)[:, None]
    reach = (width - 1 / pixel_ratio) / 2
    offsets = np.linspace(-reach, reach, round(width * pixel_ratio) + 1)[:, None, None]
    draw_lines(painter, view, (segments + offsets * aside).reshape(-1, 4))


def _joined(pixels: Floats) -> Floats:
    return np.concatenate([pixels[:-1], pixels[1:]], axis=1)


def _box_round(view: View, pixels: Floats, width: float) -> QRect:
    """What a line through them may touch of the plot."""
    (left, right), (top, bottom) = ((np.fmin.reduce(side), np.fmax.reduce(side)) for side in pixels.T)
    reach = width * view.style.scale + 2
    box = QRectF(left, top, right - left, bottom - top).adjusted(-reach, -reach, reach, reach)
    return view.area.intersected(box).toAlignedRect()


def _straight_blocks(pixels: Floats) -> tuple[Floats, Floats]:
    """The two ends of each block of a trail that goes somewhere, and goes straight there."""
    ends = pixels[::_TRAIL_BLOCK]
    direct = np.hypot(*np.diff(ends, axis=0).T)
    travelled = np.hypot(*np.diff(pixels, axis=0).T).reshape(-1, _TRAIL_BLOCK).sum(axis=1)
    straight = (direct > 0.1) & (travelled < direct + np.minimum(0.01 * direct, 0.1))
    return ends[:-1][straight], ends[1:][straight]


class Curve(Mark):
    """y against x, where x never falls. A long one is drawn as the band between its least and greatest."""

    x: Floats
    y: Floats
    width: float = 2.2
    dashed: bool = False
    named_at_end: bool = False  # by a label, which must keep off it

    moving = ("x", "y")

    def symbol(self) -> str:
        return "dashed" if self.dashed else "line"

    def strokes(self, view: View) -> Floats:
        return _joined(np.column_stack([view.across(self.x), view.up(self.y)]))

    def paint(self, painter: QPainter, view: View) -> None:
        x, y = view.across(self.x), self.y
        if self.named_at_end:
            across = x[-1] - view.style.scale * np.arange(10, 90, 12)
            for place in zip(across.tolist(), view.up(np.interp(across, x, y)).tolist(), strict=True):
                view.labels.keep_off(*place, 4 * view.style.scale)
        if len(x) <= _MOST_WIDE_CORNERS:
            stroke(painter, view, np.column_stack([x, view.up(y)]), self, self.width, self.dashed)
            return
        columns = np.arange(view.area.left() - 2, view.area.right() + 4, 1.5 * view.style.scale)
        firsts = np.concatenate([[0], x.searchsorted(columns), [len(x) - 1]]).clip(max=len(x) - 1)
        firsts = firsts[np.diff(firsts, prepend=-1) > 0]  # np.unique's first call imports numpy.ma, and drops a frame
        lasts = np.append(firsts[1:] - 1, len(x) - 1)
        left = np.clip(x[np.where(x[firsts] < view.area.left() - 2, lasts, firsts)], -3e4, 3e4)
        top, bottom = view.up(np.fmax.reduceat(y, firsts)), view.up(np.fmin.reduceat(y, firsts))
        top, bottom = (np.clip(edge, view.area.top() - 9, view.area.bottom() + 9) for edge in (top, bottom))
        half = self.width * view.style.scale / 2
        edges = np.column_stack([left, top - half, bottom + half])
        settled = (len(edges) // _BAND_BLOCK - 1) * _BAND_BLOCK
        seamless = view.live and view.pixel_ratio % 1 == 0  # at 125%, the join would fall within a pixel
        if not seamless or settled <= 0 or not np.isfinite(edges).all():
            self._draw_band(painter, view, edges)
            return
        # A run's curve changes only at its end, so the rest comes from an image. The parts overlap, and are clipped.
        old, new = edges[: settled + _BAND_OVERLAP], edges[settled - _BAND_OVERLAP :]
        before, after = QRectF(view.area), QRectF(view.area)
        before.setRight(round(edges[settled, 0]))
        after.setLeft(before.right())
        key, look = ("band", self.key, self.ink), (old.tobytes(), self.alpha)
        view.layer(painter, key, look, lambda layer: self._draw_part(layer, view, old, before))
        self._draw_part(painter, view, new, after)

    def _draw_part(self, painter: QPainter, view: View, edges: Floats, within: QRectF) -> None:
        painter.save()
        painter.setClipRect(within.intersected(view.area).toRect())
        self._draw_band(painter, view, edges)
        painter.restore()

    def _draw_band(self, painter: QPainter, view: View, edges: Floats) -> None:
        """Each row is a column of pixels, with the band's top and bottom there."""
        band = np.vstack([edges[:, :2], edges[::-1, ::2]])
        band = band[np.isfinite(band).all(axis=1)]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(view.style.colour(self.ink, self.alpha))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawPolygon(polygon(band), Qt.FillRule.WindingFill)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        stroke(painter, view, band, self, 1)


class Outline(Mark):
    """A line through these corners, such as an ellipse's."""

    corners: Floats
    width: float = 2.2

    moving = ("corners",)

    def paint(self, painter: QPainter, view: View) -> None:
        stroke(painter, view, view.pixels(self.corners), self, self.width)


class Trail(Mark):
    """A path through these places, then on to `head`. Between frames, it should change only by growing."""

    x: Floats
    y: Floats
    head: Place | None = None
    width: float = 2.0
    dots: bool = True

    def eased_from(self, earlier: Mark, share: float) -> "Trail":
        if not isinstance(earlier, Trail) or self.head is None or earlier.head is None:
            return self
        head = np.add(earlier.head, share * np.subtract(self.head, earlier.head))
        count = min(len(self.x), len(earlier.x))
        return replace(self, x=self.x[:count], y=self.y[:count], head=head)

    def strokes(self, view: View) -> Floats:
        return _joined(self._pixels(view, 0, len(self.x)))

    def paint(self, painter: QPainter, view: View) -> None:
        settled = max(len(self.x) // _TRAIL_BLOCK - 1, 0) * _TRAIL_BLOCK
        if settled:
            self._paint_settled(painter, view, settled)
        pixels = self._pixels(view, settled, len(self.x))
        tail = pixels if self.head is None else np.concatenate([pixels, view.pixels(self.head)])
        stroke(painter, view, tail, self, self.width)
        if self.dots and len(self.x) <= _MOST_DOTS:
            apart = np.hypot(*(tail[1:] - tail[:-1]).T) > 7 * view.style.scale
            for x, y in tail[:-1][view.inside(tail[:-1]) & apart].tolist():
                stamp_marker(painter, view, x, y, "circle", 6, self.ink, self.alpha)

    def _pixels(self, view: View, first: int, stop: int) -> Floats:
        return view.pixels(np.array([self.x[first:stop], self.y[first:stop]]).T)

    def _paint_settled(self, painter: QPainter, view: View, count: int) -> None:
        """The older part lives in an image, to which each frame adds only what is new."""

        def draw(painter: QPainter, first: int) -> None:
            # The early stretch is the journey, and worth a wide line; the rest is mostly jitter, or a crawl.
            if not first:
                stroke(painter, view, self._pixels(view, 0, _TRAIL_BLOCK + 1), self, self.width)
            pixels = self._pixels(view, max(first, _TRAIL_BLOCK), count + 1)
            stroke(painter, view, pixels, self, 1)
            painter.setPen(view.style.pen(self.ink, self.width, self.alpha))
            draw_segments(painter, view.clipped(*_straight_blocks(pixels)))

        if view.vector or (view.sliding and count <= _MOST_REDRAWN):  # an image would be out of date at once
            draw(painter, 0)
            return
        kept = view.cache(("trail", self.key, self.ink))
        drawn = kept.get("count", 0)
        if view.sliding and drawn > _MOST_REDRAWN:
            view.stretch(painter, kept["image"], kept["ranges"])
            view.unfinished = True
            return
        if kept.get("view") != view.identity or drawn > count or not self._extends(kept["x"], kept["y"], drawn):
            kept.update(view=view.identity, ranges=view.ranges, image=view.blank_image(), inked=QRect())
            drawn = 0
        if drawn < count:
            view.draw_on(kept["image"], lambda layer: draw(layer, drawn))
            kept["inked"] |= _box_round(view, self._pixels(view, drawn, count + 1), self.width)
        kept.update(count=count, x=self.x, y=self.y)
        painter.save()
        painter.setClipRect(kept["inked"], Qt.ClipOperation.IntersectClip)  # most trails cover little of the plot
        painter.drawImage(view.area.topLeft(), kept["image"])
        painter.restore()

    def _extends(self, x: Floats, y: Floats, count: int) -> bool:
        pairs = (x[: count + 1], self.x[: count + 1]), (y[: count + 1], self.y[: count + 1])
        return all(Same(old) == Same(new) or np.array_equal(old, new) for old, new in pairs)
