"""Stored or opened code runs only if it is the user's own, or they agree. What they decline is kept."""

import shutil

import pytest
from PyQt6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from tests.window.files import choose, offers, push, save, showing
from tests.window.tables import finish
from tests.window.work.leaving import close, kill, run_own_code
from tests.window.work.starts import leave_stored, said, with_code
from viz.files.demos import Belongings, Demo, Lecture
from viz.files.demos.achievements import Achievements
from viz.runs.replay import open_lecture, save_lecture
from viz.window.widgets.trust_dialog import TrustDialog

pytestmark = pytest.mark.usefixtures("folder")


def test_own_code_opens_from_a_file_unasked_but_only_on_this_computer(start, tmp_path):
    ui, path = start(), tmp_path / "mine.steplab"
    code = run_own_code(ui, "# mine")
    save(ui, path)
    close(ui)
    assert start(path).setup.code == code
    assert showing(start(path, computer="away"), TrustDialog)


def test_being_stored_does_not_make_code_trusted(start, folder, tmp_path):
    witness = tmp_path / "ran"
    leave_stored(folder, Demo((with_code(f"open({str(witness)!r}, 'w').close()"),)))
    shutil.rmtree(folder / "trusted")
    ui = start()
    assert ui.setup.code is None and not witness.exists()
    push(ui, offers(ui)[0], "Show the code…")
    push(ui, showing(ui, TrustDialog), "Run this code")
    assert witness.exists()


def test_declined_code_in_a_file_of_work_is_not_trusted(start, tmp_path):
    path, theirs = tmp_path / "theirs.steplab", with_code("# theirs")
    save_lecture(path, Lecture((Demo((theirs,)),), work=Belongings(1, {"../a": "print('a')"}, (), Achievements())))
    for _ in range(2):
        ui = start(path)
        dialog = showing(ui, TrustDialog)
        assert "# theirs" in dialog.text.toPlainText() and "print('a')" in dialog.text.toPlainText()
        push(ui, dialog, "Open with the built-in code")
        finish(ui)
        assert ui.setup.code is None and not ui.window.work.drafts.present()
        close(ui)


@pytest.mark.parametrize("reply", ["Keep both", "Replace it"])
@pytest.mark.parametrize("action", ["save all", "save"])
def test_declined_code_outlives_a_save_over_its_file(start, tmp_path, action, reply):
    path, theirs = tmp_path / "theirs.steplab", with_code("# theirs")
    texts = {"a": "print('a')"} if action == "save all" else {}
    save_lecture(path, Lecture((Demo((theirs,)),), work=Belongings(1, texts, (), Achievements()) if texts else None))
    ui = start(path)
    push(ui, showing(ui, TrustDialog), "Open with the built-in code")
    finish(ui)
    assert "left unrun, and is kept under File, Earlier work: mine.py" in said(ui)
    ui.menu(action)
    dialog = showing(ui, QFileDialog)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    question = showing(ui, QMessageBox)
    assert "theirs.steplab has code that was not run here" in question.text()
    next(button for button in question.buttons() if button.text() == reply).click()
    finish(ui)
    assert bool(open_lecture(path).codes()) == (reply == "Keep both") == path.with_stem("theirs (2)").exists()
    kill(ui)
    ui = start()
    assert not any(map(ui.window.work.trust.covers, [theirs.code.text, *texts.values()]))
    choose(ui, "Earlier work", "theirs.steplab, with the code that was left unrun")
    push(ui, showing(ui, TrustDialog), "Run this code")
    ui.until(lambda: ui.setup.code == theirs.code)
    assert ui.window.work.drafts.present() == texts
