"""The theme, on Windows's own platform. Offscreen, the system has no fonts of its own to press on a widget."""

import subprocess
import sys

from tests.platforms import windows_only

_FAMILIES = """
from PyQt6.QtWidgets import QApplication, QListWidget, QMenu, QMenuBar, QMessageBox, QTableView
from viz.window import theme
app, widgets = QApplication(["steplab", "-style", "Fusion", "-platform", "windows"]), []
for dark in (False, True):
    theme.apply(dark)
    widgets += [kind() for kind in (QListWidget, QMenu, QMenuBar, QMessageBox, QTableView)]
    for widget in widgets:
        widget.ensurePolished()
        print(widget.font().family())
"""


@windows_only
def test_menus_lists_and_boxes_have_the_apps_font_in_both_themes():
    families = subprocess.run([sys.executable, "-c", _FAMILIES], capture_output=True, text=True, check=True).stdout
    assert families.splitlines() == ["Inter"] * 15
