import numpy as np
import pytest
from scipy.stats import multivariate_normal

from algorithms.draws import stream
from algorithms.factor_analysis import PATIENCE, Expect
from algorithms.factors import modelled
from algorithms.synthetic import noisy_column
from tests.setups import finished, first_frames, preset, table
from viz.canvas.marks.shapes import Handle, Text
from viz.engine.errors import InputError
from viz.engine.setup import Setup
from viz.runs.explaining import sentence_of, working_of
from viz.runs.plots import plots_of
from viz.runs.setups import changed_at, timeline_of, with_values

NAME = "factor-analysis"
ROWS = noisy_column(80, 0.5, stream(0)).points


def ended(setup):
    last = timeline_of(setup).finish()
    assert last.outcome.status == "converged"
    return last


def misses(frame):
    return np.abs(frame.program.S - modelled(frame.now.W, frame.now.psi))


@pytest.mark.parametrize(
    ("rows", "settings", "cause"),
    [
        (ROWS[:2], {}, "at least 3 points"),
        (ROWS[:, :1], {}, "at least 2 columns"),
        (ROWS * [1, 0, 1, 1, 1] + 0.1, {}, "c1 is constant"),
        (ROWS * 1e300, {}, "too large"),
        (ROWS, {"factors": 5}, "at most 4 for 5 columns"),
        (ROWS, {"loadings": [[1]]}, "5 entries"),
        (ROWS, {"loadings": [[1e9]] * 5}, "at most 100 times"),
        (ROWS, {"uniquenesses": [0] * 5}, "each be from"),
        (ROWS, {"column": "z"}, "one of c0"),
    ],
)
def test_refusals_name_the_cause(rows, settings, cause):
    with pytest.raises(InputError, match=cause):
        finished(NAME, table(rows), **settings)


def test_loadings_follow_the_units_and_uniquenesses_do_not():
    units = np.array([1e-12, 1e9, 1, 1e90, 1])
    _, plain = finished(NAME, table(ROWS))
    _, scaled = finished(NAME, table(ROWS * units + [0, 0, 1e9, 0, 0]))
    assert scaled["uniquenesses"] == pytest.approx(plain["uniquenesses"], abs=1e-6)
    assert scaled["loadings"] / units[:, None] == pytest.approx(plain["loadings"], abs=1e-6)
    model = modelled(plain["loadings"], plain["uniquenesses"] * ROWS.var(axis=0))
    assert plain["log_likelihood"] == pytest.approx(multivariate_normal(ROWS.mean(axis=0), model).logpdf(ROWS).sum())


@pytest.mark.parametrize(("rows", "k"), [(ROWS[:, [0, 0, 1, 2]], 1), (ROWS[:3], 2), (ROWS[:3], 4)])
def test_dependent_columns_end_with_a_warning_and_every_step_is_explained(qapp, rows, k):
    setup = Setup(NAME, table(rows), {"factors": k})
    last = ended(setup)
    assert "Heywood" in last.outcome.message
    assert "peak" not in last.outcome.message
    for frame in [*first_frames(setup, 6), last]:
        assert "undefined" not in sentence_of(frame)
        assert working_of(frame)
        assert plots_of([frame])


def test_too_many_factors_are_pointed_out():
    notices = [timeline_of(Setup(NAME, table(ROWS), {"factors": k})).program.notices() for k in (2, 3)]
    assert not notices[0]
    assert "too few to pin down 3 factors" in notices[1][0].text


def test_a_run_cut_short_says_so():
    assert "had not settled" in finished(NAME, table(ROWS), iterations=3)[0].outcome.message


@pytest.mark.parametrize("bar", [0, 1])
def test_a_drag_moves_one_bar_and_em_climbs_back(qapp, bar):
    setup = preset(NAME)
    last = ended(setup)
    handle = [mark for mark in plots_of([last])[0].marks if isinstance(mark, Handle)][bar]
    dragged, _ = changed_at(setup, last, handle.drag(0.604, 0))
    edit, wanted = timeline_of(dragged).frame(last.step + 1), np.column_stack([last.now.W, last.now.psi])
    wanted[0, bar] = 0.6
    assert np.column_stack([edit.now.W, edit.now.psi]) == pytest.approx(wanted)
    assert edit.measures["likelihood"] < last.measures["likelihood"]
    assert ended(dragged).now.psi == pytest.approx(last.now.psi, abs=1e-6)


def test_new_data_in_mid_run_keeps_the_model_and_fits_the_new_data():
    setup = preset(NAME, "noisy-column", loadings=[[0.5, 0.1]] * 4 + [[0.1, 0.5]]).with_edit(
        4, {"data": table(ROWS / 1e6)}
    )
    before, edit = (timeline_of(setup).frame(step) for step in (6, 7))
    assert edit.changes
    assert np.array_equal(edit.now.W, before.now.W)
    assert misses(ended(setup)).max() < 0.05


def test_maths_shows_the_hidden_ability_best():
    last = ended(preset(NAME, "exams"))
    (_, ab, ac), (_, _, bc), _ = np.corrcoef(last.program.data.values.T)
    # With three columns, each pair's correlation is exactly the product of their loadings.
    assert last.now.W[:, 0] ** 2 == pytest.approx([ab * ac / bc, ab * bc / ac, ac * bc / ab], abs=1e-5)
    assert last.program.data.columns[last.now.W.argmax()] == last.program.data.columns[last.now.psi.argmin()] == "maths"


def test_the_first_preset_leaves_pca_out(qapp):
    plots = [plots_of(first_frames(preset(NAME, name), 1))[0] for name in ("exams", "noisy-column")]
    assert [any(mark.shows == "pca" for mark in plot.marks) for plot in plots] == [False, True]


def test_the_leap_is_shown_as_accelerate_and_traced_as_before():
    lesson = timeline_of(preset(NAME)).program
    assert lesson.phases[-1] == "leap"
    assert [lesson.shown_phase(phase) for phase in lesson.phases] == ["expect", "maximise", "accelerate"]


def test_pca_follows_the_noisy_column_and_the_factor_does_not():
    last = ended(preset(NAME, "noisy-column"))
    pca, loadings = last.program.pca_loadings, last.now.W[:, 0]
    assert pca[4] > 0.99 > 0.25 > pca[:4].max()
    assert last.program.data.values.var(axis=0).argmax() == 4
    assert last.now.psi[4] > 0.95
    assert loadings[4] < 0.2 < 0.75 < loadings[:4].min()
    assert np.diff(last.history["likelihood"]).min() > -1e-12


def test_one_factor_misses_what_the_last_three_columns_share():
    one, two = (misses(ended(preset(NAME, "too-few", factors=k))) for k in (1, 2))
    assert one[:3, :3].max() < 0.02
    assert one[[3, 3, 4], [4, 5, 5]].min() > 0.5
    assert two.max() < 0.02
    noise = ended(preset(NAME, "too-few")).now.psi
    assert noise[:3].max() < 0.3
    assert noise[3:].min() > 0.8


def test_rotating_changes_the_loadings_and_not_the_fit():
    setup = preset(NAME, "rotation")
    last = ended(setup)
    (changes,) = last.program.actions(last).values()
    rotated = ended(changed_at(setup, last, changes)[0])
    assert np.abs(rotated.now.W - last.now.W).max() > 0.3
    assert rotated.measures["likelihood"] == pytest.approx(last.measures["likelihood"], abs=1e-9)
    assert misses(rotated) == pytest.approx(misses(last), abs=1e-6)
    assert np.abs(rotated.now.W).argmax(axis=1).tolist() in ([0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0])


def test_petal_length_is_left_with_no_noise_after_a_leap():
    last = ended(preset(NAME, "no-noise"))
    assert "leaves petal length (cm) with no noise" in last.outcome.message
    assert "at a peak" in last.outcome.message
    assert PATIENCE < last.iteration < PATIENCE + 10
    X = last.program.standardised(slice(None))
    assert X @ last.latest(Expect).B[0] == pytest.approx(X[:, 2], abs=1e-4)
    leaps = [frame for frame in timeline_of(preset(NAME, "no-noise")).frames() if frame.phase == "leap"]
    assert leaps[0].iteration == PATIENCE + 1
    assert leaps[0].start.psi[2] > 1000 * last.now.psi[2]
    assert sentence_of(leaps[0]).startswith("EM is past 200 iterations")


def test_a_leap_off_a_saddle_does_not_blame_the_iterations():
    leap = first_frames(preset(NAME, "noisy-column", loadings=[[0]] * 5, uniquenesses=[1] * 5), 4)[3]
    assert sentence_of(leap).startswith("EM has stalled")


def test_rotating_says_that_the_likelihood_is_unchanged():
    setup = preset("factor-analysis", "rotation")
    end = timeline_of(setup).finish()
    (changes,) = end.program.actions(end).values()
    rotated = timeline_of(changed_at(setup, end, changes)[0]).frame(end.step + 1)
    assert sentence_of(rotated).endswith("The log-likelihood stays at −6.43 in standardised units.")


def test_each_loading_is_written_beside_its_bar(qapp):
    rows = np.array([[1, -1, 1], [-1, 1, -1], [1, 1, -1], [-1, -1, 1]])  # each column has variance 1
    setup = with_values(Setup(NAME, table(rows)), {"loadings": [[0.9], [-0.25], [-0.001]]})
    bars = plots_of([timeline_of(setup).frame(0)])[0]
    numbers = {round(mark.at[1]): mark.text for mark in bars.marks if isinstance(mark, Text)}
    assert numbers == {2: "0.90", 1: "−0.25", 0: "0.00"}
