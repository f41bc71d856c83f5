"""Cards that ask for a change."""

import math

import pytest
from PyQt6.QtWidgets import QFileDialog, QLineEdit

from tests.window.features.guide.student import LAB, Student
from tests.window.files import set_eta, showing


def test_play_pauses_at_the_stop_though_the_change_is_still_loading(ui):
    ui.choose_lesson("factor-analysis")
    student, player = Student(ui).open_guide().go_to("When one cause is not enough"), ui.window.player
    player.set_speed(math.inf)
    field = ui.row("factors").body.findChild(QLineEdit)
    field.selectAll()
    ui.qtbot.keyClicks(field, "2")
    field.editingFinished.emit()  # as when a click on Play takes the focus
    player.toggle()
    student.rest()
    assert ui.frame.program.k == 2 and ui.frame.iteration == 40
    assert student.tutor.sitting.done


def test_a_shown_loading_names_its_units_and_the_number_on_its_bar(ui):
    ui.choose_lesson("factor-analysis")
    student = Student(ui).open_guide().go_to("Loadings explain the table")
    student.attempt.show_answer()
    student.rest()
    assert "loadings in data units = (9, 8, 5)" in student.reply
    assert "French's standardised loading, 0.5," in student.reply


def test_a_letter_begins_a_written_answer(ui, tmp_path):
    student = Student(ui).open_lab(tmp_path).go_to("Write")
    ui.press("I")
    assert student.attempt.field.hasFocus() and student.attempt.field.toPlainText().lower() == "i"


def test_a_lab_opens_where_a_demo_was_asked_for(ui, tmp_path):
    (tmp_path / "lab.toml").write_text(LAB, encoding="utf-8")
    ui.menu("open demo")
    dialog = showing(ui, QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "lab.toml"))
    dialog.accept()
    ui.until(lambda: ui.window.modes.guiding)
    assert Student(ui).wait().view.title.text() == "Drag"


@pytest.mark.parametrize("stray", [lambda ui: ui.press("Shift+Right", "Shift+Right"), lambda ui: set_eta(ui, 0.01)])
def test_a_number_read_from_another_picture_is_not_held_against_the_student(ui, tmp_path, stray):
    student = Student(ui).open_lab(tmp_path).go_to("Number")
    ui.window.stage.setFocus()
    stray(ui)
    assert "no longer the one" in student.reply and student.view.again.isVisible()
    student.type("7")
    assert "not counted" in student.reply and "Number" not in ui.window.work.progress.answers("lab Week 2")
    student.type("3.16")
    student.rest()
    assert student.reply.startswith("✓ Right") and ui.frame.position == (1, 3) and ui.setup.settings["eta"] == 0.02


def test_another_centre_is_no_answer_to_a_card_about_moving_one(ui):
    ui.choose_lesson("kmeans")
    student = Student(ui).open_guide().go_to("Stuck after a bad start")
    ui.window.session.change({"centres": [[2.5, 2.5], [-2.5, -2.5], [2.5, -2.5], [-2, -2]]})
    ui.run_to_end()
    assert not student.tutor.sitting.done and "Keep the number of centres" in student.reply


def test_following_another_unit_does_not_change_a_cards_picture(ui):
    ui.choose_lesson("network")
    student = Student(ui).open_guide().go_to("One unit adds up")
    ui.window.session.change({"follow": [1, 2]})
    ui.settle()
    student.type("1.6")
    assert "Add the bias" in student.reply
