"""How a run ended, and why."""

from typing import Literal, NamedTuple

Status = Literal["converged", "finished", "limit", "diverged", "cycling"]


class Outcome(NamedTuple):
    status: Status
    message: str
