import sys
import threading
from contextlib import contextmanager

import pyqtgraph as pg
import pytest

from tests.waiting import until
from tests.window.driver import Driver, resume_painting
from viz.cli import main
from viz.commands import open as command
from viz.lessons.registry import LESSONS
from viz.student import process
from viz.window import app
from viz.window.main_window import MainWindow
from viz.window.playback import worker
from viz.window.playback.gil import switch_threads_often
from viz.window.playback.worker import Worker
from viz.window.preferences import Preferences

pg.setConfigOption("mouseRateLimit", 0)  # or it would ignore a move within 10 ms of the last


@pytest.fixture
def painting():
    """Whether windows paint after every action. Tests that are not about what is drawn can do with once, at the end."""
    return True


@pytest.fixture
def no_run_ahead(monkeypatch):
    """The worker does only what it is asked, in place of 1.5 s more after each load."""
    monkeypatch.setattr(worker, "RUN_AHEAD_SECONDS", 0)


def before_closing(window):
    window.hooks.close_guards.clear()
    if not window.updatesEnabled():
        window.setUpdatesEnabled(True)
        window.repaint()


@pytest.fixture
def open_window(qtbot, tmp_path, monkeypatch, painting):
    """Opens windows that share one computer's preferences and work, and checks that they leave no thread behind."""
    windows, interval = [], sys.getswitchinterval()
    switch_threads_often()
    monkeypatch.setattr(process, "keep_one_ready", lambda: None)  # a child that is started and never used

    def opened(options=None, computer="steplab", newcomer=False):
        preferences = Preferences(tmp_path / f"{computer}.ini")
        for lesson in () if newcomer else LESSONS:
            preferences.setValue(f"guide/offered/{lesson}", True)
        window = MainWindow(preferences, tmp_path / computer, options)
        qtbot.addWidget(window, before_close_func=before_closing)
        window.resize(1440, 860)
        window.setUpdatesEnabled(False)  # it is still empty
        window.show()
        window.activateWindow()
        until(window.isActiveWindow)
        resume_painting(window, painting)
        windows.append(window)
        return Driver(qtbot, window)

    yield opened
    sys.setswitchinterval(interval)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("steplab")]


@pytest.fixture
def start(open_window, monkeypatch):
    """Runs `steplab open` with these arguments."""
    monkeypatch.setattr(command, "require_qt", lambda: None)

    def started(*arguments, computer="steplab", wait=True):
        opened = []

        def run_window(options, begin):
            opened.append(open_window(options, computer))
            begin(opened[0].window)

        monkeypatch.setattr(app, "run_window", run_window)
        assert main(["open", *map(str, arguments)]) == 0
        if wait:
            opened[0].until(lambda: opened[0].window.session.setups)
            opened[0].settle()
        return opened[0]

    return started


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
