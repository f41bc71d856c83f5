"""Painted frames a second, for the whole window at full speed."""

import math
from time import perf_counter

from PyQt6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PyQt6.QtGui import QMouseEvent, QWheelEvent

from tests.benchmarks.rig import APP, CORE, Paints, Rig, long_run, one_blob, wait
from viz.engine.setup import Setup, Synthetic

# The middle button pans as the left does, but never grabs a line.
MIDDLE, NONE, PLAIN = Qt.MouseButton.MiddleButton, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
LEFT = Qt.MouseButton.LeftButton
SIZES = (100, 10_000, 1_000_000)
OTHERS = {
    "inner-product": ({},),
    "moments": ({},),
    "gaussian": ({}, {"n": 10**6}),
    "landscapes": ({"noise": 1, "limit": 10**9}, {"noise": 1, "limit": 10**9, "map": True}),
    "multiple-regression": ({}, {"n": 10**6}, {"n": 10**6, "batch_size": 10}),
    "basis-regression": ({"solver": "sgd", "limit": 10**9}, {"solver": "sgd", "n": 10**6}),
    "cross-validation": ({"n": 1000, "folds": 1000, "degree": 15}, {"n": 10**6, "folds": 10}),
    "logistic-regression": ({}, {"n": 10**6, "batch_size": 32}, {"n": 10**6}),
    "mixture": ({}, {"n": 10**5}),
    "pca": ({}, {"n": 10**6}),
    "factor-analysis": ({}, {"n": 10**6}),
    "bayes-rule": ({}, {"likelihood": [0.3 + 0.002 * state for state in range(200)], "times": 1000}),
    "bayes-filter": ({}, {"rows": 100, "columns": 100}),
}


def mouse(viewport, kind, at, button, buttons):
    APP.sendEvent(viewport, QMouseEvent(kind, at, viewport.mapToGlobal(at), button, buttons, PLAIN))


def while_moving(rig, zooming):
    """The frame rate while the pointer drags the main plot round, or the wheel turns, 60 times a second."""
    viewport = rig.canvas.viewport()
    start = rig.canvas.view().area.topLeft() + QPointF(70, 70)

    def move():
        phase = 4 * perf_counter()
        if zooming:
            turn, at = QPoint(0, round(math.copysign(15, math.sin(phase)))), rig.canvas.view().area.center()
            wheel = QWheelEvent(at, viewport.mapToGlobal(at), QPoint(), turn, NONE, PLAIN, Qt.ScrollPhase(0), False)
            APP.sendEvent(viewport, wheel)
        else:
            mouse(viewport, QEvent.Type.MouseMove, start + 50 * QPointF(math.cos(phase), math.sin(phase)), NONE, MIDDLE)

    timer = QTimer(timeout=move, timerType=Qt.TimerType.PreciseTimer)
    if not zooming:
        mouse(viewport, QEvent.Type.MouseButtonPress, start, MIDDLE, MIDDLE)
    timer.start(16)
    # The gesture's own repaints do not count, unless there are as many new steps.
    steps, moves, began = [], [], perf_counter()
    counting = rig.player.moved.connect(lambda: steps.append(None))
    watching = rig.window.stage.view_moved.connect(lambda: moves.append(None))
    rate = min(rig.frame_rate(1.5), len(steps) / (perf_counter() - began))
    rig.player.moved.disconnect(counting)
    rig.window.stage.view_moved.disconnect(watching)
    timer.stop()
    mouse(viewport, QEvent.Type.MouseButtonRelease, start, MIDDLE, NONE)
    assert len(moves) > 20, "the gesture should have kept the view moving"
    rig.canvas.reset_view()
    return rate


def while_dragging_the_rate(rig, setup):
    """New paths ahead that are painted each second, while η is swept to and fro through its mark."""
    rig.open(setup)
    slider, paths = rig.window.strip.rows["eta"].slider, []
    paints = Paints(rig.window.stage.canvases["surface"].viewport())
    rig.window.session.foreseen.connect(paths.append)
    timer = QTimer(timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: slider.setSliderPosition(round(700 + 220 * math.sin(3 * perf_counter()))))
    slider.setSliderDown(True)
    timer.start(16)
    wait(2)
    timer.stop()
    slider.setSliderDown(False)
    assert all(paths)
    return min(len(paths), len(paints.times)) / (perf_counter() - paints.began)


def while_dragging_the_start(rig, setup):
    """The same, while the start is dragged round in a circle."""
    rig.open(setup)
    canvas, paths, now = rig.window.stage.canvases["surface"], [], rig.player.snapshot.frame.now
    viewport, start = canvas.viewport(), QPointF(*canvas.view().pixels((now.m, now.c))[0])
    paints = Paints(viewport)
    rig.window.session.foreseen.connect(paths.append)

    def move():
        phase = 4 * perf_counter()
        mouse(viewport, QEvent.Type.MouseMove, start + 30 * QPointF(math.cos(phase), math.sin(phase)), NONE, LEFT)

    timer = QTimer(timeout=move, timerType=Qt.TimerType.PreciseTimer)
    mouse(viewport, QEvent.Type.MouseButtonPress, start, LEFT, LEFT)
    timer.start(16)
    wait(2)
    timer.stop()
    mouse(viewport, QEvent.Type.MouseButtonRelease, start, LEFT, NONE)
    assert paths and all(paths)
    return min(len(paths), len(paints.times)) / (perf_counter() - paints.began)


def path_ahead_rates(rig, tilted):
    setup, found = Setup("gradient-descent", Synthetic("offset-line", 100, 0.5, 77), {"standardise": False}), []
    for drag in (while_dragging_the_rate, while_dragging_the_start):
        rig.open(setup)
        rig.window.stage.cameras.set({"surface": None} if tilted else {})
        wait(0.5)
        found.append(drag(rig, setup))
    return found


def rates(rig, setup, moving):
    rig.open(setup)
    rig.race()
    wait(0.7)
    return [rig.frame_rate(), *(while_moving(rig, zooming) for zooming in (False, True) if moving)]


def measure():
    rig, rows = Rig(), []
    ratio = round(rig.window.devicePixelRatioF())
    target, where = ("58 fps", "") if ratio == 1 else ("50 fps", f", pixel ratio {ratio}")
    for lesson in CORE:
        each = [rates(rig, long_run(lesson, n), moving=True) for n in SIZES]
        text = "; ".join(" / ".join(f"{rate:.0f}" for rate in three) for three in each)
        rows.append((f"{lesson} at 100; 10k; 1M points (still / panning / zooming){where}", target, text))
    text = "; ".join(f"{rates(rig, one_blob(k), moving=False)[0]:.0f}" for k in (8, 12))
    rows.append((f"kmeans on 1M points from one round blob, k = 8; 12{where}", target, text))
    for lesson, sizes in OTHERS.items() if ratio == 1 else ():
        text = "; ".join(f"{rates(rig, long_run(lesson, values), moving=False)[0]:.0f}" for values in sizes)
        rows.append((f"{lesson}, small{'; large' * (len(sizes) > 1)}", target, text))
    for lesson in ("gradient-descent", "sgd"):
        setups = [Setup(lesson, Synthetic("offset-line", n, 0.5, 77), {"standardise": False}) for n in SIZES]
        text = "; ".join(f"{while_dragging_the_rate(rig, setup):.0f}" for setup in setups)
        rows.append((f"{lesson}'s path ahead while η is dragged, at 100; 10k; 1M points{where}", target, text))
    text = "; ".join("{:.0f} / {:.0f}".format(*path_ahead_rates(rig, tilted)) for tilted in (False, True))
    rows.append((f"The path ahead, flat; tilted (dragging η / the start){where}", target, text))
    rig.window.close()
    return rows
