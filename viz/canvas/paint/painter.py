"""Paints a whole plot, with its title, legend and axes, on any QPainter: a canvas, an image, an SVG or a PDF."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from PyQt6.QtCore import QRectF, QSizeF, Qt
from PyQt6.QtGui import QImage, QPainter

from viz.canvas.marks.ground import always_in_space
from viz.canvas.paint.axes import draw_axes, left_margin
from viz.canvas.paint.card import PAD, card_of, draw_note, draw_paper, draw_words, note_beside_heading, note_on_plot
from viz.canvas.paint.view import Ranges, Staged, View
from viz.canvas.plot import Axis, Camera, Mark, Plot
from viz.canvas.style import Style

_WIDEST_MARGIN = 0.085  # of an axis, beyond its data
_BLEED = QSizeF(2, 2)  # at 125% or 150%, a card ends part of the way through one of the screen's pixels


def area_of(rect: QRectF, plot: Plot, style: Style) -> QRectF:
    """The part of a plot's rectangle that lies inside its axes. It does not depend on the numbers shown."""
    card, unit = card_of(plot, rect, style), style.scale
    bottom = card.foot + (43 if plot.x.shown else PAD) * unit
    inner = rect.adjusted(left_margin(plot.y, style), card.head, -(PAD + 2) * unit, -bottom)
    return QRectF(round(inner.left()), round(inner.top()), max(round(inner.width()), 8), max(round(inner.height()), 8))


def home_ranges(plot: Plot, area: QRectF, lift: float = 0.0) -> Ranges:
    """What the plot shows until the user pans or zooms. `lift` is how far it has been tilted into 3-D."""
    (left, right), (bottom, top) = _limits(plot.x), _limits(plot.y)
    if plot.equal:
        per_pixel = max((right - left) / area.width(), (top - bottom) / area.height())
        across, up = right - left, top - bottom
        if plot.square_floor:
            across = up = max(across, up)
        width = (1 - lift) * per_pixel * area.width() + lift * across
        height = (1 - lift) * per_pixel * area.height() + lift * up
        of_data = plot.data is not None or plot.locked_data
        return *_widened(left, right, width, of_data), *_widened(bottom, top, height, of_data)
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

    def view(
        self,
        rect: QRectF,
        plot: Plot,
        style: Style,
        ranges: Ranges | None = None,
        camera: Camera | None = None,
        lift: float = 1.0,
        **options: Any,
    ) -> View:
        """A camera tilts a plot that can be tilted, by the share `lift`. `options` are View's."""
        if always_in_space(plot):
            camera, lift = camera or plot.camera, 1.0
        if camera is None or plot.z is None:
            lift = 0.0
        area, logs = area_of(rect, plot, style), (plot.x.log, plot.y.log)
        flat = View(area, ranges or home_ranges(plot, area, lift), logs, style, self._caches, **options)
        if camera is None or not lift:
            return flat
        from viz.canvas.space.painter import space_view

        card = card_of(plot, rect, style)
        return space_view(flat, rect.adjusted(0, card.head, 0, -card.foot), plot, camera, lift, **options)

    def paint(self, painter: QPainter, rect: QRectF, plot: Plot, view: View, extras: Sequence[Mark] = ()) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _paint_surround(painter, rect, plot, view)
        note = _note_box(rect, plot, view)
        if note:
            view.labels.keep_clear(note)
        paint_marks(painter, view, (*plot.marks, *extras))
        if note:
            draw_note(painter, note, plot.note, view)
        painter.restore()
        for key in self._caches.keys() - view.used:
            del self._caches[key]


def paint_marks(painter: QPainter, view: View, marks: Sequence[Mark], labelled: bool = True) -> None:
    painter.save()
    painter.setClipRect(
        view.area.toRect(),
        Qt.ClipOperation.IntersectClip if painter.hasClipping() else Qt.ClipOperation.ReplaceClip,
    )
    with np.errstate(all="ignore"):
        for flattened, some in groupby(marks, view.flattens or (lambda mark: False)):
            (_draw_as_image if flattened else _draw_each)(painter, view, some)
    if labelled:
        view.labels.draw_waiting(painter)
    painter.restore()


def _draw_each(painter: QPainter, view: View, marks: Iterable[Mark]) -> None:
    for mark in marks:
        _clear_brush(painter)
        view.draw(painter, mark)


def _draw_as_image(painter: QPainter, view: View, marks: Iterable[Mark]) -> None:
    image = view.blank_image()
    view.draw_on(image, lambda layer: _draw_each(layer, view, marks))
    _clear_brush(painter)
    painter.drawImage(QRectF(view.area.topLeft(), image.deviceIndependentSize()), image)


def _clear_brush(painter: QPainter) -> None:
    """In a PDF, an image is as faint as the brush that is in hand."""
    painter.setBrush(Qt.BrushStyle.NoBrush)


def _note_box(rect: QRectF, plot: Plot, view: View) -> QRectF | None:
    if not plot.note:
        return None
    return note_beside_heading(rect, plot, view.style) or note_on_plot(plot, view)


def _paint_surround(painter: QPainter, rect: QRectF, plot: Plot, view: View) -> None:
    """The card and the axes. While the axes change, it is only the card that holds still."""
    words = rect, view.style, view.pixel_ratio, plot.title, plot.legend, plot.undrawn, plot.hint, plot.hint_hidden

    def draw_card(painter: QPainter) -> None:
        if view.live:
            _draw_desk(painter, rect, view.style)
        if not view.bare:
            draw_paper(painter, rect, view.style)
        draw_words(painter, rect, plot, view.style)

    def draw_all(onto: QPainter) -> None:
        if view.sliding or onto is painter:  # the axes have just changed, and may again
            _paint_opaque(onto, rect, view, "card", words, draw_card)
        else:
            draw_card(onto)
        if isinstance(view, Staged):
            view.draw_backdrop(onto, plot)
        else:
            draw_axes(onto, rect, plot, view)

    backdrop = view.backdrop() if isinstance(view, Staged) else view.identity
    axes = [axis._replace(low=0, high=0) for axis in (plot.x, plot.y)]  # the ranges that count are the view's
    _paint_opaque(painter, rect, view, "surround", (words, backdrop, axes), draw_all)


def _paint_opaque(
    painter: QPainter, rect: QRectF, view: View, key: str, content: object, draw: Callable[[QPainter], None]
) -> None:
    """On screen it comes from an image, once it has held still for a frame."""
    kept = view.cache(key)
    if not view.live or kept.get("content") != content:
        kept.update(content=content, image=None)
        draw(painter)
        return
    if kept["image"] is None:
        size = ((rect.size() + _BLEED) * view.pixel_ratio).toSize()
        image = kept["image"] = QImage(size, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(view.pixel_ratio)
        image.fill(view.style.colour("desk"))
        with QPainter(image) as layer:
            layer.setRenderHint(QPainter.RenderHint.Antialiasing)
            layer.translate(-rect.topLeft())
            draw(layer)
    painter.drawImage(rect.topLeft(), kept["image"])


def _draw_desk(painter: QPainter, rect: QRectF, style: Style) -> None:
    """Behind the corners and edges, which the card covers only in part, and which nothing else paints."""
    whole, reach = rect.adjusted(-2, -2, 2, 2).toRect(), round(14 * style.scale)
    across, down = whole.width() - 5, whole.height() - reach
    for cut in ((0, 0, 0, -down), (0, down, 0, 0), (0, 0, -across, 0), (across, 0, 0, 0)):
        painter.fillRect(whole.adjusted(*cut), style.colour("desk"))
