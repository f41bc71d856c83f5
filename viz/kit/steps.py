"""What a lesson says about each of its phases. Its `steps` module has a Step for each, listed in `STEPS`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar, get_args

from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.kit.lesson import Lesson
from viz.kit.working.lines import PointTable, Working
from viz.kit.working.questions import Question

L = TypeVar("L", bound=Lesson, contravariant=True)  # so that a step for any descent suits each one
S = TypeVar("S")


class Step(ABC, Generic[L, S]):
    """One phase of lesson L, which yields a state of type S."""

    def __init__(self, frame: Frame[L], state: S) -> None:
        self.frame, self.lesson, self.state = frame, frame.program, state

    @abstractmethod
    def sentence(self) -> str:
        """What this step did, in plain text."""

    def working(self) -> Working:
        """The formulas, and this step's numbers put into them."""
        yield from ()

    def question(self) -> Question | None:
        """Something to predict, asked just before this step: `frame` is the one on show, and `state` is to come.

        An iteration's first phase has not been worked out by then, so its question cannot use `state`.
        """
        return None


class StartStep(Step[L, S]):
    """A Start that is a step of its own: the run's first, or the one that an edit makes."""

    def edit_sentence(self) -> str:
        """A lesson may say more, such as what the edit did to the fit."""
        return self.changes_in_words()

    def changes_in_words(self) -> str:
        changes = self.frame.changes
        replaced = {other for p in self.lesson.parameters if p.name in changes for other in p.clears}
        own = {name: value for name, value in changes.items() if value is not None or name not in replaced}
        done = [self._change_in_words(name, value) for name, value in own.items()]
        return f"You {' and '.join(dict.fromkeys(done))}. The run carries on from here."

    def _change_in_words(self, name: str, value: Any) -> str:
        if name == "data":
            return "changed the data"
        if name == "pick":
            return f"chose point {value + 1:,} to go next"
        parameter = self.lesson.parameter(name)
        if name in self.lesson.moves or parameter.effect == "move":
            return self.lesson.moves.get(name, "moved the model by hand")
        setting, label = self.lesson.in_force[name], parameter.label
        return f"set {label[0].lower()}{label[1:]} to {short(setting) if isinstance(setting, float) else setting}"


class Steps(Generic[L]):
    def __init__(
        self,
        start: type[StartStep[L, Any]],
        phases: Iterable[type[Step[L, Any]]],
        above: Callable[[Frame[L]], Working] | None = None,
        below: Callable[[Frame[L]], Working] | None = None,
        point_table: Callable[[Frame[L]], PointTable | None] | None = None,
    ) -> None:
        """`above` opens every step's working, and `below` closes it. `point_table` is asked only of small data."""
        self.start, self.above, self.below, self.point_table = start, above, below, point_table
        self.phases = {_state_kind(step): step for step in phases}


def _state_kind(step: type) -> type:
    """The `Move` of `class Moving(Step[KMeans, Move])`."""
    (base,) = vars(step)["__orig_bases__"]
    _, kind = get_args(base)
    if not isinstance(kind, type):
        raise TypeError(f"{step.__name__} does not name its kind of state. List a subclass that does.")
    return kind
