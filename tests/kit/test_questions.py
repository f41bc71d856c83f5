"""How a click is marked."""

import numpy as np
import pytest

from viz.kit.working.questions import ClickOnPlot


def pixels(places):
    return 100 * np.array(places)


@pytest.mark.parametrize(
    ("landing", "guess", "right"),
    [
        ((1, 0), (0.8, 0.2), True),
        ((1, 0), (0.3, 0), False),
        ((1, 0), (3, 0), False),
        ((0.02, 0), (0.02, 0.001), True),
        ((0.02, 0), (0.6, 0.1), True),
        ((0.02, 0), (0, 0), False),
        ((0.02, 0), (-0.05, 0), False),
        ((0.02, 0), (0.02, 0.06), False),
        ((0, 0), (0.03, 0), True),
        ((0, 0), (0.3, 0), False),
    ],
)
def test_a_long_step_is_marked_by_its_place_and_a_short_one_by_its_direction(landing, guess, right):
    question = ClickOnPlot("Where?", "plot", (0, 0), landing, "")
    assert question.marked(guess, pixels)[0] == right
    assert ("direction" in question.worded(pixels)) == (landing == (0.02, 0))


def test_the_printed_answer_is_right_however_short_the_step():
    assert ClickOnPlot("Where?", "plot", (1.48649, 2), (1.48651, 2.0001), "").marked((1.487, 2), pixels)[0]


def test_with_one_coordinate_the_height_does_not_count():
    question = ClickOnPlot("Where?", "plot", (0, 30), (1, 12), "", coordinates=("μ",))
    assert question.marked((1.1, 0), pixels) == (True, "You were 0.1 away.")
    assert not question.marked((2, 12), pixels)[0]


def test_uphill_is_wrong_even_where_unequal_scales_make_it_look_close():
    question = ClickOnPlot("Where?", "plot", (0, 0), (1e-4, 0.1), "")
    assert not question.marked((0.01, -0.5), lambda places: np.array(places) * (1e4, 1))[0]
