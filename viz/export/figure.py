"""One plot alone, for a slide or a handout."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from viz.canvas.paint.card import PAD
from viz.canvas.paint.layout import arrange
from viz.canvas.plot import Plot
from viz.canvas.style import PAPER, TEXT
from viz.engine.errors import InputError
from viz.engine.setup import Setup
from viz.export.drawing import Drawing, Frames, Look, moment_of
from viz.export.formats import Size
from viz.export.text import draw_line
from viz.runs.naming import run_names
from viz.runs.plots import plots_of

# The area in which a plot is laid out, however many pixels it has. Filling a 16:9 slide, its ticks are 16-point type.
_NATURAL = Size(720, 405)
_TIGHTEST = Size(440, 280)
_MORE_ROOM_FOR_EACH_COPY = 0.2
_FOOT = 24


class Figure(Drawing):
    """Compared runs that do not share the plot have a copy each."""

    background = PAPER

    def __init__(self, look: Look, setups: Sequence[Setup], frames: Frames, filmed: bool = False) -> None:
        """A film has a line at its foot, which says how far the run has got."""
        self._filmed = filmed
        copies = copies_of(look.plot, frames, setups)
        by_area = math.sqrt(math.prod(look.size) / math.prod(_NATURAL))
        ratio = min(by_area, *(side / least for side, least in zip(look.size, _TIGHTEST, strict=True)))
        fit = ratio / (1 + _MORE_ROOM_FOR_EACH_COPY * (len(copies) - 1))
        super().__init__(look, setups, max(fit, 1.0), min(max(fit, 0.75), 1.0))

    def _paint(self, painter: QPainter, frames: Frames, **view_options: Any) -> None:
        plots, space, style = self._plots(frames, only=[self.look.plot]), QRectF(self.rect.toRect()), self._style
        if self._filmed:
            space.setBottom(space.bottom() - round(_FOOT * style.scale))
            foot = QRectF(space.bottomLeft(), self.rect.bottomRight()).adjusted(PAD * style.scale, 0, 0, -4)
            draw_line(painter, foot, moment_of(frames), style.font(13, bold=True), style.colour(TEXT))
        else:
            plots = [_without_spare_keys(plot) for plot in plots]
        for plot, rect in zip(plots, arrange(plots, space, 0), strict=True):
            self._paint_plot(painter, plot, rect, bare=True, **view_options)


def _without_spare_keys(plot: Plot) -> Plot:
    """A still picture keeps no room in its legend for what other steps draw."""
    return replace(plot, legend=tuple(key for key in plot.legend if key.text not in plot.undrawn))


def plots_by_key(frames: Frames, setups: Sequence[Setup]) -> dict[str, list[Plot]]:
    found: dict[str, list[Plot]] = {}
    for plot in plots_of(frames, run_names(setups), wait=False):
        found.setdefault(plot.shared_key, []).append(plot)
    return found


def copies_of(key: str, frames: Frames, setups: Sequence[Setup]) -> list[Plot]:
    found = plots_by_key(frames, setups)
    if key not in found:
        raise InputError(f"This run has no plot called {key[:60] or 'nothing'}. Its plots are: {', '.join(found)}.")
    return found[key]
