"""Paints a whole plot, with its title, legend and axes, on any QPainter: a canvas, an image, an SVG or a PDF."""

import math
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from PyQt6.QtCore import QLineF, QRectF, Qt
from PyQt6.QtGui import QFontMetricsF, QImage, QPainter

from viz.canvas.paint.drawing import draw_marker
from viz.canvas.paint.ticks import Ticks, ticks
from viz.canvas.paint.view import Ranges, View
from viz.canvas.plot import Axis, Key, Mark, Plot
from viz.canvas.style import MUTED, PAPER, TEXT, Style

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter
_PAD, _TITLE, _LEGEND = 14, 36, 20
_WIDEST_MARGIN = 0.085  # of an axis, beyond its data


def area_of(rect: QRectF, plot: Plot, style: Style) -> QRectF:
    """The part of a plot's rectangle that lies inside its axes. It does not depend on the numbers shown."""
    left = _PAD
    if plot.y.shown:
        left = min(30 + 7 * max(map(len, plot.y.names)), 130) if plot.y.names else 50
        left += 14 if plot.y.label else 0
    top = _TITLE + (_LEGEND if plot.legend else 0) + 2
    bottom = 44 if plot.x.shown else _PAD
    inner = rect.adjusted(*(style.scale * side for side in (left, top, -_PAD - 2, -bottom)))
    return QRectF(round(inner.left()), round(inner.top()), max(round(inner.width()), 8), max(round(inner.height()), 8))


def home_ranges(plot: Plot, area: QRectF) -> Ranges:
    """What the plot shows until the user pans or zooms."""
    (left, right), (bottom, top) = _limits(plot.x), _limits(plot.y)
    if plot.equal:
        per_pixel = max((right - left) / area.width(), (top - bottom) / area.height())
        across = _widened(left, right, per_pixel * area.width(), of_data=plot.data is not None)
        return *across, *_widened(bottom, top, per_pixel * area.height(), of_data=plot.data is not None)
    return left, right, bottom, top


def _widened(low: float, high: float, span: float, of_data: bool) -> tuple[float, float]:
    """About its middle. But a column with no negative values is given no more room below 0 than its margin."""
    start = (low + high - span) / 2
    if of_data and low >= -_WIDEST_MARGIN * (high - low):
        start = max(start, min(low, 0.0))
    return start, start + span


def _limits(axis: Axis) -> tuple[float, float]:
    low, high = (
        math.log10(max(end, 1e-300)) if axis.log else max(min(end, 1e300), -1e300) for end in (axis.low, axis.high)
    )
    least = 1e-13 * max(abs(low), abs(high)) or 1.0
    return (low, high) if high - low >= least or high > low == 0 else (low - least, high + least)


class PlotPainter:
    """Keeps the caches for one plot. Use one for each plot, for as many frames as there are."""

    def __init__(self) -> None:
        self._caches: dict[Hashable, Any] = {}

    def view(self, rect: QRectF, plot: Plot, style: Style, ranges: Ranges | None = None, **options: Any) -> View:
        """`options` are View's pixel_ratio, vector and live."""
        area = area_of(rect, plot, style)
        return View(area, ranges or home_ranges(plot, area), (plot.x.log, plot.y.log), style, self._caches, **options)

    def paint(self, painter: QPainter, rect: QRectF, plot: Plot, view: View, extras: Sequence[Mark] = ()) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _paint_surround(painter, rect, plot, view)
        _draw_note(painter, rect, plot, view.style)
        painter.setClipRect(
            view.area.toRect(),
            Qt.ClipOperation.IntersectClip if painter.hasClipping() else Qt.ClipOperation.ReplaceClip,
        )
        with np.errstate(all="ignore"):
            for mark in (*plot.marks, *extras):
                mark.paint(painter, view)
        view.labels.draw_waiting(painter)
        painter.restore()
        for key in self._caches.keys() - view.used:
            del self._caches[key]


def _paint_surround(painter: QPainter, rect: QRectF, plot: Plot, view: View) -> None:
    """On screen it comes from an image, once it has held still for a frame."""
    kept, content = view.cache("surround"), (view.identity, rect, plot.x, plot.y, plot.title, plot.legend)
    if not view.live or kept.get("content") != content:
        kept.update(content=content, image=None)
        _draw_surround(painter, rect, plot, view)
        return
    if kept["image"] is None:
        image = kept["image"] = QImage((rect.size() * view.pixel_ratio).toSize(), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(view.pixel_ratio)
        with QPainter(image) as layer:
            layer.setRenderHint(QPainter.RenderHint.Antialiasing)
            layer.translate(-rect.topLeft())
            _draw_surround(layer, rect, plot, view)
    painter.drawImage(rect.topLeft(), kept["image"])


def _draw_surround(painter: QPainter, rect: QRectF, plot: Plot, view: View) -> None:
    style, area = view.style, view.area
    for top in (rect.top(), rect.bottom() - 12 * style.scale) if view.live else ():  # behind the corners
        painter.fillRect(QRectF(rect.left(), top, rect.width(), 12 * style.scale), style.colour("desk"))
    _draw_card(painter, rect, style)
    across = _ticks(plot.x, view.ranges[:2], area.width() / 56 / style.scale)
    up = _ticks(plot.y, view.ranges[2:], area.height() / (34 if plot.small else 40) / style.scale)
    _draw_axes(painter, rect, plot, view, across, up)
    _draw_legend(painter, rect, plot.legend, style)
    row = _heading_row(rect, style)
    painter.setFont(style.font(14, bold=True))
    painter.setPen(style.colour(TEXT))
    title = _elided(painter, plot.title, row.width())
    painter.drawText(row, _LEFT, plot.brief if plot.brief and title != plot.title else title)


def _ticks(axis: Axis, span: tuple[float, float], room: float) -> Ticks:
    found = ticks(axis, *span, max(3, int(room)))
    return found if len(found.values) > 1 else ticks(axis, *span, 5)  # one tick gives no scale


def _draw_card(painter: QPainter, rect: QRectF, style: Style) -> None:
    """A rounded rectangle. Only its ends are smoothed, since a plain fill is many times quicker."""
    card, radius = rect.adjusted(0.5, 0.5, -0.5, -0.5), 9 * style.scale
    reach = 2 * radius + 2
    painter.setPen(style.pen("edge", 1 / style.scale))
    painter.setBrush(style.colour(PAPER))
    painter.drawRoundedRect(QRectF(card.left(), card.top(), card.width(), reach), radius, radius)
    painter.drawRoundedRect(QRectF(card.left(), card.bottom() - reach, card.width(), reach), radius, radius)
    middle = rect.adjusted(0, round(radius) + 1, 0, -round(radius) - 1).toRect()
    painter.fillRect(middle, style.colour("edge"))
    painter.fillRect(middle.adjusted(1, 0, -1, 0), style.colour(PAPER))


def _elided(painter: QPainter, text: str, width: float) -> str:
    return QFontMetricsF(painter.font()).elidedText(text, Qt.TextElideMode.ElideRight, width)


def _heading_row(rect: QRectF, style: Style) -> QRectF:
    pad = _PAD * style.scale
    return QRectF(rect.left() + pad, rect.top() + 6 * style.scale, rect.width() - 2 * pad, 28 * style.scale)


def _draw_note(painter: QPainter, rect: QRectF, plot: Plot, style: Style) -> None:
    if plot.note:
        row = _heading_row(rect, style)
        room = row.width() - QFontMetricsF(style.font(14, bold=True)).horizontalAdvance(plot.title) - 8 * style.scale
        painter.setFont(style.font(12))
        painter.setPen(style.colour(MUTED))
        note = _elided(painter, plot.note, room)
        painter.drawText(row, _RIGHT, note if len(note) > 12 or note == plot.note else "")


def legend_boxes(rect: QRectF, legend: Sequence[Key], style: Style) -> list[tuple[Key, QRectF]]:
    """The keys that there is room for, each with the box of its symbol and text. Runs' names are never cut."""
    unit, metrics = style.scale, QFontMetricsF(style.font(11.6))
    x, y, end = rect.left() + _PAD * unit, rect.top() + (_TITLE - 4) * unit, rect.right() - _PAD * unit
    room = end - x - (28 * len(legend) - 10) * unit
    if sum(metrics.horizontalAdvance(key.text) + 1 for key in legend) > room:
        legend = [key._replace(text=key.brief or key.text) for key in legend]
    widths = [metrics.horizontalAdvance(key.text) + 1 for key in legend]
    longest = max(widths, default=0)
    while sum(min(width, longest) for width in widths) > room and longest > 24 * unit:
        longest -= 4
    boxes = []
    for key, width in zip(legend, widths, strict=True):
        box = QRectF(x, y, 18 * unit + (min(width, longest) if key.run is None else width), 20 * unit)
        if box.right() > end + 1:
            break
        boxes.append((key, box))
        x = box.right() + 10 * unit
    return boxes


def _draw_legend(painter: QPainter, rect: QRectF, legend: Sequence[Key], style: Style) -> None:
    unit = style.scale
    painter.setFont(style.font(11.6))
    for key, box in legend_boxes(rect, legend, style):
        x, y, width = box.left(), box.center().y(), box.width() - 18 * unit
        if key.symbol in ("line", "dashed"):
            painter.setPen(style.pen(key.ink, 2 if key.symbol == "line" else 1.1, dashed=key.symbol == "dashed"))
            painter.drawLine(QLineF(x, y, x + 14 * unit, y))
        else:
            draw_marker(painter, style, x + 8 * unit, y, key.symbol, 9, key.ink, rim=None)
        painter.setPen(style.colour(MUTED))
        painter.drawText(
            QRectF(x + 18 * unit, y - 10 * unit, width + 2, 20 * unit),
            _LEFT,
            _elided(painter, key.text, width),
        )


def _draw_axes(painter: QPainter, rect: QRectF, plot: Plot, view: View, across: Ticks, up: Ticks) -> None:
    style, area, unit = view.style, view.area, view.style.scale
    xs, ys = view.across(across.values).tolist(), view.up(up.values).tolist()
    grid, thickness = style.colour("grid"), max(1, round(unit))
    for x in () if plot.x.names else xs:
        painter.fillRect(int(x), int(area.top()), thickness, int(area.height()), grid)
    for y in () if plot.y.names else ys:
        painter.fillRect(int(area.left()), int(y), int(area.width()), thickness, grid)
    painter.setFont(style.font(12))
    painter.setPen(style.colour(MUTED))
    slot = min(np.diff(xs), default=area.width())
    for x, label in zip(xs, across.labels, strict=True):
        box = QRectF(x - 200, area.bottom() + 3 * unit, 400, 18 * unit)
        painter.drawText(box, _CENTRE, _elided(painter, label, slot - 4) if plot.x.names else label)
    room = area.left() - rect.left() - 7 * unit
    # Long numbers in a wide font are set smaller, to stay clear of the axis's title.
    widest = max(map(QFontMetricsF(painter.font()).horizontalAdvance, up.labels), default=0)
    title_width = 18 if up.unit else 2
    if plot.y.label:
        title_width = 23
    clear = room - title_width * unit
    painter.setFont(style.font(max(int(12 * clear / widest), 9) if widest > clear > 0 and not plot.y.names else 12))
    for y, label in zip(ys, up.labels, strict=True):
        box = QRectF(rect.left(), y - 10 * unit, room, 20 * unit)
        painter.drawText(box, _RIGHT, _elided(painter, label, room - 4 * unit) if plot.y.names else label)
    painter.setFont(style.font(12))
    if plot.x.shown:
        box = QRectF(area.left(), area.bottom() + 21 * unit, area.width(), 18 * unit)
        painter.drawText(box, _CENTRE, _axis_title(painter, plot.x, across, area.width()))
    if plot.y.shown and (plot.y.label or up.unit):
        painter.save()
        painter.translate(rect.left() + (7 if plot.y.label else 2) * unit, area.bottom())
        painter.rotate(-90)
        painter.drawText(
            QRectF(0, 0, area.height(), 18 * unit), _CENTRE, _axis_title(painter, plot.y, up, area.height())
        )
        painter.restore()


def _axis_title(painter: QPainter, axis: Axis, marks: Ticks, room: float) -> str:
    unit = f"  {marks.unit}" if marks.unit else ""
    return _elided(painter, axis.label, room - QFontMetricsF(painter.font()).horizontalAdvance(unit)) + unit
