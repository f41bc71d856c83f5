import sys
import threading

import pytest
from PyQt6.QtCore import QSettings, QStandardPaths

from tests.window.driver import Driver
from viz.window.app import SWITCH_INTERVAL
from viz.window.main_window import MainWindow


@pytest.fixture
def open_window(qtbot, tmp_path, monkeypatch):
    """Opens windows that share one set of preferences, and checks that they leave no thread behind."""
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda kind: str(tmp_path / "steplab"))
    windows, interval = [], sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_INTERVAL)

    def opened(options=None):
        window = MainWindow(QSettings(str(tmp_path / "preferences.ini"), QSettings.Format.IniFormat), options)
        qtbot.addWidget(window, before_close_func=lambda window: window.close_guards.clear())
        window.resize(1440, 860)
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        windows.append(window)
        return Driver(qtbot, window)

    yield opened
    sys.setswitchinterval(interval)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("steplab")]


@pytest.fixture
def ui(open_window):
    """A window on gradient descent's first preset."""
    driver = open_window()
    driver.choose_lesson("gradient-descent")
    return driver
