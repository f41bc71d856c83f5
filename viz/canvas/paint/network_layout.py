"""Where a network's units, wires and buttons go, in pixels."""

from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PyQt6.QtCore import QPointF, QRectF

from algorithms.arrays import Floats
from viz.canvas.paint.view import View

# A unit is (layer, unit), and a weight is (layer, unit, the unit of the layer before). Layer 0 is the inputs.
Part = tuple[int, ...]

MOST_DRAWN = 16  # units of a layer
LINE = 14  # the height of a line of caption
HEADING_ROW = 22
_LARGEST_TILE, _LEAST_CAPTIONED, _CAPTION_WIDTH = 100, 30, 72
_LEAST_FOR_HEADINGS = 150, 34  # the height, and the width for each layer
_BUTTON = 18
_FEW_WIRES = 24
_WIRE_REACH = 7
_SHARES = np.linspace(0, 1, 21)
_STOP = 7  # of those; no two wires cross just there


class Button(NamedTuple):
    box: QRectF
    layer: int | None  # whose units it changes; with None, it changes the number of layers
    by: int


def bezier(controls: Floats, shares: Floats) -> tuple[Floats, Floats]:
    """For curves of four control points each: their places at these shares of the way, and their directions there."""
    t, u = shares[:, None], 1 - shares[:, None]
    places = np.hstack([u**3, 3 * u * u * t, 3 * u * t * t, t**3]) @ controls
    along = np.hstack([u * u, 2 * u * t, t * t]) @ np.diff(controls, axis=-2)
    return places, along / np.maximum(np.linalg.norm(along, axis=-1, keepdims=True), 1e-9)


class NetworkLayout:
    def __init__(self, widths: tuple[int, ...], area: QRectF, scale: float) -> None:
        self.area, self.scale = area, scale
        self.counts = tuple(min(width, MOST_DRAWN) for width in widths)
        least_height, least_width = (scale * least for least in _LEAST_FOR_HEADINGS)
        self.has_headings = area.height() >= least_height and area.width() >= least_width * len(widths)
        top = area.top() + (2 * HEADING_ROW + 4) * scale if self.has_headings else area.top()
        self._top, height = top, area.bottom() - top
        self.side = self._side(height / max(self.counts), area.width() / len(widths))
        inset = min(max(self.side + 6 * scale, _CAPTION_WIDTH * scale), area.width() / len(widths)) / 2
        self.across = round((area.width() - 2 * inset) / (len(widths) - 1) - 0.5)  # from one layer to the next
        first = round(area.center().x() - (self.across * (len(widths) - 1) + self.side) / 2)
        self.lefts = [first + layer * self.across for layer in range(len(widths))]
        self.pitches = [int(min(height / count, 2.4 * self.side + 2 * LINE * scale)) for count in self.counts]
        tightest = min(self.pitches) - self.side
        lift = min(tightest / 2, LINE * scale) if tightest >= 2 * LINE * scale else 0  # captions hang below
        self.tops = [
            round(top + (height - (count - 1) * pitch - self.side) / 2 - lift) + pitch * np.arange(count)
            for count, pitch in zip(self.counts, self.pitches, strict=True)
        ]

    def _side(self, down: float, across: float) -> int:
        captioned = down - (2 * LINE + 7) * self.scale
        if captioned < _LEAST_CAPTIONED * self.scale or across < _CAPTION_WIDTH * self.scale:
            captioned = min(0.84 * down, down - 2)
        return max(int(min(captioned, 0.52 * across, _LARGEST_TILE * self.scale)), 2)

    @property
    def gap(self) -> int:
        return self.across - self.side

    def has_line(self, layer: int, line: int) -> bool:
        """Whether that line of caption fits under each of its units; or, for −1, above them, with two below."""
        if self.across < _CAPTION_WIDTH * self.scale:
            return False
        between, height = self.pitches[layer] - self.side - 2, LINE * self.scale
        if line < 0:
            return bool(between >= 3.5 * height and self.tops[layer][0] - self._top >= height + 3)
        return bool(min(between, self.area.bottom() - self.tops[layer][-1] - self.side) >= (line + 1) * height)

    def has(self, part: Part) -> bool:
        layer, unit, *source = part
        return unit < self.counts[layer] and all(each < self.counts[layer - 1] for each in source)

    def tile(self, layer: int, unit: int) -> QRectF:
        return QRectF(self.lefts[layer], float(self.tops[layer][unit]), self.side, self.side)

    @cached_property
    def units(self) -> list[Part]:
        return [(layer, unit) for layer, count in enumerate(self.counts) for unit in range(count)]

    @cached_property
    def tiles(self) -> list[QRectF]:
        return [self.tile(*unit) for unit in self.units]

    @cached_property
    def caption_zones(self) -> list[QRectF]:
        """Under each unit that has room for them."""
        zones = []
        for (layer, _), tile in zip(self.units, self.tiles, strict=True):
            lines = sum(self.has_line(layer, line) for line in range(3 if layer == len(self.counts) - 1 else 2))
            width, height = _CAPTION_WIDTH * self.scale, lines * LINE * self.scale + 2
            if lines:
                zones.append(QRectF(tile.center().x() - width / 2, tile.bottom(), width, height))
        return zones

    @cached_property
    def weights(self) -> list[Part]:
        """In the order of each layer's matrix, row by row."""
        sizes = enumerate(pairwise(self.counts), 1)
        return [(k, unit, source) for k, (inputs, units) in sizes for source, unit in np.ndindex(inputs, units)]

    @cached_property
    def wires(self) -> list[Floats]:
        """For each layer's weights, four control points each. A crowd of wires is straighter, and easier to follow."""
        wires = []
        for layer, (inputs, units) in enumerate(pairwise(self.counts)):
            left, right = self.lefts[layer] + self.side, self.lefts[layer + 1]
            pull = self.gap * (0.5 if inputs * units <= _FEW_WIRES else 0.2)
            controls = np.empty((inputs, units, 4, 2))
            controls[..., 0] = left, left + pull, right - pull, right
            controls[:, :, :2, 1] = self.tops[layer][:, None, None] + self.side / 2
            controls[:, :, 2:, 1] = self.tops[layer + 1][None, :, None] + self.side / 2
            wires.append(controls.reshape(-1, 4, 2))
        return wires

    def wire(self, weight: Part) -> Floats:
        layer, unit, source = weight
        return self.wires[layer - 1][source * self.counts[layer] + unit]

    @cached_property
    def polylines(self) -> Floats:
        return bezier(np.concatenate(self.wires), _SHARES)[0]

    def heading(self, layer: int | None) -> QRectF:
        """A layer's; or, with None, the one over all the hidden layers."""
        row = HEADING_ROW * self.scale
        if layer is None:
            width = min(150 * self.scale, self.area.width())
            return QRectF(self.area.center().x() - width / 2, self.area.top(), width, row)
        width = min(100 * self.scale, self.across - 8 * self.scale)
        box = QRectF(self.lefts[layer] + (self.side - width) / 2, self.area.top() + row, width, row)
        overhang = max(self.area.left() - box.left(), 0)
        overhang = max(box.right() - self.area.right(), overhang)
        return box.adjusted(overhang, 0, -overhang, 0)

    @cached_property
    def buttons(self) -> list[Button]:
        buttons = []
        for layer in (None, *range(1, len(self.counts) - 1)) if self.has_headings else ():
            box = self.heading(layer)
            size = min(_BUTTON * self.scale, box.width() / 3.1)
            for by, left in ((-1, box.left()), (1, box.right() - size)):
                buttons.append(Button(QRectF(left, box.center().y() - size / 2, size, size), layer, by))
        return buttons

    def button_at(self, at: QPointF) -> Button | None:
        return next((button for button in self.buttons if button.box.adjusted(-3, -2, 3, 2).contains(at)), None)

    def part_at(self, at: QPointF) -> Part | None:
        for unit, tile in zip(self.units, self.tiles, strict=True):
            if tile.contains(at):
                return unit
        along, towards = np.diff(self.polylines, axis=1), (at.x(), at.y()) - self.polylines[:, :-1]
        shares = ((along * towards).sum(axis=2) / np.maximum((along * along).sum(axis=2), 1e-9)).clip(0, 1)
        distances = np.linalg.norm(towards - shares[..., None] * along, axis=2).min(axis=1)
        return self.weights[distances.argmin()] if distances.min() <= _WIRE_REACH * self.scale else None

    def spot(self, part: Part) -> QPointF:
        """A place at which `part_at` finds it."""
        if len(part) == 2:
            return self.tile(*part).center()
        return QPointF(*bezier(self.wire(part), _SHARES[[_STOP]])[0][0].tolist())


def layout_of(widths: tuple[int, ...], view: View) -> NetworkLayout:
    return _layout(widths, view.area.getRect(), view.style.scale)


@lru_cache(maxsize=8)
def _layout(widths: tuple[int, ...], area: tuple[float, float, float, float], scale: float) -> NetworkLayout:
    return NetworkLayout(widths, QRectF(*area), scale)
