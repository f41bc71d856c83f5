"""Fitting a Gaussian, bound to its data and settings."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np

from algorithms.arrays import Floats
from algorithms.gaussian import Start, gaussian
from algorithms.outcome import Outcome
from viz.engine.dataset import Needs
from viz.engine.errors import InputError
from viz.engine.frame import Frame
from viz.engine.history import Columns
from viz.engine.numbers import short
from viz.engine.program import State
from viz.kit.data.single_column import column_of, located, origin_notices, to_scale
from viz.kit.lesson import Lesson, Notice
from viz.kit.parameters import LIMIT, Number
from viz.lessons.gaussian.sentences import sentence

_CLOSE_ENOUGH = 1e-8  # the distance of μ and σ from the best, as a share of the best σ
_MOST_WIDTHS = 1e100  # from μ to the data, in units of σ; much beyond it, L overflows


class Gaussian(Lesson):
    name = "gaussian"
    needs = Needs(("x",))
    data_sets = ("bell", "penguins", "iris", "wine", "engel")
    history_columns: ClassVar = {"mu": "μ", "sigma": "σ", "error": "E", "loss": "L"}
    moves: ClassVar = {"mu": "moved μ", "sigma": "changed σ"}
    random = False
    parameters = (
        Number(
            "eta", "Step size η", "The share of the way to the best μ that each step goes. It scales σ's step too.",
            0.4, "carry on", positive=True, high=1, span=(0.01, 1), log=True,
        ),
        Number("mu", "Centre μ", "The mean to start from, in the data's units.", None, "move", "data set"),
        Number(
            "sigma", "Width σ", "The standard deviation to start from, in the data's units.", None, "move", "data set",
            low=1e-100, positive=True,
        ),
        LIMIT,
    )  # fmt: skip

    def prepare(self) -> None:
        self.column = column = column_of(self.data)
        if not column.variance:
            cause = "There is only one point" if len(self.data) == 1 else f"{column.name} is constant"
            raise InputError(f"{cause}, so a narrower Gaussian always fits better. It needs two different values.")
        self.n, self.spread = len(self.data), math.sqrt(column.variance)
        mu = self.auto("mu", to_scale(column.mean - 1.5 * self.spread, self.spread) + column.origin) - column.origin
        sigma = self.auto("sigma", to_scale(0.85 * self.spread, 0.85 * self.spread))
        if abs(mu - column.mean) + self.spread > _MOST_WIDTHS * sigma:
            raise InputError("sigma is too small: the data lies more than 1e100 times sigma from mu.")
        self.first = mu, sigma
        self.algorithm, self.arguments = gaussian, {"x": column.values, "eta": self.settings["eta"]}
        self.phases, self.limit = ("residuals", "centre", "width"), self.auto("limit", 10_000)

    def error(self, mu: Any) -> Any:
        """E = Σ(x − μ)², at the same cost for any number of points."""
        return self.n * (self.column.variance + (mu - self.column.mean) ** 2)

    def loss(self, mu: float, sigma: Floats | float) -> Any:
        """L, the negative log-likelihood."""
        return self.n * np.log(sigma * math.sqrt(math.tau)) + self.error(mu) / np.square(sigma) / 2

    def first_start(self) -> State:
        return Start(1, *self.first)

    def carry_on(self, start: State, earlier: Self, changes: Mapping[str, Any]) -> State:
        mu = self.first[0] if "mu" in changes else start.mu + (earlier.column.origin - self.column.origin)
        self.first = mu, self.first[1] if "sigma" in changes else start.sigma
        return Start(start.t, *self.first)

    def measure(self, start: State, states: Sequence[State]) -> Mapping[str, float]:
        _, mu, sigma = start
        fit = {"mu": mu + self.column.origin, "sigma": sigma, "error": self.error(mu), "loss": self.loss(mu, sigma)}
        return {**fit, "touched": (start.t - 1) * self.n}

    def judge(self, start: State, measures: Mapping[str, float], history: Columns) -> Outcome | None:
        if max(abs(start.mu - self.column.mean), abs(start.sigma - self.spread)) > _CLOSE_ENOUGH * self.spread:
            return None
        mu = f"μ = {self._best_mu()} is the mean, which has the least squared error, E = {short(measures['error'])}"
        return Outcome("converged", f"{mu}. σ² = {short(start.sigma**2)} is that error over n = {self.n:,}.")

    def stopped(self, start: State, measures: Mapping[str, float], outcome: Outcome) -> Outcome:
        plain = super().stopped(start, measures, outcome)
        best = f"The best fit is μ = {self._best_mu()} and σ = {short(self.spread)}."
        return plain._replace(message=f"{plain.message} {best}")

    def _best_mu(self) -> str:
        return located(self.column.mean + self.column.origin, self.spread)

    def sentence(self, frame: Frame[Self]) -> str:
        return sentence(frame)

    def result(self, frame: Frame[Self]) -> dict[str, Any]:
        measures = frame.measures
        return {"mean": measures["mu"], "variance": measures["sigma"] ** 2, "loss": measures["loss"]}

    def values(self, frame: Frame[Self]) -> dict[str, Any]:
        return super().values(frame) | {name: frame.measures[name] for name in ("mu", "sigma", "loss")}

    def notices(self) -> list[Notice]:
        return origin_notices(self.column.name, self.column.origin)


LESSON = Gaussian
