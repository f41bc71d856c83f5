"""The boundary's equation, which is written under each step's working."""

from collections.abc import Sequence

import numpy as np

from algorithms.arrays import Floats
from viz.engine.frame import Frame
from viz.engine.numbers import digits_to_resolve, short
from viz.kit.working.expressions import exact, num
from viz.kit.working.lines import Fold, Formula, Remark, Working
from viz.kit.working.sums import Sum
from viz.lessons.perceptron.model import Perceptron
from viz.lessons.perceptron.working import numbered


def boundary_working(frame: Frame[Perceptron]) -> Working:
    if frame.program.width > 2:
        yield Fold("The boundary's equation", list(_boundary(frame)))
    else:
        yield from _boundary(frame)


def _boundary(frame: Frame[Perceptron]) -> Working:
    lesson, units = frame.program, frame.program.units
    w, b = lesson.shown(frame.now.w, frame.now.b)
    if not w.any():
        yield Remark("With w = 0 there is no boundary.")
        return
    shape = "" if lesson.width == 2 else f"the {lesson.boundary} "
    yield Remark(f"The boundary is {shape}{_equation(w, b, numbered('x', lesson), 4)}.")
    if lesson.width == 2 and w[1]:
        yield Fold("Rearranged for x₂", list(_rearranged(w, b)))
    if units.standardised:
        # Far from zero the terms all but cancel, so they need more digits to say where the line is.
        digits = min(digits_to_resolve(np.abs(units.origin / units.scale).max(), 1e-3), 15)
        own = _equation(*lesson.in_data_units(w, b), lesson.data.columns, digits)
        yield Remark(f"In the data's units it is {own}.")


def _rearranged(w: Floats, b: float) -> Working:
    yield Formula(r"x_2 = -\frac{\model{w_1}}{\model{w_2}} \, x_1 - \frac{\model{b}}{\model{w_2}}")
    for name, top in (("slope", w[0]), ("intercept", b)):
        yield Sum(name, exact(-1) * num(top, "model") / num(w[1], "model"), -top / w[1])


def _equation(w: Floats, b: float, names: Sequence[str], digits: int) -> str:
    def later(value: float) -> str:
        return f"{'−' if value < 0 else '+'} {short(abs(value), digits)}"

    terms = " ".join(f"{later(weight)} {name}" for weight, name in zip(w[1:], names[1:], strict=True))
    return f"{short(w[0], digits)} {names[0]} {terms} {later(b)} = 0"
