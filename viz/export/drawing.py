"""What a whole page and a lone plot have in common: a size, a view, and being painted as pixels or as vectors."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QImage, QPainter

from viz.canvas.marks.ground import as_viewed
from viz.canvas.paint.painter import PlotPainter, area_of
from viz.canvas.paint.view import Ranges
from viz.canvas.plot import Plot
from viz.canvas.style import Style
from viz.engine.frame import Frame
from viz.engine.setup import Setup
from viz.export.detail import Detail
from viz.export.formats import PICTURE_SIZE, Size
from viz.files.demos import DemoView
from viz.lessons.registry import LESSONS
from viz.runs.naming import run_names
from viz.runs.over_time import Viewing
from viz.runs.plots import plots_of

Frames = Sequence[Frame[Any]]  # one for each run

_SOFTEST, _SHARPEST = 2.0, 3.0  # images among vectors, in pixels for each of `rect`'s


@dataclass(frozen=True)
class Look:
    """How a step is shown."""

    size: Size = PICTURE_SIZE
    dark: bool = False
    view: DemoView = field(default_factory=DemoView)
    digits: int = 4
    lead: str = ""  # the key of the largest plot, if a preset chooses it
    plot: str = ""  # the key of a plot to show alone, with no page round it


class Drawing(ABC):
    """Keeps its caches from frame to frame. Use it on one thread."""

    background: str  # an ink

    def __init__(self, look: Look, setups: Sequence[Setup], ratio: float, scale: float = 1.0) -> None:
        """It is laid out in `rect`, with type of this `scale`, and then magnified by `ratio`."""
        self.look, self.setups, self.ratio = look, setups, ratio
        self.rect = QRectF(0, 0, look.size.width / ratio, look.size.height / ratio)
        self._names, self._style = run_names(setups), Style(look.dark, scale)
        self._painters: defaultdict[str, PlotPainter] = defaultdict(PlotPainter)

    def image(self, frames: Frames, share: float = 1.0) -> QImage:
        """`share` shrinks it, for a preview."""
        width, height = (max(round(side * share), 1) for side in self.look.size)
        image = QImage(width, height, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(max(self.ratio * share, 1))
        image.fill(self._style.colour(self.background))
        with QPainter(image) as painter:
            shrinking = min(self.ratio * share, 1)  # Qt takes no pixel ratio below 1
            painter.scale(shrinking, shrinking)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, shrinking < 1)
            self._paint(painter, frames, pixel_ratio=image.devicePixelRatio())
        image.setDevicePixelRatio(1)
        return image

    def paint_vectors(self, painter: QPainter, frames: Frames, detail: Detail) -> None:
        """Within `rect`."""
        painter.fillRect(self.rect, self._style.colour(self.background))
        self._paint(painter, frames, **detail.view_options(min(max(self.ratio, _SOFTEST), _SHARPEST)))

    @abstractmethod
    def _paint(self, painter: QPainter, frames: Frames, **view_options: Any) -> None: ...

    def _plots(self, frames: Frames, only: Sequence[str] = ()) -> list[Plot]:
        plots = plots_of(frames, self._names, Viewing(self.look.view.axis, self.look.view.log), self.look.lead, only)
        return [replace(plot, hint="") for plot in plots]  # a picture cannot be dragged

    def _paint_plot(self, painter: QPainter, flat: Plot, rect: QRectF, **view_options: Any) -> None:
        artist, (plot, camera) = self._painters[flat.key], as_viewed(flat, self.look.view.cameras)
        ranges = self.look.view.zooms.get(plot.key) if camera else self._zoom(plot, rect)
        artist.paint(painter, rect, plot, artist.view(rect, plot, self._style, ranges, camera, **view_options))

    def _zoom(self, plot: Plot, rect: QRectF) -> Ranges | None:
        """The plot has another shape here than in the window, so equal scales need more room one way."""
        ranges = self.look.view.zooms.get(plot.key)
        if ranges is None or not plot.equal:
            return ranges
        (left, right, bottom, top), area = ranges, area_of(rect, plot, self._style)
        half_pixel = max((right - left) / area.width(), (top - bottom) / area.height()) / 2
        x, y, across, up = (left + right) / 2, (bottom + top) / 2, half_pixel * area.width(), half_pixel * area.height()
        return x - across, x + across, y - up, y + up


def title_of(frames: Frames) -> str:
    return " and ".join(dict.fromkeys(LESSONS[frame.program.name].title for frame in frames))


def moment_of(frames: Frames) -> str:
    lead = max(frames, key=lambda frame: frame.position)
    stage = f"Iteration {lead.iteration:,}" if lead.iteration else "Setting up"
    return f"{stage} · {lead.program.shown_phase(lead.phase)}" if lead.step else "Start"
