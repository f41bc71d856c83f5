"""A lesson's small picture, which its own scene paints."""

from PyQt6.QtCore import QRectF, QSize
from PyQt6.QtGui import QImage, QPainter

from viz.canvas.marks.ground import always_in_space, as_viewed
from viz.canvas.marks.shapes import Caption, Text
from viz.canvas.paint.painter import home_ranges, paint_marks
from viz.canvas.paint.view import View
from viz.canvas.style import PAPER, Style
from viz.engine.errors import Progress, unwatched
from viz.lessons.registry import LESSONS
from viz.runs.plots import plots_of
from viz.runs.presets import preset_named
from viz.runs.setups import timeline_of

_NATURAL_WIDTH = 260  # marks are shrunk as if the picture had been drawn this wide


def thumbnail(lesson: str, size: QSize, pixel_ratio: float, dark: bool, progress: Progress = unwatched) -> QImage:
    """The leading plot's marks, with no axes or labels, a little way into the first preset."""
    entry, preset = LESSONS[lesson], preset_named(lesson)
    frame = timeline_of(preset.setups[0]).frame(entry.pictured_at, progress)
    plot = next(plot for plot in plots_of([frame], lead=entry.pictured) if plot.lead)
    style, area = Style(dark, size.width() / _NATURAL_WIDTH), QRectF(0, 0, size.width(), size.height())
    image = QImage(size * pixel_ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(pixel_ratio)
    image.fill(style.colour(PAPER))
    view = View(area, home_ranges(plot, area), (plot.x.log, plot.y.log), style, pixel_ratio=pixel_ratio)
    plot, camera = as_viewed(plot, preset.cameras)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if camera or always_in_space(plot):
            from viz.canvas.space.painter import space_view

            view.ranges = home_ranges(plot, area, lift=1)
            view = space_view(view, area, plot, camera or plot.camera, 1, labelled=False, pixel_ratio=pixel_ratio)
            view.draw_backdrop(painter, plot)
        paint_marks(
            painter, view, [mark for mark in plot.marks if not isinstance(mark, Text | Caption)], labelled=False
        )
    return image
