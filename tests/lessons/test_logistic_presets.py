"""Each figure in logistic regression's notes is worked out from the run, and then looked for in the note."""

from functools import cache

import numpy as np

from tests.setups import preset
from viz.engine.numbers import percent
from viz.runs.explaining import sentence_of
from viz.runs.presets import preset_named
from viz.runs.setups import timeline_of

NAME = "logistic-regression"


@cache
def ended(name):
    """The last frame of each run, and the whole note."""
    entry = preset_named(NAME, name)
    return [timeline_of(setup).finish() for setup in entry.setups], f"{entry.question} {entry.watch} {entry.answer}"


def confusion(last):
    return last.program.result(last)["confusion"]


def test_the_surest_mistakes_pull_hardest():
    frame, note = timeline_of(preset(NAME)).frame(2), preset_named(NAME).answer
    y = frame.program.data.labels
    pulls = np.abs(frame.state.p - y)
    failed, passed = sorted(pulls.argsort()[-2:], key=lambda row: y[row])
    assert f"Student {failed + 1}, who failed, and student {passed + 1}, who passed" in note
    assert all(f"pulled with {pulls[row]:.2f}" in note for row in (failed, passed))
    assert pulls.min() < 0.01 and f"Student {pulls.argmin() + 1} was already right" in note


def test_separable_weights_grow_until_a_ridge_is_set():
    (last,), _ = ended("separable")
    right = last.history["accuracy"] == 1
    assert right[-900:].all() and (np.diff(last.history["length"][right]) > 0).all()
    assert timeline_of(preset(NAME, "separable", ridge=0.01)).finish().outcome.status == "converged"


def test_a_lower_threshold_trades_misses_for_false_alarms():
    (last,), note = ended("threshold")
    usual, low = confusion(last), confusion(timeline_of(preset(NAME, "threshold", threshold=0.1)).finish())
    assert f"misses {usual[1, 0]} of the {usual[1].sum()} points" in note and f"miss only {low[1, 0]}?" in note
    assert f"from {usual[0, 1]} to {low[0, 1]}." in note


def test_it_settles_where_the_perceptron_does_not():
    (logistic, perceptron), note = ended("perceptron")
    assert (logistic.outcome.status, perceptron.outcome.status) == ("converged", "limit")
    assert f"at {percent(logistic.measures['accuracy'])} right" in note
    assert f"only {percent(perceptron.measures['accuracy'])} right" in note


def test_products_let_it_draw_a_circle():
    (curved, straight), note = ended("rings")
    assert f"gets {percent(curved.measures['accuracy'])} right" in note
    assert f"without them {percent(straight.measures['accuracy'])}." in note


def test_it_overfits_and_a_ridge_cures_it():
    (cured, free), cure = ended("ridge")
    held, n, note = free.history["holdout_loss"], len(free.program.X), preset_named(NAME, "overfitting")
    assert free.program.given | {"plots": "accuracy"} == note.setups[0].settings
    assert f"{len(free.now.w) + 1} numbers to learn from {n} points" in note.question
    assert free.measures["accuracy"] == 1 and held[-1] > 2 * held.min() and held.min() < held[0]
    assert f"all {n} right, but only {free.measures['holdout_accuracy'] * n:.0f} of the {n} held out" in note.answer
    assert cured.measures["error"] > free.measures["error"]
    better, worse = (percent(last.measures["holdout_accuracy"]) for last in (cured, free))
    assert f"{better} of the held-out points right, against {worse}" in cure


def test_only_two_kinds_of_iris_get_mixed_up():
    (last,), note = ended("iris")
    counts = confusion(last)
    assert f"{counts[1, 2] + counts[2, 1]} of them" in note and counts[0, 0] == counts[:, 0].sum() == 50


def test_too_bold_a_step_swings_without_blowing_up():
    (last,), _ = ended("too-large")
    late = last.history["error"][100:]
    assert (last.outcome.status, last.outcome.cause) == ("limit", "overshoot")
    assert np.ptp(late) > 0.2 and late.max() < 10


def test_no_class_is_called_the_likeliest_while_they_tie():
    timeline = timeline_of(preset("logistic-regression", "iris"))
    assert sentence_of(timeline.frame(2)).endswith("3 classes tie as the likeliest, at 0.333.")
    assert "the likeliest is" in sentence_of(timeline.frame(7))


def test_the_ending_names_overfitting_only_where_a_guess_would_do_better():
    for name in ("overfitting", "ridge"):
        last = timeline_of(preset_named(NAME, name).setups[0]).finish()
        assert (
            ("This run overfits" in last.outcome.message) == (last.measures["holdout_loss"] > 0.7) == (name != "ridge")
        )
