"""Tables that read without a fault, and yet may not mean what they seem to."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from viz.engine.dataset import Needs
from viz.files.tables.table import Column, Doubt, Table
from viz.files.tables.wording import Ambiguous, Remedy

NOTES: dict[Doubt, str] = {
    "decimal commas": "Read as two columns of whole numbers, not as one with decimal commas.",
    "correlations": "This looks like a correlation matrix. Its rows are used as points all the same.",
}


def could_have_decimal_commas(columns: Sequence[Column]) -> bool:
    """Whether two columns that a comma separates, with no names, start like whole parts and decimals."""
    if len(columns) != 2:
        return False
    wholes, parts = (column.texts for column in columns)
    assert wholes is not None and parts is not None
    for texts, cell in ((wholes, r"[-−]?\d+"), (parts, r"\d*")):
        if not re.fullmatch(rf"(?:{cell}\n)*", texts.runs[0] + "\n"):
            return False
    # Decimals are written to a fixed length, or else without their last zeros.
    decimals = [cell for cell in parts.runs[0].split("\n") if cell]
    return len(set(map(len, decimals))) == 1 or not any(cell.endswith("0") and cell != "0" for cell in decimals)


def is_correlation_matrix(columns: Sequence[Column], rows: int) -> bool:
    """Whole, or as one triangle, and perhaps after a column of names or numbers."""
    numbers = [column.values for column in columns if column.values is not None]
    if rows < 3 or len(numbers) not in (rows, rows + 1):
        return False
    matrix = np.column_stack(numbers[-rows:])
    if not np.all(np.diag(matrix) == 1) or np.any(np.abs(matrix) > 1) or not np.any(np.abs(matrix) % 1 > 0):
        return False
    one_triangle = not np.any(np.abs(np.triu(matrix, 1)) > 0) or not np.any(np.abs(np.tril(matrix, -1)) > 0)
    return one_triangle or not np.any(np.abs(matrix - matrix.T) > 0.011)


def check_settled(table: Table, needs: Needs, given: Sequence[Column]) -> None:
    """Stop, unless the lesson or the columns that were named leave only one meaning."""
    if table.doubt == "correlations" and not given:
        raise Ambiguous(
            f"{table.name} looks like a correlation matrix, and this lesson needs the measurements that it was "
            "worked out from, with a row for each case. If its rows really are points, choose the columns "
            "yourself (--column on the command line)."
        )
    if table.doubt != "decimal commas" or table.columns[1] in given:
        return
    if len(needs.roles) == 1 or (needs.fewer and _look_like_decimals(*table.columns)):
        row = next(row for row in range(len(table)) if table.columns[1].text(row))
        whole, part = (column.text(row) for column in table.columns)
        raise Ambiguous(
            f"{table.name} is ambiguous: {whole},{part} on {table.place(row)} could be {whole}.{part} with a decimal "
            f"comma, or the two numbers {whole} and {part}. Add a first line with one name, such as x, or with two, "
            "such as x,y.",
            *readings(table),
        )


def readings(table: Table) -> tuple[Remedy, ...]:
    """The two ways to read lines such as 1,75, if the table has such lines."""
    if table.doubt != "decimal commas" and table.overrulings.decimal_commas is None:
        return ()
    overrulings = replace(table.overrulings, roles=(), readings=())  # the columns are no longer the same
    return (
        Remedy("One column, with decimal commas", replace(overrulings, decimal_commas=True)),
        Remedy("Two columns", replace(overrulings, decimal_commas=False)),
    )


def _look_like_decimals(wholes: Column, parts: Column) -> bool:
    """Whether pairs would be odd as points: 12,05; or 1,75 and 1,82; or large numbers with any one digit after them."""
    assert wholes.values is not None and parts.texts is not None
    digits = set(parts.texts.runs[0].split())
    if any(len(cell) > 1 and cell.startswith("0") for cell in digits):
        return True
    large, one_digit = np.nanmax(np.abs(wholes.values)) > 10, all(len(cell) == 1 for cell in digits)
    if np.nanmax(wholes.values) - np.nanmin(wholes.values) <= 3:
        return bool(large or not one_digit)
    return bool(large and one_digit and len(digits) > 7)
