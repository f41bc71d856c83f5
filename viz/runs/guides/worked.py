"""A card with its example run, so that its words can be filled in and its answers marked."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from viz.engine.ensemble import BEGINNING, Ensemble
from viz.engine.errors import InputError, Progress, unwatched
from viz.engine.frame import Frame, Position
from viz.engine.setup import Setup
from viz.files.guides import Card, ChangeTask, Guide, PredictTask, StepTask
from viz.kit.lesson import Lesson
from viz.runs.guides.examples import END, demo_of
from viz.runs.guides.quantities import Quantities, filled, quantities_of_all
from viz.runs.setups import changed_at, timeline_of

Frames = Sequence[Frame[Lesson]]


class WorkedCard:
    """Making one may be slow, and any thread can do it."""

    def __init__(self, guide: Guide, card: Card, progress: Progress = unwatched) -> None:
        self.card, self.demo, self._progress = card, demo_of(guide, card), progress
        self._runs = _ensemble(self.demo.setups)
        self.opening = self._frames_at(self.demo.position)
        # Or the window would go on past a limit, to reach a place that the run stops short of.
        self.demo = replace(self.demo, position=self._runs.position)
        self.solved, stop = self._solve()
        self.closing, self.stops_at_end = self._frames_at(stop), stop == END
        self.stop = self._runs.position
        moments = {"at": self.opening, "until": self.closing}
        self._moments: dict[str, Any] = {name: quantities_of_all(frames) for name, frames in moments.items()}
        self._moments["end"] = _Ending(self)
        self.names = self.names_at(self.opening)

    def names_at(self, frames: Frames) -> Quantities:
        return ChainMap(self._moments, quantities_of_all(frames))

    def words(self, text: str) -> str:
        return filled(text, self.names)

    @cached_property
    def ending(self) -> Quantities:
        return quantities_of_all(self._frames_at(END))

    def _solve(self) -> tuple[tuple[Setup, ...], Position]:
        """The runs once its task is done, and the step that they then show."""
        task, setups, position = self.card.task, self.demo.setups, self.demo.position
        if isinstance(task, ChangeTask):
            changes = dict(task.solution)
            if "pick" in changes:
                changes["pick"] = _row(changes["pick"])
            first, iteration = changed_at(setups[0], self.opening[0], changes)
            if iteration is not None:
                position = Position(iteration, int("pick" in changes))
            elif not self._only_views(changes):
                position = BEGINNING
            setups = first, *setups[1:]
            self._runs = _ensemble(setups)
        elif isinstance(task, PredictTask) and not self.demo.stops:
            self._runs.step(1, self._progress)
            position = self._runs.position
        elif isinstance(task, StepTask) and not self.demo.stops:
            raise InputError("A task of stepping needs the card to have an until.")
        return setups, self.demo.stops[0] if self.demo.stops else position

    def _only_views(self, changes: Mapping[str, Any]) -> bool:
        views = {parameter.name for parameter in self.opening[0].program.parameters if parameter.effect == "view"}
        return changes.keys() <= views

    def _frames_at(self, position: Position) -> Frames:
        self._runs.go_to(position, self._progress)
        return self._runs.frames


class _Ending(Mapping[str, Any]):
    """The numbers at the end of the runs, which are played that far only for a card that asks."""

    def __init__(self, card: WorkedCard) -> None:
        self._card = card

    def __getitem__(self, name: str) -> Any:
        return self._card.ending[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._card.ending)

    def __len__(self) -> int:
        return len(self._card.ending)


def _ensemble(setups: Sequence[Setup]) -> Ensemble:
    return Ensemble([timeline_of(setup) for setup in setups])


def _row(point: object) -> int:
    """The screen counts points from 1."""
    if not isinstance(point, int) or point < 1:
        raise InputError(f"pick is the number of a point, from 1, and not {point}.")
    return point - 1
