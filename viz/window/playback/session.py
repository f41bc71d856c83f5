"""The runs that are open, the changes that the user makes to them, and undo."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec

from PyQt6.QtCore import QObject, pyqtSignal

from viz.engine.ensemble import BEGINNING, Ensemble
from viz.engine.errors import InputError, Progress
from viz.engine.frame import Frame, Position
from viz.engine.seeds import Seed
from viz.engine.setup import Setup, Source
from viz.kit.foresight import Foresight
from viz.kit.lesson import Lesson
from viz.lessons.registry import LESSONS, lesson_named
from viz.runs.losses import Places, account_of, is_preset
from viz.runs.naming import lettered
from viz.runs.over_time import Viewing
from viz.runs.presets import preset_named
from viz.runs.revising import begun_with, revised, to_front
from viz.runs.setups import (
    advised,
    all_with_data,
    for_lesson,
    lasting_changes,
    without_pointing,
)
from viz.window.playback.history import History, Place
from viz.window.playback.player import Player
from viz.window.playback.snapshot import Snapshot

MOST_RUNS = 4

P = ParamSpec("P")


@dataclass(eq=False)
class _Change:
    """A load, which enters the undo history only once it has succeeded."""

    before: Place | None
    gesture: object = None  # the changes of one drag are undone together
    reframe: bool = False
    message: str = ""
    history: History | None = None  # the one that an undo or a redo leaves
    names_losses: bool = True
    replaces: bool = False  # it is not a change of settings, so any that it drops are losses too
    explained: int = 0  # afterwards
    foresight: Foresight | None = None

    def look_ahead(self, runs: Ensemble, progress: Progress) -> None:
        frame = runs.frames[self.explained]
        self.foresight = frame.program.foresee(frame.now)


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
    gesture_ended = pyqtSignal()
    undo_fenced = pyqtSignal()
    foreseen = pyqtSignal(object)  # with each load: where a drag's run will go, or None

    def __init__(self, player: Player, place_of: Places) -> None:
        super().__init__(player)
        self.player, self._place_of = player, place_of
        self.viewing = Viewing()
        self.explained = 0  # the place of the compared run whose working is on show, and which changes apply to
        self.foreseeing = False  # whether there is anywhere to show where a drag will take the run
        self.remark = ""  # what is to be said of the latest change
        self.discarded = False  # whether it dropped something of the user's
        self.lent: dict[str, tuple[Setup, ...]] = {}  # by lesson, a guide's card's runs: replacing them loses nothing
        self.wanted: tuple[Setup, ...] = ()  # the runs last opened, whether or not they could be
        self._histories: defaultdict[str, History] = defaultdict(History)
        self._fence: Place | None = None  # Undo does not go back to it
        self._gesture: _Gesture | None = None
        self._last_gesture: object = None
        self._program: Lesson | None = None
        player.loaded.connect(self._on_loaded)
        player.moved.connect(self._follow_program)
        player.failed.connect(self.refused)
        player.cancelled.connect(self._restate)
        self.refused.connect(self._restate)

    @property
    def setups(self) -> tuple[Setup, ...]:
        """The lesson's own run, then the pinned ones."""
        return self.player.snapshot.setups if self.player.snapshot else ()

    @property
    def explained_setup(self) -> Setup:
        return self.setups[self.explained]

    @property
    def explained_frame(self) -> Frame[Lesson]:
        assert self.player.snapshot
        return self.player.snapshot.frames[self.explained]

    @property
    def in_gesture(self) -> bool:
        return self._gesture is not None

    @property
    def can_undo(self) -> bool:
        """Perhaps, if a change is still on its way."""
        undo = self._history.undo
        return (bool(undo) and undo[-1] is not self._fence) or not self.player.ready

    @property
    def can_redo(self) -> bool:
        return bool(self._history.redo) or not self.player.ready

    @property
    def _history(self) -> History:
        return self._histories[self.setups[0].lesson] if self.setups else History()

    def open(self, setups: Sequence[Setup], position: Position = BEGINNING, reframe: bool = True) -> None:
        """In place of the lesson's runs. Whatever that drops is named."""
        self._open(setups, position, _Change(self._place(), reframe=reframe, replaces=True))

    def open_saved(self, setups: Sequence[Setup], position: Position, reframe: bool = True) -> None:
        """Runs as they once were, even past their limit."""
        self._open(setups, position, _Change(self._place(), reframe=reframe, names_losses=False), past_limit=True)

    def open_preset(self, lesson: str, name: str | None = None, message: str = "") -> None:
        preset = preset_named(lesson, name)
        self.view(axis=preset.axis)
        self._open(preset.setups, BEGINNING, _Change(self._place(), reframe=True, message=message, replaces=True))

    def _open(self, setups: Sequence[Setup], position: Position, change: _Change, past_limit: bool = False) -> None:
        self.wanted = tuple(setups)
        self.player.pause()
        self.player.load(setups, position, change, past_limit)

    @_when_ready
    def reset(self) -> None:
        lesson = self.setups[0].lesson
        self.view(log=None)
        self.open_preset(lesson, message=f"{LESSONS[lesson].title} has started afresh.")

    @_when_ready
    def use_data(self, source: Source | None) -> None:
        change = _Change(self._place(), reframe=True, replaces=True, explained=self.explained)
        self._open(all_with_data(self.setups, source), BEGINNING, change)

    @_when_ready
    def reseed(self, seed: Seed) -> None:
        setups = list(self.setups)
        setups[self.explained] = replace(self.explained_setup, seed=seed, edits=())
        self._open(setups, BEGINNING, _Change(self._place(), replaces=True, explained=self.explained))

    def fence_undo(self, fenced: bool) -> None:
        """While it is fenced, Undo goes back no further than the runs that are on show now."""
        self._fence = self._history.undo[-1] if fenced and self._history.undo else None
        self.undo_fenced.emit()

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
        self.gesture_ended.emit()
        self.player.when_ready(self._restate)  # a slider may have been left at a value that was refused

    def change(
        self, changes: Mapping[str, Any], hand: object = None, sliding: bool = False, *, new_run: bool = False
    ) -> None:
        """Carry on from the step on screen with these changes, or else restart with them.

        A slider's keys are `sliding`: like a drag, except that each press is a change of its own. With `new_run`, a
        restart is what was asked for, and needs no message.
        """
        gesture = self._gesture if self._gesture and self._gesture.hand is hand else None
        if self.setups and changes:
            change = partial(self._change, self.setups[0].lesson, changes, gesture, sliding or bool(gesture), new_run)
            self.player.when_ready(change, subject=gesture or set(changes))

    def _change(
        self, lesson: str, changes: Mapping[str, Any], gesture: _Gesture | None, dragged: bool, new_run: bool
    ) -> None:
        shown = (gesture and gesture.anchor) or self.player.snapshot
        if not shown or self.setups[0].lesson != lesson:  # it was meant for a lesson that has since been left
            return
        if gesture:
            gesture.anchor = shown
        run = self.explained
        try:
            revision = revised(shown.setups, run, shown.frames[run], shown.position, changes)
        except InputError as error:
            self.refused.emit(error)
            return
        change = _Change(Place(shown.setups, shown.position, run), gesture, revision.reframe, explained=run)
        if revision.restarted_by and not new_run:
            change.message = f"A change of {revision.restarted_by} needs a new run, so it has started again."
        look = change.look_ahead if dragged and self.foreseeing else None
        self.player.load(revision.setups, revision.position, change, look=look)

    @_when_ready
    def rerun(self) -> None:
        """Play from the start, with the settings and data that changes in mid-run have left."""
        old = self.explained_setup
        lasting = lasting_changes(old.lesson, old.edits)
        drops_a_move = any(edit.changes.keys() - lasting.keys() for edit in old.edits)
        change = _Change(self._place(), names_losses=drops_a_move, explained=self.explained)
        self.player.load(begun_with(self.setups, self.explained, lasting), BEGINNING, change)
        self.player.play()

    # Comparing

    @_when_ready
    def explain_run(self, run: int) -> None:
        """Settings and drags go to it too. No run changes, so there is nothing to load or to undo."""
        if run < len(self.setups):
            self.explained = run
            self._follow_program()
            self.viewing_changed.emit()

    @_when_ready
    def pin(self) -> None:
        if len(self.setups) < MOST_RUNS:
            self._compare([*lettered(self.setups), replace(self.explained_setup, letter="")], self.explained)

    @_when_ready
    def unpin(self, run: int | None = None) -> None:
        """One run, or all of them. The one that is explained always stays."""
        setups = lettered(self.setups)
        kept = [place for place in range(len(setups)) if place == self.explained or run not in (place, None)]
        self._compare([setups[place] for place in kept], kept.index(self.explained))

    @_when_ready
    def compare_with_rival(self) -> None:
        setup = self.setups[0]
        if (rival := lesson_named(setup.lesson).rival) and len(self.setups) < MOST_RUNS:
            self._compare([*lettered(self.setups), for_lesson(setup, rival)], self.explained)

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

    def _compare(self, setups: Sequence[Setup], explained: int) -> None:
        if place := self._place():
            self.player.load(setups, place.position, _Change(place, explained=explained))

    # Undo

    @_when_ready
    def undo(self) -> None:
        if self._history.undo and self._history.undo[-1] is not self._fence and (here := self._place()):
            self._revisit(self._history.undo[-1], self._history.undone_from(here))

    @_when_ready
    def redo(self) -> None:
        if self._history.redo and (here := self._place()):
            self._revisit(self._history.redo[-1], self._history.redone_from(here))

    def _revisit(self, place: Place, history: History) -> None:
        self.player.pause()
        reframe = place.setups[0].data != self.setups[0].data
        change = _Change(self._place(), reframe=reframe, history=history, names_losses=False, explained=place.explained)
        self.player.load(place.setups, place.position, change)

    def _place(self) -> Place | None:
        shown = self.player.snapshot
        return shown and Place(shown.setups, shown.position, self.explained)

    def _follow_program(self) -> None:
        if self.setups and self.explained_frame.program is not self._program:
            self._program = self.explained_frame.program
            self._restate()

    def _restate(self) -> None:
        if self._program:
            self.restated.emit(self._program)

    def _lost(self, before: tuple[Setup, ...], explained: int, replaces: bool) -> str:
        """`account_of` looks closely only at the first run, so a change to another puts that one first."""
        after = self.setups
        if explained and len(before) == len(after) and not is_preset(before):
            before, after = tuple(to_front(before, explained)), tuple(to_front(after, explained))
        return account_of(before, after, replaces, self._place_of)

    def _on_loaded(self) -> None:
        shown = self.player.snapshot
        change = shown and shown.tag
        if not isinstance(change, _Change):
            change = _Change(None, reframe=True)
        self.explained = change.explained
        first_of_gesture = change.gesture is None or change.gesture is not self._last_gesture
        self._last_gesture = change.gesture
        lesson, before, replaces = self.setups[0].lesson, change.before, change.replaces
        if before and (left := before.setups[0].lesson) != lesson:
            self._histories[left] = self._histories[left]._replace(left=before)
            before, replaces = self._history.left, True
        lost = ""
        if before and change.names_losses and before.setups != self.lent.get(lesson):
            lost = self._lost(before.setups, change.explained, replaces)
        if change.history is not None:
            self._histories[lesson] = change.history
        elif before and first_of_gesture and _is_undoable(before, self.setups, change):
            self._histories[lesson] = self._history.changed_from(before)
        if first_of_gesture:
            self.remark = f"{change.message} {lost}".strip()
        self.discarded = bool(lost) and first_of_gesture
        if change.reframe:
            self.reframed.emit()
        self.foreseen.emit(change.foresight)
        self.changed.emit()
        if self.remark and first_of_gesture:
            self.remarked.emit(self.remark)


def _is_undoable(before: Place, setups: tuple[Setup, ...], change: _Change) -> bool:
    """A message comes with Undo, even if only the step has changed."""
    return list(map(without_pointing, before.setups)) != list(map(without_pointing, setups)) or bool(change.message)
