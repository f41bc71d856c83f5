"""Demos and lectures. `reading` and `writing` turn them into .steplab files, which docs/file-format.md describes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from viz.engine.ensemble import BEGINNING
from viz.engine.frame import Position
from viz.engine.setup import Bundled, Code, Setup

SUFFIX = ".steplab"
MOST_DEMOS = 1000
MOST_STOPS = 1000
LONGEST_TITLE = 200
LONGEST_NOTE = 100_000


class Check(NamedTuple):
    """Some of a run's result, after so many iterations."""

    iteration: int
    values: Mapping[str, list[float | None]]


class Record(NamedTuple):
    """What a run came to when it was saved, beyond what was asked of it."""

    defaults: Mapping[str, Any]  # the value of each setting that was not given
    checks: tuple[Check, ...] = ()
    bundled: Bundled | None = None  # where the run's table came from


@dataclass(frozen=True)
class DemoView:
    axis: str = "iteration"
    log: bool | None = None
    maximised: str | None = None
    zooms: Mapping[str, tuple[float, float, float, float]] = field(default_factory=dict)


@dataclass(frozen=True)
class Demo:
    setups: tuple[Setup, ...]  # the run, then any that are compared with it
    title: str = ""
    note: str = ""
    position: Position = BEGINNING
    stops: tuple[Position, ...] = ()  # in order
    speed: float = 2
    view: DemoView = field(default_factory=DemoView)
    records: tuple[Record, ...] = field(default=(), compare=False)  # one for each run, on the way to or from a file

    @property
    def opening(self) -> Position:
        """Where a presentation begins: the saved step, unless that would skip a stop."""
        return BEGINNING if self.stops and self.stops[0] <= self.position else self.position


@dataclass(frozen=True)
class Lecture:
    demos: tuple[Demo, ...] = ()
    title: str = ""

    def codes(self) -> list[Code]:
        return list(dict.fromkeys(setup.code for demo in self.demos for setup in demo.setups if setup.code))
