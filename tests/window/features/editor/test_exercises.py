"""Doing an exercise in the window."""

from PyQt6.QtWidgets import QApplication, QPushButton

from tests.window.features.editor.test_editing import compare, marked_text, retype
from viz.runs.exercises import exercises
from viz.window.context import Hooks
from viz.window.features.editor.panel import EditorPanel
from viz.window.panels.working_view import WorkingView


def open_exercise(ui, name):
    ui.window.findChild(Hooks).exercise_wanted.emit(name)
    ui.settle()
    return ui.window.findChild(EditorPanel)


def test_each_check_is_announced(ui):
    heard = []
    ui.window.findChild(Hooks).exercise_checked.connect(lambda *check: heard.append(check))
    panel = open_exercise(ui, "kmeans-move")
    assert (ui.setup.lesson, panel.compare.text()) == ("kmeans", "Check")
    assert panel.editor.textCursor().selectedText() == "..."
    assert "gap" in compare(ui, panel)
    retype(panel, "...", "X[labels == j][0]")
    assert "centres[0, 0]" in compare(ui, panel)
    assert ui.frame.phase == "move"
    retype(panel, "j][0]", "j].mean(axis=0)")
    compare(ui, panel)
    assert [(name, right) for name, _, right, _ in heard] == [("kmeans-move", right) for right in (False, False, True)]
    assert heard[-1][1] == panel.editor.toPlainText()
    assert heard[-1][3].startswith("Right.")


def test_the_link_opens_the_lessons_exercise_and_the_key_offers_a_choice(ui):
    ui.choose_lesson("gradient-descent")
    ui.click(ui.window.findChild(QPushButton, "exercise"))
    assert ui.window.findChild(EditorPanel).title.text() == "The gradient of E"
    ui.choose_lesson("perceptron")
    ui.press("Ctrl+Shift+K")
    menu = QApplication.activePopupWidget()
    assert [action.text() for action in menu.actions()] == ["The perceptron update", "The batch perceptron"]
    menu.close()


def test_a_half_done_exercise_reopens_at_the_lines_to_be_written(ui):
    panel = open_exercise(ui, "gradient")
    editor = panel.editor
    retype(panel, "import numpy as np", "import math\nimport numpy as np")
    retype(panel, "...", "-2 * x")
    open_exercise(ui, "gradient")
    assert editor.textCursor().selectedText() == "..." and "dc =" in editor.textCursor().block().text()
    retype(panel, "...", "r.sum()")
    open_exercise(ui, "kmeans-move")
    open_exercise(ui, "gradient")
    assert editor.textCursor().block().text().strip().startswith("dm = -2 * x")
    assert editor.viewport().rect().contains(editor.cursorRect().center())


def test_an_exercise_left_open_is_at_its_gap_in_the_next_window(ui, open_window):
    retype(open_exercise(ui, "gradient"), "...", "-2 * x")
    assert ui.window.close()
    again = open_window(newcomer=True)
    again.window.resume()
    again.until(lambda: again.window.modes.editing)
    again.settle()
    editor = again.window.findChild(EditorPanel).editor
    assert editor.textCursor().selectedText() == "..." and again.window.focusWidget() is editor


def test_an_unknown_exercise_is_refused(ui):
    open_exercise(ui, "nothing")
    assert ui.message == "There is no exercise called nothing."


def test_wrong_and_right_look_different_and_the_students_line_is_marked(ui):
    panel = open_exercise(ui, "gradient")
    retype(panel, "...", "-2 * x @ r")
    retype(panel, "...", "2 * r.sum()")
    assert compare(ui, panel).startswith("dc has the right size, but the wrong sign.")
    assert marked_text(panel).startswith("dc = 2 * r.sum()")
    assert panel.heading.text() == f"✗ Not right yet: look at line {panel.editor.marked}"
    wrong = panel.heading.palette().windowText().color()
    retype(panel, "dc = 2", "dc = -2")
    assert panel.heading.text() == "Before your last change"
    panel.editor.setFocus()
    ui.press("Ctrl+Shift+Return")
    ui.until(lambda: "✓" in panel.heading.text())
    assert (panel.heading.text(), panel.editor.marked) == ("✓ Right", None)
    assert panel.heading.palette().windowText().color() != wrong
    retype(panel, "dc = -2", "dc = -3")
    assert not panel.heading.isVisible()


def test_the_keys_go_back_to_the_code_after_a_wrong_answer_and_to_the_run_after_a_right_one(ui):
    panel = open_exercise(ui, "kmeans-move")
    compare(ui, panel)
    assert panel.editor.hasFocus()
    retype(panel, "...", "X[labels == j][0]")
    compare(ui, panel)
    assert panel.editor.hasFocus()
    retype(panel, "j][0]", "j].mean(axis=0)")
    compare(ui, panel)
    assert ui.window.stage.hasFocus()


def test_the_working_says_why_it_has_no_arithmetic_for_a_students_code(ui):
    panel = open_exercise(ui, "kmeans-move")
    retype(panel, "...", "X[labels == j].mean(axis=0)")
    compare(ui, panel)
    ui.click(panel.leave)
    (remark,) = ui.window.findChild(WorkingView).lines
    assert "built-in code" in remark.text


def test_the_key_for_check_presents_only_once_the_editor_is_closed(ui):
    panel = open_exercise(ui, "gradient")
    ui.press("Esc")
    assert not panel.editor.hasFocus()
    ui.press("Ctrl+Shift+Return")
    assert not ui.window.modes.presenting
    ui.until(lambda: "Not right yet" in panel.heading.text())
    ui.click(panel.leave)
    ui.press("Ctrl+Shift+Return")
    assert ui.window.modes.presenting


def test_the_instructions_stay_after_a_wrong_check_and_go_with_the_exercise(ui):
    panel = open_exercise(ui, "kmeans-move")
    retype(panel, "...", "X[labels == j][0]")
    compare(ui, panel)
    assert panel.heading.text().startswith("✗")
    assert panel.task.isVisible() and panel.task.text().startswith(exercises()["kmeans-move"].task)
    ui.press("Ctrl+K")
    ui.press("Ctrl+K")
    assert panel.isVisible() and not panel.task.isVisible()


def test_right_is_withdrawn_when_a_setting_of_the_code_changes(ui):
    panel = open_exercise(ui, "gradient")
    retype(panel, "*, eta)", "*, eta, scale=-2)")
    retype(panel, "...", "scale * x @ r")
    retype(panel, "...", "scale * r.sum()")
    compare(ui, panel)
    assert panel.heading.text() == "✓ Right"
    ui.type(ui.row("scale").field, "2")
    assert not panel.heading.isVisible()
    assert "wrong sign" in compare(ui, panel)


def test_the_link_stays_whole_beside_folded_code_in_a_narrow_window(ui):
    ui.window.resize(1024, 600)
    ui.choose_lesson("perceptron")
    ui.press("Right", "Right", "Right")
    fold = ui.window.explanation.code.fold
    ui.until(fold.isVisible)
    for link in (fold, *(ui.window.findChild(QPushButton, name) for name in ("exercise", "edit a copy"))):
        assert link.visibleRegion().boundingRect().width() >= link.sizeHint().width()


def test_tab_goes_from_gap_to_gap_and_still_indents(ui, qtbot):
    editor = open_exercise(ui, "gradient").editor
    assert "Tab goes to the next line" in ui.window.findChild(EditorPanel).task.text()
    qtbot.keyClicks(editor, "\t-2 * r.sum()\t-2 * x[...] @ r")
    assert "        dm = -2 * x[...] @ r  # your turn\n        dc = -2 * r.sum()  # your turn" in editor.toPlainText()
    qtbot.keyClicks(editor, "\t")
    assert "@ r  # your turn" not in editor.toPlainText()
