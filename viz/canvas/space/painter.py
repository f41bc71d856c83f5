"""What `PlotPainter` does differently for a plot in 3-D."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from viz.canvas.marks.ground import ground_of
from viz.canvas.paint.passages import Title
from viz.canvas.paint.view import View
from viz.canvas.plot import Camera, Mark, Plot
from viz.canvas.space.box import box_titles, draw_box
from viz.canvas.space.draping import drape
from viz.canvas.space.projection import fitted, part_raised
from viz.canvas.space.relief import Relief
from viz.canvas.space.scenery import draw_ground, is_fine, relief_of
from viz.canvas.space.view import SpaceView, Veil

_INSET = 4
_NARROWEST = 0.5  # a floor's lesser side, as a share of its greater


@dataclass(kw_only=True)
class _PaintedView(SpaceView):
    @cached_property
    def _relief(self) -> Relief | None:
        return relief_of(self, self.ground) if self.ground else None

    def backdrop(self) -> Hashable:
        self.unfinished |= self.sliding  # its words are rough
        return self.identity, self.footing, self.sliding, self._relief and is_fine(self._relief)

    @np.errstate(all="ignore")
    def draw_backdrop(self, painter: QPainter, plot: Plot) -> None:
        painter.save()
        if self.lift < 1:
            painter.setClipRect(self.area.toRect())
        draw_box(painter, plot, self)
        if self.ground and self._relief:
            draw_ground(painter, self, self.ground, self._relief)
        painter.restore()

    def titles(self, plot: Plot) -> list[Title]:
        return box_titles(plot, self)

    def draw(self, painter: QPainter, mark: Mark) -> None:
        if self._relief:
            drape(painter, self, self._relief, mark)
        else:
            mark.paint(painter, self)


def space_view(
    flat: View, room: QRectF, plot: Plot, camera: Camera, lift: float, labelled: bool = True, **options: Any
) -> SpaceView:
    """`room` is the part of the card between its heading and its hint."""
    assert plot.z
    (left, right, bottom, top), unit = flat.ranges, flat.style.scale
    area = QRectF(room.adjusted(_INSET * unit, 0, -_INSET * unit, -_INSET * unit).toRect())
    shape = min(max((top - bottom) / (right - left), _NARROWEST), 1 / _NARROWEST) if plot.equal else 1.0
    projection = fitted(camera, area, unit if labelled else 0, shape)
    return _PaintedView(
        area,
        flat.ranges,
        flat.logs,
        flat.style,
        flat.caches,
        projection=projection if lift == 1 else part_raised(projection, flat.area, lift),
        z=plot.z,
        ground=ground_of(plot),
        veils=tuple(mark for mark in plot.marks if isinstance(mark, Veil)),
        lift=lift,
        labelled=labelled,
        **options,
    )
