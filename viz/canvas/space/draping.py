"""How flat marks lie on a tilted ground. What the ground hides of them is faint."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPainter

from algorithms.arrays import Flags, Floats
from viz.canvas.marks.curves import Trail, moves_on, stroke
from viz.canvas.marks.glow import Glow
from viz.canvas.marks.ground import Ground, Tangent
from viz.canvas.marks.shapes import Arrow, Caption, Marker
from viz.canvas.paint.contours import draw_fine_lines
from viz.canvas.paint.drawing import polygon
from viz.canvas.paint.stamps import stamp_marker
from viz.canvas.paint.view import View
from viz.canvas.plot import Mark
from viz.canvas.space.relief import Relief
from viz.canvas.space.view import SpaceView
from viz.canvas.style import PAPER

T = TypeVar("T")

_FAINT = 0.32
_FIRST_STEPS, _LAST_STEPS, _STEPS_BETWEEN = 64, 100, 500  # of a long path
_PIECE, _MOST_PIECES = 0.025, 1500  # a step bends over the ground in pieces this long, in the box's units
_GRAIN, _LONGEST_WIDE = 0.005, 2.5
_MOST_RUNS, _MOST_DOTS = 16, 60
_PATCH = 0.13  # half the side of a tangent plane, as a share of the floor's
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_SIDES = np.array([0, 1, 1, 2, 2, 3, 3, 0])
_NUDGES = 1e-4 * np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)])


class _Silhouette(Mark):
    """What casts the ground's halo."""

    relief: Relief

    def paint(self, painter: QPainter, view: View) -> None:
        painter.drawImage(self.relief.box, self.relief.image)


def drape(painter: QPainter, view: SpaceView, relief: Relief, mark: Mark) -> None:
    match mark:
        case Ground():
            pass  # it is part of the backdrop
        case Trail():
            _draw_trail(painter, view, relief, mark)
        case Arrow():
            _draw_arrow(painter, view, relief, mark)
        case Marker():
            _draw_marker(painter, view, relief, mark)
        case Tangent():
            _draw_tangent(painter, view, relief, mark)
        case Caption():
            _draw_caption(painter, view, mark)
        case Glow():
            Glow([_Silhouette(relief) if isinstance(lit, Ground) else lit for lit in mark.marks]).paint(painter, view)
        case _:
            mark.paint(painter, view)


def _draw_caption(painter: QPainter, view: SpaceView, caption: Caption) -> None:
    """In the top left corner, which the box leaves empty."""
    corner = view.area.adjusted(6 * view.style.scale, 0, -0.62 * view.area.width(), 0)
    narrow = replace(view.screen, area=corner)
    narrow.labels = view.labels
    replace(caption, clear_of=(0, corner.bottom())).paint(painter, narrow)


def in_sight(relief: Relief, points: Floats) -> Flags:
    return relief.seen_at(relief.top_seen, points)


def _on_ground(view: SpaceView, floor: Floats) -> Floats:
    """NaN over a gap."""
    assert view.ground
    x, y = floor.T
    return np.array([x, y, view.footing.ground_height(view.ground, x, y)]).T


def route(view: SpaceView, places: Floats) -> Floats:
    """Points along a path over the ground, as far as it is within the box. Rows of NaN mark its breaks."""
    return _route(view, view.on_floor(places))


def _route(view: SpaceView, corners: Floats) -> Floats:
    """From corners in the box's units. In here, x and y are the two rows."""
    both = np.ascontiguousarray(corners.T)
    starts, spans = both[:, :-1], both[:, 1:] - both[:, :-1]
    ended = np.zeros(spans.shape[1], bool)
    if not np.abs(both).max(initial=0) < 0.5:
        starts, spans, ended = _within_box(starts, spans)
    ended[-1:] = True
    lengths = np.hypot(*spans)
    pieces = np.maximum(np.ceil(lengths / max(_PIECE, lengths.sum() / _MOST_PIECES)).astype(np.intp), 1)
    counts = pieces + 2 * ended  # its own end, and a break
    step = np.arange(len(counts)).repeat(counts)
    shares = (np.arange(len(step)) - (counts.cumsum() - counts)[step]) / pieces[step]
    points = _on_ground(view, (starts.take(step, axis=1) + np.minimum(shares, 1) * spans.take(step, axis=1)).T)
    points[:, 2][shares > 1] = np.nan
    return points[:-1]


def _within_box(starts: Floats, spans: Floats) -> tuple[Floats, Floats, Flags]:
    """What is left of these steps, and which of them go out."""
    safe = np.where(spans == 0, 1e-300, spans)
    first, second = (-0.5 - starts) / safe, (0.5 - starts) / safe
    enter = np.minimum(first, second).max(axis=0, initial=0)
    leave = np.maximum(first, second).min(axis=0, initial=1)
    kept = enter < leave
    return (starts + enter * spans)[:, kept], ((leave - enter) * spans)[:, kept], leave[kept] < 1


def _draw_route(painter: QPainter, view: SpaceView, relief: Relief, points: Floats, mark: Mark, width: float) -> None:
    if len(points) < 2:
        return
    pixels, seen = view.projection.pixels(points), in_sight(relief, points)
    if seen.all() and not math.isnan(points[:, 2].sum()):
        stroke(painter, view, pixels, mark, width)
        return
    # For each piece: 0 if it is a break, 1 if hidden, 2 if in sight.
    kinds = np.where(np.isnan(points[:-1, 2] + points[1:, 2]), 0, 1 + (seen[:-1] | seen[1:]))
    runs = list(pairwise([0, *((kinds[1:] != kinds[:-1]).nonzero()[0] + 1).tolist(), len(kinds)]))
    looks = {1: Mark(ink=mark.ink, alpha=_FAINT * mark.alpha), 2: mark}
    for first, stop in runs[:_MOST_RUNS]:
        if kinds[first]:
            stroke(painter, view, pixels[first : stop + 1], looks[kinds[first]], width)
    if len(runs) > _MOST_RUNS:
        rest = runs[_MOST_RUNS][0]
        pieces = np.hstack([pixels[rest:-1], pixels[rest + 1 :]])
        for kind, look in looks.items():
            draw_fine_lines(painter, view, pieces[kinds[rest:] == kind], mark.ink, look.alpha)


def _kept(view: SpaceView, mark: Mark, work_out: Callable[[], T]) -> T:
    """What does not depend on the camera is worked out once for as long as the mark is on show."""
    kept = view.cache(("draped", mark))
    if kept.get("of") != (of := (view.footing, view.lift)):
        kept.update(of=of, value=work_out())
    value: T = kept["value"]
    return value


def _spaced(corners: Floats) -> Floats:
    """Without those that are too near to the one before to be told from it."""
    return corners.compress(moves_on(corners / _GRAIN), axis=0)


def _stretches(view: SpaceView, trail: Trail) -> tuple[list[tuple[Floats, float]], Floats]:
    """Its routes with their widths, and the points that have dots. A wide line is too slow for long jitter."""
    count, rows = len(trail.x), np.arange(len(trail.x))
    if count > _FIRST_STEPS + _STEPS_BETWEEN + _LAST_STEPS:
        # A stride that changes seldom holds still as the path grows, and an odd one keeps both sides of a zigzag.
        stride = 2 ** math.ceil(math.log2(count / _STEPS_BETWEEN)) + 1
        rows = np.r_[:_FIRST_STEPS, _FIRST_STEPS : count - _LAST_STEPS : stride, count - _LAST_STEPS : count]
    places = np.column_stack([trail.x[rows], trail.y[rows]])
    if trail.head is not None:
        places = np.vstack([places, trail.head])
    corners = view.on_floor(places)
    routes = [(_route(view, _spaced(corners[: _FIRST_STEPS + 1])), trail.width)]
    if len(places) > _FIRST_STEPS + 1:
        rest = _route(view, _spaced(corners[_FIRST_STEPS:]))
        length = np.nansum(np.abs(rest[1:] - rest[:-1]))
        routes.append((rest, trail.width if length < _LONGEST_WIDE else 1 / view.style.scale))
    dots = view.to_box(places if trail.dots and count <= _MOST_DOTS else places[:0])
    return routes, dots[view.holds(dots)]


def _draw_trail(painter: QPainter, view: SpaceView, relief: Relief, trail: Trail) -> None:
    routes, dots = _kept(view, trail, lambda: _stretches(view, trail))
    alpha = trail.alpha**0.4 if trail.alpha > 0.5 else trail.alpha  # the surface is darker than flat contours
    if view.style.dark:  # where high ground is as pale as the path
        _draw_route(painter, view, relief, routes[0][0], Mark(ink=PAPER, alpha=0.55 * alpha), trail.width + 2)
    for points, width in routes:
        _draw_route(painter, view, relief, points, Mark(ink=trail.ink, alpha=alpha), width)
    if len(dots) < 2:
        return
    pixels = view.projection.pixels(dots)
    shown = (np.hypot(*(pixels[1:] - pixels[:-1]).T) > 9 * view.style.scale).nonzero()[0]
    for (x, y), seen in zip(pixels[shown].tolist(), in_sight(relief, dots[shown]).tolist(), strict=True):
        stamp_marker(painter, view, x, y, "circle", 6, trail.ink, alpha if seen else _FAINT * alpha)


def _draw_arrow(painter: QPainter, view: SpaceView, relief: Relief, arrow: Arrow) -> None:
    """Its shaft bends with the ground, and its last stretch is an ordinary arrow."""
    points = route(view, np.array([arrow.start, arrow.end], dtype=np.float64))
    points = points[np.isfinite(points[:, 2])]
    if len(points) < 2:
        return
    if not view.holds(view.to_box(arrow.end))[0]:
        _draw_route(painter, view, relief, points, arrow, arrow.width)
        return
    pixels = view.projection.pixels(points)
    clear = np.flatnonzero(np.hypot(*(pixels - pixels[-1]).T) > 18 * view.style.scale)
    neck = clear[-1] if len(clear) else 0
    _draw_route(painter, view, relief, points[: neck + 1], arrow, arrow.width)
    alpha = arrow.alpha * (1 if in_sight(relief, points[neck:]).any() else 1.5 * _FAINT)
    replace(arrow, start=pixels[neck], end=pixels[-1], alpha=alpha).paint(painter, view.screen)


def _draw_marker(painter: QPainter, view: SpaceView, relief: Relief, marker: Marker) -> None:
    """Beyond the box there is no ground to stand on. One that stays in view waits at the rim."""

    def stand() -> tuple[Floats, bool]:
        points = view.to_box(marker.at)
        if marker.stays_in_view and not view.holds(points).all():
            return np.nan_to_num(_on_ground(view, points[:, :2].clip(-0.5, 0.5))), True
        return points[view.holds(points)], False

    points, waiting = _kept(view, marker, stand)
    seen = in_sight(relief, points)
    for (x, y), clear in zip(view.projection.pixels(points).tolist(), seen.tolist(), strict=True):
        (marker if clear else replace(marker, alpha=0.5 * marker.alpha)).draw_at(painter, view, x, y, waiting)


def tangent_patch(view: SpaceView, tangent: Tangent) -> Floats:
    """Its four corners, in the box's units. It is the same size however steep it is."""
    at = view.on_floor(np.array([tangent.at], dtype=np.float64))
    around = _on_ground(view, at + _NUDGES)
    size = np.array(view.projection.size)
    east, north = (around[1] - around[2]) * size, (around[3] - around[4]) * size
    east /= math.hypot(*east)
    north -= (north @ east) * east
    sides = np.array([east, north / math.hypot(*north)]) * _PATCH * min(view.projection.size[:2]) / size
    return np.asarray(around[0] + _SQUARE @ sides)


def _draw_tangent(painter: QPainter, view: SpaceView, relief: Relief, tangent: Tangent) -> None:
    def stand() -> tuple[Floats, Floats] | None:
        patch = tangent_patch(view, tangent)
        at = (patch[:1] + patch[2:3]) / 2
        return (patch, at) if np.isfinite(patch).all() and view.holds(at)[0] else None

    if not (standing := _kept(view, tangent, stand)):
        return
    patch, at = standing
    corners = view.projection.pixels(patch)
    shape = polygon(corners)
    style, alpha = view.style, view.lift**2 * (1 if in_sight(relief, at)[0] else 0.5)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(style.colour("glass", 0.36 * alpha))
    painter.drawConvexPolygon(shape)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if view.sliding:  # a hairline is twenty times as quick
        draw_fine_lines(painter, view, corners.take(_SIDES, axis=0).reshape(-1, 4), tangent.ink, 0.8 * alpha)
        return
    painter.setPen(style.pen(tangent.ink, 1, 0.8 * alpha))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolygon(shape)
