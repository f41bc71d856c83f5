"""A setting's number, as people type it."""

import pytest

from viz.engine.errors import InputError
from viz.kit.parameters import Number


@pytest.mark.parametrize(
    ("typed", "whole", "value"),
    [("0,025", False, 0.025), ("−1,5", False, -1.5), ("1,000,000", False, 1e6), ("1,250", True, 1250)],
)
def test_a_comma_is_read_where_it_can_mean_one_thing(typed, whole, value):
    assert Number("A", "", whole=whole).check(typed) == value


@pytest.mark.parametrize("typed", ["1,250", "1,2,3", "1,5.2"])
def test_any_other_comma_is_refused(typed):
    with pytest.raises(InputError, match="must be a number"):
        Number("A", "").check(typed)
