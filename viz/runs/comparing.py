"""Compared runs on one plot, or side by side."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from viz.canvas.marks.curves import Curve
from viz.canvas.marks.shapes import Handle, Line, Marker
from viz.canvas.plot import Axis, Key, Mark, Plot
from viz.canvas.style import CLASS_SHAPES, MODEL, PAPER, RUN_INKS, TEXT


def run_keys(names: Sequence[str]) -> tuple[Key, ...]:
    return tuple(map(Key, names, RUN_INKS, CLASS_SHAPES, [name.split(", ")[0] for name in names]))


def overlaid(each: Sequence[Plot], names: Sequence[str]) -> Plot:
    marks = list(each[0].marks)
    first_model = next((place for place, mark in enumerate(marks) if mark.ink == MODEL), len(marks))
    marks[first_model:first_model] = [
        replace(_shaped(mark, run), ink=RUN_INKS[run], key=mark.key and f"{mark.key}{run}")
        for run, plot in enumerate(each[1:], 1)
        for mark in plot.marks
        if mark.ink == MODEL and not isinstance(mark, Handle)
    ]
    x, y = (
        axes[0]._replace(low=min(axis.low for axis in axes), high=max(axis.high for axis in axes))
        for axes in ([plot.x for plot in each], [plot.y for plot in each])
    )
    for run, plot in enumerate(each):
        if (at := _place_on_model(plot, x, y, (run + 1) / (len(each) + 1))) is not None:
            marks.append(run_tag(at, run, names, f"tag{run}"))
    return replace(each[0], marks=marks, x=x, y=y, legend=run_keys(names))


def _shaped(mark: Mark, run: int) -> Mark:
    return replace(mark, shape=CLASS_SHAPES[run]) if isinstance(mark, Marker) and mark.shape == "circle" else mark


def run_tag(at: ArrayLike, run: int, names: Sequence[str], key: str = "") -> Marker:
    """Compared runs differ in shape and letter, as well as in colour."""
    letter, rim = (names[run][0], TEXT) if len(names) > 1 else ("", PAPER)
    return Marker(at, 10, CLASS_SHAPES[run], letter, rim, ink=RUN_INKS[run], key=key)


@np.errstate(all="ignore")
def _place_on_model(plot: Plot, x: Axis, y: Axis, share: float) -> ArrayLike | None:
    """On a run's foremost mark: its point, or else so far along the part of its line or curve that is in view."""
    for mark in reversed([mark for mark in plot.marks if mark.ink == MODEL and mark.alpha == 1]):
        if isinstance(mark, Marker):
            places = np.asarray(mark.at).reshape(-1, 2)
        elif isinstance(mark, Curve):
            places = np.column_stack([mark.x, mark.y])
        elif isinstance(mark, Line) and mark.normal[1]:
            across = np.linspace(x.low, x.high, 200)
            places = np.column_stack([across, -(mark.offset + mark.normal[0] * across) / mark.normal[1]])
        else:
            continue
        places = places[((places >= (x.low, y.low)) & (places <= (x.high, y.high))).all(axis=1)]
        return places[int(share * len(places))] if len(places) else None
    return None


def side_by_side(plot: Plot, run: int, name: str, alone: bool) -> Plot:
    """The run's name takes the title's place. A lesson's one main plot needs no other, so it keeps its own note."""
    legend = Key(f"run {name[0]}", RUN_INKS[run], CLASS_SHAPES[run]), *plot.legend
    plot = replace(plot, title=name, note=plot.note if alone else plot.title, legend=legend)
    if not run:
        return plot
    marks = [mark for mark in plot.marks if not isinstance(mark, Handle)]
    gestures: dict[str, Any] = dict.fromkeys(("data", "on_point", "on_click", "on_double_click"))
    return replace(plot, key=f"{plot.key}{run}", marks=marks, hint="", **gestures)
