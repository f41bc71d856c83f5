"""Numbers such as -999, which stand for no value."""

from dataclasses import replace

import numpy as np

from algorithms.arrays import Floats, Integers, frozen
from viz.files.tables.table import Column
from viz.files.tables.values.cells import number_text
from viz.files.tables.wording import quoted

_NINES = [10.0**digits - 1 for digits in range(2, 10)]
_CODES = [
    *_NINES,
    *(round(nines + 0.9, 1) for nines in _NINES[1:]),
    *(-round(nines + part, 3) for nines in _NINES for part in (0, 0.9, 0.99, 0.999)),
]


def without_missing_codes(column: Column, lines: Integers, kept: frozenset[int]) -> Column:
    values = column.values
    if values is None or column.kind != "number":
        return column
    if np.fmin.reduce(values) not in _CODES and np.fmax.reduce(values) not in _CODES:
        return column
    suspect = np.isin(values, _CODES)
    others = values[~suspect & np.isfinite(values)]
    codes = [code for code in np.unique(values[suspect]).tolist() if len(others) > 2 and _is_far(code, others)]
    missing = np.isin(values, codes) & ~np.isin(lines, list(kept))
    if not missing.any():
        return column
    spelt = " and ".join(map(number_text, codes))
    note = f"Took {spelt} in {quoted(column.name)} to mean a missing value: the other values are nowhere near."
    return replace(column, values=frozen(np.where(missing, np.nan, values)), notes=(*column.notes, note))


def _is_far(code: float, others: Floats) -> bool:
    low, high = float(others.min()), float(others.max())
    if code > 0:  # 99 and 999 are also marks and prices, so they must be further out
        return low < high and code > 8 * max(abs(low), abs(high))
    return (code <= -999 and low >= 0) or (code < 2 * low and low - code > 2 * (high - low))
