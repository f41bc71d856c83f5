"""Walks a generator from a checkpoint, a whole iteration at a time."""

from collections.abc import Mapping
from functools import lru_cache
from time import perf_counter
from typing import Any, NamedTuple

from algorithms.outcome import Outcome
from viz.engine.errors import check_in
from viz.engine.program import Program, State

_LONG_LAP_SECONDS = 0.1  # after this it can be cancelled between phases; a shorter one is worth finishing


class Checkpoint(NamedTuple):
    """A Start, from which the run can be made again."""

    program: Program
    start: State
    step: int  # the step that shows the model in `start`; the iteration's phases come after it
    before: State | None = None  # the previous iteration's Start
    changes: Mapping[str, Any] | None = None  # set if this Start is a step of its own: the first, or an edit

    @property
    def t(self) -> int:
        return self.start.t


class Lap(NamedTuple):
    """One whole iteration."""

    origin: Checkpoint
    states: list[State]
    lines: list[int]
    end: Checkpoint
    returned: Outcome | None = None


def after(start: State, states: list[State]) -> State:
    """The Start, with each field replaced by the latest state that has one of the same name."""
    for state in states:
        if shared := _shared_fields(start._fields, state._fields):
            start = start._replace(**{name: getattr(state, name) for name in shared})
    return start


@lru_cache(maxsize=256)
def _shared_fields(start: tuple[str, ...], phase: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in phase if name in start)


class Cursor:
    def __init__(self, at: Checkpoint) -> None:
        self.seconds = 0.0  # spent in the generator: the keeping of records would outweigh a cheap iteration
        self._restart(at)

    def _restart(self, at: Checkpoint) -> None:
        self.at = at
        self.broken = False  # an exception left the generator part of the way through an iteration
        self._states = at.program.resume(at.start)
        next(self._states)

    def skip_to(self, t: int) -> None:
        """Run to the start of iteration t, or of the last one if the generator returns first."""
        if t <= self.at.t:
            return
        program, start, start_step, before, _ = self.at
        kind, step, self.broken = type(start), start_step, True
        began = perf_counter()
        if skip := program.skip(start, t):
            self.seconds += perf_counter() - began
            self._restart(Checkpoint(program, skip.start, step + skip.steps, skip.before))
            return
        for state in self._states:  # the engine's hot loop
            if type(state) is not kind:
                step += 1
                continue
            before, start, start_step = start, state, step
            if state[0] >= t:
                self.seconds += perf_counter() - began
                self.at, self.broken = Checkpoint(program, start, start_step, before), False
                return
        self.seconds += perf_counter() - began
        self._restart(self.at if start is self.at.start else Checkpoint(program, start, start_step, before))

    def lap(self) -> Lap:
        origin, returned, self.broken = self.at, None, True
        program, kind = origin.program, type(origin.start)
        states: list[State] = []
        lines: list[int] = []
        long_after = self.seconds + _LONG_LAP_SECONDS
        try:
            while type(state := self._next_state()) is not kind:
                states.append(state)
                lines.append(program.line(self._states))
                if self.seconds > long_after:
                    check_in()
        except StopIteration as stop:
            returned = stop.value if isinstance(stop.value, Outcome) else Outcome("finished", "")
            state = after(origin.start, states)._replace(t=origin.t + 1 if states else origin.t)
        self.at, self.broken = Checkpoint(program, state, origin.step + len(states), origin.start), False
        return Lap(origin, states, lines, self.at, returned)

    def _next_state(self) -> State:
        began = perf_counter()
        state = next(self._states)
        self.seconds += perf_counter() - began
        return state
