"""Editing a copy of the code in the window."""

from argparse import Namespace
from dataclasses import replace

import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QTextCursor
from PyQt6.QtWidgets import QFileDialog, QPushButton

from tests.setups import preset
from viz.engine.setup import Code
from viz.runs.setups import program_of, timeline_of
from viz.student import read_code, recording
from viz.student.source import copy_of
from viz.window.features.editor.panel import EditorPanel
from viz.window.features.editor.text_editor import TextEditor

DESCENT, STEP = "gradient-descent", "m = m - eta * dm"


def edit_a_copy(ui):
    ui.click(ui.window.findChild(QPushButton, "edit a copy"))
    return ui.window.findChild(EditorPanel)


def retype(panel, old, new):
    panel.editor.moveCursor(QTextCursor.MoveOperation.Start)
    assert panel.editor.find(old)
    assert panel.editor.textCursor().selectedText() == old
    panel.editor.insertPlainText(new)


def run(ui, panel):
    ui.click(panel.run)
    ui.until(lambda: ui.setup.code and ui.setup.code.text == panel.editor.toPlainText())


def compare(ui, panel):
    ui.click(panel.compare)
    ui.until(panel.message.text)
    ui.settle()
    return panel.message.text()


def choose(menu, words):
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if words in action.text().replace("&", "")).trigger()


def marked_text(panel):
    return panel.editor.block(panel.editor.marked).text().strip()


def drafts(tmp_path):
    return [path.read_text(encoding="utf-8") for path in (tmp_path / "steplab" / "drafts").glob("*.py")]


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(copy_of(program_of(preset(DESCENT))), encoding="utf-8")
    return path


def test_flip_the_sign_watch_the_error_climb_find_where_and_put_it_right(ui):
    panel = edit_a_copy(ui)
    retype(panel, "dm = -2", "dm = 2")
    run(ui, panel)
    ui.run_to_end()
    assert ui.frame.outcome.status == "diverged"
    assert ui.frame.history["error"][-1] > 1000 * ui.frame.history["error"][0]
    assert "Diverged" in panel.step.text()

    assert "step 2 (iteration 1): Gradient's dm" in compare(ui, panel)
    assert [(frame.step, bool(frame.program.code)) for frame in ui.frames] == [(2, True), (2, False)]
    assert marked_text(panel) == "dm = 2 * np.dot(x, r)"
    assert "dm = 2" in panel.editor.block(panel.editor.lit[0]).text()

    retype(panel, "dm = 2", "dm = -2")
    assert not panel.editor.lit
    assert "matches the built-in run at every step" in compare(ui, panel)
    ui.run_to_end()
    assert ui.frames[0].now == ui.frames[1].now == timeline_of(preset(DESCENT)).finish().now

    ui.click(panel.built_in)
    assert [setup.code for setup in ui.window.session.setups] == [None]
    assert ui.window.explanation.isVisible()


def test_typing_is_not_taken_by_the_transport_or_the_runs_undo(ui):
    panel = edit_a_copy(ui)
    before, speed = panel.editor.toPlainText(), ui.window.player.speed
    ui.press("End", "Space", "+", "-", "=", "Left", "Shift+Right", "Right", "Home")
    assert "eta): +-=\n" in panel.editor.toPlainText()
    assert (ui.frame.step, ui.window.player.playing, ui.window.player.speed) == (0, False, speed)
    ui.press("Ctrl+Z")
    assert panel.editor.toPlainText() == before
    ui.press("Ctrl+Return")
    ui.until(lambda: ui.setup.code)


def test_the_editor_indents_and_comments(qtbot):
    editor, key, control = TextEditor(), Qt.Key, Qt.KeyboardModifier.ControlModifier
    qtbot.addWidget(editor)
    for typed in ("if a:  # so", key.Key_Return, "b", key.Key_Return, key.Key_Backspace, "c"):
        qtbot.keyClicks(editor, typed) if isinstance(typed, str) else qtbot.keyClick(editor, typed)
    assert editor.toPlainText() == "if a:  # so\n    b\nc"
    editor.selectAll()
    qtbot.keyClick(editor, key.Key_Tab)
    assert editor.toPlainText() == "    if a:  # so\n        b\n    c"
    qtbot.keyClick(editor, key.Key_Slash, control)
    assert editor.toPlainText() == "    # if a:  # so\n        # b\n    # c"
    qtbot.keyClick(editor, key.Key_Slash, control)
    qtbot.keyClick(editor, key.Key_Backtab)
    assert editor.toPlainText() == "if a:  # so\n    b\nc"


def test_a_long_string_is_coloured_across_its_lines(qtbot):
    editor = TextEditor()
    qtbot.addWidget(editor)
    editor.setPlainText('"""one\nfor two\n""" for')
    editor.restyle()
    spans = [[(span.start, span.length) for span in editor.block(line).layout().formats()] for line in (1, 2, 3)]
    assert spans == [[(0, 6)], [(0, 7)], [(0, 3), (4, 3)]]


@pytest.mark.parametrize(
    ("fault", "words"),
    [("m = = 1", "cannot read this line"), ("m = typo", "typo has no value"), ("m = mx", "a star between: m * x.")],
)
def test_an_error_is_shown_with_its_line_marked(ui, fault, words):
    panel = edit_a_copy(ui)
    retype(panel, STEP, fault)
    ui.click(panel.run)
    ui.until(panel.message.text)
    assert words in panel.message.text()
    assert marked_text(panel) == fault
    assert not ui.message


def test_prints_are_shown_and_stop_ends_an_endless_loop(ui):
    panel = edit_a_copy(ui)
    retype(panel, STEP, f"{STEP}; print('<b>', t)\n        while t == 3: pass")
    run(ui, panel)
    ui.until(lambda: "3" in panel.output.toPlainText())
    assert panel.output.toPlainText() == "<b> 1\n<b> 2\n<b> 3"
    (child,) = [each._child._process for each in recording._live if each._child and not each._stopped]
    ui.click(panel.stop)
    assert child.poll() is not None
    assert not ui.message
    ui.press("Home", "Right", "Right")
    assert ui.frame.phase == "gradient"


def test_the_text_outlives_other_lessons_and_the_window(ui, open_window, tmp_path):
    panel = edit_a_copy(ui)
    retype(panel, STEP, f"{STEP}  # η mine")
    ui.until(lambda: drafts(tmp_path))
    retype(panel, "mine", "mine, and more")
    ui.choose_lesson("kmeans")
    assert panel.isHidden()
    assert "def kmeans" in edit_a_copy(ui).editor.toPlainText()
    ui.window.close()

    again = open_window()
    again.choose_lesson(DESCENT)
    panel = edit_a_copy(again)
    assert "# η mine, and more" in panel.editor.toPlainText()
    choose(panel.file_menu, "Start again")
    assert "mine" not in panel.editor.toPlainText()
    again.window.close()
    assert sorted("mine, and more" in text for text in drafts(tmp_path)) == [False, True]


def test_code_from_elsewhere_is_shown_and_leaves_the_students_own_alone(ui, tmp_path):
    panel = edit_a_copy(ui)
    other = Code("my_gradient_descent.py", panel.editor.toPlainText() + "# theirs\n")
    retype(panel, STEP, f"{STEP}  # mine")
    ui.window.session.open([replace(ui.setup, code=other)])
    ui.settle()
    assert panel.editor.toPlainText() == other.text
    ui.window.close()
    assert any("# mine" in text for text in drafts(tmp_path))


def test_a_file_runs_only_when_asked_and_then_follows_its_saves(ui, file, tmp_path, monkeypatch):
    panel = edit_a_copy(ui)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(file), ""))
    choose(panel.file_menu, "Open…")
    file.write_text(file.read_text() + "# first\n")
    ui.until(lambda: "# first" in panel.editor.toPlainText())
    ui.settle()
    assert ui.setup.code is None
    run(ui, panel)

    panel.editor.moveCursor(QTextCursor.MoveOperation.End)
    panel.editor.insertPlainText("# typed here")
    newer = tmp_path / "newer"
    newer.write_text(file.read_text() + "# second\n")
    newer.replace(file)
    ui.until(lambda: "# second" in ui.setup.code.text)
    ui.until(lambda: any("# typed here" in text for text in drafts(tmp_path)))
    panel.editor.setFocus()
    ui.press("Ctrl+Z", "Ctrl+S")
    assert file.read_text().endswith("# typed here")


def test_save_as_adds_the_suffix(ui, tmp_path, monkeypatch):
    panel = edit_a_copy(ui)
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: dialog.selectFile(str(tmp_path / "ours")) or 1)
    choose(panel.file_menu, "Save as")
    assert read_code(tmp_path / "ours.py").text == panel.editor.toPlainText()
    assert panel.title.text() == "ours.py"


def test_a_broken_file_on_the_command_line_opens_the_lesson_and_runs_once_it_is_mended(open_window, file):
    sound = file.read_text()
    file.write_text(sound.replace(STEP, "m = = 1"))
    ui = open_window(Namespace(code=str(file), set=["eta=0.02"]))
    ui.window.session.open([replace(preset(DESCENT, eta=0.02), code=read_code(file))])
    ui.until(lambda: ui.window.session.setups)
    panel = ui.window.findChild(EditorPanel)
    assert marked_text(panel) == "m = = 1"
    file.write_text(sound)
    ui.until(lambda: ui.setup.code)
    assert (ui.frame.program.in_force["eta"], panel.message.text()) == (0.02, "")


def test_a_default_is_a_control_with_undo_that_is_kept_and_goes_with_the_code(ui, open_window):
    panel = edit_a_copy(ui)
    retype(panel, "*, eta)", "*, eta, beta=0.9)")
    retype(panel, STEP, "m = beta")
    run(ui, panel)
    ui.window.player.pause()
    ui.settle()
    ui.type(ui.row("beta").field, "-0.5")
    ui.menu("undo")
    assert ui.row("beta").field.text() == "0.9"
    ui.menu("redo")
    retype(panel, "m = beta", "m = 2 * beta")
    run(ui, panel)
    ui.window.player.step_iterations(1)
    ui.settle()
    assert ui.frame.now.m == -1
    ui.window.close()

    again = open_window()
    again.choose_lesson(DESCENT)
    assert again.row("beta").field.text() == "-0.5"
    again.click(edit_a_copy(again).built_in)
    assert "beta" not in again.window.strip.shown
