"""A network's diagram: its layout, its wires and its maps."""

from itertools import combinations

import numpy as np
import pytest
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QImage, QPainter, qGray

from tests.setups import preset, table
from viz.canvas.marks.network import Wires
from viz.canvas.paint.network_layout import NetworkLayout, layout_of
from viz.canvas.paint.painter import PlotPainter, paint_marks
from viz.canvas.paint.view import View
from viz.canvas.style import Style
from viz.engine.setup import Setup
from viz.runs.plots import plots_of
from viz.runs.setups import timeline_of

AREA = QRectF(14, 50, 462, 470)  # as in a window of 1366×768


@pytest.mark.parametrize("widths", [(2, 1), (2, 2, 1), (2, 4, 2, 1), (2, *[16] * 6, 1), (300, *[16] * 8, 10)])
def test_units_and_buttons_are_apart_in_the_area_and_large_enough_to_click(qapp, widths):
    layout = NetworkLayout(widths, AREA, 1.0)
    boxes = [*layout.tiles, *(button.box for button in layout.buttons)]
    assert all(map(AREA.contains, boxes))
    assert not any(first.intersects(second) for first, second in combinations(boxes, 2))
    assert layout.side >= 20 and len(layout.buttons) == 2 * (len(widths) - 1)


def test_every_unit_and_weight_is_found_at_its_own_spot(qapp):
    layout = NetworkLayout((2, 8, 8, 3), AREA, 1.0)
    assert all(layout.part_at(layout.spot(part)) == part for part in layout.units + layout.weights)


def pixels_of(image):
    return np.frombuffer(image.constBits().asstring(image.sizeInBytes()), np.uint8).astype(int)


@pytest.mark.parametrize("ratio", [1, 1.5])
def test_the_screens_quick_wires_look_like_qts_own(qapp, ratio):
    random = np.random.RandomState(0)
    wires, pictures = Wires((2, 4, 3), [2 * random.randn(2, 4), 2 * random.randn(4, 3)]), []
    for live in (True, False):
        image = QImage(round(500 * ratio), round(540 * ratio), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        image.fill(0xFFFFFFFF)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_marks(
                painter, View(AREA, (0, 1, 0, 1), (False, False), Style(), pixel_ratio=ratio, live=live), [wires]
            )
        pictures.append(255 - pixels_of(image))
    quick, own = pictures
    assert np.abs(quick - own).sum() < 0.12 * own.sum()


def painted(setup, step, size=(490, 550), live=True):
    plot, rect, plotter = plots_of([timeline_of(setup).frame(step)])[0], QRectF(0, 0, *size), PlotPainter()
    image, view = QImage(*size, QImage.Format.Format_RGB32), plotter.view(rect, plot, Style(), live=live)
    with QPainter(image) as painter:
        plotter.paint(painter, rect, plot, view)
    return image, layout_of(plot.marks[0].widths, view)


@pytest.mark.parametrize("live", [True, False])
def test_a_map_is_blue_where_its_unit_is_high_and_pink_where_it_is_low(qapp, live):
    rightwards_and_downwards = [[[3, 0], [0, -3]], [[1], [1]]]
    image, layout = painted(preset("network", "xor", weights=rightwards_and_downwards), 0, live=live)

    def is_blue(unit, across, down):
        tile = layout.tile(1, unit)
        colour = image.pixelColor(round(tile.left() + across * layout.side), round(tile.top() + down * layout.side))
        return colour.blue() > colour.red()

    assert [is_blue(0, 0.8, 0.5), is_blue(0, 0.2, 0.5), is_blue(1, 0.5, 0.8), is_blue(1, 0.5, 0.2)] == [1, 0, 1, 0]


@pytest.mark.parametrize("live", [True, False])
def test_in_grey_a_map_is_dotted_only_where_its_unit_is_low(qapp, live):
    image, layout = painted(preset("network", "xor", weights=[[[30, 0], [0, -30]], [[1], [1]]]), 0, live=live)
    tile = layout.tile(1, 0)

    def contrast(across):
        left, top = round(tile.left() + across * layout.side), round(tile.center().y())
        return np.ptp([qGray(image.pixel(left + x, top + y)) for x in range(12) for y in range(12)])

    assert contrast(0.1) > 50 and contrast(0.7) < 5


@pytest.mark.parametrize("size", [(490, 550), (120, 90), (40, 40)])
@pytest.mark.parametrize("columns", [1, 40])
def test_any_shape_paints_in_any_room(qapp, columns, size):
    data = table(np.random.RandomState(0).randn(30, columns), np.arange(30) % 3)
    setup = Setup("network", data, {"hidden": [20, 1], "activation": "relu", "follow": [1, 19]})
    for step in (0, 2, 7, 8):
        assert painted(setup, step, size)[1].counts == (min(columns, 16), 16, 1, 3)


@pytest.mark.parametrize("live", [True, False])
@pytest.mark.parametrize("weight", [3.0, -3.0])
def test_only_a_wire_below_zero_has_gaps(qapp, live, weight):
    image = QImage(500, 540, QImage.Format.Format_RGB32)
    image.fill(0xFFFFFFFF)
    with QPainter(image) as painter:
        view = View(AREA, (0, 1, 0, 1), (False, False), Style(), live=live)
        paint_marks(painter, view, [Wires((1, 1), [np.array([[weight]])])])
    inked = np.flatnonzero((pixels_of(image).reshape(540, 500, 4) < 250).any(axis=(0, 2)))
    gaps = np.count_nonzero(np.diff(inked) > 1)
    assert gaps > 10 if weight < 0 else gaps == 0
