"""The landscape with the descent's path on it, and the height over time."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from algorithms.arrays import Floats
from algorithms.landscapes import Gradient, Noise, Update
from algorithms.optimisers import Direction
from viz.canvas.marks.ground import Compression
from viz.canvas.marks.shapes import Arrow, Marker
from viz.canvas.marks.terrain import Terrain, terrain
from viz.canvas.plot import Axis, Changes, Mark, Plot, spanning
from viz.canvas.style import CHANGE, TEXT, class_ink
from viz.engine.frame import Frame
from viz.kit.descent.steps import uphill
from viz.kit.plots.arrows import magnification_caption
from viz.kit.plots.descent_arrows import step_arrow, step_magnification
from viz.kit.plots.series import Scene, Series
from viz.kit.plots.surface import looking_at, surface_plot
from viz.lessons.landscapes.landscape import Landscape
from viz.lessons.landscapes.model import Landscapes

_ELEVATION = 48.0  # degrees: high enough to see into the dips
_MAP_INKS = tuple(map(class_ink, (3, 2, 0, 1, 7, 5, 8, 9, 4)))  # with no grey, which is for no minimum


def draw(frame: Frame[Landscapes]) -> Scene:
    land = frame.program.landscape
    best = (land.shown(land.lowest.value), _lowest_name(land)) if land.deepest and not land.is_steep else None
    return [_surface(frame), Series("error", "Height", symbol="f", best=best, log=land.is_steep)]


def _lowest_name(land: Landscape) -> str:
    return "lowest point" if land.is_known else "lowest found"


def _surface(frame: Frame[Landscapes]) -> Plot:
    lesson, land = frame.program, frame.program.landscape
    (left, right, bottom, top), (x, y) = land.region, lesson.origin.first
    across, up = _axis("x", left, right, x), _axis("y", bottom, top, y)

    def dragged(x: float, y: float) -> Changes:
        inside = np.clip([x, y], [across.low, up.low], [across.high, up.high])
        return dict(zip("xy", land.round_place(inside, digits=2), strict=True))

    plot = surface_plot(
        land.title,
        x=across,
        y=up,
        equal=True,
        contours=_ground(lesson),
        path=(frame.history["x"], frame.history["y"]),
        here=(lesson.weights(frame.now), "(x, y)"),
        best=(np.reshape(land.deepest, (-1, 3))[:, :2], _lowest_name(land) if land.deepest else ""),
        arrows=list(_arrows(frame)),
        drag=dragged,
        height="f",
        camera=looking_at((x, y), across, up)._replace(elevation=_ELEVATION),
    )
    (ground, *others), (*keys, step_key), local = plot.marks, plot.legend, _local_minima(land)
    legend = (*keys, *(key for mark in local for key in mark.legend()), step_key)
    return replace(plot, marks=[ground, *local, *others], legend=legend, square_floor=False)


def _axis(label: str, low: float, high: float, start: float) -> Axis:
    """It makes room for a start that was typed in."""
    return Axis(label, low, high) if low <= start <= high else spanning(label, min(low, start), max(high, start))


def _local_minima(land: Landscape) -> list[Mark]:
    places = [spot[:2] for spot in land.minima if spot not in land.deepest]
    return [Marker(places, size=8, shape="diamond", ink=TEXT, label="local minimum", shows="local")] if places else []


@lru_cache(maxsize=16)
def _terrain(land: Landscape) -> Terrain:
    left, right, bottom, top = land.region
    ground = terrain(land.f.value, Axis("x", left, right), Axis("y", bottom, top), land.f.text, land.compressed)
    return replace(ground, compression=Compression(*land.dips)) if land.dips else ground


def _ground(lesson: Landscapes) -> Terrain:
    land = lesson.landscape
    if not lesson.settings.map:
        return _terrain(land)
    inks = tuple(_MAP_INKS[number % len(_MAP_INKS)] for number in range(len(land.minima)))
    return _terrain(land).coloured(lesson.basins.at, inks, lesson.basins)


def _arrows(frame: Frame[Landscapes]) -> Iterator[Mark]:
    lesson, state, start = frame.program, frame.state, frame.program.weights(frame.start)
    if frame.outcome and frame.outcome.status == "diverged" and not lesson.code:
        yield from _into_the_gap(frame)
    if isinstance(state, Update):
        yield Arrow(start, state, ink=CHANGE)
    if not isinstance(state, Gradient | Noise | Direction):
        return
    eta, factor = lesson.descent.eta, _magnification(frame)
    yield from magnification_caption(factor, clear_of=start)
    if isinstance(state, Noise):
        tip = start - factor * eta * np.array(frame.latest(Gradient))
        yield Arrow(start, tip, text="exact step", width=1.5, ink=TEXT, alpha=0.75, gives_away="next step")
    name = {Gradient: "−η∇f", Noise: "noisy step", Direction: "−ηd"}[type(state)]
    tip = start - factor * eta * uphill(frame)
    yield step_arrow(start, tip, name, factor)


def _into_the_gap(frame: Frame[Landscapes]) -> Iterator[Mark]:
    """The step that could not be taken."""
    lesson, landing = frame.program, frame.program.following(frame.now)
    if np.isfinite(landing).all() and np.isnan(lesson.landscape.f.value(*landing)):
        yield Arrow(lesson.weights(frame.now), landing, text="the next step", width=1.8, ink=CHANGE, alpha=0.7)


def _magnification(frame: Frame[Landscapes]) -> float:
    land, noise = frame.program.landscape, frame.program.settings.noise

    def share(step: Floats) -> float:
        return float(np.hypot(*step)) / land.width

    return step_magnification(frame, lambda at: np.array(land.f.gradient(*at)), share, lambda at: noise / land.width)
