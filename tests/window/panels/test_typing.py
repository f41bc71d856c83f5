"""Typing into a setting's field, well or badly."""

import pytest
from PyQt6.QtWidgets import QDialog, QLineEdit

from tests.waiting import catch_up
from viz.kit.working.questions import ClickOnPlot


@pytest.mark.parametrize(
    ("lesson", "name", "text"),
    [
        ("factor-analysis", "uniquenesses", "0, 0, 0"),
        ("gradient-descent", "n", "-4"),
        ("gradient-descent", "eta", "fast"),
    ],
)
def test_a_refusal_names_the_setting_as_the_window_does(ui, lesson, name, text):
    ui.choose_lesson(lesson)
    if name == "n":
        ui.tab("Data")
    row = ui.row(name)
    ui.type(row.field, text)
    assert ui.message.startswith(f"{row.name.text()} must ")
    assert name == "uniquenesses" or ui.message.endswith(f", not {text}.")


@pytest.mark.parametrize(("text", "rest"), [("(0, 1), (2, 3), (4, 5", ")"), ("0.5, 0.", "5")])
def test_a_refused_list_is_given_back_to_be_mended(ui, text, rest):
    lesson, name = ("kmeans", "centres") if "(" in text else ("bayes-rule", "prior")
    ui.choose_lesson(lesson)
    field, before = ui.row(name).field, ui.setup
    ui.type(field, text)
    ui.until(field.hasFocus)
    assert (field.text(), ui.setup) == (text, before)
    ui.qtbot.keyClicks(field, rest)
    ui.press("Return")
    assert name in ui.setup.settings and not ui.message


def test_an_accepted_list_is_not_given_back_for_another_settings_fault(ui):
    ui.choose_lesson("kmeans")
    field = ui.row("centres").field
    ui.type(field, "(0,1),(2,3),(4,5)")
    ui.type(ui.row("k").field, "many")
    catch_up()
    assert (field.text(), field.hasFocus()) == ("(0, 1), (2, 3), (4, 5)", False)


def test_a_long_whole_number_shows_all_its_digits(ui):
    field = ui.row("limit").field
    usual = field.width()
    ui.type(field, "123456789")
    assert field.text() == "123456789"
    assert field.fontMetrics().horizontalAdvance(field.text()) + 18 <= field.width()
    ui.type(field, "50")
    assert field.width() == usual


def test_a_second_enter_after_a_dialog_presses_nothing(ui):
    ui.press("Right", "Right")
    ui.type(ui.row("eta").field, "0.02")
    step, dialog = ui.frame.step, QDialog(ui.window)
    dialog.show()
    dialog.activateWindow()
    ui.until(dialog.isActiveWindow)
    dialog.close()
    ui.window.activateWindow()
    ui.until(ui.window.isActiveWindow)
    assert ui.window.stage.hasFocus()
    ui.press("Return")
    assert ui.frame.step == step > 0


@pytest.mark.parametrize(("typed", "meant"), [("3 -4", [3, -4]), ("(.5, -.25)", [0.5, -0.25]), ("3 - 4", [5, -1])])
def test_spaces_part_the_numbers_of_a_vector_but_a_sum_is_refused(ui, typed, meant):
    ui.choose_lesson("inner-product")
    ui.type(ui.row("b").field, typed)
    ui.settle()
    assert ui.frame.program.b == meant


def test_a_mistyped_prediction_keeps_the_keys_for_the_next_try(ui, qtbot):
    ui.menu("predict")
    prediction = ui.window.prediction
    while not isinstance(prediction.question, ClickOnPlot):
        ui.press("Right")
    field, (x, y) = prediction.asker.findChild(QLineEdit), prediction.question.answer
    ui.click(field)
    qtbot.keyClicks(field, "2.656\r")
    ui.until(lambda: field.hasFocus() and field.selectedText() == "2.656")
    qtbot.keyClicks(field, f"{x}, {y}\r")
    assert prediction.title.text() == "Right"
