"""NumPy's .npy files. Pickled arrays are refused, because unpickling runs code."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algorithms.arrays import frozen
from viz.engine.errors import Progress
from viz.files.tables import limits
from viz.files.tables.formats.rows import CELLS
from viz.files.tables.table import RUN, Column, Reason, Skipped, Table, Texts
from viz.files.tables.values.cells import tidy
from viz.files.tables.values.columns import make_columns, unique_names
from viz.files.tables.values.date_columns import dates_note
from viz.files.tables.values.dates import decimal_years
from viz.files.tables.wording import Unreadable


def from_array(path: Path, dropped: frozenset[int], progress: Progress) -> Table:
    array = _outline(path)
    fields = array.dtype.names or ()
    if not 1 <= array.ndim <= (1 if fields else 2):
        raise Unreadable(f"it holds an array of shape {array.shape}, not rows and columns.")
    if array.size == 0 or array.itemsize == 0:
        raise Unreadable("it has no rows of data.")
    limits.check_shape(len(array), len(fields) or array.size // len(array))
    array = np.load(path)
    parts = [array[field] for field in fields] or list(array.reshape(len(array), -1).T)
    names = unique_names([tidy(field) for field in fields] or [""] * len(parts))
    lines = np.arange(1, len(array) + 1, dtype=np.int32)
    keep = ~np.isin(lines, list(dropped))
    if not keep.any():
        raise Unreadable("it has no rows of data.")
    columns: list[Column] = []
    for name, part in zip(names, parts, strict=True):
        progress(len(columns) / len(parts))
        columns.append(_column(name, part[keep] if dropped else part, named=bool(fields)))
    skipped = tuple(
        Skipped(line, Reason.DROPPED, tuple(str(part[line - 1]) for part in parts)) for line in lines[~keep].tolist()
    )
    return Table(path.name, path, tuple(columns), lines[keep], unit="row", skipped=skipped)


def _outline(path: Path) -> NDArray[Any]:
    """Its shape and type alone, to check before it is read. The mapping goes at once: on Windows it is a lock."""
    try:
        with np.errstate(over="ignore"), warnings.catch_warnings(action="ignore"):
            mapped = np.lib.format.open_memmap(path, mode="r")
            return np.broadcast_to(np.empty((), mapped.dtype), mapped.shape)
    except PermissionError:
        raise
    except Exception as error:  # numpy passes on whatever parsing a damaged header raises
        if "Python objects" in str(error):
            raise Unreadable(
                "it holds pickled Python objects, which could run code. Save an array of numbers."
            ) from None
        raise Unreadable("it is a damaged or unfinished .npy file.") from error


def _column(name: str, part: NDArray[Any], named: bool) -> Column:
    if part.ndim != 1 or part.dtype.kind not in "biufMUS":
        raise Unreadable(f"it holds values of type {part.dtype}, not real numbers, dates or text.")
    if part.dtype.kind in "biuf":
        with np.errstate(over="ignore", invalid="ignore"):
            return Column(name, "number", frozen(part.astype(np.float64)), named=named)
    texts = Texts()
    for start in range(0, len(part), RUN):
        try:
            # Going through UTF-8 also catches codes that are no character, which numpy lets by.
            cells = [cell.encode().decode() for cell in part[start : start + RUN].astype(str).tolist()]
        except (ValueError, SystemError, OverflowError):
            raise Unreadable("it holds bytes that are not text.") from None
        texts.extend([cell.replace("\n", " ") for cell in cells])
    if part.dtype.kind == "M":
        # Past about 290,000 years, microseconds overflow: silently in some versions of numpy.
        if (np.abs(part[~np.isnat(part)].astype("datetime64[Y]").astype(np.int64)) > 10_000).any():
            raise Unreadable("it holds dates that are over 10,000 years away.")
        years = frozen(decimal_years(part.astype("datetime64[us]")))
        return Column(name, "date", years, texts, named, notes=(dates_note(name),))
    return make_columns([name], [texts], CELLS, lambda share: None)[0]
