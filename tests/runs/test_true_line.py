"""Choosing the line that made-up points are scattered about."""

import json

import numpy as np
import pytest

from algorithms.draws import stream
from tests.setups import preset
from viz.engine.errors import InputError
from viz.engine.setup import Setup, Synthetic
from viz.files.demos import Demo, Lecture
from viz.runs.replay import open_lecture, save_lecture
from viz.runs.setups import program_of, with_values


@pytest.mark.parametrize("name", ["noisy-line", "outliers", "offset-line"])
def test_the_points_and_the_true_line_follow_the_choice(name):
    data = program_of(with_values(Setup("sgd", Synthetic(name, 30, 0.0)), {"true_m": -2, "true_c": 4})).data
    x, y = np.vstack([data.values[:2], data.truth]).T
    assert y == pytest.approx(-2 * x + 4)


def test_with_no_choice_the_points_are_exactly_the_usual_ones():
    x, scatter = stream(41).standard_normal((4, 2)).T
    assert np.array_equal(program_of(preset("sgd")).data.values.T, [x, 1.4 * x + -3.1 + 0.5 * scatter])


@pytest.mark.parametrize(
    ("lesson", "value", "words"), [("kmeans", 2, "no line makes it"), ("sgd", 1e9, "true_m must be at most")]
)
def test_what_cannot_be_made_is_refused(lesson, value, words):
    with pytest.raises(InputError, match=words):
        program_of(preset(lesson, true_m=value))


@pytest.mark.parametrize(("line", "version"), [({}, 1), ({"true_m": 1.4}, 1), ({"true_m": 0}, 2), ({"true_c": 7}, 2)])
def test_a_demo_keeps_the_line_and_needs_version_2_only_for_a_chosen_one(tmp_path, line, version):
    path, setup = tmp_path / "line.steplab", preset("sgd", **line)
    save_lecture(path, Lecture((Demo((setup,)),)))
    assert json.loads(path.read_bytes())["version"] == version
    assert open_lecture(path).demos[0].setups[0].data == setup.data
