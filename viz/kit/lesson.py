"""The base of every lesson's model."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import is_dataclass
from functools import cached_property, partial
from inspect import get_annotations
from typing import Any, ClassVar, NamedTuple, Self, cast

import numpy as np

from algorithms.outcome import Status
from viz.engine.dataset import Dataset, Needs
from viz.engine.endings import Ending, Halt
from viz.engine.errors import InputError
from viz.engine.frame import Frame, phase_name
from viz.engine.history import Columns, Measures
from viz.engine.program import Skip, State
from viz.engine.seeds import Seed, seed_number
from viz.engine.setup import Code
from viz.kit.chore import Chore
from viz.kit.foresight import Foresight
from viz.kit.parameters import Control, Parameter, parameters_of

MOST_VALUES_TRACED = 200

Algorithm = partial[Any]  # a generator with, by name, all of the arguments that its Start does not carry
Changes = Mapping[str, Any]  # new values for settings, "data" or "pick"
Values = dict[str, object]  # numbers and arrays by name, for a trace


class Notice(NamedTuple):
    """Something that the user should know about this run, perhaps with a one-click change of settings."""

    text: str
    action: str = ""
    changes: Changes | None = None


class Inputs(NamedTuple):
    """All that a lesson is bound to."""

    data: Dataset | None
    given: Mapping[str, Any]  # the settings that are not left to their defaults
    seed: Seed
    forced_pick: tuple[int, int] | None = None  # (iteration, row), from an edit
    origin: "Lesson | None" = None  # the lesson before any edit


class Plan(NamedTuple):
    """What a lesson will run."""

    algorithm: Algorithm
    phases: tuple[type, ...]  # an iteration's, in order
    limit: int  # unless the user has set one
    settings: object  # the lesson's own, with what it chose in place of each None but the limit's
    effort: int = 1  # about how many iterations cost as much as one `measure`
    longest_unchecked: int | None = None  # if the usual 1,024 iterations would take longer than a frame


class Lesson(ABC):
    """The class describes a lesson. An instance is its algorithm bound to data and settings: a Program.

    A lesson annotates `settings` with its own dataclass, and `first_start` with its own Start. From those two,
    the type checker knows `lesson.settings`, `frame.start` and `frame.now`.
    """

    name: ClassVar[str]
    needs: ClassVar[Needs | None] = None  # None if it takes no data
    data_optional: ClassVar[bool] = False  # given none, it draws its own
    many_classes: ClassVar[bool] = False  # it needs no class to be set against the rest
    purpose: ClassVar[str] = "line"  # which columns of a real data set it starts with: line, classify or clusters
    data_sets: ClassVar[tuple[str, ...]] = ()  # the built-in ones that the window offers
    main: ClassVar[tuple[str, ...]] = ()  # the settings that are always in view, the most needed first
    history_columns: ClassVar[Mapping[str, str]] = {}  # measure → its heading in the history table
    events: ClassVar[Mapping[str, str]] = {}  # event → its words after "Run to the next"
    phase_words: ClassVar[Mapping[str, str]] = {}  # phase → what the screen calls it, if not its name in a trace
    moves: ClassVar[Mapping[str, str]] = {}  # a parameter → the words after "You" when an edit changes it
    driving: ClassVar[tuple[str, ...]] = ()  # an action that changes one of these also runs an iteration
    rival: ClassVar[str | None] = None  # a lesson on the same data and scene, one click away in Compare
    rival_names: ClassVar[Mapping[str, str]] = {}  # a setting that the rival is given → its name there
    scouted: ClassVar[bool] = False  # at full speed, its many small iterations are worth a second process
    random: ClassVar[bool] = True  # whether the seed matters

    settings: object
    parameters: ClassVar[tuple[Parameter, ...]]  # the fields of `settings`
    _settings_class: ClassVar[Any]

    code: Code | None = None  # set if a student's generator runs in place of the plan's
    code_parameters: tuple[Parameter, ...] = ()  # the settings that it adds

    def __init_subclass__(cls) -> None:
        if is_dataclass(declared := get_annotations(cls).get("settings")):
            cls._settings_class, cls.parameters = declared, parameters_of(declared)

    def __init__(self, inputs: Inputs) -> None:
        """A lesson adds what it derives from its inputs, and refuses what cannot run with an InputError."""
        self.inputs, self.seed = inputs, seed_number(inputs.seed)
        self.given = {name: self.parameter(name).check(v) for name, v in inputs.given.items() if v is not None}
        self.settings = self._settings_class(**{p.name: self.given.get(p.name, p.default) for p in self.parameters})

    @classmethod
    @np.errstate(all="ignore")
    def bound(cls, inputs: Inputs) -> Self:
        """A lesson that is ready to run."""
        lesson = cls(inputs)
        _ = lesson.plan
        return lesson

    @classmethod
    def parameter(cls, name: str) -> Parameter:
        for parameter in cls.parameters:
            if parameter.name == name:
                return parameter
        known = ", ".join(parameter.name for parameter in cls.parameters)
        raise InputError(f"{cls.name} has no setting called {name}. It has: {known}.")

    @property
    def all_parameters(self) -> list[Parameter]:
        """Those that a student's code adds, and then the lesson's that have not given way to them."""
        added = {parameter.name for parameter in self.code_parameters}
        return [*self.code_parameters, *(parameter for parameter in self.parameters if parameter.name not in added)]

    @property
    def origin(self) -> Self:
        """The lesson before any edit. Scenes frame their plots by it, so that an edit does not move the view."""
        return cast(Self, self.inputs.origin or self)

    @property
    def has_data(self) -> bool:
        return self.inputs.data is not None

    @property
    def data(self) -> Dataset:
        if self.inputs.data is None:
            raise InputError(f"{self.name} needs data.")
        return self.inputs.data

    # The plan

    @abstractmethod
    def prepare(self) -> Plan: ...

    @cached_property
    def plan(self) -> Plan:
        return self.prepare()

    @property
    def algorithm(self) -> Callable[..., Iterator[State]]:
        return self.plan.algorithm.func

    @property
    def phases(self) -> tuple[str, ...]:
        return tuple(map(phase_name, self.plan.phases))

    @property
    def limit(self) -> int:
        return self.given.get("limit", self.plan.limit)

    @property
    def effort(self) -> int:
        return self.plan.effort

    @property
    def longest_unchecked(self) -> int:
        return self.plan.longest_unchecked or max(1024, self.effort)

    @property
    def in_force(self) -> Mapping[str, Any]:
        """Every setting by name, as the run uses it."""
        chosen = vars(self.plan.settings)
        return {**chosen, "limit": self.limit} if "limit" in chosen else chosen

    # Running. Program documents the methods that have no docstring here.

    @abstractmethod
    def first_start(self) -> State: ...

    @abstractmethod
    def measure(self, start: State, states: Sequence[object]) -> Measures: ...

    def resume(self, start: State) -> Iterator[State]:
        carried = start._asdict()
        return self.plan.algorithm(first=carried.pop("t"), **carried)

    def skip(self, start: State, t: int) -> Skip | None:
        return None

    def line(self, states: Any) -> int:
        return states.gi_frame.f_lineno

    def ends_here(self, start: State, measures: Measures, history: Columns) -> Status | None:
        return None

    def explain(self, halt: Halt[Any]) -> Ending:
        return Ending(halt.status, halt.summary)

    def summary_of(self, halt: Halt[Any]) -> str:
        """What can be said of an ending even if a student's code made it."""
        return halt.summary

    def event(self, name: str, start: State, states: Sequence[object]) -> int | None:
        return None

    @np.errstate(all="ignore")
    def edited(self, start: State, changes: Changes) -> tuple[Self, State]:
        settings = {name: value for name, value in changes.items() if name not in ("data", "pick")}
        data = changes.get("data", self.inputs.data)
        pick = (start.t, changes["pick"]) if 0 <= changes.get("pick", -1) < len(data or ()) else None
        given = {**self.given, **self.held_through(start, changes), **settings}
        successor = self.bound(Inputs(data, given, self.inputs.seed, pick, self.origin))
        return successor, successor.carry_on(start, self, changes)

    def varied(self, changes: Changes) -> Self:
        """A fresh run on the same data, with these settings laid over this one's."""
        cleared = dict.fromkeys(other for name in changes for other in self.parameter(name).clears)
        return self.bound(Inputs(self.inputs.data, {**self.given, **cleared, **changes}, self.inputs.seed))

    def held_through(self, start: State, changes: Changes) -> Changes:
        """Settings to fix at these values through an edit, unless it sets them itself."""
        return {}

    def carry_on(self, start: State, earlier: Self, changes: Changes) -> State:
        """The Start to go on from, now that an edit has made this lesson out of `earlier`."""
        return start

    # Reporting

    @abstractmethod
    def result(self, frame: Frame[Any]) -> Values:
        """The answer as it stands at this frame, in the data's own units."""

    def result_text(self, frame: Frame[Any]) -> Mapping[str, str]:
        """Those parts of the result that seven digits would not do justice to, written out."""
        return {}

    def values(self, frame: Frame[Any]) -> Values:
        """This step's numbers for a trace. Long arrays are left out."""
        values: Values = {}
        state: Any = frame.state
        for name, value in zip(state._fields, state, strict=True):
            if name == "t" or getattr(value, "size", 1) > MOST_VALUES_TRACED:
                continue
            if name in ("i", "rows"):  # the code counts rows from 0, and the sentences from 1
                values["point"] = value + 1
            else:
                values[name] = value
        return values

    def quantities(self, frame: Frame[Any]) -> Values:
        """More numbers for cards and terms to name, besides its settings, states, measures and result."""
        return {}

    def warm(self, frame: Frame[Any]) -> None:
        """Fill caches of whole-data work for this frame. It runs on the worker, so that drawing stays quick."""
        _ = frame.measures

    def foresee(self, start: State) -> Foresight | None:
        """The path from here across its plot called "surface". It runs on the worker, for each move of a drag."""
        return None

    def chores(self) -> Sequence[Chore[Any]]:
        """Work that its plots show once it is done. The worker does it when idle, and an export waits for it."""
        return ()

    def first_phase(self, start: State) -> type:
        """Of the iteration that begins with this Start."""
        return self.plan.phases[0]

    def next_kind(self, frame: Frame[Any]) -> type:
        return self.first_phase(frame.now) if frame.upcoming is None else type(frame.upcoming)

    def next_phase(self, frame: Frame[Any]) -> str:
        return phase_name(self.next_kind(frame))

    def shown_phase(self, phase: str) -> str:
        return self.phase_words.get(phase, phase)

    def controls(self) -> Mapping[str, Control]:
        return {}

    def notices(self) -> list[Notice]:
        return []

    def actions(self, frame: Frame[Any]) -> Mapping[str, Changes]:
        """Buttons to offer at this frame, each with the changes that it makes."""
        return {}
