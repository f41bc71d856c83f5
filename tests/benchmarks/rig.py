"""A real window for the benchmarks, and the long runs that they play in it."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from PyQt6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PyQt6.QtWidgets import QApplication

from algorithms.draws import stream
from viz.engine.dataset import Dataset
from viz.engine.setup import Setup, Synthetic
from viz.runs.presets import preset_named
from viz.runs.setups import with_values
from viz.window.app import preferences
from viz.window.main_window import MainWindow
from viz.window.playback.gil import keep_collections_short, switch_threads_often
from viz.window.playback.player import FLAT_OUT

CORE = ("perceptron", "gradient-descent", "sgd", "kmeans")
APP = QApplication.instance() or QApplication(["benchmark"])


def long_run(lesson, n):
    """A run that keeps changing for as long as it is timed. Seed 77 was not used in tuning."""
    endless = {"limit": 10**9}
    if lesson == "perceptron":
        return Setup(lesson, Synthetic("overlapping", n, 1.0, 77), endless)
    if lesson == "gradient-descent":
        return Setup(lesson, Synthetic("noisy-line", n, 0.5, 77), endless | {"eta": 1e-3 / n if n > 1e5 else 1e-6 / n})
    if lesson == "sgd":
        return Setup(lesson, Synthetic("noisy-line", n, 0.5, 77), endless)
    if lesson == "kmeans":
        return Setup(lesson, Synthetic("rings", n, 0.3, 77))
    if lesson == "multiple-regression":
        return with_values(Setup(lesson, Synthetic("houses", 100, 1.0, 77), endless | {"eta": 1e-8}), n)
    if lesson == "mixture":
        return with_values(Setup(lesson, Synthetic("overlapping", 100, 1.0, 77), endless | {"k": 3}), n)
    if lesson == "logistic-regression":
        return with_values(Setup(lesson, Synthetic("overlapping", 100, 1.0, 77), endless | {"eta": 0.001}), n)
    return with_values(preset_named(lesson).setups[0], n)


def one_blob(k):
    """k-means on a million points with no clusters in them, so that many change sides at every iteration."""
    return Setup("kmeans", Dataset("One round blob", ("x", "y"), stream(77).standard_normal((10**6, 2))), {"k": k})


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), Qt.TimerType.PreciseTimer, loop.quit)
    loop.exec()


def wait_until(condition, seconds=120):
    deadline = perf_counter() + seconds
    while not condition():
        assert perf_counter() < deadline
        wait(0.001)


class Paints(QObject):
    """The times at which a widget is painted."""

    def __init__(self, widget):
        super().__init__()
        self.times, self.began = [], perf_counter()
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.times.append(perf_counter())
        return False


class Rig:
    def __init__(self):
        switch_threads_often()
        self._folder = TemporaryDirectory()
        self.window = MainWindow(preferences(), Path(self._folder.name))
        self.window.resize(1440, 860)
        self.window.show()
        self.window.activateWindow()
        keep_collections_short()
        self.player, self.looping = self.window.player, False
        self.player.playing_changed.connect(self._again, Qt.ConnectionType.QueuedConnection)
        self.player.failed.connect(lambda error: sys.exit(repr(error)))

    def open(self, setup):
        self.looping = False
        self.window.session.open([setup])
        wait_until(lambda: self.player.ready)
        self.canvas = next(canvas for canvas in self.window.stage.canvases.values() if not canvas.plot.small)
        self.paints = Paints(self.canvas.viewport())

    def race(self, looping=True):
        """While looping, a run that ends is followed at once by one with the next seed."""
        self.looping = looping
        self.player.set_speed(FLAT_OUT)
        self.player.play()

    def frame_rate(self, seconds=2.0):
        first, began = len(self.paints.times), perf_counter()
        wait(seconds)
        return (len(self.paints.times) - first) / (perf_counter() - began)

    def _again(self):
        if self.looping and not self.player.playing and self.player.snapshot.ended:
            self.window.session.reseed(self.window.session.setups[0].seed + 1)
            self.player.play()
