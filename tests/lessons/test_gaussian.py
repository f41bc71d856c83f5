import numpy as np
import pytest
from scipy.stats import norm

from tests.lessons.test_every_lesson import paint_all
from tests.setups import finished, preset, table
from viz.canvas.marks.curves import Curve
from viz.canvas.marks.shapes import Handle
from viz.canvas.style import BEST
from viz.engine.errors import InputError
from viz.engine.setup import Setup
from viz.engine.timeline import Position
from viz.lessons.gaussian.axes import hill_axes
from viz.runs.explaining import spoiler_of
from viz.runs.plots import plots_of
from viz.runs.setups import changed_at, timeline_of

DATA = table([[1], [2], [6]])


def last_of(name):
    return timeline_of(preset("gaussian", name)).finish()


@pytest.mark.parametrize(("mu", "sigma"), [(3, 1), (-1e6, 1e-6), (0, 1e100), (1e100, 1e3), (3, 1e-99)])
def test_any_start_reaches_the_sample_moments(qapp, mu, sigma):
    last, result = finished("gaussian", DATA, mu=mu, sigma=sigma)
    assert last.outcome.status == "converged"
    loss = -norm.logpdf([1, 2, 6], 3, (14 / 3) ** 0.5).sum()
    assert result == pytest.approx({"mean": 3, "variance": 14 / 3, "loss": loss}, rel=1e-7)
    assert paint_all([timeline_of(Setup("gaussian", DATA, {"mu": mu, "sigma": sigma})).frame(3)])


def test_tiny_steps_are_not_taken_for_convergence():
    last, _ = finished("gaussian", DATA, eta=1e-12, limit=50)
    assert last.outcome.status == "limit"
    assert "The best fit is μ = 3" in last.outcome.message


@pytest.mark.parametrize(
    ("data", "settings", "cause"),
    [
        (table([[4]]), {}, "only one point"),
        (table([[0.1]] * 3), {}, "c0 is constant"),
        (DATA, {"sigma": 0}, "sigma must be above 0"),
        (DATA, {"eta": 1.5}, "eta must be at most 1"),
        (DATA, {"mu": 1e100, "sigma": 1e-100}, "sigma is too small"),
    ],
)
def test_refusals_name_the_cause(data, settings, cause):
    with pytest.raises(InputError, match=cause):
        finished("gaussian", data, **settings)


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize(("grip", "changed", "kept"), [(0, "mu", "sigma"), (1, "sigma", "mu")])
def test_a_drag_in_mid_run_changes_one_number_and_keeps_the_other(qapp, offset, grip, changed, kept):
    setup = Setup("gaussian", table(DATA.values + offset))
    frame = timeline_of(setup).frame(6)
    handle = [mark for mark in paint_all([frame])[0].marks if isinstance(mark, Handle)][grip]
    edited, iteration = changed_at(setup, frame, handle.drag(handle.at[0] - 1, handle.at[1]))
    edit = timeline_of(edited).at(Position(iteration, 0))
    assert abs(edit.measures[changed] - frame.measures[changed]) == pytest.approx(1, abs=0.01)
    assert edit.measures[kept] == frame.measures[kept]


@pytest.mark.parametrize("changes", [{"mu": -40}, {"sigma": 0.01}, {"data": table(DATA.values * 9)}])
def test_the_small_plots_keep_the_fit_in_view_after_an_edit(qapp, changes):
    setup = Setup("gaussian", DATA)
    timeline = timeline_of(changed_at(setup, timeline_of(setup).frame(6), changes)[0])
    for step in (7, 9, 10, 40, 9999):
        for plot in paint_all([timeline.frame(step)])[2:]:
            x, y = plot.marks[-1].at
            assert plot.x.low < x < plot.x.high and plot.y.low < y < plot.y.high


def test_new_data_in_mid_run_keeps_the_fit_and_then_moves_it():
    setup = Setup("gaussian", DATA)
    frame = timeline_of(setup).frame(6)
    timeline = timeline_of(changed_at(setup, frame, {"data": table(DATA.values + 1e6)})[0])
    assert timeline.frame(7).measures["mu"] == pytest.approx(frame.measures["mu"])
    assert timeline.finish().measures["mu"] == pytest.approx(1e6 + 3, abs=1e-6)


def test_the_likeliest_fit_has_the_least_error_and_that_error_over_n():
    last = last_of("lab")
    assert last.measures["error"] == pytest.approx(last.history["error"].min())
    assert last.measures["mu"] == pytest.approx(last.program.data.values.mean())
    assert last.measures["sigma"] ** 2 == pytest.approx(last.measures["error"] / 6)


def test_a_narrow_guess_widens_too_far_and_comes_back():
    sigma = last_of("too-narrow").history["sigma"]
    assert sigma.max() > 1.25 * max(sigma[0], sigma[-1])


def test_the_peak_lands_between_two_humps():
    last = last_of("two-humps")
    x, mu = last.program.data.values, last.measures["mu"]
    near = [np.count_nonzero(abs(x - place) < 0.5) for place in (1.5, mu, 4.8)]
    assert round(mu, 2) == 3.76
    assert near[1] < 0.6 * min(near[0], near[2])


def test_the_curves_go_on_beyond_the_view():
    for plot in plots_of([timeline_of(preset("gaussian")).frame(2)]):
        curves = [mark for mark in plot.marks if isinstance(mark, Curve)]
        assert curves
        for curve in curves:
            assert curve.x[0] < plot.x.low / 10 if plot.x.log else curve.x[0] < plot.x.low - 50
            assert curve.x[-1] > plot.x.high + 50
            assert np.isfinite(curve.y).all()


def test_a_mean_that_is_large_beside_its_spread_keeps_its_digits():
    frame, _ = finished("gaussian", table([[1013.1], [1013.2], [1013.45]]))
    assert " 1013.25 " in frame.outcome.message


@pytest.mark.parametrize("start", [{}, {"mu": 1e100, "sigma": 1e3}, {"sigma": 1e-99}, {"mu": -1e6, "sigma": 1e100}])
@pytest.mark.parametrize("settings", [{"eta": 1e-5, "limit": 30}, {"eta": 1e-5, "limit": 260}, {"limit": 2}])
def test_a_slow_fits_advice_gets_there(start, settings):
    ending = finished("gaussian", DATA, **start, **settings)[0].outcome
    assert (ending.status, ending.cause) == ("limit", "slow")
    assert finished("gaussian", DATA, **start, **settings | ending.advice)[0].outcome.status == "converged"


def test_a_mean_of_zero_is_reached_as_zero():
    last, result = finished("gaussian", table([[0.1], [0.2], [-0.3]]))
    assert result["mean"] == 0 and last.outcome.message.startswith("μ = 0 is the mean")


def green_marks(plots):
    return [mark for plot in plots for mark in plot.marks if mark.ink == BEST]


@pytest.mark.parametrize("step", [1, 2])
def test_a_question_hides_the_best_fit(step):
    frame = timeline_of(preset("gaussian")).frame(step)
    plots = plots_of([frame])
    assert green_marks(plots) and not green_marks(plot.without(spoiler_of(frame)) for plot in plots)


def test_the_best_fit_can_be_switched_off():
    assert not green_marks(plots_of([timeline_of(preset("gaussian", show_best=False)).frame(2)]))


@pytest.mark.parametrize("sigma", [0.01, 2.1, 2.2, 500])
def test_the_widths_gap_never_overshoots_and_is_nearly_exact_close_by(sigma):
    step = timeline_of(Setup("gaussian", DATA, {"mu": 3, "sigma": sigma, "eta": 1})).frame(3).state.log_step
    share = step / np.log(DATA.values.std() / sigma)
    assert (0.99 if 2 < sigma < 3 else 0) < share <= 1


def test_the_axis_of_a_sum_of_squares_starts_at_0():
    frame = timeline_of(Setup("gaussian", DATA, {"mu": 2, "sigma": 1})).frame(0)
    assert hill_axes(frame).error.low == 0
