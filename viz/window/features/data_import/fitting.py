"""Whether some columns of a table can run in a lesson, and if not, why. It may be slow, and needs no widget."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from viz.engine.dataset import Dataset, Needs
from viz.engine.errors import ChoiceNeeded, InputError, check_in
from viz.engine.setup import Bundled, Setup
from viz.files.tables import Table, choose, default_columns
from viz.lessons.registry import lesson_named
from viz.runs.setups import all_with_data, program_of
from viz.runs.sources import needs_of
from viz.window.features.data_import.own_table import Picks


class Fit(NamedTuple):
    picks: Picks
    data: Dataset | None = None  # there may be data to look at, even if it cannot run
    problem: str = ""
    remark: str = ""


def needs_in(setups: Sequence[Setup]) -> Needs:
    return needs_of(lesson_named(setups[0].lesson))


def fit(table: Table, setups: Sequence[Setup], picks: Picks) -> Fit:
    try:
        data = choose(table, needs_in(setups), *picks)
    except InputError as error:
        return Fit(picks, problem=str(error))
    try:
        remarks = [_try(setup) for setup in all_with_data(setups, data)]
    except InputError as error:
        return Fit(Picks.of(data), data, str(error))
    return Fit(Picks.of(data), data, remark=remarks[0])


def best_fit(table: Table, setups: Sequence[Setup], chosen: Picks) -> Fit:
    """With as much of an earlier choice as this lesson takes or, if that cannot run, with the default columns."""
    needs = needs_in(setups)
    default, count = Picks(*default_columns(table, needs)), len(needs.roles)
    label = (chosen.label or default.label) if needs.label else None
    columns = [name for name in chosen.columns if name != label][: None if needs.more else count]
    spare = [name for name in default.columns if name not in (*columns, label)]
    if needs.all_by_default and len(columns) <= count:
        columns += spare
    adapted = Picks((*columns, *spare[: max(count - len(columns), 0)]), label) if chosen.columns else default
    first = fit(table, setups, adapted)
    if first.problem and adapted != default and not (second := fit(table, setups, default)).problem:
        return second
    return first


def bundled_as(source: Bundled, data: Dataset) -> Bundled:
    columns, label = Picks.of(data)
    return replace(source, columns=columns, label=label)


def _try(setup: Setup) -> str:
    """Raises what the lesson would. Returns what the window will choose by itself."""
    check_in()
    setup = replace(setup, code=None)
    try:
        program_of(setup)
    except ChoiceNeeded as choice:
        lesson = program_of(setup.with_settings(choice.suggestion))
        chosen = [f"{lesson.parameter(name).label} starts as {value}." for name, value in choice.suggestion.items()]
        return f"{' '.join(chosen)} You can change that under Settings."
    return ""
