"""`w += …` gives the run that `w = w + …` gives, and alters no earlier step."""

import pickle
import re
from dataclasses import replace

import pytest

from tests.setups import preset
from viz.engine.setup import Code
from viz.lessons.registry import LESSONS
from viz.runs.difference import compare
from viz.runs.setups import program_of
from viz.student.source import copy_of

ANY_UPDATE = re.compile(r"(?m)^( +)(\w+) = \2 ([-+]) ([^-+\n]+)$")
UPDATE = "w = w + eta * y[i] * X[i]"
MEANS = "centres, sizes = cluster_means(X, labels, centres)"


@pytest.mark.parametrize("lesson", [name for name in LESSONS if ANY_UPDATE.search(copy_of(program_of(preset(name))))])
def test_every_update_can_be_written_in_place(lesson, run_here):
    setup = preset(lesson)
    text = copy_of(program_of(setup))
    in_place = ANY_UPDATE.sub(r"\1\2 \3= \4", text)
    plain, changed = (run_here(replace(setup, code=Code("mine.py", each))) for each in (text, in_place))
    assert repr(changed) == repr(plain)


@pytest.mark.parametrize(
    ("lesson", "swaps", "settings"),
    [
        ("perceptron", (UPDATE, "w[0] += eta * y[i] * X[i, 0]; w[1] -= -eta * y[i] * X[i, 1]"), {}),
        ("perceptron", (UPDATE, "w += eta * y[i] * X[i]"), {"rule": "pocket"}),
        ("kmeans", (MEANS, "centres[:], sizes = cluster_means(X, labels, centres)"), {}),
        ("gradient-descent", ("dm = -2 * np.dot(x, r)", "r *= -2; dm = x @ r", "-2 * r.sum()", "r.sum()"), {}),
    ],
)
def test_it_matches_the_built_in_run(edited, lesson, swaps, settings):
    assert compare(edited(lesson, *swaps, **settings)).position is None


def test_the_lessons_own_start_is_left_alone(edited, run_here):
    setup = edited("perceptron", UPDATE, "w += eta * y[i] * X[i]")
    first, *_, last, _ = run_here(setup)
    assert pickle.dumps(first.then.w) == pickle.dumps(program_of(replace(setup, code=None)).first_start().w)
    assert (first.then.w != last.then.w).any()
