"""What the engine asks of whatever it runs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from algorithms.outcome import Status
from viz.engine.endings import Ending, Halt
from viz.engine.history import Columns, Measures

# A NamedTuple that a generator yields. A Start is one whose first field is the iteration number, t.
State = Any


class Skip(NamedTuple):
    start: State
    before: State  # the previous iteration's Start
    steps: int  # that were passed over


class Program(Protocol):
    """An algorithm bound to its data and settings. It keeps nothing that depends on how far it has run."""

    @property
    def limit(self) -> int:
        """The iterations that it is given."""

    @property
    def effort(self) -> int:
        """About how many iterations cost as much as one `measure`."""

    @property
    def longest_unchecked(self) -> int:
        """The most iterations between two measures. No newer frame can be shown meanwhile."""

    def first_start(self) -> State: ...

    def resume(self, start: State) -> Iterator[State]:
        """The states from `start` on, `start` first. It may return an Outcome."""

    def skip(self, start: State, t: int) -> Skip | None:
        """To the Start of iteration t, if it has a quicker way than through each state."""

    def line(self, states: Iterator[State]) -> int:
        """The source line that yielded the latest of these states."""

    def measure(self, start: State, states: Sequence[State]) -> Measures:
        """A row of history for the model in `start`. `states` are the phases that led to it, if any."""

    def ends_here(self, start: State, measures: Measures, history: Columns) -> Status | None:
        """The program's own test for an ending. `history` has the earlier rows since the last edit."""

    def explain(self, halt: Halt[Any]) -> Ending:
        """Put any ending into words. It may take a while, and be cancelled through `check_in`."""

    def edited(self, start: State, changes: Mapping[str, Any]) -> "tuple[Program, State]":
        """The program and Start that carry on after an edit."""

    def event(self, name: str, start: State, states: Sequence[State]) -> int | None:
        """At which phase of this iteration, from 1, the named event happens."""
