"""A question with a safe answer, a destructive one, and Cancel. It does not block the event loop."""

from collections.abc import Callable

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QMessageBox, QWidget

Act = Callable[[], object]


def ask(window: QWidget, text: str, safe: tuple[str, Act], destructive: tuple[str, Act]) -> None:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "steplab", text, parent=window)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    usual = box.addButton(safe[0], QMessageBox.ButtonRole.AcceptRole)
    acts = {usual: safe[1], box.addButton(destructive[0], QMessageBox.ButtonRole.DestructiveRole): destructive[1]}
    box.setEscapeButton(box.addButton("Cancel", QMessageBox.ButtonRole.RejectRole))
    box.setDefaultButton(usual)
    box.finished.connect(lambda: acts.get(box.clickedButton(), lambda: None)())  # type: ignore[arg-type]
    box.open()
