"""Typed cells, as text and as a table."""

import csv
import io
import math
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from viz.engine.dataset import Dataset, Needs
from viz.engine.errors import InputError
from viz.files.tables import Overrulings, Table, parse_table
from viz.files.tables.values.cells import NO_LABEL, is_number, number, number_text, sort_of, tidy
from viz.files.tables.wording import quoted
from viz.kit.working.phrases import subscript
from viz.window.features.data_import.own_table import Picks

NAME = "Typed points"
MOST_ROWS, MOST_COLUMNS = 500, 12
_MOST_FILLED = 50

Rows = tuple[tuple[str, ...], ...]


class Draft(NamedTuple):
    names: tuple[str, ...]  # the label's comes last
    rows: Rows = ()


class BadCell(InputError):
    def __init__(self, row: int, place: int, cause: str) -> None:
        super().__init__(f"Row {row + 1} {cause}")
        self.row, self.place = row, place


def blank(needs: Needs) -> Draft:
    if needs.label:
        return Draft((*needs.roles, "class"))
    return Draft(tuple(needs.roles))


def draft_of(data: Dataset | None, needs: Needs) -> Draft | None:
    """The present points in full precision, if they are few."""
    if data is None or len(data) > _MOST_FILLED or len(data.columns) > MOST_COLUMNS:
        return None
    names, rows = data.columns, [tuple(map(number_text, point)) for point in data.values.tolist()]
    if needs.label and data.labels is not None:
        names = (*names, data.label_column)
        rows = [(*cells, data.classes[place]) for cells, place in zip(rows, data.labels.tolist(), strict=True)]
    draft = widened(Draft(names, tuple(rows)), len(blank(needs).names))
    return draft if len(set(draft.names)) == len(draft.names) else draft._replace(names=_numbered(len(draft.names)))


def widened(draft: Draft, width: int) -> Draft:
    further = [name for name in _numbered(2 * width)[len(draft.names) :] if name not in draft.names]
    names = (*draft.names, *further)[: max(width, len(draft.names))]
    return Draft(names, tuple((*cells, *[""] * (len(names) - len(cells))) for cells in draft.rows))


def with_new_column(draft: Draft, needs: Needs) -> tuple[Draft, int]:
    """And its place, which is last, or else just before a column that is predicted."""
    last = len(draft.names) - 1
    if last + 1 >= MOST_COLUMNS:
        return draft, last
    wider = widened(draft, last + 2)
    if not needs.predicts:
        return wider, last + 1
    name = next(name for name in _numbered(2 * last + 2)[last:] if name not in draft.names)
    rows = tuple((*cells[:last], "", cells[last]) for cells in draft.rows)
    return Draft((*draft.names[:last], name, draft.names[last]), rows), last


def pasted_into(draft: Draft, needs: Needs, text: str, top: int, left: int) -> Draft:
    """The draft with this text's cells from a given cell on. A header among them renames the columns."""
    if text.count("\n") > 2 * MOST_ROWS:
        raise _too_long()
    names, block = _cells(text)
    width = left + max(map(len, block), default=0)
    if top + len(block) > MOST_ROWS:
        raise _too_long()
    if width > (MOST_COLUMNS if needs.more else len(draft.names)):
        raise InputError(
            f"Those {width - left:,} columns do not fit here. To choose among them, paste into the main window."
        )
    draft = widened(draft, width)
    rows = [list(cells) for cells in draft.rows]
    rows += [[""] * len(draft.names) for _ in range(top + len(block) - len(rows))]
    for row, cells in enumerate(block, top):
        rows[row][left : left + len(cells)] = cells
    renamed = (*draft.names[:left], *names, *draft.names[left + len(names) :])
    usable = all(renamed) and len(set(renamed)) == len(draft.names) == len(renamed)
    return Draft(renamed if usable else draft.names, tuple(map(tuple, rows)))


def table_of(draft: Draft, needs: Needs) -> tuple[Table, Picks]:
    """Unlike a file's, no typed row is ever skipped or dropped: what is wrong with it is an error."""
    rows = {row: cells for row, cells in enumerate(draft.rows) if any(cells)}
    if not needs.more:
        required = len(draft.names)
    elif needs.fewer:
        required = 1
    else:
        required = len(needs.roles)
    places = [p for p in range(len(draft.names)) if p < required or any(cells[p] for cells in rows.values())]
    label = places[-1] if needs.label else None
    for row, cells in rows.items():
        for place in places:
            _check(cells[place], row, place, draft.names[place], place == label)
    names = tuple(draft.names[place] for place in places)
    table = _table(names, {row: [cells[place] for place in places] for row, cells in rows.items()}, NAME)
    return table, Picks(names[:-1], names[-1]) if needs.label else Picks(names)


def text_of(table: Table) -> str:
    """A typed table as CSV, the form in which it is kept."""
    text = io.StringIO()
    cells = [[column.text(row) for column in table.columns] for row in range(len(table))]
    csv.writer(text).writerows([[column.name for column in table.columns], *cells])
    return text.getvalue()


def table_from(text: str, name: str) -> Table:
    try:
        names, *rows = csv.reader(io.StringIO(text, newline=""))
        return _table(tuple(names), dict(enumerate(rows)), name)
    except (ValueError, csv.Error) as error:
        raise InputError(f"The kept copy of {name} is damaged.") from error


def _table(names: tuple[str, ...], rows: Mapping[int, list[str]], name: str) -> Table:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["point", *(f"column {chr(ord('a') + place)}" for place in range(len(names)))])
    writer.writerows([f"point {row + 1}", *cells] for row, cells in rows.items())
    every_row = Overrulings(header=2, kept=frozenset(range(3, 3 + len(rows))))
    table = parse_table(f"sep=,\n{text.getvalue()}", name, overrulings=every_row)
    columns = tuple(replace(column, name=each) for column, each in zip(table.columns[1:], names, strict=True))
    return replace(
        table, columns=columns, lines=np.array(list(rows)) + 1, unit="row", notes=(), aliases={}, skipped=(), text=None
    )


def _check(cell: str, row: int, place: int, name: str, is_label: bool) -> None:
    if cell.casefold() in NO_LABEL:
        raise BadCell(row, place, f"has no value for {name}.")
    if not is_label and (sort_of(cell) != "value" or number(cell, ".") in (math.inf, -math.inf)):
        raise BadCell(row, place, f"has {quoted(cell)} for {name}, which is not a number.")


def _cells(text: str) -> tuple[list[str], list[list[str]]]:
    """The names in a header, if there is one, and the cells under it."""
    lines = text.strip("\r\n").splitlines()
    if "\t" in text or all(len(line.split()) < 2 and ("," not in line or len(lines) < 2) for line in lines):
        block = [[tidy(cell) for cell in line.split("\t")] for line in lines]
        headed = len(block) > 1 and all(sort_of(cell) == "word" for cell in block[0]) and any(map(is_number, block[1]))
        return (block[0], block[1:]) if headed else ([], block)
    table = parse_table(text, "the pasted text")
    names = [column.name for column in table.columns if column.named]
    return names, [[column.text(row) for column in table.columns] for row in range(len(table))]


def _numbered(count: int) -> tuple[str, ...]:
    return tuple(f"x{subscript(place)}" for place in range(count))


def _too_long() -> InputError:
    return InputError(f"The grid holds {MOST_ROWS} rows. Paste a longer table into the main window.")
