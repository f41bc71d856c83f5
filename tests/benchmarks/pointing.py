"""Painted frames a second in Present, while a run plays at full speed and a tool circles over the pen's marks."""

import math
from time import perf_counter

from PyQt6.QtCore import QPoint, Qt, QTimer
from PyQt6.QtTest import QTest

from tests.benchmarks.rig import Rig, long_run, wait


def on_circle(rig, angle, radius):
    middle = rig.canvas.mapTo(rig.window, rig.canvas.rect().center())
    return middle + QPoint(round(radius * math.cos(angle)), round(radius * math.sin(angle)))


def circling(rig, key):
    """The button is held down, so the pen draws one long stroke."""
    screen, timer = rig.window.windowHandle(), QTimer()
    QTest.keyClick(rig.window.stage, key)
    QTest.mousePress(screen, Qt.MouseButton.LeftButton, pos=on_circle(rig, 5 * perf_counter(), 100))
    timer.timeout.connect(lambda: QTest.mouseMove(screen, on_circle(rig, 5 * perf_counter(), 100)))
    timer.start(8)
    rate = rig.frame_rate()
    timer.stop()
    QTest.mouseRelease(screen, Qt.MouseButton.LeftButton, pos=on_circle(rig, 5 * perf_counter(), 100))
    return rate


def measure():
    rig = Rig()
    rig.open(long_run("sgd", 100))
    rig.window.menus.actions["present"].trigger()
    rig.window.setGeometry(0, 0, 1280, 720)
    rig.race()
    wait(0.7)
    rates = rig.frame_rate(), *(circling(rig, key) for key in "plo")
    rig.window.close()
    return [("Presenting (no tool / pen / laser / spotlight)", "58 fps", " / ".join(f"{rate:.0f}" for rate in rates))]
