"""The runs that are open, the changes that the user makes to them, and undo."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec

from PyQt6.QtCore import QObject, pyqtSignal

from viz.engine.dataset import Dataset
from viz.engine.ensemble import BEGINNING
from viz.engine.errors import InputError
from viz.engine.frame import Position
from viz.engine.setup import Bundled, Setup, Source
from viz.kit.lesson import Lesson
from viz.lessons.registry import lesson_named
from viz.runs.naming import lettered
from viz.runs.over_time import Viewing
from viz.runs.presets import preset_named
from viz.runs.setups import advised, changed_at, for_lesson, lasting_changes, restarted, with_data
from viz.runs.sources import RECIPE_PARAMETERS
from viz.window.playback.player import Player
from viz.window.playback.snapshot import Snapshot

if TYPE_CHECKING:
    from viz.files.tables import Table

MOST_RUNS = 4
_MOST_UNDOS = 200

P = ParamSpec("P")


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


@dataclass(eq=False)
class _Gesture:
    hand: object  # the widget that is being dragged on
    resume: bool
    anchor: Snapshot | None = None


def _when_ready(command: "Callable[Concatenate[Session, P], None]") -> "Callable[Concatenate[Session, P], None]":
    """It builds on the runs on screen, so it waits for any that are on their way."""

    @wraps(command)
    def queued(session: "Session", /, *arguments: P.args, **options: P.kwargs) -> None:
        session.player.when_ready(partial(command, session, *arguments, **options))

    return queued


class Session(QObject):
    changed = pyqtSignal()  # other runs are on show
    reframed = pyqtSignal()  # and they have other data, so the plots should fit it afresh
    restated = pyqtSignal(Lesson)  # the settings in force: they have changed, or a change came to nothing
    viewing_changed = pyqtSignal()
    remarked = pyqtSignal(str)  # something happened that can be undone, and may not have been expected
    refused = pyqtSignal(Exception)

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.player = player
        self.viewing = Viewing()
        self.explained = 0  # the place of the compared run whose working is on show
        self.table: Table | None = None  # the user's own, kept so that any lesson can take columns from it
        self.wanted: tuple[Setup, ...] = ()  # the runs last opened, whether or not they could be
        self._undo: list[_Place] = []
        self._redo: list[_Place] = []
        self._by_lesson: dict[str, _Place] = {}
        self._gesture: _Gesture | None = None
        self._last_gesture: object = None
        self._program: Lesson | None = None
        player.loaded.connect(self._on_loaded)
        player.moved.connect(self._on_moved)
        player.failed.connect(self.refused)
        player.cancelled.connect(self._restate)
        self.refused.connect(self._restate)

    @property
    def setups(self) -> tuple[Setup, ...]:
        """The run that can be changed, then the pinned ones."""
        return self.player.snapshot.setups if self.player.snapshot else ()

    @property
    def can_undo(self) -> bool:
        """Perhaps, if a change is still on its way."""
        return bool(self._undo) or not self.player.ready

    @property
    def can_redo(self) -> bool:
        return bool(self._redo) or not self.player.ready

    def table_in_use(self) -> "Table | Bundled | None":
        """Where the run's columns were chosen from, if others could be."""
        source = self.setups[0].data if self.setups else None
        if isinstance(source, Dataset) and self.table is not None and source.name == self.table.name:
            return self.table
        return source if isinstance(source, Bundled) else None

    def open(
        self, setups: Sequence[Setup], position: Position = BEGINNING, reframe: bool = True, past_limit: bool = False
    ) -> None:
        self.wanted = tuple(setups)
        self.player.pause()
        self.player.load(setups, position, _Change(self._place(), reframe=reframe), past_limit)

    def open_lesson(self, name: str) -> None:
        """As it was left, or else with its first preset."""
        if (here := self._place()) and here.setups[0].lesson == name:  # back, before another has arrived
            self.open(*here, reframe=False)
        elif name in self._by_lesson:
            self.open(*self._by_lesson[name])
        else:
            self.open_preset(name)

    def open_preset(self, lesson: str, name: str | None = None) -> None:
        preset = preset_named(lesson, name)
        self.view(axis=preset.axis)
        self.open(preset.setups)

    @_when_ready
    def use_data(self, source: Source | None) -> None:
        self.open([with_data(setup, source) for setup in self.setups])

    @_when_ready
    def reseed(self, seed: int) -> None:
        self.open([replace(self.setups[0], seed=seed, edits=()), *self.setups[1:]], reframe=False)

    def view(self, **choices: Any) -> None:
        self.viewing = self.viewing._replace(**choices)
        self.viewing_changed.emit()

    # Changing the run

    def begin_gesture(self, hand: object) -> None:
        """Until `end_gesture`, each change by this hand replaces its last, and play waits."""
        self._gesture = _Gesture(hand, self.player.playing)
        self.player.pause()

    def end_gesture(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture and gesture.resume:
            self.player.play()

    def change(self, changes: Mapping[str, Any], hand: object = None) -> None:
        """Carry on from the step on screen with these changes, or else restart with them."""
        gesture = self._gesture if self._gesture and self._gesture.hand is hand else None
        if self.setups and changes:
            change = partial(self._change, self.setups[0].lesson, changes, gesture)
            self.player.when_ready(change, subject=gesture or set(changes))

    def _change(self, lesson: str, changes: Mapping[str, Any], gesture: _Gesture | None) -> None:
        shown = (gesture and gesture.anchor) or self.player.snapshot
        if not shown or self.setups[0].lesson != lesson:  # it was meant for a lesson that has since been left
            return
        if gesture:
            gesture.anchor = shown
        old, *pinned = shown.setups
        try:
            setup, iteration = changed_at(old, shown.frame, changes)
        except InputError as error:
            self.refused.emit(error)
            return
        parameters = {p.name: p for p in (*RECIPE_PARAMETERS, *shown.frame.program.parameters)}
        changed = [parameters[name] for name in changes if name in parameters]
        change = _Change(_Place(shown.setups, shown.position), gesture)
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

    @_when_ready
    def rerun(self) -> None:
        """Play from the start, with the settings and data that changes in mid-run have left."""
        old, *pinned = self.setups
        setup = restarted(old, lasting_changes(old.lesson, old.edits))
        if setup.data != old.data:
            pinned = [_on(other, setup.data) for other in pinned]
        self.player.load([setup, *pinned], BEGINNING, _Change(self._place()))
        self.player.play()

    # Comparing

    def explain_run(self, run: int) -> None:
        self.explained = run
        self.viewing_changed.emit()

    @_when_ready
    def pin(self) -> None:
        if len(self.setups) < MOST_RUNS:
            self._compare([*lettered(self.setups), replace(self.setups[0], letter="")])

    @_when_ready
    def unpin(self, run: int | None = None) -> None:
        """One pinned run, or all of them."""
        runs = enumerate(lettered(self.setups))
        self._compare([setup for place, setup in runs if not place or run not in (place, None)])

    @_when_ready
    def bring_forward(self, run: int) -> None:
        """Make a pinned run the one that can be changed."""
        if run < len(setups := lettered(self.setups)):
            self._compare([setups.pop(run), *setups])

    @_when_ready
    def compare_with_rival(self) -> None:
        setup = self.setups[0]
        if (rival := lesson_named(setup.lesson).rival) and len(self.setups) < MOST_RUNS:
            self._compare([*lettered(self.setups), for_lesson(setup, rival)])

    @_when_ready
    def try_advice(self) -> None:
        """Run what the ending advises, beside the run that it is about."""
        shown = self.player.snapshot
        if not (shown and (frame := shown.frames[self.explained]).outcome and frame.outcome.advice):
            return
        setups, message = lettered(shown.setups), ""
        new = replace(advised(setups[self.explained], frame.program, frame.outcome.advice), letter="")
        if len(setups) == MOST_RUNS:
            unpinned = setups.pop(-2 if self.explained == MOST_RUNS - 1 else -1)
            message = f"There is room for four runs, so {unpinned.letter} was unpinned."
        self.player.load([new, *setups], BEGINNING, _Change(self._place(), reframe=True, message=message))
        self.player.run_to_end()

    def _compare(self, setups: Sequence[Setup]) -> None:
        if place := self._place():
            self.player.load(setups, place.position, _Change(place))

    # Undo

    @_when_ready
    def undo(self) -> None:
        if self._undo and (here := self._place()):
            self._revisit(self._undo[-1], self._undo[:-1], [*self._redo, here])

    @_when_ready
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

    def _on_moved(self) -> None:
        if (shown := self.player.snapshot) and shown.frame.program is not self._program:
            self._program = shown.frame.program
            self._restate()

    def _restate(self) -> None:
        if self._program:
            self.restated.emit(self._program)

    def _on_loaded(self) -> None:
        shown = self.player.snapshot
        self.explained = 0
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
