"""A plot on screen that can be tilted into 3-D, or always is. There, a drag turns it."""

import math
from dataclasses import replace
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np
from PyQt6.QtCore import QPointF, QRectF, QSizeF, Qt, pyqtSignal
from PyQt6.QtGui import QMouseEvent, QPainter

from viz.canvas.marks.ground import Ground, always_in_space, as_tilted, can_tilt, ground_of
from viz.canvas.paint.painter import area_of
from viz.canvas.paint.view import Staged, View
from viz.canvas.plot import Camera, Plot
from viz.canvas.style import MODEL, MUTED, PAPER, Style
from viz.canvas.widget.canvas import CLICK_SLACK, PlotCanvas
from viz.engine.numbers import short, vector

if TYPE_CHECKING:
    from viz.canvas.space.view import SpaceView

_TILT_SECONDS, _TURN_SECONDS = 0.8, 0.2
_SWITCH = QSizeF(76, 22)
_LOWEST, _HIGHEST = 2, 90  # elevations
_DEGREES_PER_PIXEL = 0.45


class _Pose(NamedTuple):
    turn: float
    elevation: float
    lift: float


class SpaceCanvas(PlotCanvas):
    aimed = pyqtSignal()  # the user has tilted, flattened or turned it

    def __init__(self, plot: Plot, style: Style, parent: Any = None) -> None:
        self.tilted = False
        self.camera: Camera | None = None  # None for the plot's own
        self._given = plot
        self._glide: tuple[_Pose, float, float] | None = None  # from where, since when, and for how long
        self._grip: QPointF | None = None  # where the drag that is turning it has got to
        super().__init__(plot, style, parent)

    @property
    def in_space(self) -> bool:
        return self.tilted or always_in_space(self._given)

    def show_plot(self, plot: Plot, style: Style, ease_seconds: float = 0.0) -> None:
        if self.dragging and self.tilted and (ground := ground_of(self.plot)):
            # Only the start moves. Contours that followed it would have the surface made afresh, and rough.
            plot = replace(plot, marks=[ground if isinstance(mark, Ground) else mark for mark in plot.marks])
        self._given = plot
        super().show_plot(as_tilted(plot) if self.in_space else plot, style, ease_seconds)

    # The camera

    def aim(self, tilted: bool, camera: Camera | None, eased: bool = False) -> None:
        tilted = tilted and can_tilt(self._given)
        if (tilted, camera) == (self.tilted, self.camera):
            return
        tilting, before = tilted != self.tilted, self._pose()
        self._glide = (before, perf_counter(), _TILT_SECONDS if tilting else _TURN_SECONDS) if eased else None
        self.tilted, self.camera = tilted, camera
        self._keep_rough()
        if tilting:
            self.show_plot(self._given, self.look)
        else:
            self._update_soon()

    def switch(self, eased: bool = True) -> None:
        """From flat to tilted, or back."""
        self.aim(not self.tilted, self.camera, eased)
        self.aimed.emit()

    def turn_by(self, round_by: float, up_by: float, eased: bool = False) -> None:
        turn, elevation = self.camera or self.plot.camera
        elevation = min(max(elevation + up_by, _LOWEST), _HIGHEST)
        self.aim(self.tilted, Camera(math.remainder(turn + round_by, 360), elevation), eased)
        self.aimed.emit()

    def _pose(self) -> _Pose:
        goal = _Pose(*(self.camera or self.plot.camera), float(self.in_space))
        if self._glide is None:
            return goal
        start, began, seconds = self._glide
        share = (perf_counter() - began) / seconds
        if share >= 1:
            return goal
        # A key that is held down starts each turn from the last, which must not stop to gather speed.
        share = share * share * (3 - 2 * share) if seconds == _TILT_SECONDS else 1 - (1 - share) ** 2
        start = start._replace(turn=goal.turn - math.remainder(goal.turn - start.turn, 360))
        return _Pose(*(old + share * (new - old) for old, new in zip(start, goal, strict=True)))

    def view(self, **options: Any) -> View:
        turn, elevation, lift = self._pose()
        switch = self.switch_box() if can_tilt(self.plot) else None
        return super().view(camera=Camera(turn, elevation), lift=lift, switch=switch, **options)

    def _space(self, view: View) -> "SpaceView | None":
        return cast("SpaceView", view) if isinstance(view, Staged) else None

    def hold_view(self) -> None:
        """A plot's own camera may follow the start, which must not turn it under the hand."""
        super().hold_view()
        if self.in_space and self.camera is None:
            self.camera = self.plot.camera
            self.aimed.emit()

    def reset_view(self) -> None:
        super().reset_view()
        if self.camera:
            self.aim(self.tilted, None)
            self.aimed.emit()

    def _is_moved(self) -> bool:
        return super()._is_moved() or (self.in_space and self.camera not in (None, self.plot.camera))

    def _shares_at(self, at: QPointF, view: View) -> tuple[float, float]:
        if space := self._space(view):
            across, up = space.on_floor(np.array([space.place(at)]))[0] + 0.5
            return across, up
        return super()._shares_at(at, view)

    # Painting

    def switch_box(self) -> QRectF:
        area, unit = area_of(QRectF(self.rect()), self.plot, self.look), self.look.scale
        size = _SWITCH * unit
        return QRectF(QPointF(area.right() - size.width() - 4 * unit, area.top() + 4 * unit), size)

    def _paint(self, painter: QPainter) -> None:
        began = perf_counter()
        if self._glide and began > self._glide[1] + self._glide[2]:
            self._glide = None
        if self._glide:
            self._keep_rough()
        super()._paint(painter)
        if can_tilt(self.plot):
            self._draw_switch(painter)
        if self._glide:
            self._update_soon(began)

    def _draw_switch(self, painter: QPainter) -> None:
        style, box = self.look, self.switch_box()
        radius, half = box.height() / 2, box.width() / 2
        painter.setPen(style.pen("edge", 1 / style.scale))
        painter.setBrush(style.colour(PAPER))
        painter.drawRoundedRect(box.adjusted(-0.5, -0.5, 0.5, 0.5), radius, radius)
        flat = box.adjusted(0, 0, -half, 0)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(style.colour("wash"))
        painter.drawRoundedRect(flat.translated(half * self._pose().lift, 0), radius, radius)
        for text, place, chosen in (("2-D", flat, not self.tilted), ("3-D", flat.translated(half, 0), self.tilted)):
            painter.setFont(style.font(11, bold=True))
            painter.setPen(style.colour(MODEL if chosen else MUTED))
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, text)

    def _read_out(self, view: View) -> str:
        space = self._space(view)
        if self._pointer is None or self._over_switch(self._pointer):
            return ""
        if space is None:
            return super()._read_out(view)
        x, y = space.place(self._pointer)
        missed = math.dist(space.pixels((x, y))[0], (self._pointer.x(), self._pointer.y())) > 2
        if missed or self.dragging or space.ground is None:
            return ""
        height = float(space.ground.heights(np.array([x]), np.array([y]))[0])
        return f"{vector((x, y))}, height {short(height)}"

    def reset_link(self) -> tuple[str, QRectF]:
        """In 3-D, the read-out has its usual place, so it goes in the top corner."""
        text, box = super().reset_link()
        if self.in_space:
            switch = self.switch_box()
            box.moveTopRight(switch.bottomRight() + QPointF(0, 3) if self.tilted else switch.topRight())
        return text, box

    # Gestures

    def _over_switch(self, at: QPointF) -> bool:
        return can_tilt(self.plot) and self.switch_box().contains(at)

    def _cursor_at(self, at: QPointF, view: View, row: int | None) -> Qt.CursorShape:
        return Qt.CursorShape.PointingHandCursor if self._over_switch(at) else super()._cursor_at(at, view, row)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, view = event.position(), self.view()
        if event.button() == Qt.MouseButton.LeftButton and self._over_switch(at):
            if (at.x() > self.switch_box().center().x()) != self.tilted:
                self.switch(self.easing)
            return
        self.box.setMouseEnabled(not self.in_space, not self.in_space)
        grabs = event.button() == Qt.MouseButton.LeftButton and self._stroke_from(at, view)
        if self.in_space and view.area.contains(at) and not grabs and event.button() != Qt.MouseButton.RightButton:
            self._grip = at
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            super().mouseMoveEvent(event)
            return
        moved = event.position() - self._grip
        if self._pressed is not None and moved.manhattanLength() < CLICK_SLACK:
            return
        self._grip, self._pressed, self._pointer = event.position(), None, None
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._slide_ground(moved)
        else:
            self.turn_by(_DEGREES_PER_PIXEL * moved.x(), _DEGREES_PER_PIXEL * moved.y())

    def _slide_ground(self, moved: QPointF) -> None:
        if space := self._space(self.view()):
            away = -moved.y() / max(math.sin(space.projection.elevation), 0.3)
            across, up = -space.projection.to_floor @ (moved.x(), away) * np.ptp(self.box.viewRange(), axis=1)
            self.box.translateBy(x=across, y=up)
            self._on_panned()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None
        super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._over_switch(event.position()):
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)
