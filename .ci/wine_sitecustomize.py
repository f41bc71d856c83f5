"""Steps round what Wine 8 lacks. .ci/wine installs this in its Python; steplab itself knows nothing of Wine."""

import _winapi
import sys
from importlib.machinery import ExtensionFileLoader

del _winapi.CopyFile2  # shutil then copies in the ordinary way

_load = ExtensionFileLoader.exec_module


def _load_without_desktop_settings(loader, module):
    """Qt's Windows platform aborts when it asks for the theme service."""
    _load(loader, module)
    if module.__name__ in ("PyQt6.QtGui", "PyQt6.QtWidgets"):
        sys.modules["PyQt6.QtGui"].QGuiApplication.setDesktopSettingsAware(False)


ExtensionFileLoader.exec_module = _load_without_desktop_settings
