"""Runs of edited code: what they show, how they rewind and how they end."""

import pickle

import numpy as np
import pytest

from tests.setups import contents, preset
from viz.engine.errors import Cancelled
from viz.runs.difference import compare
from viz.runs.explaining import sentence_of
from viz.runs.setups import program_of, timeline_of
from viz.student import process, recording
from viz.student.child.running import built_in
from viz.student.messages import Recipe

DESCENT, LOOP, STEP = "gradient-descent", "    for t in count(first):", "m = m - eta * dm"
FLIPPED = ("dm = -2", "dm = 2", "dc = -2", "dc = 2")


def test_state_in_a_local_variable_survives_rewinding(edited):
    setup = edited(DESCENT, LOOP, f"    v = 0\n{LOOP}", STEP, "v = 0.5 * v + dm; m = m - eta * v")
    timeline = timeline_of(setup, 40)
    timeline.finish()
    (x, y), m, c, v, slopes = timeline.program.data.values.T, 3, -5, 0, []
    for _ in range(40):
        r = y - m * x - c
        v = 0.5 * v - 2 * x @ r
        m, c = m - 0.01 * v, c + 0.02 * r.sum()
        slopes.append(m)
    assert [timeline.frame(3 * t).now.m for t in range(40, 0, -1)] == pytest.approx(slopes[::-1], rel=1e-12)


def test_a_start_of_its_own_is_what_the_first_frame_shows(edited):
    assert timeline_of(edited(DESCENT, LOOP, f"    m = 7\n{LOOP}")).frame(0).measures["m"] == 7


def test_a_flipped_sign_diverges_without_blaming_the_rate(edited):
    last = timeline_of(edited(DESCENT, *FLIPPED)).finish()
    assert last.outcome.status == "diverged"
    assert "η" not in last.outcome.message
    assert "against" not in sentence_of(last)
    assert last.program.controls()["eta"].mark is None


@pytest.mark.parametrize("growth", ["m = m * 1e200 * 1e200", "m = float(m) ** 2000", "m = np.exp(m * 1e6)"])
def test_overflow_is_an_ending_at_the_last_finite_state(edited, growth):
    last = timeline_of(edited(DESCENT, STEP, f"{STEP}\n        if t == 3: {growth}")).finish()
    assert (last.outcome.status, last.iteration) == ("diverged", 2)


@pytest.mark.parametrize(("limit", "words"), [({"steps": 30}, "30 steps"), ({"recorded": 4000}, "MB")])
def test_a_recording_ends_at_its_stated_size(edited, limits, limit, words):
    limits(**limit)
    timeline = timeline_of(edited(DESCENT))
    last = timeline.finish()
    assert last.outcome.status == "limit"
    assert words in last.outcome.message
    assert 0 < last.step <= 30
    timeline.extend()
    assert contents(timeline.finish()) == contents(last)


def test_a_cancelled_wait_loses_nothing(edited, monkeypatch):
    calls = iter(range(10**6))

    def check_in():
        if next(calls) % 5 == 4:
            raise Cancelled

    program, expected = timeline_of(edited(DESCENT)).program, timeline_of(preset(DESCENT)).frame(300).now
    monkeypatch.setattr(recording, "check_in", check_in)
    start, cancelled = program.first_start(), 0
    while start.t < expected.t:
        try:
            start = next(state for state in program.resume(start) if type(state) is type(start) and state.t > start.t)
        except Cancelled:
            cancelled += 1
    assert cancelled
    assert start == expected


def test_a_run_whose_child_was_given_up_carries_on(edited, monkeypatch):
    monkeypatch.setattr(recording, "MOST_CHILDREN", 1)
    noisy = edited(DESCENT, STEP, f"{STEP} + np.random.rand() / 100")
    first = timeline_of(noisy)
    first.frame(6)
    second = timeline_of(noisy)
    assert contents(second.frame(60)) == contents(first.frame(60))


def test_the_first_difference_is_found(edited):
    setup = edited(DESCENT, *FLIPPED)
    found = compare(setup)
    assert found.position == (1, 2)
    assert "dm = 2" in setup.code.text.splitlines()[found.line - 1]
    assert "step 2 (iteration 1): Gradient's dm is −34.42, and the built-in code has 34.42" in found.text


@pytest.mark.parametrize(
    ("lesson", "swaps", "words"),
    [
        (DESCENT, (STEP, f"{STEP} * (t != 5)"), "step 15 (iteration 5): Update's m"),
        (DESCENT, ("yield Update(m, c, eta)", "yield Update(m, c, eta); c += 1"), "after Update, c is"),
        (DESCENT, ("count(first)", "range(first, 3)"), "your run has ended"),
        ("perceptron", ("if y[i] * score <= 0:", "if False:"), "you yield Pick, and the built-in code yields Update"),
    ],
)
def test_each_kind_of_difference_is_described(edited, lesson, swaps, words):
    assert words in compare(edited(lesson, *swaps)).text


def test_the_childs_data_has_the_dtype_that_numpys_fast_paths_ask_for():
    data = pickle.loads(pickle.dumps(program_of(preset("kmeans")).data, protocol=5))
    program, _ = built_in(Recipe("kmeans", data, {}, 0))
    assert program.plan.algorithm.keywords["X"].dtype is np.dtype(float)


def test_a_run_takes_the_child_that_is_waiting_and_another_is_made_ready(edited, request):
    request.addfinalizer(process.dismiss_spare)
    process.keep_one_ready()
    (waiting,), setup = process._spare, edited(DESCENT)
    assert timeline_of(setup).frame(3).now.m == timeline_of(preset(DESCENT)).frame(3).now.m
    assert waiting._job.code == setup.code and process._spare not in ([], [waiting])
