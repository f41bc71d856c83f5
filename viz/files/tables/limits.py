"""How large a table may be."""

from viz.engine.dataset import MAX_ROWS
from viz.files.tables.wording import Unreadable

MAX_BYTES = 500_000_000  # of a file, and of a workbook once unpacked
MAX_COLUMNS = 2_000
MAX_CELLS = 50_000_000
MAX_SHEET_CELLS = 10_000_000  # a sheet is held whole, at 32 bytes a cell, empty or not
MAX_LINE = 1_000_000  # characters
SPARE_LINES = 1_000  # room for titles, headers and notes, when only lines have been counted


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(f"it holds {size / 1e6:,.0f} MB, and the limit is {MAX_BYTES / 1e6:,.0f} MB.")


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise Unreadable(f"it has more than the limit of {MAX_ROWS:,} rows. Use a sample of them.")
    if columns > MAX_COLUMNS:
        raise Unreadable(f"it has {columns:,} columns, and the limit is {MAX_COLUMNS:,}.")
    if rows * columns > MAX_CELLS:
        raise Unreadable(f"it has more than the limit of {MAX_CELLS:,} cells. Save only the rows and columns you need.")
