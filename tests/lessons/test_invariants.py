"""What holds on any data."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PyQt6.QtCore import QPointF, QRectF, Qt

from tests.awkward import exact_line
from tests.setups import contents, finished, preset, table
from viz.canvas.marks.regions import cut
from viz.canvas.paint.drawing import polygon
from viz.canvas.paint.painter import PlotPainter
from viz.canvas.style import Style
from viz.engine.schedule import KEPT_PER_DOUBLING
from viz.engine.setup import Setup
from viz.runs.plots import plots_of
from viz.runs.setups import program_of, timeline_of

seeds = st.integers(0, 2**32 - 1)


@st.composite
def points(draw, columns=2, scales=(1.0, 1e-12, 1e-3, 37.0, 1e9), offsets=(0, 0, 3, 2000, 1e7)):
    """On a coarse grid, so that ties and repeats are common; each column has its own scale and offset."""
    cell = st.integers(-4, 4) | st.integers(-300, 300)
    grid = np.array(draw(st.lists(st.tuples(*[cell] * columns), min_size=2, max_size=25)), float)
    scale, offset = (np.array([draw(st.sampled_from(each)) for _ in range(columns)]) for each in (scales, offsets))
    return (grid + offset) * scale


@given(
    st.integers(1, 3).flatmap(points), st.integers(1, 5), st.sampled_from(["random", "kmeans++"]), st.booleans(), seeds
)
def test_inertia_never_rises(rows, k, init, standardise, seed):
    chosen = {"k": min(k, len(np.unique(rows, axis=0))), "init": init, "standardise": standardise}
    frames = list(timeline_of(Setup("kmeans", table(rows), chosen, seed)).frames())
    inertia = np.array([frame.measures["inertia"] for frame in frames if frame.measures])
    assert (np.diff(inertia) <= 1e-9 * inertia[:-1] + 1e-28 * (frames[0].program.X ** 2).sum()).all()
    assert frames[-1].outcome.status == "converged"


@given(points(), st.floats(0.01, 0.999), st.booleans())
def test_plain_descent_below_its_mark_never_raises_the_error(rows, share, standardise):
    assume(np.ptp(rows[:, 0]))
    data = table(rows)
    mark, _ = program_of(Setup("gradient-descent", data, {"standardise": standardise})).controls()["eta"].mark
    last, _ = finished("gradient-descent", data, 60, eta=share * mark, standardise=standardise)
    errors = last.history["error"]
    assert (np.diff(errors) <= 1e-12 * errors[0]).all()
    assert last.outcome.status in ("converged", "limit")


@given(points())
def test_default_settings_reach_least_squares(rows):
    assume(np.ptp(rows[:, 0]))
    last, result = finished("gradient-descent", table(rows))
    (x, y), (m, c, _) = rows.T, exact_line(rows)
    assert last.outcome.status == "converged"
    assert np.abs((result["m"] - m) * x + result["c"] - c).max() <= 1e-6 * (
        np.ptp(y) or min(abs(y[0]) or 1, 1)
    ) + 1e-14 * (abs(c) + np.abs(y).max())


_EDITS = {
    "sgd": [{"eta": 0.003}, {"m": 1.0, "c": 2.0}, {"pick": 2}, {"batch_size": 3}, {"order": "shuffle"}],
    "gradient-descent": [{"eta": 0.03}, {"m": -1.0}, {"data": table([[0, 1], [1, 3], [2, 4]])}],
    "perceptron": [{"eta": 1.0}, {"w": [1.0, -2.0]}, {"pick": 5}, {"order": "cyclic"}],
    "kmeans": [{"centres": [[0, 0], [1, 1]]}, {"data": table([[0, 1], [1, 3], [2, 4], [5, 5]])}],
}


@pytest.mark.parametrize("lesson", _EDITS)
@settings(max_examples=12)
@given(st.data())
def test_any_seek_equals_a_straight_run(lesson, data):
    setup = preset(lesson)
    timeline = timeline_of(setup, 25)
    for iteration in sorted(data.draw(st.sets(st.integers(1, 12), max_size=3))):
        setup = setup.with_edit(iteration, data.draw(st.sampled_from(_EDITS[lesson])))
        timeline.frame(data.draw(st.integers(0, 60)))
        timeline = timeline.with_edits(setup.edits)
    straight = list(timeline_of(setup, 25).frames())
    for step in data.draw(st.lists(st.integers(0, len(straight) - 1), min_size=3, max_size=8)):
        assert contents(timeline.frame(step)) == contents(straight[step])


@pytest.fixture(scope="module")
def long_run():
    """Each step's state straight from the generator, and a timeline whose checkpoints have thinned out."""
    edited, setup = 2 * KEPT_PER_DOUBLING + 101, preset("sgd", optimiser="momentum", order="shuffle")
    program, states = program_of(setup), []
    start = program.first_start()
    for until in (edited, edited + 600):
        states.append(start)
        for state in program.resume(start):
            if type(state) is not type(start):
                states.append(state)
            elif state.t == until:
                program, start = program.edited(state, {"eta": 0.0004})
                break
    timeline = timeline_of(setup.with_edit(edited, {"eta": 0.0004}), edited + 599)
    assert timeline.finish().step == len(states) - 1
    assert len(timeline.history["step"]) < timeline.iterations
    return states, timeline


@given(st.lists(st.integers(1, 3200), min_size=1, max_size=5))
def test_seeking_is_exact_where_checkpoints_are_thin(long_run, steps_back):
    states, timeline = long_run
    for back in steps_back:
        np.testing.assert_equal(timeline.frame(len(states) - back).state, states[-back])


@given(
    points(scales=(1.0, 1e-3, 37.0)),
    st.sampled_from(["online", "pocket", "batch"]),
    st.booleans(),
    st.integers(0, 40),
    seeds,
)
def test_the_boundary_drawn_agrees_with_the_predictions(qapp, rows, rule, standardise, step, seed):
    signs = np.where(np.arange(len(rows)) % 2, 1, -1)
    setup = Setup("perceptron", table(rows, signs), {"rule": rule, "standardise": standardise}, seed)
    frame, rect = timeline_of(setup).frame(step), QRectF(0, 0, 700, 500)
    plot = plots_of([frame])[0]
    view, marks = PlotPainter().view(rect, plot, Style()), {mark.key: mark for mark in plot.marks}
    drawn = np.column_stack([marks["data"].x, marks["data"].y])
    scores = np.array([frame.now.w @ point + frame.now.b for point in drawn])
    assert len(marks["flagged"].x) == frame.measures["errors"] == (signs * scores <= 0).sum()

    pixels, clear = view.pixels(drawn), scores != 0
    for x0, y0, x1, y1 in marks["boundary"].segment(view):
        side = ((x1 - x0) * (pixels[:, 1] - y0) - (y1 - y0) * (pixels[:, 0] - x0)) / np.hypot(x1 - x0, y1 - y0)
        clear = abs(side) > 0.5
        assert len(set(np.sign(side * scores)[clear])) <= 1
    for key, sign in (("positive", 1), ("negative", -1)):
        tint = polygon(view.pixels(cut(view.corners().tolist(), *marks[key].normal, marks[key].offset)))
        tinted = [tint.containsPoint(QPointF(*pixel), Qt.FillRule.OddEvenFill) for pixel in pixels[clear]]
        assert tinted == (sign * scores[clear] > 0).tolist()
