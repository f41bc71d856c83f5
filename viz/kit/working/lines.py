"""The lines that a step's working is made of, and its table of points."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from numpy.typing import ArrayLike

from viz.engine.dataset import Dataset
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short
from viz.engine.program import Program
from viz.kit.data.scaling import Units
from viz.kit.working.expressions import MOST_TERMS
from viz.kit.working.sums import Sum

AND_SO_ON = "And so on"
MOST_TABLE_ROWS = 500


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
Working: TypeAlias = Iterator[Line]  # yielded in the order in which they are read


class PointTable(NamedTuple):
    columns: Mapping[str, ArrayLike]  # heading → a number or a word for each point
    lit: Sequence[int] = ()  # the rows that this step is about
    answers: Sequence[str] = ()  # the columns that are blanked while a question hides its answer


def and_so_on(shown: int, count: int, noun: str) -> Working:
    """Closes a list of sums that shows only the first few."""
    if shown < count:
        yield Remark(f"{AND_SO_ON}, for all {counted(count, noun)}.")


def origin_remarks(name: str, origin: float) -> Working:
    """Says so if a single column is measured from an origin of its own."""
    if origin:
        yield Remark(f"Here the numbers are {name}.")


class _InUnits(Program, Protocol):
    @property
    def data(self) -> Dataset: ...

    @property
    def units(self) -> Units: ...


def units_remarks(frame: Frame[_InUnits]) -> Working:
    """Says so if the working is in standardised units and, at the start, how to get there from the data's."""
    units, columns = frame.program.units, frame.program.data.columns
    if not units.standardised:
        return
    if frame.step:
        yield Remark("In standardised units.")
        return
    rules = [
        f"({name} {'+' if mean < 0 else '−'} {short(abs(mean), 7)}) ÷ {short(spread, 7)}"
        for name, mean, spread in zip(columns[:MOST_TERMS], units.origin, units.scale, strict=False)
    ]
    if len(columns) > MOST_TERMS:
        rules.append("and so on")
    yield Remark("In standardised units, which take off each column's mean and divide by its spread:")
    yield Remark("\n".join(rules))
