import sys
import threading
from contextlib import contextmanager

import pytest
from PyQt6.QtCore import QSettings, QStandardPaths

from tests.window.driver import Driver
from viz.window.main_window import MainWindow
from viz.window.playback.gil import switch_threads_often
from viz.window.playback.worker import Worker


@pytest.fixture
def open_window(qtbot, tmp_path, monkeypatch):
    """Opens windows that share one set of preferences, and checks that they leave no thread behind."""
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda kind: str(tmp_path / "steplab"))
    windows, interval = [], sys.getswitchinterval()
    switch_threads_often()

    def opened(options=None):
        window = MainWindow(QSettings(str(tmp_path / "preferences.ini"), QSettings.Format.IniFormat), options)
        qtbot.addWidget(window, before_close_func=lambda window: window.hooks.close_guards.clear())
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


@pytest.fixture
def held_back(monkeypatch):
    """Within it, the worker answers no load and no move. It gives an event, set once the worker has one in hand."""

    @contextmanager
    def held():
        in_hand, released, serve = threading.Event(), threading.Event(), Worker._serve

        def serve_later(*arguments):
            in_hand.set()
            released.wait(30)
            serve(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(Worker, "_serve", serve_later)
            try:
                yield in_hand
            finally:
                released.set()

    return held
