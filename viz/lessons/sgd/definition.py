"""Stochastic gradient descent: the same problem as gradient descent, a batch at a time."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from algorithms import sgd
from algorithms.draws import Draws
from viz.engine.dataset import MAX_ROWS
from viz.engine.program import State
from viz.kit.data.picking import picker
from viz.kit.parameters import ORDER, Control, Number
from viz.lessons.gradient_descent.definition import GradientDescent
from viz.lessons.gradient_descent.rates import ADAPTIVE
from viz.lessons.gradient_descent.surfaces import fits_exactly, is_narrow

BATCH_SIZE = Number(
    "batch_size", "Batch size", "The points in each step. Their gradients are added up.", 1, "carry on",
    low=1, high=MAX_ROWS, whole=True, span=(1, 1000), log=True,
)  # fmt: skip
DECAY = Number(
    "decay", "Decay of η", "Iteration t uses the rate η / (1 + decay × (t − 1)).", 0.0, "carry on",
    low=0, span=(0, 0.2),
)  # fmt: skip


class StochasticDescent(GradientDescent):
    name = "sgd"
    events: ClassVar = {"pass": "pass through the data"}
    rival = "gradient-descent"
    random = True
    parameters = (GradientDescent.parameters[0], BATCH_SIZE, DECAY, ORDER, *GradientDescent.parameters[1:])

    def choose_algorithm(self) -> float:
        n, order = len(self.data), self.settings["order"]
        self.batch_size = self.settings["batch_size"] = min(self.settings["batch_size"], n)
        self.draws = Draws(n, order, self.seed, self.batch_size)
        self.algorithm = sgd.sgd if self.batch_size == 1 else sgd.minibatch_sgd
        self.phases = ("pick", "gradient", "update")
        if self.optimiser != "plain":
            self.algorithm, self.phases = sgd.sgd_with_optimiser, ("pick", "gradient", "direction", "update")
        pick = picker(self.draws, self.forced_pick, batches=self.algorithm is not sgd.sgd)
        self.arguments |= {"decay": self.settings["decay"], "pick": pick}
        self.limit = self.auto("limit", min(max(2000, 3 * self.draws.per_pass), 1_000_000))
        self.effort = 16 if n > 1000 and self.batch_size < 100 else 1
        steepest_point = 1 + max(self.units.low[0] ** 2, self.units.high[0] ** 2)
        steepest_batch = float(self.batch_size * steepest_point)
        if order == "random":  # a batch may hold one row several times, but seldom many times
            return min(steepest_batch, 1 / self.diverging_rate + float(steepest_point))
        return min(steepest_batch, 1 / self.diverging_rate)

    def touched(self, iterations: int) -> int:
        if self.settings["order"] == "random":
            return super().touched(iterations)
        passes, batches = divmod(iterations, self.draws.per_pass)
        return passes * len(self.data) + batches * self.batch_size

    def why_unfinished(self) -> str:
        if self.batch_size == len(self.data) and self.settings["order"] != "random":
            return super().why_unfinished()
        if not self.units.standardised and is_narrow(self.surface) and self.settings["eta"] <= self.safe_rate:
            return super().why_unfinished()
        if fits_exactly(self.surface) and not self.settings["decay"] and self.optimiser not in ADAPTIVE:
            large = self.settings["eta"] > 3 * self.safe_rate
            advice = self.rate_advice() if large else "It is still on its way."
            return f"The points lie on one line, so there is no noise floor. {advice}"
        if self.settings["decay"]:
            return "As η decays, the jitter fades, and the steps grow ever shorter."
        return (
            "With a fixed η it never settles: each point pulls the line its own way, so E jitters above a noise floor. "
            "A smaller η, larger batches or decay lowers the floor."
        )

    def event(self, name: str, start: State, states: Sequence[State]) -> int | None:
        return len(states) if start.t % self.draws.per_pass == 0 else None

    def controls(self) -> Mapping[str, Control]:
        return {**super().controls(), "batch_size": Control(span=(1, min(len(self.data), 10_000)))}


LESSON = StochasticDescent
