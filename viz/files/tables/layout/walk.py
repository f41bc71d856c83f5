"""One pass along a table's rows, which tests each likely row against the block since the last summary."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np

from algorithms.arrays import Floats, Integers
from viz.files.tables.layout.evidence import Agreement, as_statistic, as_sums
from viz.files.tables.layout.summary_words import SUM, Label
from viz.files.tables.table import Column
from viz.files.tables.values.cells import folded

MOST_COLUMNS = 24  # of numbers, and of labels, that are looked at
_SURE = 1e-3  # a match less likely than this is no chance
_SURE_IF_LABELLED = 2e-2  # the same, where labels or other totals point the same way
_MOST_TRIES = 40  # rows of one block that are examined in vain, which keeps the pass linear
_MOST_GATHERED = 100  # subtotals that a total short of the grand one may gather
_FOOT = 12  # last rows, which are examined however many have been tried
_EMPTY = "empty "


class Walk:
    """A place counts rows in the order of the walk, which may be upwards."""

    def __init__(self, columns: Sequence[Column], lines: Integers, labels: dict[int, Label], order: range) -> None:
        view = slice(order.start, None, order.step)
        numbers = [column.values[view] for column in columns if column.values is not None and column.is_numeric]
        self._numbers = numbers[:MOST_COLUMNS]
        self._columns, self._lines, self._order = columns[:MOST_COLUMNS], lines[view], order
        self._labels = {order.index(row): label for row, label in labels.items() if row in order}
        self._labelled = sorted(self._labels)
        self._is_data = np.ones(len(order), bool)
        self._starts = [0]  # of the blocks that a later total may gather
        self._sums_before = [np.zeros(len(self._numbers))]  # of the data before each start
        self._marks_seen: set[str] = set()  # on the totals so far

    def run(self, found: set[int], tick: Callable[[], None]) -> set[int]:
        """The summary rows, with those that were found before."""
        self._is_data[[self._order.index(row) for row in found]] = False
        while summary := self._next_summary():
            place, first = summary
            sums = self._sums_before[-1] + np.nansum(self._block(self._starts[-1], place), axis=0)
            self._marks_seen |= self._marks(place)
            self._is_data[place] = False
            while self._starts[-1] > first:
                del self._starts[-1], self._sums_before[-1]
            self._starts.append(place + 1)
            self._sums_before.append(sums)
            tick()
        return {self._order[place] for place in np.flatnonzero(~self._is_data).tolist()}

    def _next_summary(self) -> tuple[int, int] | None:
        """Its place, and that of the first row that it describes."""
        for place in self._worth_examining(self._starts[-1]):
            if self._is_data[place]:
                for first in self._firsts(place):
                    if self._describes(place, first):
                        return place, first
        return None

    def _worth_examining(self, start: int) -> Iterator[int]:
        likely = self._likely(start)
        yield from islice(likely, _MOST_TRIES)
        last = len(self._order) - 1
        yield from (place for place in likely if place > last - _FOOT)
        if 0 < start < last:
            yield last  # a grand total, after rows with no subtotal

    def _likely(self, start: int) -> Iterator[int]:
        """The places that are labelled, follow a summary, or are near the running sums in enough columns."""
        if 0 < start < len(self._order):
            yield start
        sums = np.zeros(len(self._numbers))
        size = 64
        while start < len(self._order):
            end = min(start + size, len(self._order))
            lead = np.zeros(end - start, np.int8)
            for index, numbers in enumerate(self._numbers):
                values = numbers[start:end]
                counted = np.isfinite(values) & (values != 0) & self._is_data[start:end]
                running = np.where(counted, values, 0).cumsum()
                near = np.abs(running + sums[index] - 2 * values) <= 1e-3 * np.abs(values)
                lead[counted & near] += 3  # over a third of the numbers must be near
                lead -= counted
                sums[index] += running[-1]
            labelled = self._labelled[bisect_left(self._labelled, start) : bisect_left(self._labelled, end)]
            yield from sorted({*labelled, *(start + np.flatnonzero(lead > 0)).tolist()})
            start, size = end, min(4 * size, 16_384)

    def _firsts(self, place: int) -> list[int]:
        """Where the rows that it describes may begin, nearest first."""
        start = self._starts[-1]
        firsts = {start}
        if place in self._labels:
            # After an empty line, a heading or a total that is wrong; the block just summed up; the whole table.
            previous = self._labelled[max(bisect_left(self._labelled, place) - 1, 0)]
            if self._labels[previous].word == self._labels[place].word:
                firsts.add(previous + 1)
            gaps = np.flatnonzero(np.abs(np.diff(self._lines[start:place])) > 1)
            firsts |= {*(start + 1 + gaps[-1:]).tolist(), *self._starts[-2:], 0}
        if start:
            starts = [0, *self._starts[-_MOST_GATHERED:]]
            before = np.array([self._sums_before[0], *self._sums_before[-_MOST_GATHERED:]])
            sums = self._sums_before[-1] + np.nansum(self._block(start, place), axis=0) - before
            row = self._row(place)
            near = (np.abs(sums - row) < 0.01 * np.abs(row)).any(axis=1)
            firsts |= {starts[index] for index in np.flatnonzero(near).tolist()}
        return sorted((first for first in firsts if first < place), reverse=True)

    def _describes(self, place: int, first: int) -> bool:
        label = self._labels.get(place)
        if label and label.among_numbers:
            return True  # it cannot be data, whatever else it holds
        if label:
            blocks = [self._block(first, place)]
            if label.statistic == SUM and first == 0:  # a sum down the whole column counts the subtotals too
                blocks.append(np.array([numbers[:place] for numbers in self._numbers]).T)
            if any(self._is_true(label, place, block) for block in blocks):
                return True
        chance = self._chance(place, first)
        if chance is None:
            return False
        marks = self._marks(place)
        gathers_subtotals = first < self._starts[-1] == place
        if chance <= (_SURE_IF_LABELLED if gathers_subtotals else _SURE) or marks & self._marks_seen:
            return True
        # Subtotals of small numbers bear each other out.
        for later in islice(self._likely(place + 1), 3):
            alike = marks & (self._words(later) - self._words(later - 1))
            if alike and (echo := self._chance(later, place + 1)) is not None:
                return chance * echo <= _SURE_IF_LABELLED
        return False

    def _is_true(self, label: Label, place: int, block: Floats) -> bool:
        right, wrong, chance = self._agreement(label, place, block)
        if label.statistic == SUM:
            # Beside its sums, a total may hold a year or an overall rate.
            agrees = right > 0 and (right >= wrong or chance < 0.05) and (len(block) > 1 or self._is_one_of_many(place))
        else:
            agrees = right > wrong and (self._order.step > 0 or place == len(self._order) - 1)
        if not agrees or label.is_plain or not self._is_data[place - 1]:
            return agrees
        # Max may be a person, so such a row needs another like it, or to be the last and match beyond chance.
        if wrong or self._order.step < 0:
            return False
        if self._is_one_of_many(place):
            return True
        foot = range(place + 1, len(self._order))
        if len(foot) > _FOOT or not all(later in self._labels for later in foot):
            return False
        if foot:
            below = self._agreement(self._labels[foot[0]], foot[0], block)
            return below.right > below.wrong
        return chance <= _SURE_IF_LABELLED

    def _agreement(self, label: Label, place: int, block: Floats) -> Agreement:
        row = self._row(place)
        return as_sums(row, block) if label.statistic == SUM else as_statistic(label.statistic, row, block)

    def _is_one_of_many(self, place: int) -> bool:
        """Whether a labelled row nearby has the same word."""
        word = self._labels[place].word
        index = bisect_left(self._labelled, place)
        return sum(self._labels[other].word == word for other in self._labelled[max(index - 2, 0) : index + 3]) > 1

    def _chance(self, place: int, first: int) -> float | None:
        """How likely a row of data is to match the sums so well, or None if this row does not."""
        block, marks = self._block(first, place), self._marks(place)
        right, wrong, chance = as_sums(self._row(place), block, bare=not marks)
        if not right or wrong > right or (wrong and not marks):
            return None
        chance *= 30.0**wrong
        if len(block) < 3:
            chance *= 10
        if any(mark.startswith(_EMPTY) for mark in marks):
            chance /= 10
        return min(chance, 1.0)

    def _marks(self, place: int) -> set[str]:
        """The words and the empty cells that set a row apart from the data before it."""
        before = [other for other in range(max(place - 5, 0), place) if self._is_data[other]]
        return self._words(place).difference(*map(self._words, before))

    def _words(self, place: int) -> set[str]:
        words = set()
        for column in self._columns:
            row = self._order[place]
            if column.values is None or np.isnan(column.values[row]):
                text = column.text(row)
                words |= set(re.findall(r"\w+", folded(text))) if text else {_EMPTY + column.name}
        return words

    def _row(self, place: int) -> Floats:
        return np.array([numbers[place] for numbers in self._numbers])

    def _block(self, first: int, end: int) -> Floats:
        return np.array([numbers[first:end][self._is_data[first:end]] for numbers in self._numbers]).T
