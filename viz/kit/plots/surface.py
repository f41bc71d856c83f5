"""The plot of a loss over two weights, with a descent's path on it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from algorithms.arrays import Floats
from viz.canvas.marks.curves import Trail
from viz.canvas.marks.ground import Ground, Tangent
from viz.canvas.marks.shapes import Handle, Marker
from viz.canvas.plot import Axis, Camera, Changes, Legend, Mark, Place, Plot
from viz.canvas.style import BEST, CHANGE
from viz.engine.numbers import vector

_ELEVATION, _ASKEW = 42.0, 14.0  # degrees


def looking_at(start: Place, x: Axis, y: Axis) -> Camera:
    """From the corner opposite the start, and a little to one side, so that the path comes down the far slope."""
    across, up = (place - (axis.low + axis.high) / 2 for place, axis in zip(start, (x, y), strict=True))
    corner = math.degrees(math.atan2(math.copysign(1, across), math.copysign(1, up)))
    return Camera(corner + _ASKEW, _ELEVATION)


def surface_plot(
    title: str,
    *,
    x: Axis,
    y: Axis,
    equal: bool,
    contours: Ground,
    path: tuple[Floats, Floats],
    here: tuple[Floats, str],
    best: tuple[Place, str],
    arrows: Sequence[Mark],
    drag: Callable[[float, float], Changes],
    height: str = "loss",
    camera: Camera | None = None,
) -> Plot:
    """`here` and `best` are places, each with its name in the legend. `contours` is a `Bowl`, or any `terrain`.

    The user can tilt it into 3-D, where `height` names the upright axis and `camera` is the first view. Any `Trail`,
    `Marker`, `Arrow`, `Text` or `Handle` on it then lies on the surface.
    """
    at, name = here
    marks = [
        replace(contours, shows="contours"),
        Tangent(at, ink=CHANGE, key="tangent", shows="tangent"),
        Trail(*path, head=at, alpha=0.7, key="path"),
        Marker(best[0], size=12, shape="bullseye", ink=BEST, label=best[1], shows="best"),
        Legend(ink=CHANGE, label="step", hidden=not arrows),
        *arrows,
        Marker(at, size=14, key="here", label=name, rank=-1),
        Handle(at, drag),
    ]
    return Plot(
        "surface",
        title,
        x=x,
        y=y,
        z=Axis(height, 0, 1),
        camera=camera or Camera(),
        marks=marks,
        note=vector(at),
        equal=equal,
        lead=True,
        overlay=True,
        hint="Drag the blue point.",
    )
