import math
from io import StringIO

import numpy as np
import pytest

from tests.lessons.test_every_lesson import paint_all
from tests.setups import finished, first_frames, preset
from viz.canvas.marks.shapes import Handle
from viz.engine.errors import Cancelled, InputError, watcher
from viz.engine.timeline import Position
from viz.lessons.inner_product import timing
from viz.runs.explaining import question_of, sentence_of, working_of
from viz.runs.setups import changed_at, timeline_of
from viz.runs.trace import write_trace


def last_of(name):
    return timeline_of(preset("inner-product", name)).finish()


@pytest.mark.parametrize(
    ("a", "b", "value", "words"),
    [
        ([1, 2], [3, -4], -5, "more than 90°"),
        ([0.3, 0.9], [0.6, -0.2], 0, "right angles"),
        ([0, 0], [1, 2], 0, "no direction"),
        ([1, 2, 3], [0, 0, 0], 0, "no direction"),
        ([0, 0], [0, 0], 0, "no direction"),
        ([2], [3], 6, "less than 90°"),
        ([1e100, 1e100], [1e100, 0], 1e200, "less than 90°"),
        ([1e-100, 0], [-1e-100, 1], -1e-200, "more than 90°"),
        ([1] * 9, [2] * 9, 18, "less than 90°"),
    ],
)
def test_any_two_vectors_are_worked_out_and_drawn(qapp, a, b, value, words):
    frames = first_frames(preset("inner-product", a=a, b=b))
    for frame in frames:
        assert paint_all([frame]) and working_of(frame)
        assert (question := question_of(frame)) is None or question.why
    last = frames[-1]
    assert (last.outcome.status, last.program.result(last)) == ("finished", {"value": value})
    assert words in last.outcome.message


@pytest.mark.parametrize(
    ("a", "b", "cause"),
    [([1, 2, 3], [1, 2], "must match"), ([1e-200], [1], "too small"), ([1] * 1001, [1] * 1001, "at most 1,000")],
)
def test_refusals_name_the_cause(a, b, cause):
    with pytest.raises(InputError, match=cause):
        finished("inner-product", a=a, b=b)


@pytest.mark.parametrize("step", [2, 7])
def test_a_dragged_tip_snaps_and_shows_its_answer_at_once(qapp, step):
    setup = preset("inner-product")
    frame = timeline_of(setup).frame(step)
    handle = [mark for mark in paint_all([frame])[0].marks if isinstance(mark, Handle)][1]
    changed, iteration = changed_at(setup, frame, handle.drag(-3.02, 3.97))
    timeline = timeline_of(changed)
    edit = timeline.at(Position(iteration, 0))
    assert edit.changes == {"b": [-3, 4]}
    assert paint_all([edit])[0].note == "a·b = 0"
    assert "right angles" in timeline.finish().outcome.message


def test_the_buttons_change_the_length_of_both_vectors():
    setup = preset("inner-product")
    for button, value in (("Add a term", 18), ("Drop a term", 17)):
        frame = timeline_of(setup).finish()
        setup, _ = changed_at(setup, frame, frame.program.actions(frame)[button])
        assert timeline_of(setup).finish().measures["value"] == value


def test_the_first_preset_is_a_length_times_a_shadow():
    last = last_of("lab")
    assert (last.program.lengths[0], last.states[-3].shadow, last.measures["value"]) == (5, 3.4, 17)


def test_the_terms_of_a_right_angle_cancel():
    states = last_of("right-angle").states
    assert (states[0].term, states[2].term, states[-2].radians) == (-8, 8, math.pi / 2)


def test_w_equal_to_yx_is_right_about_x():
    last = last_of("w-equals-yx")
    assert last.measures["value"] == -13
    assert "y = −1; then a is w = yx" in sentence_of(last)


def test_five_dimensions_are_drawn_at_true_scale():
    last = last_of("five-numbers")
    a, b = last.program.in_plane
    assert (math.hypot(*a), math.hypot(*b), a @ b) == pytest.approx((5, 4, 7))
    assert round(math.degrees(last.states[-2].radians)) == 70


@pytest.mark.parametrize(("b", "angle"), [([0.0005, 1], "89.97°"), ([0, 1], "90°"), ([-1, 0.0001], "179.99°")])
def test_only_a_right_or_straight_angle_reads_as_one(b, angle):
    *_, found, _ = first_frames(preset("inner-product", a=[1, 0], b=b))
    assert sentence_of(found).endswith(f"The angle is {angle}.")


def test_the_timed_loop_is_an_inner_product():
    assert timing.by_loop(np.array([1.0, 2, 3]), np.array([4.0, -5, 6])) == 12


def test_the_timings_are_drawn_and_a_long_loop_is_the_slower(qapp):
    plot = paint_all([last_of("timed")])[-1]
    curves = {mark.label: mark for mark in plot.marks if mark.label}
    assert plot.lead and curves["np.dot"].x.tolist() == list(timing.LENGTHS)
    assert curves["Python loop"].y[4] > 2 * curves["np.dot"].y[4] > 0


def test_a_timing_is_the_quickest_try_and_stops_when_its_time_is_up(monkeypatch):
    clock, costs = [0.0], iter([0.01, 0.002, 0.5, 0.001])
    monkeypatch.setattr(timing, "perf_counter", lambda: clock[0])

    def method(a, b):
        clock[0] += next(costs)

    assert timing.least_seconds(method, None, None) == pytest.approx(0.002)
    assert list(costs) == [0.001]


def test_timing_can_be_cancelled():
    def cancel():
        raise Cancelled

    token = watcher.set(cancel)
    with pytest.raises(Cancelled):
        timing.timings.__wrapped__()
    watcher.reset(token)


def test_a_trace_times_nothing():
    timing.timings.cache_clear()
    write_trace(timeline_of(preset("inner-product", "timed")), StringIO(), "json")
    assert timing.timings.cache_info().misses == 0
