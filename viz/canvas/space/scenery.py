"""The ground of a tilted plot: its lit surface, contours and rim. It is rough while it moves, and then made fine."""

import math
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from PyQt6.QtCore import QRect, Qt
from PyQt6.QtGui import QPainter

from algorithms.arrays import Floats
from viz.canvas.marks.ground import Ground
from viz.canvas.paint.contours import contour_lines, contour_numbers, draw_fine_lines
from viz.canvas.space.relief import Relief, render
from viz.canvas.space.view import Footing, SpaceView

_ROUGH_COLUMNS, _ROUGH_SAMPLES, _ROUGH_GRID = 176, 64, 48
_ROUGHEST = 1 / 3.5  # columns to a pixel
_BAND_ROWS = 80  # of the screen's pixels. Qt shares a taller fill among threads, and waits for any that has no core
_LEEWAY = 0.15  # of the box's height. A contour further than this from the ground is crossing a tear in it
_MOST_COLUMNS, _FINE_SAMPLES, _FINE_GRID = 2600, 700, 300


def relief_of(view: SpaceView, ground: Ground) -> Relief:
    """The best that there is for this view. On screen, the fine one is made off the window's thread."""
    kept = view.cache("relief")
    if kept.get("of") != view.identity:
        if kept.get("job"):
            kept["job"].cancel()
        kept.update(of=view.identity, relief=None, job=None, fine=False)
    job: Future[Relief] | None = kept["job"]
    if not kept["fine"]:
        if not view.live:
            kept.update(relief=_renderer(view, ground, fine=True)(), fine=True)
        elif job and job.done():
            kept.update(relief=job.result(), fine=True)
        elif kept["relief"] is None:
            kept["relief"] = _renderer(view, ground, fine=False)()
        elif job is None and not view.sliding:
            kept["job"] = _refiner().submit(_renderer(view, ground, fine=True))
    view.unfinished |= not kept["fine"]
    relief: Relief = kept["relief"]
    return relief


def is_fine(relief: Relief) -> bool:
    return len(relief.top_seen) == _FINE_SAMPLES


@cache
def _refiner() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "refiner")


def _renderer(view: SpaceView, ground: Ground, fine: bool) -> partial[Relief]:
    width = 2 * view.projection.half_width
    draw = partial(render, ground, view.footing, view.projection, view.style, lift=view.lift)
    if fine:
        return partial(_smoothed, draw, view.pixel_ratio, min(2 * view.pixel_ratio, _MOST_COLUMNS / width))
    return partial(draw, max(min(1, _ROUGH_COLUMNS / width), _ROUGHEST), _ROUGH_SAMPLES)


def _smoothed(draw: partial[Relief], pixel_ratio: float, fineness: float) -> Relief:
    """Made too large and then shrunk, which smooths its silhouette."""
    relief = draw(fineness, _FINE_SAMPLES)
    size = (relief.box.size() * pixel_ratio).toSize()
    image = relief.image.scaled(size, transformMode=Qt.TransformationMode.SmoothTransformation)
    return relief._replace(image=image)


class _Lines(NamedTuple):
    """Short lines on the ground, in the box's units: those of the contours, and then of the rim."""

    ends: Floats  # two rows for each
    middles: Floats
    contours: int  # how many


def draw_ground(painter: QPainter, view: SpaceView, ground: Ground, relief: Relief) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    if is_fine(relief):
        painter.drawImage(relief.box, relief.image)
    else:
        for band in _bands(view, relief):
            painter.setClipRect(band)
            painter.drawImage(relief.box, relief.image)
    painter.restore()
    lines = _lines(view, ground, _FINE_GRID if is_fine(relief) else _ROUGH_GRID)
    seen = relief.seen_at(relief.top_seen | relief.underside_seen, lines.middles)
    pixels = view.projection.pixels(lines.ends).reshape(-1, 4).compress(seen, axis=0)
    contours = np.count_nonzero(seen[: lines.contours])
    draw_fine_lines(painter, view, pixels[:contours], "contour", 0.2 + 0.14 * view.lift)
    draw_fine_lines(painter, view, pixels[contours:], "contour", 0.8 * view.lift)


def _bands(view: SpaceView, relief: Relief) -> list[QRect]:
    """Level strips round the ground. Half of its image is clear, and scaling that up would be a waste."""
    box, area, height = relief.box, view.area.toRect(), int(_BAND_ROWS / view.pixel_ratio)
    (highest, lowest), column = relief.skyline, box.width() / relief.image.width()
    tops, blur = np.arange(math.floor(box.top()), box.bottom(), height)[:, None], 1.25 * column
    reached = (highest < tops + (height + blur)) & (lowest > tops - blur)
    lefts = (box.left() - blur + column * reached.argmax(axis=1)).tolist()
    rights = (box.right() + blur - column * reached[:, ::-1].argmax(axis=1)).tolist()
    return [
        QRect(int(left), int(top), int(right - left) + 1, height).intersected(area)
        for left, right, top in zip(lefts, rights, tops[:, 0].tolist(), strict=True)
    ]


def _lines(view: SpaceView, ground: Ground, count: int) -> _Lines:
    kept, footing = view.cache("contours"), view.footing
    if kept.get("of") != (of := (footing, ground.content())):
        kept.update(of=of, lines={})
    if count not in kept["lines"]:
        side = np.linspace(-0.5, 0.5, count)
        contours = _contours(footing, ground, side)
        ends = np.vstack([contours, _rim(footing, ground, side)])
        kept["lines"][count] = _Lines(ends, np.asfortranarray(ends[::2] + ends[1::2]) / 2, len(contours) // 2)
    lines: _Lines = kept["lines"][count]
    return lines


def _contours(footing: Footing, ground: Ground, side: Floats) -> Floats:
    heights = ground.heights(*footing.from_box(*np.meshgrid(side, side)))
    numbers = contour_numbers(ground.levels(heights))
    lines, known = contour_lines(side, side, numbers), np.isfinite(numbers)
    if not len(lines):
        return np.empty((0, 3))
    # Each is exactly level, though on a steep slope the grid places it only roughly.
    z = np.interp(lines[:, 4], np.sort(numbers[known]), np.sort(footing.drawn(heights[known])))
    on_ground = np.abs(footing.ground_height(ground, lines[:, 0], lines[:, 1]) - z) < _LEEWAY
    return np.column_stack([lines[:, :2], z, lines[:, 2:4], z])[on_ground].reshape(-1, 3)


def _rim(footing: Footing, ground: Ground, side: Floats) -> Floats:
    edge = np.column_stack(np.broadcast_arrays(side[:-1], -0.5, side[1:], -0.5))
    x, y = np.vstack([edge, -edge, edge[:, ::-1], -edge[:, ::-1]]).reshape(-1, 2).T
    pairs = np.column_stack([x, y, footing.ground_height(ground, x, y)]).reshape(-1, 6)
    return pairs[np.abs(pairs[:, 2] - pairs[:, 5]) < 0.5].reshape(-1, 3)
