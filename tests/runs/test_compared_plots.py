"""The plots that compared runs share."""

import numpy as np
import pytest
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QImage, QPainter

from tests.setups import table
from viz.canvas.marks.curves import Curve, Trail
from viz.canvas.marks.points import data_points
from viz.canvas.paint.card import note_beside_heading
from viz.canvas.paint.painter import PlotPainter, area_of, home_ranges, paint_marks
from viz.canvas.style import Style
from viz.engine.ensemble import Ensemble
from viz.engine.frame import LAST_PHASE, Position
from viz.engine.setup import Setup
from viz.runs.naming import run_names
from viz.runs.plots import plots_of
from viz.runs.presets import preset_named
from viz.runs.setups import timeline_of

RECT = QRectF(0, 0, 400, 300)


def played(preset, key, iterations):
    """One of a descent's plots, after each of these iterations."""
    setups = preset_named("gradient-descent", preset).setups
    ensemble = Ensemble([timeline_of(setup) for setup in setups])
    for iteration in iterations:
        ensemble.go_to(Position(iteration, LAST_PHASE))
        yield next(plot for plot in plots_of(ensemble.frames, run_names(setups)) if plot.key == key)


def test_runs_of_very_different_lengths_each_have_room(qapp):
    (plot,) = played("optimisers", "series-error", [10_000])
    view = PlotPainter().view(RECT, plot, Style())
    tenfolds = np.diff(view.across([1, 10, 100, 1000, 10_000]))
    assert tenfolds == pytest.approx(tenfolds[0])
    spans = [view.across(mark.x[[0, -1]]) for mark in plot.marks if isinstance(mark, Curve)]
    assert len(spans) == 4
    for start, end in spans:
        assert start == pytest.approx(view.area.left()) and end - start > view.area.width() / 2


def test_the_iteration_axis_changes_its_kind_only_once():
    iterations = [*range(12), *range(12, 2500, 83)]
    logs = [plot.x.log for plot in played("optimisers", "series-error", iterations)]
    assert logs == sorted(logs) and (logs[0], logs[-1]) == (False, True)


def test_one_long_run_keeps_an_even_axis():
    frame = timeline_of(preset_named("gradient-descent", "optimisers").setups[0]).finish()
    assert not any(plot.x.log for plot in plots_of([frame]))


def test_a_leg_that_trails_share_has_one_run_s_colour(qapp):
    (plot,) = played("learning-rates", "surface", [3])
    view, image = PlotPainter().view(RECT, plot, Style(scale=1.5)), QImage(400, 300, QImage.Format.Format_RGB32)
    trails = [mark for mark in plot.marks if isinstance(mark, Trail)]
    image.fill(0xFFFFFF)
    with QPainter(image) as painter:
        paint_marks(painter, view, trails)
    x, y = trails[-1].strokes(view)[0].reshape(2, 2).mean(axis=0)
    assert image.pixelColor(int(x), int(y)) == view.style.colour(trails[-1].ink)


def test_a_tag_on_a_line_is_a_badge_that_covers_no_point():
    for plot in played("learning-rates", "data", [1, 3, 50]):
        tags = [mark for mark in plot.marks if getattr(mark, "badge", False)]
        assert [tag.text for tag in tags] == ["A", "B", "C"]
        assert max(map(plot.marks.index, tags)) < plot.marks.index(data_points(plot))


@pytest.mark.parametrize("width", [210, 250, 330, 500])
def test_the_readings_stay_above_axes_that_hold_still(qapp, width):
    rect, areas = QRectF(0, 0, width, 270), set()
    for plot in played("optimisers", "series-error", [0, 1, 30, 500]):
        box, area = note_beside_heading(rect, plot, Style()), area_of(rect, plot, Style())
        assert box.bottom() <= area.top()
        areas.add(area.getRect())
    assert len(areas) == 1


def test_a_badge_that_is_panned_out_of_view_says_so(qapp):
    (plot,) = played("learning-rates", "data", [3])
    image, labels = QImage(400, 300, QImage.Format.Format_RGB32), []
    for ranges in (None, (100, 101, 100, 101)):
        view = PlotPainter().view(RECT, plot, Style(), ranges)
        with QPainter(image) as painter:
            paint_marks(painter, view, plot.marks)
        labels.append(len(view.labels.boxes))
    assert labels == [0, 3]


def test_runs_side_by_side_have_their_points_in_the_same_places(qapp):
    setups = [Setup("kmeans", table([[1, 2], [2, 4], [8, 8], [9, 7]]), {"k": k}) for k in (2, 3)]
    frames = Ensemble([timeline_of(setup) for setup in setups]).frames
    first, second = plots_of(frames, run_names(setups), only=["clusters"])
    tall = QRectF(0, 0, 300, 900)
    area = area_of(tall, first, Style())
    assert area_of(tall, second, Style()) == area
    assert home_ranges(second, area) == home_ranges(first, area)
    assert home_ranges(first, area)[2] == 0  # the column has no negative values
    assert second.hint_hidden and not first.hint_hidden
