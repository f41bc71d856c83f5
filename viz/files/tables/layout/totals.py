"""Rows that describe other rows, such as subtotals and means, which would pass for outliers."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Integers
from viz.files.tables.layout.summary_words import SUM, Label, summary_pattern
from viz.files.tables.layout.walk import MOST_COLUMNS, Walk
from viz.files.tables.table import RUN, Column
from viz.files.tables.values.cells import folded


class Summaries(NamedTuple):
    rows: list[int]
    false_totals: list[int]  # labelled as totals, but not the sums of anything


def find_summaries(
    columns: Sequence[Column], lines: Integers, kept: frozenset[int], tick: Callable[[], None]
) -> Summaries:
    """A total is known by its numbers, in any language. Other statistics must be labelled too."""
    if len(lines) < 3 or not any(column.is_numeric for column in columns):
        return Summaries([], [])

    def search(labels: dict[int, Label]) -> set[int]:
        def walk(order: range, found: set[int]) -> set[int]:
            return Walk(columns, lines, kept, labels, order).run(found, tick)

        rows = range(len(lines))
        found = walk(rows, set())
        if found or (len(rows) > 2 * RUN and not labels):
            return found
        # Pivot tables and official statistics put a total over its parts, perhaps with a grand total at the foot.
        found = walk(rows[::-1], set()) or walk(rows[-2::-1], set())
        return walk(rows, found) if found else found

    with np.errstate(all="ignore"):
        labels = _labels(columns, everywhere=False)
        found = search(labels)
        if len(lines) > 2 * RUN and any(row < len(lines) - RUN for row in found):
            labels = _labels(columns, everywhere=True)
            found = search(labels)
        # A label that is mostly untrue is a class, such as the grade Average, and is true only by chance.
        uses = Counter(label.family for label in labels.values())
        true = Counter(label.family for row, label in labels.items() if row in found)
        honest = {row: label for row, label in labels.items() if 2 * true[label.family] > uses[label.family]}
        if any(row in found and row not in honest for row in labels):
            found = search(honest)
    doubted = [row for row, label in labels.items() if row not in found and lines[row] not in kept]
    false_totals = [row for row in doubted if labels[row].statistic == SUM and labels[row].is_plain]
    return Summaries(sorted(found), sorted(false_totals))


def _labels(columns: Sequence[Column], everywhere: bool) -> dict[int, Label]:
    """The rows that name a statistic. A long table is searched at its ends, until it is known to have subtotals."""
    labels: dict[int, Label] = {}
    worded = [column for column in columns if column.values is None or column.fault]
    for column in worded[:MOST_COLUMNS]:
        assert column.texts is not None
        for start, run in zip(column.texts.starts, column.texts.runs, strict=True):
            if everywhere or start < RUN or start + 2 * RUN > len(column.texts):
                cells = run.split("\n")
                matches = {cell: summary_pattern().search(cell) for cell in set(cells) if len(cell) < 80}
                for row, cell in enumerate(cells, start):
                    if match := matches.get(cell):
                        word = folded(match[0])
                        among_numbers = column.values is not None and len(word) > 1 and not cell.lstrip()[0].isdigit()
                        labels.setdefault(row, Label(str(match.lastgroup), word, folded(cell), among_numbers))
    return labels
