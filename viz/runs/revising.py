"""What a change to one run does to it, and to the runs that it is compared with."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from viz.engine.ensemble import BEGINNING
from viz.engine.frame import Frame, Position
from viz.engine.setup import Setup, Source
from viz.kit.lesson import Lesson
from viz.runs.setups import changed_at, restarted, still_differing, with_data, with_values
from viz.runs.sources import RECIPE_PARAMETERS

T = TypeVar("T")


class Revision(NamedTuple):
    setups: list[Setup]
    position: Position
    reframe: bool  # the plots should fit the data afresh
    restarted_by: str  # the label of the setting that sent a run in progress back to its start, if one did


def revised(
    setups: Sequence[Setup], run: int, frame: Frame[Lesson], position: Position, changes: Mapping[str, Any]
) -> Revision:
    """The run carries on from its frame if it can. The others follow its data, and any settings that all share."""
    before = to_front(setups, run)
    old, *others = before
    setup, iteration = changed_at(old, frame, changes)
    parameters = {p.name: p for p in (*RECIPE_PARAMETERS, *frame.program.all_parameters)}
    changed = [parameters[name] for name in changes if name in parameters]
    reframe, restarted_by = False, ""
    if iteration is not None:
        position = Position(iteration, int("pick" in changes))
    elif not changed or any(parameter.effect != "view" for parameter in changed):
        position = BEGINNING
        reframe = any(parameter.effect == "restart" for parameter in changed)
        if frame.step and changed:
            restarted_by = changed[0].label
    if setup.data != old.data:
        others = [with_data(other, setup.data) if reframe else _on(other, setup.data) for other in others]
        setup, *others = still_differing(before, [setup, *others], changes)
    if shared := {parameter.name: changes[parameter.name] for parameter in changed if parameter.shared}:
        others = [with_values(other, shared) for other in others]
    others.insert(run, setup)
    return Revision(others, position, reframe, restarted_by)


def begun_with(setups: Sequence[Setup], run: int, changes: Mapping[str, Any]) -> list[Setup]:
    """The run has these from its start, in place of its changes in mid-run. The others follow its data."""
    old, *others = to_front(setups, run)
    setup = restarted(old, changes)
    if setup.data != old.data:
        others = [_on(other, setup.data) for other in others]
    others.insert(run, setup)
    return others


def to_front(runs: Sequence[T], place: int) -> list[T]:
    return [runs[place], *runs[:place], *runs[place + 1 :]]


def _on(setup: Setup, data: Source | None) -> Setup:
    return replace(setup, data=data, edits=())
