from dataclasses import replace

import pytest

from viz.canvas.style import CHANGE, MODEL
from viz.engine.frame import LAST_PHASE, Position
from viz.files.demos import Demo
from viz.lessons.registry import LESSONS, lesson_named
from viz.runs.asking import posed_for
from viz.runs.demo_titles import title_for
from viz.runs.presets import preset_named, presets_of
from viz.runs.setups import timeline_of
from viz.runs.verdicts import ink_of


def first(lesson, preset=None):
    return preset_named(lesson, preset).setups[0]


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_preset_poses_its_question_and_invites_only_what_there_is(lesson):
    names = {"data", *(parameter.name for parameter in lesson_named(lesson).parameters)}
    for preset in presets_of(lesson).values():
        assert posed_for(preset.setups) == (preset.question, preset.answer)
        assert names >= set(preset.invites)


def test_a_question_outlasts_only_changes_that_it_invites_or_that_alter_nothing():
    line, tipping = first("gradient-descent"), first("gradient-descent", "tipping-point")
    assert posed_for([tipping.with_settings({"eta": 0.001}).with_edit(3, {"eta": 0.002})])
    assert posed_for([first("gaussian").with_settings({"show_best": False})])
    assert posed_for([line.with_settings({"eta": 0.001}), line])
    assert not posed_for([line.with_edit(3, {"eta": 0.002})])
    assert not posed_for([first("bayes-rule").with_settings({"prior": [0.9, 0.1]})])
    assert not posed_for([first("kmeans", "bad-start")])  # without the run that it is compared with


def test_titles_tell_demos_apart():
    line, demos = first("gradient-descent"), []
    fast = line.with_settings({"eta": 0.3})
    for demo in (
        Demo((line,)),
        Demo((fast,)),
        Demo((fast,), position=Position(7, 1)),
        Demo((fast,)),
        Demo((replace(line, data=replace(line.data, n=9)),)),
        Demo((fast, line.with_settings({"eta": 0.1}))),
    ):
        demos.append(replace(demo, title=title_for(demo, demos)))
    assert [demo.title.removeprefix("Gradient descent") for demo in demos] == [
        f": {preset_named('gradient-descent').title}",
        ", η = 0.3",
        ", η = 0.3, at iteration 7",
        ", η = 0.3 (2)",
        ", 9 points",
        ", η = 0.3 against η = 0.1",
    ]


@pytest.mark.parametrize(
    ("lesson", "preset", "ink"),
    [
        ("basis-regression", "overfitting", CHANGE),
        ("basis-regression", "powers", MODEL),
        ("landscapes", "lab", CHANGE),
        ("landscapes", "saddle", CHANGE),
        ("kmeans", "bad-start", CHANGE),
        ("kmeans", "stretched", MODEL),
        ("mixture", "collapse", CHANGE),
    ],
)
def test_an_ending_with_a_known_fault_is_orange_and_none_is_green(lesson, preset, ink):
    assert ink_of(timeline_of(first(lesson, preset)).at(Position(10**6, LAST_PHASE)).outcome) == ink
