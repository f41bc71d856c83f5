"""What passes between steplab and the process that runs a student's code, and the limits on that process."""

import struct
from collections.abc import Mapping
from typing import Any, NamedTuple

from algorithms.outcome import Outcome
from viz.engine.dataset import Dataset
from viz.engine.errors import InputError
from viz.engine.program import State
from viz.engine.setup import Code


class Limits(NamedTuple):
    seconds: float = 10  # without a step
    steps: int = 1_000_000
    recorded: int = 512 << 20  # bytes
    memory: int = 2 << 30  # bytes, on top of the data
    printed: int = 200_000  # characters


LIMITS = Limits()
FILE = "<student>"  # the name that the code is compiled under, which no real file can share
GAP = "is still “...”, a gap for you to fill in"


class Recipe(NamedTuple):
    """How to make the built-in program again. Its arguments include closures, which cannot be sent."""

    lesson: str
    data: Dataset | None
    settings: Mapping[str, Any]
    seed: int
    edits: tuple[tuple[State, Mapping[str, Any]], ...] = ()  # each Start that was edited, and the changes


class Job(NamedTuple):
    recipe: Recipe
    code: Code
    limits: Limits


class Piece(NamedTuple):
    """A whole iteration. The first piece of a run has no phases, only the first Start."""

    states: list[State]
    lines: list[int]
    then: State  # the next Start, or the Outcome that ends the run


# Each message is a kind and a length, then so many bytes.
HEADER = struct.Struct("<cQ")
PIECE, LAST_PIECE, PRINTED, FAILED, RESTING = b"i", b"e", b"p", b"f", b"r"


class CodeError(InputError):
    """A fault in a student's code."""

    def __init__(self, name: str, line: int | None, reason: str) -> None:
        super().__init__(name, line, reason)
        self.name, self.line, self.reason = name, line, reason

    def __str__(self) -> str:
        return f"{self.name}, line {self.line}: {self.reason}" if self.line else f"{self.name}: {self.reason}"


def too_slow(job: Job, line: int | None) -> CodeError:
    reason = f"It ran for {job.limits.seconds:g} seconds without yielding a step, so it was stopped."
    return CodeError(job.code.name, line, f"{reason} Is a loop endless?")


def unfilled(name: str, line: int | None) -> CodeError:
    return CodeError(name, line, f"Part of this line {GAP}.")


def ending(outcome: Outcome) -> Piece:
    """Ends a run after its last whole iteration."""
    return Piece([], [], outcome)
