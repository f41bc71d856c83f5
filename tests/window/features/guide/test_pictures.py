"""What a card leaves out of its plots, and what it lights there."""

import numpy as np

from tests.window.features.guide.student import Student
from viz.canvas.marks.network_signals import Captions
from viz.canvas.paint.network_layout import layout_of


def shown(ui, key):
    return {mark.shows for mark in ui.window.stage.canvases[key].plot.marks}


def pixels_of(canvas, box):
    """As rows of blue, green and red."""
    image = canvas.grab(box.toRect()).toImage()
    return np.frombuffer(image.constBits().asstring(image.sizeInBytes()), np.uint8).reshape(-1, 4)[:, :3].astype(int)


def test_the_lowest_ground_is_marked_only_after_the_card_that_asks_for_it(ui):
    ui.choose_lesson("landscapes")
    student = Student(ui).open_guide()
    assert not shown(ui, "surface") & {"best", "local"}
    assert {"lowest point", "local minimum"} <= ui.window.stage.canvases["surface"].plot.undrawn
    assert not ui.window.session.foreseeing
    student.go_to("Stuck in a dip")
    assert shown(ui, "surface") >= {"best", "local"}
    student.go_to("Downhill in the fog")
    ui.click(student.view.leave)
    assert shown(ui, "surface") >= {"best", "local"}


def test_a_lit_reading_leaves_the_name_above_it_legible(ui):
    ui.choose_lesson("network")
    ui.window.stage.easing = False
    Student(ui).open_guide().go_to("How wrong was it?")
    canvas = ui.window.stage.canvases["network"]
    names = next(mark for mark in canvas.plot.marks if isinstance(mark, Captions))
    tile = layout_of(names.widths, canvas.view()).tile(2, 0)
    name = tile.adjusted(0, tile.height() + 4, 0, 16)

    def inked():
        return (pixels_of(canvas, name)[:, 2] < 170).sum()

    lit = inked()
    ui.window.spotlight.light("guide", [])
    assert lit >= 0.95 * inked() > 0


def test_the_card_about_units_lights_only_the_button_that_adds_one(ui):
    ui.choose_lesson("network")
    Student(ui).open_guide().go_to("How many units?")
    canvas = ui.window.stage.canvases["network"]

    def is_lit(button):
        blue, _, red = pixels_of(canvas, button.box.translated(button.box.width() / 2, 0).adjusted(0, 6, 0, -6)).T
        return (red - blue).max() > 80

    buttons = layout_of(canvas.plot.marks[0].widths, canvas.view()).buttons
    assert [(button.layer, button.by) for button in buttons if is_lit(button)] == [(1, 1)]
