"""The inner product, bound to its two vectors."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self, TypeVar

from algorithms.inner_product import Add, Start, inner_product, length
from algorithms.outcome import Outcome
from viz.engine.errors import InputError
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short
from viz.engine.program import State
from viz.kit.data.scaling import SMALLEST_RANGE
from viz.kit.lesson import Lesson, Notice
from viz.kit.parameters import Numbers
from viz.lessons.inner_product.sentences import meaning, sentence

MOST_COMPONENTS = 1000

Phase = TypeVar("Phase")


class InnerProduct(Lesson):
    name = "inner-product"
    needs = None
    history_columns: ClassVar = {"value": "a·b"}
    moves: ClassVar = {"a": "changed a", "b": "changed b"}
    random = False
    parameters = (
        Numbers("a", "Vector a", "The first vector. b is projected on to it.", [4.0, 3.0], "move"),
        Numbers("b", "Vector b", "The second vector, with as many numbers as a.", [5.0, -1.0], "move"),
    )

    def prepare(self) -> None:
        self.a: list[float] = self.settings["a"]
        self.b: list[float] = self.settings["b"]
        if len(self.a) != len(self.b):
            raise InputError(f"a has {counted(len(self.a), 'number')} and b has {len(self.b):,}. They must match.")
        if len(self.a) > MOST_COMPONENTS:
            raise InputError(f"a and b can hold at most {MOST_COMPONENTS:,} numbers each, not {len(self.a):,}.")
        for name, vector in (("a", self.a), ("b", self.b)):
            if any(0 < abs(number) < SMALLEST_RANGE for number in vector):
                raise InputError(f"{name} has a number nearer to 0 than 1e-100, too small to multiply.")
        self.lengths = length(self.a), length(self.b)
        self.algorithm, self.arguments, self.limit = inner_product, {"a": self.a, "b": self.b}, 1
        self.phases = ("multiply", "add", *("project", "angle") * all(self.lengths), "sign")

    def first_start(self) -> State:
        return Start(1)

    @cached_property
    def worked(self) -> tuple[State, ...]:
        """Every phase of the calculation."""
        return tuple(inner_product(self.a, self.b))[1:]

    @cached_property
    def value(self) -> float:
        return _total(self.worked)

    def shown(self, frame: Frame[Self]) -> Sequence[State]:
        """The phases to draw. An edit shows them all, so that the answer follows a dragged vector."""
        return self.worked if frame.changes and not self.code else frame.states

    def latest(self, frame: Frame[Self], kind: type[Phase]) -> Phase | None:
        return next((state for state in reversed(self.shown(frame)) if isinstance(state, kind)), None)

    def warm(self, frame: Frame[Self]) -> None:
        _ = frame.measures, self.value

    def measure(self, start: State, states: Sequence[State]) -> Mapping[str, float]:
        return {"value": _total(states)}

    def stopped(self, start: State, measures: Mapping[str, float], outcome: Outcome) -> Outcome:
        if outcome.status != "finished":
            return super().stopped(start, measures, outcome)
        return outcome._replace(message=f"a·b = {short(measures['value'])}: {meaning(self, measures['value'])}.")

    def sentence(self, frame: Frame[Self]) -> str:
        return sentence(frame)

    def describe(self, frame: Frame[Self]) -> str:
        if not frame.changes:
            return self.sentence(frame)
        now = f"Now a·b = {short(self.value)}: {meaning(self, self.value)}."
        return f"You changed {' and '.join(frame.changes)}. {now} Step to work it out."

    def result(self, frame: Frame[Self]) -> dict[str, Any]:
        return {"value": _total(self.shown(frame))}

    def values(self, frame: Frame[Self]) -> dict[str, Any]:
        values = super().values(frame)
        return values | {"k": values["k"] + 1} if "k" in values else values

    def notices(self) -> list[Notice]:
        text = f"a and b have {len(self.a):,} components. The plot shows the plane that holds both, at true scale."
        return [Notice(text)] * (len(self.a) > 2)

    def actions(self, frame: Frame[Self]) -> Mapping[str, Mapping[str, Any]]:
        # The vectors must match in length, so neither can grow or shrink alone.
        resize = (
            {"Add a term": {"a": [*self.a, 1.0], "b": [*self.b, 1.0]}}
            if len(self.a) <= 2
            else {"Drop a term": {"a": self.a[:-1], "b": self.b[:-1]}}
        )
        return {"a = +b": {"a": self.b}, "a = −b": {"a": [0.0 - number for number in self.b]}, **resize}


def _total(states: Sequence[State]) -> float:
    return next((state.total for state in reversed(states) if isinstance(state, Add)), 0.0)


LESSON = InnerProduct
