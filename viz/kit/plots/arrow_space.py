"""Where the arrow w stands, and how long it is drawn, so that all of it is in view."""

from typing import NamedTuple, Self

import numpy as np

from algorithms.arrays import Floats
from viz.canvas.plot import Axis
from viz.kit.plots.arrows import magnification

_SHORTEST, _LONGEST, _EDGE = 0.22, 0.42, 0.02  # shares of the view


class ArrowSpace(NamedTuple):
    low: Floats
    high: Floats
    span: Floats  # of each axis, or of the longer if they have one scale

    @classmethod
    def within(cls, x: Axis, y: Axis, equal: bool) -> Self:
        low, high = np.array([x.low, y.low]), np.array([x.high, y.high])
        span = high - low
        return cls(low + _EDGE * span, high - _EDGE * span, np.full(2, span.max()) if equal else span)

    def foot(self, w: Floats, b: float) -> Floats:
        """The place on the boundary that looks nearest to the middle."""
        middle = (self.low + self.high) / 2
        towards = w * self.span**2 / (np.abs(w * self.span).max() or 1.0)
        return middle - towards * (w @ middle + b) / (w @ towards) if w.any() else middle

    def magnification(self, ws: Floats) -> float:
        """One factor, at which the longest of these rows is easy to see and has room."""
        return magnification(float(np.hypot(*(ws / (self.high - self.low)).T).max()), _SHORTEST, _LONGEST, (1, 2, 3, 5))

    def slid(self, foot: Floats, w: Floats, arrows: Floats) -> Floats:
        """Along the boundary to the nearest place where the arrows have room, if there is one."""
        along = np.array([-w[1], w[0]])
        if not along.all():
            return np.where(along, self.fitted(foot, arrows), foot)
        ends = (np.array(self._room_for(arrows)) - foot) / along
        first, last = ends.min(axis=0).max(), ends.max(axis=0).min()
        return foot + np.clip(0, first, last) * along if first <= last else foot

    def fitted(self, foot: Floats, arrows: Floats) -> Floats:
        """The arrows' tail: the foot, unless the boundary is so near the edge that they must stand back from it."""
        return np.clip(foot, *self._room_for(arrows))

    def _room_for(self, arrows: Floats) -> tuple[Floats, Floats]:
        return self.low - arrows.min(axis=0).clip(max=0), self.high - arrows.max(axis=0).clip(min=0)
