"""A column as classes."""

from collections import defaultdict
from itertools import count

import numpy as np

from algorithms.arrays import Integers
from viz.files.tables.formats.rows import NATIVE
from viz.files.tables.table import Column
from viz.files.tables.values.cells import DASHES, NO_LABEL, folded, is_missing, number, number_text, tidy

# Numbers sort before words, and as numbers.
_Key = tuple[int, float, str]


def read_labels(column: Column) -> tuple[Integers, list[str]]:
    """For each row, its class's place among the sorted names, or -1 where it has no label."""
    if column.values is not None and column.kind == "number" and column.fault is None:
        present = ~np.isnan(column.values)
        numbers = np.unique(column.values[present]) + 0.0  # -0 is 0
        codes = np.where(present, np.searchsorted(numbers, column.values), -1)
        return codes, [number_text(value) for value in numbers.tolist()]

    assert column.texts is not None
    spellings: defaultdict[str, int] = defaultdict(count().__next__)
    codes = np.empty(len(column.texts), np.intp)
    for start, cells in column.texts.batches():
        codes[start : start + len(cells)] = list(map(spellings.__getitem__, cells))
    signs = any(spelling.strip() == "+" for spelling in spellings)
    keys = [_key(spelling, column, signs) for spelling in spellings]
    # Of several spellings, the commonest names the class.
    names: dict[_Key, str] = {}
    texts = list(spellings)
    for index in np.argsort(-np.bincount(codes), kind="stable").tolist():
        if (key := keys[index]) is not None and key not in names:
            names[key] = tidy(texts[index]) if key[0] else number_text(key[1])
    order = {key: place for place, key in enumerate(sorted(names))}
    places = np.array([-1 if key is None else order[key] for key in keys])
    return places[codes], [names[key] for key in order]


def _key(spelling: str, column: Column, signs: bool) -> _Key | None:
    text = folded(spelling)
    if signs and text in {"+", *DASHES}:
        return 1, float(text == "+"), ""  # so that + is the later, and so the positive, class
    if text in NO_LABEL or text in DASHES or (column.kind != "text" and is_missing(text)):
        return None
    value = number(text, "." if NATIVE in spelling else column.mark) if text[-1].isdigit() else None
    return (1, 0.0, text) if value is None else (0, value + 0.0, "")
