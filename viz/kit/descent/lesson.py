"""A lesson that holds a Descent, and leaves its endings, rates and controls to it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np

from algorithms.arrays import Floats
from algorithms.descent import Gradient
from algorithms.outcome import Status
from viz.engine.endings import Ending, Halt
from viz.engine.frame import latest
from viz.engine.history import Columns, Measures
from viz.engine.numbers import subscripted
from viz.engine.program import State
from viz.kit.descent import endings
from viz.kit.descent.descent import Descent
from viz.kit.descent.diagnosis import Symptoms
from viz.kit.descent.foresight import foresee
from viz.kit.descent.remedies import Remedy, remedies_for
from viz.kit.descent.trials import first_that_works
from viz.kit.foresight import Foresight
from viz.kit.lesson import Lesson
from viz.kit.parameters import Control


class DescentLesson(Lesson):
    """Unless it says otherwise, its generator yields the states in `algorithms.descent`."""

    descent: Descent

    def weights(self, start: State) -> Floats:
        return start.w

    def gradient(self, states: Sequence[object]) -> Floats:
        return latest(states, Gradient).g

    def weight_name(self, place: int) -> str:
        names = self.descent.objective.names
        return names[place] if names else subscripted("w", place)

    def arrival(self, measures: Measures) -> str:
        """What to say once it has converged, unless the lesson has its own `explain`."""
        raise NotImplementedError

    def reshapings(self) -> list[Remedy]:
        """Settings that make this loss easier to descend, where it is hard."""
        return []

    def excess(self, start: State) -> float:
        return self.descent.objective.excess(self.weights(start))

    def measure(self, start: State, states: Sequence[object]) -> Measures:
        descent, weights = self.descent, self.weights(start)
        return {"error": descent.objective.loss(weights), **descent.measures(start.t, weights)}

    def has_converged(self, start: State) -> bool:
        return endings.has_converged(self.descent, start.t, self.weights(start), self._ahead(start))

    def _ahead(self, start: State) -> Iterator[endings.Iteration]:
        """By the built-in rule, even if a student's code is running."""
        phases: list[object] = []
        for state in islice(Lesson.resume(self, start), 1, None):
            if type(state) is type(start):
                yield endings.Iteration(self.gradient(phases), self.weights(state))
                phases = []
            else:
                phases.append(state)

    @np.errstate(all="ignore")
    def foresee(self, start: State) -> Foresight | None:
        if self.code:  # which may go another way, and runs in another process
            return None
        memory = getattr(start, "memory", None)
        return foresee(self.descent, start.t, self.weights(start), memory, self._ahead(start), self.limit)

    def ends_here(self, start: State, measures: Measures, history: Columns) -> Status | None:
        if self._may_have_converged(measures, history) and self.has_converged(start):
            return "converged"
        if endings.has_blown_up(self.descent, measures["error"], history):
            return "diverged"
        return "cycling" if endings.is_cycling(self.descent, start.t, self.weights(start), history) else None

    def _may_have_converged(self, measures: Measures, history: Columns) -> bool:
        """A quick test, which spares most iterations the look ahead."""
        objective = self.descent.objective
        if objective.optimum:
            return measures["excess"] <= objective.tolerance
        return abs(measures["excess"] - history["excess"][-1]) <= 1e-12 * objective.usual_loss

    @np.errstate(all="ignore")
    def explain(self, halt: Halt[Any]) -> Ending:
        if halt.status == "converged":
            return Ending(halt.status, self.arrival(halt.measures))
        if not halt.iterations and halt.status == "limit":
            return super().explain(halt)
        symptoms = Symptoms(self.descent, halt, self.weights(halt.start), next(self._ahead(halt.start)).weights)
        cause, evidence = symptoms.diagnosis()
        advice = first_that_works(self, symptoms, remedies_for(cause, self.descent, halt.iterations, self.reshapings()))
        if advice is None:
            return Ending(halt.status, evidence, cause)
        return Ending(halt.status, f"{evidence} {advice.text}", cause, advice.changes)

    def event(self, name: str, start: State, states: Sequence[object]) -> int | None:
        """The end of a pass through the data."""
        return len(states) if start.t % self.descent.draws.per_pass == 0 else None

    def controls(self) -> Mapping[str, Control]:
        return self.descent.controls()
