from dataclasses import replace

from tests.setups import every_setup, preset
from viz.engine.setup import Code
from viz.kit.listing import helper_listing, listing_of
from viz.runs.setups import program_of
from viz.student.source import copy_of


@every_setup
def test_every_helper_that_opens_is_short_and_is_named_in_the_code(setup):
    listings = [listing_of(program_of(setup))]
    for listing in listings:
        for name, helper in listing.helpers.items():
            assert any(f"{name}(" in line for line in listing.lines)
            listings.append(helper_listing(helper))
            assert len(listings[-1].lines) <= 20


def test_a_helper_that_is_passed_in_opens_with_its_constants():
    program = program_of(preset("gradient-descent", optimiser="adam", beta=0.5))
    lines = helper_listing(listing_of(program).helpers["optimiser"]).lines
    assert lines[:5] == ("beta = 0.5", "ADAM_MEMORY = 0.999", "EPSILON = 1e-08", "", "def adam(g, memory, t):")


def test_a_students_code_has_no_links():
    setup = preset("kmeans")
    assert not listing_of(program_of(replace(setup, code=Code("mine.py", copy_of(program_of(setup)))))).helpers
