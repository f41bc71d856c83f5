"""Columns of text, given their names, kinds and values."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import count, islice

import numpy as np

from algorithms.arrays import Floats, frozen
from viz.engine.errors import Progress
from viz.files.tables.cells import Mark, is_missing, is_number
from viz.files.tables.dates import decimal_years, has_short_year, is_date, moment
from viz.files.tables.numbers import assumed_mark, proven_mark, read_numbers, symbols_in
from viz.files.tables.table import Column, Fault, Kind, Texts
from viz.files.tables.wording import quoted

_ISO_RUN = r"(?:(?:\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?)?\n)*+"


def make_columns(
    names: list[str], columns: list[Texts], separator: str, progress: Progress
) -> tuple[Column, ...]:
    kept = [(name, texts) for name, texts in zip(names, columns, strict=True) if name or _has_text(texts)]
    kinds = [_kind(name, texts) for name, texts in kept]
    marks = [
        proven_mark(texts) if kind == "number" else None for (_, texts), kind in zip(kept, kinds, strict=True)
    ]
    proven: set[Mark] = {mark for mark in marks if mark}
    total = sum(len(texts.runs) for (_, texts), kind in zip(kept, kinds, strict=True) if kind != "text")
    ticks = count(1)

    def tick() -> None:
        progress(next(ticks) / total)

    made = []
    unique = unique_names([name for name, _ in kept])
    for name, (given, texts), kind, mark in zip(unique, kept, kinds, marks, strict=True):
        values, fault, notes = None, None, []
        if kind == "date":
            values, fault, notes = _read_dates(name, texts, tick)
        elif kind == "number":
            mark, doubt = (mark, None) if mark else assumed_mark(texts, proven, separator)
            values, fault = read_numbers(texts, mark, separator, tick)
            fault = fault or doubt
            if "%" in symbols_in(texts):
                notes = [f"Percentages in {quoted(name)} are read as written: 50% is 50."]
        values = None if values is None else frozen(values)
        made.append(Column(name, kind, values, texts, bool(given), mark or ".", fault, tuple(notes)))
    return tuple(made)


def unique_names(given: list[str]) -> list[str]:
    taken = set(given)
    names: dict[str, None] = {}
    for position, name in enumerate(given, 1):
        if not name or name in names:
            stem = name or f"column {position}"
            options = (stem if copy == 1 else f"{stem} ({copy})" for copy in count(1))
            name = next(option for option in options if option not in taken)
            taken.add(name)
        names[name] = None
    return list(names)


def _has_text(texts: Texts) -> bool:
    return any(run.strip() for run in texts.runs)


def _kind(name: str, texts: Texts) -> Kind:
    """What most of a sample of the cells are. A few words among numbers are mistakes, not a kind."""
    present = (cell for _, cells in texts.batches() for cell in cells if cell and not is_missing(cell))
    sample = list(islice(present, 100))
    if not sample:
        return "text"
    numbers = [cell for cell in sample if is_number(cell)]
    if 2 * len(numbers) >= len(sample):
        compact = re.search(r"(?i)date|day|datum", name) and all(map(is_date, numbers))  # 20240131
        return "date" if compact else "number"
    return "date" if 2 * sum(map(is_date, sample)) >= len(sample) else "text"


def _read_dates(name: str, texts: Texts, tick: Callable[[], None]) -> tuple[Floats, Fault | None, list[str]]:
    day_first, fault = _date_order(texts)
    values = np.empty(len(texts))
    for run, (start, cells) in zip(texts.runs, texts.batches(), strict=True):
        moments = None
        if re.fullmatch(_ISO_RUN, run + "\n", re.ASCII):
            with suppress(ValueError):
                moments = np.array(cells, "datetime64[us]")
        if moments is None:
            found = [moment(cell, day_first) for cell in cells]
            bad = (i for i, cell in enumerate(cells) if found[i] is None and not is_missing(cell))
            if fault is None and (index := next(bad, None)) is not None:
                fault = Fault(start + index, "which is not a date like its others. Write it as 2024-01-31.")
            moments = np.array(found, "datetime64[us]")
        values[start : start + len(cells)] = decimal_years(moments)
        tick()
    notes = [dates_note(name)]
    if has_short_year(texts[int(np.argmax(np.isfinite(values)))]):
        notes.append(f"Two-digit years in {quoted(name)} are taken to be from 1969 to 2068.")
    return values, fault, notes


def dates_note(name: str) -> str:
    return f"Dates in {quoted(name)} are used as decimal years."


def _date_order(texts: Texts) -> tuple[bool, Fault | None]:
    """Whether the day comes first in dates such as 01/02/2024. Any day above 12 settles it."""
    doubt = None
    for run, (start, cells) in zip(texts.runs, texts.batches(), strict=True):
        if not re.search(r"\n *\d\d?[-/]\d\d?[-/]", "\n" + run):
            continue
        for row, cell in enumerate(cells, start):
            day_first, month_first = moment(cell, True), moment(cell, False)
            if (day_first is None) != (month_first is None):
                return month_first is None, None
            if doubt is None and day_first and month_first and day_first != month_first:
                either = f"{day_first.day} {day_first:%B} or {month_first.day} {month_first:%B}"
                doubt = Fault(row, f"which is ambiguous: it could be {either}. Write dates as 2024-01-31.")
    return True, doubt
