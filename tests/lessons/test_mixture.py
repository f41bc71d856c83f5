import numpy as np
import pytest
from scipy.stats import norm

from tests.awkward import POINTS
from tests.screen import words_of
from tests.setups import finished, first_frames, preset, table
from viz.canvas.marks.shapes import Handle
from viz.engine.errors import InputError
from viz.engine.setup import Setup, Synthetic
from viz.lessons.mixture.blends import BLENDS, blends
from viz.lessons.mixture.histogram import histogram_of
from viz.lessons.registry import worksheet_of
from viz.runs.explaining import question_of, sentence_of, working_of
from viz.runs.plots import plots_of
from viz.runs.presets import preset_named
from viz.runs.setups import advised, changed_at, for_lesson, program_of, timeline_of, with_values

KINDS = "full", "diagonal", "spherical", "shared"
BLOBS = program_of(preset("mixture", "poor-start")).X


def ended(name, **values):
    return timeline_of(preset("mixture", name, **values)).finish()


def never_falls(last):
    reached = last.history["log_likelihood"]
    return np.isfinite(reached).all() and (np.diff(reached) >= -1e-6 * np.abs(reached[1:])).all()


def after_advice(setup, last):
    return timeline_of(advised(setup, last.program, last.outcome.advice)).finish()


# The presets' answers


@pytest.mark.parametrize("place", [(2.5, -2), (3, -3), (3.5, -4)])
def test_the_drag_that_the_guide_suggests_mends_the_poor_start(place):
    setup, stuck = preset("mixture", "poor-start"), ended("poor-start")
    marks = plots_of([stuck])[0].marks
    first = next(mark for mark in marks if isinstance(mark, Handle) and np.allclose(mark.at, stuck.now.means[0]))
    mended = timeline_of(changed_at(setup, stuck, first.drag(*place))[0]).finish()
    assert mended.now.weights == pytest.approx([1 / 3] * 3, abs=0.03)


@pytest.mark.parametrize("seed", [9, 22, 28, 38])
def test_rounding_in_a_collapsed_fit_is_not_called_a_fall(seed):
    points = table(np.random.RandomState(seed).randint(0, 10, (6, 2)))
    said = sentence_of(timeline_of(Setup("mixture", points, {"k": 2}, seed)).finish())
    assert "has collapsed" in said and "falls" not in said


def test_the_middle_journey_is_shared():
    _, expected = first_frames(preset("mixture"), 2)
    assert expected.state.r[expected.program.X[:, 0] == 24][0] == pytest.approx([0.6, 0.4], abs=0.005)
    assert sentence_of(expected).endswith("Component 1 takes 59.9% of point 1.")
    assert ended("lab").outcome.advice is None


def test_a_bell_finds_the_second_hump():
    last = ended("two-bells")
    assert last.now.means.ravel() == pytest.approx([20, 30], abs=0.5)
    assert never_falls(last)


def test_only_the_mixture_finds_the_bars():
    own, rival = (timeline_of(setup) for setup in preset_named("mixture", "stretched").setups)
    assert (own.frame(0).now.means == rival.frame(2).now.centres).all()
    bars = np.arange(200) % 2
    found = own.finish().states[0].r.argmax(axis=1), rival.finish().states[0].labels
    mixed, by_k_means = (max((labels == bars).mean(), (labels != bars).mean()) for labels in found)
    assert mixed > 0.99 and by_k_means < 0.7


def test_one_point_in_nine_stays_shared():
    assert (ended("overlapping").states[0].r.max(axis=1) < 0.9).mean() == pytest.approx(1 / 9, abs=0.01)


def test_a_poor_start_is_named_and_its_advice_finds_the_blobs():
    last = ended("poor-start")
    better = after_advice(preset("mixture", "poor-start"), last)
    assert (last.outcome.cause, better.outcome.cause) == ("local minimum", None)
    assert sorted(last.now.means[:, 1] > 2) == [False, True, True]
    assert better.now.weights == pytest.approx([1 / 3] * 3, abs=0.03)
    assert f"reaches −{-better.measures['log_likelihood']:.1f}" in last.outcome.message


def test_a_collapse_is_explained_and_its_advice_avoids_it():
    last = ended("collapse")
    assert "component 3 has collapsed on to a single point" in last.outcome.message
    assert last.now.means[2, 0] == last.program.X.min()
    assert last.now.covariances[2, 0, 0] ** 0.5 == pytest.approx(last.program.X.std() / 100_000)
    assert never_falls(last)
    assert "Component 3 has collapsed" in sentence_of(last)
    sound = after_advice(preset("mixture", "collapse"), last)
    assert "collapsed" not in sound.outcome.message
    assert sound.measures["log_likelihood"] < last.measures["log_likelihood"]


def test_of_two_collapses_the_sentence_and_the_ending_name_the_same():
    rows = [[1, 35], [2, 48], [3, 52], [4, 66], [5, 70], [6, 71], [8, 78]]
    last = timeline_of(Setup("mixture", table(rows), {"means": [[5.75, 71], [1, 35], [2.5, 50]]})).finish()
    assert len(last.program.problem.collapsed(last.now.covariances)) == 2
    assert "component 3 has collapsed on to a single point" in last.outcome.message
    assert "Component 3 has collapsed" in sentence_of(last)
    assert "1 other component collapsed too" in last.outcome.message


def test_bic_prefers_three_though_six_fit_better():
    six, three = ended("choosing-k"), ended("choosing-k", k=3)
    best = {k: chore.finish().cost for k, chore in six.program.scores.items()}
    assert six.measures["log_likelihood"] > three.measures["log_likelihood"]
    assert min(best, key=best.get) == 3
    for last, numbers in ((six, 35), (three, 17)):
        result = last.program.result(last)
        assert result["bic"] == pytest.approx(numbers * np.log(90) - 2 * result["log_likelihood"])
    assert best[3] == pytest.approx(result["bic"], abs=0.05)


# Any data


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("scale", "offset"), [(1e-90, 0), (1e90, 0), (1, 1.7e9)])
def test_an_offset_or_a_unit_changes_nothing(qapp, kind, scale, offset):
    _, plain = finished("mixture", table(BLOBS), 12, k=3, covariance=kind)
    last, moved = finished("mixture", table(BLOBS * scale + offset), 12, k=3, covariance=kind)
    assert (moved["means"] - offset) / scale == pytest.approx(plain["means"], abs=1e-5)
    assert moved["covariances"] / scale**2 == pytest.approx(plain["covariances"], abs=1e-5)
    assert moved["log_likelihood"] + BLOBS.size * np.log(scale) == pytest.approx(plain["log_likelihood"], abs=1e-3)
    assert all(working_of(frame) for frame in first_frames(Setup("mixture", last.program.data), 3))


def test_standardising_gives_the_same_fit_in_the_datas_units():
    data, means = table(BLOBS * (1, 1000)), (BLOBS[:3] * (1, 1000)).tolist()
    raw, standardised = (finished("mixture", data, means=means, standardise=on)[1] for on in (False, True))
    for name in raw:
        assert standardised[name] == pytest.approx(raw[name], rel=1e-5)


@pytest.mark.parametrize("case", POINTS)
def test_awkward_data_is_fitted_or_refused_with_its_cause(case):
    try:
        last, result = finished("mixture", table(POINTS[case]))
    except InputError as error:
        assert any(cause in str(error) for cause in ("is constant", "1e100", "1e-100"))
    else:
        assert last.outcome.status == "converged" and never_falls(last)
        assert all(np.isfinite(value).all() for value in result.values())


@pytest.mark.parametrize("kind", KINDS)
def test_repeated_points_never_give_nan(kind):
    last, _ = finished("mixture", table([[0, 0], [1, 1], [2, 5]] * 4), k=3, covariance=kind)
    assert never_falls(last)
    assert "collapsed on to a single point" in last.outcome.message


def test_a_component_far_from_every_point_is_said_to_be_empty(qapp):
    last, result = finished("mixture", table(BLOBS), means=[[0, 0], [1e4, 0]])
    assert result["weights"].tolist() == [1, 0]
    assert "Component 2 is left with no share" in last.outcome.message
    assert plots_of([last]) and working_of(last)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"means": [[1]]}, "means need 2 numbers"),
        ({"means": [[1e50, 0]]}, "too far"),
        ({"covariances": [[[1]]]}, "2 matrices of 2 by 2"),
        ({"k": 1, "covariances": [[[1, 2], [2, 1]]]}, "above 0 in every direction"),
        ({"weights": [1, -1]}, "none below 0"),
    ],
)
def test_a_start_that_makes_no_sense_is_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        finished("mixture", table(BLOBS), **settings)


def test_advice_from_a_sample_holds_for_all_the_points():
    setup = Setup(
        "mixture",
        Synthetic("three-blobs", 3000, 0.5),
        {"means": [[-3, -3], [-2, -2], [2.5, 0]], "covariance": "shared"},
    )
    last = timeline_of(setup).finish()
    assert "on a sample of 1,000 points" in last.outcome.message
    assert after_advice(setup, last).measures["log_likelihood"] > last.measures["log_likelihood"] + 100


# By hand, and on screen


def dragged(kind, which, to):
    setup = preset("mixture", "overlapping", covariance=kind)
    frame = first_frames(setup, 7)[-1]
    handle = [mark for mark in plots_of([frame])[0].marks if isinstance(mark, Handle)][which]
    changed, t = changed_at(setup, frame, handle.drag(*(frame.now.means[0] + to)))
    timeline = timeline_of(changed)
    edit = timeline.frame(frame.step + 1)
    assert edit.changes and edit.now.t == t
    return frame.now, edit


def test_dragging_a_mean_moves_nothing_else(qapp):
    before, edit = dragged("full", -2, (1, 2))
    assert edit.now.means - before.means == pytest.approx(np.array([[1, 2], [0, 0]]))
    assert edit.now.covariances == pytest.approx(before.covariances)
    assert edit.now.weights == pytest.approx(before.weights)
    assert sentence_of(edit).startswith("You moved mean 1, and the log-likelihood falls from")


@pytest.mark.parametrize("kind", KINDS)
def test_an_ellipse_stretches_as_its_kind_allows(qapp, kind):
    to = np.array([3.0, 4.0])
    before, edit = dragged(kind, 1, to)
    own, other = edit.now.covariances
    assert other == pytest.approx(own if kind == "shared" else before.covariances[1])
    if kind in ("full", "shared"):
        assert to @ np.linalg.solve(own, to) == pytest.approx(4)
    else:
        assert own[0, 1] == 0 and np.isclose(2 * own.max() ** 0.5, to).any()
        assert (own[0, 0] == own[1, 1]) == (kind == "spherical")


@pytest.mark.parametrize("init", ["random", "kmeans++"])
def test_each_lesson_gives_the_other_its_start(init):
    setup = Setup("kmeans", table(BLOBS), {"init": init}, seed=5)
    there = for_lesson(setup, "mixture")
    assert (program_of(there).first_start().means == first_frames(setup, 5)[-1].history["centres"][0]).all()
    assert for_lesson(there.with_settings({"means": [[0, 1]]}), "kmeans").settings["centres"] == [[0, 1]]


def test_one_column_of_many_is_drawn_as_bells_and_can_be_dragged(qapp):
    setup = Setup("mixture", table(np.random.RandomState(3).randn(40, 3)), {"across": "c2", "up": "c2"})
    frame = first_frames(setup, 2)[-1]
    grip = next(mark for mark in plots_of([frame])[0].marks if isinstance(mark, Handle))
    widened = np.array(grip.drag(frame.now.means[0, 2] + 5, 0)["covariances"])
    assert widened[0].diagonal() == pytest.approx([*frame.now.covariances[0].diagonal()[:2], 25])


def test_changes_in_mid_run_keep_what_they_do_not_name():
    setup = preset("mixture", "poor-start", standardise=True)
    before = timeline_of(setup, 3).finish()
    edit = timeline_of(setup.with_edit(4, {"data": table(BLOBS[:50])})).frame(before.step + 1)
    assert edit.program.result(edit)["covariances"] == pytest.approx(before.program.result(before)["covariances"])
    fewer, _ = changed_at(setup, before, {"means": [[0, 0], [1, 1]]})
    assert timeline_of(fewer).finish().now.weights.shape == (2,)


def test_predict_asks_what_the_next_step_does():
    start, expected, maximised = first_frames(preset("mixture"), 3)
    share, landing = question_of(start), question_of(expected)
    assert int(share.options[share.answer]) == expected.state.r[share.row].argmax() + 1
    assert landing.answer[0] in maximised.now.means


def test_the_working_owns_up_to_components_that_it_leaves_out():
    _, expected = first_frames(preset("mixture", "choosing-k"), 2)
    assert "The last term of p is for the other 2 components." in words_of(expected)


def test_a_blend_has_the_two_largest_shares():
    codes = blends(np.array([[0.0, 0.98, 0.02], [0.25, 0.0, 0.75], [0.1, 0.46, 0.44]]))
    pairs, blend = np.divmod(codes, BLENDS)
    assert np.column_stack([*np.divmod(pairs, 3), blend + 1]).tolist() == [[1, 1, 1], [2, 0, 2], [1, 2, 4]]


@pytest.mark.parametrize("x", [BLOBS[:, 0], (10 * BLOBS[:, 0]).round()])
def test_the_histogram_is_a_density(x):
    histogram = histogram_of(x)
    assert histogram.heights == pytest.approx(np.histogram(x, histogram.edges, density=True)[0])
    assert histogram.shared_out(np.full((len(x), 2), 0.5)).sum(axis=0) == pytest.approx(histogram.heights)


@pytest.mark.parametrize("seed", range(3))
def test_the_worksheet_can_be_done_from_its_own_rule(qapp, seed):
    sheet = worksheet_of("mixture", seed)
    x = np.array([[row[1]] for row in sheet.data.rows])
    heights = np.exp(-((x - np.ravel(sheet.setup.settings["means"])) ** 2) / 8) / 5.013
    r = heights / heights.sum(axis=1, keepdims=True)
    assert np.array(sheet.table.rows[:-1])[:, 1:] == pytest.approx(np.hstack([heights, r, r * x]), abs=6e-4)
    assert f"μ₁ = {round((r * x)[:, 0].sum() / r[:, 0].sum(), 2):g} " in sheet.answer


def test_dependent_columns_are_blamed_for_the_collapse_that_they_cause():
    last, _ = finished("mixture", table(np.column_stack([BLOBS[:, 0], 1000 * BLOBS[:, 0]])))
    assert "one column can be worked out from the rest" in last.outcome.message and last.outcome.is_poor


def test_an_empty_component_does_not_hide_a_collapse():
    last, _ = finished("mixture", table([[0, 0], [1, 3], [2, 1], [9, 9]]), means=[[1, 1], [9, 9], [1e4, 0]])
    assert "left with no share" in last.outcome.message and "has collapsed" in last.outcome.message


@pytest.mark.parametrize("start", [{"k": 3}, {"means": [[0, 0], [1, 1], [2, 5]], "weights": [1, 1, 2]}])
def test_where_every_start_collapses_a_smaller_k_is_offered(start):
    setup = Setup("mixture", table([[0, 0], [1, 1], [2, 5]] * 4), {"plots": "choosing k", **start})
    last = timeline_of(setup).finish()
    assert "one with k = 1 did not" in last.outcome.message
    assert "collapsed" not in after_advice(setup, last).outcome.message
    for chore in last.program.chores():
        chore.finish()
    assert "no dot: it collapsed" in [plot.note for plot in plots_of([last])]


@pytest.mark.parametrize("standardise", [False, True])
def test_a_collapse_on_to_one_value_of_a_column_names_it(standardise):
    random = np.random.RandomState(0)
    codes = np.arange(60) % 2
    data = table(np.column_stack([random.normal(30 + 40 * codes, 5), codes]))
    last, result = finished("mixture", data, standardise=standardise)
    assert f"points that all have {data.columns[1]} = {round(result['means'][0][1])}." in last.outcome.message


def test_an_outlier_is_named_as_the_cause_of_a_collapse():
    last, _ = finished("mixture", table([*BLOBS, [0, 5000]]))
    assert "collapsed" in last.outcome.message and "5000 is so far out" in last.outcome.message
    assert "collapsed" not in finished("mixture", table(BLOBS))[0].outcome.message


def test_a_few_points_show_their_heights_on_each_bell_in_place_of_a_histogram(qapp):
    x = np.array([18.0, 22, 24, 31, 35])
    setup = with_values(Setup("mixture", table(x[:, None])), {"means": [[20], [30]], "covariances": [[[25]], [[25]]]})
    marks = plots_of([timeline_of(setup).frame(0)])[0].marks
    assert "histogram" not in {mark.shows for mark in marks}
    for mark, mean in zip([mark for mark in marks if mark.shows == "heights"], (20, 30), strict=True):
        assert mark.at == pytest.approx(np.column_stack([x, norm.pdf(x, mean, 5) / 2]))


@pytest.mark.parametrize("seed", [1, 16, 21])
def test_advice_on_whole_numbers_does_not_creep_into_a_collapse(seed):
    setup = Setup("mixture", table(np.random.default_rng(seed).normal(170, 9, (120, 1)).round()), {"k": 4})
    last = timeline_of(setup).finish()
    followed = after_advice(setup, last) if last.outcome.advice else last
    assert "has collapsed" not in followed.outcome.message


def test_a_collapse_in_one_column_names_the_repeated_value():
    last, _ = finished("mixture", table([[0]] * 8 + [[3], [5], [6], [7], [9]]), means=[[0], [6]])
    assert "points that all have c0 = 0" in last.outcome.message
