"""Starts Qt and the window."""

import os
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QEvent, QSettings, QStandardPaths, pyqtSignal
from PyQt6.QtGui import QFileOpenEvent
from PyQt6.QtWidgets import QApplication

from viz.canvas.fonts import WINDOWS_PLATFORM
from viz.window.main_window import MainWindow
from viz.window.playback.gil import keep_collections_short, switch_threads_often
from viz.window.preferences import Preferences

_MOST_SECONDS_UNSEEN = 0.1


class Application(QApplication):
    """macOS gives a double-clicked file as an event, where other systems give an argument."""

    file_given = pyqtSignal(Path)

    def event(self, event: QEvent | None) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_given.emit(Path(event.file()))
            return True
        return super().event(event)


def preferences() -> Preferences:
    usual = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "steplab", "steplab")
    return Preferences(Path(usual.fileName()))


def run_window(options: Namespace, begin: Callable[[MainWindow], None]) -> None:
    if sys.platform == "win32":
        os.environ.setdefault("QT_QPA_PLATFORM", WINDOWS_PLATFORM)
    # macOS sends each word of the command line as a file to open, unless Qt knows it for an argument.
    words = [word for word in sys.orig_argv[1:] if not word.startswith("-")]
    app = Application(["steplab", "-style", "Fusion", *words])  # quicker than setStyle, which wraps all of QStyle
    app.setApplicationName("steplab")
    switch_threads_often()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppDataLocation))
    window = MainWindow(preferences(), folder, options)
    # In place of pyqtgraph's hook, which prints and says nothing.
    sys.excepthook = lambda kind, error, trace: window.messages.report(error)
    threading.excepthook = lambda failure: window.player.failed.emit(failure.exc_value)
    window.take_place()
    keep_collections_short()
    begin(window)
    app.file_given.connect(
        lambda path: window.player.when_ready(partial(window.hooks.file_given.emit, path), kept=True)
    )
    window.player.wait_for_worker(_MOST_SECONDS_UNSEEN)  # so that a quick run is there at the first paint
    window.show()
    window.activateWindow()  # or, with no window manager, the keys would do nothing
    app.exec()
    window.preferences.sync()
