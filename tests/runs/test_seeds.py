import json
from dataclasses import replace

import numpy as np
import pytest

from tests.setups import preset
from viz.cli import main
from viz.files.demos import Demo, Lecture
from viz.runs.replay import open_lecture, save_lecture
from viz.runs.setups import program_of, with_values

STUDENTS = "2024123456789", "9" * 100, "9" * 99 + "8", "s1234567", "t1234567", "21/cs-0042"


def traced(capsys, *arguments):
    assert main(["trace", "sgd", "--iterations", "5", "--format", "json", *arguments]) == 0
    return json.loads(capsys.readouterr().out)


def test_each_student_number_gives_a_run_of_its_own_that_names_it(capsys):
    traces = [traced(capsys, "--seed", student) for student in STUDENTS]
    assert tuple(str(trace["seed"]) for trace in traces) == STUDENTS
    assert len({trace["result"]["m"] for trace in traces}) == len(STUDENTS)


def test_each_gives_its_own_data(capsys):
    traces = [traced(capsys, "--data", "noisy-line", "--set", f"data_seed={student}") for student in STUDENTS]
    assert len({trace["result"]["m"] for trace in traces}) == len(STUDENTS)


@pytest.mark.parametrize(("typed", "meant"), [("0012345", "12345"), ("S1234567", "s1234567")])
def test_leading_zeros_and_capitals_make_no_difference(capsys, typed, meant):
    assert traced(capsys, "--seed", typed) == traced(capsys, "--seed", meant)


@pytest.mark.parametrize("seed", [7, 2**32 - 1])
def test_a_seed_that_numpy_takes_is_given_to_it_as_it_is(capsys, seed):
    trace = traced(capsys, "--seed", str(seed), "--set", "order=random")
    rows = np.random.RandomState([seed, 0]).randint(trace["rows_used"], size=5, dtype=np.int64)
    assert list({step["iteration"]: step["point"] for step in trace["steps"] if "point" in step}.values()) == [
        *rows + 1
    ]


@pytest.mark.parametrize("seed", ["-1", "1.5", "seven", "", "1 2", "9" * 5000])
def test_what_is_no_seed_is_refused(capsys, seed):
    assert main(["trace", "sgd", f"--seed={seed}"]) == 2
    assert "such as s1234567" in capsys.readouterr().err


@pytest.mark.parametrize(("seed", "version"), [(2**32 - 1, 1), (2**32, 2), (10**99, 2), ("s1234567", 2)])
def test_a_demo_holds_them(tmp_path, seed, version):
    setup = with_values(preset("kmeans"), {"data_seed": seed})
    setup = replace(setup, seed=seed)
    save_lecture(tmp_path / "a.steplab", Lecture((Demo((setup,)),)))
    (opened,) = open_lecture(tmp_path / "a.steplab").demos[0].setups
    assert (opened.seed, opened.data.data_seed, program_of(opened).seed) == (seed, seed, program_of(setup).seed)
    assert json.loads((tmp_path / "a.steplab").read_bytes())["version"] == version
