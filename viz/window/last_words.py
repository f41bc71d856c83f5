"""What a command would have printed, for when there is no console to print it on."""

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QApplication, QMessageBox

from resources import RESOURCES
from viz.canvas.style import Style


def show_last_words(text: str) -> None:
    _application = QApplication.instance() or QApplication(["steplab", "-style", "Fusion"])
    box = QMessageBox(QMessageBox.Icon.Warning, "steplab", text.strip().removeprefix("steplab: "))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setFont(Style().font(13))
    box.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    box.exec()
