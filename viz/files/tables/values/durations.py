"""Durations such as 0:24:10, as seconds."""

import re
from collections.abc import Callable

import numpy as np

from algorithms.arrays import Floats
from viz.files.tables.table import Fault, Texts
from viz.files.tables.values.cells import DURATION, is_missing


def read_durations(texts: Texts, tick: Callable[[], None]) -> tuple[Floats, Fault | None]:
    values = np.full(len(texts), np.nan)
    fault = None
    for start, cells in texts.batches():
        for row, cell in enumerate(cells, start):
            if match := DURATION.fullmatch(cell.strip()):
                days, hours, minutes, seconds = (float(part.replace(",", ".")) for part in match.groups("0"))
                values[row] = ((24 * days + hours) * 60 + minutes) * 60 + seconds
            elif fault is None and not is_missing(cell):
                fault = Fault(row, "which is not a duration like its others. Write it as 0:24:10.")
        tick()
    return values, fault or _doubt(texts, values)


def _doubt(texts: Texts, values: Floats) -> Fault | None:
    """24:10 is minutes and seconds only beside a duration with hours or a fraction."""
    if any(re.search(r":\d\d[:.,]", run) for run in texts.runs):
        return None
    row = int(np.argmax(np.isfinite(values)))
    text = texts[row]
    return Fault(
        row, f"which is ambiguous: it could be minutes and seconds, or hours and minutes. Write 0:{text} or {text}:00."
    )
