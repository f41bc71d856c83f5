"""The perceptron's defaults, endings and words."""

import json
from dataclasses import replace

import numpy as np
import pytest

from tests.setups import finished, first_frames, preset, table
from viz.engine.setup import Setup, Synthetic
from viz.files.demos import Demo, Lecture
from viz.files.plain import plain
from viz.kit.working.lines import Remark
from viz.lessons.perceptron import model
from viz.lessons.registry import worksheet_of
from viz.runs.explaining import point_table_of, question_of, sentence_of, spoiler_of, working_of
from viz.runs.plots import plots_of
from viz.runs.presets import presets_of
from viz.runs.replay import departure, open_lecture, save_lecture
from viz.runs.setups import changed_at, program_of, timeline_of, with_values

# A mean and a spread: age, salary, marks, height in m and in cm, year, price, rate, mass, hours, pressure, dose.
QUANTITIES = [
    (42, 12), (55e3, 2e4), (62, 15), (1.7, 0.1), (170, 9), (2005, 9), (3e5, 1e5), (0.04, 0.015), (4200, 800), (5, 2),
    (1013, 8), (0.002, 0.0005),
]  # fmt: skip


def separable_table(seed):
    """Two everyday quantities, perhaps correlated, and classes with a narrow gap between them."""
    draws = np.random.RandomState(seed)
    z, angle = draws.normal(size=(draws.choice([20, 40, 100, 300]), 2)), draws.uniform(0, 2 * np.pi)
    z[:, 1] = (rho := draws.uniform(-0.8, 0.8)) * z[:, 0] + np.sqrt(1 - rho**2) * z[:, 1]
    along = z @ [np.cos(angle), np.sin(angle)]
    along -= np.quantile(along, draws.uniform(0.3, 0.7))
    clear = np.abs(along) > draws.uniform(0.02, 0.2) * along.std()
    means, spreads = np.array(QUANTITIES)[draws.choice(len(QUANTITIES), 2, replace=False)].T
    return table(means + spreads * z[clear], along[clear] > 0)


AGE_AND_SALARY = table(
    [[32, 23457], [58, 83171], [47, 59265], [24, 49729], [39, 74785], [37, 31303], [63, 61969], [22, 37466]],
    [0, 1, 1, 0, 1, 0, 1, 0],
)


def wrong(result, data):
    return np.count_nonzero((2 * data.labels - 1) * (data.values @ result["w"] + result["b"]) <= 0)


@pytest.mark.parametrize("rule", ["online", "pocket", "batch"])
def test_by_default_it_separates_everyday_tables_and_reports_in_their_units(rule):
    for seed in range(25):
        data = separable_table(seed)
        last, result = finished("perceptron", data, rule=rule)
        assert (last.outcome.status, wrong(result, data)) == ("converged", 0), seed
        assert [last.measures[name] for name in ("w1", "w2", "b")] == pytest.approx([*result["w"], result["b"]])


@pytest.mark.parametrize(
    ("rows", "labels"),
    [
        ([[3, 3], [4, 3], [1, 1]], [1, 1, 0]),
        ([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]),
        ([[10, 10], [10, 11], [11, 10], [11, 11]], [0, 1, 1, 0]),
        ([[2, 7], [8, 1], [7, 5], [6, 3], [7, 8], [5, 9], [4, 5]], [0, 0, 1, 0, 1, 1, 0]),
        ([[120, -80], [-100, 90]], [1, 0]),
    ],
)
def test_exercises_for_a_pencil_stay_raw(rows, labels):
    assert not program_of(Setup("perceptron", table(rows, labels))).units.standardised


def test_presets_and_worksheets_stay_raw_unless_they_ask():
    setups = [setup for entry in presets_of("perceptron").values() for setup in entry.setups]
    setups += [worksheet_of("perceptron", seed).setup for seed in range(10)]
    assert all(program_of(setup).units.standardised == setup.settings.get("standardise", False) for setup in setups)


def test_it_says_that_it_standardised_and_which_figures_are(qapp):
    start, pick, *others = first_frames(Setup("perceptron", AGE_AND_SALARY), 60)
    update = next(frame for frame in others if frame.phase == "update")
    (notice,) = start.program.notices()
    assert "could crawl" in notice.text and notice.changes == {"standardise": False}
    assert all("in standardised units" in sentence_of(frame) for frame in (start, pick, update))
    assert plots_of([update])[0].note.startswith("standardised w")
    values, result = update.program.values(update), update.program.result(update)
    assert plain([values["w"], values["b"], values["w_standardised"]]) == plain(
        [result["w"], result["b"], update.now.w]
    )
    equation = working_of(update)[-1].text.removeprefix("In the data's units it is ")
    assert " c0 " in equation and " c1 " in equation


def test_moving_a_point_does_not_change_the_units():
    setup = Setup("perceptron", table([[3, 3], [4, 3], [1, 1]], [1, 1, 0]), {"start": "zero"})
    edited, _ = changed_at(setup, timeline_of(setup).frame(3), {"data": AGE_AND_SALARY})
    assert not timeline_of(edited, 5).finish().program.units.standardised


def test_a_demo_saved_when_the_default_was_raw_replays_the_same(tmp_path):
    path, raw = tmp_path / "old.steplab", Setup("perceptron", AGE_AND_SALARY, {"standardise": False})
    save_lecture(path, Lecture((Demo((raw,)),)))
    document = json.loads(path.read_bytes())
    run = document["demos"][0]["runs"][0]
    run["defaults"]["standardise"] = run["settings"].pop("standardise")
    path.write_text(json.dumps(document))
    demo = open_lecture(path).demos[0]
    assert (demo.setups[0].settings, departure(demo)) == ({"standardise": False}, None)
    assert [*map(sentence_of, first_frames(demo.setups[0]))] == [*map(sentence_of, first_frames(raw))]


@pytest.mark.parametrize("rule", ["online", "pocket", "batch"])
@pytest.mark.parametrize(
    ("setup", "advised"),
    [
        (Setup("perceptron", separable_table(3), {"standardise": False, "limit": 3000}), "standardise"),
        (preset("perceptron", eta=1e-7, limit=3000), "eta"),
        (preset("perceptron", "batch", limit=2), "limit"),
    ],
)
def test_a_slow_runs_advice_separates_the_classes(setup, advised, rule):
    setup = with_values(setup, {"rule": rule})
    ending = timeline_of(setup).finish().outcome
    assert (ending.status, ending.cause) == ("limit", "slow")
    assert advised in ending.advice or (advised, rule) == ("limit", "batch")
    assert timeline_of(with_values(setup, ending.advice)).finish().outcome.status == "converged"


def test_no_advice_is_given_that_would_not_work():
    ending = finished("perceptron", separable_table(3), iterations=2)[0].outcome
    assert (ending.cause, ending.advice) == ("slow", None)
    assert ending.message.endswith("has not reached one yet.")


@pytest.mark.parametrize("order", ["random", "cyclic"])
def test_the_pocket_is_advised_where_it_would_keep_a_better_line(order):
    setup = preset("perceptron", "pocket", rule="online", order=order, limit=950)
    last = timeline_of(setup).finish()
    fewest = timeline_of(with_values(setup, last.outcome.advice)).finish().measures["pocket"]
    assert fewest < last.measures["errors"]
    assert f"only {fewest} wrong" in last.outcome.message


def test_with_no_boundary_a_point_is_on_no_side_of_it():
    last, _ = finished("perceptron", table([[1, 2], [3, 1]], [1, 0]), 1, w=[0, 0], b=1, order="cyclic")
    assert sentence_of(last) == "Point 1 scores 1, so it is classed rightly. Nothing changes."
    assert working_of(last)[-1] == Remark("With w = 0 there is no boundary.")


def test_no_question_is_asked_where_only_rounding_decides_the_answer():
    setup = Setup("perceptron", table([[3, 0], [0, 0]], [1, 0]), {"w": [0.1, 0], "b": -0.3, "order": "cyclic"})
    assert question_of(timeline_of(setup).frame(1)) is None


@pytest.mark.parametrize("n", [100, 2000])
def test_nothing_says_which_points_are_wrong_while_one_is_asked_about(qapp, n):
    picked = timeline_of(replace(preset("perceptron", "xor"), data=Synthetic("xor", n, 0.5))).frame(1)
    marks = {mark.key: mark for mark in plots_of([picked])[0].without(spoiler_of(picked)).marks}
    assert "flagged" not in marks
    assert np.array_equal(marks["data"].classes, picked.program.classes.sides)
    if points := point_table_of(picked, predicting=True):
        assert {*points.columns["score"], *points.columns["wrong?"]} == {"?"}
        assert "wrong" in point_table_of(picked).columns["wrong?"]


def test_a_trace_of_many_points_does_not_count_them_all_at_each_update(monkeypatch):
    counts, count = [], model.count_mistakes
    monkeypatch.setattr(model, "count_mistakes", lambda *line: counts.append(line) or count(*line))
    setup = Setup("perceptron", Synthetic("overlapping", 50_000, 1.0, 0))
    updates = [sentence_of(frame) for frame in timeline_of(setup, 8000).frames() if frame.phase == "update"]
    assert len(updates) > 4 * len(counts) > 0
