"""The base of every lesson's definition."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from algorithms.outcome import Outcome
from viz.engine.dataset import Dataset, Needs
from viz.engine.errors import InputError
from viz.engine.frame import Frame
from viz.engine.history import Columns
from viz.engine.numbers import counted, short
from viz.engine.program import State
from viz.engine.setup import Code
from viz.kit.parameters import Control, Parameter

MOST_VALUES_TRACED = 200


class Notice(NamedTuple):
    """Something that the user should know about this run, perhaps with a one-click change of settings."""

    text: str
    action: str = ""
    changes: Mapping[str, Any] | None = None


class Lesson(ABC):
    """The class describes a lesson. An instance is its algorithm bound to data and settings: a Program."""

    name: ClassVar[str]
    parameters: ClassVar[tuple[Parameter, ...]]
    needs: ClassVar[Needs | None] = None  # None if it takes no data
    data_optional: ClassVar[bool] = False  # given none, it draws its own
    purpose: ClassVar[str] = "line"  # which columns of a real data set it starts with: line, classify or clusters
    data_sets: ClassVar[tuple[str, ...]] = ()  # the built-in ones that the window offers
    history_columns: ClassVar[Mapping[str, str]] = {}  # measure → its heading in the history table
    events: ClassVar[Mapping[str, str]] = {}  # event → its words after "Run to the next"
    moves: ClassVar[Mapping[str, str]] = {}  # a parameter → the words after "You" when an edit changes it
    driving: ClassVar[tuple[str, ...]] = ()  # an action that changes one of these also runs an iteration
    rival: ClassVar[str | None] = None  # a lesson on the same data and scene, one click away in Compare
    random: ClassVar[bool] = True  # whether the seed matters

    # `prepare` sets these.
    algorithm: Callable[..., Iterator[State]]
    arguments: dict[str, Any]  # by name: all of the generator's arguments that its Start does not carry
    phases: tuple[str, ...]  # an iteration's phases in order, as lower-case class names
    limit: int
    effort: int = 1

    code: Code | None = None  # set if a student's generator runs in place of `algorithm`

    def __init__(
        self, data: Dataset | None, given: Mapping[str, Any], seed: int = 0, forced_pick: tuple[int, int] | None = None
    ) -> None:
        self._data, self.seed = data, seed
        self.given = {name: self.parameter(name).check(value) for name, value in given.items() if value is not None}
        self.settings: dict[str, Any] = {p.name: self.given.get(p.name, p.default) for p in self.parameters}
        self.automatic: set[str] = set()
        self.forced_pick = forced_pick  # (iteration, row), from an edit
        self._origin: Self | None = None
        with np.errstate(all="ignore"):
            self.prepare()

    @classmethod
    def parameter(cls, name: str) -> Parameter:
        for parameter in cls.parameters:
            if parameter.name == name:
                return parameter
        known = ", ".join(parameter.name for parameter in cls.parameters)
        raise InputError(f"{cls.name} has no setting called {name}. It has: {known}.")

    @property
    def origin(self) -> Self:
        """The program before any edit. Scenes frame their plots by it, so that an edit does not move the view."""
        return self._origin or self

    @property
    def has_data(self) -> bool:
        return self._data is not None

    @property
    def data(self) -> Dataset:
        if self._data is None:
            raise InputError(f"{self.name} needs data.")
        return self._data

    def auto(self, name: str, value: Any) -> Any:
        """The setting, which becomes `value` if it was left to the lesson."""
        if self.settings[name] is None:
            self.settings[name] = value
            self.automatic.add(name)
        return self.settings[name]

    def shown_column(self, setting: str, default: int) -> int:
        """The place of the column that a setting names."""
        columns = self.data.columns
        if self.settings[setting] is None:
            self.auto(setting, columns[default])
            return default
        if self.settings[setting] not in columns:
            raise InputError(f"{setting} must be one of {', '.join(columns)}, not {self.settings[setting]}.")
        return columns.index(self.settings[setting])

    # Running. Program documents the methods that have no docstring here.

    @abstractmethod
    def prepare(self) -> None:
        """Refuse what cannot run with an InputError, fill in automatic settings, and choose the algorithm."""

    @abstractmethod
    def first_start(self) -> State: ...

    @abstractmethod
    def measure(self, start: State, states: Sequence[State]) -> Mapping[str, float]: ...

    def resume(self, start: State) -> Iterator[State]:
        carried = start._asdict()
        return self.algorithm(**self.arguments, first=carried.pop("t"), **carried)

    def line(self, states: Any) -> int:
        return states.gi_frame.f_lineno

    def judge(self, start: State, measures: Mapping[str, float], history: Columns) -> Outcome | None:
        return None

    def stopped(self, start: State, measures: Mapping[str, float], outcome: Outcome) -> Outcome:
        plain = {
            "limit": f"Stopped at the limit of {counted(start.t - 1, 'iteration')}.",
            "diverged": "The numbers grew too large to hold. This is the last finite state.",
        }
        return outcome._replace(message=outcome.message or plain.get(outcome.status, "The run is complete."))

    def event(self, name: str, start: State, states: Sequence[State]) -> int | None:
        return None

    def edited(self, start: State, changes: Mapping[str, Any]) -> tuple[Self, State]:
        settings = {name: value for name, value in changes.items() if name not in ("data", "pick")}
        data = changes.get("data", self._data)
        pick = (start.t, changes["pick"]) if 0 <= changes.get("pick", -1) < len(data or ()) else None
        successor = type(self)(data, {**self.given, **settings}, self.seed, pick)
        successor._origin = self.origin
        with np.errstate(all="ignore"):
            return successor, successor.carry_on(start, self, changes)

    def carry_on(self, start: State, earlier: Self, changes: Mapping[str, Any]) -> State:
        """The Start to go on from, now that an edit has made this program out of `earlier`."""
        return start

    # Explaining

    @abstractmethod
    def sentence(self, frame: Frame[Any]) -> str:
        """What this step did, in plain text. It is not asked about edits."""

    @abstractmethod
    def result(self, frame: Frame[Any]) -> dict[str, Any]:
        """The answer as it stands at this frame, in the data's own units."""

    def values(self, frame: Frame[Any]) -> dict[str, Any]:
        """This step's numbers for a trace. Long arrays are left out."""
        values = {}
        for name, value in frame.state._asdict().items():
            if name != "t" and getattr(value, "size", 1) <= MOST_VALUES_TRACED:
                # The code counts rows from 0, and the sentences from 1.
                values.update({"point": value + 1} if name in ("i", "rows") else {name: value})
        return values

    def warm(self, frame: Frame[Any]) -> None:
        """Fill caches of whole-data work for this frame. It runs on the worker, so that drawing stays quick."""
        _ = frame.measures

    def next_phase(self, frame: Frame[Any]) -> str:
        return self.phases[0] if frame.upcoming is None else type(frame.upcoming).__name__.lower()

    def controls(self) -> Mapping[str, Control]:
        return {}

    def notices(self) -> list[Notice]:
        return []

    def actions(self, frame: Frame[Any]) -> Mapping[str, Mapping[str, Any]]:
        """Buttons to offer at this frame, each with the changes that it makes."""
        return {}

    def describe(self, frame: Frame[Any]) -> str:
        """The sentence for any step, edits included."""
        if not frame.changes:
            return self.sentence(frame)
        replaced = {other for p in self.parameters if p.name in frame.changes for other in p.clears}
        own = {name: value for name, value in frame.changes.items() if value is not None or name not in replaced}
        done = [self._describe_change(name, value) for name, value in own.items()]
        return f"You {' and '.join(dict.fromkeys(done))}. The run carries on from here."

    def _describe_change(self, name: str, value: Any) -> str:
        if name in ("data", "pick"):
            return "changed the data" if name == "data" else f"chose point {value + 1:,} to go next"
        if name in self.moves or self.parameter(name).effect == "move":
            return self.moves.get(name, "moved the model by hand")
        setting, label = self.settings[name], self.parameter(name).label
        return f"set {label[0].lower()}{label[1:]} to {short(setting) if isinstance(setting, float) else setting}"
