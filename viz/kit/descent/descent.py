"""How a lesson descends: its rate, optimiser and batches."""

from algorithms.arrays import Floats
from algorithms.descent import Pick, Residuals
from algorithms.draws import Draws
from algorithms.optimisers import MOMENTUM, OPTIMISERS, Direction
from viz.engine.history import Measures
from viz.engine.numbers import rounded, short
from viz.kit.descent.objective import Objective
from viz.kit.descent.settings import BatchSettings, DescentSettings
from viz.kit.lesson import Algorithm, Plan
from viz.kit.parameters import Control

_MOST_ITERATIONS = 1_000_000  # on auto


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
    ) -> None:
        """With no `batches`, every row has a say in every step.

        `boldness` is the automatic η: as a share of the rate that diverges, if the objective has a curvature. The
        usual share is small, so that the path is smooth and takes enough steps to watch.
        """
        self.objective, self.rule = objective, settings.optimiser
        self.optimiser = None if self.rule == "plain" else OPTIMISERS[self.rule]
        self.adaptive = self.rule in ("rmsprop", "adam")  # their steps are about η long, whatever the gradient
        self.stochastic = batches is not None
        self.batch_size = min(batches.batch_size, objective.rows) if batches else objective.rows
        self.decay = batches.decay if batches else 0.0
        self.draws = Draws(objective.rows, batches.order if batches else "cyclic", seed, self.batch_size)
        self.noisy = self.batch_size < objective.rows or self.draws.order == "random"
        self.safe_rate = rounded(self._safe_rate(boldness))
        self.eta = settings.eta or self.safe_rate
        self.limit = settings.limit or min(max(usual_limit, 3 * self.draws.per_pass), _MOST_ITERATIONS)

    def _safe_rate(self, boldness: float) -> float:
        if self.adaptive:
            return (self.objective.distance or 1.0) / 50
        damping = 1 - MOMENTUM if self.optimiser and self.batch_size < self.objective.rows else 1
        return damping * boldness / (self._batch_curvature() or 1.0)

    def _batch_curvature(self) -> float | None:
        """The most that a batch's loss can curve."""
        if self.objective.curvature is None:
            return None
        steepest, _, steepest_row = self.objective.curvature
        if not self.stochastic:
            return steepest
        if self.draws.order == "random":  # a batch may hold one row several times, but seldom many times
            steepest += steepest_row
        return min(self.batch_size * steepest_row, steepest)

    @property
    def diverging_rate(self) -> float | None:
        """For plain descent on every row."""
        return 1 / self.objective.curvature.steepest if self.objective.curvature else None

    def rate_at(self, t: int) -> float:
        return self.eta / (1 + self.decay * (t - 1))

    def measures(self, t: int, weights: Floats) -> Measures:
        """Its own part of a row of history. The weights are kept only where they could fall into a cycle."""
        touched = self.draws.touched(t - 1)
        return (
            {"touched": touched} if self.batch_size < self.objective.rows else {"touched": touched, "weights": weights}
        )

    def phases(self, gradient: type, update: type) -> tuple[type, ...]:
        first = Pick if self.stochastic else Residuals
        return (first, gradient, Direction, update) if self.optimiser else (first, gradient, update)

    def plan(self, algorithm: Algorithm, phases: tuple[type, ...], settings: object) -> Plan:
        effort = 16 if self.objective.rows > 1000 and self.batch_size < 100 else 1
        return Plan(algorithm, phases, self.limit, settings, effort)

    def controls(self) -> dict[str, Control]:
        controls = (
            {"batch_size": Control(span=(1, min(max(self.objective.rows, 2), 10_000)))} if self.stochastic else {}
        )
        if rate := self.diverging_rate:
            plain = not self.optimiser and self.batch_size == self.objective.rows
            caption = f"{'' if plain else 'plain full batch '}diverges above {short(rate, 3)}"
            span = min(rate, self.safe_rate) / 200, max(3 * rate, 30 * self.safe_rate)
            controls["eta"] = Control(span=span, mark=(rate, caption))
        return controls
