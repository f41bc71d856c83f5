"""What a student with a pencil reads in the four core lessons."""

import re
from io import StringIO

import numpy as np
import pytest

from tests.setups import first_frames, preset, table
from viz.canvas.marks.shapes import Arrow, Marker
from viz.engine.numbers import short, vector
from viz.engine.setup import Setup, Synthetic
from viz.kit.working.expressions import num
from viz.kit.working.lines import Remark
from viz.kit.working.sums import Sum, shared_digits
from viz.lessons.registry import LESSONS
from viz.runs.explaining import sentence_of, working_of
from viz.runs.naming import brief_names, run_names
from viz.runs.plots import plots_of
from viz.runs.presets import preset_named, presets_of
from viz.runs.setups import timeline_of
from viz.runs.trace import write_trace

pytestmark = pytest.mark.usefixtures("qapp")


def text_of(lines):
    sums = [line for line in lines if isinstance(line, Sum)]
    written = [line.written(4, least) for line, least in zip(sums, shared_digits(sums, 4), strict=True)]
    worked = ["".join(piece.text for piece in pieces) + f" = {result.text}" for pieces, result in written]
    return worked + [line.text for line in lines if isinstance(line, Remark)]


def test_a_number_has_the_same_digits_in_every_sum_that_uses_it():
    sums = [Sum("", num(np.pi) - num(other), np.pi - other) for other in (1, 3.1)]
    alone = Sum("", num(np.e) + 1, np.e + 1)
    assert text_of([*sums, alone]) == ["3.14159 −\xa01 = 2.142", "3.14159 −\xa03.1 = 0.04159", "2.718 +\xa01 = 3.718"]


@pytest.mark.parametrize("name", [name for name in presets_of("perceptron") if name != "hyperplane"])
def test_the_perceptrons_arrows_stay_inside_the_axes(name):
    for frame in first_frames(preset("perceptron", name), 150):
        plot = plots_of([frame])[0]
        ends = np.array([(mark.start, mark.end) for mark in plot.marks if isinstance(mark, Arrow)])
        assert (ends >= (plot.x.low, plot.y.low)).all()
        assert (ends <= (plot.x.high, plot.y.high)).all()


def test_updates_that_cancel_show_as_zero():
    dusty = [frame for frame in first_frames(preset("perceptron", "xor"), 1500) if 0 < abs(frame.now.b) < 1e-14]
    assert dusty
    for frame in dusty:
        shown = [sentence_of(frame), plots_of([frame])[0].note, *text_of(working_of(frame))]
        assert not re.search("10⁻¹[⁰-⁹]", " ".join(shown))
        assert frame.measures["b"] == frame.program.result(frame)["b"] == 0


def test_the_batch_perceptron_works_out_its_sums_however_many_points_are_wrong():
    mistakes, gradient = first_frames(preset("perceptron", "batch"), 3)[1:]
    assert mistakes.measures["errors"] == 81
    names = [line.name for frame in (mistakes, gradient) for line in working_of(frame) if isinstance(line, Sum)]
    assert names == ["E", "dE/dw₁", "dE/dw₂", "dE/db"]


def test_the_pocket_takes_fewer_iterations_where_each_update_is_dear():
    data = Synthetic("xor", 200_000, 0.5)
    limits = [timeline_of(Setup("perceptron", data, {"rule": rule})).limit for rule in ("online", "pocket")]
    assert limits == [1_000_000, 100_000]


def test_marks_out_of_a_hundred_bring_the_perceptrons_offer_to_standardise():
    data = table([[1, 30], [5, 48], [5, 52], [20, 91]], ["no", "no", "yes", "yes"])
    (notice,) = timeline_of(Setup("perceptron", data, {"standardise": False})).program.notices()
    assert "far from 1" in notice.text
    assert notice.changes == {"standardise": True}


@pytest.mark.parametrize("lesson", ["gradient-descent", "sgd"])
def test_curved_data_is_drawn_without_a_true_line(lesson):
    plot = plots_of(first_frames(Setup(lesson, Synthetic("wave", 30, 0.2)), 1))[0]
    assert [key.text for key in plot.legend] == ["fit", "residual"]


def test_standardised_residuals_add_up_to_the_error_that_is_named():
    start, residuals = first_frames(Setup("gradient-descent", table([[1, 10], [3, 50]]), {"standardise": True}), 2)
    assert "(c0 − 2) ÷ 1\n(c1 − 30) ÷ 20" in text_of(working_of(start))
    squares = (residuals.state.r**2).sum()
    assert f"E = {short(squares)}, or {short(400 * squares)} in the data's" in sentence_of(residuals)


def test_sgd_names_the_mean_of_the_points_gradients():
    frame = first_frames(preset("sgd"), 3)[2]
    x, y = frame.program.data.values.T
    r = y - 3 * x + 5
    assert vector([np.mean(-2 * x * r), np.mean(-2 * r)]) in sentence_of(frame)


def test_kmeans_marks_the_point_that_it_works_out():
    frame = first_frames(preset("kmeans"), 3)[2]
    (label,) = (mark.text for mark in plots_of([frame])[0].marks if isinstance(mark, Marker) and mark.shape == "ring")
    assert f"For {label}, the squared distances are:" in text_of(working_of(frame))


def test_surfaces_side_by_side_get_the_room():
    frames = [first_frames(setup, 1)[0] for setup in preset_named("gradient-descent", "narrow-valley").setups]
    assert [plot.key for plot in plots_of(frames, ["A", "B"]) if not plot.small] == ["surface", "surface1"]


def test_compared_runs_each_show_their_own_numbers():
    def notes(lesson, name):
        setups = preset_named(lesson, name).setups
        return [plot.note for plot in plots_of([timeline_of(setup).finish() for setup in setups], run_names(setups))]

    assert notes("kmeans", "bad-start")[-2] == "A: 548.1   B: 170.3"
    assert [note.split()[-1] for note in notes("perceptron", "learning-rate")[:2]] == ["−0.1", "−10"]


def test_a_compared_runs_name_begins_with_its_optimiser():
    assert run_names(preset_named("gradient-descent", "optimisers").setups)[3] == "D: adam, η = 0.05"


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_traces_ending_counts_the_iterations_once(lesson):
    out = StringIO()
    write_trace(timeline_of(preset(lesson), 1), out, "table", last_only=True)
    assert out.getvalue().split("\n\n")[-1].count(" 1 iteration") == 1


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_step_of_a_preset_shows_rounding_or_long_operands(lesson):
    for name in presets_of(lesson):
        for frame in first_frames(preset(lesson, name), 400):
            shown = " ".join([sentence_of(frame), *text_of(working_of(frame))])
            assert not re.search(r"[1-9](\.?\d){10}", shown), (name, frame.step)
            # A landscape's height really does come that close to 0.
            assert lesson == "landscapes" or not re.search("10⁻[¹²³][⁰¹²³⁴-⁹]", shown), (name, frame.step)


def test_a_run_changed_in_mid_run_is_named_with_its_new_value():
    old = preset("gradient-descent").with_edit(3, {"eta": 0.2})
    names = run_names([preset("gradient-descent"), old])
    assert names == ["A: η = 0.01", "B: η = 0.01→0.2, changed at 2"]
    assert brief_names(names) == ["A: 0.01", "B: 0.01→0.2"]


def test_a_compared_pocket_run_reads_out_its_pocket(qapp):
    setups = [preset("perceptron", "pocket"), preset("perceptron", "pocket", rule="online")]
    plots = plots_of([timeline_of(setup).finish() for setup in setups], run_names(setups))
    assert next(plot.note for plot in plots if plot.key == "series-errors") == "A: 15 in the pocket   B: 48"


@pytest.mark.parametrize(("k", "words"), [(4, "added centre 4, so k is now 4"), (2, "removed a centre"), (3, "moved")])
def test_an_edit_says_what_it_did_to_the_centres(k, words):
    setup = preset("kmeans").with_edit(2, {"centres": [[j, j] for j in range(k)]})
    assert words in sentence_of(next(frame for frame in timeline_of(setup).frames() if frame.changes))


def test_a_setting_that_is_known_to_differ_is_named_before_an_automatic_one():
    first = Setup("multiple-regression")
    second = first.with_settings({"optimiser": "plain", "eta": 0.001, "ridge": 1.0})
    assert run_names([first, second])[1] == "B: λ = 1, plain"
    assert brief_names(["A: auto iteration limit", "B: iteration limit = 19"]) == ["A: auto", "B: 19"]
