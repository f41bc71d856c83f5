"""The right-hand column when it is crowded."""

import pytest

from tests.window.test_nothing_is_cut_off import lay_out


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
