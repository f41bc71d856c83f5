"""A column as classes."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import count

import numpy as np

from algorithms.arrays import Floats, Integers
from viz.files.tables.formats.rows import NATIVE
from viz.files.tables.table import Column
from viz.files.tables.values.cells import DASHES, NO_LABEL, folded, is_missing, number, number_text, tidy

MOST_CLASSES = 20
_SAMPLE = 2_000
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
    keys = _keys(spellings, column)
    # Of several spellings, the commonest names the class.
    names: dict[_Key, str] = {}
    texts = list(spellings)
    for index in np.argsort(-np.bincount(codes), kind="stable").tolist():
        if (key := keys[index]) is not None and key not in names:
            names[key] = tidy(texts[index]) if key[0] else number_text(key[1])
    order = {key: place for place, key in enumerate(sorted(names))}
    places = np.array([-1 if key is None else order[key] for key in keys])
    return places[codes], [names[key] for key in order]


def class_count(column: Column) -> tuple[int, int]:
    """In a sample of the rows: the number of classes, or else some number over the most, and of rows that have one."""
    if column.values is not None:
        sample = sample_of(column.values)
        return len(set(sample.tolist())), len(sample)
    assert column.texts is not None
    runs = column.texts.runs
    cells = Counter(cell for run in [*runs[: -1 : 1 + len(runs) // 8], runs[-1]] for cell in run.split("\n"))
    common = dict(cells.most_common(10 * MOST_CLASSES))
    keys = _keys(common, column)
    unlabelled = sum(rows for rows, key in zip(common.values(), keys, strict=True) if key is None)
    return len(set(keys) - {None}), cells.total() - unlabelled


def sample_of(values: Floats) -> Floats:
    """Finite values from all through the column, in order, at a stride that follows no short cycle."""
    if len(values) > _SAMPLE:
        spare = len(values) - _SAMPLE
        values = values[np.arange(_SAMPLE) + (np.linspace(0, 1, _SAMPLE) ** 1.1 * spare).astype(np.intp)]
    return values[np.isfinite(values)]


def _keys(spellings: Collection[str], column: Column) -> list[_Key | None]:
    """Each spelling's class. What stands for no label depends on the other spellings."""
    trimmed = {spelling.strip() for spelling in spellings}
    others = {text for text in trimmed if text.casefold() not in NO_LABEL}
    # NA is North America or Namibia among EU and AS.
    two_letter_codes = bool(others) and all(re.fullmatch("[A-Z]{2}", text) for text in others)
    return [_key(spelling, column, "+" in trimmed, two_letter_codes) for spelling in spellings]


def _key(spelling: str, column: Column, signs: bool, two_letter_codes: bool) -> _Key | None:
    text = folded(spelling)
    if two_letter_codes and spelling.strip() == "NA":
        return 1, 0.0, text
    if signs and text in {"+", *DASHES}:
        return 1, float(text == "+"), ""  # so that + is the later, and so the positive, class
    if text in NO_LABEL or text in DASHES or (column.kind != "text" and is_missing(text)):
        return None
    text = unicodedata.normalize("NFKC", text).removesuffix(".") or text  # some files end each line with a full stop
    mark = "." if NATIVE in spelling else column.mark
    value = number(text, mark) if text[-1].isdigit() else None
    return (1, 0.0, text) if value is None else (0, value + 0.0, "")
