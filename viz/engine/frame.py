"""Everything that is shown for one step."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from algorithms.outcome import Outcome
from viz.engine.history import Columns
from viz.engine.program import Program, State

P = TypeVar("P", bound=Program, covariant=True)
S = TypeVar("S")

LAST_PHASE = 1 << 30


class Position(NamedTuple):
    """A place that runs with different phases can share. Phase 0 is just before the iteration begins."""

    t: int
    phase: int


@dataclass(frozen=True, eq=False)
class Frame(Generic[P]):
    program: P
    step: int
    start: State  # this iteration's Start
    states: tuple[State, ...]  # its phases so far; none when the Start itself is on show
    now: State  # the Start, brought up to date with those phases
    before: State | None  # the previous iteration's Start, or the Start that an edit replaced
    upcoming: State | None  # the next phase, if this iteration has one
    line: int | None  # the source line that yielded this phase
    changes: Mapping[str, Any]  # the edit on show, if any
    history: Columns  # up to this step
    outcome: Outcome | None  # on the run's last step only
    measured: Mapping[str, float] | None = None  # `measures`, if the timeline already had them

    @property
    def state(self) -> State:
        return self.states[-1] if self.states else self.start

    @property
    def phase(self) -> str:
        return type(self.state).__name__.lower() if self.states else "edit" if self.changes else "start"

    @property
    def position(self) -> Position:
        return Position(self.start.t, len(self.states))

    @property
    def iteration(self) -> int:
        """The iteration under way or just done. Set-up is iteration 0."""
        return int(self.start.t if self.states else max(self.start.t - 1, 0))

    def find(self, kind: type[S]) -> S | None:
        """This iteration's latest phase of that kind, if it has happened yet."""
        return next((state for state in reversed(self.states) if isinstance(state, kind)), None)

    @cached_property
    def measures(self) -> Mapping[str, float]:
        """The history row for `now`. Empty during set-up."""
        if self.measured is not None or not self.now.t:
            return self.measured or {}
        with np.errstate(all="ignore"):
            return self.program.measure(self.now, self.states)
