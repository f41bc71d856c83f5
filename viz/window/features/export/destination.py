"""Asking where an export goes."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from PyQt6.QtCore import QDir, QSettings, Qt
from PyQt6.QtWidgets import QFileDialog, QMessageBox, QWidget


def ask_where(
    parent: QWidget, remembered: QSettings, what: str, name: str, kinds: Mapping[str, str],
    chosen: Callable[[Path], object],
) -> None:  # fmt: skip
    """`kinds` maps suffixes to descriptions. `chosen` gets a path that is free, or that the user agreed to replace."""
    filters = {suffix: f"{kind} (*.{suffix})" for suffix, kind in kinds.items()}
    usual = remembered.value(f"export/{what}", "", str)
    usual = usual if usual in kinds else next(iter(kinds))
    folder = remembered.value("export/folder", "", str)
    dialog = QFileDialog(parent, f"Export {what}", folder if QDir(folder).exists() else "")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(filters.values())
    dialog.selectNameFilter(filters[usual])
    dialog.selectFile(f"{name}.{usual}")

    def settle(path: Path) -> None:
        remembered.setValue("export/folder", str(path.parent))
        remembered.setValue(f"export/{what}", path.suffix[1:].lower())
        chosen(path)

    def on_selected(typed: str) -> None:
        path = Path(typed)
        if path.suffix[1:].lower() in kinds:  # the dialog has asked about this very name
            settle(path)
            return
        suffix = next((suffix for suffix, text in filters.items() if text == dialog.selectedNameFilter()), usual)
        path = path.with_name(f"{path.name.rstrip('.')}.{suffix}")
        if_free_or_agreed(parent, path, lambda: settle(path))

    dialog.fileSelected.connect(on_selected)
    dialog.open()


def if_free_or_agreed(parent: QWidget, path: Path, write: Callable[[], None]) -> None:
    if not os.path.lexists(path):
        write()
        return
    box = QMessageBox(QMessageBox.Icon.Warning, "Export", f"{path.name} already exists. Replace it?", parent=parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    agree = box.addButton("Replace", QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.buttonClicked.connect(lambda clicked: write() if clicked is agree else None)
    box.open()
