"""What a lesson's `working` module offers a student. It may define any of three functions of a frame:

working(frame) -> list[Line]                the formulas, and this step's numbers put into them
point_table(frame) -> PointTable | None     a row for each data point; asked only of small data
question(frame) -> Question | None          something to predict about the step after this one
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.kit.working.expressions import Sum
from viz.lessons.registry import part

# How the keys begin of marks that show the next move, by the built-in rule, before it is made.
FORESEEING = ("next step",)

MOST_TABLE_ROWS = 500
MOST_TERMS = 6  # a longer sum is given as its total, and the table has the terms


class Formula(NamedTuple):
    r"""LaTeX, in which \model{…}, \change{…} and \best{…} give colour.

    It holds no numbers from the run and no user's text, so it is typeset only once.
    """

    latex: str


class Remark(NamedTuple):
    text: str


class Fold(NamedTuple):
    """Lines that stay hidden until the title is clicked."""

    title: str
    lines: "Sequence[Line]"


Line: TypeAlias = Formula | Sum | Remark | Fold


class PointTable(NamedTuple):
    columns: Mapping[str, ArrayLike]  # heading → a number or a word for each point
    lit: Sequence[int] = ()  # the rows that this step is about


class Choose(NamedTuple):
    """A question with a few possible answers."""

    prompt: str
    options: Sequence[str]
    answer: int
    why: str
    row: int | None = None  # a data point to single out while asking
    hide: tuple[str, ...] = ()  # how the keys begin of marks that would give the answer away


class Point(NamedTuple):
    """A question answered by clicking on a plot. A guess is right if it is much nearer than `start` is."""

    prompt: str
    plot: str
    start: tuple[float, float]
    answer: tuple[float, float]
    why: str
    hide: tuple[str, ...] = FORESEEING


Question: TypeAlias = Choose | Point


def units_remarks(frame: Frame[Any]) -> list[Line]:
    """Says so if the working is in standardised units and, at the start, how to get there from the data's."""
    units, columns = frame.program.units, frame.program.data.columns
    if not units.standardised or frame.step:
        return [Remark("In standardised units.")] * units.standardised
    rules = [
        f"({name} {'+' if mean < 0 else '−'} {short(abs(mean), 7)}) ÷ {short(spread, 7)}"
        for name, mean, spread in zip(columns[:MOST_TERMS], units.origin, units.scale, strict=False)
    ]
    more = ["and so on"] * (len(columns) > MOST_TERMS)
    return [
        Remark("In standardised units, which take off each column's mean and divide by its spread:"),
        Remark("\n".join(rules + more)),
    ]


@np.errstate(all="ignore")
def working_of(frame: Frame[Any]) -> list[Line]:
    """Empty for a student's code, which may have done something else."""
    return [] if frame.program.code else _ask("working", frame) or []


@np.errstate(all="ignore")
def point_table_of(frame: Frame[Any]) -> PointTable | None:
    small = frame.program.has_data and len(frame.program.data) <= MOST_TABLE_ROWS
    return _ask("point_table", frame) if small else None


@np.errstate(all="ignore")
def question_of(frame: Frame[Any]) -> Question | None:
    return None if frame.outcome or frame.program.code else _ask("question", frame)


def _ask(name: str, frame: Frame[Any]) -> Any:
    function = getattr(part(frame.program.name, "working"), name, None)
    return function(frame) if function else None
