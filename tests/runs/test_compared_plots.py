"""The plots that compared runs share."""

import numpy as np
import pytest
from PyQt6.QtCore import QRectF

from viz.canvas.marks.curves import Curve
from viz.canvas.paint.painter import PlotPainter
from viz.canvas.style import Style
from viz.engine.ensemble import Ensemble
from viz.engine.frame import LAST_PHASE, Position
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
