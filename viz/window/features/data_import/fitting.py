"""Whether some columns of a table can run in a lesson, and if not, why. It may be slow, and needs no widget."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Flags
from viz.engine.dataset import Dataset, Needs
from viz.engine.errors import ChoiceNeeded, InputError, check_in
from viz.engine.setup import Bundled, Setup
from viz.files.tables import Ambiguous, Table, choose, default_columns
from viz.files.tables.roles.labels import read_labels
from viz.lessons.registry import lesson_named
from viz.runs.setups import all_with_data, program_of
from viz.runs.sources import needs_of
from viz.window.features.data_import.own_table import Picks


class Fit(NamedTuple):
    picks: Picks
    data: Dataset | None = None  # there may be data to look at, even if it cannot run
    problem: str = ""
    remark: str = ""
    gaps: Flags | None = None  # the table's rows that lack a value, if any do
    ambiguous: bool = False  # the problem is which of two ways to read it


def needs_in(setups: Sequence[Setup]) -> Needs:
    return needs_of(lesson_named(setups[0].lesson))


def fit(table: Table, setups: Sequence[Setup], picks: Picks) -> Fit:
    needs = needs_in(setups)
    # Left to choose the same columns itself, the reader also says why it passed over the others.
    asked = Picks() if picks == _defaults(table, needs) else picks
    try:
        data = choose(table, needs, *asked)
    except InputError as error:
        return Fit(picks, problem=str(error), ambiguous=isinstance(error, Ambiguous) and bool(error.remedies))
    found = Fit(in_full(Picks.of(data), needs), data, gaps=_gaps(table, data, needs))
    try:
        remarks = [_try(setup) for setup in all_with_data(setups, data)]
    except InputError as error:
        return found._replace(problem=str(error))
    return found._replace(remark=remarks[0])


def best_fit(table: Table, setups: Sequence[Setup], chosen: Picks) -> Fit:
    """With as much of an earlier choice as this lesson takes or, if that cannot run, with the default columns."""
    needs = needs_in(setups)
    default, count = _defaults(table, needs), len(needs.roles)
    label = (chosen.label or default.label) if needs.label else None
    columns = [name for name in chosen.columns if name != label][: None if needs.more else count]
    spare = [name for name in default.columns if name not in (*columns, label)]
    if needs.all_by_default and len(columns) <= count:
        columns = list(needs.target_last(columns + spare)) if len(columns) == count else columns + spare
    columns += spare[: max(count - len(columns), 0)]
    if needs.colours:
        label = next((name for name in (chosen.label, default.label) if name and name not in columns), "")
    adapted = Picks(tuple(columns), label) if chosen.columns or chosen.label else default
    first = fit(table, setups, adapted)
    if first.problem and adapted != default and not (second := fit(table, setups, default)).problem:
        return second
    return first


def own_picks(table: Table, setups: Sequence[Setup], data: Dataset) -> Picks:
    """What the user chose. One lesson's default columns are no guide to another's."""
    picks = Picks.of(data)
    return picks._replace(columns=()) if picks.columns == _defaults(table, needs_in(setups)).columns else picks


def bundled_as(source: Bundled, data: Dataset) -> Bundled:
    columns, label = Picks.of(data)
    return replace(source, columns=columns, label=label)


def in_full(picks: Picks, needs: Needs) -> Picks:
    """With no colours spelt out as "", since None would bring back the default ones."""
    return picks._replace(label=picks.label or "") if needs.colours else picks


def _defaults(table: Table, needs: Needs) -> Picks:
    return in_full(Picks(*default_columns(table, needs)), needs)


def _gaps(table: Table, data: Dataset, needs: Needs) -> Flags | None:
    if not data.dropped:
        return None
    gaps = np.zeros(len(table), bool)
    for column in table.columns:
        if column.name in data.columns and column.values is not None:
            gaps |= ~np.isfinite(column.values)
        if column.name == data.label_column and needs.label:
            gaps |= read_labels(column)[0] < 0
    return gaps


def _try(setup: Setup) -> str:
    """Raises what the lesson would. Returns what the window will choose by itself."""
    check_in()
    setup = replace(setup, code=None)
    try:
        program_of(setup)
    except ChoiceNeeded as choice:
        lesson = program_of(setup.with_settings(choice.suggestion))
        chosen = [f"{lesson.parameter(name).label} starts as {value}." for name, value in choice.suggestion.items()]
        return f"{' '.join(chosen)} You can change that under More."
    return ""
