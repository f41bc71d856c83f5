"""One plot alone, for a slide or a handout."""

import math
from collections.abc import Sequence
from typing import Any

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from viz.canvas.paint.layout import arrange
from viz.canvas.plot import Plot
from viz.canvas.style import PAPER
from viz.engine.errors import InputError
from viz.engine.setup import Setup
from viz.export.drawing import Drawing, Frames, Look
from viz.export.formats import Size
from viz.runs.naming import run_names
from viz.runs.plots import plots_of, shared_key

# The area in which a plot is laid out, however many pixels it has. Filling a 16:9 slide, its ticks are 16-point type.
_NATURAL = Size(720, 405)
_TIGHTEST = Size(440, 280)
_MORE_ROOM_FOR_EACH_COPY = 0.2


class Figure(Drawing):
    """Compared runs that do not share the plot have a copy each."""

    background = PAPER

    def __init__(self, look: Look, setups: Sequence[Setup], frames: Frames) -> None:
        copies = copies_of(look.plot, frames, setups)
        by_area = math.sqrt(math.prod(look.size) / math.prod(_NATURAL))
        ratio = min(by_area, *(side / least for side, least in zip(look.size, _TIGHTEST, strict=True)))
        fit = ratio / (1 + _MORE_ROOM_FOR_EACH_COPY * (len(copies) - 1))
        super().__init__(look, setups, max(fit, 1.0), min(max(fit, 0.75), 1.0))

    def _paint(self, painter: QPainter, frames: Frames, **view_options: Any) -> None:
        plots = self._plots(frames, only=[self.look.plot])
        for plot, rect in zip(plots, arrange(plots, QRectF(self.rect.toRect()), 0), strict=True):
            self._paint_plot(painter, plot, rect, bare=True, **view_options)


def plots_by_key(frames: Frames, setups: Sequence[Setup]) -> dict[str, list[Plot]]:
    found: dict[str, list[Plot]] = {}
    for plot in plots_of(frames, run_names(setups), wait=False):
        found.setdefault(shared_key(plot), []).append(plot)
    return found


def copies_of(key: str, frames: Frames, setups: Sequence[Setup]) -> list[Plot]:
    found = plots_by_key(frames, setups)
    if key not in found:
        raise InputError(f"This run has no plot called {key[:60] or 'nothing'}. Its plots are: {', '.join(found)}.")
    return found[key]
