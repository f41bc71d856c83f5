"""What a lesson's `worksheet` module offers, if it has one: `worksheet(seed) -> Worksheet`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby, islice, takewhile
from typing import Any, NamedTuple, TypeVar

import numpy as np

from algorithms.arrays import Floats
from algorithms.draws import stream
from viz.canvas.marks.shapes import Segments, Text
from viz.canvas.plot import Axis, Mark, Plot
from viz.canvas.style import MUTED, TEXT
from viz.engine.dataset import Dataset
from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.engine.setup import Setup
from viz.engine.timeline import Timeline
from viz.kit.lesson import Inputs, Lesson
from viz.kit.working.lines import Line

Cell = str | float
L = TypeVar("L", bound=Lesson)
Lap = list[Frame[L]]  # an iteration's frames
_PURPOSE = 7919  # keeps these draws apart from the algorithm's own


class Grid(NamedTuple):
    """The student is given the first `given` columns, and fills in the rest."""

    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    given: int


class Worksheet(NamedTuple):
    setup: Setup  # the run that the answers come from
    task: str
    data: Grid
    rule: Sequence[Line]
    table: Grid
    plot: Plot
    solved_plot: Plot
    worked: Sequence[Frame[Lesson]]  # the iteration whose sums the answers show in full
    question: str
    answer: str
    results: Mapping[str, Cell]  # for the marking key: the few numbers that the rest of the work leads to


def run_for_a_pencil(
    lesson: type[L],
    seed: int,
    propose: Callable[["np.random.RandomState"], Setup],
    iterations: int,
    suits: Callable[[list[Lap[L]]], bool],
) -> tuple[Setup, list[Lap[L]]]:
    """The first of this seed's proposals whose run suits a pencil, and that run's iterations."""
    random = stream(seed, _PURPOSE)
    while True:
        setup = propose(random)
        assert isinstance(setup.data, Dataset | None)
        # It is left short of its limit, where it would be diagnosed, and advice tried, for nobody to read.
        timeline = Timeline(lesson.bound(Inputs(setup.data, setup.settings, setup.seed)), limit=iterations + 2)
        frames = takewhile(lambda frame: frame.iteration <= iterations, islice(timeline.frames(), 1, None))
        laps = [list(lap) for _, lap in groupby(frames, lambda frame: frame.iteration)]
        if laps and suits(laps):
            return setup, laps


def multiples_of(unit: float, values: Iterable[Any]) -> bool:
    counts = np.array(list(values)) / unit
    return bool(np.abs(counts - counts.round()).max() < 1e-7)


def written(cell: Cell) -> str:
    """The numbers are exact in decimals, so rounding takes away only the error of binary."""
    return cell if isinstance(cell, str) else short(round(cell, 9), 9)


def pair(values: Iterable[float]) -> str:
    return f"({', '.join(map(written, values))})"


def squared_paper(
    title: str, names: Sequence[str], points: Floats, marks: Sequence[Mark], equal: bool = True, numbered: bool = True
) -> Plot:
    """The marks over a line at each whole number, with room for the points, which are numbered."""
    low, high = np.minimum(points.min(axis=0), 0) - 0.8, np.maximum(points.max(axis=0), 0) + 0.8
    x, y = (Axis(names[column], low[column], high[column], whole=True) for column in (0, 1))
    paper: list[Mark] = []
    for places, alpha in ((np.arange(-30.0, 31), 0.22), (np.zeros(1), 0.7)):
        upright = [np.column_stack([places, np.full(len(places), end)]) for end in (-30, 30)]
        starts, ends = (np.vstack([end, end[:, ::-1]]) for end in upright)
        paper.append(Segments(starts, ends, width=0.8, ink=MUTED, alpha=alpha))
    numbers = [
        Text(at + 0.025 * (high - low), str(row), (1, 1), 13, True, ink=TEXT)
        for row, at in enumerate(points if numbered else (), 1)
    ]
    return Plot("worksheet", title, x=x, y=y, marks=[*paper, *marks, *numbers], equal=equal)
