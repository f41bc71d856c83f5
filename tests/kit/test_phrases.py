"""Sentences that read as they are meant."""

import re

import pytest

from tests.setups import every_setup, first_frames
from viz.kit.working.phrases import change
from viz.runs.explaining import sentence_of


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [(3, 2, "falls from 3 to 2"), (1, 1.00001, "rises from 1 to 1.00001"), (1, 1 + 1e-12, "stays at 1")],
)
def test_a_change_is_told_with_enough_digits(before, after, words):
    assert change(before, after) == words


@every_setup
def test_no_number_runs_into_the_next(setup):
    for frame in first_frames(setup, 12):
        assert not re.search(r"\d\.? \d", sentence_of(frame))
