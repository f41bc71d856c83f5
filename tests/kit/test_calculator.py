import numpy as np
import pytest

from viz.engine.errors import InputError
from viz.kit.calculator import calculate

NAMES = {"m": 2.0, "r": np.array([3.0, -4.0]), "data": np.arange(6.0).reshape(3, 2), "status": "converged"}
NAMES["runs"] = [{"m": 5}]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 − 2 × 3 ÷ 4", -0.5), ("-m^2", -4), ("m² + 1.5×10⁻²", 4.015), ("length(r)", 5), ("sum(r * r)", 25),
        ("data[1, 0] + data[-1][1]", 7), ("mean(data[:, 1])", 3), ("r[argmax(abs(r))]", -4), ("runs[0].m", 5),
        ("1 < m <= 2 and not m == 3", True), ("status == 'converged' or nothing", True), ("sum(r[r > 0])", 3),
        ("max([m, 7])", 7), ("9^9^9^9", np.inf),
    ],
)  # fmt: skip
def test_it_agrees_with_a_calculator(text, value):
    assert calculate(text, NAMES) == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("mm", "nothing is called mm. These are known: data, m,"), ("2 +", "Cannot read"), ("r[5]", "out of bounds"),
        ("m.real", "no part called real"), ("open('x')", "is not arithmetic"), ("r.sum()", "is not arithmetic"),
        ("status * 9", "not a number"), ("[x for x in r]", "is not arithmetic"), ("1+" * 300 + "1", "400 characters"),
        ("r + data[:, 0]", "Cannot work out"), ("-" * 399 + "x", "Cannot"),
    ],
)  # fmt: skip
def test_what_is_not_arithmetic_is_refused_by_name(text, cause):
    with pytest.raises(InputError, match=cause):
        calculate(text, NAMES)
