from dataclasses import replace

import numpy as np
import pytest

from tests.setups import finished, first_frames, preset
from viz.canvas.marks.heatmap import Heatmap
from viz.canvas.marks.shapes import Handle, Text
from viz.engine.errors import InputError
from viz.engine.frame import Position
from viz.runs.explaining import question_of, sentence_of, working_of
from viz.runs.plots import plots_of
from viz.runs.setups import changed_at, timeline_of

LESSON = "bayes-filter"
BY_HAND = [0.21157894736842103, 0.1515789473684211, 0.08105263157894739, 0.16842105263157897, 0.3873684210526316]


def after_change(setup, step, change):
    """The frame before a change, the frame that shows it, and the run that follows."""
    before = timeline_of(setup).frame(step)
    timeline = timeline_of(changed_at(setup, before, change(before) if callable(change) else change)[0])
    return before, timeline.frame(step + bool(step)), timeline


def button(name):
    return lambda frame: frame.program.actions(frame)[name]


def test_five_cells_by_hand():
    last = timeline_of(preset(LESSON, "by-hand")).finish()
    assert (last.outcome.status, last.iteration) == ("finished", 2)
    assert last.program.result(last)["belief"] == pytest.approx(BY_HAND)


def test_case_and_stray_spaces_do_not_make_new_kinds():
    world = ["Green", " red", "RED", "green ", "green"]
    _, result = finished(LESSON, world=world, readings=["Red", "green"], p_correct=0.75, motion=[0.1, 0.8, 0.1])
    assert result["belief"] == pytest.approx(BY_HAND)


def test_wrong_readings_share_what_is_left():
    _, result = finished(LESSON, world=["a", "b", "c"], readings=["a"], p_correct=0.6, motion=[1])
    assert result["belief"] == pytest.approx([0.6, 0.2, 0.2])


@pytest.mark.parametrize("name", ["corridor", "floor", "kidnap"])
def test_the_robot_finds_itself_but_is_never_certain(name):
    history = timeline_of(preset(LESSON, name)).finish().history
    assert history["truth"][:16].max() > 0.75
    assert history["peak"].max() < 0.95


def test_like_halves_stay_tied_until_a_cell_is_changed(qapp):
    setup = preset(LESSON, "look-alike")
    last = timeline_of(setup).finish()
    assert last.history["peak"].max() <= 0.5
    assert last.now.belief[0, :6] == pytest.approx(last.now.belief[0, 6:])
    before, edit, timeline = after_change(setup, 40, lambda frame: plots_of([frame])[0].on_click(6, 0.9))
    assert np.array_equal(edit.now.belief, before.now.belief)
    assert edit.program.map.name(5) == "door"
    assert timeline.finish().history["truth"].max() > 0.7


def test_a_kidnap_fools_the_filter_for_a_while():
    before, edit, timeline = after_change(preset(LESSON, "kidnap"), 48, button("Kidnap"))
    assert before.measures["truth"] > 0.5
    assert np.array_equal(edit.now.belief, before.now.belief)
    assert edit.measures["truth"] < 0.05
    assert "without telling" in sentence_of(edit)
    assert timeline.finish().history["truth"][14:45].max() > 0.7


def test_a_filter_that_allows_no_noise_cannot_recover():
    *_, timeline = after_change(preset(LESSON, "kidnap", p_correct=1, slip=0), 120, button("Kidnap"))
    last = timeline.finish()
    assert last.outcome.status == "diverged"
    assert f"Reading {last.iteration} is impossible" in last.outcome.message
    assert last.program.result(last)["belief"].sum() == pytest.approx(1)


@pytest.mark.parametrize(("name", "change"), [("←", -1), ("→", 1), ("↑", -10), ("↓", 10), ("Stop", 0)])
def test_the_buttons_drive_the_robot(name, change):
    _, edit, timeline = after_change(preset(LESSON, "floor", slip=0, robot=45), 4, button(name))
    assert timeline.frame(edit.step + 4).now.cell == edit.now.cell + change


@pytest.mark.parametrize(("name", "to", "cell"), [("corridor", (7.2, 0.7), 6), ("floor", (3.1, -4.8), 42)])
def test_the_robot_lands_where_it_is_dragged(qapp, name, to, cell):
    def drag(frame):
        return next(mark for mark in plots_of([frame])[0].marks if isinstance(mark, Handle)).drag(*to)

    assert after_change(preset(LESSON, name), 8, drag)[1].now.cell == cell


def test_a_click_at_the_start_changes_one_cell_and_nothing_else(qapp):
    setup = preset(LESSON, "floor", robot=17)
    before, after, _ = after_change(setup, 0, lambda frame: plots_of([frame])[0].on_click(3, -2))
    assert np.flatnonzero(before.program.map.cells != after.program.map.cells).tolist() == [12]
    assert after.now.cell == 16
    assert plots_of([before])[0].on_click(0, 0) == {}


def test_the_slip_slider_takes_over_from_a_typed_motion():
    _, edit, _ = after_change(preset(LESSON, "by-hand"), 4, {"slip": 0.4})
    assert edit.program.motion == pytest.approx([0.2, 0.6, 0.2])


def test_a_change_after_the_last_reading_leaves_the_answer():
    *_, timeline = after_change(preset(LESSON, "by-hand"), 8, {"p_correct": 0.9})
    last = timeline.finish()
    assert last.outcome.status == "finished"
    assert last.program.result(last)["belief"] == pytest.approx(BY_HAND)


@pytest.mark.parametrize("cells", [3, 30])
def test_a_world_of_another_size_in_mid_run_starts_a_new_belief(qapp, cells):
    _, edit, timeline = after_change(preset(LESSON, robot=15), 8, {"world": ["door", "wall", "wall"] * (cells // 3)})
    assert edit.now.belief == pytest.approx(np.full((1, cells), 1 / cells))
    past = next(mark for mark in plots_of([timeline.frame(13)])[1].marks if isinstance(mark, Heatmap))
    assert (past.values**2).sum(axis=1) == pytest.approx([1, 1])


def test_the_events_are_the_steps_that_say_so():
    timeline = timeline_of(replace(preset(LESSON), seed=1))
    for event, words in {"misreading": "which is wrong", "slip": "but slips"}.items():
        first = next(frame for frame in timeline.frames() if words in sentence_of(frame))
        assert timeline.next_event(event, Position(1, 0)) == first.position


@pytest.mark.parametrize(
    "values",
    [
        {"world": ["door"]},
        {"world": ["wall"] * 4, "readings": ["door"]},
        {"world": ["a", "b"], "motion": [0, 0, 0, 0, 0, 1]},
        {"world": ["a", "b", "b"] * 3333},
        {"world": [*map(str, range(100))]},
        {"rows": 100, "columns": 100},
        {"rows": 2, "world": ["a", "b", "b", "b"], "readings": ["a", "b"]},
        {"columns": 3, "prior": [0, 0, 1], "p_correct": 1},
        {"p_correct": 0, "slip": 1},
    ],
)
def test_awkward_worlds_keep_a_whole_belief(qapp, values):
    for frame in first_frames(preset(LESSON, **values), 10):
        assert frame.now.belief.sum() == pytest.approx(1)
        assert plots_of([frame]) and working_of(frame) and sentence_of(frame)
        question_of(frame)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"readings": ["dor"]}, "“dor”.*door, wall"),
        ({"world": ["a", "b"], "readings": ["a", "a"], "p_correct": 1, "slip": 0}, "Reading 2 is impossible"),
        ({"world": ["a", "b", "c"], "rows": 2}, "2 equal rows"),
        ({"world": ["a", " "]}, "Cell 2 .* no name"),
        ({"world": ["a"] * 10_001}, "world must be"),
        ({"world": [*map(str, range(101))]}, "at most 100 kinds"),
        ({"columns": 101}, "at most 100"),
        ({"motion": [0.1, 0.8]}, "adds up to 0.9"),
        ({"motion": [1] + [0] * 100}, "at most 100 chances"),
        ({"p_correct": 75}, "at most 1"),
        ({"prior": [0.5, 0.5]}, "16 numbers"),
        ({"robot": 17}, "from 1 to 16"),
    ],
)
def test_bad_settings_are_refused_by_name(values, cause):
    with pytest.raises(InputError, match=cause):
        finished(LESSON, **values)


@pytest.mark.parametrize(
    ("values", "step", "words"),
    [
        ({"columns": 3, "prior": [0, 0, 1]}, 0, "believes that it knows where it is"),
        ({"motion": [1]}, 4, "can get nowhere"),
        ({"heading": "up"}, 4, "can get nowhere"),
        ({"motion": [0, 0, 1]}, 4, "drives right, and goes 2 cells."),
        ({"motion": [0.99, 0.01]}, 4, "often stick, and goes nowhere."),
    ],
)
def test_the_words_follow_what_the_robot_did(values, step, words):
    assert words in sentence_of(timeline_of(preset(LESSON, **values)).frame(step))


def test_an_impossible_readings_advice_lets_the_run_go_on():
    settings = {"world": ["a", "b"], "prior": [1, 0], "robot": 2, "p_correct": 1}
    ending = finished(LESSON, **settings)[0].outcome
    assert ending.status == "diverged"
    assert finished(LESSON, **settings | ending.advice)[0].outcome.status == "limit"


@pytest.mark.parametrize(("step", "cells"), [(0, [1]), (4 * 21 + 3, [4, 10])])
def test_cells_that_tie_each_have_their_number_if_there_is_room(qapp, step, cells):
    marks = plots_of([timeline_of(preset(LESSON, "look-alike")).frame(step)])[0].marks
    assert [mark.at[0] for mark in marks if isinstance(mark, Text) and mark.key.startswith("height")] == cells
