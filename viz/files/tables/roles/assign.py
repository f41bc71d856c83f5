"""Each column's one role, from its name, its values and the columns beside it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from algorithms.arrays import Floats
from viz.files.tables.overrulings import Overrulings, Role
from viz.files.tables.roles import names
from viz.files.tables.roles.labels import MOST_CLASSES, class_count, sample_of
from viz.files.tables.roles.names import is_named, sureness
from viz.files.tables.table import Column


class _Numbers:
    """What a sample of a column's numbers looks like."""

    def __init__(self, values: Floats) -> None:
        self._values = values
        self.sample = sample_of(values)
        ordered = np.sort(self.sample)
        self.distinct = np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])
        self.whole = len(self.distinct) > 0 and bool(np.all(self.distinct == np.floor(self.distinct)))
        self.mostly_distinct = len(self.distinct) >= 0.85 * len(self.sample)
        self.rising = bool(np.all(self.sample[1:] >= self.sample[:-1]))

    def within(self, low: float, high: float) -> bool:
        return len(self.distinct) > 0 and bool(low <= self.distinct[0] and self.distinct[-1] <= high)

    @cached_property
    def counts_rows(self) -> bool:
        values = self._values
        return self.whole and self.rising and len(values) > 2 and bool(np.all(values[1:] == values[:-1] + 1))

    @property
    def is_scale(self) -> bool:
        return self.whole and len(self.distinct) > 2 and self.within(0, 10)


def with_roles(columns: Sequence[Column], overrulings: Overrulings) -> tuple[Column, ...]:
    numbers = {column: _Numbers(column.values) for column in columns if column.values is not None}
    evident = {column: _evident_role(column, numbers.get(column), column is columns[0]) for column in columns}
    open_ones = {column: numbers[column] for column in columns if evident[column] is None}
    guessed = _guessed_roles(open_ones, columns, list(evident.values()))
    overruled = dict(overrulings.roles)
    return tuple(
        replace(column, role=overruled.get(place) or evident[column] or guessed.get(column, "measurement"))
        for place, column in enumerate(columns)
    )


def _evident_role(column: Column, numbers: _Numbers | None, first: bool) -> Role | None:
    """The role that a column's kind or name settles."""
    name = column.name
    if numbers is None:
        return _role_of_words(column)
    if column.kind == "date" or (is_named(name, names.YEAR) and numbers.within(1000, 2200)):
        return "time"
    if is_named(name, names.AXIS) and not (first and name == "X" and numbers.counts_rows):  # R's name for row names
        return "measurement"
    if not numbers.whole or column.kind == "duration":
        return None
    if is_named(name, names.IDENTIFIER) or (is_named(name, names.IDENTIFIER_IF_DISTINCT) and numbers.mostly_distinct):
        return "identifier"
    if is_named(name, names.CALENDAR):
        return "time"
    named_as_class = is_named(name, names.CATEGORY) or sureness(name, names.OUTCOMES)
    # These names go to amounts as well as to classes, so their values decide.
    if named_as_class and not is_named(name, r"y ?\d?|.*(target|response|result|outcome)"):
        return "class" if len(numbers.distinct) <= MOST_CLASSES or is_named(name, r".*(class|label)") else None
    return None


def _role_of_words(column: Column) -> Role:
    classes, rows = class_count(column)
    if classes and sureness(column.name, names.OUTCOMES):
        return "class"
    if is_named(column.name, names.IDENTIFIER):
        return "identifier"
    if 2 <= classes <= MOST_CLASSES and (classes <= max(0.75 * rows, 2) or is_named(column.name, names.CATEGORY)):
        return "class"
    return "identifier" if is_named(column.name, names.IDENTIFIER_IF_DISTINCT) else "text"


def _guessed_roles(
    open_ones: dict[Column, _Numbers], columns: Sequence[Column], evident: list[Role | None]
) -> dict[Column, Role]:
    """The roles that values alone suggest. They give way where the table would be left with nothing to plot."""
    # Many columns on one short scale are the answers to a questionnaire.
    scales = sum(numbers.is_scale for numbers in open_ones.values())
    questionnaire = scales > 2 and scales > len(open_ones) / 2
    last = next(reversed(open_ones), None)
    roles: dict[Column, Role] = {}
    for column, numbers in open_ones.items():
        first = column is columns[0]
        if column is not last and _is_time(column, numbers, first):
            roles[column] = "time"
        elif first and _is_identifier(column, numbers, headed=columns[-1].named):
            roles[column] = "identifier"
        elif _is_code(column, numbers, first or column is columns[-1], questionnaire):
            roles[column] = "class"

    varied = [column for column, numbers in open_ones.items() if len(numbers.distinct) > 1]
    quantities = evident.count("measurement") + evident.count("time")
    quantities += sum(roles.get(column, "time") == "time" for column in varied)
    if quantities >= 2:
        return roles
    if roles.get(columns[0]) == "identifier" and (columns[0].named or not columns[-1].named):
        counts = open_ones[columns[0]].counts_rows
        roles[columns[0]] = "time" if counts and len(open_ones) > 1 else "measurement"
        quantities += 1
    codes = [column for column, role in roles.items() if role == "class"]
    if codes and quantities < 2:
        if "class" not in evident and quantities + len(codes) > 2:  # one can be spared for the label
            codes.remove(max(reversed(codes), key=lambda column: sureness(column.name, names.OUTCOMES)))
        roles |= dict.fromkeys(codes, "measurement")
    return roles


def _is_time(column: Column, numbers: _Numbers, first: bool) -> bool:
    if not numbers.rising:
        return False
    if column.kind == "duration":
        return True
    if column.named:
        return is_named(column.name, names.CLOCK)
    return first and numbers.whole and (numbers.within(1800, 2100) or numbers.within(1e9, 2e9))  # years; Unix time


def _is_identifier(column: Column, numbers: _Numbers, headed: bool) -> bool:
    if numbers.counts_rows:
        return numbers.distinct[0] in (0, 1) or len(numbers.sample) >= 10 or not column.named
    if column.named or not (numbers.whole and numbers.mostly_distinct):
        return False
    # Long numbers that are not round are serial numbers rather than prices.
    return headed or bool(np.median(numbers.sample) >= 10_000 and np.mean(numbers.sample % 10 == 0) < 0.5)


def _is_code(column: Column, numbers: _Numbers, at_edge: bool, questionnaire: bool) -> bool:
    rows = len(numbers.sample)
    if not numbers.whole or not 2 <= len(numbers.distinct) < rows or column.kind != "number":
        return False
    codes = numbers.distinct.tolist()
    if codes in ([0, 1], [-1, 1]):
        return True
    if is_named(column.name, names.COUNT):
        return False
    if len(codes) == 2:
        return numbers.within(-1, 9) and rows > 3
    numbered = codes[0] in (-1, 0, 1) and codes[-1] - codes[0] <= len(codes)
    if sureness(column.name, names.OUTCOMES):
        return numbered and len(codes) <= 10 and rows >= 2 * len(codes)
    most = 10 if at_edge and not column.named else 4
    return numbered and len(codes) <= most and rows >= 3 * len(codes) and not questionnaire
