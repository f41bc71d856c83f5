"""Paints a plot on screen, easing from each frame to the next."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from time import perf_counter
from typing import Any

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QPainter

from viz.canvas.paint.card import PAD
from viz.canvas.paint.direction import isolated
from viz.canvas.paint.fitting import width_of
from viz.canvas.paint.labels import Label, Labels
from viz.canvas.paint.painter import area_of
from viz.canvas.paint.view import View
from viz.canvas.plot import Mark, Plot
from viz.canvas.style import MODEL, PAPER, TEXT, Style
from viz.canvas.widget.likeness import look_alike
from viz.canvas.widget.zooming import ZoomingView

_RESET_SIZE = 11


class PlotDisplay(ZoomingView):
    def __init__(self, plot: Plot, style: Style, parent: Any = None) -> None:
        super().__init__(plot, style, parent)
        self.extras: Sequence[Mark] = ()  # drawn on top, such as a student's guess
        self.dress: Callable[[Plot], Plot] | None = None  # the last word on what is painted
        self.easing = True  # whether a change of view is animated
        self.sparing = False  # whether a plot that looks like the last is left unpainted
        self.labels: Labels | None = None  # as they were last painted, since only then are their places known
        self._earlier: dict[str, Mark] = {}
        self._ease_began = self._ease_seconds = 0.0

    def show_plot(self, plot: Plot, style: Style, ease_seconds: float = 0.0) -> None:
        if self.sparing and not self._earlier and style == self.look and look_alike(self.plot, plot):
            self.plot = plot
            return
        self._earlier = {mark.key: mark for mark in self._eased().marks if mark.key} if ease_seconds else {}
        self._ease_began, self._ease_seconds = perf_counter(), ease_seconds
        old, self.plot, self.look = self.plot, plot, style
        if any((a.label, a.log, a.names) != (b.label, b.log, b.names) for a, b in ((old.x, plot.x), (old.y, plot.y))):
            self.reset_view()
        self.setAccessibleName(plot.title)
        self._fit_box()
        self.shown_at = perf_counter()
        self._repaint.stop()
        self.viewport().update()

    def show_extras(self, marks: Sequence[Mark]) -> None:
        if marks or self.extras:
            self.extras = marks
            self.viewport().update()

    def _is_streaming(self) -> bool:
        return super()._is_streaming() and not self._earlier

    def _eased(self) -> Plot:
        share = (perf_counter() - self._ease_began) / self._ease_seconds if self._earlier else 1
        if share >= 1:
            self._earlier = {}
            return self.plot
        share = 1 - (1 - share) ** 3
        earlier = self._earlier
        marks = [mark.eased_from(earlier[mark.key], share) if mark.key in earlier else mark for mark in self.plot.marks]
        return replace(self.plot, marks=marks)

    def _paint(self, painter: QPainter) -> None:
        rect, style, began = QRectF(self.rect()), self.look, perf_counter()
        view = self.view(pixel_ratio=self.devicePixelRatioF(), live=True, sliding=began < self._sliding_until)
        plot = self.dress(self._eased()) if self.dress else self._eased()
        self._plotter.paint(painter, rect, plot, view, [*self.extras, *self._hover_marks(view)])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.labels = view.labels
        area, inset = view.area, 4 * style.scale
        if text := self._read_out(view):
            view.labels.add(Label(area.right(), area.bottom() - inset, text, TEXT, (-1, -1), bold=False))
            view.labels.draw_waiting(painter)
        if self._is_moved() and (self.underMouse() or not style.projected):  # a class has no use for the link
            text, box = self.reset_link()
            painter.fillRect(box, style.colour(PAPER))
            painter.setFont(style.font(_RESET_SIZE))
            painter.setPen(style.colour(MODEL))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, isolated(text))
        if self._earlier or view.unfinished:
            self._update_soon(began)

    def _hover_marks(self, view: View) -> list[Mark]:
        raise NotImplementedError

    def _read_out(self, view: View) -> str:
        raise NotImplementedError

    def _is_moved(self) -> bool:
        return self.zoom() is not None

    def reset_link(self) -> tuple[str, QRectF]:
        """Its words and its box, below the axes on the right."""
        rect, style, unit = QRectF(self.rect()), self.look, self.look.scale
        area, font = area_of(rect, self.plot, style), style.font(_RESET_SIZE)
        room = (area.width() - width_of(self.plot.x.title, style.font(12))) / 2
        text = "Reset view" if width_of("Reset view", font) + 8 * unit <= room else "Reset"
        width = width_of(text, font) + 4 * unit
        if self.plot.x.shown:
            return text, QRectF(area.right() - width, area.bottom() + 20 * unit, width, 18 * unit)
        return text, QRectF(area.right() - width, area.bottom(), width, (PAD - 1) * unit)
