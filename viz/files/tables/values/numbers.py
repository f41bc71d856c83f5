"""A column of text as numbers, once its decimal mark is known."""

import re
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from algorithms.arrays import Floats
from viz.files.tables.formats.rows import NATIVE
from viz.files.tables.table import Fault, Texts
from viz.files.tables.values.cells import NO_NUMBER, SYMBOLS, Mark, is_missing, number

_NAN_FOR = {form: "nan" for word in NO_NUMBER for form in (word, word.upper(), word.title())}


def read_numbers(texts: Texts, mark: Mark, tick: Callable[[], None]) -> tuple[Floats, Fault | None]:
    """The column's values, and its cells that are neither numbers nor missing."""
    # Joined at the end: copying each part lets go of the GIL too briefly for the window to take it,
    # and yet restarts the window's wait for it.
    parts = []
    bad: list[int] = []
    start = 0
    for run in texts.runs:
        part = None if mark == "," and NATIVE in run else _plain(run, mark)
        if part is None:
            cells = run.split("\n")
            found = [number(cell, "." if NATIVE in cell else mark) for cell in cells]
            bad += [start + i for i, cell in enumerate(cells) if found[i] is None and not is_missing(cell)]
            part = np.array(found, np.float64)
        parts.append(part)
        start += len(part)
        tick()
    fault = Fault.among(bad, *_cause_and_fix(texts[bad[0]], mark)) if bad else _mixed_symbols(texts)
    return np.concatenate(parts), fault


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


def _cause_and_fix(cell: str, mark: Mark) -> tuple[str, str]:
    if number(cell, "," if mark == "." else ".") is not None:
        usual = "point" if mark == "." else "comma"
        return f"but its other numbers have a decimal {usual}.", "Write them all in the same way."
    return "which is not a number.", "Correct it, or write NA to leave the row out."


def symbols_in(texts: Texts) -> list[str]:
    return [symbol for symbol in SYMBOLS if any(symbol in run for run in texts.runs)]


def _mixed_symbols(texts: Texts) -> Fault | None:
    """Dollars among euros, or 0.5 among percentages, are not on one scale."""
    symbols = symbols_in(texts)
    if len(symbols) < 2 and symbols != ["%"]:
        return None
    odd = [
        row
        for start, cells in texts.batches()
        for row, cell in enumerate(cells, start)
        if symbols[0] not in cell and not is_missing(cell) and cell.strip() != "0"
    ]
    return Fault.among(odd, f"but other cells are in {symbols[0]}.", "Put them all in the same unit.")
