"""The question that comes before running code that the user has neither typed nor agreed to."""

from collections.abc import Callable, Sequence

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from viz.canvas.fonts import code_font
from viz.engine.setup import Code
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label
from viz.window.widgets.layouts import column, row

Act = Callable[[], object]


class TrustDialog(QDialog):
    """Shows all of a file's code. Enter and Esc both leave it unrun."""

    def __init__(self, window: QWidget, codes: Sequence[Code], run: Act, leave_out: Act) -> None:
        super().__init__(window)
        self.setWindowTitle("This file carries code")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = QPlainTextEdit("\n\n".join(_visible(f"# ─── {code.name} ───\n{code.text}") for code in codes))
        self.text.setReadOnly(True)
        self.text.setAccessibleName("The code")
        self.text.setFont(code_font())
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
