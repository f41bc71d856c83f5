"""Markers and words as small kept images, which on screen are many times quicker to copy than to draw afresh."""

import math
from functools import lru_cache

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter

from viz.canvas.paint.direction import isolated
from viz.canvas.paint.drawing import draw_marker
from viz.canvas.paint.view import View
from viz.canvas.style import PAPER, Style

_PHASES = 4  # a marker is placed to within this part of a pixel, so that it still glides
_Look = tuple[str, float, str, float, str | None]


def stamp_marker(
    painter: QPainter, view: View, x: float, y: float, shape: str, size: float, ink: str,
    alpha: float = 1.0, rim: str | None = PAPER,
) -> None:  # fmt: skip
    """Looks the same as `draw_marker`."""
    if not view.live:
        draw_marker(painter, view.style, x, y, shape, size, ink, alpha, rim)
        return
    onto = painter.deviceTransform()
    ratio, phases = onto.m11(), _PHASES if view.pixel_ratio < 2 else _PHASES // 2
    column, across = divmod(round((x * ratio + onto.dx()) * phases), phases)
    row, down = divmod(round((y * ratio + onto.dy()) * phases), phases)
    image, reach = _marker(view.style, ratio, (shape, size, ink, alpha, rim), across / phases, down / phases)
    painter.drawImage(QPointF((column - reach - onto.dx()) / ratio, (row - reach - onto.dy()) / ratio), image)


@lru_cache(maxsize=2048)
def _marker(style: Style, ratio: float, look: _Look, across: float, down: float) -> tuple[QImage, int]:
    """With the number of whole pixels to its middle, which is so far `across` and `down` beyond that."""
    reach = math.ceil((0.66 * look[1] + 2) * style.scale * ratio)
    image, middle = _blank(2 * reach + 1, 2 * reach + 1, ratio), QPointF(reach + across, reach + down) / ratio
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_marker(painter, style, middle.x(), middle.y(), *look)
    return image, reach


@lru_cache(maxsize=256)
def words_image(text: str, font: QFont, colour: str, ratio: float) -> tuple[QImage, QPointF]:
    """With its middle. Qt shapes text each time that it is drawn, and draws its glyphs afresh for each angle."""
    metrics = QFontMetricsF(font)
    width, height = (math.ceil((side + 2) * ratio) for side in (metrics.horizontalAdvance(text), metrics.height()))
    image, box = _blank(width, height, ratio), QRectF(0, 0, width / ratio, height / ratio)
    with QPainter(image) as painter:
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, isolated(text))
    return image, box.center()


def _blank(width: int, height: int, ratio: float) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    return image
