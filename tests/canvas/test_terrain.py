"""Filled contours of a function."""

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QImage, QPainter

from viz.canvas.marks.terrain import Terrain
from viz.canvas.paint.painter import paint_marks
from viz.canvas.paint.view import View
from viz.canvas.style import Style


def samples_taken(width, height):
    sizes = []

    def bowl(x, y):
        sizes.append(x.size)
        return x * x + y * y

    image = QImage(width, height, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        view = View(QRectF(image.rect()), (-1, 1, -1, 1), (False, False), Style(), live=True)
        paint_marks(painter, view, [Terrain(bowl, "bowl", ink="shade")])
    return max(sizes)


def test_past_a_point_a_larger_screen_takes_no_more_samples(qapp):
    assert 2 * samples_taken(400, 400) < samples_taken(1200, 900) > 0.98 * samples_taken(2400, 1800)
