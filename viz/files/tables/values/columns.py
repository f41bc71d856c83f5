"""Columns of text, given their names, kinds and values."""

import re
from dataclasses import replace
from itertools import count, islice

from algorithms.arrays import frozen
from viz.engine.errors import Progress
from viz.files.tables.table import Column, Kind, Texts
from viz.files.tables.values.cells import Mark, is_duration, is_missing, is_number
from viz.files.tables.values.date_columns import from_serials, read_dates
from viz.files.tables.values.dates import is_date
from viz.files.tables.values.durations import read_durations
from viz.files.tables.values.numbers import assumed_mark, proven_mark, read_numbers, symbols_in
from viz.files.tables.wording import quoted


def make_columns(names: list[str], columns: list[Texts], separator: str, progress: Progress) -> tuple[Column, ...]:
    kept = [(name, texts) for name, texts in zip(names, columns, strict=True) if is_column(name, texts)]
    kinds = [_kind(name, texts) for name, texts in kept]
    marks = [proven_mark(texts) if kind == "number" else None for (_, texts), kind in zip(kept, kinds, strict=True)]
    proven: set[Mark] = {mark for mark in marks if mark}
    total = sum(len(texts.runs) for (_, texts), kind in zip(kept, kinds, strict=True) if kind != "text")
    ticks = count(1)

    def tick() -> None:
        progress(next(ticks) / total)

    made = []
    unique = unique_names([name for name, _ in kept])
    for name, (given, texts), kind, mark in zip(unique, kept, kinds, marks, strict=True):
        column = Column(name, kind, None, texts, named=bool(given))
        if kind == "date":
            values, fault, notes = read_dates(name, texts, tick)
            column = replace(column, values=frozen(values), fault=fault, notes=tuple(notes))
        elif kind == "duration":
            values, fault = read_durations(texts, tick)
            note = f"Durations in {quoted(name)} are used as seconds."
            column = replace(column, values=frozen(values), fault=fault, notes=(note,))
        elif kind == "number":
            mark, doubt = (mark, None) if mark else assumed_mark(texts, proven, separator)
            values, fault = read_numbers(texts, mark, tick)
            column = replace(column, values=frozen(values), mark=mark, fault=fault or doubt)
            if "%" in symbols_in(texts):
                column = replace(column, notes=(f"Percentages in {quoted(name)} are read as written: 50% is 50.",))
            elif _is_named_as_date(name) and (years := from_serials(values)) is not None:
                note = f"The numbers in {quoted(name)} are spreadsheet dates, used as decimal years."
                column = replace(column, kind="date", values=frozen(years), notes=(note,))
        made.append(column)
    return tuple(made)


def _is_named_as_date(name: str) -> bool:
    return re.fullmatch(r"(?i)((?!.*\bto\b).*[ _.])?(date|datum|fecha)", name) is not None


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


def is_column(name: str, texts: Texts) -> bool:
    return bool(name) or any(run.strip() for run in texts.runs)


def _kind(name: str, texts: Texts) -> Kind:
    """What most of a sample of the cells are. A few words among numbers are mistakes, not a kind."""
    present = (cell for _, cells in texts.batches() for cell in cells if cell and not is_missing(cell))
    sample = list(islice(present, 100))
    if not sample:
        return "text"
    numbers = [cell for cell in sample if is_number(cell)]
    if 2 * len(numbers) >= len(sample):
        compact = (_is_named_as_date(name) or name.lower() == "day") and all(map(is_date, numbers))  # 20240131
        return "date" if compact else "number"
    if 2 * sum(map(is_duration, sample)) >= len(sample):
        return "duration"
    return "date" if 2 * sum(map(is_date, sample)) >= len(sample) else "text"
