"""The training curve is either in view, or said not to be."""

from tests.setups import preset
from viz.canvas.marks.curves import Curve
from viz.runs.plots import plots_of
from viz.runs.setups import timeline_of


def last_plot(**settings):
    frame = timeline_of(preset("basis-regression", "overfitting", **settings)).finish()
    return next(plot for plot in plots_of([frame]) if plot.key == "by-degree")


def waiting_at_the_edge(plot):
    return [mark.text for mark in plot.marks if getattr(mark, "stays_in_view", False)]


def test_the_overfitting_preset_shows_both_curves_whole():
    plot = last_plot()
    training, held_out = (mark.y for mark in plot.marks if isinstance(mark, Curve))
    assert all(plot.y.low < error < plot.y.high for error in (*training, *held_out))
    assert waiting_at_the_edge(plot) == []


def test_a_fit_through_every_point_is_marked_as_off_the_plot():
    assert waiting_at_the_edge(last_plot(degree=11)) == ["training"]
