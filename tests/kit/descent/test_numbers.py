"""The numbers that a descent prints mean something."""

import re
from fractions import Fraction
from io import StringIO

import numpy as np
import pytest

from tests.setups import finished, first_frames, preset, table
from viz.engine.numbers import rounded_down
from viz.engine.setup import Setup
from viz.runs.explaining import sentence_of, working_of
from viz.runs.plots import plots_of
from viz.runs.setups import timeline_of
from viz.runs.trace import write_trace

YEARS = np.arange(1960.0, 2021, 3)


def printed_result(lesson, data, **settings):
    out = StringIO()
    write_trace(timeline_of(Setup(lesson, data, settings)), out, "table", last_only=True)
    return out.getvalue().split("Result: ")[1]


def number(text):
    digits = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")
    return Fraction(text.replace("×10", "e").translate(digits))


@pytest.mark.parametrize("lesson", ["gradient-descent", "sgd"])
@pytest.mark.parametrize("x", [np.arange(1.0, 6), np.arange(0.0, 500, 25), YEARS])
@pytest.mark.parametrize(("m", "c", "line"), [(2, 0, "y = 2x + 0"), (0, 7, "y = 0x + 7"), (-3, 0.5, "y = −3x + 0.5")])
def test_an_exact_line_reads_as_it_was_written(qapp, lesson, x, m, c, line):
    last, result = finished(lesson, table(np.column_stack([x, m * x + c])))
    assert last.outcome.message == f"This is the least-squares line, {line}, with E = 0."
    assert result["error"] == 0
    assert not re.search("10⁻", " ".join(plot.note for plot in plots_of([last])))


@pytest.mark.parametrize("solver", ["exact", "gradient-descent"])
def test_a_term_that_is_not_there_is_0(solver):
    x = np.linspace(-2, 3, 11)
    _, result = finished("basis-regression", table(np.column_stack([x, x * x])), degree=2, solver=solver)
    assert result["coefficients"].tolist() == [0, 0, pytest.approx(1)]
    assert result["error"] == 0


def test_a_small_coefficient_that_matters_is_kept():
    x = np.linspace(0, 3e6, 11)
    _, result = finished("basis-regression", table(np.column_stack([x, 1e-3 + 1e-6 * x - 3e-15 * x * x])), degree=2)
    assert result["coefficients"] == pytest.approx([1e-3, 1e-6, -3e-15], rel=1e-9, abs=0)


@pytest.mark.parametrize("degree", range(1, 11))
def test_printed_coefficients_reproduce_the_fit_or_are_withheld(degree):
    y = 95 + np.sin(YEARS / 5) + np.random.RandomState(0).randn(len(YEARS)) / 3
    printed = printed_result("basis-regression", table(np.column_stack([YEARS, y])), degree=degree)
    listed = {name: [*map(number, text.split(", "))] for name, text in re.findall(r"(\w+) = \[(.*?)]", printed)}
    centre, reach = (number(re.search(rf"{name} = ([\d.]+)", printed)[1]) for name in ("centre", "reach"))
    assert "coefficients" in listed or (degree > 5 and "use w" in printed)
    for x, fitted in zip(map(Fraction, YEARS), np.polynomial.Polynomial.fit(YEARS, y, degree)(YEARS), strict=True):
        for name, terms in listed.items():
            at = x if name == "coefficients" else (x - centre) / reach
            assert float(sum(a * at**power for power, a in enumerate(terms))) == pytest.approx(fitted, abs=2e-3)


@pytest.mark.parametrize("offset", [0, 2000, 1.7e9])
def test_a_printed_line_passes_through_its_points(offset):
    x = offset + np.arange(20.0)
    y = 0.123456789 * np.arange(20) + 3.3
    last, _ = finished("gradient-descent", table(np.column_stack([x, y])))
    m, sign, c = re.search(r"y = (\S+)x (.) (\S+),", last.outcome.message).groups()
    assert float(number(m) * Fraction(x[7]) + number(sign + c)) == pytest.approx(y[7], abs=0.01)


@pytest.mark.parametrize(("bound", "printed"), [(0.10171, 0.101), (0.25, 0.25), (0.09999, 0.0999), (1234.9, 1230)])
def test_a_bound_rounds_to_its_safe_side(bound, printed):
    assert rounded_down(bound) == printed


def test_the_gradient_is_said_to_point_uphill_and_its_arrow_downhill(qapp):
    frame = first_frames(preset("gradient-descent"), 3)[-1]
    arrow = next(mark for mark in plots_of([frame])[1].marks if mark.key == "step")
    assert np.subtract(arrow.end, arrow.start) @ np.array(frame.state) < 0
    assert f"uphill, so the step, {arrow.text.split(' ×')[0]}, goes the opposite way" in sentence_of(frame)


def test_with_decay_the_arrow_is_the_step_that_is_taken(qapp):
    *_, gradient, update = first_frames(preset("sgd", decay=1), 16)
    arrow = next(mark for mark in plots_of([gradient])[1].marks if mark.key == "step")
    factor = float(number(arrow.text.partition("× ")[2] or "1"))
    step = np.subtract(update.now[1:], update.start[1:])
    assert np.subtract(arrow.end, arrow.start) == pytest.approx(factor * step)


@pytest.mark.parametrize(("optimiser", "words"), [("adam", "m for this v"), ("rmsprop", "0.99")])
def test_the_working_says_where_other_books_differ(optimiser, words):
    direction = first_frames(preset("gradient-descent", optimiser=optimiser), 4)[-1]
    assert words in working_of(direction)[-1].text
