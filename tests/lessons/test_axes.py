"""What the axes of the small plots say."""

import pytest

from tests.setups import first_frames, table
from viz.canvas.paint.ticks import ticks
from viz.engine.setup import Setup
from viz.lessons.registry import lesson_named
from viz.runs.plots import plots_of
from viz.runs.presets import preset_named, presets_of
from viz.runs.setups import timeline_of, with_values
from viz.runs.sources import built_in


def upright_axis(setup, key):
    return next(plot.y for plot in plots_of([timeline_of(setup).frame(1)], wait=False) if plot.key == key)


@pytest.mark.parametrize(("lesson", "key", "whole"), [("mixture", "weights", 1), ("pca", "shares", 100)])
def test_no_tick_says_more_than_the_whole(qapp, lesson, key, whole):
    values = []
    for preset in presets_of(lesson).values():
        axis = upright_axis(with_values(preset.setups[0], {"plots": key} if lesson == "mixture" else {}), key)
        values += [value for most in range(3, 25) for value in ticks(axis, axis.low, axis.high, most).values]
    assert max(values) == pytest.approx(whole)


@pytest.mark.parametrize(
    ("lesson", "settings", "label"), [("kmeans", {}, "WCSS"), ("mixture", {"plots": "choosing k"}, "BIC")]
)
def test_choosing_k_names_its_score(qapp, lesson, settings, label):
    assert upright_axis(with_values(preset_named(lesson).setups[0], settings), "by-k").label == label


def test_a_standardised_column_is_not_passed_off_as_the_datas_own(qapp):
    iris = Setup("factor-analysis", built_in("iris", lesson_named("factor-analysis")))
    assert upright_axis(iris, "regression").label == "sepal length (std.)"


def test_a_start_beside_the_optimum_looks_near_it():
    setup = Setup("gradient-descent", table([[1, 5], [2, 6], [3, 9], [4, 10]]), {"m": 1.807, "c": 2.981})
    surface = plots_of(first_frames(setup, 1))[0]
    assert surface.y.high - surface.y.low > 15 * (3 - 2.981)
