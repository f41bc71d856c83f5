"""Each preset of the four core lessons does what its note claims."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from algorithms import synthetic
from algorithms.draws import stream
from algorithms.separation import separable
from tests.setups import preset
from viz.runs.presets import preset_named, presets_of
from viz.runs.setups import changed_at, program_of, timeline_of, with_values


@cache
def endings(lesson, name):
    """The last frame of the preset's run, and of each run that it is compared with."""
    return [timeline_of(setup).finish() for setup in preset_named(lesson, name).setups]


def update_iterations(frame):
    return (np.flatnonzero(np.diff(frame.history["updates"])) + 1).tolist()


def excess(frame):
    """E above its least, as a share of the least."""
    return frame.history["error"] / frame.program.problem.raw_surface.least - 1


def arrival(frame, within, axis="iteration"):
    return frame.history[axis][np.flatnonzero(excess(frame) < within)[0]]


def floor(frame):
    return excess(frame)[1000:].mean()


def steps(frame):
    return np.diff(np.column_stack([frame.history["m"], frame.history["c"]]), axis=0)


def shares(frame, recipe):
    """How many points of each true group (a row) are in each cluster (a column)."""
    points, centres = frame.program.X, frame.now.centres
    groups = recipe(len(points), 1, stream(0)).groups
    clusters = np.linalg.norm(points[:, None] - centres, axis=2).argmin(axis=1)
    return np.array([np.bincount(clusters[groups == group], minlength=len(centres)) for group in np.unique(groups)])


@pytest.mark.parametrize("lesson", ["perceptron", "gradient-descent", "sgd", "kmeans"])
def test_the_lab_set_up_comes_first_and_titles_fit(lesson):
    presets = presets_of(lesson)
    assert next(iter(presets)) == "lab"
    assert len(presets) >= 4
    for entry in presets.values():
        assert len(entry.title) <= 28
        assert len({setup.data for setup in entry.setups}) == 1


def test_perceptron_lab_starts_tidily_updates_early_and_runs_out_of_mistakes():
    (last,) = endings("perceptron", "lab")
    assert 20 <= last.history["errors"][0] <= 40
    assert update_iterations(last)[:2] == [1, 3]
    assert last.outcome.status == "converged"
    assert last.iteration < 80


def test_a_quiet_spell_proves_nothing_unless_the_order_is_cyclic():
    (last,) = endings("perceptron", "when-to-stop")
    updates = update_iterations(last)
    assert updates[updates.index(8) + 1] > 8 + 101
    assert last.history["errors"][8] > 0
    cyclic = timeline_of(preset("perceptron", "when-to-stop", order="cyclic")).finish()
    assert cyclic.outcome.status == "converged"
    assert np.diff(update_iterations(cyclic)).max() <= len(cyclic.program.data) == 100


def test_from_zero_eta_only_scales_the_weights():
    small, large = endings("perceptron", "learning-rate")
    assert update_iterations(small) == update_iterations(large)
    assert len(update_iterations(small)) >= 3
    for name in ("w1", "w2", "b"):
        assert large.history[name] == pytest.approx(100 * small.history[name])


def test_xor_never_improves():
    (last,) = endings("perceptron", "xor")
    assert not last.program.separable
    assert last.outcome.status == "limit"
    assert [half.mean() for half in np.array_split(last.history["errors"], 2)] == pytest.approx([50, 50], abs=5)


def test_the_pocket_beats_the_last_line():
    (last,) = endings("perceptron", "pocket")
    assert last.outcome.status == "limit"
    assert (np.diff(last.history["pocket"]) <= 0).all()
    assert (last.measures["errors"], last.measures["pocket"]) == (48, 15)


def test_the_batch_error_falls_while_the_count_stands_still():
    (last,) = endings("perceptron", "batch")
    assert (last.history["errors"] == 1).sum() > 10
    assert (np.diff(last.history["error"]) < 0).all()
    assert last.measures["error"] == last.measures["errors"] == 0


def test_descent_lab_steps_get_shorter():
    (last,) = endings("gradient-descent", "lab")
    assert last.outcome.status == "converged"
    assert (np.diff(np.hypot(*steps(last).T)) < 0).all()


def test_the_middle_rate_wins():
    right, small, bold = runs = endings("gradient-descent", "learning-rates")
    assert {run.outcome.status for run in runs} == {"converged"}
    assert (right.iteration, bold.iteration) == (39, 137)
    assert small.iteration > 2000
    assert (steps(bold)[1:, 0] * steps(bold)[:-1, 0] < 0).all()
    assert (steps(small)[:100, 0] < 0).all()


def test_too_large_a_rate_climbs_and_can_be_rescued():
    (last,) = endings("gradient-descent", "too-large")
    assert last.outcome.status == "diverged"
    assert last.program.controls()["eta"].mark[1] == "stable below 0.101"
    assert (steps(last)[1:, 0] * steps(last)[:-1, 0] < 0).all()
    assert (np.diff(last.history["error"]) > 0).all()
    assert (np.diff(np.hypot(*steps(last).T)) > 0).all()
    setup = preset("gradient-descent", "too-large")
    rescued, _ = changed_at(setup, timeline_of(setup).frame(15), {"eta": 0.1})
    assert timeline_of(rescued).finish().outcome.status == "converged"


def test_the_tangent_plane_ends_level():
    (last,) = endings("gradient-descent", "bowl")
    assert last.outcome.status == "converged"
    assert last.program.problem.surface.gradient(last.now.m, last.now.c) == pytest.approx((0, 0), abs=1e-5)
    assert (np.diff(np.hypot(*steps(last).T)) < 0).all()


def test_standardising_rounds_the_valley():
    raw, standardised = endings("gradient-descent", "narrow-valley")
    assert raw.outcome.status == standardised.outcome.status == "converged"
    assert raw.iteration > 100 * standardised.iteration
    least, greatest = standardised.program.problem.surface.eigenvalues()
    assert least == pytest.approx(greatest)


def test_momentum_builds_up_along_the_valley():
    pushed, plain = endings("gradient-descent", "momentum")
    assert pushed.outcome.status == plain.outcome.status == "converged"
    assert steps(pushed)[0] == pytest.approx(steps(plain)[0])
    assert pushed.iteration < plain.iteration / 10
    assert steps(pushed)[30:50, 1].mean() / steps(plain)[30:50, 1].mean() > 5
    surface = plain.program.problem.surface
    x = plain.program.problem.x
    across = np.linalg.eigh([[x @ x, x.sum()], [x.sum(), len(x)]])[1][:, -1]
    swings, drop = ((run.history["weights"][:80] - (surface.m, surface.c)) @ across for run in (pushed, plain))
    assert np.count_nonzero(np.diff(np.sign(swings))) > 5
    assert np.abs(swings[60:]).max() < np.abs(swings[5:20]).max() / 5
    assert (drop * drop[0] >= -1e-12).all()


def test_adaptive_optimisers_set_off_diagonally():
    plain, nesterov, rmsprop, adam = (steps(run)[0] for run in endings("gradient-descent", "optimisers"))
    assert rmsprop[0] / rmsprop[1] == pytest.approx(-1) == adam[0] / adam[1]
    assert plain[0] / plain[1] == pytest.approx(nesterov[0] / nesterov[1])
    assert plain[0] / plain[1] < -1.5


def test_sgd_lab_gets_near_though_some_steps_go_uphill():
    (last,) = endings("sgd", "lab")
    assert (np.diff(last.history["error"]) > 0).any()
    assert 0 < floor(last) < 0.05


def test_on_four_points_sgd_gains_little():
    stochastic, full = endings("sgd", "race-4")
    assert arrival(stochastic, 0.1, "touched") / arrival(full, 0.1, "touched") == pytest.approx(0.5, abs=0.1)
    assert (stochastic.outcome.status, full.outcome.status) == ("limit", "converged")


def test_on_many_points_counting_iterations_is_unfair():
    _, full = endings("sgd", "race-5000")
    assert (arrival(full, 0.1), arrival(full, 0.1, "touched")) == (8, 40_000)
    # A long run's history skips iterations, so each is looked at here.
    timeline, least = timeline_of(preset("sgd", "race-5000")), full.program.problem.least
    first = next(frame for frame in timeline.frames() if frame.measures["error"] < 1.1 * least)
    assert first.iteration == first.measures["touched"] == 113
    assert "SGD takes 113 points" in preset_named("sgd", "race-5000").answer


def test_sgd_creeps_with_too_small_a_rate_and_is_thrown_about_by_too_large_a_one():
    right, small, large = endings("sgd", "learning-rates")
    assert right.measures["error"] < min(small.measures["error"], large.measures["error"])
    assert (small.iteration, small.outcome.cause) == (2000, "slow")
    assert (large.history["error"] > large.history["error"][0]).mean() > 0.05


def test_the_race_in_seconds_is_won_by_a_wide_margin_of_work():
    """An iteration costs about as much as 1,000 more points do, so neither winner is a close call."""
    few, many = (
        [
            timeline_of(with_values(setup, {"n": n}), 1000).finish()
            for setup in preset_named("sgd", "race-seconds").setups
        ]
        for n in (100, 1_000_000)
    )
    assert arrival(few[0], 0.1) > 20 * arrival(few[1], 0.1)
    assert arrival(many[1], 0.1, "touched") > 10_000 * arrival(many[0], 0.1, "touched")


def test_sgd_finds_a_chosen_line_and_more_points_or_less_noise_bring_the_best_one_closer():
    def miss(**recipe):
        best = program_of(preset("sgd", "true-line", **recipe)).problem.raw_surface
        return np.hypot(best.m + 2, best.c - 4)

    (last,) = endings("sgd", "true-line")
    assert (last.measures["m"], last.measures["c"]) == pytest.approx((-2, 4), abs=0.15)
    assert max(miss(n=10_000), miss(noise=0.05)) < miss() / 3


def test_a_smaller_rate_has_a_lower_floor_and_arrives_later():
    small, large = endings("sgd", "noise-floor")
    assert large.outcome.status == small.outcome.status == "limit"
    assert 0 < floor(small) < floor(large) / 10
    assert arrival(small, 0.2) / arrival(large, 0.2) == pytest.approx(10, rel=0.2)


def test_decay_arrives_soon_and_settles_close():
    decaying, fixed = endings("sgd", "decay")
    assert max(arrival(decaying, 0.2), arrival(fixed, 0.2)) < 30
    assert floor(decaying) < floor(fixed) / 20


def test_batches_lower_the_floor_at_a_price():
    batched, single = endings("sgd", "batches")
    assert floor(single) / floor(batched) == pytest.approx(20, rel=0.2)
    assert batched.measures["touched"] == 20 * single.measures["touched"]


def test_kmeans_lab_never_raises_the_inertia():
    frames = list(timeline_of(preset("kmeans", "lab")).frames())
    assert (np.diff([frame.measures["inertia"] for frame in frames if frame.measures]) <= 0).all()
    assert frames[-1].outcome.status == "converged"
    assert shares(frames[-1], synthetic.three_blobs).max(axis=1).min() >= 28


def test_a_bad_start_sticks_and_kmeans_plus_plus_has_fewer():
    bad, good = endings("kmeans", "bad-start")
    assert bad.outcome.status == good.outcome.status == "converged"
    assert bad.measures["inertia"] / good.measures["inertia"] == pytest.approx(3, abs=0.3)
    assert sorted((shares(bad, synthetic.three_blobs) > 5).sum(axis=1)) == [1, 1, 2]
    stuck = [
        sum(timeline_of(replace(setup, seed=seed)).finish().measures["inertia"] > 300 for seed in range(60))
        for setup in preset_named("kmeans", "bad-start").setups
    ]
    assert stuck[1] < stuck[0] / 2


def test_more_centres_lower_the_inertia_by_less_and_less():
    five, three, two = (run.measures["inertia"] for run in endings("kmeans", "wrong-k"))
    assert two - three == pytest.approx(400, abs=10)
    assert 0 < three - five < 60


def test_kmeans_cuts_both_rings():
    (last,) = endings("kmeans", "rings")
    assert shares(last, synthetic.rings).min() > 20


def test_kmeans_cuts_across_bars_that_a_line_separates():
    (last,) = endings("kmeans", "stretched")
    points = last.program.X
    assert separable(points, np.resize([1.0, -1.0], len(points)))
    assert shares(last, synthetic.stretched).min() > 30
    assert last.measures["inertia"] < sum(100 * points[bar::2].var(axis=0).sum() for bar in (0, 1)) / 1.5


def test_the_zigzag_closes_just_below_the_tipping_point_and_flares_just_above():
    def swings(eta):
        lesson = program_of(preset("gradient-descent", "tipping-point", eta=eta))
        ahead = lesson.foresee(lesson.first_start())
        return np.diff(ahead.places[:, 0]), ahead.errors[-1]

    (gentle, slow), (_, quicker), (closing, _), (flaring, _) = map(swings, (0.001, 0.002, 0.00418, 0.0042))
    assert (gentle > 0).all() and quicker < slow
    assert (closing[1:] * closing[:-1] < 0).all() and (np.abs(closing[2::2]) < np.abs(closing[:-2:2])).all()
    assert abs(flaring[-1]) > 2 * abs(flaring[0])


def test_one_outlier_turns_the_best_line_round():
    (last,) = endings("gradient-descent", "outlier")
    x, y = last.program.data.values.T
    nine = np.arange(10) != (y - x).argmax()
    assert round(last.program.result(last)["m"], 2) == round(np.polyfit(x, y, 1)[0], 2) == -0.28
    assert round(np.polyfit(x[nine], y[nine], 1)[0], 2) == 1.17
