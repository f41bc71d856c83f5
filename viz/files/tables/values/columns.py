"""Columns of text, given their names, kinds and values."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import count, islice

from algorithms.arrays import frozen
from viz.engine.errors import Progress
from viz.files.tables.overrulings import AUTOMATIC, Overrulings, Reading
from viz.files.tables.table import Column, Fault, Kind, Texts
from viz.files.tables.values.cells import Mark, is_duration, is_missing, is_number
from viz.files.tables.values.date_columns import as_dates, from_serials
from viz.files.tables.values.dates import is_date
from viz.files.tables.values.durations import as_durations
from viz.files.tables.values.marks import MARKS, Evidence, likely_mark, proven_mark, sign_of_thousands, two_ways
from viz.files.tables.values.numbers import read_numbers, symbols_in
from viz.files.tables.wording import quoted


def make_columns(
    names: list[str], columns: list[Texts], separator: str, progress: Progress, overrulings: Overrulings = AUTOMATIC
) -> tuple[Column, ...]:
    kept = [(name, texts) for name, texts in zip(names, columns, strict=True) if is_column(name, texts)]
    kinds = [_kind(name, texts) for name, texts in kept]
    marks = [proven_mark(texts) if kind == "number" else None for (_, texts), kind in zip(kept, kinds, strict=True)]
    signs = {
        place: sign_of_thousands(texts, separator)
        for place, (_, texts) in enumerate(kept)
        if kinds[place] == "number" and not marks[place]
    }
    in_use: set[Mark] = {mark for mark in marks if mark} or {sign.mark for sign in signs.values() if sign}
    total = sum(len(texts.runs) for (_, texts), kind in zip(kept, kinds, strict=True) if kind != "text")
    ticks = count(1)

    def tick() -> None:
        progress(next(ticks) / total)

    made = []
    unique = unique_names([name for name, _ in kept])
    readings = dict(overrulings.readings)
    for place, (given, texts) in enumerate(kept):
        column, reading = Column(unique[place], kinds[place], None, texts, named=bool(given)), readings.get(place)
        if column.kind == "date":
            column = as_dates(column, reading, tick)
        elif column.kind == "duration":
            column = as_durations(column, reading, tick)
        elif mark := marks[place]:
            column = _as_numbers(replace(column, mark=mark), tick)
        elif column.kind == "number":
            evidence = likely_mark(texts, signs[place], in_use, separator)
            column = _as_numbers(_with_mark(column, evidence, reading), tick)
        made.append(column)
    return tuple(made)


def _with_mark(column: Column, evidence: Evidence | None, reading: Reading | None) -> Column:
    """For a column that proves no mark: the user's, or else the likely one, or else a fault."""
    evidence = next((Evidence(mark, "you chose so") for mark in MARKS if mark == reading), evidence)
    if evidence:
        column = replace(column, mark=evidence.mark)
        if not evidence.why:
            return column
    assert column.texts is not None
    if (ambiguity := two_ways(column.texts)) is None:
        return column
    if evidence is None:
        cause = f"which is ambiguous: it could be {' or '.join(ambiguity.titles.values())}."
        fix = "Save the numbers without thousands separators, or with another number of decimal places."
        return replace(column, ambiguity=ambiguity, fault=Fault(ambiguity.row, cause, fix))
    example, value = quoted(column.text(ambiguity.row)), ambiguity.titles[evidence.mark]
    note = f"Read {example} in {quoted(column.name)} as {value}, since {evidence.why}."
    return replace(column, ambiguity=replace(ambiguity, taken=evidence.mark), notes=(note,))


def _as_numbers(column: Column, tick: Callable[[], None]) -> Column:
    name, texts = quoted(column.name), column.texts
    assert texts is not None
    values, fault = read_numbers(texts, column.mark, tick)
    column = replace(column, values=frozen(values), fault=column.fault or fault)
    if "%" in symbols_in(texts):
        return replace(column, notes=(*column.notes, f"Percentages in {name} are read as written: 50% is 50."))
    if _is_named_as_date(column.name) and (years := from_serials(values)) is not None:
        note = f"The numbers in {name} are spreadsheet dates, used as decimal years."
        return replace(column, kind="date", values=frozen(years), notes=(*column.notes, note))
    return column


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
