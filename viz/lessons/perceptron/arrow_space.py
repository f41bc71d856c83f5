"""Where the arrow w stands, and how long it is drawn, so that all of it is in view."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from algorithms.arrays import Floats
from viz.canvas.plot import Axis
from viz.kit.plots.arrows import magnification

_SHORTEST, _LONGEST, _EDGE = 0.12, 0.36, 0.02  # shares of the view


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

    def magnification(self, lines: Sequence[tuple[Floats, float]]) -> float:
        """One factor for the w of every line, standing on any of them, so that it holds through an update."""
        ws, feet = np.array([w for w, _ in lines]), np.array([self.foot(*line) for line in lines])
        length = float(np.hypot(*(ws / self.span).T).max())
        ahead = np.where(ws > 0, self.high - feet.max(axis=0), self.low - feet.min(axis=0))
        most = float((ahead[ws != 0] / ws[ws != 0]).min(initial=np.inf))
        longest = min(max(most * length, 1.5 * _SHORTEST), _LONGEST)
        return magnification(length, _SHORTEST, longest, (1, 2, 3, 4, 5, 7))

    def fitted(self, foot: Floats, arrows: Floats) -> Floats:
        """The arrows' tail: the foot, unless the boundary is so near the edge that they must stand back from it."""
        return np.clip(foot, self.low - arrows.min(axis=0).clip(max=0), self.high - arrows.max(axis=0).clip(min=0))
