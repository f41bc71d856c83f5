"""One plot on screen: a pyqtgraph view that pans, zooms, eases between frames and takes gestures."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from time import perf_counter
from typing import Any

import numpy as np
import pyqtgraph as pg
from PyQt6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QMouseEvent, QNativeGestureEvent, QPainter, QResizeEvent, QWheelEvent

from algorithms.arrays import Floats
from viz.canvas.marks.points import data_points, editable
from viz.canvas.marks.shapes import Handle, Marker
from viz.canvas.paint.card import PAD, legend_boxes
from viz.canvas.paint.direction import isolated
from viz.canvas.paint.fitting import width_of
from viz.canvas.paint.labels import Label
from viz.canvas.paint.painter import PlotPainter, area_of, home_ranges
from viz.canvas.paint.view import Ranges, View
from viz.canvas.plot import Axis, Mark, Plot
from viz.canvas.style import MODEL, MUTED, PAPER, TEXT, Style
from viz.canvas.widget.gestures import Hit, PointEditor, Stroke, Tool, handle_at, hit_at, run_at, stroke_of
from viz.engine.numbers import vector

_UNZOOMED = [[0.0, 1.0], [0.0, 1.0]]
CLICK_SLACK = 4
_RESET_SIZE = 11
_SETTLING_SECONDS = 0.12
_ZOOM_PER_NOTCH, _NOTCH = 1.35, 120


class _Sheet(pg.GraphicsWidget):
    def __init__(self, draw: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._draw = draw

    def paint(self, painter: QPainter, *_: Any) -> None:
        self._draw(painter)


class PlotCanvas(pg.GraphicsView):
    gesture_began = pyqtSignal()
    changed = pyqtSignal(object)  # Changes: a drag sends many, each in place of the last
    gesture_ended = pyqtSignal()
    row_hovered = pyqtSignal(object)  # a data row, or None
    place_hovered = pyqtSignal(object)  # (x, y) or None, on a plot that `lights`
    place_clicked = pyqtSignal(float, float)
    pointed = pyqtSignal(float, float)  # a click, while `asking`
    run_clicked = pyqtSignal(int)
    title_double_clicked = pyqtSignal()

    def __init__(self, plot: Plot, style: Style, parent: Any = None) -> None:
        self.plot, self.look = plot, style
        # The box pans and zooms over a unit square, which stands for the plot's home ranges.
        self.box = pg.ViewBox(enableMenu=False, defaultPadding=0)
        super().__init__(parent, background=None)
        self.extras: Sequence[Mark] = ()  # drawn on top, such as a student's guess
        self.dress: Callable[[Plot], Plot] | None = None  # the last word on what is painted
        self.tool: Tool | None = None  # takes over the left button, where the plot shows two columns
        self.editor: PointEditor | None = None
        self.asking = False
        self.easing = True  # whether a change of view is animated
        self._plotter = PlotPainter()
        self._held: tuple[Axis, Axis, bool] | None = None
        self._by_user = False  # whether the view was panned or zoomed, and not just held still for a drag
        self._earlier: dict[str, Mark] = {}
        self._ease_began = self._ease_seconds = self._sliding_until = self.shown_at = 0.0
        self._stroke: Stroke | None = None
        self._pressed: QPointF | None = None
        self._pointer: QPointF | None = None
        self._hit: Hit | None = None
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

    def show_plot(self, plot: Plot, style: Style, ease_seconds: float = 0.0) -> None:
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

    def _update_soon(self, began: float = 0.0) -> None:
        """While frames are streaming in, the next one will do, and a paint of our own would only delay it."""
        now = perf_counter()
        if not self._repaint.isActive():
            streaming = now - self.shown_at < 0.04 and not self._earlier
            self._repaint.start(25 if streaming else max(0, 14 - int(1000 * (now - began))))

    def show_extras(self, marks: Sequence[Mark]) -> None:
        if marks or self.extras:
            self.extras = marks
            self.viewport().update()

    # The view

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

    def _fit_box(self) -> None:
        area = area_of(QRectF(self.rect()), self.plot, self.look)
        if not self.closed and self.box.geometry() != area:
            self.box.setGeometry(area)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._fit_box()

    # Painting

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
        area, inset = view.area, 4 * style.scale
        if text := self._read_out(view):
            view.labels.add(Label(area.right(), area.bottom() - inset, text, TEXT, (-1, -1), bold=False))
            view.labels.draw_waiting(painter)
        if self._is_moved():
            text, box = self.reset_link()
            painter.fillRect(box, style.colour(PAPER))
            painter.setFont(style.font(_RESET_SIZE))
            painter.setPen(style.colour(MODEL))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, isolated(text))
        if self._earlier or view.unfinished:
            self._update_soon(began)

    def _read_out(self, view: View) -> str:
        hit = self._hit
        if hit is None or self._stroke or self.plot.lights or not (self.plot.x.shown and self.plot.y.shown):
            return ""
        return vector((hit.x, hit.y)) if hit.row is None else f"point {hit.row + 1:,}: {vector(hit.point)}"

    def _is_moved(self) -> bool:
        return self.zoom() is not None

    def reset_link(self) -> tuple[str, QRectF]:
        """Its words and its box, below the axes on the right."""
        rect, style, unit = QRectF(self.rect()), self.look, self.look.scale
        area, font = area_of(rect, self.plot, style), style.font(_RESET_SIZE)
        room = (area.width() - width_of(self.plot.x.label, style.font(12))) / 2
        text = "Reset view" if width_of("Reset view", font) + 8 * unit <= room else "Reset"
        width = width_of(text, font) + 4 * unit
        if self.plot.x.shown:
            return text, QRectF(area.right() - width, area.bottom() + 20 * unit, width, 18 * unit)
        return text, QRectF(area.right() - width, area.bottom(), width, (PAD - 1) * unit)

    def _hover_marks(self, view: View) -> list[Mark]:
        if self._pointer is None or self._stroke or self.asking:
            return []
        if not self._tool_applies() and (handle := handle_at(self.plot, view, self._pointer)):
            return [] if handle.along else [Marker(handle.at, 30, "ring", ink=MUTED, alpha=0.6)]
        return [Marker(self._hit.point, 20, "ring", ink=MUTED)] if self._hit and self._hit.row is not None else []

    # Gestures

    def _tool_applies(self) -> bool:
        return self.tool is not None and self.plot.data is not None and None not in self.plot.data.columns

    def _over_reset(self, at: QPointF) -> bool:
        return self._is_moved() and self.reset_link()[1].contains(at)

    def _edits_points(self) -> bool:
        return self.editor is not None and editable(self.plot) and not self.asking

    def _stroke_from(self, at: QPointF, view: View) -> Stroke | None:
        """What a drag from there would move: the model, or else a point. With neither, it pans."""
        if self.asking:
            return None
        if handle := handle_at(self.plot, view, at):
            return stroke_of(handle, view, at)
        hit = hit_at(self.plot, view, at)
        if self.editor and self.plot.data and hit.row is not None:
            return self.editor.move(self.plot.data, hit)
        return None

    def stops(self) -> Floats:
        """The pixels that the keys go through: the plot's own stops, what can be removed, and the points in order.

        In a grid, they are its cells, row by row from the top.
        """
        view, points = self.view(), data_points(self.plot)
        places = [*self.plot.stops, *(mark.at for mark in self.plot.marks if isinstance(mark, Handle) and mark.remove)]
        if self.plot.lights:
            across, up = (np.arange(len(axis.names)) + 0.3 for axis in (self.plot.x, self.plot.y))  # clear of a count
            places = [(x, y) for y in up[::-1] for x in across]
        rows = np.column_stack([points.x, points.y]) if points else np.empty((0, 2))
        pixels = view.pixels(np.vstack([np.array(places).reshape(-1, 2), rows]))
        return pixels[view.inside(pixels, 0)]

    @property
    def dragging(self) -> bool:
        return self._stroke is not None

    def pick_up(self, at: QPointF) -> None:
        """Begin to drag what is there, if anything."""
        self._stroke = self._stroke_from(at, self.view())
        if self._stroke:
            self.gesture_began.emit()

    def put_down(self) -> None:
        if self._stroke:
            self._stroke = None
            self.gesture_ended.emit()

    def add_point(self, at: QPointF) -> None:
        if self.editor and self.plot.data and self._edits_points():
            self._send(self.editor.add(self.plot.data, hit_at(self.plot, self.view(), at, reach=math.inf)))

    def _run_at(self, at: QPointF, view: View) -> int | None:
        if view.area.contains(at):
            return run_at(self.plot, view, at)
        keys = legend_boxes(QRectF(self.rect()), self.plot, self.look)
        return next((key.run for key, box in keys if box.contains(at)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, view = event.position(), self.view()
        if event.button() == Qt.MouseButton.LeftButton:
            if self._over_reset(at):
                self.reset_view()
                return
            if not view.area.contains(at):
                self._choose_run(at)
                return
            if self.tool and self.plot.data and self._tool_applies() and not self.asking:
                hit = hit_at(self.plot, view, at)
                self.gesture_began.emit()
                self._stroke = self.tool(self.plot.data, hit)
                self._send(self._stroke(hit))
                return
            self._pressed = at
            if self._stroke_from(at, view):
                return
        if event.button() != Qt.MouseButton.RightButton:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, view = event.position(), self.view()
        if self._pressed and not self._stroke and not self.asking:
            if (at - self._pressed).manhattanLength() < CLICK_SLACK:
                return
            self.pick_up(self._pressed)
            self._pressed = None
        if self._stroke:
            area = view.area
            inside = QPointF(min(max(at.x(), area.left()), area.right()), min(max(at.y(), area.top()), area.bottom()))
            self._send(self._stroke(hit_at(self.plot, view, inside)))
            return
        self._hover(None if event.buttons() else at, view)
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if self._stroke:
            self.put_down()
            self._hover(event.position(), self.view())
            return
        super().mouseReleaseEvent(event)
        if pressed is not None and (event.position() - pressed).manhattanLength() < CLICK_SLACK:
            self.click(pressed, shifted=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def click(self, pressed: QPointF, shifted: bool) -> None:
        plot, hit = self.plot, hit_at(self.plot, self.view(), pressed)
        if self.asking:
            self.pointed.emit(hit.x, hit.y)
        elif shifted and self._edits_points():
            self.add_point(pressed)
        elif plot.lights:
            self.place_clicked.emit(hit.x, hit.y)
        elif plot.on_point and hit.row is not None:
            self._send(plot.on_point(hit.row))
        elif plot.on_click and (changes := plot.on_click(hit.x, hit.y)):
            self._send(changes)
        else:
            self._choose_run(pressed)

    def _choose_run(self, at: QPointF) -> None:
        run = self._run_at(at, self.view()) if self.plot.run is None else self.plot.run
        if run is not None:
            self.run_clicked.emit(run)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        at, view, plot = event.position(), self.view(), self.plot
        handle = handle_at(plot, view, at)
        if at.y() < view.area.top():
            self.title_double_clicked.emit()
        elif self._tool_applies() or self.asking or plot.on_click:
            self.mousePressEvent(event)
        elif not view.area.contains(at):
            self.reset_view()
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            return  # its first click has added a point
        elif handle and not handle.along:
            self._send(handle.remove)
        elif plot.on_double_click:
            self._send(plot.on_double_click(*view.place(at)))
        elif not self._edits_points():
            self.reset_view()
        elif not plot.on_point or hit_at(plot, view, at).row is None:  # or else its first click has picked that point
            self.add_point(at)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None, self.view())
        super().leaveEvent(event)

    def _send(self, changes: object) -> None:
        if changes:
            self.changed.emit(changes)

    def _hover(self, at: QPointF | None, view: View) -> None:
        old_row, old_pointer = self._hit and self._hit.row, self._pointer
        self._pointer = at if at is not None and view.area.contains(at) else None
        self._hit = None if self._pointer is None else hit_at(self.plot, view, self._pointer)
        row = self._hit and self._hit.row
        self.viewport().setCursor(Qt.CursorShape.ArrowCursor if at is None else self._cursor_at(at, view, row))
        if self._pointer is not None or old_pointer is not None:
            self._update_soon()
        if self.plot.lights:
            self.place_hovered.emit(self._hit and (self._hit.x, self._hit.y))
        if row != old_row:
            self.row_hovered.emit(row)

    def _cursor_at(self, at: QPointF, view: View, row: int | None) -> Qt.CursorShape:
        if self._over_reset(at):
            return Qt.CursorShape.PointingHandCursor
        if view.area.contains(at):
            if self.asking or self._tool_applies():
                return Qt.CursorShape.CrossCursor
            if handle_at(self.plot, view, at) or (row is not None and self._edits_points()):
                return Qt.CursorShape.OpenHandCursor
        return Qt.CursorShape.ArrowCursor if self._run_at(at, view) is None else Qt.CursorShape.PointingHandCursor
