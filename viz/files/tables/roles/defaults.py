"""The columns to use when none are named."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from viz.engine.dataset import Needs
from viz.files.tables.roles import names
from viz.files.tables.roles.labels import MOST_CLASSES, class_count, sample_of
from viz.files.tables.table import Column, Table
from viz.files.tables.values.cells import folded

FAULTY = "cannot be read"
_GAPPY, _CONSTANT, _HUGE = "mostly empty", "constant", "too large to work with"
_LARGEST, _NARROWEST = 1e100, 1e-100  # beyond these, squares overflow or vanish
_IDENTIFIER, _CODES, _TEXT = "an identifier", "class codes", "marked as text"
_NOT_MEASURED = {"identifier": _IDENTIFIER, "class": _CODES, "text": _TEXT}


class Defaults(NamedTuple):
    columns: list[Column]  # too few, if the table has too few to give
    left_out: dict[Column, str]  # other columns of numbers that were ruled out, and why
    stand_ins: dict[Column, str]  # those of `columns` that are no measurements, and what they are


def default_values(table: Table, needs: Needs, given: Sequence[Column], label: Column | None) -> Defaults:
    """The given columns, then as many more as the lesson takes."""
    wanted = len(needs.roles) - len(given)
    if given and wanted <= 0:
        return Defaults(list(given), {}, {})
    free = [column for column in table.columns if column.values is not None and column not in (*given, label)]
    flaws = {column: flaw for column in free if (flaw := _flaw(column))}

    by_name = {folded(column.name): column for column in free if not column.fault and column.role != "text"}
    if not given and not needs.all_by_default and all(role.casefold() in by_name for role in needs.roles):
        return Defaults([by_name[role.casefold()] for role in needs.roles], {}, {})

    if needs.predicts and (spoilt := _spoilt_target(free, flaws)):
        del flaws[spoilt]  # the run stops at it, rather than fit something else
    measurements = [column for column in free if column.role == "measurement" and column not in flaws]
    times = [column for column in free if column.role == "time" and column not in flaws]
    if needs.all_by_default and not given:
        # A time written as a number, such as a car's year, often explains y. Without it, other weights mislead.
        inputs = [column for column in times if needs.predicts and column.kind == "number"]
        flaws |= _leaving_no_rows(measurements + inputs, len(table))
        flaws |= {column: "a time, not a measurement" for column in times if column not in inputs}
        measurements = [column for column in measurements if column not in flaws]
        times.sort(key=lambda column: column in flaws)
        wanted = max(wanted, len(measurements) + sum(column not in flaws for column in inputs))
    ranked = measurements + times
    if not (ranked and needs.fewer):
        ranked += _last_resorts(flaws, needs)

    target = []
    if needs.predicts and measurements and len(ranked) >= wanted:
        codes = [column for column in ranked[:wanted] if flaws.get(column) == _CODES]
        target = [max((column for column in reversed(free) if column in measurements + codes), key=_as_target)]
        if not needs.all_by_default:
            leading = [column for column in free if column in measurements or (column in times and _is_series(column))]
            ranked = list(dict.fromkeys(leading + ranked))
        ranked.remove(target[0])
    picked = set(ranked[: wanted - len(target)])
    if (target or needs.label) and needs.all_by_default and not given:
        indicators = {column for column in flaws if _is_indicator(column) and column not in target}
        flaws = {column: flaw for column, flaw in flaws.items() if column in picked or column not in indicators}
        picked |= indicators
    columns = [*given, *(column for column in free if column in picked), *target]
    return Defaults(
        columns,
        left_out={column: flaws[column] for column in free if column in flaws and column not in columns},
        stand_ins={column: flaws[column] for column in columns if flaws.get(column) in (_CODES, _IDENTIFIER)},
    )


def _is_indicator(column: Column) -> bool:
    """Whether it is a class given in every row as 0 or 1, which a weight can multiply as it is."""
    if column.role != "class" or column.fault or column.values is None:
        return False
    ones = column.values == 1
    return bool(ones.any() and not ones.all() and (ones | (column.values == 0)).all())


def _last_resorts(flaws: dict[Column, str], needs: Needs) -> list[Column]:
    """What may stand in for a measurement, best first. An identifier means something only as the order of the rows."""
    resorts = [column for flaw in (_GAPPY, _CODES, _CONSTANT, _HUGE) for column in flaws if flaws[column] == flaw]
    if needs.predicts:
        resorts += [column for column in flaws if flaws[column] == _IDENTIFIER and _is_series(column)]
    # One that cannot be read comes last, so that the run stops with its fault.
    faulty = [column for column in flaws if flaws[column] == FAULTY]
    return [column for column in resorts if not column.fault] + faulty


def _spoilt_target(free: list[Column], flaws: dict[Column, str]) -> Column | None:
    """The column that would be y but for its fault, if it is named like a target or needs only a reading."""
    candidates = [column for column in free if column.role == "measurement" and flaws.get(column, FAULTY) == FAULTY]
    target = max(reversed(candidates), key=_as_target, default=None)
    return target if target and target.fault and (target.is_unsettled or _as_target(target)) else None


def _as_target(column: Column) -> int:
    return names.sureness(column.name, names.OUTCOMES if column.role == "class" else names.TARGETS)


def default_label(table: Table, needs: Needs, given: Sequence[Column]) -> Column | None:
    """The outcome: a class column named like one, or else the last."""
    merits = {}
    for place, column in enumerate(table.columns):
        if column.role == "class" and column not in given:
            classes, rows = class_count(column)
            usable = 2 <= classes <= MOST_CLASSES
            if usable or needs.label:
                filled = 2 * rows >= min(len(table), 1_000)
                merits[column] = (classes > 1, filled, names.sureness(column.name, names.OUTCOMES), place)
    if merits or not needs.label:
        return max(merits, key=merits.__getitem__, default=None)
    # With no classes, a spare measurement may serve: one of two values, or a score such as a wine's quality.
    numbers = [column for column in table.columns if column.role == "measurement"]
    if len({*numbers, *given}) <= len(needs.roles):
        return None
    for column in reversed(numbers):
        classes, rows = class_count(column)
        scored = names.sureness(column.name, names.TARGETS) and 2 < classes <= min(MOST_CLASSES, rows / 2)
        if column not in given and (classes == 2 or scored):
            return column
    return None


def _flaw(column: Column) -> str | None:
    """Why a column of numbers is no default."""
    values = column.values
    assert values is not None
    if column.role in _NOT_MEASURED:
        return _NOT_MEASURED[column.role]
    if column.fault:
        return FAULTY
    finite = np.isfinite(values)
    present = values if finite.all() else values[finite]
    if len(present) == 0:
        return "empty"
    low, high = float(present.min()), float(present.max())
    size = max(abs(low), abs(high))
    if size > _LARGEST:
        return _HUGE
    if len(values) > 1 and high - low <= max(4 * np.spacing(size), _NARROWEST):
        return _CONSTANT
    return _GAPPY if len(present) < len(values) / 2 else None


def _leaving_no_rows(columns: list[Column], rows: int) -> dict[Column, str]:
    """The columns whose gaps, with those of fuller columns, would leave too few rows to work on."""
    present = {column: np.isfinite(column.values) for column in columns if column.values is not None}
    keep = np.ones(rows, bool)
    flaws = {}
    for column in sorted(present, key=lambda column: -np.count_nonzero(present[column])):
        if np.count_nonzero(keep & present[column]) < min(rows, 2):
            flaws[column] = _GAPPY
        else:
            keep &= present[column]
    return flaws


def _is_series(column: Column) -> bool:
    """Whether the rows run in order of this column, one for each of its values."""
    assert column.values is not None
    steps = np.diff(sample_of(column.values))
    return bool(np.all(steps > 0) or np.all(steps < 0))
