"""A list of numbers can be typed as a student would write it."""

import pytest
from PyQt6.QtWidgets import QLineEdit


@pytest.mark.parametrize(("typed", "meant"), [("3 -4", [3, -4]), ("(.5, -.25)", [0.5, -0.25]), ("3 - 4", [5, -1])])
def test_spaces_part_the_numbers_of_a_vector_but_a_sum_is_refused(ui, typed, meant):
    ui.choose_lesson("inner-product")
    ui.type(ui.window.strip.rows["b"].body.findChild(QLineEdit), typed)
    ui.settle()
    assert ui.frame.program.b == meant
