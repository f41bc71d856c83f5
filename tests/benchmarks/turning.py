"""Painted frames a second, while a run plays at full speed and the pointer turns its surface."""

from tests.benchmarks.frames import while_moving
from tests.benchmarks.rig import Paints, Rig, long_run, wait


def rates(rig, lesson):
    rig.open(long_run(lesson, 100))
    rig.canvas = rig.window.stage.canvases["surface"]
    rig.paints = Paints(rig.canvas.viewport())
    rig.window.stage.cameras.set({"surface": None})
    rig.race()
    wait(0.7)
    return rig.frame_rate(), while_moving(rig, zooming=False)


def measure():
    rig, rows = Rig(), []
    ratio = round(rig.window.devicePixelRatioF())
    where = "" if ratio == 1 else f", pixel ratio {ratio}"
    for lesson in ("gradient-descent", "sgd"):
        still, turning = rates(rig, lesson)
        rows.append((f"{lesson} in 3-D (still / turning){where}", "58 fps", f"{still:.0f} / {turning:.0f}"))
    rig.window.close()
    return rows
