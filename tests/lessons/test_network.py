"""The network lesson: its presets' answers, its defaults, its endings, its working, and edits."""

from fractions import Fraction
from functools import cache
from itertools import islice

import numpy as np
import pytest

from algorithms.network import Backward
from tests.lessons.test_every_lesson import calculator, sums_in
from tests.screen import words_of
from tests.setups import contents, finished, first_frames, preset, table
from viz.canvas.marks.network_signals import Captions
from viz.engine.errors import InputError
from viz.engine.setup import Setup, Synthetic
from viz.kit.worksheets import written
from viz.lessons.network.model import Network
from viz.lessons.network.symptoms import dead_units
from viz.lessons.registry import worksheet_of
from viz.runs.explaining import question_of, sentence_of, working_of
from viz.runs.naming import run_names
from viz.runs.plots import plots_of
from viz.runs.setups import advised, changed_at, program_of, timeline_of, with_data, with_values
from viz.runs.sources import built_in

XOR = table([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1])
RINGS = Synthetic("rings", 60, 0.3)


def last(setup):
    """With no words for its ending, which take trial runs."""
    timeline = timeline_of(setup)
    timeline.program.on_trial = True
    return timeline.finish()


@cache
def ended(name):
    return timeline_of(preset("network", name)).finish()


def hidden_outputs(frame):
    return frame.program.shape.hidden_outputs(frame.now.w, frame.program.problem.training.X)


# Presets


def test_four_lines_fence_in_the_ring_and_two_cannot():
    assert ended("rings").measures["accuracy"] == ended("rings").measures["holdout_accuracy"] == 1
    assert last(preset("network", "rings", hidden=[2, 2])).measures["accuracy"] < 0.95


def test_two_units_put_one_class_of_xor_in_one_place():
    frame = ended("xor")
    a, (first, second) = hidden_outputs(frame)[1], frame.program.shape.layers.split(frame.now.w)[0][0].T
    assert frame.history["accuracy"][0] <= 0.5 and frame.measures["accuracy"] == 1
    assert a[0] == pytest.approx(a[2], abs=0.02)
    assert abs(first @ second) > 0.99 * np.linalg.norm(first) * np.linalg.norm(second)


def test_the_spirals_maps_curve_from_layer_2_and_layer_1_alone_lags():
    deep, shallow = (last(preset("network", "spiral", hidden=hidden, limit=1000)) for hidden in ([8, 8, 8], [8]))
    assert deep.measures["accuracy"] == 1 and shallow.measures["accuracy"] < 0.75
    level_line = np.column_stack([np.linspace(-4, 4, 200), np.zeros(200)])
    _, first, second, _ = deep.program.shape.hidden_outputs(deep.now.w, level_line)
    crossings = [np.diff(a > 0, axis=0).sum(axis=0).max() for a in (first, second)]
    assert crossings[0] == 1 < crossings[1]


def test_zero_weights_change_but_never_part():
    frame = ended("zero-weights")
    W = frame.program.shape.layers.split(frame.now.w)[0][0]
    assert W.all() and np.allclose(W, W[:, :1], rtol=1e-9)
    assert frame.outcome.cause == "saddle" and "never part" in frame.outcome.message


def test_a_relu_dies_at_the_first_step_for_good():
    frames, end = first_frames(preset("network", "dead-relu"), 7), ended("dead-relu")
    shape = end.program.shape
    assert [dead_units(shape, frame.now.w)[0].tolist() for frame in (frames[0], frames[6])] == [[0, 0], [1, 0]]
    assert np.array_equal(*(shape.layers.split(frame.now.w)[0][0][:, 0] for frame in (frames[6], end)))
    assert end.measures["accuracy"] == 0.75 and "1 of the 2 ReLU units is dead" in end.outcome.message
    gentle = last(preset("network", "dead-relu", eta=0.03))
    assert gentle.measures["accuracy"] == 1 and not dead_units(shape, gentle.now.w)[0].any()


def test_the_first_preset_learns_with_relu_too():
    assert last(preset("network", "rings", activation="relu")).measures["accuracy"] == 1


def test_blame_vanishes_through_sigmoids_but_not_through_tanh():
    frame = ended("vanishing")
    for start in (frame.program.first_start(), frame.now):
        sizes = frame.program.blame_sizes(start, np.arange(160))
        assert 1000 * sizes[0] < sizes[-1]
    assert "vanish" in frame.outcome.message and frame.measures["accuracy"] < 0.6
    assert last(preset("network", "vanishing", activation="tanh")).measures["accuracy"] == 1


def test_the_held_out_loss_says_where_to_stop():
    frame = ended("overfitting")
    held, stop = frame.history["holdout_loss"], frame.outcome.advice["limit"]
    assert stop < 100 and held[-1] > 4 * held.min() and frame.measures["error"] < 0.01
    assert last(preset("network", "overfitting", limit=stop)).measures["holdout_loss"] == held.min()
    assert last(preset("network", "overfitting", ridge=0.01, limit=2000)).measures["holdout_loss"] < held[-1] / 3


@pytest.mark.parametrize("name", ["zero-weights", "dead-relu", "vanishing"])
def test_a_stuck_presets_advice_gets_every_point_right(name):
    frame = ended(name)
    assert "it gets 100% of the points right" in frame.outcome.message
    assert last(advised(preset("network", name), frame.program, frame.outcome.advice)).measures["accuracy"] == 1


# Defaults and endings


@pytest.mark.parametrize(
    ("data", "least"), [("xor", 1), ("rings", 1), ("moons", 1), ("iris", 0.95), ("penguins", 0.95)]
)
def test_the_defaults_learn(data, least):
    """tests/benchmarks/network.py tries twenty seeds."""
    frame = last(with_data(Setup("network", seed=5), built_in(data, Network)))
    assert frame.measures["accuracy"] >= least
    assert len(frame.program.problem.names) == len(frame.program.data.classes)


@pytest.mark.parametrize(
    ("data", "settings", "cause", "words"),
    [
        (RINGS, {"hidden": [2]}, None, "A larger network did better"),
        (RINGS, {"hidden": []}, None, "no hidden layer"),
        (RINGS, {"eta": 0.001}, "slow", "Longer steps"),
        (RINGS, {"eta": 100}, "overshoot", "overshoot"),
        (RINGS, {"spread": 200}, "slow", "200 times the usual size"),
        (RINGS, {"ridge": 1}, None, "ridge"),
        (RINGS, {"ridge": 1e6}, "overshoot", "With λ = 0"),
        (RINGS, {"optimiser": "momentum", "beta": 0.999}, None, "optimiser"),
        (RINGS, {"activation": "relu", "hidden": [8, 8], "eta": 1e6}, "overshoot", "overshoot"),
        (
            XOR,
            {"weights": [[[4, 4], [8, -8]], [[1], [1]]], "biases": [[-1, -1], [0]]},
            None,
            "from another start",
        ),
    ],
)
def test_a_stuck_run_says_why_and_its_advice_works(data, settings, cause, words):
    setup = Setup("network", data, {"limit": 800, **settings})
    frame = timeline_of(setup).finish()
    assert (frame.outcome.cause, words in frame.outcome.message) == (cause, True), frame.outcome.message
    better = last(advised(setup, frame.program, frame.outcome.advice))
    assert better.measures["accuracy"] >= 0.95 > frame.measures["accuracy"]


def test_two_bad_settings_are_not_taken_for_overlap():
    X = np.random.RandomState(0).uniform(-1, 1, (100, 2))
    data = table(X, (np.hypot(*X.T) < 0.7).astype(int))
    ending = finished("network", data, limit=500, ridge=1, eta=0.001)[0].outcome
    assert "several settings" in ending.message


def test_dead_units_on_raw_columns_are_advised_to_standardise():
    X = np.random.RandomState(0).normal((170, 76), (10, 16), (100, 2))
    classes = np.digitize(X[:, 1] / (X[:, 0] / 100) ** 2, [22, 28])
    setup = Setup("network", table(X, classes), {"limit": 500, "activation": "relu", "standardise": False})
    frame = timeline_of(setup).finish()
    assert "ReLU units are dead" in frame.outcome.message and frame.outcome.advice == {"standardise": True}
    assert last(advised(setup, frame.program, frame.outcome.advice)).measures["accuracy"] > 0.9


def test_overfitting_is_named_when_the_held_out_loss_was_least_at_the_start():
    X = np.random.RandomState(0).normal(size=(20, 2))
    data = table(X.repeat(2, axis=0), np.arange(40) % 2)  # each point has a twin of the other class
    frame, _ = finished("network", data, limit=1500, hidden=[16, 16], holdout=0.3, spread=0.5)
    assert frame.history["holdout_loss"].argmin() == 0
    assert "overfitted" in frame.outcome.message and frame.outcome.advice is None


def test_a_blow_up_on_raw_columns_is_advised_to_standardise():
    X = np.random.RandomState(0).normal((40, 50_000), (10, 15_000), (100, 2))
    frame, _ = finished("network", table(X, X[:, 1] > 1200 * X[:, 0]), activation="relu", standardise=False, limit=500)
    assert frame.outcome.advice == {"standardise": True}


def test_no_place_to_stop_is_named_where_it_never_beat_a_guess():
    random = np.random.RandomState(1)
    data = table(random.normal(size=(60, 2)), random.randint(2, size=60))
    frame, _ = finished("network", data, limit=1500, hidden=[16, 16], holdout=0.3, optimiser="adam")
    assert frame.history["holdout_loss"].min() > 0.99 * np.log(2)
    assert "never better than a guess" in frame.outcome.message and frame.outcome.advice is None


@pytest.mark.parametrize(
    ("settings", "words"),
    [({"activation": "sigmoid", "hidden": [4] * 6}, "gradients vanish"), ({"ridge": 30}, "weaker ridge")],
)
def test_a_run_that_learnt_nothing_is_advised_though_the_classes_overlap(settings, words):
    setup = Setup("network", Synthetic("overlapping", 200, 1.3), {"limit": 800, "eta": 0.03, **settings})
    frame = timeline_of(setup).finish()
    assert words in frame.outcome.message
    assert last(advised(setup, frame.program, frame.outcome.advice)).measures["accuracy"] > 0.7


def test_classes_that_overlap_get_no_advice():
    frame, _ = finished("network", Synthetic("overlapping", 300, 1.0), limit=500)
    assert frame.outcome.advice is None and "overlap" in frame.outcome.message


@pytest.mark.parametrize("settings", [{"hidden": []}, {"hidden": [2]}, {"hidden": [], "holdout": 0.2}])
def test_more_units_are_not_advised_where_they_would_only_learn_the_noise(settings):
    random = np.random.RandomState(0)
    X = random.normal(size=(80, 5))
    classes = X[:, 0] + random.logistic(size=80) > 0  # so the best boundary is straight
    ending = finished("network", table(X, classes.astype(int)), limit=2000, **settings)[0].outcome
    assert "A larger network was tried, but it overfits" in ending.message
    assert ending.advice is None


def test_a_heavy_ridge_is_not_taken_for_overlap():
    random = np.random.RandomState(0)
    X = random.normal(size=(300, 2))
    classes = 2 * X[:, 0] + random.logistic(size=300) > 0
    setup = Setup("network", table(X, classes.astype(int)), {"limit": 500, "ridge": 1})
    frame = timeline_of(setup).finish()
    assert "ridge" in frame.outcome.message
    better = last(advised(setup, frame.program, frame.outcome.advice))
    assert better.measures["error"] < 0.85 * frame.measures["error"]


def test_advice_to_train_for_longer_warns_of_overfitting():
    frame, result = finished("network", Synthetic("spiral", 60, 0.3), limit=500, hidden=[16, 16])
    assert result["accuracy"] < 0.95 and set(frame.outcome.advice) == {"limit"}
    assert frame.outcome.message.endswith("whether that is overfitting.")


def test_a_short_run_is_not_taken_for_too_few_units():
    X = np.random.RandomState(0).uniform(-1, 1, (100, 2))
    setup = Setup("network", table(X, (np.hypot(*X.T) < 0.7).astype(int)), {"limit": 500, "eta": 0.15, "hidden": [4]})
    frame = timeline_of(setup).finish()
    assert set(frame.outcome.advice) == {"limit"}
    assert last(advised(setup, frame.program, frame.outcome.advice)).measures["accuracy"] >= 0.95


def test_an_outlier_is_not_taken_for_overlap():
    X = np.random.RandomState(0).normal((50_000, 40), (15_000, 10), (100, 2))
    classes = (X[:, 0] > 50_000).astype(int)
    assert finished("network", table(X, classes), limit=500)[1]["accuracy"] > 0.95
    X[0, 0] = 5e8
    frame, result = finished("network", table(X, classes), limit=500)
    assert result["accuracy"] < 0.7 and "5×10⁸ is so far out" in frame.outcome.message


def test_advice_that_only_wins_a_rare_point_or_two_warns_of_overfitting():
    X = np.random.RandomState(0).normal(size=(40, 2))
    classes = np.arange(40) == np.hypot(*X.T).argsort()[33]
    message = finished("network", table(X, classes.astype(int)), limit=500)[0].outcome.message
    assert "more iterations" in message and message.endswith("whether that is overfitting.")


def test_a_network_that_is_too_small_has_not_overfitted():
    frame = timeline_of(preset("network", "rings", hidden=[2, 2])).finish()
    assert frame.measures["accuracy"] < 0.95 and "overfitted" not in frame.outcome.message


def test_a_rate_that_overflows_ends_in_words():
    frame, result = finished("network", RINGS, activation="relu", hidden=[8] * 4, eta=1e90, limit=600)
    assert (frame.outcome.status, frame.outcome.cause) == ("diverged", "overshoot")
    assert np.isfinite(result["loss"]) and words_of(frame)


@pytest.mark.parametrize(
    ("data", "settings", "words"),
    [
        (table([[0], [1]], [1, 1]), {}, "only one class"),
        (table(np.eye(30), range(30)), {}, "30 classes"),
        (XOR, {"hidden": [1] * 9}, "up to 8 whole numbers"),
        (XOR, {"hidden": [2.5]}, "whole numbers"),
        (XOR, {"hidden": [64] * 8}, "the most is 20,000"),
        (XOR, {"weights": [[1, 2]]}, "a list of matrices"),
        (XOR, {"hidden": [2], "weights": [[[1], [2]], [[3]]]}, "must be 2 × 2, 2 × 1, not 2 × 1, 1 × 1"),
        (XOR, {"hidden": [2], "biases": [[0, 0]]}, "must be 2, 1, not 2"),
    ],
)
def test_bad_input_is_refused_in_words(data, settings, words):
    with pytest.raises(InputError, match=words):
        program_of(Setup("network", data, settings))


# Working


@pytest.mark.parametrize(
    "settings", [{"batch_size": 1}, {"batch_size": 8, "ridge": 0.1, "decay": 0.1, "optimiser": "adam"}]
)
@pytest.mark.parametrize("follow", [[0, 2], [1, 7], [2, 1], [3, 2], [1, 3, 2], [2, 2, 7], [3, 3, 1]])
def test_every_part_has_working_that_a_calculator_agrees_with(follow, settings):
    data = built_in("iris", Network)
    setup = Setup("network", data, {"hidden": [7, 2], "follow": follow, **settings})
    frames = first_frames(setup, 17)
    for frame in frames:
        lines = working_of(frame)
        assert lines[0].text.startswith("Following")
        for line in sums_in(lines):
            pieces, result = line.written(4)
            worked = calculator("".join(piece.text for piece in pieces))
            assert float(worked) == pytest.approx(float(calculator(result.text)), rel=1e-3)
    assert list(sums_in(working_of(frames[-1])))


def test_a_followed_weights_chain_rule_is_its_gradient():
    frames = first_frames(preset("network", "xor", follow=[1, 2, 1]), 7)
    lesson, w = frames[0].program, frames[0].start.w
    nudge = 1e-6 * np.eye(len(w))[lesson.shape.layers.place(1, 1, 0)]
    up, down = (
        np.logaddexp(0, lesson.shape.scorer(each)(lesson.data.values[:1])).item() for each in (w + nudge, w - nudge)
    )
    assert isinstance(frames[5].state, Backward)
    assert next(sums_in(working_of(frames[5]))).result == pytest.approx((up - down) / 2e-6)


def test_predict_marks_by_what_then_happens():
    frames = first_frames(preset("network", "xor"), 7)
    answers = [question.options[question.answer] for frame in frames[1:6] if (question := question_of(frame))]
    # z = 1.7 in unit 1, and −0.58 at the output; p > y = 0; unit 1 is nearly flat; a δ > 0 for the steepest weight.
    assert answers == ["Above 0", "Below 0", "Above 0", "2", "Fall"]


# Edits and memory


def test_a_weight_set_in_mid_run_changes_that_weight_alone():
    setup = Setup("network", built_in("penguins", Network))
    frame = timeline_of(setup).frame(60)
    shape, w = frame.program.shape, frame.now.w.copy()
    w[shape.layers.place(1, 2, 0)] = 1.5
    changed, _ = changed_at(setup, frame, shape.in_data_units(w))
    edit = timeline_of(changed).frame(61)
    assert edit.now.w == pytest.approx(w, abs=1e-12)
    assert sentence_of(edit).startswith("You set the weight from x₁ to unit 3 to 1.5.")


def test_moving_a_point_leaves_the_predictions_alone():
    data = table([[100, 0], [140, 1], [105, 1], [150, 0]], [0, 0, 1, 1])
    moved = table([[100, 0], [140, 1], [105, 1], [190, 3]], [0, 0, 1, 1])
    timeline = timeline_of(Setup("network", data).with_edit(4, {"data": moved}))
    before, after = (frame.program.result(frame) for frame in (timeline.frame(18), timeline.frame(19)))
    assert timeline.frame(19).changes
    for name in ("weights", "biases"):
        assert np.array(after[name][0]) == pytest.approx(np.array(before[name][0]))


def test_following_another_part_keeps_the_run_and_its_edits():
    setup = preset("network", "xor", limit=300).with_edit(100, {"eta": 0.1})
    timeline, followed = timeline_of(setup), with_values(setup, {"follow": [1, 2]})
    end = timeline.finish()
    kept = timeline.with_program(program_of(followed))
    assert kept.steps == end.step
    for step in (3, 595, 1000, end.step):
        assert contents(kept.frame(step)) == contents(timeline.frame(step))
        assert kept.frame(step).program.followed == (1, 1)


def test_a_large_network_rewinds_exactly_from_few_checkpoints():
    timeline = timeline_of(Setup("network", RINGS, {"hidden": [16] * 6, "optimiser": "adam", "limit": 3000}))
    timeline.program.on_trial = True
    end = timeline.finish()
    straight = next(islice(end.program.resume(end.program.first_start()), 17 * 2777, None))
    assert np.array_equal(timeline.frame(16 * 2777).now.w, straight.w)
    assert len(timeline.history["step"]) < 300


# Plots and the worksheet


@pytest.mark.parametrize(
    ("settings", "key"),
    [
        ({"hidden": [5, 2]}, "last-layer"),
        ({"hidden": [3] * 3}, "blame"),
        ({}, "confusion"),
        ({"fourth_plot": "accuracy"}, "series-accuracy"),
    ],
)
def test_the_fourth_plot_suits_the_network(settings, key):
    frame = timeline_of(Setup("network", RINGS, settings)).frame(3)
    assert [plot.key for plot in plots_of([frame])] == ["network", "classes", "series-error", key]


def test_compared_runs_are_named_by_their_layers_and_not_by_what_is_followed():
    setups = [preset("network", hidden=[4, 2], follow=[1, 1]), preset("network", hidden=[3])]
    assert run_names(setups) == ["A: hidden units = 4–2", "B: hidden units = 3"]


@pytest.mark.parametrize("seed", range(4))
def test_the_worksheets_answers_in_exact_fractions(seed):
    def exact(cell):
        return np.array([Fraction(part) for part in written(cell).replace("−", "-").strip("()").split(",")])

    sheet = worksheet_of("network", seed)
    (*W, v), (*b, c) = ([exact(row[column]) for row in sheet.data.rows] for column in (1, 2))
    x, y = np.array([Fraction(each) for each in sheet.setup.data.values[0]]), int(sheet.setup.data.labels[0])
    z = np.array(W) @ x + np.ravel(b)
    a, blame, eta = np.maximum(z, 0), Fraction(1, 2) - y, Fraction(1, 5)
    deltas = v * blame * (z > 0)
    wanted = [[z[j], a[j], deltas[j], *(W[j] - eta * x * deltas[j]), b[j][0] - eta * deltas[j]] for j in range(3)]
    wanted.append([a @ v + c[0], Fraction(1, 2), blame, *(v - eta * a * blame), c[0] - eta * blame])
    assert [[part for cell in row[1:] for part in exact(cell)] for row in sheet.table.rows] == wanted
    assert wanted[3][0] == 0


def test_after_the_update_a_points_numbers_are_said_to_be_the_old_ones():
    *_, blamed, updated = (
        {text for mark in plots_of([frame])[0].marks if isinstance(mark, Captions) for text in mark.texts.values()}
        for frame in first_frames(preset("network", "xor"), 7)
    )
    assert "p = 0.358" in blamed - updated and "p was 0.358" in updated - blamed


def test_the_output_is_named_by_the_question_that_p_answers():
    (frame,) = first_frames(preset("network", "xor"), 1)
    marks = plots_of([frame])[0].marks
    assert "is it +1?" in {text for mark in marks if isinstance(mark, Captions) for text in mark.texts.values()}


@pytest.mark.parametrize(("scale", "settings"), [(1e4, {"standardise": False}), (1, {"eta": 1e-5})])
def test_overlap_is_not_blamed_for_a_setting(scale, settings):
    labels = np.arange(200) % 2
    points = (np.random.RandomState(0).randn(200, 2) + labels[:, None] + (5 if scale > 1 else 0)) * scale
    frame, _ = finished("network", table(points, labels), limit=500, **settings)
    assert frame.outcome.cause == "slow" and frame.outcome.advice.keys() == settings.keys()


def test_a_common_class_does_not_hide_an_overshoot():
    data = table(np.random.RandomState(0).randn(200, 2), np.arange(200) < 6)
    frame, result = finished("network", data, eta=30, limit=500)
    assert result["accuracy"] > 0.95 and frame.outcome.cause == "overshoot" and frame.outcome.advice


def test_layers_can_be_listed_without_brackets():
    assert timeline_of(preset("network", hidden="4, 2")).program.settings.hidden == [4, 2]


def lab_values():
    """Glucose and platelets, which a line splits."""
    rows = np.random.RandomState(0).normal([120, 250_000], [30, 60_000], (150, 2)).round()
    return table(rows, rows @ [1, 1 / 5000] > 170)


def test_zero_weights_on_raw_columns_get_both_cures():
    setup = Setup("network", lab_values(), {"spread": 0.0, "standardise": False, "limit": 600})
    frame = timeline_of(setup).finish()
    assert frame.outcome.advice == {"spread": 1.0, "standardise": True}
    assert last(advised(setup, frame.program, frame.outcome.advice)).measures["accuracy"] > 0.95


def test_a_loss_that_has_blown_up_is_named_though_most_points_are_right():
    x = np.concatenate([np.linspace(-2, -1, 50), np.linspace(1, 2, 50)])
    labels = x > 0
    labels[[0, -1]] = True, False
    data = table(np.column_stack([x, x]), labels)
    frame, _ = finished("network", data, hidden=[], batch_size=100, eta=1000.0, limit=600)
    assert frame.measures["accuracy"] == 0.98 and "overshoot" in frame.outcome.message
