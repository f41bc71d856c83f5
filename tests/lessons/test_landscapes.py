"""Landscapes: its surfaces, endings, advice, map and presets."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from algorithms.landscapes import Gradient, normal_pair
from algorithms.optimisers import OPTIMISERS
from tests.setups import finished, preset
from viz.canvas.marks.shapes import Arrow
from viz.engine.errors import InputError
from viz.engine.setup import Code, Setup
from viz.kit.worksheets import written
from viz.lessons.landscapes.basins import NOWHERE
from viz.lessons.landscapes.landscape import built_in, typed
from viz.lessons.landscapes.surfaces import SURFACES
from viz.lessons.registry import worksheet_of
from viz.runs.explaining import question_of
from viz.runs.plots import plots_of
from viz.runs.presets import preset_named
from viz.runs.setups import advised, program_of, timeline_of, with_values
from viz.student.source import copy_of


def run(iterations=None, **settings):
    return finished("landscapes", None, iterations, **settings)[0]


def place(frame):
    return frame.now.x, frame.now.y


def runs_of(name):
    return [timeline_of(setup).finish() for setup in preset_named("landscapes", name).setups]


def nearest(lesson, at):
    return min(lesson.landscape.minima, key=lambda spot: math.dist(spot[:2], at))


@pytest.mark.parametrize(
    ("surface", "lowest", "value", "minima"),
    [
        ("ravine", [(0, 0)], 0, 1),
        ("saddle", [(0, -1), (0, 1)], -1, 2),
        ("plateau", [(0, 0)], 0, 1),
        ("rosenbrock", [(1, 1)], 0, 1),
        ("himmelblau", [(-3.779310, -3.283186), (-2.805118, 3.131312), (3, 2), (3.584428, -1.848126)], 0, 4),
        ("beale", [(3, 0.5)], 0, 1),
        ("camel", [(-0.089842, 0.712656), (0.089842, -0.712656)], -1.031628, 6),
        ("bumpy", [(0, 0)], 0, 9),
    ],
)
def test_the_search_finds_the_known_minima(surface, lowest, value, minima):
    land = built_in(surface)
    assert np.array(sorted(spot[:2] for spot in land.deepest)) == pytest.approx(np.array(lowest), abs=2e-6)
    assert (land.lowest.value, len(land.minima)) == (pytest.approx(value, abs=1e-6), minima)


@pytest.mark.parametrize("formula", ["1/x + y^2", "ln(x^2 + y^2)", "tan(x) + y^2", "x^2 - y^2", "x^2"])
def test_an_infinity_a_saddle_or_a_trough_is_not_marked_as_a_minimum(formula):
    assert not typed(formula, 4).minima


@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize("optimiser", OPTIMISERS)
def test_the_automatic_rate_reaches_a_minimum(surface, optimiser):
    lesson = program_of(Setup("landscapes", None, {"surface": surface, "optimiser": optimiser}))
    starts = (state for state in lesson.resume(lesson.first_start()) if hasattr(state, "t"))
    minima, near = np.array(lesson.landscape.minima)[:, :2], lesson.landscape.width / 50
    for start in starts:
        assert start.t < lesson.limit / 2
        if start.t % 100 == 0 and np.hypot(*(minima - (start.x, start.y)).T).min() < near:
            break


def test_one_step_on_a_typed_formula():
    frame = run(1, formula="x^2 + 3*x*y + sin(y)", x=1, y=2, eta=0.1)
    assert place(frame) == pytest.approx((0.2, 2 - 0.1 * (3 + math.cos(2))))


def test_noise_is_standard_normal_and_added_to_the_gradient():
    draws = np.array([normal_pair(3, t) for t in range(1, 3001)])
    assert (draws.mean(), draws.std()) == pytest.approx((0, 1), abs=0.04)
    frame, _ = finished("landscapes", None, 1, seed=3, surface="ravine", x=1, y=1, eta=0.01, noise=2)
    assert place(frame) == pytest.approx(1 - 0.01 * (np.array([2, 40]) + 2 * draws[0]))


ENDINGS = [
    ({"surface": "ravine"}, "converged", None, "This is the lowest point, at (0, 0), where f = 0."),
    ({"surface": "himmelblau"}, "converged", None, "a lowest point, at (3, 2), where f = 0. The surface has 4"),
    ({"x": 1.8, "y": -0.9, "eta": 0.01}, "converged", "local minimum", "at (1.704, −0.7961), where f = −0.2155"),
    ({"x": 0, "y": 0}, "converged", "saddle", "This is a saddle, at (0, 0)"),
    ({"surface": "saddle", "y": 1e-12}, "converged", None, "a lowest point, at (0, 1)"),
    ({"formula": "cos(x) + cos(y)", "x": 0, "y": 0}, "converged", "saddle", "This is a peak"),
    ({"formula": "y^2 - x^4 + x^6 + 1", "x": 0, "y": 0}, "converged", "saddle", "This is a saddle"),
    ({"surface": "plateau", "x": 30}, "converged", "saddle", "level to the last digit"),
    ({"formula": "(x - 1)^2 + y^2"}, "converged", None, "Nothing lower was found with x and y from −4 to 4, but"),
    ({"formula": "x^3 - 3x + y^2"}, "converged", "local minimum", "It is lower at (−4, 0), where f = −52."),
    ({"formula": "x^2 - y^2"}, "diverged", None, "may have no lowest point"),
    ({"formula": "ln(x) + y^2"}, "diverged", None, "would land in a gap: f has no value at"),
    ({"surface": "ravine", "eta": 0.06}, "diverged", "overshoot", "f has grown from 61 to"),
    ({"surface": "ravine", "eta": 0.05}, "cycling", "overshoot", "the same two places"),
    ({"surface": "ravine", "optimiser": "rmsprop"}, "cycling", "noise", "jittering round the lowest point"),
    ({"surface": "ravine", "eta": 1e-4, "limit": 200}, "limit", "slow", "still on its way down"),
    ({"surface": "plateau", "x": 3, "y": 3, "limit": 500}, "limit", "slow", "so nearly level"),
    ({"surface": "bumpy", "noise": 0.3, "limit": 400}, "limit", "local minimum", "jittering round a local minimum"),
    ({"surface": "plateau", "eta": 1, "limit": 500}, "limit", "overshoot", "overshoots to the far side"),
    ({"x": -1.9, "y": 0.1, "eta": 0.3}, "diverged", "overshoot", "though only in a local minimum"),
    ({"formula": "x + y", "limit": 200}, "limit", "slow", "It has left the picture"),
    ({"surface": "bumpy"}, "converged", "local minimum", "With momentum descent and η = 0.05, it reaches the lowest"),
    ({"formula": "(x - 10)^2 + (y - 2000)^2", "limit": 500}, "limit", "slow", "it settles where f = 0."),
    ({"formula": "(x - 250000)^2 + y^2", "limit": 500}, "limit", "slow", "it settles where f = 0."),
    ({"x": 50, "y": 50}, "diverged", "overshoot", "From (−1, −1), it reaches a lowest point"),
    ({"surface": "bumpy", "eta": 0.5, "limit": 500}, "cycling", "overshoot", "it reaches the lowest point"),
    ({"formula": "abs(x) + abs(y)"}, "cycling", "overshoot", "a sharp crease"),
    ({"formula": "x^3 + y^2", "limit": 500}, "limit", "slow", "it runs away downhill"),
    ({"surface": "saddle", "x": 2, "y": 0, "eta": 2}, "diverged", "overshoot", "f = 0, though that is no minimum"),
]


@pytest.mark.parametrize(("settings", "status", "cause", "words"), ENDINGS)
def test_the_ending_says_what_it_found_and_its_advice_does_better(settings, status, cause, words):
    frame = run(**settings)
    ending = frame.outcome
    assert (ending.status, ending.cause) == (status, cause)
    assert words in ending.message
    assert (ending.title == "Stopped by a gap") == ("land in a gap" in ending.message)
    assert ("lowest point," in ending.message) <= ("formula" not in settings)
    assert bool(ending.advice) == (cause is not None and "left the picture" not in words)
    if ending.advice:
        better = timeline_of(advised(Setup("landscapes"), frame.program, ending.advice)).finish()
        assert better.measures["error"] < frame.measures["error"]
        if "it reaches" in ending.message:
            assert (better.outcome.status, better.outcome.cause) == ("converged", None)
        assert ("runs away" in ending.message) == (better.outcome.status == "diverged")
        assert ("no higher than" in ending.message) == (better.outcome.status == "cycling")


def test_a_slide_out_of_the_picture_is_sent_back_to_the_minimum():
    settings = {"formula": "(x^2 + y^2) exp(-(x^2 + y^2)/8)", "x": 3, "y": 2, "limit": 500}
    ending = run(**settings).outcome
    assert "left the picture" in ending.message
    assert place(run(**settings | dict(ending.advice))) == pytest.approx((0, 0), abs=1e-3)


def test_a_rate_that_was_put_right_too_late_is_not_blamed():
    setup = preset("landscapes", eta=0.6).with_edit(3, {"eta": 0.02})
    end = timeline_of(setup).finish()
    assert end.outcome.status == "diverged" and "From the start, with η = 0.02, it settles" in end.outcome.message
    assert timeline_of(advised(setup, end.program, end.outcome.advice)).finish().outcome.status == "converged"


def test_a_start_in_a_gap_and_a_formula_with_no_ground_are_refused():
    with pytest.raises(InputError, match=r"cannot go there: f has no value at \(−1, 1\), because it takes the log"):
        run(formula="ln(x) + y", x=-1)
    with pytest.raises(InputError, match="nowhere to start with x and y from −4 to 4"):
        run(formula="sqrt(x - 10)")
    assert run(1, formula="sqrt(x - 10)", reach=20).iteration == 1


def test_a_students_copy_stops_short_of_a_gap_too():
    setup = preset("landscapes", "gap")
    end = timeline_of(replace(setup, code=Code("mine.py", copy_of(program_of(setup))))).finish()
    assert "where f or its gradient is undefined" in end.outcome.message
    assert place(end) == place(runs_of("gap")[0])


def test_a_move_or_a_new_rate_in_mid_run_carries_on():
    setup = preset("landscapes").with_edit(4, {"x": 0.5}).with_edit(6, {"eta": 0.01})
    timeline = timeline_of(setup)
    before, moved = timeline.frame(6), timeline.frame(7)
    assert place(moved) == (0.5, before.now.y)
    assert timeline.finish().measures["error"] == pytest.approx(-1.031628)


def test_a_new_surface_forgets_what_suited_the_old():
    setup = with_values(preset("landscapes", "gap"), {"surface": "beale"})
    assert setup.settings == {"surface": "beale"}


@pytest.mark.parametrize(("surface", "optimiser"), [("camel", "plain"), ("bumpy", "momentum"), ("himmelblau", "adam")])
def test_the_map_agrees_with_real_runs(surface, optimiser):
    lesson = run(1, surface=surface, optimiser=optimiser).program
    left, right, bottom, top = lesson.landscape.region
    agreeing = 0
    for x, y in np.random.RandomState(0).uniform((left, bottom), (right, top), (20, 2)):
        other = lesson.varied({"x": x, "y": y})
        end = next(state for state in other.resume(other.first_start()) if getattr(state, "t", 0) == 500)
        agreeing += lesson.landscape.minima[lesson.basins.at(x, y)] == nearest(lesson, (end.x, end.y))
    assert agreeing >= 19  # a start within a cell of a border may be on either side


def test_the_map_is_grey_where_runs_diverge():
    assert (run(1, surface="ravine", eta=0.06).program.basins.reached == NOWHERE).mean() > 0.97


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"x": -1.9, "y": 0.1}, "at a local minimum"),
        ({"x": 0, "y": 0}, "on a saddle"),
        ({"surface": "himmelblau"}, "at a lowest point"),
        ({"surface": "ravine", "eta": 0.06}, "run away"),
        ({"formula": "ln(x) + y^2"}, "into a gap"),
    ],
)
def test_the_path_ahead_ends_as_the_run_does(settings, words):
    end = run(**settings)
    ahead = end.program.foresee(end.program.first_start())
    assert words in ahead.words and f" {end.iteration} iteration" in ahead.words
    assert ahead.places.tolist() == end.history["weights"].tolist()


def test_predict_asks_which_way_the_ground_slopes():
    timeline = timeline_of(Setup("landscapes", None, {"surface": "ravine", "x": -4, "y": 1, "eta": 0.01}))
    questions = [question_of(timeline.frame(step)) for step in (0, 2)]
    assert [(q.prompt[3], q.options[q.answer]) for q in questions] == [("x", "It falls"), ("y", "It rises")]


@pytest.mark.parametrize("seed", range(4))
def test_the_worksheets_answers(seed):
    sheet = worksheet_of("landscapes", seed)
    f, x, y = typed(sheet.setup.settings["formula"], 4).f, *map(Fraction, sheet.data.rows[0][:2])
    a, c = (Fraction(f.value(*at)) for at in ((1, 0), (0, 1)))
    b = Fraction(f.value(1, 1)) - a - c
    for row in sheet.table.rows:
        dx, dy = 2 * a * x + b * y, b * x + 2 * c * y
        x, y = x - dx / 10, y - dy / 10
        assert [Fraction(written(cell).replace("−", "-")) for cell in row[1:]] == [dx, dy, x, y]
    assert a * c < 0 and "saddle" in sheet.answer


# The presets' answers


def test_stuck_in_a_dip():
    (end,) = runs_of("lab")
    assert end.outcome.cause == "local minimum" and (np.diff(end.history["error"]) <= 1e-13).all()
    assert run(x=-0.6, y=0.4).outcome.cause is None


def test_balanced_on_a_saddle():
    on, beside = runs_of("saddle")
    assert (on.outcome.cause, place(beside)) == ("saddle", pytest.approx((0, 1), abs=1e-5))
    assert beside.history["y"][1:10] / beside.history["y"][:9] == pytest.approx(1.2, abs=1e-4)


def test_which_start_ends_where():
    (end,) = runs_of("map")
    start, closest = end.program.first, nearest(end.program, end.program.first)
    assert end.outcome.cause is None and min(closest[:2]) > 0.5
    assert math.dist(start, place(end)) > 3 * math.dist(start, closest[:2])


def test_momentum_redraws_the_map():
    (end,) = runs_of("momentum-map")
    plain = timeline_of(preset("landscapes", "momentum-map", optimiser="plain")).finish()
    closest = nearest(end.program, end.program.first)
    assert nearest(end.program, place(plain)) == closest != nearest(end.program, place(end))


def test_a_race_round_a_bend():
    plain, *others = preset_named("landscapes", "race").setups
    ends = [timeline_of(setup).finish() for setup in others]
    assert all(end.outcome.status == "converged" for end in ends)
    lesson, longest = program_of(plain), max(end.iteration for end in ends)
    later = next(state for state in lesson.resume(lesson.first_start()) if getattr(state, "t", 0) == 9 * longest)
    assert not lesson.has_converged(later)


def test_lost_on_a_plateau():
    plain, adam = (np.argmax(end.history["error"] < 0.5) for end in runs_of("plateau"))
    assert plain > 1000 and 0 < adam < 100


def test_noise_shakes_it_loose():
    noisy, exact = runs_of("noise")
    assert "jittering round the lowest point" in noisy.outcome.message and exact.outcome.cause == "local minimum"
    assert (np.abs(noisy.history["weights"][300:]).max(axis=1) < 1.2).all()
    quiet = timeline_of(preset("landscapes", "noise").with_edit(400, {"noise": 0})).finish()
    assert quiet.outcome.message.startswith("This is the lowest point")


def test_your_own_formula():
    (end,) = runs_of("gap")
    assert "gap" in end.outcome.message and (np.diff(np.abs(np.diff(end.history["x"]))) > 0).all()
    assert place(timeline_of(preset("landscapes", "gap", eta=0.1)).finish()) == pytest.approx((1, 0), abs=1e-5)


def test_the_guide_is_right_that_momentum_can_still_be_caught():
    assert run(surface="bumpy", optimiser="momentum", eta=0.05, x=2, y=2).outcome.cause == "local minimum"


def test_the_arrow_dies_away_as_the_point_comes_to_rest():
    frames = list(timeline_of(preset("landscapes")).frames())
    first, *_, last = (frame for frame in frames if isinstance(frame.state, Gradient))

    def length(frame):
        arrow = next(mark for mark in plots_of([frame])[0].marks if isinstance(mark, Arrow) and mark.key == "step")
        return np.hypot(*np.subtract(arrow.end, arrow.start))

    assert length(last) < length(first) / 10


def test_noise_that_carries_the_point_over_level_ground_is_blamed():
    lost = run(surface="plateau", noise=3)
    assert math.hypot(*place(lost)) > 10 and "the noise keeps the point wandering" in lost.outcome.message
    assert run(surface="plateau", **lost.outcome.advice).measures["error"] < 0.1


@pytest.mark.parametrize("formula", ["exp(x) + y^2", "1/(1 + x^2) + y^2"])
def test_adam_sliding_down_an_ever_gentler_slope_does_not_overshoot(formula):
    end = run(formula=formula, optimiser="adam")
    assert abs(end.now.x) > 20 and end.outcome.advice is None
    assert "still on its way down" in end.outcome.message and "overshoot" not in end.outcome.message


def test_advice_that_ends_above_its_start_is_not_given():
    end = run(formula="ln(x^2 + y^2)")
    assert "overshoot" in end.outcome.message and end.outcome.advice is None


@pytest.mark.parametrize(
    "settings",
    [
        {"formula": "exp(x) + y^2", "optimiser": "adam", "eta": 80},
        {"formula": "exp(x) + y^2", "x": -900},
        {"formula": "exp(-x^2) + y^2 + 5", "x": 9},
        {"formula": "exp(x + y) + (x - y)^2", "x": -60, "y": -59},
    ],
)
def test_a_slope_that_fades_below_the_last_digit_is_no_minimum(settings):
    end = run(**settings)
    assert "in a trough" in end.outcome.message and "minimum" not in end.outcome.message
    assert "It will stop in a trough" in end.program.foresee(end.start).words


def test_a_high_trough_is_left_by_a_nearer_start():
    settings = {"formula": "y^2 - exp(-x^2)", "x": 9}
    stalled = run(**settings).outcome
    assert "in a trough" in stalled.message and "local minimum" not in stalled.message
    assert run(**settings | stalled.advice).measures["error"] == pytest.approx(-1)


@pytest.mark.parametrize("formula", ["y^2", "(x - y)^2", "x^8 + y^2", "(x^2 + y^2 - 1)^2"])
def test_a_floor_that_is_truly_lowest_is_a_minimum(formula):
    assert "This is a minimum" in run(formula=formula, x=0, y=0.9).outcome.message


def test_a_swing_of_four_steps_is_seen_to_the_end_of_a_long_run():
    frame = run(surface="himmelblau", eta=0.03, x=0, y=0)
    heights = frame.history["error"]
    assert set(heights[-200:].round(3)) == set(heights[1000:1004].round(3)) and np.ptp(heights[-200:]) > 10
    assert "falls" not in frame.outcome.message and frame.outcome.cause == "overshoot"


@pytest.mark.parametrize("eta", [0.01, 0.022, 0.03])
def test_the_map_colours_only_the_minima_at_which_a_point_can_stay(eta):
    lesson = program_of(Setup("landscapes", None, {"surface": "himmelblau", "eta": eta, "map": True}))
    minima = np.array(lesson.landscape.minima)[:, :2]
    steepest = np.linalg.eigvalsh(lesson.landscape.f.curvature(minima, 1e-4)).max(axis=1)
    assert set(lesson.basins.reached.ravel()) - {NOWHERE} == set(np.flatnonzero(eta * steepest < 2))
