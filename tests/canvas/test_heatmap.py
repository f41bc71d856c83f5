import numpy as np
import pytest
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from viz.canvas.marks.heatmap import Heatmap
from viz.canvas.paint.view import View
from viz.canvas.style import CHANGE, MODEL, Style

pytestmark = pytest.mark.usefixtures("qapp")
SQUARE = (0, 2, 0, 2)


def painted(mark, ranges=SQUARE, side=100, caches=None):
    view = View(QRectF(0, 0, side, side), ranges, (False, False), Style(), {} if caches is None else caches)
    image = view.blank_image()
    with QPainter(image) as painter, np.errstate(all="ignore"):
        mark.paint(painter, view)
    return image


def test_row_0_is_at_the_top_and_shades_follow_the_values():
    image = painted(Heatmap(np.array([[9, 2], [3, np.nan]]), SQUARE, 2, 4))
    assert image.pixelColor(25, 25) == Style().colour(MODEL)
    assert [image.pixelColor(*at).alpha() for at in ((75, 25), (25, 75), (75, 75))] == pytest.approx([0, 128, 0], abs=1)


def test_negative_values_have_their_own_ink():
    image = painted(Heatmap(np.array([[-2.0, 0.0]]), SQUARE, -2, 1, negative_ink=CHANGE))
    assert image.pixelColor(25, 50) == Style().colour(CHANGE)
    assert image.pixelColor(75, 50).alpha() == 0


def test_edges_stay_crisp_however_far_in_the_view_is():
    image = painted(Heatmap(np.array([[1.0, 0.0]]), SQUARE), (1 - 1e-9, 1 + 1e-9, 1, 1 + 2e-9))
    assert [image.pixelColor(x, 50).alpha() for x in (0, 47, 51, 99)] == [255, 255, 0, 0]


@pytest.mark.parametrize(("side", "printed"), [(100, True), (20, False)])
def test_numbers_are_printed_only_where_they_fit(side, printed):
    plain, numbered = (painted(Heatmap(np.eye(2) / 3, SQUARE, numbers=on), side=side) for on in (False, True))
    assert (plain != numbered) == printed


def test_new_values_are_painted_afresh():
    caches = {}
    images = [painted(Heatmap(np.full((1, 1), value), SQUARE), caches=caches) for value in (1.0, 0.0)]
    assert [image.pixelColor(50, 50).alpha() for image in images] == [255, 0]
