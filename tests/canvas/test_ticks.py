import pytest

from viz.canvas.paint.ticks import ticks
from viz.canvas.plot import Axis


@pytest.mark.parametrize(
    ("low", "high", "labels", "unit"),
    [
        (-0.1, 4.1, ["0", "2", "4"], ""),
        (-1e-13, 4.1e-12, ["0", "2", "4"], "(×10⁻¹²)"),
        (1e9 - 0.1, 1e9 + 4.1, ["0", "2", "4"], "(add 1,000,000,000)"),
        (-7 - 1e-7, -7 + 4.1e-6, ["0", "2", "4"], "(×10⁻⁶, then subtract 7)"),
    ],
)
def test_the_unit_says_how_to_read_the_labels(low, high, labels, unit):
    assert ticks(Axis("x", low, high), low, high, 3)[1:] == (labels, unit)


def test_years_are_written_in_full_and_counts_in_thousands():
    axis = Axis("x", 0, 1, whole=True)
    assert list(ticks(axis, 1985, 2024, 4).labels) == ["1990", "2000", "2010", "2020"]
    assert list(ticks(axis, 0, 2500, 3).labels) == ["0", "1k", "2k"]
