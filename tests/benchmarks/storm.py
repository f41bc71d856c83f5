"""The longest pause of the window, under a seeded storm of keys and clicks in every lesson."""

import random
import sys
from time import perf_counter, thread_time
from typing import NamedTuple

from PyQt6.QtCore import QPoint, Qt, QTimer
from PyQt6.QtGui import QKeySequence
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QAbstractButton, QComboBox, QDialog, QLineEdit, QSlider

from tests.benchmarks.rig import APP, Rig, wait, wait_until
from viz.engine.setup import Setup, Synthetic
from viz.lessons.registry import LESSONS

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
TRANSPORT = ("Space", "Right", "Right", "Left", "Shift+Right", "Shift+Left", "Home", "End", "Ctrl+Right", "+", "-")
COMMANDS = (
    *("Ctrl+P", "Ctrl+P", "Ctrl+Shift+P", "Ctrl+Z", "Ctrl+Y", "Ctrl+D", "Ctrl+M", "Ctrl+0", "3", "J", "I", "Esc"),
    *("Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+4", "Ctrl+Shift+A", "Ctrl+T", "Ctrl+PgDown", "F2", "Tab"),
)
# Each is a key that leads somewhere, keys to press there, and the key that leads back.
VISITS = (
    ("F5", ("PgDown", "PgDown", "PgUp", "B", "P", "L", "O", "S", "F", "M", "C", "Q", "?", "Space"), "F5"),
    ("Ctrl+G", ("Alt+Right", "Alt+Right", "Alt+Left", "Right"), "Ctrl+G"),
    ("Ctrl+Shift+D", TRANSPORT, "Ctrl+Shift+D"),
    ("Ctrl+Shift+L", ("Tab", "Down"), "Esc"),
    ("F1", ("PgDown",), "Esc"),
    ("Shift+F1", ("PgDown",), "Esc"),
    ("Ctrl+K", ("Down",), "Ctrl+K"),
    ("Ctrl+E", ("Tab",), "Esc"),
)
TYPED = ("0", "1", "2", "7", "-1", "0.5", "1e-9", "1e30", "nan", "", "abc", "1, 2", "(0, 0), (1, 1)")
LARGE = {
    "perceptron": "overlapping",
    "gradient-descent": "noisy-line",
    "sgd": "noisy-line",
    "logistic-regression": "overlapping",
    "multiple-regression": "houses",
    "kmeans": "three-blobs",
    "mixture": "three-blobs",
    "pca": "tilted",
}
_SECONDS_BETWEEN_EVENTS = 0.012


class Pause(NamedTuple):
    seconds: float
    busy: float  # of that, the window's thread was working for so long
    after: str


class Pulse:
    """Notes the gaps between the turns of the event loop."""

    def __init__(self):
        self.pauses, self.doing = [], ""
        self._timer = QTimer()
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.beat)
        self._timer.start(2)
        self.skip()

    def skip(self):
        self._last = perf_counter(), thread_time()

    def beat(self):
        self.pauses.append(Pause(perf_counter() - self._last[0], thread_time() - self._last[1], self.doing))
        self.skip()


class Storm:
    """Its events go to the window as a whole, as the desktop's do, and it waits for no answer."""

    def __init__(self, window, pulse, seed):
        self.window, self.pulse, self.draw = window, pulse, random.Random(seed)
        self.events = 0
        self._usher = QTimer()  # some dialogs do not return until they are closed
        self._usher.timeout.connect(self._close_dialog)
        self._usher.start(300)

    def blow(self, moves):
        for _ in range(moves):
            self.draw.choice((self.play, self.play, self.command, self.click, self.pick, self.type, self.drag))()

    def visit(self, way_in, keys, way_out):
        self.press(way_in)
        for _ in range(4):
            self.press(self.draw.choice(keys))
        self.drag()
        self.press(way_out)

    def open_lesson(self, name):
        window = self.window
        window.modes.stop_presenting()
        if window.sidebar.isHidden():
            window.menus.actions["lessons"].trigger()
        self._rest("showing the lessons")
        lessons, item = window.sidebar.lessons, window.sidebar.items[name]
        lessons.scrollToItem(item)
        for _ in range(5):  # a dialog or a list may be in the way
            self._click(lessons.viewport(), lessons.visualItemRect(item).center(), f"opening {name}")
            wait_until(lambda: not window.player.loading)
            if window.session.setups and window.session.setups[0].lesson == name:
                return
            self.press("Esc")

    def play(self):
        self.press(self.draw.choice(TRANSPORT))

    def command(self):
        self.press(self.draw.choice(COMMANDS))

    def press(self, key):
        combination = QKeySequence(key)[0]
        self.pulse.doing = key
        QTest.keyClick(self._front().windowHandle(), combination.key(), combination.keyboardModifiers())
        self._rest(key)

    def click(self):
        if found := self._any(QAbstractButton):
            self._click(found, found.rect().center(), f"a click on {found.text() or found.accessibleName()}")

    def pick(self):
        if (found := self._any(QComboBox)) is not None:
            self._click(found, found.rect().center(), f"opening {found.accessibleName()}")
            for _ in range(self.draw.randrange(1, 4)):
                self.press(self.draw.choice(("Down", "Down", "Up")))
            self.press("Return")

    def type(self):
        if found := self._any(QLineEdit):
            self._click(found, found.rect().center(), f"a click in {found.accessibleName()}")
            found.selectAll()
            QTest.keyClick(found, Qt.Key.Key_Delete)
            QTest.keyClicks(found, self.draw.choice(TYPED))
            self.press("Return")

    def drag(self):
        plots = [canvas for canvas in self.window.stage.canvases.values() if canvas.isVisible()]
        if (found := self.draw.choice([*plots, self._any(QSlider)])) is None:
            return
        start = self._place_in(found)
        if found in plots and (handles := [mark.at for mark in found.plot.marks if hasattr(mark, "drag")]):
            pixel = found.view().pixels(self.draw.choice(handles))[0]
            start = QPoint(*pixel.clip(0, (found.width(), found.height())).astype(int).tolist())
        top, doing = found.window(), f"a drag on {found.accessibleName()}"
        places = [found.mapTo(top, place) for place in (start, self._place_in(found), self._place_in(found))]
        self.pulse.doing = doing
        QTest.mousePress(top.windowHandle(), LEFT, PLAIN, places[0])
        for place in places[1:]:
            self._rest(doing)
            QTest.mouseMove(top.windowHandle(), place)
        self._rest(doing)
        QTest.mouseRelease(top.windowHandle(), LEFT, PLAIN, places[-1])
        self._rest(doing)

    def _click(self, widget, place, doing):
        self.pulse.doing = doing
        QTest.mouseClick(widget.window().windowHandle(), LEFT, PLAIN, widget.mapTo(widget.window(), place))
        self._rest(doing)

    def _rest(self, doing):
        self.events += 1
        self.pulse.doing = doing
        wait(0)
        wait(_SECONDS_BETWEEN_EVENTS)

    def _front(self):
        return APP.activePopupWidget() or APP.activeModalWidget() or self.window

    def _any(self, kind):
        found = [each for each in self.window.findChildren(kind) if each.isVisible() and each.isEnabled()]
        found = [each for each in found if each.window() is self.window]
        return self.draw.choice(found) if found else None

    def _place_in(self, widget):
        return QPoint(self.draw.randrange(max(widget.width(), 1)), self.draw.randrange(max(widget.height(), 1)))

    def _close_dialog(self):
        for dialog in APP.topLevelWidgets():
            if isinstance(dialog, QDialog) and dialog.isVisible():
                dialog.reject()
                self.window.activateWindow()


def on_usual_data(storm, moves):
    for number, lesson in enumerate(LESSONS):
        storm.open_lesson(lesson)
        storm.blow(moves)
        storm.visit(*VISITS[number % len(VISITS)])


def on_a_million_points(storm, moves):
    for number, (lesson, data) in enumerate(LARGE.items()):
        storm.window.session.open([Setup(lesson, Synthetic(data, 10**6, 1.0, 77))])
        storm.pulse.doing = "opening a million points"
        wait_until(lambda: not storm.window.player.loading)
        storm.blow(moves)
        storm.visit(*VISITS[number % len(VISITS)])


def measure():
    rig, faults = Rig(), []
    rig.player.failed.disconnect()  # the storm types what must be refused
    rig.player.failed.connect(rig.window.session.refused)
    sys.excepthook = lambda kind, error, trace: faults.append(error)
    pulse = Pulse()
    storm, rows = Storm(rig.window, pulse, seed=77), []
    for data, rage, moves in (("usual data", on_usual_data, 10), ("1M points", on_a_million_points, 8)):
        pulse.pauses, storm.events = [], 0
        rage(storm, moves)
        worst = max(pulse.pauses)
        measured = f"{1000 * worst.seconds:.0f} ms, after {worst.after}, in {storm.events} events"
        rows.append((f"The worst pause in a storm of keys and clicks, {data}", "200 ms", measured))
    rig.window.hooks.close_guards.clear()
    rig.window.close()
    assert not faults, faults
    return rows
