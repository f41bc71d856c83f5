"""What is drawn a quicker way on screen looks as it does when drawn plainly."""

from dataclasses import replace

import numpy as np
import pytest
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QImage, QPainter

from tests.export.reading import pixels
from viz.canvas.marks.curves import Trail
from viz.canvas.marks.regions import Voronoi
from viz.canvas.marks.shapes import Handle, Marker
from viz.canvas.marks.terrain import terrain
from viz.canvas.paint.painter import PlotPainter
from viz.canvas.plot import Axis, Camera, Plot
from viz.canvas.space import scenery
from viz.canvas.style import CLASS_SHAPES, Style, class_ink
from viz.canvas.widget.likeness import look_alike

pytestmark = pytest.mark.usefixtures("qapp")

RECT, AXIS = QRectF(0, 0, 360, 320), Axis("", -2, 2, shown=False)


def plot_of(*marks, **more):
    return Plot("test", "", x=AXIS, y=AXIS, marks=marks, **more)


def painted(plot, ratio=1, plotter=None, **options):
    image, plotter = QImage((RECT.size() * ratio).toSize(), QImage.Format.Format_RGB32), plotter or PlotPainter()
    image.setDevicePixelRatio(ratio)
    image.fill(Style().colour("desk"))
    with QPainter(image) as painter:
        plotter.paint(painter, RECT, plot, plotter.view(RECT, plot, Style(), pixel_ratio=ratio, **options))
    return pixels(image)[..., :3].astype(int)


@pytest.mark.parametrize("ratio", [1, 1.25, 2])
def test_markers_on_screen_are_whole_and_in_their_places(ratio):
    places = np.random.RandomState(0).uniform(-1.8, 1.8, (8, 2))
    plot = plot_of(*(Marker(at, 25, shape) for at, shape in zip(places, (*CLASS_SHAPES, "ring"), strict=True)))
    assert np.abs(painted(plot, ratio, live=True) - painted(plot, ratio)).max() < 100  # a third of a pixel at an edge


@pytest.mark.parametrize("ratio", [1, 1.25, 2])
@pytest.mark.parametrize("camera", [Camera(-32, 4), Camera(90, 35), Camera(200, 90)])
def test_a_turning_surface_loses_nothing_to_its_bands(monkeypatch, ratio, camera):
    plot = plot_of(terrain(lambda x, y: np.log(x * x + y * y - 1) + np.sin(3 * x), AXIS, AXIS, "pit"), z=AXIS)
    banded = painted(plot, ratio, camera=camera, live=True, sliding=True)
    monkeypatch.setattr(scenery, "_bands", lambda view, relief: [RECT.toRect()])
    assert np.abs(painted(plot, ratio, camera=camera, live=True, sliding=True) - banded).max() < 12


def test_a_growing_trail_keeps_all_that_it_has_drawn():
    turns, plotter = np.linspace(0, 9, 900), PlotPainter()
    x, y = turns / 3 * np.cos(turns), turns / 3 * np.sin(turns)
    for count in (200, 500, 900):
        grown = painted(plot_of(Trail(x[:count], y[:count])), plotter=plotter, live=True)
    direct = painted(plot_of(Trail(x, y)), live=True, sliding=True)
    assert (direct.min(axis=2) < 128).sum() > 400
    assert np.abs(grown - direct).max() < 100


def test_each_place_has_the_colour_of_its_nearest_centre():
    centres = np.random.RandomState(1).normal(0, 1.2, (30, 2))
    plot = plot_of(Voronoi(centres, alpha=1))
    picture, view = painted(plot), PlotPainter().view(RECT, plot, Style())
    places = np.random.RandomState(2).uniform(-1.9, 1.9, (300, 2))
    for place, (column, row) in zip(places, view.pixels(places).astype(int), strict=True):
        distances = np.hypot(*(centres - place).T)
        if np.diff(np.sort(distances)[:2]) > 0.08:
            assert tuple(picture[row, column]) == Style().colour(class_ink(distances.argmin())).getRgb()[:3]


def test_plots_look_alike_only_if_nothing_painted_differs():
    def plot(end=1.0, alpha=1.0):
        trail = Trail(np.array([0, end]), np.zeros(2), alpha=alpha)
        return plot_of(trail, Handle((0, 0), lambda x, y: {}), on_point=lambda row: {})

    assert look_alike(plot(), plot())
    others = plot(end=1.001), plot(alpha=0.5), replace(plot(), note="1"), replace(plot(), x=AXIS._replace(low=0))
    assert not any(look_alike(plot(), other) for other in others)
