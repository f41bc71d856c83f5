"""Logistic regression's results, endings, edits and plots."""

import json
import re
from itertools import pairwise

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, log_loss, roc_auc_score
from sklearn.preprocessing import PolynomialFeatures

from algorithms.logistic import sigmoid
from tests.awkward import POINTS, classes_of
from tests.lessons.test_every_lesson import calculator, paint_all, sums_in
from tests.setups import finished, first_frames, preset, table
from viz.canvas.marks.shapes import Arrow, Caption, Handle, Marker
from viz.engine.errors import ChoiceNeeded, InputError
from viz.engine.setup import Setup, Synthetic
from viz.lessons.logistic_regression.optimum import bottom_of
from viz.lessons.logistic_regression.threshold_plots import roc_of
from viz.lessons.registry import lesson_named, worksheet_of
from viz.runs.explaining import question_of, sentence_of, working_of
from viz.runs.plots import plots_of
from viz.runs.setups import advised, changed_at, for_lesson, program_of, timeline_of, with_data
from viz.runs.sources import built_in

NAME = "logistic-regression"
BLOBS = Synthetic("overlapping", 60, 1.0)


def cloud(n=90, columns=3, classes=2):
    """Overlapping classes, in columns of unlike sizes that are far from 0."""
    labels = np.arange(n) % classes
    centres = np.random.RandomState(1).randn(classes, columns) / 2
    points = np.random.RandomState(2).randn(n, columns) + centres[labels]
    return table(points * np.resize([1, 30, 0.1], columns) + np.resize([5, 200, -1], columns), labels)


def exact_fit(X, y, ridge=0.0):
    return LogisticRegression(C=1 / (ridge * len(X)) if ridge else np.inf, solver="newton-cg", tol=1e-10).fit(X, y)


def plot_of(frame, key):
    return next(plot for plot in plots_of([frame]) if plot.key == key)


@pytest.mark.parametrize(("columns", "classes"), [(1, 2), (3, 2), (2, 4)])
def test_results_are_scikit_learns_in_the_datas_units(columns, classes):
    data = cloud(90, columns, classes)
    last, result = finished(NAME, data)
    model = exact_fit(data.values, data.labels)
    assert last.outcome.status == "converged"
    assert np.ravel(result["w"]) == pytest.approx(model.coef_.ravel(), rel=2e-3, abs=1e-5)
    assert np.ravel(result["b"]) == pytest.approx(model.intercept_, rel=2e-3, abs=2e-3)
    assert result["loss"] == pytest.approx(log_loss(data.labels, model.predict_proba(data.values)))
    assert result["confusion"].tolist() == confusion_matrix(data.labels, model.predict(data.values)).tolist()


@pytest.mark.parametrize("data", [BLOBS, Synthetic("three-blobs", 45, 2.0)], ids=["two", "three"])
def test_ridge_leaves_the_biases_alone_and_held_out_rows_have_no_say(data):
    last, result = finished(NAME, data, ridge=0.1, holdout=0.3, standardise=False)
    X, y, held = last.program.data.values, last.program.data.labels, last.program.problem.is_held
    model = exact_fit(X[~held], y[~held], 0.1)
    assert np.ravel(result["w"]) == pytest.approx(model.coef_.ravel(), abs=2e-4)
    assert result["holdout_loss"] == pytest.approx(log_loss(y[held], model.predict_proba(X[held])), rel=1e-3)
    assert result["holdout_accuracy"] == model.score(X[held], y[held])


def test_polynomial_weights_multiply_plain_products_and_can_be_given_back():
    data = cloud(columns=2)
    last, result = finished(NAME, data, 30, degree=3)
    z = PolynomialFeatures(3, include_bias=False).fit_transform(data.values) @ result["w"] + result["b"]
    assert result["features"][:6] == ["x₁", "x₂", "x₁²", "x₁x₂", "x₂²", "x₁³"]
    assert log_loss(data.labels, sigmoid(z)) == pytest.approx(result["loss"])
    again = program_of(Setup(NAME, data, {"degree": 3, "w": result["w"].tolist(), "b": float(result["b"])}))
    assert again.first_start().w == pytest.approx(last.now.w)


def test_positive_names_the_class_whose_probability_is_p():
    (_, usual), (_, turned) = finished(NAME, BLOBS), finished(NAME, BLOBS, positive="-1")
    assert turned["w"] == pytest.approx(-usual["w"]) and turned["classes"] == usual["classes"][::-1]
    iris = with_data(preset(NAME), built_in("iris", lesson_named(NAME)))
    assert len(program_of(iris).problem.names) == 3
    assert program_of(iris.with_settings({"positive": "setosa"})).problem.names == ("not setosa", "setosa")
    assert len(program_of(iris.with_settings({"positive": "all classes"})).problem.names) == 3


@pytest.mark.parametrize(
    ("data", "settings", "words"),
    [
        (table([[0, 1], [1, 2]], ["a", "a"]), {}, "only one class, a"),
        (table([[0, 1], [1, 2]], ["a", "b"]), {"holdout": 0.5}, "is left to train on"),
        (BLOBS, {"w": [1, 2, 3]}, "w must have 2 numbers"),
        (BLOBS, {"b": [1, 2]}, "b must be one number"),
        (BLOBS, {"threshold": 1}, "threshold must be at most"),
        (cloud(classes=3), {"w": [1, 2, 3]}, "a list for each of the 3 classes"),
        (cloud(columns=8), {"degree": 4}, "8 columns make 494 features"),
        (table([[0, 1], [1e60, 2]], [0, 1]), {"degree": 6}, "too large or too small"),
    ],
)
def test_what_cannot_run_is_refused_with_its_cause(data, settings, words):
    with pytest.raises(InputError, match=words):
        program_of(Setup(NAME, data, settings))


def test_too_many_classes_offer_one_against_the_rest():
    with pytest.raises(ChoiceNeeded, match="has 11 classes"):
        program_of(Setup(NAME, cloud(classes=11)))
    assert finished(NAME, cloud(classes=11), 3, positive="4")[1]["classes"] == ["not 4", "4"]


@pytest.mark.parametrize("case", [case for case in POINTS if case not in ("one point", "near 1e300", "near 1e-300")])
def test_awkward_data_gets_the_accuracy_that_it_reports(qapp, case):
    points, labels = POINTS[case], np.array(classes_of(POINTS[case]))
    last, result = finished(NAME, table(points, labels), 20)
    assert np.mean((points @ result["w"] + result["b"] >= 0) == labels) == result["accuracy"]
    assert last.outcome.status != "diverged" and paint_all([last])


# Endings


def separation_by_linear_programming(X, labels, k):
    A = np.column_stack([X, np.ones(len(X))])
    leads = np.array(
        [
            np.kron(np.eye(k)[own] - np.eye(k)[j], a)
            for a, own in zip(A, labels, strict=True)
            for j in range(k)
            if j != own
        ]
    )
    if linprog(np.zeros(leads.shape[1]), -leads, -np.ones(len(leads)), bounds=(None, None)).success:
        return "whole"
    return "part" if linprog(-leads.sum(axis=0), -leads, np.zeros(len(leads)), bounds=(-1, 1)).fun < -1e-6 else "none"


def test_separation_agrees_with_linear_programming():
    random, seen = np.random.RandomState(0), set()
    for _ in range(80):
        k, n = random.randint(2, 4), random.randint(4, 10)
        X, labels = random.randint(0, 4, (n, 2)).astype(float), np.arange(n) % k
        seen.add(expected := separation_by_linear_programming(X, labels, k))
        assert bottom_of(X, labels, k, 0.0).separation == expected
    assert seen == {"whole", "part", "none"}


@pytest.mark.parametrize(
    ("setup", "status", "cause"),
    [
        (preset(NAME, "separable", limit=300), "limit", "separable"),
        (preset(NAME, "separable", limit=300, eta=200), "limit", "separable"),
        (Setup(NAME, table([[0], [1], [1], [2]], [0, 0, 1, 1]), {"limit": 300}), "limit", "separable"),
        (preset(NAME, "separable", limit=300, eta=1e-6, w=[-1, -1]), "limit", "slow"),
        (Setup(NAME, BLOBS, {"eta": 1e-3, "limit": 300}), "limit", "slow"),
        (Setup(NAME, cloud(), {"standardise": False, "limit": 300}), "limit", "slow"),
        (Setup(NAME, BLOBS, {"eta": 1.0, "batch_size": 5, "limit": 300}), "limit", "noise"),
        (preset(NAME, "too-large"), "limit", "overshoot"),
        (Setup(NAME, BLOBS, {"eta": 30, "ridge": 1}), "diverged", "overshoot"),
    ],
)
def test_an_ending_names_its_cause_and_its_advice_works(setup, status, cause):
    last = timeline_of(setup).finish()
    assert (last.outcome.status, last.outcome.cause) == (status, cause)
    better = timeline_of(advised(setup, last.program, last.outcome.advice)).finish()
    if cause == "separable" or "reaches the bottom and stays" in last.outcome.message:
        assert better.outcome.status == "converged"
    else:
        assert better.measures["excess"] <= last.measures["excess"] / 2


@pytest.mark.parametrize("data", [BLOBS, cloud(classes=3)])
def test_below_the_mark_every_step_goes_downhill(data):
    mark, _ = program_of(Setup(NAME, data)).controls()["eta"].mark
    last, _ = finished(NAME, data, 40, eta=0.999 * mark)
    assert (np.diff(last.history["error"]) <= 1e-15).all()


# Edits


def test_the_threshold_changes_the_counts_and_not_the_weights():
    setup = Setup(NAME, BLOBS, {"plots": "threshold"})
    last = timeline_of(setup).finish()
    (handle,) = [mark for mark in plot_of(last, "sigmoid").marks if isinstance(mark, Handle)]
    moved, _ = changed_at(setup, last, handle.drag(0, 0.2))
    edit, X, y = timeline_of(moved).frame(last.step + 1), last.program.data.values, last.program.data.labels
    expected = confusion_matrix(y, sigmoid(X @ last.now.w + last.now.b) >= 0.2)
    assert (edit.now.w == last.now.w).all()
    assert edit.program.result(edit)["confusion"].tolist() == expected.tolist()
    assert (
        f"It finds {expected[1, 1]} of the 30 points of class +1, and wrongly includes {expected[0, 1]} "
        in sentence_of(edit)
    )


def test_a_dragged_boundary_passes_under_the_hand_with_the_other_columns_at_their_means(qapp):
    setup = Setup(NAME, cloud(), {"threshold": 0.3, "across": "c2", "up": "c0"})
    frame = timeline_of(setup).frame(10)
    plot, values = plot_of(frame, "classes"), frame.program.data.values
    changes = next(mark for mark in plot.marks if isinstance(mark, Handle) and mark.along).drag(0.5, -1)
    place = values.mean(axis=0) + values.std(axis=0) * (-1, 0, 0.5)
    assert sigmoid(place @ changes["w"] + changes["b"]) == pytest.approx(0.3)
    assert "c1 at its mean" in next(mark.text for mark in plot.marks if isinstance(mark, Caption))


@pytest.mark.parametrize("degree", [1, 4])
def test_a_moved_point_leaves_every_probability_where_it_was(degree):
    data = cloud(columns=2)
    moved = table(np.vstack([data.values, [[20, 0]]]), [*data.labels, 1])
    timeline = timeline_of(Setup(NAME, data, {"degree": degree}).with_edit(4, {"data": moved}))
    scores = [f.program.scorer(f.now)(f.program.units.from_data(data.values)) for f in map(timeline.frame, (15, 16))]
    assert timeline.frame(16).changes and scores[0] == pytest.approx(scores[1])


def test_batches_can_begin_in_mid_run_and_a_clicked_point_goes_next():
    setup = Setup(NAME, BLOBS, {"holdout": 0.5})
    row = int(program_of(setup).problem.training.places[-1])
    frame = timeline_of(setup.with_edit(2, {"batch_size": 1, "pick": row})).frame(7)
    assert sentence_of(frame).startswith(f"Pick point {row + 1},")


def test_the_perceptron_starts_from_the_same_line_beside_it(qapp):
    frames = [timeline_of(setup).frame(0) for setup in (preset(NAME), for_lesson(preset(NAME), "perceptron"))]
    assert frames[0].measures["accuracy"] == pytest.approx(frames[1].measures["accuracy"])
    assert {"classes", "classes1"} <= {plot.key for plot in paint_all(frames, ["A", "B"])}


# What is shown


@pytest.mark.parametrize(
    "setup",
    [
        Setup(NAME, cloud(6, 2, 3), {"ridge": 0.1, "optimiser": "adam"}),
        Setup(NAME, cloud(20, 1), {"degree": 2, "batch_size": 3, "decay": 0.1, "holdout": 0.3, "ridge": 0.1}),
        Setup(NAME, cloud(20, 1, 3), {"batch_size": 1, "plots": "threshold"}),
        Setup(NAME, cloud(30, 9, 10), {"holdout": 0.2, "plots": "weights"}),
    ],
)
def test_every_variant_has_sums_that_work_and_plots_that_paint(qapp, setup):
    frames = first_frames(setup, 16)
    for frame in frames:
        assert sentence_of(frame) and (question_of(frame) is None or question_of(frame).why)
        for line in sums_in(working_of(frame)):
            text = "".join(piece.text for piece in line.written(5)[0])
            assert float(calculator(text)) == pytest.approx(line.result, rel=1e-4, abs=1e-12)
    assert all(paint_all([frame]) for frame in frames[4:7])


def test_each_question_is_answered_by_the_next_step():
    frames = first_frames(preset(NAME), 31)
    for frame, then in pairwise(frames):
        if not (question := question_of(frame)):
            continue
        answer = question.options[question.answer]
        if then.phase == "score":
            assert answer == ("Above 0" if then.state.z[question.row] > 0 else "Below 0")
        elif then.phase == "probability":
            assert question.answer == np.digitize(then.state.p[question.row], [0.2, 0.5, 0.8])
        elif then.phase == "loss":
            assert question.answer == np.abs(frame.state.p - frame.program.data.labels)[:4].argmax()
        else:
            place = ("w₁", "w₂", "b").index(re.search(r"do to (.*)\?", question.prompt)[1])
            assert (answer == "Raise it") == (np.append(*then.state)[place] > np.append(*frame.start[1:])[place])


def test_each_pull_would_put_its_point_further_on_its_own_side(qapp):
    frame = timeline_of(preset(NAME)).frame(4)
    arrows = [mark for mark in plot_of(frame, "classes").marks if isinstance(mark, Arrow) and mark.shows == "pulls"]
    misses = frame.states[1].p - frame.program.data.labels
    moves = np.array([(arrow.end - arrow.start) @ frame.now.w for arrow in arrows])
    assert [arrow.start @ frame.now.w + frame.now.b for arrow in arrows] == pytest.approx([0] * 6, abs=1e-12)
    assert moves / moves[0] == pytest.approx(misses / misses[0]) and moves[0] * misses[0] > 0


def test_the_roc_curve_is_scikit_learns_even_with_ties():
    z, y = np.random.RandomState(0).randint(-3, 4, 50).astype(float), np.arange(50) % 2
    roc = roc_of(z, y)
    assert roc.area == pytest.approx(roc_auc_score(y, z))
    for x, up in zip(roc.false_rate, roc.true_rate, strict=True):
        found = sigmoid(z) >= roc.threshold_near(x, up)
        assert (found[y == 0].mean(), found[y == 1].mean()) == pytest.approx((x, up))


@pytest.mark.parametrize("seed", range(4))
def test_worksheet_answers(seed):
    sheet = worksheet_of(NAME, seed)
    given, (*rows, means) = np.array(sheet.data.rows), sheet.table.rows
    X, y, w, b = given[:, 1:3], given[:, 3], sheet.setup.settings["w"], sheet.setup.settings["b"]
    p = 1 / (1 + np.exp(-(X @ w + b)))
    worked = np.column_stack([X @ w + b, p, -np.log(np.where(y, p, 1 - p)), p - y, (p - y)[:, None] * X])
    assert np.array(rows)[:, 1:] == pytest.approx(worked, abs=5.1e-4)
    assert means[3:] == pytest.approx(worked.mean(axis=0)[2:], abs=5.1e-4)
    *new, wrong = map(float, re.findall(r"-?\d[\d.]*", sheet.answer.replace("−", "-")))
    assert new == pytest.approx(np.append(w, b) - worked.mean(axis=0)[[4, 5, 3]], abs=5.1e-4)
    assert wrong == ((X @ new[:2] + new[2] >= 0) != y).sum()


def test_ridge_is_standardised_by_the_training_rows_alone():
    data = cloud()
    last, result = finished(NAME, data, ridge=0.1, holdout=0.5)
    rows = last.program.problem.training.places
    X = data.values[rows]
    exact = exact_fit((X - X.mean(axis=0)) / X.std(axis=0), data.labels[rows], 0.1)
    assert result["w"] == pytest.approx(exact.coef_[0] / X.std(axis=0), rel=1e-3)


@pytest.mark.parametrize(("gap", "flattered"), [(0.5, True), (4, False)])
def test_an_accuracy_that_a_common_class_flatters_is_set_against_a_guess(gap, flattered):
    rare = np.arange(400) < 20
    points = np.random.RandomState(0).randn(400, 1) + gap * rare[:, None]
    last, _ = finished(NAME, table(points, np.where(rare, "ill", "well")))
    assert ("Always guessing the commonest class, well, would get 380." in last.outcome.message) == flattered


def test_separable_classes_are_called_so_before_the_last_point_is_right():
    x = np.concatenate([np.linspace(0.001, 3, 100), np.linspace(-3, -1.5, 99), [-0.001]])
    last, result = finished(NAME, table(x[:, None], x > 0))
    assert result["accuracy"] < 1 and last.outcome.cause == "separable" and "yet to split" in last.outcome.message


def test_with_a_hold_out_only_the_training_points_are_called_separable():
    message = timeline_of(preset(NAME, "overfitting")).finish().outcome.message
    assert "66.7% of the held-out ones. The training points are separable" in message


def test_a_run_that_stops_at_its_limit_gives_its_held_out_score():
    last, result = finished(NAME, BLOBS, holdout=0.3, limit=5)
    assert last.outcome.cause == "slow"
    assert last.outcome.message.count(f"{100 * result['holdout_accuracy']:.3g}% of the held-out ones") == 1


def test_an_outlier_that_makes_it_crawl_is_named():
    X = np.random.RandomState(0).normal(size=(100, 2))
    classes = (X[:, 0] + X[:, 1] > 0).astype(int)
    assert finished(NAME, table(X[:, :1], classes), limit=300)[0].outcome.status == "converged"
    X[X.sum(axis=1).argmax(), 0] = 9000
    ending = finished(NAME, table(X[:, :1], classes), limit=300)[0].outcome
    assert ending.cause == "slow" and "9000 is so far out" in ending.message


def test_a_run_that_is_stopped_just_short_is_very_nearly_there():
    needed = finished(NAME, BLOBS)[0].iteration
    early, late = (finished(NAME, BLOBS, limit=limit)[0].outcome.message for limit in (5, needed - 2))
    assert "still on its way down" in early and "very nearly there" in late


def test_a_few_points_have_the_same_numbers_on_the_sigmoid_as_in_the_sums():
    data = table([[3, 1], [3, 3], [2, 0], [2, 1]], [0, 1, 0, 1])
    frame = first_frames(Setup(NAME, data, {"w": [1, -2], "b": 1, "standardise": False}), 1)[0]
    numbers = {mark.text: mark.at[0] for mark in plot_of(frame, "sigmoid").marks if isinstance(mark, Marker)}
    assert numbers == {"1": 2, "2": -2, "3": 3, "4": 1}


def test_a_class_that_is_named_by_a_number_is_called_a_class_beside_its_y():
    frame = first_frames(Setup(NAME, BLOBS), 1)[0]
    keys = {key.text for mark in plot_of(frame, "classes").marks for key in mark.legend()}
    assert {"class −1 (y = 0)", "class +1 (y = 1)"} <= keys


@pytest.mark.parametrize("classes", [2, 3])
def test_the_written_weights_give_the_reported_loss_on_years(classes):
    near = cloud(90, 2, classes)
    data = table(near.values * [5, 100] + [1990, 0], near.labels)
    last, result = finished(NAME, data, degree=3, limit=200)
    plain = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")
    written = last.program.result_text(last)
    w, b = (np.array(json.loads(written[name].replace("×10", "e").translate(plain))) for name in "wb")
    scores = PolynomialFeatures(3, include_bias=False).fit_transform(data.values) @ w.T + b
    chances = sigmoid(scores) if classes == 2 else softmax(scores, axis=1)
    assert log_loss(data.labels, chances) == pytest.approx(result["loss"], abs=1e-4)
