"""All that the pen has drawn: which demo and plot each stroke belongs to, and painting those that are on show."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PyQt6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PyQt6.QtGui import QImage, QPainter
from PyQt6.QtWidgets import QWidget

from algorithms.arrays import Floats
from viz.canvas.style import PAPER, POINTER, Style
from viz.canvas.widget.canvas import PlotCanvas
from viz.window.context import Context
from viz.window.features.pointing.strokes import Sheet, Stroke, middle_of, smoothed, stroke_on_plot

WIDTH, CASING = 3.6, 5.8  # of a stroke, and of the rim of paper that sets it off from any colour
_MOSTLY = 0.8
_FAR = 20_000  # pixels; Qt loses longer lines
_OVER, _UNDER = (
    QPainter.CompositionMode.CompositionMode_SourceOver,
    QPainter.CompositionMode.CompositionMode_DestinationOver,
)

Draw = Callable[[QPainter, list[Stroke]], None]


class _Picture(NamedTuple):
    image: QImage
    strokes: list[Stroke]
    setting: object  # all else that it depends on


def draw_strokes(
    painter: QPainter, strokes: Sequence[Floats], style: Style, rim_goes: QPainter.CompositionMode = _OVER
) -> None:
    lines = []
    for pixels in filter(len, strokes):
        points = smoothed(pixels.clip(-_FAR, _FAR))
        points[-1] += 0.01  # so that a tap leaves a dot
        lines.append(pg.functions.arrayToQPath(points[:, 0], points[:, 1]))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for pen, mode in ((style.pen(PAPER, CASING, 0.85), rim_goes), (style.pen(POINTER, WIDTH), _OVER)):
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        painter.setCompositionMode(mode)
        for line in lines:
            painter.strokePath(line, pen)


class Ink:
    def __init__(self, context: Context, page: QWidget) -> None:
        """Pixels are those of `page`, which holds the plots and the words."""
        self._context, self._page = context, page
        self._sheets: dict[Hashable, Sheet] = defaultdict(Sheet)
        self._images: dict[str, _Picture] = {}  # by the plot's key
        self._on_words: list[Stroke] = []

    @property
    def sheet(self) -> Sheet:
        playlist, shown = self._context.playlist, self._context.player.snapshot
        run = shown and (shown.setups[0].lesson, shown.setups[0].preset)
        return self._sheets[run, playlist.current if playlist.on_screen else None]

    def add(self, pixels: Floats) -> None:
        for canvas, box in self._canvases():
            within, view = pixels - (box.x(), box.y()), canvas.view()
            on_card = ((within >= 0) & (within <= (box.width(), box.height()))).all(axis=1)
            if view.area.contains(QPointF(*middle_of(within))) and on_card.mean() >= _MOSTLY:
                self.sheet.add(stroke_on_plot(_axes_of(canvas), within, view))
                return
        self.sheet.add(Stroke(self._words(), pixels / self._size()))

    @property
    def used(self) -> bool:
        return any(sheet.strokes for sheet in self._sheets.values())

    @property
    def words_outdated(self) -> bool:
        """Whether other marks belong on the words than were last painted there."""
        return self._on_words != self._strokes_on(self._words())

    def paint(self, painter: QPainter, dirty: QRect, style: Style) -> None:
        for canvas, box in self._canvases():
            if box.intersects(dirty) and (strokes := self._strokes_on(_axes_of(canvas))):
                self._paint_plot(painter, canvas, box, strokes, style)
        self._on_words = on_words = self._strokes_on(self._words())

        def draw(on: QPainter, strokes: list[Stroke]) -> None:
            draw_strokes(on, [stroke.places * self._size() for stroke in strokes], style, _UNDER)

        if on_words:
            self._paint_kept(painter, "", self._page.rect(), on_words, style, draw)

    def _paint_plot(
        self, painter: QPainter, canvas: PlotCanvas, box: QRect, strokes: list[Stroke], style: Style
    ) -> None:
        view = canvas.view()

        def draw(on: QPainter, new: list[Stroke]) -> None:
            draw_strokes(on, [stroke.pixels(view) for stroke in new if stroke.spills], style, _UNDER)
            rim = CASING * style.scale / 2
            on.setClipRect(QRectF(view.area).adjusted(-rim, -rim, rim, rim))
            draw_strokes(on, [stroke.pixels(view) for stroke in new if not stroke.spills], style, _UNDER)

        self._paint_kept(painter, canvas.plot.key, box, strokes, (view.identity, style), draw)

    def _paint_kept(
        self, painter: QPainter, key: str, box: QRect, strokes: list[Stroke], setting: object, draw: Draw
    ) -> None:
        """Wide lines are slow, so each is drawn once, until they move or one is taken back."""
        ratio = self._page.devicePixelRatioF()
        setting, kept = (setting, box.size(), ratio), self._images.get(key)
        if not kept or kept.setting != setting or kept.strokes != strokes[: len(kept.strokes)]:
            kept = _Picture(QImage(box.size() * ratio, QImage.Format.Format_ARGB32_Premultiplied), [], setting)
            kept.image.setDevicePixelRatio(ratio)
            kept.image.fill(Qt.GlobalColor.transparent)
        if new := strokes[len(kept.strokes) :]:
            with QPainter(kept.image) as on_image:
                draw(on_image, new)
        self._images[key] = kept._replace(strokes=strokes)
        painter.drawImage(box.topLeft(), kept.image)

    def _strokes_on(self, what: Hashable) -> list[Stroke]:
        return [stroke for stroke in self.sheet.strokes if stroke.on == what]

    def _words(self) -> Hashable:
        """They change with each step, and move when a plot is maximised."""
        shown = self._context.player.snapshot
        return shown and shown.position, self._context.stage.maximised

    def _size(self) -> Floats:
        return np.array([self._page.width(), self._page.height()], float)

    def _canvases(self) -> list[tuple[PlotCanvas, QRect]]:
        shown = [canvas for canvas in self._context.stage.canvases.values() if canvas.isVisible()]
        return [(canvas, QRect(canvas.mapTo(self._page, QPoint()), canvas.size())) for canvas in shown]


def _axes_of(canvas: PlotCanvas) -> Hashable:
    """A mark would mean nothing on axes that have come to show something else."""
    return canvas.plot.key, canvas.plot.x.label, canvas.plot.y.label
