"""A lesson whose steps come from a student's code, and whose words claim only what that code yielded."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any, Self

import numpy as np

from algorithms.outcome import Status
from viz.engine.endings import Ending, Halt
from viz.engine.frame import Frame
from viz.engine.history import Columns, Measures, all_finite
from viz.engine.numbers import short
from viz.engine.program import Skip, State
from viz.engine.setup import Code
from viz.kit.lesson import Lesson
from viz.kit.parameters import Control
from viz.student import messages
from viz.student.messages import CodeError, Job, Recipe
from viz.student.recording import Recording, Replay
from viz.student.settings import own_parameters
from viz.student.wording import fields_text

_TESTED = {
    "converged": "Your code has met this lesson's test for convergence, so it was stopped.",
    "diverged": "The numbers are running away, so your code was stopped.",
    "cycling": "Your code has come back to where it was before, so it was stopped.",
}


def with_code(program: Lesson, code: Code, quiet: bool = False) -> Lesson:
    """The same lesson, running this code. Nothing runs until its first Start is asked for."""
    recipe = Recipe(program.name, program.data if program.has_data else None, program.given, program.seed)
    return _student_class(type(program)).wrapping(program, Job(recipe, code, messages.LIMITS), quiet)


@cache
def _student_class(lesson: type[Lesson]) -> Any:
    return type(lesson.__name__, (StudentLesson, lesson), {})


class StudentLesson(Lesson):
    """Goes before a lesson's own class, whose scene, measures and results then work as they are."""

    code: Code
    _built_in: Lesson
    _recording: Recording
    _quiet: bool
    _own_values: dict[str, float]

    @classmethod
    def wrapping(cls, program: Lesson, job: Job, quiet: bool) -> Self:
        self = cls.__new__(cls)
        vars(self).update(vars(program), inputs=program.inputs._replace(origin=program.origin))
        self.code, self._built_in, self._recording, self._quiet = job.code, program, Recording(job, quiet), quiet
        own = own_parameters(program, job.code)
        self.code_parameters = tuple(own.values())
        self._own_values = {p.name: job.code.settings.get(keyword, p.default) for keyword, p in own.items()}
        return self

    @property
    def in_force(self) -> Mapping[str, Any]:
        return {**super().in_force, **self._own_values}

    def first_start(self) -> State:
        """The one that the code yields, since it may choose a start of its own."""
        start = self._recording.piece(0).then
        with np.errstate(all="ignore"):
            usable = not start.t or all_finite(self.measure(start, ()))
        if not usable:
            raise CodeError(self.code.name, None, f"This lesson cannot start from {fields_text(start)}.")
        return start

    def resume(self, start: State) -> Iterator[State]:
        return Replay(self._recording, start)

    def skip(self, start: State, t: int) -> Skip | None:
        return self._recording.skip(start.t, t)

    def line(self, states: Any) -> int:
        return states.line

    def edited(self, start: State, changes: Mapping[str, Any]) -> tuple[Self, State]:
        job = self._recording.job
        recipe = job.recipe._replace(edits=(*job.recipe.edits, (start, dict(changes))))
        successor = self.wrapping(self._built_in.edited(start, changes)[0], job._replace(recipe=recipe), self._quiet)
        return successor, successor.first_start()

    def measure(self, start: State, states: Sequence[State]) -> Measures:
        with self._blamed(start):
            return super().measure(start, states)  # type: ignore[safe-super]

    def result(self, frame: Frame[Any]) -> dict[str, Any]:
        with self._blamed(frame.now):
            return super().result(frame)  # type: ignore[safe-super]

    def ends_here(self, start: State, measures: Measures, history: Columns) -> Status | None:
        with self._blamed(start):
            return super().ends_here(start, measures, history)

    def explain(self, halt: Halt[Any]) -> Ending:
        why = _TESTED.get(halt.status, halt.summary) if halt.trigger == "test" else self.summary_of(halt)
        return Ending(halt.status, why + self._standing(halt.measures))

    def controls(self) -> Mapping[str, Control]:
        """Without marks such as "diverges above", which hold for the built-in code."""
        controls = super().controls().items()
        return {name: replace(control, mark=None) for name, control in controls if name not in self._own_values}

    def _standing(self, measures: Measures) -> str:
        shown = [f"{name} = {short(measures[key])}" for key, name in self.history_columns.items() if key in measures]
        return f" At the end, {', '.join(shown)}." if shown else ""

    @contextmanager
    def _blamed(self, start: State) -> Iterator[None]:
        """Values can have the right form and still make no sense, such as a negative variance."""
        try:
            yield
        except (ArithmeticError, ValueError, LookupError, StopIteration) as error:
            reason = f"This lesson cannot use the values that it yielded ({fields_text(start)}): {error}."
            raise CodeError(self.code.name, None, reason) from error
