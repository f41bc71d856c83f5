"""Dates and times, as decimal years."""

import re
from datetime import datetime, timedelta
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.arrays import Floats

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name[:length]: index for index, name in enumerate(_MONTHS.split(), 1) for length in (3, 4, 9)}
_TIME = (
    r"(?:(?:T|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))? ?(?P<half>[ap]m)?"
    r" ?(?:Z|UTC|GMT|(?P<zone>[-+]\d\d):?(?P<zone_minutes>\d\d)?)?)?"
)
_FORMS = (
    r"(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)",
    r"(?P<first>\d\d?)([-/])(?P<other>\d\d?)\2(?P<year>\d{4}|\d\d)",
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4}|\d\d)",
    r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[- /]?(?P<month>[a-z]{3,9})[.,]?[- /]?(?P<year>\d{4}|\d\d)",
    r"(?P<month>[a-z]{3,9})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4})",
    r"(?P<month>[a-z]{3,9})\.?[- ](?P<year>\d{4})",
    r"(?P<year>[12]\d{3})[-/M](?P<month>\d\d)",
    r"(?P<month>\d\d?)/(?P<year>[12]\d{3})",
    r"(?P<year>\d{4})[- ]?Q(?P<quarter>[1-4])",
    r"(?P<year>[12]\d{3})(?P<month>\d\d)(?P<day>\d\d)",
)


@cache
def _form(index: int) -> re.Pattern[str]:
    return re.compile(_FORMS[index] + _TIME, re.IGNORECASE | re.ASCII)


def _parts(text: str) -> dict[str, str] | None:
    # Most words are turned away here, so that the forms are not even compiled.
    if not 6 <= len(text) <= 45 or sum(map(str.isdigit, text)) < 3:
        return None
    for index in range(len(_FORMS)):
        if match := _form(index).fullmatch(text):
            return {name: part for name, part in match.groupdict().items() if part}
    return None


@lru_cache(maxsize=8192)
def moment(cell: str, day_first: bool) -> datetime | None:
    """The time that a cell spells, in UTC if it names a zone. `day_first` settles 01/02/2024."""
    parts = _parts(" ".join(cell.split()))
    if parts is None:
        return None
    day, month = parts.get("day", "1"), parts.get("month", str(3 * int(parts.get("quarter", 1)) - 2))
    if "first" in parts:
        day, month = (parts["first"], parts["other"]) if day_first else (parts["other"], parts["first"])
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 1900 if year >= 69 else 2000
    hour = int(parts.get("hour", 0))
    if "half" in parts:
        hour %= 12
        if parts["half"].lower() == "pm":
            hour += 12
    zone = parts.get("zone", "+0")
    shift = timedelta(
        seconds=float(parts.get("second", "0").replace(",", ".")),
        hours=-int(zone),
        minutes=-int(zone[0] + parts.get("zone_minutes", "0")),
    )
    month_number = int(month) if month.isdigit() else _MONTH_NUMBERS.get(month.lower(), 0)
    try:
        return datetime(year, month_number, int(day), hour, int(parts.get("minute", 0))) + shift
    except (ValueError, OverflowError):
        return None


def is_date(cell: str) -> bool:
    return moment(cell, True) is not None or moment(cell, False) is not None


def has_short_year(cell: str) -> bool:
    parts = _parts(cell)
    return parts is not None and len(parts["year"]) == 2


def decimal_years(moments: NDArray[Any]) -> Floats:
    """Noon on 2 July 2023, half way through that year, is 2023.5. NaT gives NaN."""
    years = moments.astype("datetime64[Y]")
    start, end = years.astype("datetime64[us]"), (years + np.timedelta64(1, "Y")).astype("datetime64[us]")
    result: Floats = 1970 + years.astype(np.float64) + (moments - start) / (end - start)
    return result
