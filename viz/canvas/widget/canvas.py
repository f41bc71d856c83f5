"""One plot on screen, and what the pointer does to it."""

import math
from typing import Any

import numpy as np
from PyQt6.QtCore import QEvent, QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QMouseEvent

from algorithms.arrays import Floats
from viz.canvas.marks.points import data_points, editable
from viz.canvas.marks.shapes import Handle, Marker
from viz.canvas.paint.card import legend_boxes
from viz.canvas.paint.view import View
from viz.canvas.plot import Mark, Plot
from viz.canvas.style import MUTED, Style
from viz.canvas.widget.display import PlotDisplay
from viz.canvas.widget.gestures import Hit, PointEditor, Stroke, Tool, handle_at, hit_at, run_at, stroke_of
from viz.engine.numbers import short, vector

CLICK_SLACK = 4


class PlotCanvas(PlotDisplay):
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
        super().__init__(plot, style, parent)
        self.tool: Tool | None = None  # takes over the left button, where the plot shows two columns
        self.editor: PointEditor | None = None
        self.asking = False
        self._stroke: Stroke | None = None
        self._pressed: QPointF | None = None
        self._pointer: QPointF | None = None
        self._hit: Hit | None = None

    def _present_hit(self) -> Hit | None:
        """The data may have changed under a pointer that has not moved."""
        hit, points = self._hit, data_points(self.plot)
        if hit is None or hit.row is None:
            return hit
        still_there = points and hit.row < len(points.x) and (points.x[hit.row], points.y[hit.row]) == tuple(hit.point)
        return hit if still_there else None

    def _read_out(self, view: View) -> str:
        hit = self._present_hit()
        if hit is None or self._stroke or self.plot.lights or not (self.plot.x.shown and self.plot.y.shown):
            return ""
        if hit.row is None and self._pointer is not None:
            if not view.area.contains(self._pointer):  # the plot has shrunk
                return ""
            place = view.place(self._pointer)  # afresh, since the axes may have moved under the pointer
            numbers = [value for value, axis in zip(place, (self.plot.x, self.plot.y), strict=True) if not axis.names]
            return vector(numbers) if len(numbers) == 2 else "".join(map(short, numbers))
        return "" if hit.row is None else f"point {hit.row + 1:,}: {vector(hit.point)}"

    def _hover_marks(self, view: View) -> list[Mark]:
        if self._pointer is None or self._stroke or self.asking:
            return []
        if not self._tool_applies() and (handle := handle_at(self.plot, view, self._pointer)):
            return [] if handle.along else [Marker(handle.at, 30, "ring", ink=MUTED, alpha=0.6)]
        hit = self._present_hit()
        return [Marker(hit.point, 20, "ring", ink=MUTED)] if hit and hit.row is not None else []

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
        """The pixels that the keys go through: the plot's own stops, its handles, and the points in order.

        In a grid, they are its cells, row by row from the top.
        """
        view, points = self.view(), data_points(self.plot)
        places = [*self.plot.stops, *(mark.at for mark in self.plot.marks if isinstance(mark, Handle))]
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

    def enterEvent(self, event: QEvent) -> None:
        self.viewport().update()  # while presenting, the reset link comes and goes with the pointer
        super().enterEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.viewport().update()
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
