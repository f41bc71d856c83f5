"""Cross-validation against scikit-learn and against theory, and all that it claims."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, LeaveOneOut, PredefinedSplit, validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from tests.setups import finished, preset, table
from viz.canvas.marks.shapes import Handle
from viz.canvas.marks.table_cells import Cells
from viz.engine.errors import InputError
from viz.engine.frame import Position
from viz.engine.setup import Setup, Synthetic
from viz.lessons.registry import worksheet_of
from viz.runs.explaining import point_table_of, question_of, sentence_of, working_of
from viz.runs.plots import plots_of
from viz.runs.presets import preset_named
from viz.runs.setups import changed_at, program_of, timeline_of, with_data

LESSON = "cross-validation"


def curved(n, seed=0):
    random = np.random.RandomState(seed)
    x = random.uniform(-2, 3, n)
    return np.column_stack([x, np.cos(2 * x) + x + 0.3 * random.randn(n)])


def solved(data, seed=0, **settings):
    return finished(LESSON, table(data) if isinstance(data, np.ndarray | list) else data, seed=seed, **settings)


def ended(name):
    """The last frame and result of each of a preset's runs, and its answer."""
    entry = preset_named(LESSON, name)
    lasts = [timeline_of(setup).finish() for setup in entry.setups]
    return lasts, [last.program.result(last) for last in lasts], entry.answer


def error_by_numpy(lesson, degree):
    (x, y), folds = lesson.data.values.T, lesson.folds
    curve = Polynomial.fit(x[folds.rows], y[folds.rows], degree)
    return np.mean((y - curve(x))[folds.test_rows] ** 2)


@pytest.mark.parametrize(("n", "k", "shuffle"), [(23, 2, False), (47, 5, False), (31, 4, True), (12, 12, True)])
def test_it_agrees_with_scikit_learn(n, k, shuffle):
    rows = curved(n, seed=n)
    last, result = solved(rows, degree=4, folds=k, shuffle=shuffle)
    splits = PredefinedSplit(last.program.folds.fold) if shuffle else KFold(k)
    model = make_pipeline(StandardScaler(), PolynomialFeatures(), LinearRegression())
    training, validation = validation_curve(
        model, rows[:, :1], rows[:, 1], param_name="polynomialfeatures__degree", param_range=range(5),
        cv=LeaveOneOut() if k == n else splits, scoring="neg_mean_squared_error",
    )  # fmt: skip
    assert result["errors"] == pytest.approx(-validation.mean(axis=1), rel=1e-8)
    assert result["training_errors"] == pytest.approx(-training.mean(axis=1), rel=1e-8)
    assert result["best"] == validation.mean(axis=1).argmax()
    assert last.program.folds.scores == pytest.approx(last.now.table, rel=1e-8)


@pytest.mark.parametrize(("offset", "scale"), [(2000, 1), (1e9, 1), (0, 1e-40), (-3, 1e40)])
def test_the_offset_and_scale_of_x_do_not_matter(offset, scale):
    rows = curved(40)
    rows[:, 0] = np.round(64 * rows[:, 0]) / 64
    moved = np.column_stack([(rows[:, 0] + offset) * scale, rows[:, 1]])
    assert solved(moved, degree=10)[1]["errors"] == pytest.approx(solved(rows, degree=10)[1]["errors"], rel=1e-6)


@pytest.mark.parametrize(("coefficients", "degree"), [([0], 0), ([0.3], 0), ([0.1, 0.7], 1), ([1e6, -0.3, 0.1], 2)])
def test_exact_data_chooses_its_own_degree(qapp, coefficients, degree):
    x = np.arange(17) / 3
    last, result = solved(np.column_stack([x, Polynomial(coefficients)(x)]), degree=6)
    assert (result["best"], result["errors"][degree]) == (degree, 0)
    assert all(plot.y.low < plot.y.high for plot in plots_of([last]))


@pytest.mark.parametrize(
    ("rows", "settings", "words", "mended"),
    [
        (curved(6), {"folds": 7}, "only 6. Use at most 6 folds", {"folds": 6}),
        (curved(6), {"folds": 4, "holdout": 0.5}, "only 3 outside the test set. Use at most 3", {"folds": 3}),
        (curved(6), {"folds": 2, "degree": 3}, "needs 4 different values of c0.*degree to 2", {"degree": 2}),
        (
            [[1, 0], [1, 1], [2, 1], [2, 3], [3, 2], [3, 4], [4, 4], [1, 2]],
            {"folds": 8, "degree": 3, "shuffle": False},
            "holding out fold 7 leaves only 3. Lower the degree to 2",
            {"degree": 2},
        ),
        (np.vstack([curved(20), [1e7, 0]]), {"degree": 5}, "too bunched.*degree to 1", {"degree": 1}),
        (curved(6), {"method": "bias-variance"}, "only made-up data", {"method": "folds"}),
        (curved(6), {"folds": 1001}, "at most 1,000", {"folds": 2}),
    ],
)
def test_a_refusal_names_its_cause_and_its_advice_works(rows, settings, words, mended):
    with pytest.raises(InputError, match=words):
        solved(rows, **settings)
    assert solved(rows, **settings | mended)[0].outcome.status == "finished"


def test_too_much_work_is_refused():
    with pytest.raises(InputError, match="Use at most 833 folds"):
        solved(curved(30_000), folds=1000)


@pytest.mark.parametrize(("n", "folds", "degree"), [(2, 2, 0), (4, 4, 2), (30, 5, 8)])
def test_auto_takes_what_the_data_supports(n, folds, degree):
    lesson = solved(curved(n))[0].program
    assert (lesson.k, lesson.degree) == (folds, degree)


def test_the_first_presets_folds_and_degree_stay_with_its_data():
    lesson = program_of(with_data(preset(LESSON), table(curved(30))))
    assert (lesson.k, lesson.degree) == (5, 8)


def test_the_test_set_has_no_say_until_it_is_scored():
    rows = curved(40)
    last, result = solved(rows, holdout=0.25)
    locked = last.program.folds.test_rows
    assert result["test_error"] == pytest.approx(error_by_numpy(last.program, result["best"]))
    rows[locked, 1] += 50
    _, other = solved(rows, holdout=0.25)
    assert (other["errors"] == result["errors"]).all() and (other["w"] == result["w"]).all()
    timeline = timeline_of(Setup(LESSON, table(rows), {"holdout": 0.25}))
    assert set(point_table_of(timeline.frame(last.step - 1)).columns["r"][locked]) == {"?"}
    assert "?" not in list(point_table_of(timeline.frame(last.step)).columns["r"])


def test_the_ending_calls_the_winner_lucky_only_if_the_test_bears_it_out():
    seen = set()
    for seed in range(8):
        last, result = solved(curved(40), seed, holdout=0.4, degree=6, folds=3)
        flattered = result["test_error"] > result["errors"].min()
        scores = last.now.table[result["best"]]
        close = np.sort(result["errors"])[1] <= scores.mean() + scores.std(ddof=1) / np.sqrt(3)
        assert ("lucky one" in last.outcome.message) == (flattered and close)
        seen.add(flattered and close)
    assert len(seen) == 2


@pytest.mark.parametrize("degree", [1, 3])
def test_a_winner_at_the_highest_degree_is_said_to_be_so(degree):
    x = np.linspace(0, 20, 40)
    last, result = solved(np.column_stack([x, 3 * x + np.random.RandomState(0).normal(0, 4, 40)]), degree=degree)
    assert ("No higher degree" in last.outcome.message) == (degree == 1) and result["best"] >= 1


def test_a_winner_with_no_close_rival_is_not_called_lucky():
    random = np.random.RandomState(0)
    x = random.uniform(0, 20, 60)
    rows = np.column_stack([x, 40 + 3 * x + random.normal(0, 4, 60)])
    rows[solved(rows, holdout=0.25, degree=1)[0].program.folds.test_rows, 1] += 5
    last, result = solved(rows, holdout=0.25, degree=1)
    assert result["test_error"] > result["errors"].min()
    assert "lucky" not in last.outcome.message and "15 test points" in last.outcome.message


@pytest.mark.parametrize("iteration", [2, 3, 5, 9])
def test_after_a_drag_the_run_ends_as_a_fresh_one_on_those_points(qapp, iteration):
    setup = preset(LESSON)
    frame = timeline_of(setup).at(Position(iteration, 9))
    moved = replace(frame.program.data, values=frame.program.data.values * [1.1, 1] + np.eye(6, 2))
    edited = list(timeline_of(changed_at(setup, frame, {"data": moved})[0]).frames())
    assert edited[-1].now.table == pytest.approx(timeline_of(replace(setup, data=moved)).finish().now.table)
    for each in edited[frame.step :]:
        assert sentence_of(each) and working_of(each) and plots_of([each])


def test_a_second_look_at_the_test_set_is_owned_up_to():
    setup = preset(LESSON, "test-set", degree=1)
    first = timeline_of(setup).finish()
    again = timeline_of(changed_at(setup, first, {"data": table(curved(100))})[0]).finish()
    assert "once" in sentence_of(first) and "no fair test" in sentence_of(again)


def test_the_table_fills_in_and_its_strip_sets_the_folds(qapp):
    for frame in timeline_of(preset(LESSON)).frames():
        marks = plots_of([frame])[2].marks
        shown = [text for mark in marks if isinstance(mark, Cells) and mark.shows == "scores" for text in mark.texts]
        count = frame.start.t - (frame.phase in ("start", "hold", "fit"))
        assert list(map(float, shown)) == pytest.approx(frame.program.folds.scores.ravel()[:count], rel=0.006)
    (edge,) = (mark for mark in marks if isinstance(mark, Handle))
    assert [edge.drag(across, 0)["folds"] for across in (-1, 0.25, 0.5, 3)] == [6, 4, 2, 2]


def test_predicts_answers_are_what_then_happens():
    frames = list(timeline_of(preset(LESSON, "test-set", degree=4)).frames())
    result, asked = frames[-1].program.result(frames[-1]), {"hold": [], "test": []}
    for frame in frames:
        if question := question_of(frame):
            asked.setdefault(frame.program.next_phase(frame), []).append(question.options[question.answer])
    assert [answer == "Lower" for answer in asked["hold"]] == list(np.diff(result["errors"]) < 0)
    assert (asked["test"] == ["Higher"]) == (result["test_error"] > result["errors"].min())
    worse = frames[-1].now.table > frames[-1].program.folds.training
    assert [answer == "Higher" for answer in asked["score"]] == list(worse.ravel())


def test_bias_and_variance_agree_with_theory_and_add_up_to_the_measured_error():
    last, result = solved(Synthetic("wave", 15, 0.3), method="bias-variance", degree=4, samples=100)
    x = last.program.data.values[:, 0]
    places = np.linspace(x.min(), x.max(), 101)
    for degree in range(5):
        hat = np.vander(places, degree + 1) @ np.linalg.pinv(np.vander(x, degree + 1))
        bias2 = np.mean((hat @ np.sin(2 * np.pi * x) - np.sin(2 * np.pi * places)) ** 2)
        assert result["bias2"][degree] == pytest.approx(bias2, abs=0.003)
        assert result["variance"][degree] == pytest.approx(0.09 * (hat**2).sum(axis=1).mean(), rel=0.3)
    assert result["errors"] == pytest.approx(result["bias2"] + result["variance"] + 0.09)
    assert last.program.samples.measured_error(last.now.curves) == pytest.approx(result["errors"][-1], rel=0.05)


def test_without_a_known_noise_the_scatter_about_the_true_curve_stands_in():
    data = replace(table([[0, 1], [1, 0], [2, 3], [3, 2]]), truth=np.array([[0.0, 0], [1, 1]]))
    assert solved(data, method="bias-variance", degree=1)[1]["noise"] == pytest.approx(1)


def test_the_preset_by_hand():
    _, (result,), answer = ended("by-hand")
    assert result["best"] == 1 and result["training_errors"][2] < result["training_errors"][1]
    assert all(f"{error:.4g}" in answer for error in result["errors"][1:])


def test_the_preset_which_degree():
    _, (result,), _ = ended("which-degree")
    assert result["best"] == 3 and (np.diff(result["training_errors"]) < 0).all()
    assert result["errors"][8] > 20 * result["errors"][3]


def test_the_preset_leave_one_out():
    _, (each, two), answer = ended("leave-one-out")
    assert two["errors"][6] > 100 and f"scores {each['errors'][6]:.2f}" in answer


def test_the_preset_test_set():
    (last,), (result,), answer = ended("test-set")
    least, test = result["errors"].min(), result["test_error"]
    assert f"Degree {result['best']} wins with {least:.2f}, and scores {test:.2f}" in answer
    assert result["errors"][3] < 1.1 * least and error_by_numpy(last.program, 3) < test
    higher = []
    for seed in range(150):
        lesson = program_of(preset(LESSON, "test-set", data_seed=seed))
        errors = lesson.folds.scores.mean(axis=1)
        higher.append(error_by_numpy(lesson, errors.argmin()) > errors.min())
    assert 0.58 < np.mean(higher) < 0.74


def test_the_preset_bias_variance():
    _, (result,), _ = ended("bias-variance")
    bias2, variance = result["bias2"], result["variance"]
    assert result["best"] == 3 and bias2[1] > 5 * variance[1] and variance[8] > 20 * bias2[8]


def test_the_preset_years():
    _, (blocks, shuffled), answer = ended("years")
    assert f"scores {shuffled['errors'][6]:.1f}." in answer and f"scores {blocks['errors'][6]:.0f}." in answer


@pytest.mark.parametrize("seed", range(3))
def test_the_worksheets_answers(seed):
    sheet = worksheet_of(LESSON, seed)
    _, x, y, folds = np.array(sheet.data.rows).T
    for degree, fold, w0, w1, *r, score in sheet.table.rows:
        line = np.polyfit(x[folds != fold], y[folds != fold], degree)
        misses = (y - np.polyval(line, x))[folds == fold]
        expected = [line[-1], line[0] if degree else 0, *misses, np.mean(misses**2)]
        assert [w0, w1, *r, score] == pytest.approx(expected, abs=1e-9)
    means = np.reshape([row[-1] for row in sheet.table.rows], (2, 2)).mean(axis=1)
    assert sheet.answer.endswith(f"choose degree {means.argmin()}.")


@pytest.mark.parametrize(("name", "noise"), [("outliers", 0.5), ("outliers", 0), ("wave", 0.5), ("wave", 0)])
def test_fresh_samples_say_when_they_leave_out_outliers(name, noise):
    lesson = program_of(Setup("cross-validation", Synthetic(name, 30, noise), {"method": "bias-variance"}))
    assert any("outliers" in notice.text for notice in lesson.notices()) == (name == "outliers")
