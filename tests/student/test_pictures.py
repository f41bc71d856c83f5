"""The pictures of a student's run show what that code yielded, and not what the built-in code would have."""

import numpy as np
import pytest

from viz.canvas.marks.curves import Curve
from viz.canvas.marks.shapes import Text
from viz.runs.plots import plots_of
from viz.runs.setups import timeline_of


def last_plots(setup):
    frame = timeline_of(setup).finish()
    return frame, {plot.key: plot for plot in plots_of([frame])}


def curves(plot):
    return [mark for mark in plot.marks if isinstance(mark, Curve)]


def test_the_terms_of_an_inner_product(edited):
    _, plots = last_plots(edited("inner-product", "exact(a[k]) * exact(b[k])", "exact(a[k]) + exact(b[k])"))
    assert plots["vectors"].note == "a·b = 11"
    assert {mark.text for mark in plots["terms"].marks if isinstance(mark, Text)} == {"9", "2", "11"}


def test_the_running_mean(edited):
    frame, plots = last_plots(edited("moments", "mean = old + pull / n", "mean = x[-1]", samples=10))
    (curve,) = curves(plots["mean"])
    assert curve.x.tolist() == list(range(1, 11))
    assert curve.y == pytest.approx(frame.program.samples.values)


def test_the_error_at_each_degree(edited):
    frame, plots = last_plots(edited("basis-regression", "back_substitute(R, z)", "0 * z", degree=3, holdout=0.25))
    training, _ = curves(plots["by-degree"])
    assert training.x.tolist() == [0, 1, 2, 3]
    assert training.y[1:] == pytest.approx(np.mean(frame.program.problem.y**2))
