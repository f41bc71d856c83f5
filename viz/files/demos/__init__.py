"""Demos and lectures. `reading` and `writing` turn them into .steplab files, which docs/file-format.md describes."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from viz.engine.dataset import Dataset
from viz.engine.ensemble import BEGINNING
from viz.engine.frame import Position
from viz.engine.setup import Bundled, Code, Setup

if TYPE_CHECKING:  # a trace does not need it
    from viz.files.demos.achievements import Achievements

SUFFIX = ".steplab"
MOST_DEMOS = 1000
MOST_STOPS = 1000
LONGEST_TITLE = 200
LONGEST_NOTE = 100_000
LONGEST_QUESTION = 1000

TableKind = Literal["file", "pasted", "typed"]


class Check(NamedTuple):
    """Some of a run's result, after so many iterations."""

    iteration: int
    values: Mapping[str, list[float | None]]


class Record(NamedTuple):
    """What a run came to when it was saved, beyond what was asked of it."""

    defaults: Mapping[str, Any]  # the value of each setting that was not given
    checks: tuple[Check, ...] = ()
    bundled: Bundled | None = None  # where the run's table came from


FORMULA = "formula"  # among the keys of plots, the card that holds the working
Angles = tuple[float, float]  # a camera's turn and elevation, in degrees


@dataclass(frozen=True)
class DemoView:
    axis: str = "iteration"
    log: bool | None = None
    maximised: str | None = None
    zooms: Mapping[str, tuple[float, float, float, float]] = field(default_factory=dict)
    cameras: Mapping[str, Angles | None] = field(default_factory=dict)  # of the plots in 3-D; None for a plot's own


def cameras_for(tilted: bool | Angles) -> dict[str, Angles | None]:
    """What `tilted`, in a preset or a guide's example, asks of the surface plot."""
    if isinstance(tilted, bool):
        return {"surface": None} if tilted else {}
    return {"surface": (tilted[0], tilted[1])}


@dataclass(frozen=True)
class Demo:
    setups: tuple[Setup, ...]  # the run, then any that are compared with it
    title: str = ""
    note: str = ""
    position: Position = BEGINNING
    stops: tuple[Position, ...] = ()  # in order
    speed: float = 2
    view: DemoView = field(default_factory=DemoView)
    stop_notes: Mapping[Position, str] = field(default_factory=dict)  # of those stops that have one
    question: str = ""  # the lecturer's own, for the class
    answer: str = ""
    question_outdated: bool = False  # the runs have been changed since it was written, so it is not asked
    keeps_speed: bool = False  # a presentation plays to a stop at `speed`, however long that takes
    presented: tuple[str, ...] = ()  # the keys of the plots to present, largest first, and FORMULA; or none, for all
    records: tuple[Record, ...] = field(default=(), compare=False)  # one for each run, on the way to or from a file

    @property
    def opening(self) -> Position:
        """Where a presentation begins: the saved step, unless that would skip a stop."""
        return BEGINNING if self.stops and self.stops[0] <= self.position else self.position


@dataclass(frozen=True)
class KeptTable:
    """One of the user's tables: which bytes, and what was chosen from them."""

    name: str
    kind: TableKind
    digest: str  # SHA-256 of the bytes
    sheet: str | None = None
    columns: tuple[str, ...] = ()
    label: str | None = None
    overrulings: Mapping[str, Any] = field(default_factory=dict)  # of the reader, as JSON holds them
    added: float = 0.0
    source: str = ""  # the file that it came from, which is never written in a demo file

    @property
    def key(self) -> str:
        return f"{self.digest[:24]}-{zlib.crc32(f'{self.kind} {self.sheet}'.encode()):08x}"

    def marking(self, data: Dataset) -> Dataset:
        """Data that has been chosen from it, marked as such."""
        return replace(data, name=self.name, origin=self.key)


class Original(NamedTuple):
    table: KeptTable
    content: bytes


class Belongings(NamedTuple):
    """What a file of all the user's work has, beyond a lecture."""

    lessons: int  # so many of its first demos are lessons as they were left; any others are the open lecture
    texts: Mapping[str, str]  # by the draft's name
    tables: tuple[Original, ...]
    achievements: "Achievements"


@dataclass(frozen=True)
class Lecture:
    demos: tuple[Demo, ...] = ()
    title: str = ""
    work: Belongings | None = None
    digest: str = field(default="", compare=False)  # of the file that it was read from

    def codes(self) -> list[Code]:
        """Each text once."""
        codes = [setup.code for demo in self.demos for setup in demo.setups if setup.code]
        codes += [Code(f"{name}.py", text) for name, text in self.work.texts.items()] if self.work else []
        return list({code.text: code for code in codes}.values())

    def without_code(self) -> "Lecture":
        demos = [replace(demo, setups=tuple(replace(run, code=None) for run in demo.setups)) for demo in self.demos]
        return replace(self, demos=tuple(demos), work=self.work and self.work._replace(texts={}))
