"""Which part of a plot is in view: a pyqtgraph view that pans and zooms, and decides when to paint."""

from collections.abc import Callable
from dataclasses import replace
from time import perf_counter
from typing import Any

import pyqtgraph as pg
from PyQt6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QNativeGestureEvent, QPainter, QResizeEvent, QWheelEvent

from viz.canvas.paint.painter import PlotPainter, area_of, home_ranges
from viz.canvas.paint.view import Ranges, View
from viz.canvas.plot import Axis, Plot
from viz.canvas.style import Style

_UNZOOMED = [[0.0, 1.0], [0.0, 1.0]]
_SETTLING_SECONDS = 0.12
_ZOOM_PER_NOTCH, _NOTCH = 1.35, 120


class _Sheet(pg.GraphicsWidget):
    def __init__(self, draw: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._draw = draw

    def paint(self, painter: QPainter, *_: Any) -> None:
        self._draw(painter)


class ZoomingView(pg.GraphicsView):
    panned = pyqtSignal()  # or zoomed, by the user

    def __init__(self, plot: Plot, style: Style, parent: Any = None) -> None:
        self.plot, self.look = plot, style
        # The box pans and zooms over a unit square, which stands for the plot's home ranges.
        self.box = pg.ViewBox(enableMenu=False, defaultPadding=0)
        super().__init__(parent, background=None)
        self.shown_at = self._sliding_until = 0.0
        self._plotter = PlotPainter()
        self._held: tuple[Axis, Axis, bool] | None = None
        self._by_user = False  # whether the view was panned or zoomed, and not just held still for a drag
        self._repaint = QTimer(self)
        self._repaint.setSingleShot(True)
        self._repaint.setTimerType(Qt.TimerType.PreciseTimer)
        self._repaint.timeout.connect(self.viewport().update)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)  # this class decides when to paint
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.setCentralItem(_Sheet(self._paint))
        self.addItem(self.box)
        self.box.setLimits(minXRange=1e-4, minYRange=1e-4, maxXRange=1e4, maxYRange=1e4)
        self.reset_view()
        self.box.sigRangeChangedManually.connect(self._on_panned)

    def _paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def _is_streaming(self) -> bool:
        return perf_counter() - self.shown_at < 0.04

    def _update_soon(self, began: float = 0.0) -> None:
        """While frames are streaming in, the next one will do, and a paint of our own would only delay it."""
        if not self._repaint.isActive():
            self._repaint.start(25 if self._is_streaming() else max(0, 14 - int(1000 * (perf_counter() - began))))

    def view(self, **options: Any) -> View:
        rect, plot = QRectF(self.rect()), self.plot
        framed = replace(plot, x=self._held[0], y=self._held[1], equal=self._held[2]) if self._held else plot
        left, right, bottom, top = home_ranges(framed, area_of(rect, plot, self.look), options.get("lift", 0))
        (x0, x1), (y0, y1) = self.box.viewRange()
        width, height = right - left, top - bottom
        ranges = left + x0 * width, left + x1 * width, bottom + y0 * height, bottom + y1 * height
        if not (ranges[0] < ranges[1] and ranges[2] < ranges[3]):  # zoomed in past the last digit
            ranges = left, right, bottom, top
        return self._plotter.view(rect, plot, self.look, ranges, **options)

    def hold_view(self) -> None:
        """Keep these axes, whatever later frames ask for, until the view is released or reset."""
        self._held = self._held or self._framing()

    def release_view(self) -> None:
        """Follow the frames again, unless the user has chosen what to look at."""
        if not self._by_user:
            self._held = None

    def reset_view(self) -> None:
        self._held, self._by_user = None, False
        self.box.setRange(xRange=(0, 1), yRange=(0, 1), padding=0)
        self.viewport().update()

    def zoom(self) -> Ranges | None:
        """What the user has brought into view, unless that is what the plot itself asks for."""
        at_home = self.box.viewRange() == _UNZOOMED and self._held in (None, self._framing())
        return self.view().ranges if self._by_user and not at_home else None

    def set_zoom(self, ranges: Ranges) -> None:
        self.reset_view()
        x, y = (
            axis._replace(low=10**low if axis.log else low, high=10**high if axis.log else high)
            for axis, (low, high) in ((self.plot.x, ranges[:2]), (self.plot.y, ranges[2:]))
        )
        self._held, self._by_user = (x, y, self.plot.equal), True

    def _framing(self) -> tuple[Axis, Axis, bool]:
        return self.plot.x, self.plot.y, self.plot.equal

    def _zoom_by(self, factor: float, at: QPointF) -> None:
        """What is at that pixel stays there."""
        view, ((left, right), (bottom, top)) = self.view(), self.box.viewRange()
        if factor > 0 and factor != 1 and view.area.contains(at):
            across, up = self._shares_at(at, view)
            still = QPointF(left + (right - left) * across, bottom + (top - bottom) * up)
            self.box.scaleBy((1 / factor, 1 / factor), still)
            self._on_panned()

    def _shares_at(self, at: QPointF, view: View) -> tuple[float, float]:
        """How far along each axis a pixel is."""
        area = view.area
        return (at.x() - area.left()) / area.width(), (area.bottom() - at.y()) / area.height()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Only vertical movement zooms. Fingers that rest on a trackpad send events with none."""
        self._zoom_by(_ZOOM_PER_NOTCH ** (event.angleDelta().y() / _NOTCH), event.position())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            # Qt hands a pinch to the widget under the pointer with its position still in the window's coordinates.
            self._zoom_by(1 + event.value(), self.mapFromGlobal(event.globalPosition()))
            event.accept()
            return True
        return bool(super().viewportEvent(event))

    @property
    def is_sliding(self) -> bool:
        return perf_counter() < self._sliding_until

    def _keep_rough(self) -> None:
        """The view is on the move, so fine work can wait."""
        self._sliding_until = perf_counter() + _SETTLING_SECONDS

    def _on_panned(self) -> None:
        self._keep_rough()
        self._by_user = True
        self.hold_view()
        self._update_soon()
        self.panned.emit()

    def _fit_box(self) -> None:
        area = area_of(QRectF(self.rect()), self.plot, self.look)
        if not self.closed and self.box.geometry() != area:
            self.box.setGeometry(area)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._fit_box()
