"""The next iterations show under the hand, and only then."""

from contextlib import contextmanager

import numpy as np
import pytest
from PyQt6.QtCore import QPoint, Qt

from tests.setups import preset
from tests.window.driver import LEFT
from tests.window.features.guide.student import Student
from viz.canvas.style import CHANGE, MODEL, RUN_INKS
from viz.window.panels.slider_scale import SliderScale


def ahead(ui, plot="surface"):
    return [mark for mark in ui.window.stage.canvases[plot].plot.marks if mark.shows == "ahead"]


def slide(ui, slider, share):
    ui.qtbot.mouseMove(slider, QPoint(round(slider.x_of(share)), 10))
    ui.settle()


@contextmanager
def holding(ui, name, share):
    slider = ui.row(name).slider
    ui.qtbot.mousePress(slider, LEFT, pos=QPoint(round(slider.x_of(share)), 10))
    ui.settle()
    yield slider
    ui.qtbot.mouseRelease(slider, LEFT)
    ui.settle()


def test_it_turns_orange_as_the_rate_passes_its_mark_and_goes_once_let_go(ui):
    ui.window.stage.path_ahead.lingering.setInterval(1)
    assert not ahead(ui)
    with holding(ui, "eta", 0.78) as slider:
        ui.until(lambda: not ui.window.stage.path_ahead.lingering.isActive())
        assert {mark.ink for mark in ahead(ui) + ahead(ui, "series-error")} == {MODEL}
        slide(ui, slider, 0.82)
        assert {mark.ink for mark in ahead(ui) + ahead(ui, "series-error")} == {CHANGE}
    ui.until(lambda: not ahead(ui))
    assert ui.window.stage.canvases["series-error"].plot.x.high < 20


def test_dragging_beta_in_mid_run_shows_the_path_that_is_then_taken(ui):
    ui.pick(ui.row("optimiser").combo, "momentum")
    ui.press("Shift+Right", "Shift+Right", "Right")
    with holding(ui, "beta", 0.5):
        first = ahead(ui)[-1]
    ui.run_to_end()
    assert not ahead(ui)
    assert np.column_stack([first.x, first.y]) == pytest.approx(ui.frame.history["weights"][3:16])


def test_dragging_the_start_and_a_sliders_keys_show_it_but_typing_does_not(ui):
    ui.drag("surface", (3, -5), (0, -4))
    assert (ahead(ui)[-1].x[0], ahead(ui)[-1].y[0]) == (ui.frame.now.m, ui.frame.now.c) != (3, -5)
    ui.type(ui.row("eta").field, "0.02")
    assert not ahead(ui)
    ui.row("eta").slider.setFocus(Qt.FocusReason.TabFocusReason)
    ui.press("Right")
    assert ahead(ui)


def test_predict_hides_it(ui):
    ui.menu("predict")
    with holding(ui, "eta", 0.5):
        assert not ahead(ui) + ahead(ui, "series-error")
    ui.menu("predict")
    with holding(ui, "eta", 0.4):
        assert ahead(ui)


@pytest.mark.parametrize(("card", "hides"), [("Number", True), ("Choice", True), ("Drag", False)])
def test_a_guides_question_hides_it_until_it_is_answered(ui, tmp_path, card, hides):
    student = Student(ui).open_lab(tmp_path)
    student.go_to(card)
    ui.window.stage.show_only(())
    assert ui.window.session.foreseeing != hides
    student.do_task()
    assert ui.window.session.foreseeing


def test_a_compared_run_has_it_in_its_own_colour(ui):
    ui.open(preset("gradient-descent"), preset("gradient-descent", eta=0.02))
    ui.window.session.explain_run(1)
    with holding(ui, "eta", 0.4):
        assert {mark.ink for mark in ahead(ui)} == {RUN_INKS[1]}


def test_the_slider_is_fine_about_a_tipping_point_and_still_spans_its_range():
    scale = SliderScale(1e-4, 0.45, log=True, tipping_point=0.1011)
    values = np.array([scale.value_at(pixel / 100) for pixel in range(101)])
    assert (values[0], values[-1]) == (1e-4, 0.45) and (np.diff(values) >= 0).all()
    assert len(set(values[np.abs(values / 0.1011 - 1) < 0.03])) >= 12
    assert scale.value_at(scale.share_of(0.0985)) == 0.0985


def test_a_drag_leaves_the_preferences_file_alone_and_the_words_catch_up(ui, monkeypatch):
    written, working = [], ui.window.explanation.working
    monkeypatch.setattr(ui.window.preferences, "setValue", lambda *setting: written.append(setting))
    ui.press("Shift+Right")
    before = working.lines
    with holding(ui, "eta", 0.5) as slider:
        slide(ui, slider, 0.6)
        ui.until(lambda: working.lines is not before)
    assert not written
