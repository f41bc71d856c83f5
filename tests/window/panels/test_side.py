"""The right-hand column when it is crowded."""

import pytest

from tests.window.test_nothing_is_cut_off import lay_out, typeset
from viz.export.film import pixels_of
from viz.window.panels.code_lines import LINE_HEIGHT


def crowd(ui, size):
    ui.window.resize(*size)
    ui.more()
    ui.press("Right", "Ctrl+P")
    ui.type(ui.row("eta").field, "0.2")
    ui.run_to_end()
    lay_out()


@pytest.mark.parametrize("size", [(1024, 700), (1366, 680)])
def test_beside_more_an_ending_is_whole_and_the_working_is_one_click_away(ui, size):
    crowd(ui, size)
    panel = ui.window.explanation
    assert panel.words.widget().height() <= panel.words.height()
    assert panel.try_it.visibleRegion().boundingRect() == panel.try_it.rect()
    assert not panel.tabs.isVisible()
    ui.click(panel.unfold)
    lay_out()
    assert ui.window.settings.isHidden() and panel.working.isVisible() and not panel.unfold.isVisible()


def test_a_long_more_scrolls_and_leaves_the_working_its_room(ui):
    ui.window.resize(1366, 700)
    ui.choose_lesson("perceptron")
    ui.press("Ctrl+4", "Right")
    lay_out()
    assert ui.window.explanation.tabs.isVisible() and ui.window.explanation.tabs.height() >= 170
    assert ui.window.settings.tabs.pages.currentWidget().verticalScrollBar().isVisible()


def test_the_advice_to_change_a_setting_goes_once_it_is_taken(ui):
    ui.press("Ctrl+P", "Right")
    assert "Now change a setting" in ui.message
    ui.type(ui.row("eta").field, "0.02")
    assert ui.message == ""


def test_more_stays_open_for_another_preset_but_not_for_another_lesson(ui):
    ui.more()
    ui.window.session.open_preset("gradient-descent", "learning-rates")
    ui.settle()
    assert ui.window.settings.isVisible()
    ui.choose_lesson("kmeans")
    assert ui.window.settings.isHidden() and not ui.window.strip.more.isChecked()


def end_of_xor(ui, height):
    ui.window.resize(1024, height)
    ui.window.session.open_preset("perceptron", "xor")
    ui.settle()
    ui.run_to_end()
    typeset(ui.window)
    lay_out()


def test_code_with_no_room_is_folded_and_opens_on_its_lit_lines(ui):
    end_of_xor(ui, 700)
    code = ui.window.explanation.code
    assert code.fold.text() == "▸ Show the code" and code.lines.visibleRegion().isEmpty()
    ui.click(code.fold)
    for _ in range(3):
        lay_out()
        seen, lit = code.lines.visibleRegion().boundingRect(), code.lines.lit_rows
        assert lit and seen.top() <= lit.start * LINE_HEIGHT and lit.stop * LINE_HEIGHT <= seen.bottom() + 1
        ui.press("Left")
    ui.run_to_end()
    ui.click(code.fold)
    assert code.lines.visibleRegion().isEmpty()


def test_the_working_is_never_cut_through_a_line(ui):
    end_of_xor(ui, 640)
    viewport = ui.window.explanation.working.parentWidget()
    for height in range(640, 670, 5):
        ui.window.resize(1024, height)
        lay_out()
        assert ui.window.explanation.working.height() > viewport.height()
        picture = pixels_of(viewport.grab().toImage())
        assert (picture[-1] == picture[-1, 0]).all() and picture.std() > 5
