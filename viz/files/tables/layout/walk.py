"""One pass along a table's rows, which tests each likely row against the block since the last summary."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np

from algorithms.arrays import Floats, Integers
from viz.files.tables.layout.evidence import as_statistic, as_sums
from viz.files.tables.layout.summary_words import SHORTEST_PLAIN, SUM, Label
from viz.files.tables.table import Column
from viz.files.tables.values.cells import folded

MOST_COLUMNS = 24  # of numbers, and of labels, that are looked at
_SURE = 1e-3  # a match less likely than this is no chance
_SURE_IF_ALIKE = 2e-2  # the same, for two matches whose labels are alike
_MOST_TRIES = 40  # rows of one block that are examined in vain, which keeps the pass linear
_MOST_GATHERED = 100  # subtotals that a total short of the grand one may gather
_FOOT = 12  # rows that are always examined
_EMPTY = "empty "


class Walk:
    """A place counts rows in the order of the walk, which may be upwards."""

    def __init__(
        self, columns: Sequence[Column], lines: Integers, kept: frozenset[int], labels: dict[int, Label], order: range
    ) -> None:
        view = slice(order.start, None, order.step)
        numbers = [column.values[view] for column in columns if column.values is not None and column.is_numeric]
        self._numbers = numbers[:MOST_COLUMNS]
        self._columns, self._lines, self._kept, self._order = columns[:MOST_COLUMNS], lines[view], kept, order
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
        start, end = self._starts[-1], len(self._order)
        for places in (islice(self._likely(start), _MOST_TRIES), range(max(start, end - _FOOT), end)):
            for place in places:
                if self._is_data[place] and self._lines[place] not in self._kept:
                    first = next((first for first in self._firsts(place) if self._describes(place, first)), None)
                    if first is not None:
                        return place, first
        return None

    def _likely(self, start: int) -> Iterator[int]:
        """The places that are labelled, follow a summary, or are near the running sums in half their columns."""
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
                lead += (counted & near) * np.int8(3) - counted
                sums[index] += running[-1]
            labelled = self._labelled[bisect_left(self._labelled, start) : bisect_left(self._labelled, end)]
            yield from sorted({*labelled, *(start + np.flatnonzero(lead > 0)).tolist()})
            start, size = end, min(4 * size, 16_384)

    def _firsts(self, place: int) -> list[int]:
        """Where the rows that it describes may begin, nearest first."""
        start = self._starts[-1]
        firsts = {start}
        if place in self._labels:
            # After an empty line or a heading; the block just summed up; the whole table.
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
        if label and self._is_true(label, place, first):
            return True
        chance = self._chance(place, first)
        if chance is None:
            return False
        marks = self._marks(place)
        if chance <= _SURE or marks & self._marks_seen:
            return True
        # Subtotals of small numbers bear each other out.
        for later in islice(self._likely(place + 1), 3):
            if marks & self._marks(later) and (echo := self._chance(later, place + 1)) is not None:
                return chance * echo <= _SURE_IF_ALIKE
        return False

    def _is_true(self, label: Label, place: int, first: int) -> bool:
        row, block = self._row(place), self._block(first, place)
        if label.statistic == SUM:
            # Beside its sums, a total may hold a year or an overall rate.
            right, wrong, chance = as_sums(row, block)
            agrees = right > 0 and (right >= wrong or chance < 0.05) and (len(block) > 1 or self._is_one_of_many(place))
        else:
            right, wrong, _ = as_statistic(label.statistic, row, block)
            agrees = right > wrong and (self._order.step > 0 or place == len(self._order) - 1)
        in_company = place - 1 in self._labels or place + 1 in self._labels
        return agrees and (len(label.word) >= SHORTEST_PLAIN or in_company or (right > 1 and not wrong))

    def _is_one_of_many(self, place: int) -> bool:
        word = self._labels[place].word
        index = bisect_left(self._labelled, place)
        return sum(self._labels[other].word == word for other in self._labelled[max(index - 2, 0) : index + 3]) > 1

    def _chance(self, place: int, first: int) -> float | None:
        """How likely a row of data is to match the sums so well, or None if this row does not."""
        block, marks = self._block(first, place), self._marks(place)
        right, wrong, chance = as_sums(self._row(place), block)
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
