"""The columns to use when none are named."""

import re
from collections.abc import Sequence

import numpy as np

from algorithms.arrays import Floats
from viz.engine.dataset import Needs
from viz.files.tables.layout.header import ROW_NAMES
from viz.files.tables.table import Column, Table
from viz.files.tables.values.cells import NO_LABEL, folded

_ID_NAME = (
    rf"(?i:{ROW_NAMES}s?|#|no\.?|nr\.?|s\.? ?no\.?|index|idx|row|rownames?|obs|unnamed: \d+|serial.*|"
    r"(row|sample|case|record|code)[ _.]?(code )?(no\.?|number)|(.*[ _.-])?id|id[ _.-].*)|.*[a-z]I[Dd]"
)
_LABEL_NAME = r"(.*[ _.])?(class(es)?|labels?|target|species|category|outcome|diagnosis|group|variety|type)"
_SAMPLE = 2_000
_MOST_CLASSES = 20


def default_columns(table: Table, needs: Needs) -> tuple[tuple[str, ...], str | None]:
    """The names of the columns, and of the label. There are too few if the table has too few to give."""
    label = default_label(table, needs, ()) if needs.label else None
    columns = default_values(table, needs, (), label)
    return tuple(column.name for column in columns), label.name if label else None


def default_values(table: Table, needs: Needs, given: Sequence[Column], label: Column | None) -> list[Column]:
    """The given columns, then as many more as the lesson takes."""
    wanted = len(needs.roles) - len(given)
    if given and wanted <= 0:
        return list(given)
    free = [column for column in table.columns if column is not label and column not in given]
    ranks = {column: _rank(column, table) for column in free if column.values is not None}
    picked = sorted(ranks, key=ranks.__getitem__)[:wanted]
    if needs.all_by_default and not given:
        picked += [column for column, rank in ranks.items() if rank == 0]
    picked = [column for column in free if column in picked]
    if not given and not needs.all_by_default:
        # Columns called x and y are meant as x and y, wherever they stand.
        by_name = {folded(column.name): column for column in ranks}
        if needs.roles and all(role.casefold() in by_name for role in needs.roles):
            return [by_name[role.casefold()] for role in needs.roles]
    return [*given, *picked]


def default_label(table: Table, needs: Needs, given: Sequence[Column]) -> Column | None:
    """A column with few different values: named like a label, or else with two, and late in the table."""
    numeric = sum(column.values is not None for column in table.columns)
    merits = {}
    for position, column in enumerate(table.columns):
        spare = column.values is None or numeric > len(needs.roles)
        if column in given or column.kind == "date" or not spare:
            continue
        classes = _class_count(column, len(table))
        named = _is_named_as_label(column)
        few = 2 <= classes <= _MOST_CLASSES and (classes < len(table) or classes == 2)
        if named or (few and (column.values is None or _is_whole(_sample(column.values)))):
            merits[column] = (named, classes == 2, column.values is None, position)
    return max(merits, key=merits.__getitem__, default=None)


def _is_named_as_label(column: Column) -> bool:
    return re.fullmatch(_LABEL_NAME, folded(column.name)) is not None


def _class_count(column: Column, rows: int) -> int:
    if column.values is not None:
        return len(set(_sample(column.values).tolist()))
    assert column.texts is not None
    runs = column.texts.runs
    cells = {cell for run in runs[:: 1 + rows // (10 * _SAMPLE)] + runs[-1:] for cell in run.split("\n")}
    return len({folded(cell) for cell in cells} - NO_LABEL)


def _sample(values: Floats) -> Floats:
    """Finite values from all through the column, in order, at a stride that follows no short cycle."""
    if len(values) > _SAMPLE:
        values = values[(np.linspace(0, 1, _SAMPLE) ** 1.1 * (len(values) - 1)).astype(np.intp)]
    return values[np.isfinite(values)]


def _is_whole(values: Floats) -> bool:
    return bool(np.all(values == np.floor(values)))


def _rank(column: Column, table: Table) -> int:
    """0 for a measurement. Higher ranks are used only when there is nothing better."""
    values = column.values
    assert values is not None
    present = values[np.isfinite(values)]
    if len(present) == 0 or (len(table) > 1 and present.min() == present.max()):
        return 4
    sample = _sample(present)
    whole = column.kind == "number" and _is_whole(sample)
    first = column is table.columns[0]
    headed = any(other.named for other in table.columns)
    if whole and (re.fullmatch(_ID_NAME, column.name) or (first and headed and not column.named)):
        return 3
    if whole and first and _counts_rows(present) and not re.fullmatch(r"(?i)[xt]\d?|time.*", column.name):
        return 2
    last = column is table.columns[-1]
    coded = _is_named_as_label(column) or (last and len(table) >= 10 and len(set(sample.tolist())) == 2)
    return 1 if (whole and coded) or len(present) < len(table) / 2 else 0


def _counts_rows(values: Floats) -> bool:
    return len(values) > 2 and values[0] in (0, 1) and bool(np.all(values[1:] == values[:-1] + 1))
