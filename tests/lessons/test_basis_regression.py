"""The basis functions lesson: results, endings, awkward data, edits and presets."""

import re

import numpy as np
import pytest
from numpy.polynomial import Polynomial

from algorithms.draws import stream
from tests.lessons.test_every_lesson import paint_all
from tests.setups import finished, first_frames, preset, table
from viz.canvas.marks.shapes import Arrow
from viz.engine.errors import InputError
from viz.engine.setup import Setup, Synthetic
from viz.kit.working.lines import Remark
from viz.kit.working.sums import Sum
from viz.lessons.registry import lesson_named
from viz.runs.explaining import point_table_of, question_of, sentence_of, working_of
from viz.runs.plots import plots_of
from viz.runs.presets import preset_named
from viz.runs.setups import changed_at, timeline_of
from viz.runs.sources import built_in

NAME = "basis-regression"
WAVE = Synthetic("wave", 20, 0.25)
BASES, SOLVERS = ("polynomial", "gaussian", "fourier"), ("exact", "gradient-descent", "sgd")


def points(x, y):
    return table(np.column_stack([x, y]))


def endings(name):
    return [timeline_of(setup).finish() for setup in preset_named(NAME, name).setups]


def edited(setup, step, changes):
    """The frames just before and just after an edit, and the run that follows."""
    before = timeline_of(setup).frame(step)
    changed, iteration = changed_at(setup, before, changes)
    assert iteration
    timeline = timeline_of(changed)
    return before, next(frame for frame in timeline.frames() if frame.changes), timeline


@pytest.mark.parametrize("basis", BASES)
def test_a_weighted_function_is_named_on_its_own_curve(basis):
    last, _ = finished(NAME, WAVE, degree=3, basis=basis)
    marks = {mark.key: mark for plot in plots_of([last]) if plot.key == "terms" for mark in plot.marks}
    named = [j for j in range(len(last.now.w)) if f"name{j}" in marks]
    assert np.abs(last.now.w).argmax() in named
    for j in named:
        name, curve, index = marks[f"name{j}"], marks[f"term{j}"], "₀₁₂₃₄₅₆"[j]
        assert name.text == f"w{index}φ{index}"
        assert name.at[1] == pytest.approx(np.interp(name.at[0], curve.x, curve.y))


def test_coefficients_are_of_the_powers_of_x_itself():
    x = np.arange(1990.0, 2020)
    last, result = finished(NAME, points(x, 7 - 3 * x + 0.5 * x**2), degree=2)
    assert last.outcome.status == "finished"
    assert result["coefficients"] == pytest.approx([7, -3, 0.5], rel=1e-5)
    assert result["error"] == 0
    assert (last.program.in_force["ridge"], last.program.in_force["holdout"]) == (0, 0)


def test_degree_zero_is_the_mean():
    _, result = finished(NAME, points([1, 2, 4], [1, 2, 6]), degree=0)
    assert (*result["coefficients"], result["error"]) == pytest.approx((3, 14))


def test_held_out_points_have_no_say_in_the_fit_and_are_scored():
    last, result = finished(NAME, WAVE, holdout=0.25)
    held, (x, y) = last.program.problem.held, last.program.data.values.T
    fit = Polynomial.fit(x[~held], y[~held], 3)
    assert held.sum() == 5
    assert result["coefficients"] == pytest.approx(fit.convert().coef)
    assert result["error"] == pytest.approx(((y - fit(x))[~held] ** 2).sum())
    assert result["held_out_mean"] == pytest.approx(((y - fit(x))[held] ** 2).mean())


@pytest.mark.parametrize("basis", BASES)
@pytest.mark.parametrize("ridge", [0, 0.3])
def test_default_descent_converges_on_the_exact_fit(basis, ridge):
    last, result = finished(NAME, WAVE, basis=basis, ridge=ridge, solver="gradient-descent")
    assert last.outcome.status == "converged"
    exact = finished(NAME, WAVE, basis=basis, ridge=ridge)[1]
    assert result["coefficients"] == pytest.approx(exact["coefficients"], abs=1e-4)


@pytest.mark.parametrize("data", ["wave", "outliers", "engel", "co2"])
@pytest.mark.parametrize("basis", BASES)
@pytest.mark.parametrize("optimiser", ["plain", "momentum", "nesterov", "adagrad", "rmsprop", "adam"])
def test_the_automatic_rate_never_diverges(data, basis, optimiser):
    for settings in ({"solver": "gradient-descent"}, {"solver": "sgd"}, {"solver": "sgd", "batch_size": 16}):
        source = built_in(data, lesson_named(NAME))
        last, _ = finished(NAME, source, 200, basis=basis, optimiser=optimiser, degree=12, **settings)
        assert last.outcome.status != "diverged"
        assert last.history["error"][-1] < 3 * last.history["error"][0]


def test_too_large_a_rate_diverges_and_names_one_that_works():
    mark = finished(NAME, WAVE, 1, solver="gradient-descent")[0].program.controls()["eta"].mark[0]
    assert finished(NAME, WAVE, solver="gradient-descent", eta=0.98 * mark)[0].outcome.status == "converged"
    for eta in (1.02 * mark, 1e99):
        last, result = finished(NAME, WAVE, solver="gradient-descent", eta=eta)
        assert last.outcome.status == "diverged"
        advised, _ = finished(NAME, WAVE, solver="gradient-descent", **last.outcome.advice)
        assert (advised.outcome.status, f"η = {last.outcome.advice['eta']}" in last.outcome.message) == (
            "converged",
            True,
        )
        assert np.isfinite(result["coefficients"]).all()


def test_crawling_is_not_called_convergence():
    last, _ = finished(NAME, WAVE, 3000, solver="gradient-descent", degree=10)
    assert last.outcome.status == "limit"
    assert "narrow valley" in last.outcome.message


def test_more_weights_than_points_passes_through_them_and_says_so():
    last, result = finished(NAME, points([0, 1, 3], [1, 5, 2]), degree=6)
    assert Polynomial(result["coefficients"])([0, 1, 3]) == pytest.approx([1, 5, 2])
    assert "too few" in last.outcome.message
    (notice,) = last.program.notices()
    assert not finished(NAME, points([0, 1, 3], [1, 5, 2]), degree=6, **notice.changes)[0].program.notices()


def test_the_automatic_degree_suits_few_points():
    assert finished(NAME, points([0, 1, 1], [1, 3, 3]))[1]["coefficients"] == pytest.approx([1, 2])


@pytest.mark.parametrize(("offset", "scale"), [(0, 1e-12), (0, 1e9), (1e9, 1), (0, 1e40)])
@pytest.mark.parametrize("solver", SOLVERS[:2])
def test_units_and_offsets_do_not_change_the_fit(offset, scale, solver):
    x = np.linspace(0, 1, 12)
    y = np.sin(5 * x) + 0.1 * stream(0).standard_normal(12)
    last, result = finished(NAME, points(offset + scale * x, offset + scale * y), solver=solver)
    assert last.outcome.status in ("finished", "converged")
    assert result["error"] / scale**2 == pytest.approx(((y - Polynomial.fit(x, y, 3)(x)) ** 2).sum(), rel=1e-4)


@pytest.mark.parametrize(
    "rows", [[[0, 1], [1, 2]], [[0, 0], [1, 0], [2, 0]], [[0, 1e9], [1, 1e9], [5, 1e9]], [[1, 1], [1, 2], [2, 2]]]
)
@pytest.mark.parametrize("basis", BASES)
@pytest.mark.parametrize("solver", SOLVERS)
def test_awkward_data_can_be_shown_at_every_step(qapp, rows, basis, solver):
    for extra in ({}, {"degree": 4, "holdout": 0.9}, {"degree": 0}):
        for frame in first_frames(Setup(NAME, table(rows), {"basis": basis, "solver": solver, **extra}), 4):
            assert "undefined" not in sentence_of(frame)
            assert working_of(frame)
            assert point_table_of(frame)
            assert (question := question_of(frame)) is None or question.why
            assert all(np.isfinite([plot.y.low, plot.y.high]).all() for plot in plots_of([frame]))
        assert paint_all([frame])


@pytest.mark.parametrize(
    ("data", "settings", "cause"),
    [
        (table([[1, 2]]), {}, "at least two points"),
        (table([[1, 2], [1, 3]]), {}, "c0 is constant"),
        (table([[1, 2], [1e300, 3]]), {}, "beyond 1e100"),
        (table([[1e-90, 2], [3e-90, 3]]), {"degree": 5}, "too large or too small to hold"),
        (WAVE, {"degree": 21}, "at most 20"),
        (WAVE, {"holdout": 1}, "at most 0.9"),
        (WAVE, {"ridge": -1}, "at least 0"),
        (WAVE, {"solver": "sgd", "w": [1, 2]}, "w must have 4 numbers"),
        (Synthetic("wave", 1_500_000, 0.25), {"basis": "fourier", "degree": 20}, "limit of 60,000,000"),
    ],
)
def test_refusals_name_the_cause(data, settings, cause):
    with pytest.raises(InputError, match=cause):
        finished(NAME, data, **settings)


def test_a_weight_dragged_at_the_end_does_worse_and_is_solved_again():
    setup = preset(NAME, "overfitting", degree=3)
    last = timeline_of(setup).finish()
    _, after, timeline = edited(setup, last.step, {"w": (last.now.w * [1, 1.1, 1, 1]).tolist()})
    assert after.measures["error"] > last.measures["error"]
    assert timeline.finish().now.w == pytest.approx(last.now.w)


def test_changing_ridge_in_mid_run_solves_the_degree_on_show_again():
    _, after, _ = edited(preset(NAME, "overfitting"), 15, {"ridge": 0.5})
    assert after.now.w == pytest.approx(timeline_of(preset(NAME, "overfitting", degree=5, ridge=0.5)).finish().now.w)


def test_a_new_far_point_leaves_a_descent_with_the_same_curve():
    setup = Setup(NAME, WAVE, {"solver": "gradient-descent"})
    wider = table([*timeline_of(setup).program.data.values, [2, 0]])
    before, after, _ = edited(setup, 30, {"data": wider})
    assert after.program.problem.reach > before.program.problem.reach
    assert after.program.result(after)["coefficients"] == pytest.approx(before.program.result(before)["coefficients"])


def test_a_clicked_point_goes_next_unless_it_is_held_out(qapp):
    setup = preset(NAME, "one-point", holdout=0.5)
    frame = timeline_of(setup).frame(3)
    click, held = plots_of([frame])[0].on_point, frame.program.problem.held
    assert click(int(held.argmax())) == {}
    for row in np.flatnonzero(~held)[-2:].tolist():
        _, after, timeline = edited(setup, 3, click(row))
        assert sentence_of(timeline.frame(after.step + 1)).startswith(f"Pick point {row + 1}.")


def test_in_the_first_preset_it_is_the_cubic_that_gives_two_bends():
    last = timeline_of(preset(NAME)).finish()
    x, (_, line, parabola, cubic) = last.program.data.values[:, 0], last.history["error"]
    bends = np.polynomial.Polynomial(last.program.result(last)["coefficients"]).deriv().roots()
    assert parabola > 0.9 * line and cubic < line / 3
    assert len(bends) == 2 and all(x.min() < bend < x.max() for bend in bends)


@pytest.mark.parametrize("ridge", [0, 0.5])
def test_the_equations_on_show_give_the_weights_and_qr_is_folded_away(ridge):
    for frame in first_frames(preset(NAME, ridge=ridge))[2::3]:
        texts = [line.text for line in working_of(frame) if isinstance(line, Remark)]
        equations = [text.replace("− ", "-").replace("−", "-") for text in texts if re.match(r"−?\d.*w₀ .*=", text)]
        rows = np.array([re.findall(r"-?[0-9.]+", equation) for equation in equations], float)
        assert np.linalg.solve(rows[:, :-1], rows[:, -1]) == pytest.approx(frame.now.w, abs=0.05)
        assert not any("QR" in text for text in texts)


def test_the_first_gradient_of_the_constant_shows_as_zero():
    lines = working_of(first_frames(preset(NAME, solver="gradient-descent"), 3)[-1])
    assert next(line.result for line in lines if isinstance(line, Sum)) == 0


def test_overfitting_preset():
    (last,) = endings("overfitting")
    held_out = last.history["held_out_mean"]
    assert (np.diff(last.history["error"]) < 0).all()
    assert held_out.argmin() == 5
    assert held_out[10] > 30 * held_out[5]
    assert "least at degree 5" in last.outcome.message


def test_ridge_preset():
    tamed, wild = endings("ridge")
    assert tamed.measures["error"] > wild.measures["error"]
    assert np.abs(tamed.now.w).max() < 4
    assert 200 < np.abs(wild.now.w).max() < 1000
    assert tamed.history["held_out_mean"][10] <= 1.1 * tamed.history["held_out_mean"][3]


def test_bumps_preset_ends_at_one_fit_from_any_start():
    (last,) = endings("bumps")
    _, _, dragged = edited(preset(NAME, "bumps"), 9, {"w": [1.5, -1.5, -1.5, 1.5, 1.5, 1.5]})
    assert last.outcome.status == dragged.finish().outcome.status == "converged"
    assert dragged.finish().now.w == pytest.approx(last.now.w, abs=1e-5)


def test_one_point_preset_moves_only_the_nearest_bumps():
    for frame in first_frames(preset(NAME, "one-point"), 60)[2::3]:
        pulls = np.sort(np.abs(frame.state.g[1:]))
        assert pulls[-3:].sum() > 0.95 * pulls.sum()


def test_wrong_basis_preset():
    waves, parabola = endings("wrong-basis")
    assert (len(waves.now.w), len(parabola.now.w)) == (17, 3)
    assert parabola.measures["error"] < waves.measures["error"] / 3
    curve = waves.program.best.curves @ waves.now.w
    assert curve[0] == pytest.approx(curve[-1])


def test_predict_asks_only_about_a_weight_that_the_point_clearly_pulls():
    frames = [frame for frame in first_frames(preset("basis-regression", "one-point"), 60) if frame.phase == "pick"]
    for frame in frames:
        slopes, prompt = np.abs(frame.upcoming.g), question_of(frame).prompt
        j = "₀₁₂₃₄₅₆₇₈".index(prompt[1])
        assert slopes[j] >= 0.2 * slopes.max()
        assert (f"bump {j} from the left" if j else "the constant") in prompt


def test_the_arrows_shrink_as_the_rate_decays():
    timeline = timeline_of(preset("basis-regression", "one-point", decay=1))
    gradient, update = timeline.frame(29), timeline.frame(30)
    weights = next(plot for plot in plots_of([gradient]) if plot.key == "weights")
    arrows = [mark for mark in weights.marks if isinstance(mark, Arrow) and mark.gives_away == "next step"]
    lengths = [arrow.end[1] - arrow.start[1] for arrow in arrows]
    factor = float(weights.note.partition("× ")[2] or 1)
    assert lengths == pytest.approx(factor * (update.now.w - gradient.now.w))
