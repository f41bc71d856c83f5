import numpy as np
import pytest
from sklearn.neighbors import NearestCentroid

from algorithms.directions import PATIENCE
from algorithms.draws import stream
from tests.setups import finished, first_frames, preset, table
from viz.canvas.marks.shapes import Caption, Handle
from viz.engine.errors import InputError
from viz.engine.frame import Position
from viz.engine.setup import Setup
from viz.runs.explaining import point_table_of, question_of, sentence_of, working_of
from viz.runs.plots import plots_of
from viz.runs.setups import changed_at, timeline_of

CROSS = [[2, 0], [-2, 0], [0, 1], [0, -1]]


def ended(setup):
    last = timeline_of(setup).finish()
    assert last.outcome.status == "converged"
    return last, last.program.result(last)


@pytest.mark.parametrize(
    ("rows", "settings", "cause"),
    [
        ([[1, 2]], {}, "distinct points"),
        ([[0.1, 2]] * 3, {"standardise": True}, "distinct points"),
        ([[1], [2]], {}, "at least 2 columns"),
        (np.eye(2, 1001), {}, "at most 1,000 columns"),
        ([[1e300, 0], [0, 1]], {}, "too large"),
        (CROSS, {"components": 3}, "at most 2"),
        (CROSS, {"direction": [0, 0]}, "not all of them 0"),
        (CROSS, {"direction": [1, 0, 0]}, "2 numbers"),
        (CROSS, {"up": "z"}, "one of c0, c1"),
    ],
)
def test_refusals_name_the_cause(rows, settings, cause):
    with pytest.raises(InputError, match=cause):
        finished("pca", table(rows), **settings)


@pytest.mark.parametrize(
    ("rows", "settings", "variances"),
    [
        (np.multiply(CROSS, 1e-12), {}, [2e-24, 5e-25]),
        (np.multiply(CROSS, 1e99), {}, [2e198, 5e197]),
        (np.add(CROSS, 1e12), {}, [2, 0.5]),
        (CROSS, {"direction": [0, 1e-300]}, [2, 0.5]),
        (CROSS, {"standardise": True}, [1, 1]),
        (CROSS, {"components": 1, "up": "c0"}, [2]),
        ([[0.1, 1], [0.1, 3], [0.1, 2]], {}, [2 / 3, 0]),
        ([[0.1, 1], [0.1, 3], [0.1, 2]], {"standardise": True}, [1, 0]),
        ([[1, 1], [3, 3]], {}, [2, 0]),
        ([[5, 5, 1, 0], [5, 5, 3, 0]], {}, [1, 0, 0, 0]),
    ],
)
def test_awkward_data_gets_a_true_answer_and_every_step_is_explained(qapp, rows, settings, variances):
    setup = Setup("pca", table(rows), settings)
    assert ended(setup)[1]["variances"] == pytest.approx(variances, rel=1e-9, abs=0)
    for frame in first_frames(setup, 80):
        words = [sentence_of(frame), question_of(frame), *(plot.note for plot in plots_of([frame]))]
        assert "undefined" not in str(words)
        assert working_of(frame)
        assert np.isfinite(list(point_table_of(frame).columns.values())).all()


def test_the_ending_tells_of_ties_and_of_flat_directions():
    assert "1 and 2 tie" in finished("pca", table(CROSS), standardise=True)[0].outcome.message
    assert "no spread along the last." in finished("pca", table([[1, 1], [3, 3]]))[0].outcome.message


def test_a_run_cut_short_gives_the_direction_so_far():
    last, result = finished("pca", table(CROSS), iterations=1, direction=[1, 1])
    assert last.outcome.status == "limit"
    assert "Component 1 had not been found" in last.outcome.message
    assert result["components"] == pytest.approx(np.array([[4, 1]]) / 17**0.5)
    assert result["variances"] == pytest.approx([32.5 / 17])


def test_a_very_wide_table_says_how_many_components_it_finds():
    lesson = timeline_of(Setup("pca", table(stream(0).standard_normal((5, 300))))).program
    assert "stops after 111 components" in lesson.notices()[-1].text


def test_new_data_in_mid_run_reopens_the_search():
    setup = preset("pca").with_edit(19, {"data": table(CROSS)})
    assert ended(setup)[1]["variances"] == pytest.approx([2, 0.5])


def test_the_next_event_is_a_component():
    timeline = timeline_of(preset("pca"))
    assert timeline.at(timeline.next_event("component", Position(0, 0))).phase == "project"


def test_no_drag_beats_the_first_component_and_the_run_finds_it_again(qapp):
    setup = preset("pca", "tilted")
    last, result = ended(setup)
    (handle,) = (mark for mark in plots_of([last])[0].marks if isinstance(mark, Handle))
    for angle in np.linspace(0, np.pi, 7):
        direction = np.array([np.cos(angle), np.sin(angle)])
        dragged, _ = changed_at(setup, last, handle.drag(*(last.program.mean + direction)))
        edit = timeline_of(dragged).frame(last.step + 1)
        assert edit.now.v == pytest.approx(direction)
        assert edit.measures["variance"] < result["variances"][0]
        shown = float(plots_of([edit])[0].note.split()[-1])
        assert shown == pytest.approx((last.program.X @ direction).var(), rel=1e-3)
        residual = point_table_of(edit).columns["residual²"].mean()
        assert edit.measures["variance"] + residual == pytest.approx(last.program.total)
        assert ended(dragged)[1]["components"] == pytest.approx(result["components"], abs=1e-6)


def test_the_round_cloud_needs_a_high_power():
    timeline = timeline_of(preset("pca", "round"))
    before, after = (timeline.at(Position(t, 1)) for t in (PATIENCE, PATIENCE + 1))
    assert ["high power" in sentence_of(frame) for frame in (before, after)] == [False, True]
    assert (before.phase, after.phase) == ("multiply", "accelerate")
    assert np.array_equal(before.state.u, before.start.S @ before.start.v)
    assert timeline.program.next_phase(timeline.at(Position(PATIENCE, 2))) == "accelerate"
    assert not len(after.now.found)
    assert timeline.finish().iteration < PATIENCE + 8


def test_two_components_keep_nearly_all_of_iris():
    last, result = ended(preset("pca", "iris"))
    assert (100 * result["explained"][:2].cumsum()).round().tolist() == [92, 98]
    scores, setosa = last.program.X @ result["components"][0], last.program.data.labels == 0
    assert scores[setosa].max() < scores[~setosa].min()


def test_units_decide_the_first_component_of_wine():
    last, raw = ended(preset("pca", "units"))
    assert round(100 * raw["explained"][0], 1) == 99.8
    assert raw["components"][0, -1] > 0.999
    assert last.program.notices()[-1].text.startswith("proline has nearly all")
    means = last.program.mean
    assert 100 < means[-1] < 1000
    assert np.count_nonzero(means < 10) > len(means) / 2


def test_standardised_wine_shows_its_cultivars_in_two_components():
    last, result = ended(preset("pca", "units", standardise=True))
    assert round(100 * result["explained"][0]) == 36
    scores, cultivars = last.program.X @ result["components"][:2].T, last.program.data.labels
    assert NearestCentroid().fit(scores, cultivars).score(scores, cultivars) > 0.95


def test_the_residuals_of_the_tilted_cloud_shrink_as_the_variance_grows():
    frames = [frame for frame in first_frames(preset("pca", "tilted"), 14) if frame.phase == "normalise"]
    assert (np.diff([frame.measures["variance"] for frame in frames]) > 0).all()
    assert (np.diff([point_table_of(frame).columns["residual²"].mean() for frame in frames]) < 0).all()


def test_each_multiplication_of_the_round_cloud_shrinks_the_error_by_the_ratio_of_the_variances():
    timeline = timeline_of(preset("pca", "round"))
    (lesser, greater), axes = np.linalg.eigh(np.cov(timeline.program.X.T))
    off, along = (np.array([timeline.at(Position(t, 2)).now.v for t in range(1, PATIENCE)]) @ axes).T
    errors = off / along
    assert errors[1:] / errors[:-1] == pytest.approx(lesser / greater)
    assert lesser / greater > 0.85


def test_multiplying_is_said_to_turn_v_only_when_it_does():
    for frame in timeline_of(preset("pca", "iris")).frames():
        if frame.phase == "multiply":
            turned = np.linalg.norm(frame.upcoming.v - frame.start.v) > 1e-8
            assert ("That turns it" in sentence_of(frame)) == turned


@pytest.mark.parametrize(("lean", "answer"), [(0, "0"), (0.01, None), (1, "Positive"), (-1, "Negative")])
def test_the_sign_of_a_covariance_is_asked_only_when_it_is_clear(lean, answer):
    rows = 1000 * np.array(CROSS) @ [[1, lean], [0, 1]]
    question = question_of(first_frames(Setup("pca", table(rows)), 2)[1])
    assert (question and question.options[question.answer]) == answer


def test_a_share_between_two_answers_is_not_asked_about():
    frames = first_frames(Setup("pca", table(CROSS), {"standardise": True}))
    assert [question_of(frame) for frame in frames if frame.program.next_phase(frame) == "project"] == [None, None]


def test_a_tiny_entry_is_kept_if_its_column_is_vast():
    rows = stream(0).standard_normal((30, 2)) @ [[1, 0.5], [0, 1]] * [1e12, 1]
    scores = rows @ ended(Setup("pca", table(rows)))[1]["components"].T
    assert np.corrcoef(scores.T)[0, 1] == pytest.approx(0, abs=1e-6)


def test_a_column_that_counts_as_constant_has_no_variance():
    data = table([[1, 0.3], [2, 0.1 + 0.2], [4, 0.3]])
    for standardise in (False, True):
        last, result = ended(Setup("pca", data, {"standardise": standardise}))
        assert result["variances"][1] == 0
        assert not point_table_of(last).columns["c1 − mean"].any()


def test_the_covariance_is_worked_out_once(monkeypatch):
    timeline = timeline_of(preset("pca"))
    monkeypatch.setattr("viz.lessons.pca.model.covariance", None)
    assert timeline.frame(2).state.S is timeline.program.covariance


def test_a_component_that_points_out_of_the_plot_is_drawn_short():
    cloud = plots_of([timeline_of(preset("pca", "units")).finish()])[0]
    first, second = (abs(mark.end[0] - mark.start[0]) for mark in cloud.marks if mark.key.startswith("axis"))
    assert second < first / 20


def test_the_legend_explains_the_arrows_and_no_words_lie_on_the_points():
    cloud = plots_of(first_frames(preset("pca", "round"), 1))[0]
    assert ("direction, not length", "arrow") in [(key.text, key.symbol) for key in cloud.legend]
    assert not any(isinstance(mark, Caption) for mark in cloud.marks)


@pytest.mark.parametrize("name", ["tilted", "iris"])
def test_the_curve_never_falls_and_ends_at_the_total_variance(name):
    last, _ = ended(preset("pca", name))
    plot = next(plot for plot in plots_of([last]) if plot.key == "series-variance")
    (curve,) = (mark for mark in plot.marks if mark.shows == "training")
    assert (np.diff(curve.y) > -1e-12).all() and curve.y[-1] == pytest.approx(last.program.X.var(axis=0).sum())


def test_the_whole_ellipse_is_in_view(qapp):
    frame = timeline_of(Setup("pca", table([[107, 119], [105, 105], [81, 87], [67, 89]]))).frame(2)
    cloud = plots_of([frame])[0]
    x, y = next(mark for mark in cloud.marks if mark.key == "ellipse").corners.T
    assert cloud.x.low < x.min() < 67 and cloud.x.high > x.max() > 107
    assert cloud.y.low < y.min() < 87 and cloud.y.high > y.max() > 119


def test_a_small_share_is_not_written_as_none(qapp):
    last, _ = ended(Setup("pca", table([[30, 0], [-30, 0], [0, 1], [0, -1]])))
    shares = next(plot for plot in plots_of([last]) if plot.key == "shares")
    assert [mark.text for mark in shares.marks if mark.key.startswith("share ")] == [">99", "<1"]
