"""The working of one polynomial fit. A flat line and a straight one can be fitted with a pencil."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.polynomials import ROUNDING, predict
from viz.engine.numbers import short, vector
from viz.kit.data.rounding import zero_below
from viz.kit.working.expressions import Expression, added, num, products, squares, total
from viz.kit.working.lines import Formula, Remark, Working
from viz.kit.working.sums import Sum
from viz.lessons.cross_validation.points import RescaledPoints

_NAMES = "a flat line", "a straight line", "a parabola"
_BAR = "\N{COMBINING MACRON}"
MOST_WORKED = 20_000  # points; summing more would hold up the window


def curve_name(degree: int) -> str:
    return _NAMES[degree] if degree < len(_NAMES) else f"a curve of degree {degree}"


def _tidied(w: Floats) -> Floats:
    return zero_below(w, ROUNDING / 10 * float(np.abs(w).sum()))


def model_working(points: RescaledPoints) -> Working:
    u = points.letter
    yield Formula(rf"\hat y = \model{{w_0}} + \model{{w_1}} {u} + \model{{w_2}} {u}^2 + \cdots")
    yield Remark(f"The guess ŷ adds up powers of {u}, each times a weight w. The highest power is the degree.")
    if not points.as_given:
        shift = f"{'+' if points.centre < 0 else '−'} {short(abs(points.centre), 15)}"
        yield Remark(f"u = (x {shift}) ÷ {short(points.reach, 15)}, which keeps its powers small.")


def fit_working(points: RescaledPoints, u: Floats, y: Floats, w: Floats) -> Working:
    w = _tidied(w)
    if len(w) > 2 or len(y) > MOST_WORKED:
        yield from weights_working(points, w)
    elif len(w) == 1:
        yield Formula(r"\hat y = \model{w_0} = \bar y")
        yield Remark("The best flat line is at the mean of y.")
        yield Sum("w₀", added(y) / len(y), w[0], "model")
    else:
        yield from _line(points.letter, u, y, w)


def weights_working(points: RescaledPoints, w: Floats) -> Working:
    yield from model_working(points)
    yield Remark(f"The weights with the least squared error are w = {vector(_tidied(w))}.")
    yield Remark("The lesson on basis functions shows how they are solved for.")


def _line(letter: str, u: Floats, y: Floats, w: Floats) -> Working:
    u_mean, y_mean = (zero_below(float(each.mean()), ROUNDING * float(np.abs(each).mean())) for each in (u, y))
    across, up = zero_below(u - u_mean, ROUNDING * abs(u_mean)), zero_below(y - y_mean, ROUNDING * abs(y_mean))
    gap = rf"({letter} - \bar {letter})"
    yield Sum(letter + _BAR, added(u) / len(u), u_mean)
    yield Sum("y" + _BAR, added(y) / len(y), y_mean)
    yield Formula(rf"\model{{w_1}} = \frac{{\sum {gap} (y - \bar y)}}{{\sum {gap}^2}}")
    yield Sum("w₁", products(across, up) / squares(across), w[1], "model")
    yield Formula(rf"\model{{w_0}} = \bar y - \model{{w_1}} \bar {letter}")
    yield Sum("w₀", num(y_mean) - num(w[1], "model") * num(u_mean), w[0], "model")


def guess(u: float, w: Floats) -> Expression:
    """ŷ at one point: written out up to a parabola, and beyond that as its value."""
    if len(w) > len(_NAMES):
        return num(predict(np.array([u]), w)[0], "model")
    weights, powers = [num(weight, "model") for weight in _tidied(w)], (num(u), num(u) ** 2)
    return total([weights[0], *(weight * power for weight, power in zip(weights[1:], powers, strict=False))])
