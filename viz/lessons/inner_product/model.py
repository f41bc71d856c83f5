"""The inner product, bound to its two vectors."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Annotated, ClassVar, Self

import numpy as np

from algorithms.arrays import Floats
from algorithms.inner_product import Add, Angle, Multiply, Project, Sign, Start, inner_product, length
from viz.engine.endings import Ending, Halt
from viz.engine.errors import InputError
from viz.engine.frame import Frame, find
from viz.engine.history import Measures
from viz.engine.numbers import counted, short
from viz.kit.data.scaling import SMALLEST_RANGE
from viz.kit.lesson import Changes, Inputs, Lesson, Notice, Plan, Values
from viz.kit.parameters import Numbers, Switch
from viz.lessons.inner_product.timing import timings

MOST_COMPONENTS = 1000

Vector = Sequence[float]


@dataclass(frozen=True)
class Settings:
    a: Annotated[
        Vector, Numbers("Vector a", "The first vector: a list of numbers, with commas between.", effect="move")
    ] = (4.0, 3.0)
    b: Annotated[Vector, Numbers("Vector b", "The second vector, with as many numbers as a.", effect="move")] = (
        5.0,
        -1.0,
    )
    timed: Annotated[
        bool,
        Switch("Time a loop and np.dot", "Time both on this computer, for ever longer vectors.", effect="view"),
    ] = False


class InnerProduct(Lesson):
    name = "inner-product"
    main = "a", "b"
    history_columns: ClassVar = {"value": "a·b"}
    moves: ClassVar = {"a": "changed a", "b": "changed b"}
    random = False
    settings: Settings

    def __init__(self, inputs: Inputs) -> None:
        super().__init__(inputs)
        self.a, self.b = list(self.settings.a), list(self.settings.b)
        if len(self.a) != len(self.b):
            raise InputError(f"a has {counted(len(self.a), 'number')} and b has {len(self.b):,}. They must match.")
        if len(self.a) > MOST_COMPONENTS:
            raise InputError(f"a and b can hold at most {MOST_COMPONENTS:,} numbers each, not {len(self.a):,}.")
        for name, vector in (("a", self.a), ("b", self.b)):
            if any(0 < abs(number) < SMALLEST_RANGE for number in vector):
                raise InputError(f"{name} has a number nearer to 0 than 1e-100, too small to multiply.")
        self.lengths = length(self.a), length(self.b)

    def prepare(self) -> Plan:
        phases = (Multiply, Add, Project, Angle, Sign) if all(self.lengths) else (Multiply, Add, Sign)
        chosen = Settings(self.a, self.b, self.settings.timed)
        return Plan(partial(inner_product, a=self.a, b=self.b), phases, limit=1, settings=chosen)

    def first_start(self) -> Start:
        return Start(1)

    @cached_property
    def worked(self) -> Sequence[object]:
        """Every phase of the calculation."""
        return tuple(inner_product(self.a, self.b))[1:]

    @cached_property
    def value(self) -> float:
        return total_of(self.worked)

    @cached_property
    def in_plane(self) -> Floats:
        """A row for a and a row for b. Beyond two components, a lies along x in the plane that holds both."""
        if len(self.a) <= 2:
            return np.array([[*self.a, 0.0][:2], [*self.b, 0.0][:2]])
        angle, (a_length, b_length) = find(self.worked, Angle), self.lengths
        cosine = angle.cosine if angle else 0.0
        return np.array([[a_length, 0.0], [b_length * cosine, b_length * math.sqrt(1 - cosine**2)]])

    def shown(self, frame: Frame[Self]) -> Sequence[object]:
        """The phases to draw. An edit shows them all, so that the answer follows a dragged vector."""
        return self.worked if frame.changes and not self.code else frame.states

    def warm(self, frame: Frame[Self]) -> None:
        super().warm(frame)
        _ = self.value
        if self.settings.timed:
            timings()

    def measure(self, start: Start, states: Sequence[object]) -> Measures:
        return {"value": total_of(states)}

    def meaning(self, value: float) -> str:
        if not all(self.lengths):
            return "a zero vector has no direction, so there is no angle"
        if not value:
            return "the vectors are at right angles"
        return f"the vectors are {'less' if value > 0 else 'more'} than 90° apart"

    def verdict(self, value: float) -> str:
        return f"a·b = {short(value)}: {self.meaning(value)}."

    def explain(self, halt: Halt[Start]) -> Ending:
        return Ending(halt.status, self.verdict(halt.measures["value"]) if halt.status == "finished" else halt.summary)

    def result(self, frame: Frame[Self]) -> Values:
        return {"value": total_of(self.shown(frame))}

    def values(self, frame: Frame[Self]) -> Values:
        values = super().values(frame)
        return values | {"k": frame.state.k + 1} if isinstance(frame.state, Multiply | Add) else values

    def quantities(self, frame: Frame[Self]) -> Values:
        """a·b is named only once it has been worked out, so that pointing at it gives no answer away."""
        names: Values = {}
        if (added := find(self.shown(frame), Add)) and added.k == len(self.a) - 1:
            names["inner_product"] = added.total
        if self.settings.timed:
            measured = timings()
            names |= {"loop_seconds": measured.loop, "dot_seconds": measured.dot, "speedup": measured.speedup}
        return names

    def notices(self) -> list[Notice]:
        text = f"a and b have {len(self.a):,} components. The plot shows the plane that holds both, at true scale."
        return [Notice(text)] if len(self.a) > 2 else []

    def actions(self, frame: Frame[Self]) -> Mapping[str, Changes]:
        """The vectors must match in length, so neither can grow or shrink alone."""
        actions: dict[str, Changes] = {"a = +b": {"a": self.b}, "a = −b": {"a": [0.0 - number for number in self.b]}}
        if len(self.a) <= 2:
            return actions | {"Add a term": {"a": [*self.a, 1.0], "b": [*self.b, 1.0]}}
        return actions | {"Drop a term": {"a": self.a[:-1], "b": self.b[:-1]}}


def total_of(states: Sequence[object]) -> float:
    added = find(states, Add)
    return added.total if added else 0.0


def along(a: Floats, distance: float) -> Floats:
    """The place so far along the line of a."""
    return a * (distance / math.hypot(*a))


LESSON = InnerProduct
