"""One run, with any of its steps on demand."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, zip_longest
from typing import Any, NamedTuple

import numpy as np

from algorithms.arrays import freeze_all
from algorithms.outcome import Status
from viz.engine.checkpoints import Checkpoints
from viz.engine.cursor import Checkpoint, Cursor, Lap, after
from viz.engine.endings import Ending, Halt, Trigger
from viz.engine.errors import Progress, unwatched
from viz.engine.frame import LAST_PHASE, Frame, Position
from viz.engine.history import Columns, History, Measures, all_finite
from viz.engine.program import Program, State
from viz.engine.schedule import next_check, next_kept
from viz.engine.setup import Edit

# From a checkpoint to a later iteration's, and the seconds that took; or None if it cannot go there.
ShortCut = Callable[[Checkpoint, int], tuple[Checkpoint, float] | None]


class _Verdict(NamedTuple):
    status: Status
    trigger: Trigger
    returned: str = ""


_OVERFLOW = _Verdict("diverged", "overflow")
_LIMIT = _Verdict("limit", "limit")


class _Check(NamedTuple):
    lap: Lap
    measures: Measures
    verdict: _Verdict | None


class Timeline:
    """Synchronous, and for one thread. The run is explored only as far as it is asked to be.

    Measures and endings are checked at iteration numbers fixed by the program alone, so they never
    depend on how the run was played.
    """

    def __init__(self, program: Program, edits: Sequence[Edit] = (), limit: int | None = None) -> None:
        self.program, self.edits = program, tuple(edits)
        self.outcome: Ending | None = None
        self.seconds = 0.0
        self.endless = False  # it passes its limit without stopping to explain
        self.short_cut: ShortCut | None = None
        self._tip: Checkpoint  # as far as the run has been explored
        self._edits = {edit.iteration: edit.changes for edit in edits}
        self._fixed_limit = limit
        self._extension = 0
        self._checkpoints = Checkpoints()
        self._history = History()
        self._explorer: Cursor | None = None
        self._seeker: Cursor | None = None
        self._newest_lap: Lap | None = None
        self._newest_measures: Measures = {}
        self._sought_lap: Lap | None = None
        self._unexplained: Halt[Any] | None = None  # an ending whose explaining was cancelled
        self._begin(Checkpoint(program, program.first_start(), 0, changes={}))

    @property
    def steps(self) -> int:
        """The last step known so far."""
        return self._tip.step

    @property
    def iterations(self) -> int:
        """The whole iterations known so far."""
        return max(self._tip.t - 1, 0)

    @property
    def history(self) -> Columns:
        return self._history.through(self.steps)

    @property
    def limit(self) -> int:
        if self._fixed_limit is not None:
            return self._fixed_limit
        return max(self._edits, default=1) - 1 + self._tip.program.limit + self._extension

    @property
    def edits_made(self) -> list[tuple[State, Mapping[str, Any]]]:
        """So far: each Start that was edited, and the changes."""
        return [(made.before, made.changes) for made in self._checkpoints if made.changes]

    def extend(self) -> None:
        """Let a run that reached its limit go on as far again."""
        if self.outcome and self.outcome.status == "limit":
            self._extension += self.limit
            self.outcome = None

    def with_edits(self, edits: Sequence[Edit]) -> "Timeline":
        """A run with other edits. The two share whatever comes before their first difference."""
        other = Timeline(self.program, edits, self._fixed_limit)
        differing = [e.iteration for pair in zip_longest(self.edits, edits) if pair[0] != pair[1] for e in pair if e]
        parting = min([self._tip.t, *differing])
        # Undoing an edit made beyond the limit must still reach the place where it was made.
        other._extension = max(0, parting - 1 - other.limit)
        if len(shared := self._checkpoints.before(parting)) > 1:
            other._checkpoints = shared
            other._tip = other._checkpoints[-1]
            other._history = self._history.copy_through(other._tip.step)
            other.seconds = float(other.history["seconds"][-1])
        return other

    def with_program(self, program: Program) -> "Timeline":
        """All of the run so far, for a program that gives the same states and measures as this one's."""
        other = Timeline(program, self.edits, self._fixed_limit)
        moved: list[Checkpoint] = []
        for checkpoint in (*self._checkpoints, self._tip):
            if checkpoint.changes and not (moved and moved[-1].step == checkpoint.step):
                program = program.edited(checkpoint.before, checkpoint.changes)[0]
            moved.append(checkpoint._replace(program=program))
        other._checkpoints, other._tip = Checkpoints(moved[:-1]), moved[-1]
        other._history = self._history.copy_through(self.steps)
        other.outcome, other.seconds, other._extension = self.outcome, self.seconds, self._extension
        other._unexplained = self._unexplained
        return other

    # Exploring

    @np.errstate(all="ignore")
    def advance(self) -> None:
        """Explore a little further: a few milliseconds' worth, or one iteration if that takes longer."""
        tip = self._tip
        if self.outcome:
            return
        if self._unexplained:
            self._explain(self._unexplained)
            return
        if tip.t in self._edits and not tip.changes:
            program, start = tip.program.edited(tip.start, self._edits[tip.t])
            self._begin(Checkpoint(program, start, tip.step + 1, tip.start, self._edits[tip.t]))
            return
        next_edit = min((t for t in self._edits if t > tip.t), default=None)
        limit = self.limit
        target = min(next_check(tip), limit + 1, next_edit or limit + 1)
        if self.short_cut and (reached := self.short_cut(tip, target - 1)):
            self._explorer = Cursor(reached[0])
            self.seconds += reached[1]
        elif self._explorer is None or self._explorer.at is not tip or self._explorer.broken:
            self._explorer = Cursor(tip)
        before = self._explorer.seconds
        self._explorer.skip_to(target - 1)
        lap = self._explorer.lap()
        self.seconds += self._explorer.seconds - before
        check = self._check(lap, tested=next_edit is None)
        if check.verdict and not lap.returned:
            check = self._first_ending(tip, check)
        if check.verdict is _OVERFLOW:
            self._tip = check.lap.origin
            self._end(_OVERFLOW)
            return
        if check.lap.states:
            self._newest_lap, self._newest_measures = check.lap, check.measures
        self._tip = check.lap.end
        if self._tip.t == next_edit or self._tip.t >= next_kept(tip, self._history.row_bytes):
            self._keep(check.measures)
        if check.verdict and self._tip.t != next_edit:
            self._end(check.verdict, check.measures)
        elif self._tip.t > limit and self.endless:
            self._extension += limit
        elif self._tip.t > limit:
            self._end(_LIMIT, check.measures)

    def finish(self, progress: Progress = unwatched) -> Frame[Any]:
        """Run to the end, and return the last frame."""
        return self.at(Position(self.limit + 1, LAST_PHASE), progress)

    def _begin(self, checkpoint: Checkpoint) -> None:
        self._tip = checkpoint
        measures = _measure(checkpoint)
        self._keep(measures)
        if checkpoint.t > self.limit:
            self._end(_LIMIT, measures)

    def _check(self, lap: Lap, tested: bool = True) -> _Check:
        end = lap.end
        measures = _measure(end, lap.states)
        if not all_finite(measures):
            return _Check(lap, measures, _OVERFLOW)
        if lap.returned:
            return _Check(lap, measures, _Verdict(lap.returned.status, "return", lap.returned.message))
        if tested and (status := end.program.ends_here(end.start, measures, self._history.since_edit())):
            return _Check(lap, measures, _Verdict(status, "test"))
        return _Check(lap, measures, None)

    def _first_ending(self, running: Checkpoint, ended: _Check) -> _Check:
        """Bisect between two checks, so that the run ends at the very iteration at which it should."""
        while ended.lap.origin.t > running.t:
            cursor = Cursor(running)
            cursor.skip_to((running.t + ended.lap.origin.t) // 2)
            check = self._check(cursor.lap())
            running, ended = (running, check) if check.verdict else (check.lap.end, ended)
        return ended

    def _keep(self, measures: Measures) -> None:
        tip = self._tip
        if self._checkpoints and self._checkpoints[-1].step == tip.step:
            return
        self._checkpoints.append(tip)
        if measures:
            row = {"step": tip.step, "iteration": tip.t - 1, "seconds": self.seconds, **measures}
            self._history.append(row, fresh_start=tip.changes is not None)

    def _end(self, verdict: _Verdict, measures: Measures | None = None) -> None:
        tip, (status, trigger, returned) = self._tip, verdict
        measures = measures or _measure(tip)
        self._keep(measures)
        self._explain(Halt(status, trigger, tip.start, self.iterations, measures, self._history.since_edit(), returned))

    def _explain(self, halt: Halt[Any]) -> None:
        self._unexplained = halt
        self.outcome = self._tip.program.explain(halt)
        self._unexplained = None

    # Seeking

    def frame(self, step: int, progress: Progress = unwatched) -> Frame[Any]:
        """The frame for a step, or for the nearest step that the run has."""
        return self._frame(*self._find(step, progress))

    def _find(self, step: int, progress: Progress = unwatched) -> tuple[Lap, int]:
        """Its iteration, and how many of that one's phases are done."""
        while self.steps < step and not self.outcome:
            progress(self.steps / step)
            self.advance()
        if self._unexplained and step >= self.steps:
            self._explain(self._unexplained)
        step = max(0, min(step, self.steps))
        checkpoint = self._checkpoints.at_step(step)
        if checkpoint.step == step and checkpoint.changes is not None:
            return _frozen(Lap(checkpoint, [], [], checkpoint)), 0
        for known in (self._sought_lap, self._newest_lap):
            if known and known.origin.step < step <= known.end.step:
                return _frozen(known), step - known.origin.step
        if checkpoint.step == step:  # the last phase of the iteration before it
            checkpoint = self._checkpoints.at_step(step - 1)
        with np.errstate(all="ignore"):
            cursor = self._cursor(checkpoint, step - 1, self._tip.t)
            while (lap := cursor.lap()).end.step < step:
                pass
        self._sought_lap = lap
        return _frozen(lap), step - lap.origin.step

    def at(self, position: Position, progress: Progress = unwatched) -> Frame[Any]:
        """The frame at a position, or the latest one before it."""
        t, phase = position
        while self._tip.t <= t and not self.outcome:
            progress(self._tip.t / (t + 1))
            self.advance()
        if t >= self._tip.t or t < self._checkpoints[0].t:
            return self.frame(self.steps if t >= self._tip.t else 0)
        lap = self._lap(t)
        return self.frame(lap.origin.step + min(phase, len(lap.states)))

    def frames(self) -> Iterator[Frame[Any]]:
        """Every frame in order, from step 0."""
        step = 0
        while step <= self.steps or not self.outcome:
            lap, first = self._find(step)
            if lap.origin.step + first < step:
                return
            for phases in range(first, len(lap.states) + 1):
                yield self._frame(lap, phases)
            step = lap.end.step + 1

    def next_event(self, name: str, beyond: Position, progress: Progress = unwatched) -> Position:
        """Where the named event next happens, or else where the run ends."""
        for t in count(max(beyond.t, self._checkpoints[0].t)):
            while self._tip.t <= t and not self.outcome:
                self.advance()
            if t >= self._tip.t:
                break
            progress(0.0)
            lap = self._lap(t)
            phase = lap.origin.program.event(name, lap.origin.start, lap.states)
            if phase is not None and (t, phase) > beyond:
                return Position(t, phase)
        return Position(self._tip.t, 0)

    @np.errstate(all="ignore")
    def _lap(self, t: int) -> Lap:
        for lap in (self._sought_lap, self._newest_lap):
            if lap and lap.origin.t == t:
                return lap
        cursor = self._cursor(self._checkpoints.at_iteration(t), self.steps, t)
        cursor.skip_to(t)
        self._sought_lap = cursor.lap()
        return self._sought_lap

    def _cursor(self, checkpoint: Checkpoint, last_step: int, last_t: int) -> Cursor:
        """A cursor from the checkpoint, unless the last one used is already part of the way there."""
        seeker = self._seeker
        if (
            not seeker
            or seeker.broken
            or not (checkpoint.step <= seeker.at.step <= last_step and seeker.at.t <= last_t)
        ):
            seeker = self._seeker = Cursor(checkpoint)
        return seeker

    def _frame(self, lap: Lap, phases: int) -> Frame[Any]:
        origin, states = lap.origin, lap.states[:phases]
        step, whole = origin.step + phases, phases == len(lap.states)
        now = lap.end.start if whole else after(origin.start, states)
        return Frame(
            program=origin.program,
            step=step,
            starts=(origin.start, now, origin.before),
            states=tuple(states),
            upcoming=None if whole else lap.states[phases],
            line=lap.lines[phases - 1] if phases else None,
            changes={} if phases else origin.changes or {},
            history=self._history.through(step),
            outcome=self.outcome if step == self.steps else None,
            measured=self._newest_measures if whole and lap is self._newest_lap else None,
        )


def _frozen(lap: Lap) -> Lap:
    freeze_all((lap.origin.start, *lap.states, lap.end.start))
    return lap


@np.errstate(all="ignore")
def _measure(at: Checkpoint, states: Sequence[State] = ()) -> Measures:
    return at.program.measure(at.start, states) if at.t else {}
