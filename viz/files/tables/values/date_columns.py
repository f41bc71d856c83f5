"""A column of text as dates."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.arrays import Floats, frozen
from viz.files.tables.overrulings import Reading
from viz.files.tables.table import Ambiguity, Column, Fault, Texts
from viz.files.tables.values.cells import is_missing
from viz.files.tables.values.dates import decimal_years, has_short_year, moment
from viz.files.tables.wording import quoted

_ISO_RUN = r"(?:(?:\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?)?\n)*+"
_SERIAL_START = np.datetime64("1899-12-30", "us")
_SERIALS = (18_264, 73_051)  # the years 1950 to 2099


def as_dates(column: Column, reading: Reading | None, tick: Callable[[], None]) -> Column:
    name, texts = column.name, column.texts
    assert texts is not None
    day_first, ambiguity = _date_order(texts)
    notes = [dates_note(name)]
    doubt = None
    if ambiguity and reading in ambiguity.titles:
        day_first, ambiguity = reading == "day", replace(ambiguity, taken=reading)
        notes.append(f"Read the dates in {quoted(name)} with the {reading} first, as you chose.")
    elif ambiguity:
        either = " or ".join(ambiguity.titles.values())
        doubt = Fault(ambiguity.row, f"which is ambiguous: it could be {either}.", "Write dates as 2024-01-31.")
    bad: list[int] = []
    values = np.empty(len(texts))
    for run, (start, cells) in zip(texts.runs, texts.batches(), strict=True):
        moments = _quickly(run, day_first)
        if moments is None:
            found = [moment(cell, day_first) for cell in cells]
            bad += [start + i for i, cell in enumerate(cells) if found[i] is None and not is_missing(cell)]
            moments = np.array(found, "datetime64[us]")
        values[start : start + len(cells)] = decimal_years(moments)
        tick()
    if has_short_year(texts[int(np.argmax(np.isfinite(values)))]):
        notes.append(f"Two-digit years in {quoted(name)} are taken to be from 1969 to 2068.")
    fault = doubt or Fault.among(bad, "which is not a date like its others.", "Write it as 2024-01-31.")
    return replace(column, values=frozen(values), fault=fault, ambiguity=ambiguity, notes=tuple(notes))


def dates_note(name: str) -> str:
    return f"Dates in {quoted(name)} are used as decimal years."


def _date_order(texts: Texts) -> tuple[bool, Ambiguity | None]:
    """Whether the day comes first in dates such as 01/02/2024. Any day above 12 settles it."""
    doubt = None
    for run, (start, cells) in zip(texts.runs, texts.batches(), strict=True):
        for day in dict.fromkeys(re.findall(r"\n *(\d\d?[-/]\d\d?[-/]\d+)", "\n" + run)):
            day_first, month_first = moment(day, True), moment(day, False)
            if (day_first is None) != (month_first is None):
                return month_first is None, None
            if doubt is None and day_first and month_first and day_first != month_first:
                row = next(row for row, cell in enumerate(cells, start) if cell.lstrip().startswith(day))
                doubt = Ambiguity(
                    row, {"day": f"{day_first.day} {day_first:%B}", "month": f"{month_first.day} {month_first:%B}"}
                )
    return True, doubt


def _quickly(run: str, day_first: bool) -> NDArray[Any] | None:
    """The fast way: numpy reads ISO dates, and others are rewritten so, each different day once."""
    run = (run + "\n").replace("Z\n", "\n").replace("+00:00\n", "\n")
    if not re.fullmatch(_ISO_RUN, run, re.ASCII):
        parts = (cell.partition(" ") for cell in run[:-1].split("\n"))
        run = "".join([f"{_iso_day(day, day_first)}{space}{time}\n" for day, space, time in parts])
    if re.fullmatch(_ISO_RUN, run, re.ASCII):
        with suppress(ValueError):
            return np.array(run[:-1].split("\n"), "datetime64[us]")
    return None


@lru_cache(maxsize=8192)
def _iso_day(day: str, day_first: bool) -> str:
    if ":" not in day and (found := moment(day, day_first)):
        return found.date().isoformat()
    return "" if is_missing(day) else day


def from_serials(values: Floats) -> Floats | None:
    """Decimal years, if the numbers could all be a spreadsheet's count of days."""
    present = values[~np.isnan(values)]
    if len(present) == 0 or present.min() < _SERIALS[0] or present.max() >= _SERIALS[1]:
        return None
    return decimal_years(_SERIAL_START + (values * 86_400e6).astype("timedelta64[us]"))
