"""The pictures are true: checked on the painted pixels."""

import numpy as np
import pytest
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QImage, QPainter

from viz.canvas.marks.curves import Curve, Trail
from viz.canvas.marks.points import Points
from viz.canvas.marks.regions import Voronoi
from viz.canvas.marks.shapes import Line, Marker
from viz.canvas.paint.painter import PlotPainter
from viz.canvas.plot import Axis, Plot
from viz.canvas.style import Style, class_ink

pytestmark = pytest.mark.usefixtures("qapp")

PINK_AND_BLUE = (class_ink(0), "circle"), (class_ink(1), "circle")
SIZES = [2_000, 200_000]


def painted(*marks, low=-1.0, high=1.0, plotter=None, live=False):
    """The area inside the axes, as rows of (red, green, blue) taken from white."""
    axis, rect, plotter = Axis("", low, high, shown=False), QRectF(0, 0, 330, 352), plotter or PlotPainter()
    plot, image = Plot("test", "", x=axis, y=axis, marks=marks), QImage(330, 352, QImage.Format.Format_RGBX8888)
    view = plotter.view(rect, plot, Style(), live=live)
    with QPainter(image) as painter:
        plotter.paint(painter, rect, plot, view)
    inside = image.copy(view.area.toRect())
    return 255 - np.frombuffer(inside.constBits().asarray(inside.sizeInBytes()), np.uint8).reshape(300, 300, 4)[..., :3]


@pytest.mark.parametrize("n", SIZES)
def test_points_out_of_view_leave_no_dots_at_the_edges(n):
    angles = np.linspace(0, 2 * np.pi, n)
    reach = np.geomspace(1.6, 1e12, n)
    assert not painted(Points(reach * np.cos(angles), reach * np.sin(angles))).any()


@pytest.mark.parametrize("n", SIZES)
def test_a_lone_point_shows_beside_a_crowd(n):
    x, y = np.random.default_rng(0).normal(-0.5, 0.05, (2, n))
    x[n // 2], y[n // 2] = 0.5, 0.5
    assert painted(Points(x, y))[72:78, 222:228].max() > 80


@pytest.mark.parametrize("n", SIZES)
def test_no_class_lies_on_top_in_a_sorted_file(n):
    x, y = np.random.default_rng(0).uniform(-0.2, 0.2, (2, n))
    middle = painted(Points(x, y, np.arange(n) // (n // 2), PINK_AND_BLUE))[125:175, 125:175]
    assert (middle[..., 0] > middle[..., 1]).mean() == pytest.approx(0.5, abs=0.15)


def test_density_shows_among_many_points():
    x, y = np.random.default_rng(0).normal(0, 0.25, (2, 500_000))
    darkness = painted(Points(x, y, looks=PINK_AND_BLUE)).sum(axis=2)[145:155]
    from_the_middle_out = [darkness[:, column : column + 10].mean() for column in range(145, 290, 35)]
    assert from_the_middle_out == sorted(set(from_the_middle_out), reverse=True)


@pytest.mark.parametrize("n", SIZES)
def test_recolouring_gives_the_picture_that_a_fresh_start_would(n):
    x, y = np.random.default_rng(0).normal(0, 0.3, (2, n))
    first, second, plotter = (x > 0).view(np.uint8), (y > 0).view(np.uint8), PlotPainter()
    for classes in (first, first, second):
        picture = painted(Points(x, y, classes, PINK_AND_BLUE), plotter=plotter)
    assert (picture == painted(Points(x, y, second, PINK_AND_BLUE))).all()


@pytest.mark.parametrize("reach", [1, 0.3])
def test_a_long_curve_that_grows_and_is_rewound_on_screen_looks_as_if_drawn_whole(reach):
    x, plotter = np.linspace(-1, 1, 5000), PlotPainter()
    y = np.random.default_rng(0).normal(0, 0.1, 5000)
    for count in (3000, 3010, 3020, 4000, 4010, 2500):
        curve = Curve(x[:count], y[:count])
        on_screen = painted(curve, low=-reach, high=reach, plotter=plotter, live=True)
        assert np.abs(on_screen.astype(int) - painted(curve, low=-reach, high=reach)).max() <= 2


def test_a_trail_shrinks_when_the_run_is_rewound():
    x, plotter = np.linspace(-1, 1, 5000), PlotPainter()
    assert painted(Trail(x, 0 * x), plotter=plotter)[:, 200:].any()
    assert not painted(Trail(x[:2500], 0 * x[:2500]), plotter=plotter)[:, 200:].any()


def test_a_long_crawl_is_as_wide_as_its_beginning():
    x = np.linspace(-1, 1, 5000)
    ink = painted(Trail(x, 0 * x + 0.3, width=4)).sum(axis=2) > 200
    assert ink[:, 150].sum() == ink[:, 2].sum() == 4


def test_a_long_curve_keeps_a_single_spike():
    x, y = np.linspace(-1, 1, 100_000), np.zeros(100_000)
    y[75_000] = 0.8
    assert painted(Curve(x, y))[35:45, 222:228].any()


@pytest.mark.parametrize(("middle", "reach"), [(0, 1), (1.7e9, 1), (0, 1e-12), (1e90, 1e85)])
def test_a_vertical_line_is_drawn_in_its_place_at_any_scale(middle, reach):
    picture = painted(Line((1, 0), -(middle + reach / 2)), low=middle - reach, high=middle + reach)
    assert picture[:, 225].any(axis=1).all()
    assert not picture[:, :220].any()


def test_voronoi_regions_meet_half_way_and_a_twin_centre_has_none():
    picture = painted(Voronoi(np.array([[-0.8, 0], [0.0, 0], [0.0, 0]]), alpha=1))
    for column, number in ((85, 0), (95, 1), (299, 1)):
        assert tuple(255 - picture[150, column]) == Style().colour(class_ink(number)).getRgb()[:3]


def test_a_mark_eases_in_a_straight_line():
    assert list(Marker((4, 0)).eased_from(Marker((0, 8)), 0.25).at) == [1, 6]
    assert list(Marker((4, 0)).eased_from(Marker((0, -np.inf)), 0.25).at) == [4, 0]
