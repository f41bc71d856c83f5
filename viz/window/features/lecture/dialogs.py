"""The questions that opening, saving and closing ask. None of them blocks the event loop."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QFontDatabase
from PyQt6.QtWidgets import QDialog, QFileDialog, QMessageBox, QPlainTextEdit, QWidget

from viz.engine.setup import Code
from viz.files.demos import SUFFIX
from viz.window.context import Context
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label
from viz.window.widgets.layouts import column, row

Act = Callable[[], object]


def ask_to_open(window: QWidget, folder: Path, chosen: Callable[[Path], object]) -> None:
    dialog = _file_dialog(window, "Open a demo or lecture", folder, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_to_save(context: Context, suggestion: Path, chosen: Callable[[Path], object]) -> None:
    def on_chosen(path: Path) -> None:
        if path.suffix.lower() == SUFFIX:  # the dialog has asked about this very name
            chosen(path)
        elif os.path.lexists(named := path.with_name(path.name + SUFFIX)):
            context.messages.warn(
                f"Not saved, because {named.name} exists. To replace it, choose it by its whole name."
            )
        else:
            chosen(named)

    dialog = _file_dialog(context.window, "Save", suggestion.parent, on_chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(SUFFIX)
    dialog.selectFile(suggestion.name)
    dialog.open()


def _file_dialog(window: QWidget, title: str, folder: Path, chosen: Callable[[Path], object]) -> QFileDialog:
    dialog = QFileDialog(window, title, str(folder), f"steplab demos (*{SUFFIX})")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    return dialog


def ask_before_closing(window: QWidget, path: Path | None, problem: str, save: Act, leave: Act) -> None:
    if path and not problem:
        text = f"{path.name} does not have your latest changes. Save them in it?"
        more = "If you don't, they are kept on this computer, and offered at the next start."
    else:
        text, more = "No copy of your unsaved work could be kept. Save it somewhere else?", problem
    box = QMessageBox(QMessageBox.Icon.NoIcon, "steplab", f"{text}\n\n{more}", parent=window)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    saving = box.addButton("Save", QMessageBox.ButtonRole.AcceptRole)
    acts = {saving: save, box.addButton("Close without saving", QMessageBox.ButtonRole.DestructiveRole): leave}
    box.setEscapeButton(box.addButton("Cancel", QMessageBox.ButtonRole.RejectRole))
    box.setDefaultButton(saving)
    box.finished.connect(lambda: acts.get(box.clickedButton(), lambda: None)())  # type: ignore[arg-type]
    box.open()


class TrustDialog(QDialog):
    """Shows all of a file's code. Enter and Esc both leave it unrun."""

    def __init__(self, window: QWidget, codes: Sequence[Code], run: Act, leave_out: Act) -> None:
        super().__init__(window)
        self.setWindowTitle("This file carries code")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = QPlainTextEdit("\n\n".join(_visible(f"# ─── {code.name} ───\n{code.text}") for code in codes))
        self.text.setReadOnly(True)
        self.text.setAccessibleName("The code")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.run = button("Run this code", lambda: self._answer(run))
        self.leave_out = button("Open with the built-in code", lambda: self._answer(leave_out))
        cancel = button("Cancel", self.reject)
        warning = label(
            "It is Python, and can do anything that you can on this computer, such as reading or deleting your "
            "files. Nothing has run yet. Run it only if you trust whoever made the file.",
            wrap=True,
        )
        buttons = row(self.run, None, self.leave_out, cancel)
        self.setLayout(
            column(label(self.windowTitle(), "title"), warning, self.text, buttons, margins=(16, 14, 16, 14))
        )
        cancel.setDefault(True)
        cancel.setFocus()
        self.resize(760, 540)

    def _answer(self, act: Act) -> None:
        self.accept()
        act()


def _visible(text: str) -> str:
    """Characters that could hide or reorder code are spelt out."""
    return "".join(map(_spelt_out, text))


def _spelt_out(character: str) -> str:
    if character.isprintable() or character in "\n\t":
        return character
    escaped = ascii(character)[1:-1]
    return f"{escaped}\n" if character == "\r" else escaped
