"""The path ahead is the one that the run then takes."""

import re
from dataclasses import replace

import numpy as np
import pytest

from algorithms.optimisers import OPTIMISERS
from tests.setups import preset
from viz.engine.numbers import short
from viz.engine.setup import Code
from viz.runs.setups import program_of, timeline_of
from viz.student.source import copy_of

DESCENT = "gradient-descent"
JUST_UNSTABLE = 1.0001 * program_of(preset(DESCENT)).descent.stable_rate


def from_the_start(setup):
    lesson = program_of(setup)
    return lesson.foresee(lesson.first_start())


@pytest.mark.parametrize(
    "setup",
    [
        *(preset(DESCENT, "narrow-valley", optimiser=name, beta=0.7) for name in OPTIMISERS),
        *(preset(DESCENT, "narrow-valley", n=3000, optimiser=name, beta=0.7) for name in ("plain", "nesterov", "adam")),
        preset(DESCENT, "narrow-valley", n=3000, standardise=True, eta=1e-6),
        preset("sgd", decay=0.1),
        preset("sgd", n=3000, batch_size=7, order="shuffle", optimiser="momentum"),
        preset("sgd", n=3000, batch_size=3000, order="cyclic", decay=0.1, eta=1e-6),
    ],
)
def test_it_is_what_the_run_does_next_from_the_middle_of_a_run(setup):
    frame = timeline_of(setup, 5).finish()
    ahead, run = frame.program.foresee(frame.now), timeline_of(setup, 205).finish()
    later = run.history["iteration"] >= 5
    rows = run.history["iteration"][later].astype(int) - ahead.done
    assert ahead.places[rows] == pytest.approx(run.history["weights"][later], rel=1e-7, abs=1e-9)
    assert ahead.errors[rows] == pytest.approx(run.history["error"][later], rel=1e-7)
    assert ahead.words.endswith(f" to {short(run.measures['error'])}.")


@pytest.mark.parametrize(
    ("settings", "status", "words", "astray"),
    [
        ({"eta": 0.05}, "converged", "reach the bottom", False),
        ({"eta": 0.05, "optimiser": "momentum", "beta": 0.5}, "converged", "reach the bottom", False),
        ({"eta": 0.112}, "diverged", "diverge", True),
        ({"eta": 0.001, "limit": 30}, "limit", "E will go from 51.13", False),
        ({"eta": JUST_UNSTABLE, "limit": 200}, "limit", "E will go from 51.13", True),
    ],
)
def test_it_ends_where_the_run_ends_and_says_how(settings, status, words, astray):
    setup = preset(DESCENT, **settings)
    ahead, last = from_the_start(setup), timeline_of(setup).finish()
    assert (last.outcome.status, words in ahead.words, ahead.astray) == (status, True, astray)
    assert int(re.search(r"(\d+) iterations", ahead.words)[1]) == last.iteration == len(ahead.places) - 1


def test_a_rate_that_overflows_at_once_leaves_a_finite_path():
    ahead = from_the_start(preset(DESCENT, eta=1e100, m=1e100))
    assert ahead.astray and np.isfinite(ahead.places).all()


def test_whole_data_steps_read_no_rows_and_large_batches_read_a_bounded_number():
    lesson = program_of(preset(DESCENT, "narrow-valley", n=50_000))
    lesson.plan = lesson.plan._replace(algorithm=None)
    assert len(lesson.foresee(lesson.first_start()).places) == 201
    assert "In 50 iterations" in from_the_start(preset("sgd", n=50_000, batch_size=20_000, eta=1e-7)).words


def test_nothing_is_promised_of_a_students_code():
    setup = preset(DESCENT)
    built_in = program_of(setup)
    own = program_of(replace(setup, code=Code("mine.py", copy_of(built_in))))
    assert own.foresee(built_in.first_start()) is None
