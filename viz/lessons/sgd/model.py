"""Stochastic gradient descent on a line: a point or a batch at a time."""

from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from algorithms.gradient_descent import Gradient, Update
from algorithms.optimisers import MOMENTUM
from algorithms.sgd import minibatch_sgd, sgd, sgd_with_optimiser
from viz.kit.data.picking import batch_picker, row_picker
from viz.kit.descent.descent import Descent
from viz.kit.descent.settings import BatchSize, Beta, Decay, Eta, OptimiserName
from viz.kit.lesson import Algorithm, Inputs, Plan
from viz.kit.line_fit.model import Intercept, LineFit, Slope, StandardiseLine
from viz.kit.parameters import Limit, RowOrder


@dataclass(frozen=True)
class Settings:
    eta: Eta = None
    batch_size: BatchSize = 1
    decay: Decay = 0.0
    order: RowOrder = "random"
    optimiser: OptimiserName = "plain"
    beta: Beta = MOMENTUM
    standardise: StandardiseLine = None
    m: Slope = None
    c: Intercept = None
    limit: Limit = None


class StochasticDescent(LineFit):
    name = "sgd"
    main = "eta", "batch_size", "decay"
    events: ClassVar = {"pass": "pass through the data"}
    rival = "gradient-descent"
    scouted = True
    settings: Settings

    def __init__(self, inputs: Inputs) -> None:
        super().__init__(inputs)
        self.descent = Descent(self.objective, self.settings, usual_limit=2000, batches=self.settings, seed=self.seed)

    def prepare(self) -> Plan:
        settings = replace(self.settings, **self.chosen(), batch_size=self.descent.batch_size)
        return self.descent.plan(self._algorithm(), self.descent.phases(Gradient, Update), settings)

    def _algorithm(self) -> Algorithm:
        descent, x, y, forced = self.descent, self.problem.x, self.problem.y, self.inputs.forced_pick
        eta, decay, pick = descent.eta, descent.decay, batch_picker(descent.draws, forced)
        if descent.optimiser:
            return partial(sgd_with_optimiser, x=x, y=y, eta=eta, decay=decay, pick=pick, optimiser=descent.optimiser)
        if descent.batch_size > 1:
            return partial(minibatch_sgd, x=x, y=y, eta=eta, decay=decay, pick=pick)
        return partial(sgd, x=x, y=y, eta=eta, decay=decay, pick=row_picker(descent.draws, forced))


LESSON = StochasticDescent
