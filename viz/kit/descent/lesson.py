"""A lesson that holds a Descent, and leaves its endings, rates and controls to it."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from algorithms.arrays import Floats
from algorithms.descent import Gradient
from algorithms.outcome import Status
from viz.engine.endings import Ending, Halt
from viz.engine.frame import Frame
from viz.engine.history import Columns, Measures
from viz.engine.numbers import short
from viz.engine.program import State
from viz.kit.descent.descent import Descent
from viz.kit.descent.endings import rate_advice, status_of, why_unfinished
from viz.kit.lesson import Lesson
from viz.kit.parameters import Control


class DescentLesson(Lesson):
    """Unless it says otherwise, its generator yields the states in `algorithms.descent`."""

    descent: Descent

    def weights(self, start: State) -> Floats:
        return start.w

    def gradient(self, frame: Frame[Any]) -> Floats:
        return frame.latest(Gradient).g

    @abstractmethod
    def arrival(self, measures: Measures) -> str:
        """What to say once it has converged."""

    def why_crawling(self) -> str:
        """What about the problem makes descent slow, if anything does."""
        return ""

    def measure(self, start: State, states: Sequence[object]) -> Measures:
        descent, weights = self.descent, self.weights(start)
        return {"error": descent.objective.loss(weights), **descent.measures(start.t, weights)}

    def ends_here(self, start: State, measures: Measures, history: Columns) -> Status | None:
        return status_of(self.descent, start.t, self.weights(start), measures["error"], history)

    def explain(self, halt: Halt[Any]) -> Ending:
        descent, optimum = self.descent, self.descent.objective.optimum
        if halt.status == "converged":
            message = self.arrival(halt.measures)
        elif halt.status == "cycling":
            advice = "A smaller η would get closer." if descent.adaptive else rate_advice(descent)
            message = f"The {descent.objective.model} jumps between the same two places for ever. {advice}"
        elif halt.status == "diverged":
            what = "The steps overshoot by more and more." if halt.trigger == "test" else halt.summary
            message = f"{what} {rate_advice(descent)}"
        else:
            message = halt.summary
            if optimum:
                above = optimum.excess(self.weights(halt.start))
                message += f" E is {short(above, 3)} above its least, {short(optimum.loss)}."
            message += f" {why_unfinished(descent, self.why_crawling())}"
        return Ending(halt.status, message)

    def event(self, name: str, start: State, states: Sequence[object]) -> int | None:
        """The end of a pass through the data."""
        return len(states) if start.t % self.descent.draws.per_pass == 0 else None

    def controls(self) -> Mapping[str, Control]:
        return self.descent.controls()
