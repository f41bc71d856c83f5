"""The numbers that a run works on, and what a lesson needs of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from algorithms.arrays import Floats, Integers

MAX_ROWS = 5_000_000
EDITED = " (edited)"  # ends the name of data that has been changed by hand


@dataclass(frozen=True)
class Needs:
    """The shape of the data that a lesson takes."""

    roles: tuple[str, ...]  # one for each column that it must have, such as ("x", "y")
    more: bool = False  # it takes any number of further columns
    fewer: bool = False  # it makes do with fewer, if fewer are named or the table has no more
    label: bool = False  # it must have a class column
    colours: bool = False  # it can colour points by class, where the data has classes
    all_by_default: bool = False  # with no columns named, it takes every measurement

    @property
    def predicts(self) -> bool:
        """Whether the last column is worked out from the others. A y that can be left out is only an axis."""
        return len(self.roles) > 1 and self.roles[-1] == "y" and not self.fewer

    def roles_first(self, columns: Sequence[str]) -> list[str]:
        """From the data's order, where a predicted column is last, to the roles' columns and then any others."""
        if not self.predicts or len(columns) <= len(self.roles):
            return list(columns)
        place = len(self.roles) - 1
        return [*columns[:place], columns[-1], *columns[place:-1]]

    def target_last(self, columns: Sequence[str]) -> tuple[str, ...]:
        """The reverse."""
        if not self.predicts or len(columns) <= len(self.roles):
            return tuple(columns)
        place = len(self.roles) - 1
        return *columns[:place], *columns[place + 1 :], columns[place]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Finite numbers in named columns. The arrays are read-only."""

    name: str
    columns: tuple[str, ...]
    values: Floats  # one row a point
    labels: Integers | None = None  # for each point, its place in `classes`
    classes: tuple[str, ...] = ()  # in sorted order; labels that are numbers sort as numbers
    label_column: str = ""
    dropped: int = 0  # rows left out because a chosen column had no value
    notes: tuple[str, ...] = ()  # what the user should know about how it was read, and what was left out
    credit: str = ""
    truth: Floats | None = None  # points (x, y) along the curve that made synthetic data
    origin: str = ""  # the key of the user's table that it was chosen from
    noise: float | None = None  # the σ that synthetic data was made with, until it is changed by hand

    def __len__(self) -> int:
        return len(self.values)
