"""Gradient descent on a line: every point has a say in every step."""

from dataclasses import dataclass, replace
from functools import partial

from algorithms.gradient_descent import Gradient, Update, descent_with_optimiser, gradient_descent
from algorithms.optimisers import MOMENTUM
from viz.kit.descent.descent import Descent
from viz.kit.descent.settings import Beta, Eta, OptimiserName
from viz.kit.lesson import Algorithm, Inputs, Plan
from viz.kit.line_fit.model import Intercept, LineFit, Slope, StandardiseLine
from viz.kit.parameters import Limit


@dataclass(frozen=True)
class Settings:
    eta: Eta = None
    optimiser: OptimiserName = "plain"
    beta: Beta = MOMENTUM
    standardise: StandardiseLine = None
    m: Slope = None
    c: Intercept = None
    limit: Limit = None


class GradientDescent(LineFit):
    name = "gradient-descent"
    main = "eta", "optimiser", "beta", "standardise"
    rival = "sgd"
    random = False
    settings: Settings

    def __init__(self, inputs: Inputs) -> None:
        super().__init__(inputs)
        self.descent = Descent(self.objective, self.settings, usual_limit=10_000)

    def prepare(self) -> Plan:
        descent, x, y = self.descent, self.problem.x, self.problem.y
        algorithm: Algorithm = partial(gradient_descent, x=x, y=y, eta=descent.eta)
        if descent.optimiser:
            algorithm = partial(descent_with_optimiser, x=x, y=y, eta=descent.eta, optimiser=descent.optimiser)
        return descent.plan(algorithm, descent.phases(Gradient, Update), replace(self.settings, **self.chosen()))


LESSON = GradientDescent
