"""Multiple regression, against numpy's and scikit-learn's answers."""

from itertools import islice

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from algorithms.optimisers import OPTIMISERS
from tests.setups import finished, first_frames, preset, table
from viz.canvas.marks.shapes import Handle
from viz.canvas.marks.solids import Plane, Sticks
from viz.engine.errors import InputError
from viz.engine.setup import Setup, Synthetic
from viz.runs.explaining import question_of
from viz.runs.plots import plots_of
from viz.runs.presets import preset_named
from viz.runs.setups import changed_at, program_of, timeline_of, with_values

NAME = "multiple-regression"


def ordinary_table(seed):
    """Up to eight columns, from thousandths to millions, some skewed and some much alike."""
    random = np.random.RandomState(seed)
    inputs, n, shared = random.choice([1, 2, 3, 8]), random.choice([20, 100, 500]), random.choice([0, 0.9, 0.999])
    X = shared**0.5 * random.randn(n, 1) + (1 - shared) ** 0.5 * random.randn(n, inputs)
    X = np.where(random.rand(inputs) < 0.2, np.exp(X), X)
    X = (X + random.choice([0, 5, 200], inputs)) * 10 ** random.uniform(-3, 5, inputs)
    signal = X @ (random.randn(inputs) / X.std(axis=0)) * 10 ** random.uniform(-2, 5)
    return table(np.column_stack([X, signal + signal.std() * random.randn(n) * 10 ** random.uniform(-2, 0.5)]))


def least_squares(values):
    X, y = values[:, :-1], values[:, -1]
    w = np.linalg.lstsq((X - X.mean(axis=0)) / X.std(axis=0), y - y.mean(), rcond=None)[0] / X.std(axis=0)
    b = y.mean() - X.mean(axis=0) @ w
    return w, b, np.square(y - X @ w - b).sum()


def cloud(inputs=3, n=30):
    random = np.random.RandomState(1)
    X = random.randn(n, inputs) * np.linspace(1, 2, inputs) + 0.2
    return np.column_stack([X, X @ np.linspace(-1, 2, inputs) + 3 + random.randn(n)])


def ends(name):
    return [timeline_of(setup).finish() for setup in preset_named(NAME, name).setups]


def weights(frame):
    return frame.program.result(frame)["w"]


def marks(frame, key):
    return next(plot for plot in plots_of([frame]) if plot.key == key).marks


def test_the_view_holds_still_when_a_penalty_changes_a_weights_sign():
    legs = Setup(NAME, Synthetic("legs", 30, 1.0, data_seed=3))
    plain, ridged = (timeline_of(with_values(legs, {"ridge": ridge})).finish() for ridge in (0, 10))
    assert weights(plain)[1] < 0 < weights(ridged)[1]
    assert plots_of([plain])[0].camera == plots_of([ridged])[0].camera


@pytest.mark.parametrize("seed", range(10))
def test_the_defaults_reach_least_squares_in_the_datas_units(seed):
    data = ordinary_table(seed)
    (last, result), (w, b, error), spread = finished(NAME, data), least_squares(data.values), data.values.std(axis=0)
    assert last.outcome.status == "converged"
    assert result["w"] * spread[:-1] == pytest.approx(w * spread[:-1], abs=1e-5 * spread[-1])
    assert (result["b"], result["error"]) == (pytest.approx(b, abs=1e-3 * spread[-1]), pytest.approx(error))


@pytest.mark.parametrize("standardise", [False, True])
def test_ridge_matches_scikit_learn_on_the_weights_that_the_working_shows(standardise):
    values = cloud()
    X, y = values[:, :-1], values[:, -1]
    scale = X.std(axis=0) if standardise else 1
    other = Ridge(alpha=7).fit(X / scale, y)
    last, result = finished(NAME, table(values), ridge=7, standardise=standardise)
    assert [*result["w"], result["b"]] == pytest.approx([*other.coef_ / scale, other.intercept_], abs=1e-6)
    assert result["error"] == pytest.approx(np.square(y - other.predict(X / scale)).sum())
    assert "This is the ridge fit" in last.outcome.message


def test_held_out_rows_have_no_say_and_are_scored_apart():
    values = cloud()
    last, result = finished(NAME, table(values), holdout=0.3, seed=4)
    held = last.program.problem.split.held
    w, b, error = least_squares(values[~held])
    assert held.sum() == 9 and [*result["w"], result["error"]] == pytest.approx([*w, error], abs=1e-6)
    assert result["holdout_error"] == pytest.approx(np.square(values[held] @ [*w, -1] + b).sum())


def test_a_pass_of_batches_adds_up_to_the_whole_gradient():
    settings = {"ridge": 3, "w": [1, 2, 3], "eta": 1e-14, "standardise": False}
    whole, batched = (program_of(Setup(NAME, table(cloud()), settings | more)) for more in ({}, {"batch_size": 7}))
    parts = [step.gradient for step in islice(batched._ahead(batched.first_start()), 5)]
    assert sum(parts) == pytest.approx(next(whole._ahead(whole.first_start())).gradient)
    assert sum(parts) == pytest.approx(whole.problem.slope(whole.first_fit))


@pytest.mark.parametrize("optimiser", OPTIMISERS)
def test_every_optimiser_gets_close_with_its_automatic_rate(optimiser):
    _, result = finished(NAME, table(cloud()), 1500, optimiser=optimiser)
    assert result["error"] == pytest.approx(least_squares(cloud())[2], rel=0.05)


def with_column(column):
    values = cloud()
    return table(np.column_stack([values[:, :-1], column(*values.T[:-1]), values[:, -1]]))


@pytest.mark.parametrize("standardise", [None, False])
@pytest.mark.parametrize(
    ("column", "words"),
    [
        (lambda a, b, c: 1.8 * b + 3, "The columns c1 and c3 are dependent"),
        (lambda a, b, c: a - c, "The columns c0, c2 and c3 are dependent"),
        (lambda a, b, c: 0 * a + 2, "The column c3 is constant"),
    ],
)
def test_dependent_columns_are_named_and_ridge_makes_the_weights_unique(column, words, standardise):
    data = with_column(column)
    last, result = finished(NAME, data, standardise=standardise)
    notice = last.program.notices()[0]
    assert all(words in text and "not unique" in text for text in (notice.text, last.outcome.message))
    assert result["error"] == pytest.approx(least_squares(cloud())[2])
    one, other = (finished(NAME, data, w=w, **notice.changes)[0] for w in ([0] * 4, [1, -2, 3, 4]))
    assert weights(one) == pytest.approx(weights(other), abs=1e-5) and not one.program.doubt


def test_too_few_points_fit_exactly_and_are_said_not_to_fix_the_weights():
    last, result = finished(NAME, table(cloud(5, 4)))
    assert result["error"] == 0 and "4 training points cannot fix 5 weights" in last.outcome.message


def test_almost_dependent_columns_are_named_and_the_advice_arrives():
    setup = Setup(NAME, with_column(lambda a, b, c: (10.764 * b).round(4)), {"limit": 3000})
    last = timeline_of(setup).finish()
    assert "ridge" in last.outcome.advice
    assert "The columns c1 and c3 are almost dependent" in last.outcome.message
    assert timeline_of(with_values(setup, last.outcome.advice)).finish().outcome.status == "converged"


def test_momentum_comes_on_only_where_plain_descent_would_crawl():
    data = with_column(lambda a, b, c: b + 0.04 * np.sin(99 * a))
    (auto, _), (plain, _) = finished(NAME, data), finished(NAME, data, optimiser="plain", limit=2000)
    assert (auto.outcome.status, plain.outcome.status) == ("converged", "limit")
    assert "has momentum" in auto.program.notices()[0].text and auto.iteration < 2000
    assert program_of(preset(NAME)).descent.rule == "plain"


def test_an_exact_plane_reads_as_it_was_written():
    X = cloud(2)[:, :2] * 100
    last, _ = finished(NAME, table(np.column_stack([X, -3 * X[:, 1]])))
    assert last.outcome.message == "This is the least-squares plane, ŷ = 0x₁ − 3x₂ + 0, with E = 0."


@pytest.mark.parametrize(
    ("values", "settings", "words"),
    [
        (cloud(), {"w": [1, 2]}, "w must have 3 numbers"),
        (cloud(n=1), {}, "at least two points"),
        (cloud(301), {}, "limit of 300"),
    ],
)
def test_what_cannot_run_is_refused(values, settings, words):
    with pytest.raises(InputError, match=words):
        finished(NAME, table(values), **settings)


@pytest.mark.parametrize(
    "changes", [{"ridge": 2.0}, {"batch_size": 5}, {"decay": 0.1}, {"data": table(cloud() * 30 + 7)}]
)
def test_an_edit_carries_on_from_the_same_fit(changes):
    setup = Setup(NAME, table(cloud()), {"standardise": True})
    before = timeline_of(setup, 3).finish()
    edited, _ = changed_at(setup, before, changes)
    after = next(frame for frame in timeline_of(edited, 6).frames() if frame.changes)
    assert after.program.reported(after.now) == pytest.approx(before.program.reported(before.now))


@pytest.mark.parametrize(
    ("inputs", "keys"),
    [(1, ("Data and line", "surface")), (2, ("Data and plane", "surface")), (20, ("Pre", "weights"))],
)
def test_the_plots_suit_the_number_of_inputs(qapp, inputs, keys):
    data, beside, _ = plots_of([finished(NAME, table(cloud(inputs, 60)), 2, standardise=True)[0]])
    assert (data.title.startswith(keys[0]), beside.key, data.z is not None) == (True, keys[1], inputs == 2)


def test_the_green_plane_is_least_squares_and_the_sticks_end_on_the_blue_one(qapp):
    frame = first_frames(preset(NAME), 7)[-1]
    best, fit, sticks = (mark for mark in marks(frame, "data") if isinstance(mark, Plane | Sticks))
    w, b, _ = least_squares(frame.program.data.values)
    assert [*best.slopes, best.offset] == pytest.approx([*w, b])
    residuals = sticks.places[:, 2] - fit.heights(sticks.places)
    assert residuals @ residuals == pytest.approx(frame.measures["error"])


@pytest.mark.parametrize("settings", [{"ridge": 4}, {"standardise": False, "holdout": 0.3}])
def test_the_surface_is_the_error_plus_the_penalty(qapp, settings):
    frame = first_frames(Setup(NAME, table(cloud(1)), settings), 1)[0]
    bowl, problem = marks(frame, "surface")[0], frame.program.problem
    height = np.square(problem.y - 2 * problem.X[:, 0] + 1).sum() + problem.ridge * 4
    assert bowl.heights(np.array(2.0), np.array(-1.0)) == pytest.approx(height)


def test_a_dragged_bar_ends_under_the_hand_and_leaves_the_others(qapp):
    setup = preset(NAME, "useless")
    frame = timeline_of(setup, 3).finish()
    handles = [mark for mark in marks(frame, "weights") if isinstance(mark, Handle)]
    edited, _ = changed_at(setup, frame, handles[0].drag(40, 0))
    after = next(frame for frame in timeline_of(edited, 5).frames() if frame.changes)
    moved = [mark.at[0] for mark in marks(after, "weights") if isinstance(mark, Handle)]
    assert moved == pytest.approx([40, *(handle.at[0] for handle in handles[1:])])


def test_the_path_ahead_on_large_data_is_the_one_that_is_taken():
    setup = preset(NAME, n=3000, ridge=50, eta=1e-6)
    lesson, run = program_of(setup), timeline_of(setup, 200).finish()
    assert lesson.foresee(lesson.first_start()).places == pytest.approx(run.history["weights"][:, :2])


def test_predict_is_answered_by_the_next_step():
    *_, asked, answered = first_frames(preset(NAME), 5)
    assert question_of(asked).answer == pytest.approx(answered.now.w)
    *_, asked, answered = first_frames(preset(NAME, "useless"), 5)
    question = question_of(asked)
    assert "w₁" in question.prompt and answered.now.w[0] > 0 and question.options[question.answer] == "Raise it"


# The presets' answers


def test_a_square_metre_adds_2000_and_a_year_takes_off_1300():
    assert weights(ends("houses")[0]).round(1).tolist() == [2, -1.3]


def test_the_first_gradients_by_hand():
    assert first_frames(preset(NAME, "by-hand"), 4)[-1].state.dw.tolist() == [-30, 42]


def test_raw_scales_leave_the_bedrooms_behind():
    raw, standardised = ends("scales")
    assert raw.iteration == 10_000 and weights(raw)[2] < 0.1 * weights(standardised)[2]
    assert standardised.outcome.status == "converged" and standardised.iteration < 200
    assert raw.outcome.advice["standardise"]


def test_correlated_columns_share_a_well_fixed_sum_by_chance():
    (last,) = ends("correlated")
    assert last.history["w1"][2] == pytest.approx(last.history["w2"][2], rel=0.1)
    assert weights(last).round(1).tolist() == [2.5, -0.8]
    others = [least_squares(program_of(preset(NAME, "correlated", data_seed=s)).data.values)[0] for s in range(20)]
    assert np.std(np.sum(others, axis=1)) < np.std(others, axis=0).min() / 4


def test_a_useless_column_gets_a_small_weight_and_lowers_the_error():
    (last,) = ends("useless")
    effects = np.abs(last.program.effects(last.program.weights(last.now)))
    without = least_squares(np.delete(last.program.data.values, 2, axis=1))[2]
    assert 0 < effects[2] < effects[:2].min() / 4
    assert round(100 * (1 - last.measures["error"] / without)) == 8


def test_ridge_fits_its_own_points_worse_and_the_held_out_ones_better():
    ridge, plain = ends("ridge")
    assert plain.measures["error"] < ridge.measures["error"] and ridge.program.problem.n == 12
    assert plain.measures["held_out_mean"] > 2 * ridge.measures["held_out_mean"]
    assert np.abs(weights(plain)).max() > 2.5 * np.abs(weights(ridge)).max()


def test_two_starts_on_dependent_columns_agree_only_in_their_predictions():
    one, other = ends("dependent")
    X, fits = one.program.data.values[:, :-1], [run.program.result(run) for run in (one, other)]
    assert X @ fits[0]["w"] + fits[0]["b"] == pytest.approx(X @ fits[1]["w"] + fits[1]["b"])
    assert weights(one)[0] > 0 > weights(other)[0]


def test_ridge_is_standardised_by_the_training_rows_alone():
    values = cloud()
    held = program_of(Setup(NAME, table(values), {"holdout": 0.3})).problem.split.held
    values[held] *= 50
    _, result = finished(NAME, table(values), holdout=0.3, ridge=5, standardise=True)
    X, y = values[~held, :-1], values[~held, -1]
    exact = Ridge(5).fit(X / X.std(axis=0), y)
    assert result["w"] == pytest.approx(exact.coef_ / X.std(axis=0), rel=1e-5)


def test_a_column_that_varies_only_in_held_out_rows_is_called_constant():
    values = cloud()
    held = program_of(Setup(NAME, table(values), {"holdout": 0.3})).problem.split.held
    values[~held, 0] = 0.1
    last, result = finished(NAME, table(values), holdout=0.3)
    assert "c0 is constant in the training rows" in last.outcome.message and np.isfinite(result["holdout_error"])


def test_columns_are_not_blamed_for_a_valley_that_the_ridge_has_made():
    lesson = program_of(preset(NAME, "houses", ridge=1e6))
    assert lesson.descent.rule == "momentum" and lesson.notices()[0].text.startswith("The ridge is so strong")
