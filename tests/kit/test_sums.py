"""Sums whose result is only rounding, and small ones that are real."""

import pytest

from viz.kit.working.expressions import exact, num
from viz.kit.working.sums import Sum

MEAN = 0.46449826387097


def written(expression, result):
    pieces, shown = Sum("", expression, result).written(4)
    return "".join(piece.text for piece in pieces).replace("\xa0", " ") + f" = {shown.text}"


@pytest.mark.parametrize(
    ("expression", "result", "text"),
    [
        (num(MEAN**2) - num(MEAN) ** 2, 0.0, "0.2158 − 0.4645² = 0"),
        (num(0.1) + num(0.2) - num(0.3), 0.1 + 0.2 - 0.3, "0.1 + 0.2 − 0.3 = 0"),
        ((num(1 / 3) * exact(3) - exact(1)) / exact(7), 3e-17, "(0.3333 × 3 − 1) ÷ 7 = 0"),
        ((num(0.1 + 0.2) - num(0.3)) ** 2, (0.1 + 0.2 - 0.3) ** 2, "(0.3 − 0.3)² = 0"),
    ],
)
def test_what_is_only_rounding_is_zero_with_short_operands(expression, result, text):
    assert written(expression, result) == text


@pytest.mark.parametrize(
    ("expression", "result", "text"),
    [
        (num(3e-20) * num(2e-20), 6e-40, "6×10⁻⁴⁰"),
        (num(1e16) - num(1e16) + num(1), 1.0, "1"),
        ((num(10000000.3) - num(10000000.2)) * (num(10000000.1) - num(10000000.2)), -0.01, "−0.01"),
    ],
)
def test_a_small_result_that_is_real_stays(expression, result, text):
    assert written(expression, result).endswith(f" = {text}")


def test_terms_that_do_not_cancel_are_never_written_as_zero():
    assert written(num(2) - num(1), 0.0) == " = 0"
