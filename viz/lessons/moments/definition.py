"""The running moments, bound to a distribution or to a column of data."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

from algorithms.distributions import DISTRIBUTIONS
from algorithms.moments import Draw, Mean, Start, moments
from algorithms.outcome import Outcome
from viz.engine.dataset import MAX_ROWS, Needs
from viz.engine.frame import Frame
from viz.engine.program import State
from viz.kit.data.single_column import origin_notices
from viz.kit.lesson import Lesson, Notice
from viz.kit.parameters import Choice, Control, Number
from viz.lessons.moments.sentences import ending, sentence
from viz.lessons.moments.supply import column_supply, drawn_supply


class Moments(Lesson):
    name = "moments"
    needs = Needs(("x",))
    data_optional = True
    data_sets = ("penguins", "iris", "wine", "engel")
    history_columns: ClassVar = {"n": "n", "mean": "Mean", "variance": "Variance"}
    moves: ClassVar = {"sample": "placed the next sample by hand"}
    parameters = (
        Choice(
            "distribution", "Distribution",
            "A standard Gaussian, uniform on 0 to 1, an exponential (skewed), or a standard Cauchy.",
            "gaussian", tied_to="data set", options=tuple(DISTRIBUTIONS),
        ),
        Number(
            "samples", "Samples", "How many samples to draw in all.", 100_000, tied_to="data set",
            low=1, high=MAX_ROWS, whole=True, span=(10, 1e6), log=True,
        ),
        Number("offset", "Offset", "Added to every sample.", 0.0, tied_to="data set", low=-1e12, high=1e12),
        Number(
            "sample", "Next sample", "A value to take in place of the next random one.", None, "move", "data set",
            low=-1e15, high=1e15,
        ),
    )  # fmt: skip

    def prepare(self) -> None:
        if self.has_data:
            self.supply = column_supply(self.data)
        else:
            distribution = DISTRIBUTIONS[self.settings["distribution"]]
            self.supply = drawn_supply(distribution, self.settings["samples"], self.settings["offset"], self.seed)
            if self.settings["sample"] is not None:
                self.supply = self.supply.with_sample(0, self.settings["sample"])
        self.algorithm, self.arguments = moments, {"samples": self.supply.values}
        self.phases, self.limit = ("draw", "mean", "variance"), len(self.supply.ends)

    def first_start(self) -> State:
        return Start(1, 0, 0.0, 0.0)

    def carry_on(self, start: State, earlier: Self, changes: Mapping[str, Any]) -> State:
        """The moments are those of the samples so far, as they now are. After the last batch, it is taken again."""
        n = int(max(end for end in self.supply.ends[:-1] if end <= start.n))
        if not self.has_data:
            self.supply = earlier.supply
            if changes.get("sample") is not None:
                self.supply = self.supply.with_sample(n, changes["sample"])
            self.arguments["samples"] = self.supply.values
        mean, variance = self.supply.running[self.supply.batches_in(n)]
        return Start(start.t, n, mean, n * variance)

    def measure(self, start: State, states: Sequence[State]) -> Mapping[str, float]:
        mean = start.mean + self.supply.origin if start.n or len(states) > 1 else 0.0
        return {"n": start.n, "mean": mean, "variance": start.S / max(start.n, 1), "touched": start.n}

    def stopped(self, start: State, measures: Mapping[str, float], outcome: Outcome) -> Outcome:
        if outcome.status != "finished":
            return super().stopped(start, measures, outcome)
        return outcome._replace(message=ending(self, start, measures))

    def sentence(self, frame: Frame[Self]) -> str:
        return sentence(frame)

    def result(self, frame: Frame[Self]) -> dict[str, Any]:
        return {name: frame.measures[name] for name in ("mean", "variance", "n")}

    def values(self, frame: Frame[Self]) -> dict[str, Any]:
        values = super().values(frame)
        if isinstance(frame.state, Draw):
            return {"batch": len(frame.state.x)} | {name: x + self.supply.origin for name, x in values.items()}
        return values | {"mean": frame.measures["mean"]} if isinstance(frame.state, Mean | Start) else values

    def controls(self) -> Mapping[str, Control]:
        return {parameter.name: Control(hidden=self.has_data) for parameter in self.parameters}

    def notices(self) -> list[Notice]:
        notices = origin_notices(self.supply.name, self.supply.origin)
        if self.has_data:
            notices.append(Notice("Rows are taken in file order. The green bands hold only if that order is random."))
        if self.has_data and self.given:
            notices.append(Notice(f"The samples are the data's rows, so {' and '.join(self.given)} had no effect."))
        return notices


LESSON = Moments
