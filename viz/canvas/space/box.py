"""The axes of a plot in 3-D: a floor, the two far walls, and labels along the edges that nothing can hide."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QFont, QPainter, QTransform

from algorithms.arrays import Floats
from viz.canvas.paint.contours import draw_fine_lines
from viz.canvas.paint.direction import isolated
from viz.canvas.paint.drawing import polygon
from viz.canvas.paint.fitting import shortened, width_of
from viz.canvas.paint.passages import Title
from viz.canvas.paint.stamps import words_image
from viz.canvas.paint.ticks import Ticks, ticks
from viz.canvas.plot import Axis, Plot
from viz.canvas.space.projection import Projection
from viz.canvas.space.view import Footing, SpaceView
from viz.canvas.style import MUTED
from viz.engine.numbers import power_of_ten, short

_CENTRE = Qt.AlignmentFlag.AlignCenter
_TICK, _LINE = 4, 14  # the length of a tick, and the height of a line of text
_FLOOR = np.array([(-0.5, -0.5, 0), (0.5, -0.5, 0), (0.5, 0.5, 0), (-0.5, 0.5, 0)])
_Places = tuple[float, ...]


class _Scale(NamedTuple):
    title: str
    places: _Places  # of its ticks, in the box's units
    labels: list[str]


class _Edge(NamedTuple):
    """An axis on screen. Pixels are complex numbers here."""

    scale: _Scale
    start: complex
    along: complex  # to its other end
    out: complex  # one pixel away from the box
    spots: list[complex]  # of its ticks


def draw_box(painter: QPainter, plot: Plot, view: SpaceView) -> None:
    projection, (x, y, z) = view.projection, _scales(plot, view)
    painter.save()
    painter.setOpacity(view.lift**2)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(view.style.colour("floor"))
    painter.drawConvexPolygon(polygon(projection.pixels(_FLOOR)))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    grid = _grid(x.places, y.places, z.places, *_far_corner(projection))
    draw_fine_lines(painter, view, projection.pixels(grid).reshape(-1, 4), MUTED, 0.2)
    if view.labelled:
        _draw_edges(painter, view, _edges(view, (x, y, z)))
    painter.restore()


def box_titles(plot: Plot, view: SpaceView) -> list[Title]:
    return [_title(view, edge) for edge in _edges(view, _scales(plot, view))] if view.labelled else []


def _scales(plot: Plot, view: SpaceView) -> tuple[_Scale, _Scale, _Scale]:
    size, unit = view.projection.size, view.style.scale
    x = _level_scale(plot.x, view.ranges[:2], max(4, int(size[0] / 48 / unit)))
    y = _level_scale(plot.y, view.ranges[2:], max(4, int(size[1] / 48 / unit)))
    return x, y, upright_scale(view.z, view.footing, max(5, int(size[2] / 34 / unit)))


def _far_corner(projection: Projection) -> tuple[float, float]:
    far_x, far_y = (0.5 if away >= 0 else -0.5 for away in projection.floor_axes[1].tolist())
    return far_x, far_y


@lru_cache(maxsize=16)
def _grid(xs: _Places, ys: _Places, zs: _Places, far_x: float, far_y: float) -> Floats:
    """On the floor and the far walls. Each pair of rows is the two ends of a line."""
    grid = [(at, -0.5, 0.0, at, 0.5, 0.0) for at in xs]
    grid += [(-0.5, at, 0.0, 0.5, at, 0.0) for at in ys]
    for at in (0, *zs):
        grid += [(far_x, -0.5, at, far_x, 0.5, at), (-0.5, far_y, at, 0.5, far_y, at)]
    grid += [(a, b, 0, a, b, 1) for a, b in ((far_x, far_y), (far_x, -far_y), (-far_x, far_y))]
    return np.reshape(grid, (-1, 3))


@lru_cache(maxsize=16)
def _level_scale(axis: Axis, span: tuple[float, float], most: int) -> _Scale:
    found = ticks(axis, *span, most)
    places = (np.array(found.values) - span[0]) / (span[1] - span[0]) - 0.5
    return _Scale(f"{axis.title}  {found.unit}".strip(), tuple(places.tolist()), found.labels)


@lru_cache(maxsize=16)
def upright_scale(axis: Axis, footing: Footing, most: int) -> _Scale:
    low, high = footing.compression.restored([footing.low, footing.high]).clip(-1e300, 1e300).tolist()
    if footing.compression.reach and footing.high - footing.low > 2:
        found = _compressed_ticks(axis, footing, low, high, most)
    else:
        found = ticks(axis, low, high, most)
    note = "(compressed)" if footing.compression.reach else ""
    title = "  ".join(part for part in (axis.label, found.unit, note) if part)
    return _Scale(title, tuple(footing.box_height(found.values).tolist()), found.labels)


def _compressed_ticks(axis: Axis, footing: Footing, low: float, high: float, most: int) -> Ticks:
    """Zero and the tenfolds, then other round numbers where there is room, each at its true height."""
    (centre, reach), top = footing.compression, math.floor(math.log10(max(abs(low), abs(high))))
    powers = range(top, max(math.floor(math.log10(reach)), top - 300) - 1, -1)
    wanted = [0.0, *(sign * 10.0**power for power in powers for sign in (1, -1))]
    if top - powers[-1] < 3 or abs(centre) > 10 * reach:
        wanted += [sign * step * 10.0**power for step in (5, 2) for power in powers for sign in (1, -1)]
        wanted += ticks(axis, low, high, most).values
    chosen: dict[float, float] = {}
    for value, place in zip(wanted, footing.box_height(wanted).tolist(), strict=True):
        if 0 <= place <= 1 and all(abs(place - other) > 0.55 / most for other in chosen.values()):
            chosen[value] = place
    values = sorted(chosen)
    return Ticks(values, [_height_label(value) for value in values])


def _height_label(value: float) -> str:
    exponent = math.log10(abs(value) or 1)
    if abs(exponent) >= 4 and exponent == round(exponent):
        return ("−" if value < 0 else "") + power_of_ten(round(exponent))
    return short(value, 6)


def _edges(view: SpaceView, scales: tuple[_Scale, ...]) -> list[_Edge]:
    """The upright axis on the left, and the two nearest level ones. Any that looks too short is left out."""
    projection, least = view.projection, 2 * _LINE * view.style.scale
    far_x, far_y = _far_corner(projection)
    east, north, up = (complex(*way) for way in projection.matrix.tolist())
    side = far_x * east - far_y * north
    offsets = (side if side.real <= 0 else -side), -far_y * north, -far_x * east  # from the middle of the floor
    edges = []
    for scale, along, offset in zip((scales[2], *scales[:2]), (up, east, north), offsets, strict=True):
        if abs(along) >= least:
            origin, out = complex(*projection.middle) + offset, along / abs(along) * 1j
            start = origin if along is up else origin - along / 2
            spots = [origin + at * along for at in scale.places]
            edges.append(_Edge(scale, start, along, -out if (offset / out).real < 0 else out, spots))
    return edges


def _draw_edges(painter: QPainter, view: SpaceView, edges: list[_Edge]) -> None:
    tick, ends = _TICK * view.style.scale, []
    for edge in edges:
        ends += [edge.start, edge.start + edge.along]
        for spot in edge.spots:
            ends += [spot, spot + tick * edge.out]
    draw_fine_lines(painter, view, np.array(ends, np.complex128).view(np.float64).reshape(-1, 4), MUTED, 0.75)
    painter.setPen(view.style.colour(MUTED))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # so that images of words fall on whole pixels
    taken: list[QRectF] = []
    for edge in edges:
        _label(painter, view, edge, taken)


def _label(painter: QPainter, view: SpaceView, edge: _Edge, taken: list[QRectF]) -> None:
    """On the side away from the box. Labels with no room are left out."""
    font, unit = view.style.font(11), view.style.scale
    for spot, text in zip(edge.spots, edge.scale.labels, strict=True):
        width, height, depth = _label_size(view, edge, text)
        middle = spot + edge.out * ((_TICK + 1) * unit + depth / 2)
        box = QRectF(middle.real - width / 2, middle.imag - height / 2, width, height)
        if not any(map(box.intersects, taken)):
            taken.append(box)
            _write(painter, view, box, text, font)
    _draw_title(painter, view, _title(view, edge))


def _label_size(view: SpaceView, edge: _Edge, text: str) -> tuple[float, float, float]:
    """Its width, its height, and how far it reaches out from the edge."""
    unit = view.style.scale
    width, height = width_of(text, view.style.font(11)) + 4 * unit, _LINE * unit
    return width, height, abs(edge.out.real) * width + abs(edge.out.imag) * height


def _write(painter: QPainter, view: SpaceView, box: QRectF, text: str, font: QFont, sharpness: int = 1) -> None:
    """While the box moves, words are kept images. One that will be slanted needs more pixels to stay sharp."""
    if view.sliding:
        image, middle = words_image(text, font, view.style.hex(MUTED), view.pixel_ratio * sharpness)
        painter.drawImage(box.center() - middle, image)
    else:
        painter.setFont(font)
        painter.drawText(box, _CENTRE, isolated(text))


def _title(view: SpaceView, edge: _Edge) -> Title:
    """Along its axis and beyond its labels, the right way up, and within the plot."""
    unit, area, along = view.style.scale, view.area, edge.along
    font, height = view.style.font(12), (_LINE + 4) * unit
    deepest = max((_label_size(view, edge, text)[2] for text in edge.scale.labels), default=0.0)
    middle = edge.start + along / 2 + edge.out * ((_TICK + 3 + _LINE / 2) * unit + deepest)
    if along.real < -1e-6 or (abs(along.real) <= 1e-6 and along.imag > 0):
        along = -along
    text = shortened(edge.scale.title, font, max(1.3 * abs(along), 170 * unit))
    width, way = width_of(text, font) + 2, along / abs(along)
    if width < 1.5 * height:  # a lone symbol reads best upright
        way = 1
    across = (abs(way.real) * width + abs(way.imag) * height) / 2
    down = (abs(way.imag) * width + abs(way.real) * height) / 2
    x = min(max(middle.real, area.left() + across), area.right() - across)
    y = min(max(middle.imag, area.top() + down), area.bottom() - down)
    turn = QTransform().translate(x, y).rotate(math.degrees(math.atan2(way.imag, way.real)))
    return Title(text, font, QRectF(-width / 2, -height / 2, width, height), turn)


def _draw_title(painter: QPainter, view: SpaceView, title: Title) -> None:
    if not title.turn.isRotating():
        _write(painter, view, title.turn.mapRect(title.box), title.text, title.font)
        return
    painter.save()
    painter.setTransform(title.turn, combine=True)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    _write(painter, view, title.box, title.text, title.font, sharpness=2)
    painter.restore()
