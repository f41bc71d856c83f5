"""A confusion matrix's cells light their points, and the threshold moves them between cells."""

import numpy as np
from PyQt6.QtCore import QRectF

from tests.setups import first_frames, preset
from tests.window.test_access import tab_to
from viz.canvas.paint.card import note_beside_heading
from viz.canvas.style import Style
from viz.kit.classifier.confusion import confusion_plot

MISSED = 0, 0  # the cell of class 1's points that are predicted to be class 0


def ringed(ui):
    return {x for mark in ui.window.stage.canvases["classes"].extras if mark.key == "lit" for x in mark.x}


def missed(frame):
    X, lesson = frame.program.data.values, frame.program
    p = 1 / (1 + np.exp(-(X @ frame.now.w + frame.now.b)))
    return set(X[(lesson.data.labels == 1) & (p < lesson.threshold), 0])


def test_a_cell_lights_its_points_while_pointed_at_or_between_clicks(ui):
    ui.open(preset("logistic-regression", "threshold"))
    ui.run_to_end()
    cells, before = ui.window.stage.canvases["confusion"].viewport(), missed(ui.frame)

    def point_at(place):
        ui.qtbot.mouseMove(cells, ui.pixel("confusion", place))

    point_at(MISSED)
    assert ringed(ui) == before != set()
    point_at((0, -0.7))
    assert not ringed(ui)

    ui.click_plot("confusion", MISSED)
    ui.drag("sigmoid", (4, 0.5), (4, 0.1))
    assert ui.frame.program.threshold == 0.1
    assert ringed(ui) == missed(ui.frame) < before
    ui.click_plot("confusion", MISSED)
    assert not ringed(ui)


def test_the_keys_go_through_the_cells_and_keep_one_lit(ui):
    ui.open(preset("logistic-regression", "threshold"))
    ui.run_to_end()
    tab_to(ui, ui.window.stage.canvases["confusion"])
    ui.press("N")
    assert len(ringed(ui)) == 89
    ui.press("N", "N", "N", "P")
    assert ringed(ui) == missed(ui.frame)
    ui.press("Return", "Esc")
    assert ringed(ui) == missed(ui.frame)


def test_a_plot_that_only_one_compared_run_has_says_whose_it_is(ui):
    ui.window.session.open_preset("logistic-regression", "perceptron")
    ui.run_to_end()
    assert ui.window.stage.canvases["confusion"].plot.title == "A: Confusion matrix"


def test_a_questions_ring_does_not_show_where_its_point_is_on_the_sigmoid(ui):
    ui.open(preset("logistic-regression"))
    ui.menu("predict")
    ui.press("Right")
    canvases = ui.window.stage.canvases
    assert [mark.text for mark in canvases["classes"].extras] == ["?"]
    assert not canvases["sigmoid"].extras


def test_in_a_narrow_card_the_held_out_note_lies_over_no_count(qapp):
    plot = confusion_plot(first_frames(preset("network", "rings"), 1)[0])
    assert plot.note == "+ held out" and note_beside_heading(QRectF(0, 0, 170, 225), plot, Style())
