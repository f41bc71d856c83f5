"""The body of a network's diagram: its wires, a map in each unit, and the headings with their buttons."""

from collections.abc import Callable, Sequence
from dataclasses import field
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtCore import QLineF, QRectF, Qt
from PyQt6.QtGui import QImage, QPainter, QPainterPath

from algorithms.arrays import Floats
from viz.canvas.paint.fitting import width_of
from viz.canvas.paint.network_layout import MOST_DRAWN, Button, NetworkLayout, Part, layout_of
from viz.canvas.paint.view import View
from viz.canvas.paint.wires import DOT, GAP, WireRaster, draw_wire
from viz.canvas.plot import Changes, Key, Mark
from viz.canvas.style import MUTED, PAPER, TEXT, Style, class_ink
from viz.engine.numbers import counted

BELOW, ABOVE = class_ink(0), class_ink(1)  # zero, in wires and in maps

_STRONG = 1.2  # a weight that is drawn at half of the full width
_FINEST_MAP = 64
_SHADES = 255
_DOT_PITCH = 6  # pixels
_CENTRED = Qt.AlignmentFlag.AlignCenter


def strength_of(weights: Floats) -> Floats:
    """From 0 to 1, for drawing."""
    sizes = np.abs(weights)
    return np.fmin(sizes / (sizes + _STRONG), 1)


class NetworkMark(Mark):
    """It is laid out in pixels, and takes no notice of the plot's axes."""

    widths: tuple[int, ...]  # the units of each layer, from the inputs on


class Wires(NetworkMark):
    """Coloured by sign, dotted below 0, and wider for a larger weight, on a fixed scale so that growth is seen."""

    weights: Sequence[Floats]  # a matrix for each layer
    busy: int | None = None  # the layer whose wires are in use; the others fade
    ink: str = field(default=ABOVE, kw_only=True)
    negative_ink: str = BELOW

    def legend(self) -> list[Key]:
        return [Key("weight above 0", self.ink, brief="above 0"), Key("below 0", self.negative_ink, "dotted")]

    def strokes(self, view: View) -> Floats:
        lines = layout_of(self.widths, view).polylines
        return np.concatenate([lines[:, :-1], lines[:, 1:]], axis=2).reshape(-1, 4)

    def paint(self, painter: QPainter, view: View) -> None:
        layout, style = layout_of(self.widths, view), view.style
        counts, inks = layout.counts, (self.negative_ink, MUTED, self.ink)
        drawn = [matrix[: counts[k], : counts[k + 1]].ravel() for k, matrix in enumerate(self.weights)]
        weights = np.concatenate(drawn)
        strength = strength_of(weights)
        widest = min(max(layout.side / style.scale / 10, 2.4), 6.5)
        widths, ink_of = 0.8 + (widest - 0.8) * strength, (weights > 0).astype(np.intp) + (weights >= 0)
        faintest = 0.6 if len(weights) < 100 else 0.16
        alphas = self.alpha * (faintest + (1 - faintest) * strength)
        if self.busy is not None:
            alphas *= np.repeat([1 if k == self.busy else 0.5 for k in range(1, len(counts))], list(map(len, drawn)))
        if not view.live:
            wires = np.concatenate(layout.wires)
            for wire in alphas.argsort().tolist():
                pen = style.pen(inks[ink_of[wire]], widths[wire], round(alphas[wire], 2))
                if weights[wire] < 0:
                    pen.setDashPattern([DOT / widths[wire], GAP / widths[wire]])
                painter.setPen(pen)
                draw_wire(painter, wires[wire])
            return
        kept = view.cache("wires")
        if kept.get("for") != (layout, view.pixel_ratio):
            kept["for"] = layout, view.pixel_ratio
            kept["raster"] = WireRaster(layout.wires, view.area, view.pixel_ratio, widest * style.scale, style.scale)
        image = kept["raster"].image(style, inks, ink_of, widths * style.scale, alphas, weights < 0)
        painter.drawImage(view.area.topLeft(), image)


class UnitMaps(NetworkMark):
    """Dotted below 0, as the wires are, since the two inks are the same grey."""

    # Given n, each layer's responses from −1 to 1: a row for each unit, of n × n places from the top left.
    respond: Callable[[int], Sequence[NDArray[np.float32]]]
    output_inks: tuple[tuple[str, str], ...]  # each output's, for −1 and for 1

    def strokes(self, view: View) -> Floats:
        corners = np.array([tile.getCoords() for tile in layout_of(self.widths, view).tiles])
        return corners[:, [0, 1, 2, 1, 2, 1, 2, 3, 2, 3, 0, 3, 0, 3, 0, 1]].reshape(-1, 4)

    def paint(self, painter: QPainter, view: View) -> None:
        layout, style = layout_of(self.widths, view), view.style
        n = min(round(layout.side * view.pixel_ratio), _FINEST_MAP) if view.live else 2 * _FINEST_MAP
        responses = np.concatenate([own[:count] for own, count in zip(self.respond(n), layout.counts, strict=True)])
        responses += 1
        responses *= _SHADES / 2
        shades = responses.astype(np.uint8)
        pitch = max(3, round(_DOT_PITCH * style.scale * n / layout.side))
        for down, across in product(range(1, 1 + max(2, pitch // 3)), repeat=2):
            dots = shades.reshape(-1, n, n)[:, down::pitch, across::pitch]
            np.maximum(dots, _SHADES // 2, out=dots)
        colours = _ramp(style, BELOW, ABOVE).take(shades, mode="wrap")
        for unit, inks in enumerate(self.output_inks[: layout.counts[-1]], -layout.counts[-1]):
            colours[unit] = _ramp(style, *inks).take(shades[unit])
        atlas = QImage(colours.data, n, n * len(colours), QImage.Format.Format_RGB32)  # type: ignore[call-overload]
        painter.save()
        painter.setOpacity(self.alpha)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for place, tile in enumerate(layout.tiles):
            if view.live:
                painter.drawImage(tile, atlas, QRectF(0, place * n, n, n))
            else:  # a document would keep the whole atlas for each tile
                painter.drawImage(tile, atlas.copy(0, place * n, n, n))
        painter.restore()
        view.layer(painter, "unit frames", layout, lambda layer: _draw_frames(layer, layout, style))


def corner_radius(layout: NetworkLayout) -> float:
    return min(layout.side / 7, 7 * layout.scale)


def _draw_frames(painter: QPainter, layout: NetworkLayout, style: Style) -> None:
    radius = corner_radius(layout)
    for tile in layout.tiles:
        corners = QPainterPath()
        corners.addRect(tile)
        corners.addRoundedRect(tile, radius, radius)
        painter.fillPath(corners, style.colour(PAPER))
        painter.setPen(style.pen(MUTED, 1, 0.55))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(tile.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


@lru_cache(maxsize=32)
def _ramp(style: Style, low: str, high: str) -> NDArray[np.uint32]:
    """From one ink, through the paper's colour, to the other."""
    stops = np.array([style.colour(ink).getRgb()[:3] for ink in (low, PAPER, high)])
    places = np.linspace(-0.92, 0.92, _SHADES + 1)
    red, green, blue = (np.interp(places, (-1, 0, 1), part).round().astype(np.uint32) for part in stops.T)
    return (0xFF000000 | red << 16 | green << 8 | blue).astype(np.uint32)


class Headings(NetworkMark):
    most_layers: int

    def resized(self, button: Button) -> list[int] | None:
        """The hidden layers after a press, unless it can do nothing. A layer goes with its last unit."""
        hidden = list(self.widths[1:-1])
        if button.layer is not None:
            hidden[button.layer - 1] += button.by
            too_wide = button.by > 0 and hidden[button.layer - 1] > MOST_DRAWN
            return None if too_wide else [width for width in hidden if width]
        if button.by < 0:
            return hidden[:-1] if hidden else None
        return [*hidden, hidden[-1] if hidden else 2] if len(hidden) < self.most_layers else None

    def strokes(self, view: View) -> Floats:
        middles = [
            (button.box.center().x(), button.box.center().y()) for button in layout_of(self.widths, view).buttons
        ]
        return np.tile(np.reshape(middles, (-1, 2)), 2)

    def paint(self, painter: QPainter, view: View) -> None:
        layout = layout_of(self.widths, view)
        if layout.has_headings:
            view.layer(painter, "headings", layout, lambda layer: self._draw(layer, layout, view))

    def _draw(self, painter: QPainter, layout: NetworkLayout, view: View) -> None:
        """A picture has no buttons."""
        style, buttons = view.style, layout.buttons if view.live else []
        last, font = len(self.widths) - 1, style.font(12)
        painter.setFont(font)
        painter.setPen(style.colour(MUTED))
        painter.drawText(layout.heading(None), _CENTRED, counted(last - 1, "hidden layer"))
        for layer in range(last + 1):
            box, wordings = layout.heading(layer), self._wordings(layer, layout)
            room = box.width() - 38 * style.scale if 0 < layer < last and buttons else box.width()
            # A 1 is narrow, and should not have a longer heading than the other layers.
            text = next((text for text in wordings if width_of(text.replace("1", "8"), font) <= room), wordings[-1])
            painter.drawText(box, _CENTRED, text)
        for button in buttons:
            middle, arm = button.box.center(), button.box.width() / 4.5
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(style.colour("edge", 0.7))
            painter.drawEllipse(button.box)
            painter.setPen(style.pen(TEXT, 1.4, 0.25 if self.resized(button) is None else 1))
            painter.drawLine(QLineF(-arm, 0, arm, 0).translated(middle))
            if button.by > 0:
                painter.drawLine(QLineF(0, -arm, 0, arm).translated(middle))

    def _wordings(self, layer: int, layout: NetworkLayout) -> tuple[str, ...]:
        """The longest first."""
        width = self.widths[layer]
        if width > layout.counts[layer]:
            return f"{layout.counts[layer]} of {width:,}", f"{width:,}"
        if layer == 0:
            return "Inputs", "In"
        if layer == len(self.widths) - 1:
            return "Output" if width == 1 else "Outputs", "Out"
        return f"Layer {layer}", str(width)


class UnitAdders(NetworkMark):
    """A backing for each layer's + button, so that a card can light those alone."""

    def paint(self, painter: QPainter, view: View) -> None:
        layout = layout_of(self.widths, view)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(view.style.colour(PAPER))
        for button in layout.buttons if view.live and layout.has_headings else ():
            if button.layer is not None and button.by > 0:
                painter.drawEllipse(button.box)


class Grips(NetworkMark, kw_only=True):
    """What a hand can do to the diagram. A unit's value is its bias; an input has none."""

    describe: Callable[[Part], str]
    follow: Callable[[Part], Changes]
    value: Callable[[Part], float | None]
    set_value: Callable[[Part, float], Changes]
    set_hidden: Callable[[list[int]], Changes]

    def paint(self, painter: QPainter, view: View) -> None:
        pass
