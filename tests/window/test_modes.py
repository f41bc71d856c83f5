"""What editing and presenting hide, and put back."""

import pytest

from viz.window.features.editor.panel import EditorPanel
from viz.window.features.help.book import HelpBook
from viz.window.features.lecture.demo_list import DemoList

EVERY_PANEL = {"sidebar", "header", "strip", "explanation", "transport"}


@pytest.fixture(autouse=True)
def wide(ui):
    ui.window.resize(1700, 900)


def on_show(ui):
    shown = {name for name in EVERY_PANEL if getattr(ui.window, name).isVisible()}
    if any(editor.isVisible() for editor in ui.window.findChildren(EditorPanel)):
        shown.add("editor")
    return shown


def test_the_list_of_lessons_folds_away_in_a_narrow_window_and_its_key_brings_it_back(ui):
    ui.window.resize(1366, 768)
    assert on_show(ui) == EVERY_PANEL - {"sidebar"}
    ui.press("Ctrl+1")
    assert on_show(ui) == EVERY_PANEL
    ui.press("Ctrl+1")
    ui.window.resize(1700, 900)
    assert on_show(ui) == EVERY_PANEL


def test_the_editor_covers_what_it_needs_and_gives_it_back(ui):
    ui.menu("edit code")
    assert on_show(ui) == EVERY_PANEL - {"explanation", "sidebar"} | {"editor"}
    ui.menu("edit code")
    assert on_show(ui) == EVERY_PANEL


def test_a_panel_that_was_off_stays_off_through_both_modes(ui):
    ui.menu("explanation")
    for name in ("edit code", "present", "present"):
        ui.menu(name)
    assert on_show(ui) == EVERY_PANEL - {"explanation"}


def test_an_editor_opened_while_presenting_still_covers_the_explanation_afterwards(ui):
    ui.menu("present")
    ui.menu("edit code")
    assert on_show(ui) == {"editor"}
    ui.menu("present")
    assert "editor" in on_show(ui) and "explanation" not in on_show(ui)
    ui.menu("edit code")
    assert on_show(ui) == EVERY_PANEL


def test_panels_switched_while_presenting_are_not_remembered(ui, open_window):
    for name in ("present", "settings", "settings"):
        ui.menu(name)
    later = open_window()
    later.window.resize(1700, 900)
    assert on_show(later) == EVERY_PANEL


def test_the_editor_turns_predict_off(ui):
    ui.menu("predict")
    ui.menu("edit code")
    assert not ui.window.menus.actions["predict"].isChecked()


def test_the_class_sees_neither_the_list_of_demos_nor_help(ui):
    for name in ("demos", "help keys", "present"):
        ui.menu(name)
    assert ui.window.findChild(DemoList).isHidden() and ui.window.findChild(HelpBook).isHidden()


def test_a_window_that_the_desktop_left_full_comes_out_after_presenting(ui):
    ui.window.showFullScreen()
    ui.press("F5", "F5")
    assert not ui.window.isFullScreen() and not ui.window.modes.presenting
