"""Rows that describe other rows, such as subtotals and means, which would pass for outliers."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Integers
from viz.files.tables.layout.evidence import SMALL, as_sums
from viz.files.tables.layout.summary_words import SUM, Label, summary_pattern
from viz.files.tables.layout.walk import MOST_COLUMNS, Walk
from viz.files.tables.table import RUN, Column
from viz.files.tables.values.cells import folded

_FEWER_THAN_A_CLASS = 20  # rows with one label


class Summaries(NamedTuple):
    rows: list[int]
    false_totals: list[int]  # labelled as totals, but not the sums of anything
    perhaps_total: int | None = None  # a last row of sums, kept since they could be chance


def find_summaries(
    columns: Sequence[Column], lines: Integers, kept: frozenset[int], tick: Callable[[], None]
) -> Summaries:
    """A total is known by its numbers, in any language. Other statistics must be labelled too."""
    if len(lines) < 3 or not any(column.is_numeric for column in columns):
        return Summaries([], [])

    def search(labels: dict[int, Label]) -> set[int]:
        def walk(order: range, found: set[int]) -> set[int]:
            return Walk(columns, lines, labels, order).run(found, tick)

        rows = range(len(lines))
        if found := walk(rows, set()):
            return found
        # Pivot tables and official statistics put a total over its parts, perhaps with a grand total at the foot.
        found = walk(rows[::-1], set()) or walk(rows[-2::-1], set())
        return walk(rows, found) if found else found

    def sift(labels: dict[int, Label]) -> tuple[set[int], list[int]]:
        # A label that is mostly untrue is a class, such as the grade Average, and is true only by chance.
        found = search(labels)
        uses = Counter(label.family for label in labels.values())
        true = Counter(label.family for row, label in labels.items() if row in found)
        honest = {row: label for row, label in labels.items() if 2 * true[label.family] > uses[label.family]}
        if any(row in found and row not in honest for row in labels):
            found = search(honest)
        totals = [row for row, label in labels.items() if label.statistic == SUM and label.is_plain]
        doubted = [row for row in totals if row in honest or uses[labels[row].family] <= _FEWER_THAN_A_CLASS]
        return found, [row for row in doubted if row not in found]

    with np.errstate(all="ignore"):
        found, false_totals = sift(_labels(columns, everywhere=False))
        if len(lines) > 2 * RUN and any(row < len(lines) - RUN for row in found):
            found, false_totals = sift(_labels(columns, everywhere=True))
    last = len(lines) - 1
    undecided = not found and int(lines[last]) not in kept and last <= SMALL
    return Summaries(
        rows=[row for row in sorted(found) if lines[row] not in kept],
        false_totals=[row for row in sorted(false_totals) if lines[row] not in kept],
        perhaps_total=last if undecided and _ends_in_sums(columns) else None,
    )


def _ends_in_sums(columns: Sequence[Column]) -> bool:
    numbers = np.array([column.values for column in columns if column.is_numeric]).T
    with np.errstate(all="ignore"):
        right, wrong, chance = as_sums(numbers[-1], numbers[:-1])
    return right > 1 and not wrong and chance < 0.05


def _labels(columns: Sequence[Column], everywhere: bool) -> dict[int, Label]:
    """The rows that name a statistic. A long table is searched at its ends, until it is known to have subtotals."""
    labels: dict[int, Label] = {}
    worded = [column for column in columns if column.values is None or column.fault]
    for column in worded[:MOST_COLUMNS]:
        assert column.texts is not None
        leads_with_numbers = column is columns[0] and column.values is not None
        for start, run in zip(column.texts.starts, column.texts.runs, strict=True):
            if everywhere or start < RUN or start + 2 * RUN > len(column.texts):
                cells = run.split("\n")
                matches = {cell: summary_pattern().search(cell) for cell in set(cells) if len(cell) < 80}
                for row, cell in enumerate(cells, start):
                    if match := matches.get(cell):
                        word = folded(match[0])
                        among_numbers = leads_with_numbers and len(word) > 1 and match[0] == cell.strip(" :")
                        labels.setdefault(row, Label(str(match.lastgroup), word, folded(cell), among_numbers))
    return labels
