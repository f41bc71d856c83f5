"""The questions that opening, saving and closing ask. None of them blocks the event loop."""

import os
from collections.abc import Callable
from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QFileDialog, QWidget

from viz.files.demos import SUFFIX
from viz.window.context import Context
from viz.window.widgets.question import Act, ask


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
        more = "If you don't, they are kept on this computer, and are there at the next start."
    else:
        text, more = "Your work could not be kept on this computer. Save it all in a file?", problem
    ask(window, f"{text}\n\n{more}", ("Save", save), ("Close without saving", leave))


def ask_before_replacing(window: QWidget, reason: str, beside: Path, keep_both: Act, overwrite: Act) -> None:
    text = f"{reason}\n\nKeep both leaves it as it is, and saves yours as {beside.name}."
    ask(window, text, ("Keep both", keep_both), ("Replace it", overwrite))
