"""From a key or a click, during play at full speed, to the paint that shows its effect; and the cost of a pause."""

import random
import threading
from time import perf_counter, process_time, sleep

import numpy as np
from PyQt6.QtCore import QObject, Qt, pyqtSignal
from PyQt6.QtTest import QTest

from tests.benchmarks.rig import CORE, Paints, Rig, long_run, wait, wait_until


class Finger(QObject):
    """Presses from another thread, so that time spent waiting for the window counts."""

    pressed = pyqtSignal()

    def press_soon(self):
        def press():
            sleep(random.uniform(0.03, 0.06))
            self.when = perf_counter()
            self.pressed.emit()

        threading.Thread(target=press).start()


def delays(rig, count=26):
    """Left must seek and paint the step before; a click on Pause must repaint the button."""
    button, finger, times = rig.window.transport.play, Finger(), []
    button_paints = Paints(button)

    def delay(key):
        answered = []

        def act():
            if key:
                QTest.keyClick(rig.window, Qt.Key.Key_Left)
                step = rig.player.snapshot.frame.step
                wait_until(lambda: rig.player.snapshot.frame.step != step or rig.player.ready)
                answered.append(rig.moved_at)
            else:
                answered.append(perf_counter())
                QTest.mouseClick(button, Qt.MouseButton.LeftButton)

        rig.race()
        finger.pressed.connect(act)
        finger.press_soon()
        paints = (rig.paints if key else button_paints).times
        wait_until(lambda: answered and paints and paints[-1] >= answered[0])
        finger.pressed.disconnect(act)
        return next(time for time in paints if time >= answered[0]) - finger.when

    times += [delay(key=bool(turn % 2)) for turn in range(count)]
    return times


def measure():
    rig, times = Rig(), []
    rig.player.moved.connect(lambda: setattr(rig, "moved_at", perf_counter()))
    for lesson in CORE:
        for n in (10_000, 1_000_000):
            rig.open(long_run(lesson, n))
            wait(0.5)
            times += delays(rig)
    median, worst = 1000 * np.percentile(times, [50, 99])
    rig.open(long_run("sgd", 1_000_000))
    wait(3)
    began, repaints = process_time(), rig.frame_rate(2) * 2
    idle = f"{repaints:.0f} repaints in 2 s, {50 * (process_time() - began):.1f}% of a core"
    rig.window.close()
    return [
        (
            f"Key or click to paint, at full speed ({len(times)} tries)",
            "p99 under 50 ms",
            f"p99 {worst:.0f} ms, median {median:.0f} ms",
        ),
        ("Paused", "No repaints, CPU near zero", idle),
    ]
