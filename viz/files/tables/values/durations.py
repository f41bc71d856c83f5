"""Durations such as 0:24:10, as seconds."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from algorithms.arrays import Floats, frozen
from viz.files.tables.overrulings import Reading
from viz.files.tables.table import Ambiguity, Column, Fault
from viz.files.tables.values.cells import DURATION, is_missing
from viz.files.tables.wording import quoted

_NAMED: dict[Reading, str] = {"hours": r"(?i)\b(h?h:mm|hours|hrs)\b", "minutes": r"(?i)\b(m?m:ss|min:sec)\b"}


def as_durations(column: Column, reading: Reading | None, tick: Callable[[], None]) -> Column:
    texts, name = column.texts, quoted(column.name)
    assert texts is not None
    values = np.full(len(texts), np.nan)
    bad = []
    for start, cells in texts.batches():
        for row, cell in enumerate(cells, start):
            if match := DURATION.fullmatch(cell.strip()):
                days, hours, minutes, seconds = (float(part.replace(",", ".")) for part in match.groups("0"))
                values[row] = ((24 * days + hours) * 60 + minutes) * 60 + seconds
            elif not is_missing(cell):
                bad.append(row)
        tick()
    fault = Fault.among(bad, "which is not a duration like its others.", "Write it as 0:24:10.")
    note = f"Durations in {name} are used as seconds."
    # 24:10 is minutes and seconds beside a duration with hours or a fraction.
    if any(re.search(r":\d\d[:.,]", run) for run in texts.runs):
        return replace(column, values=frozen(values), fault=fault, notes=(note,))

    row, titles = int(np.argmax(np.isfinite(values))), _titles(values / 60)
    if reading not in titles:
        reading = next((each for each, pattern in _NAMED.items() if re.search(pattern, column.name)), None)
    if reading is None:
        cause = "which is ambiguous: it could be minutes and seconds, or hours and minutes."
        fault = Fault(row, cause, f"Write 0:{texts[row]} or {texts[row]}:00.")
    elif reading == "minutes":
        note = f"Read {name} as minutes and seconds, and used it as seconds."
    else:
        values /= 60
        note = f"Read {name} as hours and minutes, and used it as hours."
    if reading == "night":
        values[values < 12] += 24
        note += " They count on past midnight, so 00:30 is 24.5."
    return replace(column, values=frozen(values), fault=fault, ambiguity=Ambiguity(row, titles, reading), notes=(note,))


def _titles(hours: Floats) -> dict[Reading, str]:
    titles: dict[Reading, str] = {"minutes": "min:sec", "hours": "hours:min"}
    if np.nanmin(hours) < 6 and 18 <= np.nanmax(hours) < 24:
        titles["night"] = "overnight"
    return titles
