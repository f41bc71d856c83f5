import numpy as np
import pytest

from tests.lessons.test_every_lesson import paint_all
from tests.setups import finished, first_frames, preset, table
from viz.canvas.marks.shapes import Handle
from viz.engine.errors import InputError
from viz.engine.numbers import short
from viz.engine.setup import Setup
from viz.kit.working.lines import Remark
from viz.runs.explaining import question_of, sentence_of, working_of
from viz.runs.plots import plots_of
from viz.runs.setups import changed_at, timeline_of


def last_of(name):
    return timeline_of(preset("moments", name)).finish()


def taken(setup):
    """Every sample that a run draws, and its last frame."""
    frames = first_frames(setup, 1000)
    return np.concatenate([frame.state.x for frame in frames if frame.phase == "draw"]), frames[-1]


@pytest.mark.parametrize("distribution", ["gaussian", "uniform", "skewed", "cauchy"])
def test_the_result_is_the_moments_of_the_samples_drawn(distribution):
    x, last = taken(preset("moments", distribution=distribution))
    assert last.outcome.status == "finished"
    assert last.program.result(last) == pytest.approx({"mean": x.mean(), "variance": x.var(), "n": 100_000})


@pytest.mark.parametrize("value", [0, 0.1, -7e99])
@pytest.mark.parametrize("n", [1, 37])
def test_a_constant_column_has_no_variance_at_all(qapp, value, n):
    last, result = finished("moments", table([[value]] * n))
    assert result == {"mean": value, "variance": 0, "n": n}
    assert paint_all([last]) and working_of(last)


def test_stopping_early_gives_the_moments_so_far():
    last, result = finished("moments", table([[1], [3], [50]]), iterations=2)
    assert (last.outcome.status, result) == ("limit", {"mean": 2, "variance": 1, "n": 2})


@pytest.mark.parametrize("settings", [{"samples": 0}, {"samples": 1e9}, {"distribution": "bell"}, {"offset": 1e13}])
def test_settings_out_of_range_are_refused(settings):
    with pytest.raises(InputError, match=next(iter(settings))):
        finished("moments", **settings)


def test_samples_placed_by_hand_replace_only_those_draws():
    setup = preset("moments", samples=20)
    x, _ = taken(setup)
    x = x.copy()
    x[[0, 3, 10]] = 1, 50, -2
    for step, value in ((0, 1), (9, 50), (31, -2)):
        setup, _ = changed_at(setup, timeline_of(setup).frame(step), {"sample": value})
    edited, last = taken(setup)
    assert edited.tolist() == x.tolist()
    assert last.program.result(last) == pytest.approx({"mean": x.mean(), "variance": x.var(), "n": 20})


def test_dragging_a_row_changes_the_data(qapp):
    setup = Setup("moments", table([[1], [3], [8]]))
    frame = timeline_of(setup).frame(4)
    handle = next(mark for mark in paint_all([frame])[0].marks if isinstance(mark, Handle))
    changed, _ = changed_at(setup, frame, handle.drag(6.001, 0))
    assert timeline_of(changed).finish().measures["mean"] == 5


@pytest.mark.parametrize("step", [7, 12])
@pytest.mark.parametrize("values", [[5], [9, 2, 3, 4], [1, 2, 3, 4, 5, 9]])
def test_new_data_in_mid_run_or_at_the_end_gives_its_own_moments(qapp, step, values):
    setup = Setup("moments", table([[1], [2], [3], [4]]))
    changed, _ = changed_at(setup, timeline_of(setup).frame(step), {"data": table(np.c_[values])})
    frames = first_frames(changed, 100)
    assert all(paint_all([frame]) for frame in frames if frame.changes)
    result = frames[-1].program.result(frames[-1])
    assert result == pytest.approx({"mean": np.mean(values), "variance": np.var(values), "n": len(values)})


def test_the_right_prediction_is_the_next_mean_and_is_not_always_in_one_place():
    asked = [(f, question_of(f)) for f in first_frames(preset("moments"), 60)[2:] if f.phase == "draw"]
    for frame, question in asked:
        assert question.options[question.answer] in {short(frame.upcoming.mean, digits) for digits in range(3, 9)}
    assert {question.answer for _, question in asked} == {0, 1, 2}


def test_the_mean_keeps_within_its_shrinking_band():
    history = last_of("lab").history
    assert np.mean(np.abs(history["mean"][1:]) < 2 / np.sqrt(history["n"][1:])) > 0.9


def test_skewed_samples_settle_with_twice_the_error_in_the_variance():
    skewed, bell = last_of("skewed"), last_of("lab").program.samples.truth
    assert (skewed.measures["mean"], skewed.measures["variance"]) == pytest.approx((1, 1), abs=0.02)
    assert skewed.program.samples.truth.variance_error(100) == pytest.approx(2 * bell.variance_error(100))


def test_cauchy_samples_never_settle():
    last = last_of("cauchy")
    assert np.ptp(last.history["mean"][last.history["n"] >= 10_000]) > 5
    assert last.measures["variance"] > 1e5
    assert "no mean or variance" in last.outcome.message


def test_far_from_zero_only_the_textbook_formula_fails():
    last = last_of("far-from-zero")
    naive = last.program.samples.naive
    assert not (naive % 128).any() and naive.min() < 0
    assert last.measures["variance"] == pytest.approx(1, abs=0.01)
    assert any("wrong" in line.text for line in working_of(last) if isinstance(line, Remark))


def test_the_failure_of_the_formula_comes_before_the_working_that_avoids_it():
    lines = working_of(timeline_of(preset("moments", "far-from-zero")).frame(60))
    assert "which is wrong" in lines[2].text


def test_a_mean_that_is_large_beside_its_spread_keeps_its_digits():
    frame, _ = finished("moments", table([[1013.1], [1013.2], [1013.45]]))
    assert " 1013.25 " in frame.outcome.message


def test_the_start_names_the_offset():
    assert "Gaussian, shifted by 5," in sentence_of(timeline_of(preset("moments", offset=5)).frame(0))


def test_a_mean_that_is_zero_but_for_rounding_is_zero():
    last, result = finished("moments", table([[0.1], [0.2], [-0.3]]))
    assert last.now.mean and result["mean"] == 0
    assert "the mean is 0 and" in last.outcome.message


def test_dots_only_leaves_one_plot_with_no_bars_and_no_notice(qapp):
    last, _ = finished("moments", table([[5], [7], [9]]), dots_only=True)
    (plot,) = paint_all([last])
    assert {"mean", "deviation"} <= {mark.key for mark in plot.marks}
    assert not [mark for mark in plot.marks if mark.key in ("bars", "density")]
    assert not last.program.notices()


@pytest.mark.parametrize(("rows", "shown"), [([4, 7, 9], False), ([5, 7, 2, 9], True)])
def test_only_an_edit_of_the_next_sample_shows_it_before_it_is_drawn(rows, shown):
    setup = Setup("moments", table([[5], [7], [9]]))
    edited, _ = changed_at(setup, timeline_of(setup).frame(6), {"data": table([[row] for row in rows])})
    plot = plots_of([timeline_of(edited).frame(7)])[0]
    assert any(isinstance(mark, Handle) for mark in plot.marks) == shown
