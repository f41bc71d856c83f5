"""How a lesson descends: its rate, optimiser and batches."""

import math
from functools import partial

from algorithms.arrays import Floats
from algorithms.descent import Pick, Residuals
from algorithms.draws import Draws
from algorithms.optimisers import OPTIMISERS, Direction, Optimiser
from viz.engine.history import Measures
from viz.engine.numbers import rounded, rounded_down, short
from viz.kit.descent import rates
from viz.kit.descent.objective import Objective
from viz.kit.descent.settings import BatchSettings, DescentSettings
from viz.kit.lesson import Algorithm, Plan
from viz.kit.parameters import Control

_MOST_ITERATIONS = 1_000_000  # on auto
_LONGEST_WAIT = 100_000  # iterations
_MOST_WEIGHTS_KEPT = 64


class Descent:
    def __init__(
        self,
        objective: Objective,
        settings: DescentSettings,
        *,
        usual_limit: int,
        batches: BatchSettings | None = None,
        seed: int = 0,
        boldness: float = 0.15,
        usual_rate: float | None = None,
    ) -> None:
        """With no `batches`, or no size for them, every row has a say in every step.

        `boldness` is the automatic η: as a share of the rate that diverges, or else the rate itself if the objective
        has no curvature. The usual share is small, so that the path is smooth and takes enough steps to watch.
        A lesson that knows the automatic η for this optimiser gives it as `usual_rate`.
        """
        self.objective, self.rule, self.beta = objective, settings.optimiser, settings.beta
        self.has_momentum = self.rule in ("momentum", "nesterov", "adam")
        self.optimiser = self._optimiser()
        self.adaptive = self.rule in ("adagrad", "rmsprop", "adam")  # their first steps are about η, on any slope
        self.restless = self.rule in ("rmsprop", "adam")  # they forget old gradients, so their steps never die away
        size = batches.batch_size if batches else None
        self.stochastic = size is not None
        self.batch_size = min(size or objective.rows, objective.rows)
        self.decay = batches.decay if batches else 0.0
        self.draws = Draws(objective.rows, batches.order if batches and size else "cyclic", seed, self.batch_size)
        self.noisy = self.batch_size < objective.rows or self.draws.order == "random"
        self.stable_rate = None if self.noisy else rates.stable_rate(objective, self.rule, self.beta)
        # Momentum builds up to this many times the plain step.
        self.build_up = 1 / (1 - self.beta) if self.has_momentum and not self.adaptive else 1.0
        self.usual_rate = rounded(usual_rate or self._usual_rate(boldness))
        self.eta = settings.eta or self.usual_rate
        self.limit = settings.limit or self._usual_limit(usual_limit)

    def _optimiser(self) -> Optimiser | None:
        if self.rule == "plain":
            return None
        rule = OPTIMISERS[self.rule]
        return partial(rule, beta=self.beta) if self.has_momentum else rule

    @property
    def boldest_rate(self) -> float:
        """Up to this, no batch's step goes beyond the bottom of its own loss."""
        if self.adaptive or self.objective.mean:  # nothing is known, so only a trial can tell
            return math.inf
        curvature = rates.batch_curvature(self.objective, self.batch_size, self.draws.order == "random")
        return 0.5 / curvature / (self.build_up if self.noisy else 1)

    def _usual_rate(self, boldness: float) -> float:
        if self.adaptive:
            return rates.adaptive_rate(self.objective, self.restless)
        if self.objective.mean:
            return boldness / self.build_up if self.noisy else boldness
        rate = 2 * boldness * self.boldest_rate
        return min(rate, rates.quiet_rate(self.objective) / self.build_up) if self.noisy else rate

    def _usual_limit(self, usual: int) -> int:
        """Longer than usual if three passes take longer, or if arriving does and can be waited for."""
        limit = min(max(usual, 3 * self.draws.per_pass), _MOST_ITERATIONS)
        if self.noisy and not self.adaptive and self.eta <= self.usual_rate:
            rate = self.usual_rate * self.build_up
            needed = 1.5 * rates.iterations_to_arrive(self.objective, rate, self.batch_size)  # and to stay a while
            if limit < needed < _LONGEST_WAIT:
                return 1000 * math.ceil(needed / 1000)
        return limit

    def rate_at(self, t: int) -> float:
        return self.eta / (1 + self.decay * (t - 1))

    def measures(self, t: int, weights: Floats, excess: float | None = None) -> Measures:
        """Its own part of a row of history, from which its ending is diagnosed. Give the `excess` if it is known."""
        excess = self.objective.excess(weights) if excess is None else excess
        row = {"touched": self.draws.touched(t - 1), "excess": excess}
        return {**row, "weights": weights} if len(weights) <= _MOST_WEIGHTS_KEPT else row

    def phases(self, gradient: type, update: type) -> tuple[type, ...]:
        measuring = () if self.stochastic else (Residuals,)  # a Pick has its own residuals
        return self.phases_with(Pick, *measuring, gradient, update)

    def phases_with(self, pick: type, *always: type) -> tuple[type, ...]:
        """For a lesson with states of its own. The last of those that it `always` has is the update."""
        phases = list(always)
        if self.optimiser:
            phases.insert(-1, Direction)
        return (pick, *phases) if self.stochastic else tuple(phases)

    @property
    def is_plain(self) -> bool:
        """Whether the textbook's simplest generator will do."""
        return not (self.stochastic or self.optimiser or self.decay)

    def plan(self, algorithm: Algorithm, phases: tuple[type, ...], settings: object) -> Plan:
        effort = 16 if self.objective.rows > 1000 and self.batch_size < 100 else 1
        if effort > 1 and self.objective.mean:  # such a loss has no short cut, so each measure reads every row
            effort = max(effort, self.objective.rows // 1000)
        return Plan(algorithm, phases, self.limit, settings, effort)

    def controls(self) -> dict[str, Control]:
        scale = rates.stable_rate(self.objective, "plain", self.beta) or self.usual_rate
        span = min(scale, self.usual_rate) / 200, max(3 * scale, 30 * self.usual_rate)
        mark = None
        if self.stable_rate and not self.adaptive:
            mark = self.stable_rate, f"stable below {short(rounded_down(self.stable_rate), 3)}"
        eta = Control(span=span, mark=mark, tipping_point=self.stable_rate if mark else None)
        controls = {"eta": eta, "beta": Control(hidden=not self.has_momentum)}
        if self.stochastic or self.objective.mean:
            controls["batch_size"] = Control(span=(1, min(max(self.objective.rows, 2), 10_000)))
        return controls
