"""Everything that is shown for one step."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from viz.engine.endings import Ending
from viz.engine.history import Columns, Measures
from viz.engine.program import Program, State
from viz.engine.records import Record

P = TypeVar("P", bound=Program, covariant=True)
S = TypeVar("S")
S_co = TypeVar("S_co", covariant=True)

LAST_PHASE = 1 << 30


class Position(NamedTuple):
    """A place that runs with different phases can share. Phase 0 is just before the iteration begins."""

    t: int
    phase: int

    @property
    def iteration(self) -> int:
        """The iteration under way or just done. Set-up is iteration 0."""
        return int(max(self.t if self.phase else self.t - 1, 0))


@lru_cache(maxsize=256)
def phase_name(kind: type) -> str:
    return kind.__name__.lower()


def find(states: Sequence[object], kind: type[S]) -> S | None:
    """The last of these states that is of that kind."""
    for state in reversed(states):
        if isinstance(state, kind):
            return state
    return None


def latest(states: Sequence[object], kind: type[S]) -> S:
    state = find(states, kind)
    if state is None:
        raise LookupError(f"{kind.__name__} has not happened in this iteration")
    return state


class _Starting(Program, Protocol[S_co]):
    """Tells the type checker that a frame's Starts are of the type that its program starts with."""

    def first_start(self) -> S_co: ...


class Frame(Record, Generic[P]):
    program: P
    step: int
    starts: tuple[State, State, State | None]  # `start`, `now` and `before`
    states: tuple[NamedTuple, ...]  # this iteration's phases so far; none when the Start itself is on show
    upcoming: "NamedTuple | None"  # the next phase, if this iteration has one
    line: int | None  # the source line that yielded this phase
    changes: Mapping[str, Any]  # the edit on show, if any
    history: Columns  # up to this step
    outcome: Ending | None  # on the run's last step only
    measured: Measures | None = None  # `measures`, if the timeline already had them

    @property
    def start(self: "Frame[_Starting[S]]") -> S:
        """This iteration's Start."""
        return self.starts[0]

    @property
    def now(self: "Frame[_Starting[S]]") -> S:
        """The Start, brought up to date with the phases so far."""
        return self.starts[1]

    @property
    def before(self: "Frame[_Starting[S]]") -> S | None:
        """The previous iteration's Start, or the Start that an edit replaced."""
        return self.starts[2]

    @property
    def state(self) -> NamedTuple:
        return self.states[-1] if self.states else self.start

    @property
    def phase(self) -> str:
        if self.states:
            return phase_name(type(self.state))
        return "edit" if self.changes else "start"

    @property
    def position(self) -> Position:
        return Position(self.start.t, len(self.states))

    @property
    def iteration(self) -> int:
        return self.position.iteration

    def find(self, kind: type[S]) -> S | None:
        """This iteration's latest phase of that kind, if it has happened yet."""
        return find(self.states, kind)

    def latest(self, kind: type[S]) -> S:
        """As `find`, for a phase that must have happened."""
        return latest(self.states, kind)

    @cached_property
    def measures(self) -> Measures:
        """The history row for `now`. Empty during set-up."""
        if self.measured is not None or not self.now.t:
            return self.measured or {}
        with np.errstate(all="ignore"):
            return self.program.measure(self.now, self.states)
