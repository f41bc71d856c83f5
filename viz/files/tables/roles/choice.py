"""From a table and the names of some of its columns to a lesson's data."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from algorithms.arrays import Floats, frozen
from viz.engine.dataset import Dataset, Needs
from viz.engine.errors import InputError
from viz.engine.numbers import counted
from viz.files.tables.roles.defaults import default_label, default_values
from viz.files.tables.roles.labels import read_labels
from viz.files.tables.table import Column, Fault, Table
from viz.files.tables.values.cells import folded, is_missing, is_number
from viz.files.tables.wording import listed, places, quoted


def choose(table: Table, needs: Needs, columns: Sequence[str] = (), label: str | None = None) -> Dataset:
    """Each name is a header name, or else a position from 1. Defaults fill in what is not given."""
    chosen, label_column = _resolve(table, needs, columns, label)
    numbers = [_numbers(table, column) for column in chosen]
    notes = [*table.notes, *dict.fromkeys(note for column in chosen for note in column.notes)]
    keep = np.ones(len(table), bool)
    for column, part in dict(zip(chosen, numbers, strict=True)).items():
        keep &= np.isfinite(part)
        if len(infinite := table.lines[np.isinf(part)]):
            where = places(table.unit, infinite.tolist())
            notes.append(f"Left out {where}, where {quoted(column.name)} is infinite.")
    codes, classes = read_labels(label_column) if label_column else (None, [])
    if codes is not None:
        keep &= codes >= 0
    kept = int(keep.sum())
    if not kept:
        names = listed([quoted(column.name) for column in (*chosen, label_column) if column])
        raise InputError(f"{table.name} has no rows left: none has a finite value in each of {names}.")

    values = np.empty((kept, len(chosen)), order="F")
    for index, part in enumerate(numbers):
        values[:, index] = part[keep]
    if codes is not None:
        # A class whose rows were all dropped is gone.
        present = np.bincount(codes[keep], minlength=len(classes)) > 0
        classes = [name for name, found in zip(classes, present, strict=True) if found]
        codes = frozen((np.cumsum(present, dtype=np.int32) - 1)[codes[keep]])
    return Dataset(
        name=table.name,
        columns=tuple(column.name for column in chosen),
        values=frozen(values),
        labels=codes,
        classes=tuple(classes),
        label_column=label_column.name if label_column else "",
        dropped=len(table) - kept,
        notes=tuple(notes),
        credit=table.credit,
    )


def _resolve(
    table: Table, needs: Needs, columns: Sequence[str], label: str | None
) -> tuple[list[Column], Column | None]:
    given = [_find(table, name) for name in columns]
    if given and needs.fewer:
        needs = replace(needs, roles=needs.roles[: len(given)])
    takes = f"{counted(len(needs.roles), 'column')} of numbers ({', '.join(needs.roles)})"
    if len(given) > len(needs.roles) and not needs.more:
        raise InputError(f"This lesson takes {takes}, but {len(given)} of {table.name} were chosen.")
    label_column = None if label is None else _find(table, label)
    if label_column is None and needs.label:
        label_column = default_label(table, needs, given)
    chosen = default_values(table, needs, given, label_column)
    if len(chosen) < len(needs.roles):
        words = [column for column in table.columns if column.values is None and column is not label_column]
        why = f" {_not_numbers(table, words[0])}" if words else ""
        has = f"only {len(chosen)}" if chosen else "none"
        raise InputError(f"This lesson needs {takes}, but {table.name} has {has}. {_listing(table)}{why}")
    if label_column is None and needs.label:
        raise InputError(
            f"This lesson needs a column of class labels, and none in {table.name} looks like one, "
            f"with a few different values. Choose the label. {_listing(table)}"
        )
    return chosen, label_column


def _find(table: Table, name: str) -> Column:
    exact = [column for column in table.columns if column.name == name]
    alike = exact or [column for column in table.columns if folded(column.name) == folded(name)]
    if len(alike) == 1:
        return alike[0]
    digits = name.strip()
    if digits.isdecimal() and len(digits) < 9 and 1 <= int(digits) <= len(table.columns):
        return table.columns[int(digits) - 1]
    for column in table.columns:
        if column.name == table.aliases.get(folded(name)):
            return column
    raise InputError(f"{table.name} has no column {quoted(name)}. {_listing(table)}")


def _listing(table: Table) -> str:
    if len(table.columns) == 1 and table.columns[0].mark == ",":
        return (
            f"It is read as one column, {quoted(table.columns[0].name)}, with decimal commas. "
            "If the commas separate columns, give each column a name."
        )
    return f"Its columns are {listed([quoted(column.name) for column in table.columns])}."


def _numbers(table: Table, column: Column) -> Floats:
    if column.values is None or column.fault:
        raise InputError(f"Cannot use {table.name}. {_not_numbers(table, column)}")
    return column.values


def _not_numbers(table: Table, column: Column) -> str:
    fault = column.fault
    if fault is None:
        assert column.texts is not None
        cells = (cell for _, batch in column.texts.batches() for cell in batch)
        row = next((row for row, cell in enumerate(cells) if not (is_missing(cell) or is_number(cell))), None)
        if row is None:
            return f"Column {quoted(column.name)} has no values."
        fault = Fault(row, "which is text, not a number.")
    value = quoted(column.text(fault.row))
    return f"On {table.place(fault.row)}, column {quoted(column.name)} holds {value}, {fault.cause}"
