"""A network's diagram on screen. Its units, wires and buttons take the gestures, and it neither pans nor zooms."""

from typing import Any, TypeVar

import numpy as np
from PyQt6.QtCore import QPointF, Qt
from PyQt6.QtGui import QDoubleValidator, QKeyEvent, QMouseEvent
from PyQt6.QtWidgets import QApplication, QLineEdit, QWidget

from algorithms.arrays import Floats
from viz.canvas.marks.network import Grips, Headings
from viz.canvas.marks.network_signals import Outlines, Tip
from viz.canvas.paint.network_layout import Button, NetworkLayout, Part, layout_of
from viz.canvas.paint.view import View
from viz.canvas.plot import Mark, Plot
from viz.canvas.style import TEXT, Style
from viz.canvas.widget.canvas import PlotCanvas
from viz.canvas.widget.gestures import Stroke

M = TypeVar("M", bound=Mark)

_PIXELS_PER_UNIT = 50  # of weight
_LARGEST_TYPED = 1e6
_BOX_WIDTH = 84


class _NumberBox(QLineEdit):
    """Enter takes only a number. Esc, or leaving it, changes nothing."""

    def __init__(self, parent: PlotCanvas) -> None:
        super().__init__(parent)
        validator = QDoubleValidator(-_LARGEST_TYPED, _LARGEST_TYPED, 17, self)
        locale = validator.locale().c()
        locale.setNumberOptions(locale.NumberOption.RejectGroupSeparator)
        validator.setLocale(locale)
        self.setValidator(validator)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hide()
        self._focused_before: QWidget | None = None

    def open(self) -> None:
        self._focused_before = QApplication.focusWidget()
        self.show()
        self.selectAll()
        self.setFocus()

    def leave(self) -> None:
        if self._focused_before is not None:
            self._focused_before.setFocus()
        self.hide()

    def event(self, event: Any) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()  # ahead of the window's own use for it
            if event.type() == event.Type.KeyPress:
                self.leave()
            return True
        if event.type() == event.Type.FocusOut:
            self.hide()
        handled = super().event(event)
        if event.type() == event.Type.KeyPress:
            event.accept()  # or the plot would take Enter for a click
        return handled


class NetworkCanvas(PlotCanvas):
    def __init__(self, plot: Plot, style: Style, parent: Any = None) -> None:
        super().__init__(plot, style, parent)
        self.box.setMouseEnabled(False, False)
        self.number_box = _NumberBox(self)
        self.number_box.returnPressed.connect(self._on_typed)
        self._held_part: Part | None = None  # being dragged or typed

    def _mark(self, kind: type[M]) -> M:
        return next(mark for mark in self.plot.marks if isinstance(mark, kind))

    @property
    def diagram(self) -> NetworkLayout:
        return layout_of(self._mark(Grips).widths, self.view())

    def _part_at(self, at: QPointF) -> Part | None:
        """A compared run's diagram has no `on_click` until that run is the chosen one."""
        return self.diagram.part_at(at) if self.plot.on_click else None

    def _button_at(self, at: QPointF) -> Button | None:
        button = self.diagram.button_at(at) if self.plot.on_click else None
        return button if button and self._mark(Headings).resized(button) is not None else None

    def stops(self) -> Floats:
        diagram = self.diagram
        spots = [*map(diagram.spot, diagram.units + diagram.weights), *(each.box.center() for each in diagram.buttons)]
        return np.array([(spot.x(), spot.y()) for spot in spots])

    def _zoom_by(self, factor: float, at: QPointF) -> None:
        pass

    def _stroke_from(self, at: QPointF, view: View) -> Stroke | None:
        """Up makes it greater."""
        grips, part = self._mark(Grips), self._part_at(at)
        if part is None or (first := grips.value(part)) is None:
            return None
        self._held_part = part
        per_pixel = 1 / (_PIXELS_PER_UNIT * view.style.scale)
        return lambda hit: grips.set_value(part, round(first + per_pixel * (at.y() - float(view.up(hit.y))), 2))

    def click(self, at: QPointF, shifted: bool) -> None:
        grips = self._mark(Grips)
        if button := self._button_at(at):
            self._send(grips.set_hidden(self._mark(Headings).resized(button) or []))
        elif part := self._part_at(at):
            self._send(grips.follow(part))
        else:
            super().click(at, shifted)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        at, grips = event.position(), self._mark(Grips)
        part = self._part_at(at)
        if part is None or (value := grips.value(part)) is None:
            super().mouseDoubleClickEvent(event)
            return
        box, self._held_part = self.number_box, part
        box.setAccessibleName(grips.describe(part))
        box.setText(f"{value:.4g}")
        box.resize(_BOX_WIDTH, box.sizeHint().height())
        left = min(max(round(at.x()) - _BOX_WIDTH // 2, 0), self.width() - _BOX_WIDTH)
        box.move(left, round(at.y()) - box.height() // 2)
        box.open()
        self.viewport().update()

    def _on_typed(self) -> None:
        box, part = self.number_box, self._held_part
        box.leave()
        if part and box.isModified() and self._still_has(part):
            self._send(self._mark(Grips).set_value(part, float(box.text())))

    def _still_has(self, part: Part) -> bool:
        return part[0] < len(self.diagram.counts) and self.diagram.has(part)

    def _hover_marks(self, view: View) -> list[Mark]:
        if self._pointer is None or self.number_box.isVisible():
            return []
        if not self.dragging and (button := self._button_at(self._pointer)):
            what = "layer" if button.layer is None else "unit"
            return [Tip(button.box.center(), f"{'Add' if button.by > 0 else 'Remove'} a {what}")]
        part, grips = self._held_part if self.dragging else self._part_at(self._pointer), self._mark(Grips)
        if part is None or not self._still_has(part):
            return []
        return [Outlines(grips.widths, {part: 3.0}, ink=TEXT, alpha=0.16), Tip(self._pointer, grips.describe(part))]

    def _cursor_at(self, at: QPointF, view: View, row: int | None) -> Qt.CursorShape:
        if self._button_at(at) or self._part_at(at):
            return Qt.CursorShape.PointingHandCursor
        return super()._cursor_at(at, view, row)
