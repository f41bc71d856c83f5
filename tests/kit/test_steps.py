import pytest

from algorithms.descent import Update
from viz.kit.descent.steps import Updating
from viz.kit.steps import Steps
from viz.lessons.registry import steps_of


def test_a_step_is_found_by_the_state_that_it_names():
    assert issubclass(steps_of("basis-regression").phases[Update], Updating)


def test_a_step_that_names_no_state_is_refused():
    with pytest.raises(TypeError, match="Updating does not name its kind of state"):
        Steps(steps_of("sgd").start, [Updating])
