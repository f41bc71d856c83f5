"""Plots in 3-D, against rays traced by brute force."""

import math
from dataclasses import replace

import numpy as np
import pytest
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QImage, QPainter, QPolygonF

from tests.export.reading import pixels
from viz.canvas.marks.curves import Trail
from viz.canvas.marks.ground import Tangent
from viz.canvas.marks.regions import Bowl
from viz.canvas.marks.shapes import Arrow, Marker
from viz.canvas.marks.solids import MOST_DOTS, Dots, Plane, Sticks
from viz.canvas.marks.terrain import terrain
from viz.canvas.paint.contours import contour_lines, contour_numbers
from viz.canvas.paint.painter import PlotPainter
from viz.canvas.plot import Axis, Camera, Plot
from viz.canvas.space import box
from viz.canvas.space.draping import in_sight, route, tangent_patch
from viz.canvas.space.scenery import relief_of
from viz.canvas.style import CHANGE, Style

pytestmark = pytest.mark.usefixtures("qapp")

RECT = QRectF(0, 0, 420, 400)
X, Y, Z = Axis("x", -2, 2), Axis("y", -1, 3), Axis("f", -3, 3)


def waves(x, y):
    return np.sin(2 * x) * np.cos(2 * y)


def rosenbrock(x, y):
    return (1 - x) ** 2 + 100 * (y - x * x) ** 2


def surface(height, *marks):
    return Plot("surface", "", x=X, y=Y, z=Z, marks=[terrain(height, X, Y, height), *marks])


def view_of(plot, camera, **options):
    return PlotPainter().view(RECT, plot, Style(), camera=camera, **options)


def painted(plot, camera, **options):
    image, plotter = QImage(420, 400, QImage.Format.Format_RGB32), PlotPainter()
    image.fill(0)
    with QPainter(image) as painter:
        plotter.paint(painter, RECT, plot, plotter.view(RECT, plot, Style(), camera=camera, **options))
    return pixels(image).astype(int)


def at(picture, pixel):
    return picture[int(pixel[1]), int(pixel[0]), :3]


@pytest.mark.parametrize("camera", [Camera(-32, 20), Camera(90, 35), Camera(200, 10)])
def test_what_is_hidden_agrees_with_tracing_rays(camera):
    plot = surface(waves)
    view, ground = view_of(plot, camera), plot.marks[0]
    points = view.to_box(np.random.RandomState(0).uniform((-2, -1), (2, 3), (400, 2)))
    rays = points[:, None] + np.linspace(0.5, 600, 600)[:, None] * view.projection.towards_eye
    under = rays[..., 2] < view.box_height(waves(*view.from_box(rays[..., 0], rays[..., 1])))
    blocked = (under & (np.abs(rays[..., :2]) <= 0.5).all(axis=2)).any(axis=1)
    assert 0.1 < blocked.mean() < 0.9
    assert (in_sight(relief_of(view, ground), points) != blocked).mean() > 0.98


def test_a_place_in_sight_is_found_again_from_its_pixel():
    plot = surface(waves)
    view = view_of(plot, Camera(25, 50))
    places = np.random.RandomState(1).uniform((-1.9, -0.9), (1.9, 2.9), (60, 2))
    places = places[in_sight(relief_of(view, plot.marks[0]), view.to_box(places))]
    found = np.array([view.place(QPointF(*pixel)) for pixel in view.pixels(places)])
    assert len(places) > 30
    assert np.median(np.abs(found - places)) < 1e-4
    assert np.abs(view.pixels(found) - view.pixels(places)).max() < 0.5


def test_a_pixel_that_misses_the_surface_gives_a_place_on_it():
    view = view_of(surface(waves), Camera())
    for corner in (RECT.topLeft(), RECT.topRight(), RECT.bottomLeft(), RECT.bottomRight()):
        assert view.holds(view.to_box(view.place(corner))).all()


def test_a_tilt_begins_where_the_flat_plot_is():
    plot, places = replace(surface(waves), equal=True), [(-1.5, 0), (1, 2.5)]
    begun = view_of(plot, Camera(150, 30), lift=1e-6).pixels(places)
    assert begun == pytest.approx(view_of(plot, None).pixels(places), abs=0.01)


def test_the_tangent_plane_has_the_slope_of_the_function():
    view = view_of(surface(waves), Camera())
    corners = tangent_patch(view, Tangent((0.3, 0.5)))
    x, y = view.from_box(corners[:, 0], corners[:, 1])
    slopes = 2 * math.cos(0.6) * math.cos(1), -2 * math.sin(0.6) * math.sin(1)
    plane = waves(0.3, 0.5) + slopes[0] * (x - 0.3) + slopes[1] * (y - 0.5)
    assert corners[:, 2] == pytest.approx(view.box_height(plane), abs=1e-5)


def test_a_path_is_fainter_where_a_ridge_hides_it():
    def ridge(x, y):
        return np.exp(-4 * (y - 1) ** 2)

    camera, ends = Camera(0, 10), np.array([-1.5, 1.5])
    bare, view = painted(surface(ridge), camera), view_of(surface(ridge), camera)

    def strength(y):
        drawn = painted(surface(ridge, Trail(ends, np.full(2, y), width=4, dots=False, ink=CHANGE)), camera)
        return np.abs(at(drawn - bare, view.pixels((0.1, y))[0])).sum()

    assert 0 < strength(1.4) < 0.5 * strength(0.6)


def test_a_diverging_path_keeps_to_the_surface():
    view, leaps = view_of(surface(rosenbrock), Camera()), (-3.0) ** np.arange(600)
    points = route(view, np.column_stack([leaps, 1 + 0.1 * leaps]))
    points = points[np.isfinite(points[:, 2])]
    assert 100 < len(points) < 3000
    assert np.abs(points[:, :2]).max() <= 0.5 + 1e-6
    assert points[:, 2] == pytest.approx(view.box_height(rosenbrock(*view.from_box(*points[:, :2].T))), abs=0.01)


@pytest.mark.parametrize(
    "height",
    [
        lambda x, y: np.log(x),
        lambda x, y: 1 / (x * y),
        lambda x, y: np.exp(200 * x * y),
        lambda x, y: np.sqrt(-1 - x * x),
        lambda x, y: 7.0,
        lambda x, y: 1e300 * x,
        lambda x, y: 1e9 + 1e-9 * x,
    ],
)
@pytest.mark.parametrize("camera", [None, Camera(0, 90), Camera(45, 2)])
@pytest.mark.filterwarnings("error")
def test_any_function_and_any_run_can_be_drawn(height, camera):
    wild = np.array([0.5, 0.5, -1, 1e200, np.inf, np.nan])
    marks = Trail(wild, wild), Marker((np.nan, 1)), Tangent((np.inf, 0)), Arrow((1, 1), (1e300, 0)), Tangent((1, 1))
    marks += (Trail(wild[:0], wild[:0]), Trail(np.tile(wild, 300), np.repeat(wild, 300)))
    assert painted(surface(height, *marks), camera, live=True).std() > 1


def test_the_floor_shows_through_a_gap():
    plot, camera = surface(lambda x, y: np.where(np.hypot(x, y - 1) < 0.7, np.nan, x)), Camera(0, 90)
    picture, view = painted(plot, camera), view_of(plot, camera)
    assert tuple(at(picture, view.pixels((0.3, 1.3))[0])) == Style().colour("floor").getRgb()[:3]
    assert at(picture, view.pixels((-1.3, 1.3))[0])[0] < 200


def test_only_heights_over_many_tenfolds_are_compressed_and_the_axis_is_honest():
    even, steep = (view_of(surface(height), Camera()) for height in (waves, rosenbrock))
    assert box.upright_scale(Z, even.footing, 5).title == "f"
    scale = box.upright_scale(Z, steep.footing, 5)
    assert scale.title == "f  (compressed)"
    assert {"0", "10", "100", "1000"} <= set(scale.labels)
    assert scale.places[scale.labels.index("100")] == pytest.approx(steep.to_box((1, 2))[0, 2])  # where f is 100


def test_a_bowl_has_the_height_of_its_quadratic():
    bowl = Bowl((1, 2), np.array([[2.0, 1], [0, 3]]), 1, least=5)
    x, y = (np.array([[2.0, 1], [0, 3]]) @ [[0.6, 0], [0.8, 2]]) + [[1], [2]]
    assert bowl.heights(x, y) == pytest.approx([6, 9])


def test_zooming_in_finds_more_contours_and_each_is_level():
    for reach in (1, 1e-4):
        side = np.linspace(-reach, reach, 90)
        lines = contour_lines(side, side, contour_numbers(np.hypot(*np.meshgrid(side, side))))
        radii = np.hypot(*lines[:, :4].reshape(-1, 2).T) / reach
        assert 8 <= (np.diff(np.sort(radii)) > 0.02).sum() <= 18


@pytest.mark.parametrize("camera", [None, Camera(0, 90)])
def test_a_map_colours_the_ground(camera):
    ground = terrain(waves, X, Y, "waves").coloured(lambda x, y: np.where(x > 0, 0, -1), ("class2",), "halves")
    plot = replace(surface(waves), marks=[ground])
    picture, view = painted(plot, camera), view_of(plot, camera)
    (red, _, blue), (plain_red, _, plain_blue) = (at(picture, view.pixels((x, 1.5))[0]) for x in (0.8, -0.8))
    assert red > blue
    assert plain_red < plain_blue


def test_points_behind_a_plane_are_fainter():
    plane, places = Plane((0, 0), 0), np.array([[-0.5, 1, 0.6], [0.5, 1, -0.6]])
    plot = Plot("fit", "", x=X, y=Y, z=Z, marks=[plane, Sticks(places, (0, 0), 0), Dots(places, ink="text")])
    view, picture = view_of(plot, None), painted(plot, None)
    assert view.hidden(view.to_box(places)).tolist() == [False, True]
    above, below = (at(picture, pixel).sum() for pixel in view.pixels(places))
    assert above + 150 < below


def test_a_crowd_is_thinned():
    places = np.random.RandomState(2).uniform(-1, 1, (20 * MOST_DOTS, 3))
    plot, plotter = Plot("fit", "", x=X, y=Y, z=Z, marks=[Dots(places)]), PlotPainter()
    view, image = plotter.view(RECT, plot, Style()), QImage(420, 400, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        plotter.paint(painter, RECT, plot, view)
    assert len(np.unique(view.cache(("dots", ""))["sample"], axis=0)) == MOST_DOTS


class Lettering(QPainter):
    """Notes where each piece of text goes."""

    def __init__(self, image):
        super().__init__(image)
        self.boxes = []

    def drawText(self, rect, flags, text):
        self.boxes.append((text, self.transform().map(QPolygonF(rect.adjusted(2, 3, -2, -3)))))


@pytest.mark.parametrize("elevation", [2, 15, 34, 60, 90])
def test_the_axes_labels_are_apart_and_on_the_card_at_every_turn(elevation):
    plot = replace(surface(lambda x, y: 9000 * x * y), x=X._replace(label="slope m"), y=Y._replace(label="intercept c"))
    image = QImage(420, 400, QImage.Format.Format_RGB32)
    for turn in range(0, 360, 15):
        with Lettering(image) as painter:
            box.draw_box(painter, plot, view_of(plot, Camera(turn, elevation)))
        assert len(painter.boxes) >= 8
        for place, (text, shape) in enumerate(painter.boxes):
            assert RECT.contains(shape.boundingRect()), (turn, text)
            assert not [other for other, rest in painter.boxes[:place] if shape.intersects(rest)], (turn, text)
