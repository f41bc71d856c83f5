"""The buttons above a table: other ways to read it, and ways past a cell that cannot be read."""

from collections.abc import Sequence
from typing import NamedTuple

from viz.engine.numbers import counted
from viz.files.tables import Column, Remedy, Table, readings
from viz.files.tables.wording import places
from viz.window.features.data_import.fitting import Fit

_MOST_OFFERS = 3
_MOST_LEFT_OUT = 1_000  # rows; with more, it is the column that is at fault
_LONGEST_NAME = 14


class Offer(NamedTuple):
    heading: str
    remedies: Sequence[Remedy]
    in_force: int | None = None  # which of them


def offers(table: Table, found: Fit) -> list[Offer]:
    """For the chosen columns first, then for those that are passed over for want of a reading."""
    if not table.can_be_read_again:
        return []
    made = []
    if ways := readings(table):
        in_force = {True: 0, False: 1, None: None}[table.overrulings.decimal_commas]
        made.append(Offer("Read it as", ways, in_force))
    chosen = _chosen(table, found)
    if lines := _unreadable_lines(table, chosen):
        where = places(table.unit, lines) if len(lines) <= 3 else f"the {counted(len(lines), table.unit)} at fault"
        made.append(Offer("To go on", [Remedy(f"Leave out {where}", table.overrulings.dropping(*lines))]))
    open_ones = [column for column in table.columns if column.is_unsettled and column.role in ("measurement", "time")]
    wanted = [column for column in chosen if column.is_unsettled]
    wanted += [column for column in chosen if column.ambiguity] + open_ones
    shown = list(dict.fromkeys(wanted))[: _MOST_OFFERS - len(made)]
    return made + [_readings_of(table, place) for place, column in enumerate(table.columns) if column in shown]


def at_fault(table: Table, found: Fit) -> Column | None:
    """The chosen column that stops the run."""
    return next((column for column in _chosen(table, found) if column.fault), None)


def advice(table: Table, found: Fit) -> str:
    """What stops the run, with a button in place of a change to the file wherever there is one."""
    if found.ambiguous:
        return "This table can be read in two ways. Choose one, with the buttons above it."
    column = at_fault(table, found)
    if column and column.fault and table.can_be_read_again:
        cause = table.describe(column, column.fault)
        if column.is_unsettled:
            return f"{cause} Choose which, with the buttons above the table."
        if _unreadable_lines(table, _chosen(table, found)):
            return f"{cause} The button above the table leaves out such rows. Or choose another column."
    return found.problem


def _chosen(table: Table, found: Fit) -> list[Column]:
    by_name = {column.name: column for column in table.columns}
    return [by_name[name] for name in found.picks.columns if name in by_name]


def _unreadable_lines(table: Table, columns: list[Column]) -> list[int]:
    faults = [column.fault for column in columns if column.fault]
    if sum(len(fault.rows) for fault in faults) > _MOST_LEFT_OUT:
        return []
    rows = sorted({row for fault in faults for row in fault.rows})
    return [int(table.lines[row]) for row in rows] if len(rows) < len(table) else []


def _readings_of(table: Table, place: int) -> Offer:
    column = table.columns[place]
    assert column.ambiguity is not None
    titles, taken = column.ambiguity.titles, column.ambiguity.taken
    name = column.name if len(column.name) <= _LONGEST_NAME else column.name[: _LONGEST_NAME - 1] + "…"
    return Offer(
        f"{name}: {column.text(column.ambiguity.row)[:_LONGEST_NAME]} is",
        [Remedy(title, table.overrulings.with_reading(place, reading)) for reading, title in titles.items()],
        list(titles).index(taken) if taken else None,
    )
