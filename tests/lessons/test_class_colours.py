"""A table's classes as colours, and the columns that make up a component."""

import numpy as np
import pytest
from sklearn.decomposition import PCA

from tests.setups import first_frames, preset, table
from viz.canvas.marks.points import Points
from viz.engine.setup import Bundled, Setup
from viz.lessons.registry import lesson_named
from viz.runs.plots import plots_of
from viz.runs.setups import timeline_of
from viz.runs.sources import built_in

SPECIES = ["setosa", "versicolor", "virginica"]


def last_frame(lesson, data, **settings):
    source = built_in(data, lesson_named(lesson)) if isinstance(data, str) else data
    return timeline_of(Setup(lesson, source, settings)).finish()


def plot_of(frame, key):
    return next(plot for plot in plots_of([frame]) if plot.key == key)


@pytest.mark.parametrize(
    ("lesson", "key", "settings"),
    [("pca", "scores", {}), ("factor-analysis", "regression", {}), ("kmeans", "clusters", {"colour": "class"})],
)
def test_points_take_their_class_s_colour(lesson, key, settings):
    plot = plot_of(last_frame(lesson, "iris", **settings), key)
    points = next(mark for mark in plot.marks if isinstance(mark, Points))
    assert [points.names[place] for place in points.classes] == np.repeat(SPECIES, 50).tolist()
    assert set(SPECIES) <= {entry.text for entry in plot.legend}


def test_kmeans_colours_by_cluster_unless_asked_and_never_sees_the_classes():
    columns = ("bill length (mm)", "flipper length (mm)")
    plain = last_frame("kmeans", Bundled("penguins", columns))
    by_cluster = last_frame("kmeans", Bundled("penguins", columns, "sex"))
    by_class = last_frame("kmeans", Bundled("penguins", columns, "sex"), colour="class")
    assert plain.program.data.labels is None
    assert plain.now.centres.tolist() == by_cluster.now.centres.tolist() == by_class.now.centres.tolist()
    assert plot_of(by_cluster, "clusters").legend == plot_of(plain, "clusters").legend
    assert [frame.program.controls()["colour"].hidden for frame in (plain, by_cluster)] == [True, False]


def test_kmeans_says_when_it_has_no_classes_to_show():
    assert "colours show clusters" in last_frame("kmeans", "rings", colour="class").program.notices()[-1].text


def test_pca_heads_no_column_of_weights_that_is_still_empty():
    assert plot_of(first_frames(preset("pca", "iris"), 1)[0], "weights").x.names == ("v", "", "")


@pytest.mark.parametrize(("data", "named", "note"), [("iris", 4, "first 3 of 4"), ("wine", 10, "top 10 of 13")])
def test_pca_shows_each_column_s_weight_by_name(data, named, note):
    frame = last_frame("pca", data)
    plot, columns = plot_of(frame, "weights"), frame.program.data.columns
    assert (len(plot.y.names), plot.x.names, plot.note) == (named, ("PC1", "PC2", "PC3"), note)
    expected = PCA(3).fit(frame.program.data.values).components_
    rows = [columns.index(name) for name in reversed(plot.y.names)]
    assert np.abs(plot.marks[0].values) == pytest.approx(np.abs(expected.T[rows]), abs=1e-6)
    assert set(np.abs(expected).argmax(axis=1)) <= set(rows)


def looks_of_rows(frame, key):
    points = next(mark for mark in plot_of(frame, key).marks if isinstance(mark, Points))
    return [points.looks[place] for place in points.classes]


@pytest.mark.parametrize("positive", ["pass", "fail"])
def test_a_class_looks_the_same_in_the_perceptron_as_elsewhere(positive):
    marks = table([[1, 3], [2, 5], [6, 6], [8, 9]], ["fail", "fail", "pass", "pass"])
    in_pca = looks_of_rows(last_frame("pca", marks), "scores")
    frame = last_frame("perceptron", marks, positive=positive)
    assert looks_of_rows(frame, "classes") == in_pca
    keys = {key.text[4:]: (key.ink, key.symbol) for key in plot_of(frame, "classes").legend}
    assert (keys["fail"], keys["pass"]) == (in_pca[0], in_pca[-1])


def test_one_class_against_the_rest_keeps_its_look_and_the_rest_borrow_none():
    three = table([[1, 3], [2, 5], [6, 6], [8, 9]], ["a", "b", "c", "c"])
    in_pca = looks_of_rows(last_frame("pca", three), "scores")
    rest, *_, chosen = looks_of_rows(last_frame("perceptron", three, positive="c"), "classes")
    assert chosen == in_pca[-1] and rest not in in_pca


def test_minus_one_and_plus_one_look_like_any_first_and_second_class():
    (frame,) = first_frames(preset("perceptron"), 1)
    keys = [(key.text, key.ink, key.symbol) for key in plot_of(frame, "classes").legend[:2]]
    assert keys == [("+1", "class1", "triangle"), ("−1", "class0", "circle")]
