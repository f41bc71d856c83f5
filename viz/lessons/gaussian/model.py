"""Fitting a Gaussian, bound to its data and settings."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, ClassVar, Self

import numpy as np

from algorithms.gaussian import Centre, Residuals, Start, Width, gaussian
from algorithms.outcome import Status
from viz.engine.dataset import Needs
from viz.engine.endings import Ending, Halt
from viz.engine.errors import InputError
from viz.engine.frame import Frame
from viz.engine.history import Columns, Measures
from viz.engine.numbers import short
from viz.kit.data.rounding import OneOrMany
from viz.kit.data.single_column import column_of, located, origin_notices, to_scale
from viz.kit.lesson import Changes, Inputs, Lesson, Notice, Plan, Values
from viz.kit.parameters import Limit, Number, Switch, starting

_CLOSE_ENOUGH = 1e-8  # the distance of μ and σ from the best, as a share of the best σ
_DEFAULT_LIMIT, _ITERATIONS_TO_SETTLE = 10_000, 20
_MOST_WIDTHS = 1e100  # from μ to the data, in units of σ; much beyond it, L overflows


@dataclass(frozen=True)
class Settings:
    eta: Annotated[
        float,
        Number(
            "Step size η",
            "The share of the gap to the best μ that each step closes. With 1, μ arrives at once. It scales σ's too.",
            effect="carry on",
            positive=True,
            high=1,
            span=(0.01, 1),
            log=True,
        ),
    ] = 0.4
    mu: Annotated[float | None, starting(Number("Centre μ", "The mean to start from, in the data's units."))] = None
    sigma: Annotated[
        float | None,
        starting(
            Number("Width σ", "The standard deviation to start from, in the data's units.", low=1e-100, positive=True)
        ),
    ] = None
    limit: Limit = None
    show_best: Annotated[
        bool, Switch("Show the best fit", "Draw the maximum likelihood fit in green.", effect="view")
    ] = True


class Gaussian(Lesson):
    name = "gaussian"
    main = "eta", "mu", "sigma"
    needs = Needs(("x",))
    data_sets = ("bell", "penguins", "iris", "wine", "engel")
    history_columns: ClassVar = {"mu": "μ", "sigma": "σ", "error": "E", "loss": "L"}
    moves: ClassVar = {"mu": "moved μ", "sigma": "changed σ"}
    random = False
    settings: Settings

    def __init__(self, inputs: Inputs) -> None:
        super().__init__(inputs)
        self.column = column = column_of(self.data)
        if not column.variance:
            cause = "There is only one point" if len(self.data) == 1 else f"{column.name} is constant"
            raise InputError(f"{cause}, so a narrower Gaussian always fits better. It needs two different values.")
        self.n, self.spread = len(self.data), math.sqrt(column.variance)
        guess = to_scale(column.mean - 1.5 * self.spread, self.spread) + column.origin
        self._mu = guess if self.settings.mu is None else self.settings.mu  # in the data's units
        self._sigma = self.settings.sigma or to_scale(0.85 * self.spread, 0.85 * self.spread)
        if abs(self._mu - column.origin - column.mean) + self.spread > _MOST_WIDTHS * self._sigma:
            raise InputError("sigma is too small: the data lies more than 1e100 times sigma from mu.")

    def prepare(self) -> Plan:
        chosen = replace(self.settings, mu=self._mu, sigma=self._sigma)
        algorithm = partial(gaussian, x=self.column.values, eta=self.settings.eta)
        return Plan(algorithm, (Residuals, Centre, Width), limit=_DEFAULT_LIMIT, settings=chosen)

    def error(self, mu: OneOrMany) -> OneOrMany:
        """E = Σ(x − μ)², at the same cost for any number of points."""
        return self.n * (self.column.variance + (mu - self.column.mean) ** 2)

    def loss(self, mu: float, sigma: OneOrMany) -> OneOrMany:
        """L, the negative log-likelihood."""
        return self.n * np.log(sigma * math.sqrt(math.tau)) + self.error(mu) / np.square(sigma) / 2

    def shown(self, mu: float) -> float:
        """0 where μ has reached a mean of 0, as nearly as the run asks."""
        return 0.0 if max(abs(mu), abs(self.column.mean)) <= _CLOSE_ENOUGH * self.spread else mu

    def located(self, mu: float) -> str:
        return located(self.shown(mu), self.spread)

    def first_start(self) -> Start:
        return Start(1, self._mu - self.column.origin, self._sigma)

    def carry_on(self, start: Start, earlier: Self, changes: Changes) -> Start:
        first = self.first_start()
        mu = first.mu if "mu" in changes else start.mu + (earlier.column.origin - self.column.origin)
        return Start(start.t, mu, first.sigma if "sigma" in changes else start.sigma)

    def measure(self, start: Start, states: Sequence[object]) -> Measures:
        _, mu, sigma = start
        return {
            "mu": self.shown(mu) + self.column.origin,
            "sigma": sigma,
            "error": self.error(mu),
            "loss": self.loss(mu, sigma),
            "touched": (start.t - 1) * self.n,
        }

    def ends_here(self, start: Start, measures: Measures, history: Columns) -> Status | None:
        distance = max(abs(start.mu - self.column.mean), abs(start.sigma - self.spread))
        return "converged" if distance <= _CLOSE_ENOUGH * self.spread else None

    def explain(self, halt: Halt[Start]) -> Ending:
        mean = located(self.column.mean + self.column.origin, self.spread)
        if halt.trigger != "test":
            message = f"{halt.summary} The best fit is μ = {mean} and σ = {short(self.spread)}."
            return self._unfinished(halt, message) if halt.status == "limit" else Ending(halt.status, message)
        variance = f"σ² = {short(halt.start.sigma**2)} is E/n, the variance"
        return Ending(halt.status, f"μ = {mean} is the mean, and {variance}. This is the maximum likelihood fit.")

    def _unfinished(self, halt: Halt[Start], message: str) -> Ending:
        """With η = 1, μ arrives at once, and ln σ moves by nearly 1 an iteration until it is close."""
        needed = abs(math.log(self._sigma) - math.log(self.spread)) + _ITERATIONS_TO_SETTLE
        if self.settings.eta < 1 and halt.iterations >= needed:
            return Ending(halt.status, f"{message} With η = 1 it would get there.", "slow", {"eta": 1.0})
        if self.limit <= halt.iterations < needed:
            advice = {"eta": 1.0, "limit": _DEFAULT_LIMIT}
            return Ending(halt.status, f"{message} With η = 1 and more iterations it would get there.", "slow", advice)
        return Ending(halt.status, message, "slow")

    def result(self, frame: Frame[Self]) -> Values:
        measures = frame.measures
        return {"mean": measures["mu"], "variance": measures["sigma"] ** 2, "loss": measures["loss"]}

    def values(self, frame: Frame[Self]) -> Values:
        return super().values(frame) | {name: frame.measures[name] for name in ("mu", "sigma", "loss")}

    def quantities(self, frame: Frame[Self]) -> Values:
        return {"likelihood": np.exp(-frame.measures["loss"]), "data_mean": self.column.mean + self.column.origin}

    def notices(self) -> list[Notice]:
        return origin_notices(self.column.name, self.column.origin)


LESSON = Gaussian
