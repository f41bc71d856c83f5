"""A card rings the point that it asks about."""

import pytest

from tests.window.features.guide.student import Student
from viz.canvas.marks.shapes import Marker


def rings(ui):
    marks = ui.window.stage.canvases["cloud"].extras
    return [tuple(mark.at) for mark in marks if isinstance(mark, Marker) and mark.shape == "ring"]


@pytest.mark.parametrize("leave", [Student.next, lambda student: student.ui.press("Ctrl+G")])
def test_it_is_ringed_before_the_answer_and_until_the_card_is_left(ui, leave):
    ui.choose_lesson("pca")
    student = Student(ui).open_guide()
    assert not rings(ui)
    student.next()
    assert rings(ui) == [(105, 105)]
    leave(student)
    ui.settle()
    assert not rings(ui)
