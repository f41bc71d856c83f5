"""A number that a student's function has as a default is a setting."""

import json
from dataclasses import replace

import pytest

from viz.cli import main
from viz.engine.errors import InputError
from viz.engine.setup import Code
from viz.files.demos import Demo, Lecture
from viz.runs.naming import run_names
from viz.runs.replay import open_lecture, save_lecture
from viz.runs.setups import program_of, timeline_of, with_values
from viz.student.settings import inheriting

DESCENT, STEP = "gradient-descent", "m = m - eta * dm"


@pytest.fixture
def scaled(edited):
    return edited(DESCENT, "*, eta)", "*, eta, beta=0.9)", STEP, "m = m - beta * eta * dm")


def test_only_plain_numbers_that_the_lesson_does_not_fill_count_and_nothing_is_run(edited, tmp_path):
    arguments = f"*, eta=5, a=-0.5, steps=3, limit=2, on=True, third=1 / 3, big=1e999, z=open(r'{tmp_path}/ran', 'w'))"
    program = program_of(edited(DESCENT, "*, eta)", arguments))
    assert {p.name: p.default for p in program.code_parameters} == {"a": -0.5, "steps": 3, "my_limit": 2}
    assert program.in_force["eta"] == 0.01
    assert not list(tmp_path.iterdir())


def test_whole_numbers_stay_whole_and_a_taken_name_keeps_its_meaning(edited):
    setup = edited(
        DESCENT, "*, eta)", "*, eta, steps=3, drag=0, limit=2)", STEP, "m = sum(range(steps)) + drag + limit"
    )
    timeline = timeline_of(with_values(setup, {"steps": "5", "drag": "−0.5", "my_limit": 100, "limit": 1}))
    assert (timeline.finish().now.m, timeline.iterations) == (109.5, 1)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"beta": "much"}, "beta must be a number"),
        ({"bta": 1}, "no setting called bta"),
        ({"first": 2}, "cannot be set"),
    ],
)
def test_bad_values_are_refused(scaled, values, words):
    with pytest.raises(InputError, match=words):
        program_of(with_values(scaled, values))


def test_the_command_line_sets_it(scaled, tmp_path, capsys):
    (file := tmp_path / "mine.py").write_text(scaled.code.text, encoding="utf-8")
    options = ["--code", str(file), "--set", "beta=0.5", "--iterations", "1", "--format", "json"]
    assert main(["trace", DESCENT, *options]) == 0
    trace = json.loads(capsys.readouterr().out)
    assert trace["parameters"]["beta"] == 0.5
    assert trace["result"]["m"] == pytest.approx(3 - 0.5 * 0.01 * 34.42, abs=1e-4)


def test_it_is_saved_and_names_a_compared_run(scaled, tmp_path):
    runs = with_values(scaled, {"beta": 0.5}), scaled
    save_lecture(path := tmp_path / "mine.steplab", Lecture((Demo(runs),)))
    assert json.loads(path.read_bytes())["version"] == 2
    assert [setup.code for setup in open_lecture(path).demos[0].setups] == [run.code for run in runs]
    assert run_names(runs) == ["A: beta = 0.5", "B: beta = 0.9"]


@pytest.mark.parametrize(("new", "kept"), [("beta=0.9, more=1", {"beta": 0.5}), ("beta=0.8", {}), ("gamma=0.9", {})])
def test_it_outlives_an_edit_of_anything_but_its_default(scaled, new, kept):
    earlier = replace(scaled.code, settings={"beta": 0.5})
    assert inheriting(Code(earlier.name, earlier.text.replace("beta=0.9", new)), earlier).settings == kept
