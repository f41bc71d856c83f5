"""The runs that are open, the changes that the user makes to them, and undo."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from PyQt6.QtCore import QObject, pyqtSignal

from viz.engine.dataset import Dataset
from viz.engine.ensemble import BEGINNING
from viz.engine.errors import InputError
from viz.engine.frame import Position
from viz.engine.setup import Bundled, Setup, Source
from viz.lessons.presets import preset_named
from viz.lessons.registry import lesson_named
from viz.lessons.runs import changed_at, for_lesson, with_data
from viz.lessons.scenes import Viewing
from viz.lessons.sources import RECIPE_PARAMETERS
from viz.window.player import Player
from viz.window.worker import Snapshot

if TYPE_CHECKING:
    from viz.files.tables import Table

MOST_RUNS = 4
_MOST_UNDOS = 200


class _Place(NamedTuple):
    setups: tuple[Setup, ...]
    position: Position


@dataclass(eq=False)
class _Change:
    """A load, which enters the undo history only once it has succeeded."""

    before: _Place | None
    gesture: object = None  # the changes of one drag are undone together
    reframe: bool = False
    message: str = ""
    history: tuple[list[_Place], list[_Place]] | None = None  # the undo and redo lists that it leaves


class Session(QObject):
    changed = pyqtSignal()  # other runs are on show
    reframed = pyqtSignal()  # and they have other data, so the plots should fit it afresh
    viewing_changed = pyqtSignal()
    remarked = pyqtSignal(str)  # something happened that can be undone, and may not have been expected
    refused = pyqtSignal(Exception)

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.player = player
        self.viewing = Viewing()
        self.table: Table | None = None  # the user's own, kept so that any lesson can take columns from it
        self.wanted: tuple[Setup, ...] = ()  # the runs last opened, whether or not they could be
        self._undo: list[_Place] = []
        self._redo: list[_Place] = []
        self._by_lesson: dict[str, _Place] = {}
        self._anchor: Snapshot | None = None
        self._last_gesture: object = None
        self._resume = False
        player.loaded.connect(self._on_loaded)
        player.failed.connect(self.refused)

    @property
    def setups(self) -> tuple[Setup, ...]:
        """The run that can be changed, then the pinned ones."""
        return self.player.snapshot.setups if self.player.snapshot else ()

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def table_in_use(self) -> "Table | Bundled | None":
        """Where the run's columns were chosen from, if others could be."""
        source = self.setups[0].data if self.setups else None
        if isinstance(source, Dataset) and self.table is not None and source.name == self.table.name:
            return self.table
        return source if isinstance(source, Bundled) else None

    def open(self, setups: Sequence[Setup], position: Position = BEGINNING, reframe: bool = True) -> None:
        self.wanted = tuple(setups)
        self.player.pause()
        self.player.load(setups, position, _Change(self._place(), reframe=reframe))

    def open_lesson(self, name: str) -> None:
        """As it was left, or else with its first preset."""
        if name in self._by_lesson:
            self.open(*self._by_lesson[name])
        else:
            self.open_preset(name)

    def open_preset(self, lesson: str, name: str | None = None) -> None:
        preset = preset_named(lesson, name)
        self.view(axis=preset.axis)
        self.open(preset.setups)

    def use_data(self, source: Source | None) -> None:
        self.open([with_data(setup, source) for setup in self.setups])

    def reseed(self, seed: int) -> None:
        self.open([replace(self.setups[0], seed=seed, edits=()), *self.setups[1:]], reframe=False)

    def view(self, **choices: Any) -> None:
        self.viewing = self.viewing._replace(**choices)
        self.viewing_changed.emit()

    # Changing the run

    def begin_gesture(self) -> None:
        """Until `end_gesture`, each change replaces the last, and play waits."""
        self._resume = self.player.playing
        self.player.pause()
        self._anchor = self.player.snapshot

    def end_gesture(self) -> None:
        resume, self._anchor, self._resume = self._resume, None, False
        if resume:
            self.player.play()

    def change(self, changes: Mapping[str, Any]) -> None:
        """Carry on from the step on screen with these changes, or else restart with them."""
        shown = self._anchor or self.player.snapshot
        if not shown or not changes:
            return
        old, *pinned = shown.setups
        try:
            setup, iteration = changed_at(old, shown.frame, changes)
        except InputError as error:
            self.refused.emit(error)
            return
        parameters = {p.name: p for p in (*RECIPE_PARAMETERS, *shown.frame.program.parameters)}
        changed = [parameters[name] for name in changes if name in parameters]
        change = _Change(_Place(shown.setups, shown.position), self._anchor)
        position = shown.position
        if iteration is not None:
            position = Position(iteration, int("pick" in changes))
        elif not changed or any(parameter.effect != "view" for parameter in changed):
            position = BEGINNING
            change.reframe = any(parameter.effect == "restart" for parameter in changed)
            if shown.frame.step and changed:
                change.message = f"{changed[0].label} cannot change in mid-run, so the run has started again."
        if setup.data != old.data:
            pinned = [with_data(other, setup.data) if change.reframe else _on(other, setup.data) for other in pinned]
        self.player.load([setup, *pinned], position, change)

    # Comparing

    def pin(self) -> None:
        if len(self.setups) < MOST_RUNS:
            self._compare([self.setups[0], *self.setups])

    def unpin(self, run: int | None = None) -> None:
        """One pinned run, or all of them."""
        self._compare([setup for place, setup in enumerate(self.setups) if not place or run not in (place, None)])

    def bring_forward(self, run: int) -> None:
        """Make a pinned run the one that can be changed."""
        setups = list(self.setups)
        self._compare([setups.pop(run), *setups])

    def compare_with_rival(self) -> None:
        setup = self.setups[0]
        if (rival := lesson_named(setup.lesson).rival) and len(self.setups) < MOST_RUNS:
            self._compare([*self.setups, for_lesson(setup, rival)])

    def _compare(self, setups: Sequence[Setup]) -> None:
        if place := self._place():
            self.player.load(setups, place.position, _Change(place))

    # Undo

    def undo(self) -> None:
        if self._undo and (here := self._place()):
            self._revisit(self._undo[-1], self._undo[:-1], [*self._redo, here])

    def redo(self) -> None:
        if self._redo and (here := self._place()):
            self._revisit(self._redo[-1], [*self._undo, here], self._redo[:-1])

    def _revisit(self, place: _Place, undo: list[_Place], redo: list[_Place]) -> None:
        self.player.pause()
        new, old = place.setups[0], self.setups[0]
        reframe = new.lesson != old.lesson or new.data != old.data
        self.player.load(*place, _Change(self._place(), reframe=reframe, history=(undo, redo)))

    def _place(self) -> _Place | None:
        shown = self.player.snapshot
        return shown and _Place(shown.setups, shown.position)

    def _on_loaded(self) -> None:
        shown = self.player.snapshot
        change = shown and shown.tag
        if not isinstance(change, _Change):
            change = _Change(None, reframe=True)
        first_of_gesture = change.gesture is None or change.gesture is not self._last_gesture
        self._last_gesture = change.gesture
        if change.before:
            self._by_lesson[change.before.setups[0].lesson] = change.before
        self._by_lesson.pop(self.setups[0].lesson, None)
        if change.history:
            self._undo, self._redo = change.history
        elif change.before and first_of_gesture and change.before.setups != self.setups:
            self._undo, self._redo = [*self._undo[-_MOST_UNDOS:], change.before], []
        if change.reframe:
            self.reframed.emit()
        self.changed.emit()
        if change.message and first_of_gesture:
            self.remarked.emit(change.message)


def _on(setup: Setup, data: Source | None) -> Setup:
    return replace(setup, data=data, edits=())
