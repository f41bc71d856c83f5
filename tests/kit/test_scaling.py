"""Constant columns, and columns whose small spread is real."""

import numpy as np
import pytest

from tests.setups import finished, table
from viz.engine.errors import InputError
from viz.files.plain import plain
from viz.kit.data.scaling import units_of
from viz.lessons.registry import LESSONS, lesson_named

VARYING = np.random.RandomState(0).normal(size=12)


def outcome(lesson, columns, settings):
    needs = lesson_named(lesson).needs
    data = table(np.column_stack(columns[: len(needs.roles) + needs.more]), VARYING > 0 if needs.label else None)
    try:
        return plain(finished(lesson, data, 30, **settings)[1])
    except InputError as error:
        return str(error)


@pytest.mark.parametrize("place", [0, 1])
@pytest.mark.parametrize("lesson", [name for name in LESSONS if lesson_named(name).needs])
def test_a_column_that_differs_in_its_last_bit_gives_what_a_constant_gives(lesson, place):
    names = [parameter.name for parameter in lesson_named(lesson).parameters]
    for settings in ({"standardise": True}, {"standardise": False}, {}) if "standardise" in names else ({},):
        found = []
        for constant in (np.resize([0.3, 0.1 + 0.2], 12), np.full(12, 0.3)):
            columns = [VARYING, VARYING**2]
            columns.insert(place, constant)
            found.append(outcome(lesson, columns, settings))
        blurred, clean = found
        if lesson == "kmeans":  # its inertia is measured on the table itself
            assert blurred.pop("inertia") == pytest.approx(clean.pop("inertia"))
        assert blurred == clean


@pytest.mark.parametrize("values", [[1 - 2**-53, 1, 1 + 2**-52], [-1e20, np.nextafter(-1e20, 0)]])
def test_last_bits_are_no_spread_at_any_size(values):
    units = units_of(table(np.c_[values]), standardise=True)
    assert not units.spread.any() and not units.values.any()


@pytest.mark.parametrize(
    "values", [[10000000.1, 10000000.3], [9.99999999999998, 9.99999999999999], [1e-30, 2e-30], [1e15, 1e15 + 1]]
)
def test_a_difference_within_fifteen_digits_is_real(values):
    units = units_of(table(np.c_[values]), standardise=True)
    assert units.values[:, 0] == pytest.approx([-1, 1], abs=0.25)


def test_a_value_at_the_mean_is_zero_once_standardised():
    assert units_of(table([[0.1], [0.2], [0.3]]), standardise=True).values[1, 0] == 0
