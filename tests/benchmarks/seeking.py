"""Seeking in a run of a million steps, up to the paint, and dragging the scrub bar through it."""

import math
import random
from dataclasses import replace
from time import perf_counter

from PyQt6.QtCore import Qt, QTimer

from tests.benchmarks.rig import Rig, long_run, wait_until

ITERATIONS = {"perceptron": 450_000, "sgd": 334_000}


def seek(rig, step):
    began = perf_counter()
    rig.player.scrub_to(step)
    wait_until(lambda: rig.player.snapshot.frame.step == step)
    rig.window.repaint()
    return perf_counter() - began


def dragging(rig, steps):
    def move():
        rig.window.transport.scrub.setSliderPosition(round(steps * (1 + math.sin(3 * perf_counter())) / 2))

    timer = QTimer(timeout=move, timerType=Qt.TimerType.PreciseTimer)
    rig.window.transport.scrub.setSliderDown(True)
    timer.start(16)
    rate = rig.frame_rate()
    timer.stop()
    rig.window.transport.scrub.setSliderDown(False)
    return rate


def measure():
    rig, rows = Rig(), []
    for lesson, limit in ITERATIONS.items():
        rig.open(replace(long_run(lesson, 10_000), settings={"limit": limit}))
        rig.race(looping=False)
        wait_until(lambda: rig.player.snapshot.ended)
        steps = rig.player.snapshot.extent.steps
        slowest = max(seek(rig, step) for step in random.Random(77).sample(range(steps), 100))
        measured = f"slowest of 100: {1000 * slowest:.0f} ms; dragging: {dragging(rig, steps):.0f} fps"
        rows.append((f"Seek in {steps / 1e6:.1f}M steps of {lesson}, with paint", "Under 100 ms", measured))
    rig.window.close()
    return rows
