"""Rows of totals and averages at the foot of a table, which would pass for outliers."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from algorithms.arrays import Floats
from viz.files.tables.table import Column
from viz.files.tables.values.cells import folded, sort_of

TOTAL = r"(grand |sub-?)?total[es]?:?|sum:?|summe|gesamt|totaal|suma|somme"
_SUMMARY = (
    rf"({TOTAL}|mean|average|avg|median|sd|std|st(d|andard)?\.? ?dev(iation)?|variance|"
    r"min(imum)?|max(imum)?|count|n|overall|all)\b.*"
)
_MOST = 10


def summary_rows(columns: Sequence[Column], rows: int) -> int:
    """How many of the last rows describe the others."""
    labels: list[tuple[Column, str]] = []
    while len(labels) < min(_MOST, rows - 2) and (label := _label(columns, rows - 1 - len(labels))):
        labels.append(label)
    if not labels:
        return int(_is_bare_sum(columns, rows - 1))
    # Max may be a person and Average a grade, so the top row of the run needs more than its name.
    while labels:
        column, word = labels[-1]
        several = sum(" " not in other for _, other in labels) > 1 and " " not in word
        plain = column.values is not None or re.fullmatch(TOTAL, word)
        if several or plain or _describes(columns, rows - len(labels)):
            break
        labels.pop()
    return len(labels)


def _label(columns: Sequence[Column], row: int) -> tuple[Column, str] | None:
    """The row's first word, if it names a statistic and is not one of its column's classes."""
    column = next((column for column in columns if sort_of(column.text(row)) == "word"), None)
    if column is None or column.texts is None:
        return None
    word = folded(column.text(row))
    if not re.fullmatch(_SUMMARY, word):
        return None
    cell = re.compile(rf"(?im)^ *{re.escape(column.text(row))} *$")
    return (column, word) if sum(len(cell.findall(run)) for run in column.texts.runs) == 1 else None


def _figures(columns: Sequence[Column], row: int) -> Iterator[tuple[float, Floats]]:
    """Each number in the row, with the numbers above it."""
    numeric = [column.values for column in columns if column.kind == "number" and column.values is not None]
    return ((values[row], values[:row][np.isfinite(values[:row])]) for values in numeric if np.isfinite(values[row]))


def _is_sum(value: float, above: Floats) -> bool:
    if len(above) < 2 or value == 0 or value in above:
        return False
    with np.errstate(all="ignore"):
        # A sum that dwarfs its parts may be of the parts before they were rounded.
        tolerance = 1e-3 if len(above) >= 10 and abs(value) > 3 * np.abs(above).max() else 1e-9
        return bool(abs(above.sum() - value) <= tolerance * abs(value))


def _describes(columns: Sequence[Column], row: int) -> bool:
    def agrees(value: float, above: Floats) -> bool:
        with np.errstate(all="ignore"):
            near = len(above) > 1 and abs(value - above.mean()) <= 0.03 * above.std()
        return bool(near) or _is_sum(value, above)

    checks = [agrees(value, above) for value, above in _figures(columns, row)]
    return sum(checks) > len(checks) / 2


def _is_bare_sum(columns: Sequence[Column], row: int) -> bool:
    if row < 4 or any(column.text(row) for column in columns if column.kind != "number"):
        return False
    count, large = 0, False
    for value, above in _figures(columns, row):
        if not _is_sum(value, above):
            return False
        # A few small numbers can add up to the next by chance.
        count, large = count + 1, large or bool(abs(value) / 2 > np.abs(above).max())
    return large and (count > 1 or not columns[0].text(row))
