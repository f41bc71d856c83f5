"""A descent's ending says what happened, and its advice works."""

import re
from itertools import islice

import numpy as np
import pytest

from algorithms.optimisers import OPTIMISERS
from tests.setups import finished, preset, table
from viz.engine.errors import Cancelled, watcher
from viz.engine.numbers import short
from viz.engine.setup import Setup
from viz.runs.setups import advised, program_of, timeline_of, with_data, with_values
from viz.runs.sources import built_in


def ordinary_table(random):
    """A noisy line, in the shapes, sizes and units that classes bring."""
    n = random.choice([5, 12, 30, 100, 400])
    x = random.choice([random.randn, random.rand, random.standard_exponential])(n)
    x = (x + random.choice([0, 0, 1, 5, 100])) * 10 ** random.uniform(-1, 3)
    slope = random.randn() * 10 ** random.uniform(-1, 2)
    noise = abs(slope) * x.std() * 10 ** random.uniform(-2, 0.5)
    y = slope * x + noise * (random.choice([0, 1, 10, 100]) * random.randn() + random.randn(n))
    return table(np.column_stack([x, y]))


def excess(frame):
    """Worked out afresh from the points, by numpy's own least squares."""
    lesson, result = frame.program, frame.program.result(frame)
    x, y = lesson.data.values.T
    if "m" in result:
        degree, fitted = 1, result["m"] * x + result["c"]
    else:
        degree, fitted = result["degree"], np.polyval(result["w"][::-1], (x - result["centre"]) / result["reach"])
    best = np.polynomial.Polynomial.fit(x, y, degree)(x)
    return float(np.square(fitted - best).sum())


def on(lesson, data, **settings):
    first = preset(lesson)
    return with_values(with_data(first, built_in(data, type(program_of(first)))), settings)


def random_descent(seed):
    random = np.random.RandomState(seed)
    data, lesson = ordinary_table(random), str(random.choice(["gradient-descent", "sgd", "basis-regression"]))
    settings = {"limit": int(random.choice([30, 300, 600]))}
    settings["optimiser"] = str(random.choice(["plain", "plain", "momentum", "nesterov", "rmsprop", "adam"]))
    if lesson == "basis-regression":
        settings |= {"solver": str(random.choice(["gradient-descent", "sgd"])), "degree": int(random.randint(1, 4))}
    elif random.rand() < 0.3:
        settings["standardise"] = False
    if "sgd" in (lesson, settings.get("solver")):
        settings["batch_size"] = int(random.choice([1, 1, 4]))
        settings["decay"] = float(random.choice([0, 0, 0.001, 0.1]))
        settings["order"] = str(random.choice(["random", "shuffle", "cyclic"]))
    setup = Setup(lesson, data, settings, seed)
    return with_values(setup, {"eta": program_of(setup).in_force["eta"] * 10 ** random.uniform(-3, 2.5)})


def test_advice_at_least_halves_the_excess_error():
    causes, unadvised = [], 0
    for seed in range(60):
        setup = random_descent(seed)
        old = timeline_of(setup).finish()
        if not old.outcome.advice:
            unadvised += old.outcome.status != "converged"
            continue
        new = timeline_of(with_values(setup, old.outcome.advice)).finish()
        rounding = 1e-14 * len(setup.data) * setup.data.values[:, 1].var()
        assert excess(new) <= max(excess(old) / 2, rounding), (seed, old.outcome)
        assert ("and stays" in old.outcome.message) == (new.outcome.status in ("converged", "finished"))
        if promised := re.search(r"it ends (\S+) above", old.outcome.message):
            assert promised[1] == short(new.measures["excess"], 3)
        causes.append(old.outcome.cause)
    assert min(causes.count(cause) for cause in ("slow", "noise", "overshoot")) >= 4
    assert unadvised <= 2


@pytest.mark.parametrize(
    ("setup", "cause", "words", "advises"),
    [
        (preset("sgd", eta=0.0001), "slow", "too short", "eta"),
        (on("sgd", "engel", standardise=False), "slow", "narrow valley", "standardise"),
        (on("sgd", "engel", decay=0.05), "slow", "Decay has cut", "decay"),
        (preset("sgd", eta=0.25), "overshoot", "as high as 13122", "eta"),
        (preset("sgd", "noise-floor"), "noise", "noise floor", "eta"),
        (preset("gradient-descent", optimiser="adam", eta=0.0001), "slow", "still on its way", "eta"),
        (preset("gradient-descent", optimiser="rmsprop", eta=0.05), "noise", "RMSProp divides", "optimiser"),
        (preset("gradient-descent", optimiser="adagrad", eta=0.01), "slow", "only ever shrink", "eta"),
        (preset("gradient-descent", optimiser="momentum", beta=0.999, limit=900), "slow", "slow to brake", "beta"),
        (
            on("gradient-descent", "iris", standardise=False, optimiser="momentum", beta=0.1, limit=500),
            "slow",
            "too little speed",
            "beta",
        ),
        (preset("gradient-descent", eta=0.1016, limit=500), "overshoot", "overshoot", "eta"),
        (preset("gradient-descent", "too-large"), "overshoot", "stable below η = 0.101.", "eta"),
        (on("gradient-descent", "engel", standardise=False, optimiser="rmsprop"), "noise", "RMSProp divides", "eta"),
        (on("gradient-descent", "co2", standardise=False, eta=0.01), "overshoot", "and stays", "standardise"),
        (on("basis-regression", "wave", solver="sgd", degree=9), "slow", "much alike", "solver"),
    ],
)
def test_the_cause_is_what_happened(setup, cause, words, advises):
    ending = timeline_of(setup).finish().outcome
    assert (ending.cause, words in ending.message, advises in ending.advice) == (cause, True, True)


@pytest.mark.parametrize("name", ["lab", "race-4", "race-5000", "noise-floor", "decay", "batches"])
def test_noise_is_never_blamed_on_small_batches(name):
    """At the same η, summed gradients leave the floor where it was."""
    ending = timeline_of(preset("sgd", name)).finish().outcome
    assert ending.cause == "noise"
    assert "batch_size" not in ending.advice or "eta" in ending.advice


@pytest.mark.parametrize("optimiser", ["plain", "momentum", "nesterov", "adagrad", "rmsprop", "adam"])
@pytest.mark.parametrize("seed", range(3))
def test_converged_means_that_it_would_stay(optimiser, seed):
    data = ordinary_table(np.random.RandomState(seed))
    last, _ = finished("gradient-descent", data, optimiser=optimiser, limit=3000)
    lesson = last.program
    assert (last.outcome.status == "converged") == (optimiser not in ("rmsprop", "adam"))
    later = [state for state in islice(lesson.resume(last.now), 60_000) if type(state) is type(last.now)]
    worst = max(lesson.excess(start) for start in later) / lesson.objective.tolerance
    assert (worst < 1e4) == (last.outcome.status == "converged")


@pytest.mark.parametrize("eta", [None, 1000])
def test_adagrad_settles_even_from_a_huge_rate(eta):
    last = timeline_of(preset("gradient-descent", optimiser="adagrad", eta=eta)).finish()
    assert last.outcome.status == "converged"
    assert excess(last) < 1e-12


@pytest.mark.parametrize("lesson", ["gradient-descent", "sgd", "logistic-regression"])
def test_beta_is_offered_only_to_the_optimisers_that_use_it(lesson):
    hidden = {name: program_of(preset(lesson, optimiser=name)).controls()["beta"].hidden for name in OPTIMISERS}
    assert [name for name in hidden if not hidden[name]] == ["momentum", "nesterov", "adam"]


def test_momentum_that_lands_on_the_optimum_has_not_converged():
    data = table([[-1, 0], [1, 2], [-1, 1], [1, 4]])  # a round bowl, so η = 1/8 goes straight to the bottom
    plain, _ = finished("gradient-descent", data, eta=0.125)
    pushed, _ = finished("gradient-descent", data, eta=0.125, optimiser="momentum")
    assert plain.iteration == 1 < 100 < pushed.iteration


def test_sgd_that_lands_on_the_optimum_by_chance_has_not_converged():
    last, _ = finished("sgd", table([[0, 0], [0, 2], [1, 0], [1, 2]]), m=0, c=2, eta=0.25, order="cyclic")
    assert (last.history["excess"][1], last.outcome.status) == (0, "limit")


@pytest.mark.parametrize(
    ("optimiser", "beta"), [("plain", 0.9), ("momentum", 0.9), ("momentum", 0.3), ("nesterov", 0.9), ("nesterov", 0.3)]
)
def test_the_mark_on_the_slider_parts_stable_rates_from_unstable_ones(optimiser, beta):
    setup = preset("gradient-descent", optimiser=optimiser, beta=beta)
    bound, caption = program_of(setup).controls()["eta"].mark
    printed = float(caption.split()[-1])
    statuses = [
        timeline_of(with_values(setup, {"eta": eta})).finish().outcome.status for eta in (printed, 1.01 * bound)
    ]
    assert 0.99 * bound < printed <= bound
    assert statuses == ["converged", "diverged"]


@pytest.mark.parametrize("setup", [preset("sgd"), preset("gradient-descent", optimiser="adam")])
def test_there_is_no_mark_where_the_bound_does_not_apply(setup):
    assert program_of(setup).controls()["eta"].mark is None


def test_every_descent_notices_the_same_cycle():
    data = table([[-1, 0], [0, 2], [1, 3], [1, 5]])
    eta = 1 / np.linalg.eigvalsh([[3, 1], [1, 4]])[-1]
    line, _ = finished("gradient-descent", data, eta=eta, m=0, c=0)
    basis, _ = finished("basis-regression", data, solver="gradient-descent", degree=1, eta=eta, w=[0, 0])
    batches, _ = finished("sgd", data, eta=eta, m=0, c=0, batch_size=4, order="cyclic")
    assert {(run.outcome.status, run.iteration) for run in (line, basis, batches)} == {("cycling", line.iteration)}


def test_default_sgd_arrives_on_ordinary_tables():
    misses = 0
    for seed in range(100):
        lesson = program_of(Setup("sgd", ordinary_table(np.random.RandomState(seed))))
        *_, last = islice(lesson.resume(lesson.first_start()), 4 * lesson.limit)
        (m, c), (x, y) = lesson.problem.in_data_units(last.m, last.c), lesson.data.values.T
        least = np.square(y - np.polynomial.Polynomial.fit(x, y, 1)(x)).sum()
        misses += np.square(y - m * x - c).sum() > 1.1 * least
    assert misses <= 1


@pytest.mark.parametrize("optimiser", ["adagrad", "rmsprop", "adam"])
@pytest.mark.parametrize("data", ["co2", "engel"])
def test_an_automatic_rate_never_overshoots(optimiser, data):
    last = timeline_of(on("gradient-descent", data, standardise=False, optimiser=optimiser), 500).finish()
    assert last.outcome.cause != "overshoot"
    assert last.measures["error"] < last.history["error"][0]


def test_advice_after_edits_is_for_the_run_as_it_now_stands():
    data = table([[0, 1], [1, 3], [2, 4], [3, 8]])
    setup = preset("gradient-descent", limit=200).with_edit(3, {"data": data}).with_edit(5, {"eta": 1e-5})
    old = timeline_of(setup).finish()
    new = timeline_of(advised(setup, old.program, old.outcome.advice)).finish()
    assert new.program.data is data
    assert excess(new) < excess(old) / 2


def test_an_ending_whose_trials_are_cancelled_is_explained_later():
    def cancel():
        raise Cancelled

    setup, token = preset("sgd", limit=50), watcher.set(cancel)
    timeline = timeline_of(setup)
    try:
        with pytest.raises(Cancelled):
            timeline.finish()
    finally:
        watcher.reset(token)
    last, undisturbed = timeline.frame(timeline.steps), timeline_of(setup).finish()
    assert (last.step, last.outcome) == (undisturbed.step, undisturbed.outcome)
