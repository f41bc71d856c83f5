"""How a run ends: the facts that the timeline has, and the words that its program makes of them."""

from collections.abc import Mapping
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from algorithms.outcome import Status
from viz.engine.history import Columns, Measures
from viz.engine.numbers import counted

S = TypeVar("S")

# What stopped the run: the program's own test, its generator's return, the limit, or a number that is not finite.
Trigger = Literal["test", "return", "limit", "overflow"]
Cause = Literal["slow", "noise", "overshoot", "separable", "local minimum", "saddle"]

_TITLES = {
    "converged": "Converged",
    "finished": "Finished",
    "limit": "Limit reached",
    "diverged": "Diverged",
    "cycling": "Going round in circles",
}


class Halt(NamedTuple, Generic[S]):
    """Where a run has ended."""

    status: Status
    trigger: Trigger
    start: S  # the model, as the next iteration would have begun with it
    iterations: int
    measures: Measures
    history: Columns  # since the last edit, ending with `measures`
    returned: str = ""  # the generator's own words

    @property
    def summary(self) -> str:
        """What can be said without knowing the algorithm."""
        if self.returned:
            return self.returned
        if self.status == "limit":
            return f"Stopped at the limit of {counted(self.iterations, 'iteration')}."
        if self.status == "diverged":
            return "The numbers grew too large to hold. This is the last finite state."
        return "The run is complete."


class Ending(NamedTuple):
    status: Status
    message: str
    cause: Cause | None = None
    advice: Mapping[str, Any] | None = None  # settings that would do better, to lay over the run's own
    own_title: str = ""  # where the status's would mislead
    flawed: bool = False  # the message names a fault, such as overfitting, that is none of the causes

    @property
    def is_poor(self) -> bool:
        """Whether something is known to be wrong with it."""
        return self.status in ("diverged", "cycling") or bool(self.cause or self.advice or self.flawed)

    @property
    def title(self) -> str:
        return self.own_title or _TITLES[self.status]
