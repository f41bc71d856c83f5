"""Compared runs on one plot, or side by side."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Floats
from viz.canvas.marks.curves import Curve, Trail
from viz.canvas.marks.points import CROWD, data_points
from viz.canvas.marks.shapes import Handle, Line, Marker
from viz.canvas.plot import Axis, Key, Mark, Plot
from viz.canvas.style import CLASS_SHAPES, MODEL, RUN_INKS, TEXT
from viz.engine.frame import Frame
from viz.runs.naming import LETTERS, brief_names

_RUNAWAY = 2  # times the error that it began with
_TAG_LEEWAY = 0.06  # of a line's length, each way


class Run(NamedTuple):
    """A compared run. Its colour and shape go with its letter, and its place is among the frames."""

    place: int
    name: str
    brief: str

    @property
    def letter(self) -> str:
        return self.name[:1]

    @property
    def ink(self) -> str:
        return RUN_INKS[LETTERS.index(self.letter)]

    @property
    def shape(self) -> str:
        return CLASS_SHAPES[LETTERS.index(self.letter)]

    def key(self) -> Key:
        return Key(self.name, self.ink, self.shape, self.brief, self.place)

    def tag(self, at: ArrayLike, key: str = "") -> Marker:
        """Its shape and letter."""
        if not self.name:
            return Marker(at, 10)
        return Marker(at, 10, self.shape, self.letter, TEXT, stays_in_view=True, ink=self.ink, key=key, run=self.place)

    def own(self, mark: Mark) -> Mark:
        """A mark of the model, in this run's colour and shape. The run's key names it."""
        if mark.ink != MODEL or not self.name:
            return mark
        if isinstance(mark, Marker) and mark.shape == "circle":
            mark = replace(mark, shape=self.shape)
        if isinstance(mark, Trail):  # translucent trails would mix into a colour that is no run's
            mark = replace(mark, alpha=1.0)
        return replace(mark, ink=self.ink, key=mark.key and f"{mark.key} {self.letter}", run=self.place)


ALONE = Run(0, "", "")


def runs_named(names: Sequence[str]) -> list[Run]:
    if len(names) < 2:
        return [ALONE]
    return [Run(place, *both) for place, both in enumerate(zip(names, brief_names(names), strict=True))]


def tag_rings(plot: Plot, place: int) -> list[Mark]:
    """They single out one run on a plot that it shares."""
    tags = [mark for mark in plot.marks if isinstance(mark, Marker) and mark.run == place and mark.stays_in_view]
    return [Marker(tag.at, tag.size + 12, "ring", stays_in_view=True, ink=tag.ink) for tag in tags if plot.run is None]


def by_letter(runs: Sequence[Run]) -> list[Run]:
    return sorted(runs, key=lambda run: run.letter)


def run_keys(runs: Sequence[Run]) -> tuple[Key, ...]:
    return tuple(run.key() for run in by_letter(runs) if run.name)


def error_ceiling(frame: Frame[Any]) -> float:
    """A descent whose error is above this is running away. Other lessons cannot."""
    history = frame.history
    if "excess" not in history or not len(history["step"]):
        return np.inf
    beginnings = history["stretch"].searchsorted(np.arange(history["stretch"][-1] + 1))
    return _RUNAWAY * float(history["error"][beginnings].max())


def steady_runs(frames: Sequence[Frame[Any]]) -> list[int]:
    """The places of the runs that shared axes should fit: those that are not running away, or else all."""
    ceiling = max(map(error_ceiling, frames))
    steady = [place for place, frame in enumerate(frames) if frame.measures.get("error", 0) <= ceiling]
    return steady or list(range(len(frames)))


def overlaid(each: Sequence[Plot], runs: Sequence[Run], steady: Sequence[int]) -> Plot:
    front = each[0]
    marks = [runs[0].own(mark) for mark in front.marks]
    first_model = next((place for place, mark in enumerate(front.marks) if mark.ink == MODEL), len(marks))
    marks[first_model:first_model] = [
        run.own(mark)
        for run in runs[1:]
        for mark in each[run.place].marks
        if mark.ink == MODEL and not isinstance(mark, Handle)
    ]
    x, y = (
        axes[0]._replace(low=min(axes[place].low for place in steady), high=max(axes[place].high for place in steady))
        for axes in ([plot.x for plot in each], [plot.y for plot in each])
    )
    tags: list[Marker] = []
    for number, run in enumerate(by_letter(runs), 1):
        tags += _tags(each[run.place], run, x, y, number / (len(runs) + 1))
    points = data_points(front)
    under = marks.index(points) if points and points in marks and len(points.x) <= CROWD else len(marks)
    marks[under:under] = [tag for tag in tags if tag.badge]
    marks += [tag for tag in tags if not tag.badge]
    # Each run draws the model in its own colour, so the keys that tell the model's parts apart have none.
    ordinary = [key._replace(ink=TEXT) if key.ink == MODEL else key for key in front.legend]
    if sum(key.ink == MODEL for key in front.legend) == 1:
        ordinary = [key for key in front.legend if key.ink != MODEL]
    hint = front.hint.replace("the blue point", f"{runs[0].letter}'s point")
    note, longest = (text and f"{runs[0].letter}: {text}" for text in (front.note, front.longest_note))
    legend = (*run_keys(runs), *ordinary)
    return replace(front, note=note, longest_note=longest, marks=marks, x=x, y=y, legend=legend, hint=hint)


@np.errstate(all="ignore")
def _tags(plot: Plot, run: Run, x: Axis, y: Axis, share: float) -> list[Marker]:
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
        seen = places[((places >= (x.low, y.low)) & (places <= (x.high, y.high))).all(axis=1)]
        points = data_points(plot)
        if points and len(seen) and not isinstance(mark, Marker):
            tag = run.tag(_between(points.x, seen, share), f"tag {run.letter}")
            return [replace(tag, size=17, badge=True)]
        at = seen[int(share * len(seen)) :][:1] if len(seen) else places[-1:]
        return [run.tag(at[0], f"tag {run.letter}")] if len(at) else []
    return []


def _between(xs: Floats, places: Floats, share: float) -> Floats:
    """The place, about so far along, that is clear of the points. Heights are ignored, so that it holds still."""
    middle, reach = int(share * len(places)), int(_TAG_LEEWAY * len(places))
    if len(xs) > CROWD:
        return np.asarray(places[middle])
    nearest_first = np.abs(np.arange(len(places)) - middle).argsort(kind="stable")
    near = places[nearest_first[: 2 * reach + 1]]
    clearance = np.abs(near[:, :1] - xs).min(axis=1).clip(max=_TAG_LEEWAY * np.ptp(places[:, 0]))
    return np.asarray(near[clearance.argmax()])


def side_by_side(plot: Plot, run: Run, alone: bool) -> Plot:
    """The run's name takes the title's place. A lesson's one main plot needs no other, so it keeps its own note."""
    marks, legend = plot.marks, plot.legend
    if not any(key.ink in RUN_INKS[1:] and key.symbol == "square" for key in legend):  # colours that mean otherwise
        marks = [run.own(mark) for mark in marks]
        legend = tuple(key._replace(ink=run.ink) if key.ink == MODEL else key for key in legend)
    if not alone:
        plot = replace(plot, note=plot.title, longest_note=plot.title)
    plot = replace(plot, title=run.name, brief=run.brief, marks=marks, legend=legend, run=run.place)
    if not run.place:
        return plot
    marks = [mark for mark in plot.marks if not isinstance(mark, Handle)]
    gestures: dict[str, Any] = dict.fromkeys(("data", "on_point", "on_click", "on_double_click"))
    plot = replace(plot, hint_hidden=True, locked_data=plot.data is not None, **gestures)
    return replace(plot, key=f"{plot.key}{run.place}", marks=marks)
