"""The figures and claims in the notes of the perceptron's, the foundations' and the Bayes lessons' presets.

Each figure is worked out from the run, and then looked for in the note. The lessons' own tests have further claims.
"""

import math
from itertools import pairwise

import numpy as np
import pytest
from sklearn.svm import SVC

from algorithms.inner_product import Angle, Multiply, Project
from algorithms.perceptron import Pick
from tests.setups import finished, preset
from viz.kit.data.probabilities import likeliest
from viz.runs.explaining import working_of
from viz.runs.presets import preset_named
from viz.runs.setups import changed_at, timeline_of


def run(lesson, name):
    """Every frame of a preset, and its whole note on one line."""
    entry = preset_named(lesson, name)
    note = " ".join(f"{entry.question} {entry.watch} {entry.answer}".split()).replace("−", "-")
    return list(timeline_of(entry.setups[0]).frames()), note


def in_phase(frames, phase):
    return [frame for frame in frames if frame.phase == phase]


def line_of(start):
    return np.append(start.w, start.b)


def test_each_perceptron_update_helps_its_point_and_heads_for_a_separating_line():
    frames, _ = run("perceptron", "lab")
    X, y = frames[0].program.X, frames[0].program.y
    widest = SVC(kernel="linear", C=1e6).fit(X, y)
    separating, rows = np.append(widest.coef_, widest.intercept_), np.column_stack([X, np.ones(len(X))]) * y[:, None]
    assert (rows @ separating > 0).all()
    for frame in in_phase(frames, "update"):
        old, new, row = line_of(frame.start), line_of(frame.now), rows[frame.latest(Pick).i]
        assert row @ new > row @ old and separating @ new > separating @ old
        assert new @ new <= old @ old + 0.1**2 * (row @ row)
    assert frames[-1].outcome.status == "converged"


def test_the_quiet_spell_repeats_some_points_and_misses_the_wrong_ones():
    frames, note = run("perceptron", "when-to-stop")
    updates = [frame.iteration for frame in in_phase(frames, "update")]
    last_before, next_after = next((first, then) for first, then in pairwise(updates) if then - first > 100)
    quiet = [frame for frame in in_phase(frames, "pick") if last_before < frame.iteration < next_after]
    assert f"After iteration {last_before}," in note and f"only {len(frames[0].program.y)} points" in note
    assert len(quiet) > 100 > len({frame.state.i for frame in quiet})
    assert all(frame.measures["errors"] for frame in quiet)


def test_eta_matters_only_beside_a_start_that_is_not_zero():
    small, large = (timeline_of(setup).finish() for setup in preset_named("perceptron", "learning-rate").setups)
    assert (large.program.settings.eta / small.program.settings.eta, large.iteration) == (100, small.iteration)
    small, large = (timeline_of(preset("perceptron", eta=eta)).finish() for eta in (0.1, 10))
    assert large.iteration != small.iteration


def test_xor_is_opposite_corners_and_every_line_gets_points_wrong():
    frames, _ = run("perceptron", "xor")
    lesson = frames[0].program
    assert abs(np.sign(lesson.X.prod(axis=1)) @ lesson.y) >= 0.98 * len(lesson.y)
    assert frames[-1].history["errors"].min() > 0


def test_the_pockets_figures():
    frames, note = run("perceptron", "pocket")
    measures = frames[-1].measures
    assert f"gets {measures['errors']} points wrong" in note and f"ends at {measures['pocket']}." in note


def test_the_batch_error_adds_up_the_wrong_scores():
    for frame in in_phase(run("perceptron", "batch")[0], "mistakes"):
        scores = frame.program.X @ frame.now.w + frame.now.b
        assert frame.measures["error"] == pytest.approx(np.abs(scores[frame.program.y * scores <= 0]).sum())


def test_a_length_times_a_shadow_is_largest_when_they_point_the_same_way():
    (*_, last), note = run("inner-product", "lab")
    (a_length, b_length), value = last.program.lengths, last.measures["value"]
    assert f"{a_length:g} × {last.latest(Project).shadow:g} = {value:g}" in note
    angles = math.atan2(3, 4) + np.radians([0, 45, 90, 135, 180])
    turned = [finished("inner-product", b=[b_length * math.cos(t), b_length * math.sin(t)])[1]["value"] for t in angles]
    assert turned == sorted(turned, reverse=True) and turned[2] == pytest.approx(0, abs=1e-12)


def test_the_right_angles_figures():
    (*_, last), note = run("inner-product", "right-angle")
    first, second = (state.term for state in last.states if isinstance(state, Multiply))
    assert f"{first:g} and {second:g}, cancel" in note and last.latest(Project).shadow == 0


def test_w_equal_to_yx_gives_y_times_a_squared_length():
    (*_, last), note = run("inner-product", "w-equals-yx")
    assert f"w·x = {last.measures['value']:g}," in note
    for y, button in ((1, "a = +b"), (-1, "a = −b")):
        value = finished("inner-product", b=last.program.b, **last.program.actions(last)[button])[1]["value"]
        assert value == pytest.approx(y * last.program.lengths[1] ** 2)


def test_the_figures_in_five_dimensions():
    (*_, last), note = run("inner-product", "five-numbers")
    (a_length, b_length), (cosine, radians) = last.program.lengths, last.latest(Angle)
    assert f"a·b = {last.measures['value']:g} and the lengths are {a_length:g} and {b_length:g}" in note
    assert f"cos θ = {cosine:g} and θ is about {math.degrees(radians):.0f}°" in note


def test_the_standard_errors_in_the_working_fall_tenfold_for_a_hundred_times_the_samples():
    frames, note = run("moments", "lab")
    errors = {after.now.n: working_of(frame)[-1].result for frame, after in pairwise(frames) if frame.phase == "mean"}
    assert f"{errors[1]:g}, then {errors[100]:g}, then {errors[10_000]:g}." in note


def test_skewed_samples_peak_at_0_and_their_mean_is_as_quick_as_a_gaussians():
    skewed, bell = (run("moments", name)[0][0].program.samples for name in ("skewed", "lab"))
    assert skewed.bins.left + skewed.tallies[-1].argmax() * skewed.bins.width == 0
    assert skewed.truth.mean_error(100) == bell.truth.mean_error(100)


def test_a_huge_cauchy_sample_outweighs_the_rest_and_many_are_no_better_than_one():
    frames, note = run("moments", "cauchy")
    x = frames[0].program.samples.values
    assert f"Will {len(x):,} samples" in note
    largest = [x[np.abs(x[:n]).argmax()] for n in frames[-1].history["n"][10:].astype(int)]
    others = x.cumsum()[frames[-1].history["n"][10:].astype(int) - 1] - largest
    assert len({huge for huge, rest in zip(largest, others, strict=True) if abs(huge) > abs(rest)}) >= 3
    assert abs(largest[-1]) > abs(others[-1])
    assert abs(frames[-1].measures["mean"]) > np.median(np.abs(x))


def test_the_spacing_of_floats_far_from_zero():
    frames, note = run("moments", "far-from-zero")
    square = frames[-1].measures["mean"] ** 2
    assert square == pytest.approx(1e18) and f"floats, are {np.spacing(square):g} apart" in note


def test_the_gaussians_stems_add_up_to_the_loss():
    for frame in run("gaussian", "lab")[0]:
        x, (_, mu, sigma) = frame.program.column.values, frame.now
        costs = (x - mu) ** 2 / (2 * sigma**2) + math.log(sigma * math.sqrt(math.tau))
        assert costs.sum() == pytest.approx(frame.measures["loss"])


def test_a_narrow_guess_is_far_from_the_data_and_its_width_chases_the_error():
    frames, _ = run("gaussian", "too-narrow")
    lesson, first = frames[0].program, frames[0].now
    assert abs(first.mu - lesson.column.mean) > 3 * first.sigma
    for frame in in_phase(frames, "width")[:30]:
        assert (frame.now.sigma > frame.start.sigma) == (frame.state.error / lesson.n > frame.start.sigma**2)


def test_the_mean_of_two_humps_is_on_the_slope_of_one():
    (*_, last), note = run("gaussian", "two-humps")
    x, mu = last.program.column.values, last.measures["mu"]
    near = [np.count_nonzero(abs(x - place) < 0.5) for place in (1.5, 2.5, mu, 4.8)]
    assert f"{mu:.2f} cm" in note and near[1] < near[2] < min(near[0], near[3])


def test_the_doors_figures():
    (*_, areas, summed, last), note = run("bayes-rule", "door")
    (opened, closed), evidence = areas.state.joint, summed.state.evidence
    assert f"{opened:g} and {closed:g}, so open has {opened:g} ÷ {evidence:g} = {last.now.belief[0]:g}" in note
    assert (last.program.prior.tolist(), last.program.likelihood.tolist()) == ([0.5, 0.5], [0.6, 0.2])
    assert finished("bayes-rule", likelihood=[0.3, 0.1])[1]["posterior"] == pytest.approx(last.now.belief)


def test_the_rare_conditions_figures():
    (*_, areas, _, last), note = run("bayes-rule", "rare-condition")
    (ill, well), (found, flagged) = 1000 * areas.state.joint, last.program.likelihood
    assert f"One person in {1 / last.program.prior[0]:g}" in note
    assert f"finds {found:.0%} of them, and wrongly flags {flagged:.0%}" in note
    assert f"Only {last.now.belief[0]:.2f}." in note and f"{ill:g} are ill" in note and f"about {well:.0f} are" in note


def test_the_second_opinions_figures():
    (*_, last), note = run("bayes-rule", "second-opinion")
    found, flagged = last.program.likelihood
    assert "from {:.2f} to {:.2f}, {:.2f} and {:.2f}.".format(*last.history["first"]) in note
    assert f"{found:g} ÷ {flagged:g} = {found / flagged:g}" in note


def test_door_two_explains_the_host_twice_as_well():
    (*_, last), _ = run("bayes-rule", "three-doors")
    assert last.program.likelihood[1] == 2 * last.program.likelihood[0]
    assert last.now.belief[1] == pytest.approx(2 / 3)


def test_the_first_reading_raises_every_door_and_only_one_place_fits_a_lap():
    frames, _ = run("bayes-filter", "corridor")
    lesson, doors = frames[0].program, np.array(frames[0].program.world) == "door"
    assert lesson.hit == 0.9 and likeliest(frames[3].now.belief) == np.flatnonzero(doors).tolist()
    assert not any(np.array_equal(doors, np.roll(doors, shift)) for shift in range(1, len(doors)))
    doubt = [frame.measures["entropy"] for frame in frames]
    assert np.diff(doubt)[2::4].mean() < 0 <= np.diff(doubt)[3::4].min()


def test_the_five_cells_figures():
    frames, note = run("bayes-filter", "by-hand")
    world, belief = frames[0].program.world, frames[-1].now.belief[0]
    (start,) = (cell for cell in range(5) if (world[cell], world[(cell + 1) % 5]) == ("red", "green"))
    assert f"cell {belief.argmax() + 1}, at {belief.max():.3f}." in note
    assert f"starting in cell {start + 1}," in note and start + 2 == belief.argmax()


def test_before_a_kidnap_no_belief_reaches_zero():
    assert all(frame.now.belief.all() for frame in run("bayes-filter", "kidnap")[0])


@pytest.mark.parametrize("cell", range(12))
def test_any_one_changed_cell_settles_two_halves_alike(cell):
    setup = preset("bayes-filter", "look-alike")
    frame = timeline_of(setup).frame(40)
    world = list(frame.program.world)
    world[cell] = {"door": "wall", "wall": "door"}[world[cell]]
    assert timeline_of(changed_at(setup, frame, {"world": world})[0]).finish().history["truth"].max() > 0.7


def test_a_floor_runs_the_corridors_code_and_smears_along_its_heading():
    frames, note = run("bayes-filter", "floor")
    assert f"{frames[0].now.belief.size} cells" in note
    assert frames[0].program.algorithm is run("bayes-filter", "corridor")[0][0].program.algorithm
    moves = [(before, after) for before, after in pairwise(frames) if after.phase == "move"]
    assert len({after.state.heading for _, after in moves}) == 4
    for before, after in moves:
        along = 0 if after.state.heading in ("up", "down") else 1
        assert after.now.belief.sum(axis=along) == pytest.approx(before.now.belief.sum(axis=along))
