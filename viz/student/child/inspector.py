"""Checks each yield before a scene can see it. What is allowed is learnt by watching the built-in code."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, pairwise
from math import isfinite
from typing import Any, NamedTuple, get_type_hints

import numpy as np

from viz.engine.program import State
from viz.kit.lesson import Lesson
from viz.student.child.values import Fault, conformed, described
from viz.student.packing import CODES, Packed, packer_like
from viz.student.source import form_of, kinds_of

_ROW_FIELDS = ("i", "rows")  # as in Lesson.values
_MOST_WATCHED = 20_000  # states of the built-in run, or fewer on large data
_ROWS_WATCHED = 30_000_000


class _Routine(NamedTuple):
    """For a yield of single numbers, of types that have passed before: only their values are left to check."""

    kind: Any
    ranges: list[tuple[int, range]]  # of each whole number, by its place
    pack: Callable[[Any], Packed]


class Inspector:
    def __init__(self, program: Lesson, given: State) -> None:
        self._program, self._given, self._begin = program, given, type(given)
        self._kinds = kinds_of(program.algorithm)
        self._rows = len(program.data) if program.has_data else None
        self._start = given  # of the iteration under way
        self._last: Any = None  # the kind yielded last
        self._examples: dict[Any, dict[Any, State]] = {kind: {} for kind in self._kinds.values()}
        self._examples[self._begin][_form(given)] = given
        by_phase = {name.lower(): kind for name, kind in self._kinds.items()}
        order = [by_phase[phase] for phase in program.phases if phase in by_phase]
        # Scenes rely on the phases before the one on show, so an iteration may end early but not skip any.
        self._may_follow = {(None, self._begin), *pairwise(order), *((kind, self._begin) for kind in order)}
        self._highest: dict[str, int] = {}  # of each index
        self._watched_whole_run = False
        self._routines: dict[tuple[Any, ...], _Routine] = {}  # by the kind before, and the types yielded

    @property
    def started(self) -> bool:
        return self._last is not None

    @property
    def just_began(self) -> bool:
        """Whether the latest yield was a Start."""
        return self._last is self._begin

    def passed(self, yielded: Any) -> State | Packed:
        """A checked copy of what was yielded."""
        types = (self._last, type(yielded), *map(type, yielded)) if isinstance(yielded, tuple) else ()
        if routine := self._routines.get(types):
            kind, ranges, pack = routine
            for place, allowed in ranges:
                if int(yielded[place]) not in allowed:
                    break
            else:
                if all(map(isfinite, yielded)) and (kind is not self._begin or yielded[0] == self._start[0] + 1):
                    self._last, self._start = kind, yielded if kind is self._begin else self._start
                    return pack(yielded)
        may_be_routine = self.started and self._start.t  # setting up has rules of its own
        state = self._examined(yielded)
        if may_be_routine and all(_same_number(*pair) for pair in zip(yielded, state, strict=True)):
            wholes = [(place, name) for place, name in enumerate(state._fields) if _whole(state[place])]
            ranges = [(place, range(*self._bounds(name, ())[:2])) for place, name in wholes]
            self._routines[types] = _Routine(type(state), ranges, packer_like(state))
        return state

    def _examined(self, yielded: Any) -> State:
        kind = self._kinds.get(type(yielded).__name__)
        if kind is None or getattr(yielded, "_fields", None) != kind._fields:
            forms = ", ".join(map(form_of, self._kinds.values()))
            raise Fault(f"It yielded {described(yielded)}, which is no step of this lesson. The steps are {forms}.")
        state = self._vetted(kind, yielded)
        if kind is self._begin:
            t = self._start.t + 1 if self.started else self._start.t
            if state.t != t:
                raise Fault(f"{kind.__name__}'s t should be {t}, not {state.t}. It counts up by one from `first`.")
            self._start = state
        self._last = kind
        return state

    def _vetted(self, kind: Any, yielded: Any) -> State:
        """The built-in code is run only when something is new: for this iteration, and then from its own start."""
        with suppress(Fault):
            return self._checked(kind, yielded)
        self._learn(self._one_iteration())
        if not self._watched_whole_run:
            with suppress(Fault):
                return self._checked(kind, yielded)
            self._watched_whole_run = True
            most = min(_MOST_WATCHED, _ROWS_WATCHED // (self._rows or 1))
            self._learn(islice(self._program.resume(self._given), most))
            self._learn(self._one_iteration())  # last, so that a fault is held against this iteration's numbers
        return self._checked(kind, yielded, lenient=True)

    def _checked(self, kind: Any, yielded: Any, lenient: bool = False) -> State:
        setting_up_again = kind is self._last is not self._begin and not self._start.t  # such as one centre at a time
        if (self._last, kind) not in self._may_follow and not setting_up_again:
            allowed = " or ".join(form_of(k) for k in self._kinds.values() if (self._last, k) in self._may_follow)
            place = f"After {self._last.__name__}" if self._last else "First of all"
            raise Fault(f"It yielded {kind.__name__} out of turn. {place} comes {allowed}.")
        examples = self._examples[kind]
        if (alike := examples.get(_form(yielded))) is not None:
            return self._like(alike, yielded)
        if not examples and lenient:
            return self._like(self._guess(kind, yielded), yielded)
        faults = []
        for example in sorted(examples.values(), key=lambda other: _unlikeness(other, yielded)):
            try:
                return self._like(example, yielded)
            except Fault as fault:
                faults.append(fault)
        raise faults[0] if faults else Fault()

    def _like(self, example: State, yielded: Any) -> State:
        kind, values = type(example), []
        shapes = _batch_shapes(example, yielded)
        for name, value, like in zip(kind._fields, yielded, example, strict=True):
            if isinstance(value, float) and isinstance(like, float) and isfinite(value):
                values.append(type(like)(value) if type(value) is not type(like) else value)
                continue
            try:
                if not (type(value) is type(like) is int):
                    value = conformed(value, like, name, shapes.get(name))
                if _whole(value):
                    self._check_range(name, value, like)
            except Fault as fault:
                fault.source = kind, name
                raise
            values.append(value)
        return kind._make(values)

    def _check_range(self, name: str, value: Any, like: Any) -> None:
        low, high = (value, value) if isinstance(value, int) else (value.min(initial=0), value.max(initial=0))
        least, size, sort = self._bounds(name, np.shape(value))
        if (low < least or high >= size) and not np.array_equal(value, like):
            raise Fault(f"{name} holds {low if low < least else high}, and {sort}.")

    def _bounds(self, name: str, shape: tuple[int, ...]) -> tuple[int, int, str]:
        """Whole numbers are rows, labels (one for each point), other indexes (named by a letter), or counts."""
        least = -1 if name == "sign" else 0
        size, sort = 1 << 53, "no count can be that"
        if name in _ROW_FIELDS and self._rows:
            least, size, sort = 0, self._rows, f"the rows are numbered from 0 to {self._rows - 1:,}"
        elif shape == (self._rows,):
            size = max([len(part) for part in self._start if getattr(part, "ndim", 0) == 2], default=size)
            sort = f"they are numbered from 0 to {size - 1:,}"
        elif name in self._highest:
            least, size = 0, self._highest[name] + 1
            sort = f"the built-in code keeps it from 0 to {size - 1:,}"
        return least, size, sort

    def _one_iteration(self) -> Iterator[State]:
        for place, state in enumerate(self._program.resume(self._start)):
            yield state
            if place and type(state) is self._begin:
                return

    def _learn(self, states: Iterator[State]) -> None:
        last = None
        with np.errstate(all="ignore"), suppress(ArithmeticError, ValueError, LookupError):  # on a strange Start
            for state in states:
                self._examples[type(state)][_form(state)] = state
                self._may_follow.add((last, type(state)))
                last = type(state)
                for name, value in zip(state._fields, state, strict=True):
                    if len(name) == 1 and type(value) is int and name not in self._begin._fields:
                        self._highest[name] = max(self._highest.get(name, 0), value)

    def _guess(self, kind: Any, yielded: Any) -> State:
        """An example of a phase that the built-in run never reaches: from the Start, or the declared types."""
        declared, known = get_type_hints(kind), self._start._asdict()
        return kind._make(
            known.get(name, declared[name]() if declared[name] in (int, float, bool) else np.zeros(np.shape(value)))
            for name, value in zip(kind._fields, yielded, strict=True)
        )


def _form(state: State) -> tuple[Any, ...]:
    return tuple([value if value is None or type(value) is str else getattr(value, "shape", ()) for value in state])


def _unlikeness(example: State, yielded: Any) -> int:
    return sum(ours != theirs for ours, theirs in zip(_form(example), _form(yielded), strict=True))


def _same_number(yielded: Any, checked: Any) -> bool:
    return type(yielded) in CODES and CODES[type(yielded)] == CODES.get(type(checked))


def _whole(value: Any) -> bool:
    return type(value) is int or (isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "iu")


def _batch_shapes(example: State, yielded: Any) -> dict[str, tuple[int, ...]]:
    """A step that lists rows may list more or fewer than the built-in code does. Its other arrays follow suit."""
    arrays = {name: like for name, like in example._asdict().items() if isinstance(like, np.ndarray)}
    listed = next((name for name in _ROW_FIELDS if name in arrays), None)
    rows = getattr(yielded, listed) if listed else None
    if listed is None or not isinstance(rows, np.ndarray | list) or not len(np.atleast_1d(rows)):
        return {}
    shapes: dict[str, tuple[int, ...]] = {}
    for name, like in arrays.items():
        count = len(np.atleast_1d(rows))
        if like.ndim == 1 and len(like) == len(arrays[listed]):
            shapes[name] = (count,)
        elif like.ndim == 2 and count <= len(np.atleast_1d(getattr(yielded, name))) <= len(like):
            shapes[name] = (len(getattr(yielded, name)), like.shape[1])
    return shapes
