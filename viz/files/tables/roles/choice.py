"""From a table and the names of some of its columns to a lesson's data."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from algorithms.arrays import Floats, Integers, frozen
from viz.engine.dataset import Dataset, Needs
from viz.engine.errors import InputError
from viz.engine.numbers import counted
from viz.files.tables.roles import doubts
from viz.files.tables.roles.defaults import FAULTY, Defaults, default_label, default_values
from viz.files.tables.roles.labels import read_labels
from viz.files.tables.table import Column, Fault, Table
from viz.files.tables.values.cells import folded, is_missing, is_number
from viz.files.tables.wording import Ambiguous, listed, places, quoted

UNLABELLED = "(no label)"
_MOST_FAULTS = 3  # that are spelt out


def choose(table: Table, needs: Needs, columns: Sequence[str] = (), label: str | None = None) -> Dataset:
    """Each name is a header name, or else a position from 1. Defaults fill in the rest; a label of "" is none."""
    defaults, label_column = _resolve(table, needs, columns, label)
    _check_enough(table, needs, defaults, label_column)
    chosen = defaults.columns
    numbers = [_numbers(table, column) for column in chosen]
    notes = [*table.notes, *dict.fromkeys(note for column in chosen for note in column.notes)]
    if table.doubt:
        notes.append(doubts.NOTES[table.doubt])
    if stand_ins := [f"{quoted(column.name)} ({role})" for column, role in defaults.stand_ins.items()]:
        notes.append(f"Used {listed(stand_ins)} as numbers, since the table has too few measurements.")
    notes += _left_out_notes(table, defaults.left_out)
    if len(columns) < len(chosen):
        notes += _unused_notes(table, {*chosen, *defaults.left_out, label_column})
    if not columns and needs.all_by_default and (needs.predicts or needs.label):
        notes += _worded_notes(table, label_column)
    keep = np.ones(len(table), bool)

    def leave_out(lacking: NDArray[np.bool_], column: Column, cause: str) -> None:
        if len(lines := table.lines[lacking & keep]):
            notes.append(f"Left out {places(table.unit, lines.tolist())}, where {quoted(column.name)} {cause}.")
            keep[lacking] = False

    for column, part in zip(chosen, numbers, strict=True):
        if not np.isfinite(part).all():
            leave_out(np.isnan(part), column, "has no value")
            leave_out(np.isinf(part), column, "is infinite")
    codes: Integers | None = None
    classes: list[str] = []
    if label_column:
        codes, classes = read_labels(label_column)
        if needs.colours and not needs.label:  # colouring must not change the result
            codes[codes < 0] = len(classes)
            classes.append(UNLABELLED)
        leave_out(codes < 0, label_column, "has no value")
    kept = int(keep.sum())
    if not kept:
        names = listed([quoted(column.name) for column in (*chosen, label_column) if column])
        raise InputError(f"{table.name} has no rows left: none has a finite value in each of {names}.")

    rows = slice(None) if kept == len(table) else keep
    values = np.empty((kept, len(chosen)), order="F")
    for index, part in enumerate(numbers):
        values[:, index] = part[rows]
    if codes is not None:
        # A class whose rows were all dropped is gone.
        present = np.bincount(codes[rows], minlength=len(classes)) > 0
        classes = [name for name, found in zip(classes, present, strict=True) if found]
        codes = frozen((np.cumsum(present, dtype=np.int32) - 1)[codes[rows]])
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


def default_columns(table: Table, needs: Needs) -> tuple[tuple[str, ...], str | None]:
    """The names of the columns, and of the label. There are too few if the table has too few, or is ambiguous."""
    try:
        defaults, label = _resolve(table, needs, (), None)
    except Ambiguous:
        return (), None
    return tuple(column.name for column in defaults.columns), label.name if label else None


def _resolve(table: Table, needs: Needs, columns: Sequence[str], label: str | None) -> tuple[Defaults, Column | None]:
    given = [_find(table, name) for name in columns]
    doubts.check_settled(table, needs, given)
    if given and needs.fewer:
        needs = replace(needs, roles=needs.roles[: len(given)])
    label_column = _find(table, label) if label else None
    if label is None and needs.label:
        label_column = default_label(table, needs, given)
    defaults = default_values(table, needs, given, label_column)
    if label is None and needs.colours and not needs.label:  # colours take only a column that is left over
        label_column = default_label(table, needs, defaults.columns)
    left_out = {column: flaw for column, flaw in defaults.left_out.items() if column is not label_column}
    return defaults._replace(left_out=left_out), label_column


def _check_enough(table: Table, needs: Needs, defaults: Defaults, label: Column | None) -> None:
    chosen, left_out = defaults.columns, defaults.left_out
    takes = f"{counted(len(needs.roles), 'column')} of numbers ({', '.join(needs.roles)})"
    if len(chosen) > len(needs.roles) and not needs.more:
        raise InputError(f"This lesson takes {takes}, but {len(chosen)} of {table.name} were chosen.")
    if len(chosen) < (1 if needs.fewer else len(needs.roles)):
        for column in chosen:
            _numbers(table, column)  # a fault says more than a count
        has = f"only {len(chosen)}" if chosen else "none"
        sentences = [f"This lesson needs {takes}, but {table.name} has {has}.", _listing(table)]
        if left_out:
            sentences += _left_out_notes(table, left_out)
            sentences.append("To use such a column, choose the columns yourself (--column on the command line).")
        elif words := [column for column in table.columns if column.values is None and column is not label]:
            sentences.append(_not_numbers(table, words[0]))
        raise InputError(" ".join(sentences))
    if label is None and needs.label:
        raise InputError(
            f"This lesson needs a column of class labels, and none in {table.name} looks like one, "
            f"with a few different values. Choose the label. {_listing(table)}"
        )


def _left_out_notes(table: Table, left_out: dict[Column, str]) -> list[str]:
    faulty = [column for column, flaw in left_out.items() if flaw == FAULTY][:_MOST_FAULTS]
    notes = [f"Left out the column {quoted(column.name)}. {_not_numbers(table, column)}" for column in faulty]
    if others := [f"{quoted(column.name)} ({flaw})" for column, flaw in left_out.items() if column not in faulty]:
        columns = "columns" if len(others) > 1 else "column"
        notes.append(f"Left out the {columns} {listed(others, most=8)}.")
    return notes


def _worded_notes(table: Table, label: Column | None) -> list[str]:
    """Such a column may be the very one that explains the rest."""
    worded = [each for each in table.columns if each.values is None and each.role == "class" and each is not label]
    if not worded:
        return []
    names = listed([quoted(column.name) for column in worded], most=5)
    return [f"Not used, being in words: {names}. To use a yes or no, write it as 1 or 0."]


def _unused_notes(table: Table, accounted_for: set[Column | None]) -> list[str]:
    unused = [column for column in table.columns if column.values is not None and column not in accounted_for]
    return [f"Not used: {listed([quoted(column.name) for column in unused], most=5)}."] if unused else []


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
        raise _unusable(table, column)
    return column.values


def _unusable(table: Table, column: Column) -> InputError:
    return InputError(f"Cannot use {table.name}. {_not_numbers(table, column)}")


def _not_numbers(table: Table, column: Column) -> str:
    fault = column.fault
    if fault is None:
        assert column.texts is not None
        cells = (cell for _, batch in column.texts.batches() for cell in batch)
        row = next((row for row, cell in enumerate(cells) if not (is_missing(cell) or is_number(cell))), None)
        if row is None:
            return f"Column {quoted(column.name)} has no values."
        fault = Fault(row, "which is text, not a number.")
    return f"{table.describe(column, fault)} {fault.fix}".strip()
