"""A column of text as numbers: which mark is the decimal one, and what each cell is worth."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from algorithms.arrays import Floats
from viz.files.tables.formats.rows import NATIVE
from viz.files.tables.table import Fault, Texts
from viz.files.tables.values.cells import NO_NUMBER, SYMBOLS, Mark, is_missing, number, number_text

_MARKS: tuple[Mark, Mark] = (".", ",")
_EITHER_WAY = r"[^\d\n.,]*[1-9]\d{0,2}[.,]\d{3}[^\d\n]*$"  # 1.234 and 1,234
_NAN_FOR = {form: "nan" for word in NO_NUMBER for form in (word, word.upper(), word.title())}


def _typed(texts: Texts) -> Iterator[str]:
    """The runs without a spreadsheet's own numbers, which say nothing of how the others were typed."""
    return (re.sub(rf"(?m)^.*{NATIVE}$", "", run) if NATIVE in run else run for run in texts.runs)


def proven_mark(texts: Texts) -> Mark | None:
    """The decimal mark, if some cell of the column makes sense in only one way."""
    for run in _typed(texts):
        if "." in run or "," in run:
            votes: Counter[Mark] = Counter()
            for match in islice(re.finditer(rf"(?m)^(?!{_EITHER_WAY})[^.,\n]*[.,].*", run), 50):
                votes.update(mark for mark in _MARKS if number(match[0], mark) is not None)
            if votes:
                return votes.most_common(1)[0][0]
    return None


def assumed_mark(texts: Texts, others: set[Mark], separator: str) -> tuple[Mark, Fault | None]:
    """The mark for a column that proves none, from the other columns' marks and the separator."""
    has = {mark for mark in _MARKS if any(mark in run for run in _typed(texts))}
    if not has:
        return ".", None
    if len(others) == 1 and len(has) == 1:
        return next(iter(others)), None
    if has == {"."} and not others and separator != ";":
        # Next to 987, 1.234 may well be the larger number.
        hundreds = separator != "," and any(re.search(r"(?m)^ *-?\d{3} *$", run) for run in _typed(texts))
        if not hundreds:
            return ".", None
    for start, cells in texts.batches():
        for row, cell in enumerate(cells, start):
            readings = {number(cell, mark) or 0.0 for mark in _MARKS}
            if len(readings) == 2 and NATIVE not in cell:
                small, large = map(number_text, sorted(readings, key=abs))
                return ".", Fault(
                    row,
                    f"which is ambiguous: it could be {small} or {large}. Save the numbers without "
                    "thousands separators, or with another number of decimal places.",
                )
    return ".", None


def read_numbers(texts: Texts, mark: Mark, tick: Callable[[], None]) -> tuple[Floats, Fault | None]:
    """The column's values, and its first cell that is neither a number nor missing."""
    # Joined at the end: copying each part lets go of the GIL too briefly for the window to take it,
    # and yet restarts the window's wait for it.
    parts = []
    fault = None
    start = 0
    for run in texts.runs:
        part = None if mark == "," and NATIVE in run else _plain(run, mark)
        if part is None:
            cells = run.split("\n")
            found = [number(cell, "." if NATIVE in cell else mark) for cell in cells]
            bad = (i for i, cell in enumerate(cells) if found[i] is None and not is_missing(cell))
            if fault is None and (index := next(bad, None)) is not None:
                fault = Fault(start + index, _cause(cells[index], mark))
            part = np.array(found, np.float64)
        parts.append(part)
        start += len(part)
        tick()
    return np.concatenate(parts), fault or _mixed_symbols(texts)


def _plain(run: str, mark: Mark) -> Floats | None:
    """The fast way, for a run with nothing but bare numbers and missing cells."""
    if "_" in run:
        return None
    if (group := "," if mark == "." else ".") in run:
        grouped = rf"[-−]?(?:[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+|\d+)(?:[{mark}]\d*)?"
        if not re.fullmatch(rf"(?:(?:{grouped}|[^\d\n.,]*)\n)*+", run + "\n"):
            return None
        run = run.replace(group, "")
    cells = run.replace(mark, ".").replace("−", "-").split("\n")
    with suppress(ValueError):
        return np.fromiter(map(float, cells), np.float64, len(cells))
    with suppress(ValueError):
        return np.fromiter(map(float, map(_NAN_FOR.get, cells, cells)), np.float64, len(cells))
    return None


def _cause(cell: str, mark: Mark) -> str:
    if number(cell, "," if mark == "." else ".") is not None:
        usual = "point" if mark == "." else "comma"
        return f"but its other numbers have a decimal {usual}. Write them all in the same way."
    return "which is not a number. Correct it, or write NA to leave the row out."


def symbols_in(texts: Texts) -> list[str]:
    return [symbol for symbol in SYMBOLS if any(symbol in run for run in texts.runs)]


def _mixed_symbols(texts: Texts) -> Fault | None:
    """Dollars among euros, or 0.5 among percentages, are not on one scale."""
    symbols = symbols_in(texts)
    if len(symbols) > 1 or symbols == ["%"]:
        for start, cells in texts.batches():
            for row, cell in enumerate(cells, start):
                if symbols[0] not in cell and not is_missing(cell) and cell.strip() != "0":
                    return Fault(row, f"but other cells are in {symbols[0]}. Put them all in the same unit.")
    return None
