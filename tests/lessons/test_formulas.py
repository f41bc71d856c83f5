"""Typed formulas: how they are read, their gradients, and their working."""

import math
from decimal import ROUND_HALF_UP, Context

import numpy as np
import pytest
from numpy import cos, exp, log, pi, sin, sqrt, tan, tanh

from tests.lessons.test_every_lesson import calculator, sums_in
from tests.setups import first_frames
from viz.canvas.paint.typeset import picture
from viz.engine.errors import Slip
from viz.engine.setup import Setup
from viz.kit.working.lines import Formula
from viz.lessons.landscapes.formula.function import Function
from viz.lessons.landscapes.formula.reading import DEEPEST, LONGEST, read
from viz.lessons.landscapes.surfaces import SURFACES
from viz.runs.explaining import working_of

AS_TYPED = {
    "x^2 + 3*x*y + sin(y)": lambda x, y: x**2 + 3 * x * y + sin(y),
    "2x² − xy ÷ 4 × y³": lambda x, y: 2 * x**2 - x * y / 4 * y**3,
    "f(x, y) = -X**2 - -Y": lambda x, y: -(x**2) + y,
    "z = 3(x + 1)[y - 1]{x}": lambda x, y: 3 * (x + 1) * (y - 1) * x,
    "sin 2x cos y": lambda x, y: sin(2 * x) * cos(y),
    "xsiny + sin²x - cos^2(y) + sin x^2": lambda x, y: x * sin(y) + sin(x) ** 2 - cos(y) ** 2 + sin(x**2),
    "e^-x^2 + 2e-1y + 2e - πx + pi": lambda x, y: exp(-(x**2)) + 0.2 * y + 2 * math.e - pi * x + pi,
    "ln(x) + log y + √x + sqrt(xy)": lambda x, y: log(x) + log(y) + sqrt(x) + sqrt(x * y),
    "1/2x - y/x/3 + x⁻²": lambda x, y: x / 2 - y / x / 3 + x**-2.0,
    "2|x - 3| + ||y| - 5| + abs(x)": lambda x, y: 2 * abs(x - 3) + abs(abs(y) - 5) + abs(x),
    "x^y^2 + 2^x + x^(1/3) + x^.5": lambda x, y: x ** (y**2) + 2**x + x ** (1 / 3) + x**0.5,
    "tan(x/3) tanh(xy) / (1 + exp(-y))": lambda x, y: tan(x / 3) * tanh(x * y) / (1 + exp(-y)),
    "-(x - y)^3 - (x + y) - (-2)^2 x * -y": lambda x, y: -((x - y) ** 3) - (x + y) + 4 * x * y,
    "(x/y)^2 - 1/-x + xxy - 0x + y^1 + x^0": lambda x, y: (x / y) ** 2 + 1 / x + x * x * y + y + 1,
}
X, Y = np.random.RandomState(0).uniform(0.4, 1.9, (2, 20))


@pytest.mark.parametrize("text", AS_TYPED)
def test_it_is_read_as_a_student_means_it(text):
    assert Function(text).value(X, Y) == pytest.approx(AS_TYPED[text](X, Y), rel=1e-12)


def assert_gradient_is_right(text):
    f, h = Function(text), 1e-6
    slopes = (f.value(X + h, Y) - f.value(X - h, Y)) / (2 * h), (f.value(X, Y + h) - f.value(X, Y - h)) / (2 * h)
    assert np.array(f.gradient(X, Y)) == pytest.approx(np.array(slopes), rel=1e-5, abs=1e-6), text


@pytest.mark.parametrize("text", [*AS_TYPED, *(surface.formula for surface in SURFACES.values())])
def test_the_gradient_agrees_with_finite_differences(text):
    assert_gradient_is_right(text)


def test_so_does_that_of_random_formulas():
    random = np.random.RandomState(1)
    forms = ["{}+{}", "{}-{}", "({})({})", "-({})/(2+({})^2)", "sin({})", "cos({})^2", "3tanh({})/-2", "ln(1+({})^2)"]

    def formula(depth):
        if not depth:
            return random.choice(["x", "y", "2x", "-y", "xy", "0.5y^2"])
        return random.choice(forms).format(formula(depth - 1), formula(depth - 1))

    for _ in range(60):
        assert_gradient_is_right(formula(3))


@pytest.mark.parametrize(
    ("text", "marked", "words"),
    [
        ("open(x)", "open", "Nothing is called “open”"),
        ("__import__('os')", "__import__", "Nothing is called"),
        ("x.real", ".", "cannot be used here"),
        ("x + sqr(y)", "sqr", "Did you mean sqrt?"),
        ("x + z", "z", "Nothing is called “z”"),
        ("x^2 + * y", "*", "character 7: “x^2 + ▸* y”. A number, x or y is missing"),
        ("x +", "", "at its end"),
        ("x2 + y", "2", "^ for a power"),
        ("(x + (y)", "(", "never closed"),
        ("x + y)", ")", "never opened"),
        ("(x + y]", "]", "must be closed by “)”"),
        ("x + sin", "", "needs something to work on"),
        ("sin^-1(x)", "sin", "Inverse functions"),
        ("log10(x)", "log10", "another base"),
        ("0,5x", ",", "with a point"),
        ("x²^3", "^", "which power comes first"),
        ("1e999x", "1e999", "too large"),
        ("2 + 2", "2 + 2", "no x or y"),
        ("", "", "missing"),
    ],
)
def test_a_slip_is_pointed_out(text, marked, words):
    with pytest.raises(Slip) as refusal:
        read(text)
    slip = refusal.value
    assert text[slip.start : slip.end] == marked
    assert words in str(slip)


@pytest.mark.parametrize("nest", ["({})", "sin {}", "x^{}", "{}/y"])
def test_the_limit_on_depth(nest):
    text = "x"
    for _ in range(DEEPEST):
        text = nest.format(text)
    assert np.isfinite(Function(text).gradient(0.9, 1.1)).all()
    with pytest.raises(Slip, match=f"only {DEEPEST} deep"):
        read(nest.format(text))


def test_the_limit_on_length():
    assert Function("xy" * (LONGEST // 2)).gradient(1, 1) == (LONGEST / 2, LONGEST / 2)
    with pytest.raises(Slip, match=f"can have {LONGEST} characters"):
        read("x" * (LONGEST + 1))


@pytest.mark.parametrize(
    ("text", "x", "why"),
    [
        ("ln(x) + y", -1, "f has no value at (−1, 1), because it takes the logarithm of −1"),
        ("y/x", 0, "f has no value at (0, 1), because it divides by 0"),
        ("x^0.5", -4, "f has no value at (−4, 1), because it raises −4 to the power 0.5"),
        ("sqrt(x)", 0, "the gradient has no value at (0, 1), because it divides by 0"),
        ("exp(x)", 1000, "f has no value at (1000, 1), because it is too large to hold"),
    ],
)
def test_a_gap_is_named(text, x, why):
    assert Function(text).gap_at(x, 1) == why
    assert not np.isfinite(Function(text).gradient(x, 1)).all()


def first_working(text):
    frames = first_frames(Setup("landscapes", None, {"formula": text, "x": 1.3, "y": 0.7, "eta": 0.001}), 3)
    return [line for frame in frames for line in working_of(frame)]


@pytest.mark.parametrize("text", AS_TYPED)
def test_a_calculator_reproduces_the_working(text):
    for line in sums_in(first_working(text)):
        pieces, result = line.written(4)
        worked = calculator("".join(piece.text for piece in pieces))
        assert Context(prec=4, rounding=ROUND_HALF_UP).plus(worked) == calculator(result.text)


def test_the_gradient_is_written_as_a_person_would(qapp):
    formulas = [line.latex for line in first_working("x^2 + 3xy - y^3/3 + cos(2y)") if isinstance(line, Formula)]
    plain = "".join(formulas).translate(str.maketrans("", "", " {}"))
    for command in ("model", ",", "left", "right", "operatorname"):
        plain = plain.replace("\\" + command, "")
    assert "x=2x+3y\\" in plain and "y=3x-y^2-2sin(2y)" in plain
    assert all(picture(latex, dark=False).isValid() for latex in formulas)
