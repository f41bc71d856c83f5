"""What one step adds to a network's diagram: the signals on the move, their numbers, and the part being followed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Self

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QFont, QPainter

from algorithms.arrays import Floats
from viz.canvas.marks.network import NetworkMark, corner_radius
from viz.canvas.paint.direction import isolated
from viz.canvas.paint.drawing import draw_marker, polygon
from viz.canvas.paint.fitting import shortened, width_of
from viz.canvas.paint.network_layout import LINE, Part, bezier, layout_of
from viz.canvas.paint.view import View
from viz.canvas.paint.wires import draw_wire
from viz.canvas.plot import Mark
from viz.canvas.style import PAPER, TEXT

_MOST_ARROWS = 40
_ARRIVED = 0.78  # of the way along a wire
_DART = np.array([(1.0, 0), (-0.8, 0.75), (-0.35, 0), (-0.8, -0.75)])
_TAG_HEIGHT = 17
_READING = re.compile(r"(?P<symbol>.*) (=|was) (?P<number>.*)")
_TAG_PLACES = np.array([0.5, 0.29, 0.71])  # along a wire, in order of preference


class Flow(NetworkMark):
    """An arrowhead that travels along each wire into a layer, or back along it. It is larger if it carries more."""

    layer: int
    carried: Floats  # shaped as that layer's weights
    backwards: bool = False
    travelled: float = 1.0

    def symbol(self) -> str:
        return "arrow"

    def eased_from(self, earlier: Mark, share: float) -> Self:
        return replace(self, travelled=share)

    def paint(self, painter: QPainter, view: View) -> None:
        layout = layout_of(self.widths, view)
        carried = np.abs(self.carried[: layout.counts[self.layer - 1], : layout.counts[self.layer]]).ravel()
        if not 0 < carried.max() < np.inf:
            return
        chosen = carried.argsort()[-min(_MOST_ARROWS, int(np.count_nonzero(carried))) :]
        wires = layout.wires[self.layer - 1][chosen]
        places, along = bezier(wires[:, ::-1] if self.backwards else wires, np.array([_ARRIVED * self.travelled]))
        sizes = min(layout.gap / 6, 9 * layout.scale) * (0.35 + 0.65 * np.sqrt(carried[chosen] / carried.max()))
        darts = _DART[:, :1] * along + _DART[:, 1:] * along[..., ::-1] * (1, -1)
        painter.setPen(view.style.pen(PAPER, 0.7))
        painter.setBrush(view.style.colour(self.ink, self.alpha))
        for dart in places + sizes[:, None, None] * darts:
            painter.drawPolygon(polygon(dart))


class Outlines(NetworkMark):
    """Singles out units and wires. Each is given a strength, which is 1 for a bold line."""

    parts: Mapping[Part, float]

    def paint(self, painter: QPainter, view: View) -> None:
        layout = layout_of(self.widths, view)
        radius, widest = corner_radius(layout), min(max(layout.side / layout.scale / 14, 2), 3.2)
        for part, strength in self.parts.items():
            if not (layout.has(part) and strength > 0):
                continue
            painter.setPen(view.style.pen(self.ink, 0.8 + (widest - 0.8) * strength, self.alpha))
            if len(part) == 2:
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(layout.tile(*part), radius, radius)
            else:
                draw_wire(painter, layout.wire(part))


class Spots(NetworkMark):
    """One place, marked on every unit's map."""

    at: Floats  # as shares of a map, from its top left

    def paint(self, painter: QPainter, view: View) -> None:
        layout, (across, down) = layout_of(self.widths, view), self.at.clip(0.04, 0.96).tolist()
        size = min(max(layout.side / layout.scale / 9, 3.5), 7)
        for tile in layout.tiles:
            x, y = tile.left() + across * layout.side, tile.top() + down * layout.side
            draw_marker(painter, view.style, x, y, "circle", size, self.ink, self.alpha)


class Captions(NetworkMark):
    """A line of words at some units, where there is room for it."""

    texts: Mapping[Part, str]
    lines: Sequence[int]  # which line it is, from 0, in each layer; −1 is above the unit

    def paint(self, painter: QPainter, view: View) -> None:
        if self.fleeting:
            self._draw(painter, view)
        else:
            content = self.widths, self.texts, self.ink
            view.layer(painter, ("captions", self.shows), content, lambda layer: self._draw(layer, view))

    def _draw(self, painter: QPainter, view: View) -> None:
        layout, style = layout_of(self.widths, view), view.style
        font, area = style.font(11.6), view.area
        painter.setFont(font)
        painter.setPen(style.colour(self.ink, self.alpha))
        for (layer, unit), whole in self.texts.items():
            line, text = self.lines[layer], _fitted(whole, font, layout.across - 6 * style.scale)
            if text and layout.has((layer, unit)) and layout.has_line(layer, line):
                tile = layout.tile(layer, unit)
                width, height = width_of(text, font) + 2, LINE * style.scale
                left = min(max(tile.center().x() - width / 2, area.left()), area.right() - width)
                top = tile.top() - 3 - height if line < 0 else tile.bottom() + 2 + line * height
                box = QRectF(left, top, width, height)
                painter.fillRect(box, style.colour(PAPER, 0.75))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, isolated(text))


def _fitted(text: str, font: QFont, room: float) -> str:
    """A name may be cut short. A reading may lose its symbol, or else is left out."""
    if not (reading := _READING.fullmatch(text)):
        return shortened(text, font, room)
    forms = text, reading.expand(r"\g<symbol>: \g<number>"), reading["number"]
    return next((each for each in forms if width_of(each, font) <= room), "")


class WireTags(NetworkMark):
    """Numbers on wires, the most needed first. One with no clear place is left out."""

    texts: Mapping[Part, tuple[str, str]]  # with their inks
    crossing: bool = False  # the wires cross in their middles, so that is no place for a number

    def paint(self, painter: QPainter, view: View) -> None:
        layout, style = layout_of(self.widths, view), view.style
        font, height = style.font(11.6), _TAG_HEIGHT * style.scale
        painter.setFont(font)
        taken = [*layout.tiles, *layout.caption_zones]
        for weight, (text, ink) in self.texts.items():
            if not layout.has(weight):
                continue
            box = QRectF(0, 0, width_of(text, font) + 10 * style.scale, height)
            for x, y in bezier(layout.wire(weight), _TAG_PLACES[1:] if self.crossing else _TAG_PLACES)[0].tolist():
                box.moveCenter(QPointF(x, y))
                if not any(map(box.intersects, taken)):
                    taken.append(QRectF(box))
                    painter.setPen(style.pen(ink, 1, 0.7 * self.alpha))
                    painter.setBrush(style.colour(PAPER))
                    painter.drawRoundedRect(box, height / 2, height / 2)
                    painter.setPen(style.colour(ink, self.alpha))
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, isolated(text))
                    break


class Tip(Mark):
    """Words beside the pointer."""

    at: QPointF
    text: str

    def paint(self, painter: QPainter, view: View) -> None:
        style, area, font = view.style, view.area, view.style.font(12)
        text = shortened(self.text, font, area.width() - 14 * style.scale)
        width, height = width_of(text, font) + 14 * style.scale, 22 * style.scale
        left = min(max(self.at.x() - width / 2, area.left()), area.right() - width)
        below = self.at.y() + height
        box = QRectF(left, below if below + height <= area.bottom() else self.at.y() - 1.5 * height, width, height)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(style.colour(TEXT))
        painter.drawRoundedRect(box, 5, 5)
        painter.setFont(font)
        painter.setPen(style.colour(PAPER))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
