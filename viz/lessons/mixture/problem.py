"""What every run on these points has in common, whatever its start."""

from typing import NamedTuple, Self

import numpy as np

from algorithms.arrays import Floats
from algorithms.mixture import Start
from algorithms.mixtures import Kind, bayes_rule, blocks, log_gaussians, no_thinner_than, of_kind, thin_directions
from viz.kit.data.scaling import Units

THINNEST = 1e-5  # a component's standard deviation, as a share of the data's
USUAL_LIMIT = 2000  # iterations
SETTLED = 1e-10  # a gain in the log-likelihood, for each point
_GROWING = 1.01  # a weight that is too small to matter yet may still be on its way up


class Problem(NamedTuple):
    kind: Kind
    spread: tuple[float, ...]  # each column's standard deviation

    @classmethod
    def of(cls, units: Units, kind: Kind) -> Self:
        return cls(kind, tuple(units.spread.tolist()))

    @property
    def floor(self) -> Floats:
        """A circle has to stay a circle."""
        spread = np.array(self.spread)
        return THINNEST * (np.full(len(spread), spread.max()) if self.kind == "spherical" else spread)

    def start(self, means: Floats, covariances: Floats | None = None, weights: Floats | None = None) -> Start:
        """Unless they are given, the components have equal weights, and equal shares of each column's variance."""
        k = len(means)
        weights = np.full(k, 1 / k) if weights is None else weights / weights.sum()
        if covariances is None:
            covariances = np.array([np.diag(np.square(self.spread)) / k] * k)
        return Start(1, weights, means, no_thinner_than(of_kind(covariances, weights, self.kind), self.floor))

    def collapsed(self, covariances: Floats) -> list[int]:
        """Those that are thin in the most directions come first."""
        thin = thin_directions(covariances, self.floor)
        return sorted(np.flatnonzero(thin).tolist(), key=lambda j: -thin[j])


@np.errstate(divide="ignore")
def log_joint(X: Floats, model: Start) -> Floats:
    logs = log_gaussians(X, model.means, model.covariances)
    logs += np.log(model.weights)
    return logs


def responsibilities(X: Floats, model: Start) -> Floats:
    return bayes_rule(log_joint(X, model))[0]


def log_likelihood(X: Floats, model: Start) -> float:
    return float(np.concatenate([bayes_rule(log_joint(X[rows], model))[1] for rows in blocks(X)]).sum())


def has_settled(gain: float, n: int, weights: Floats, earlier_weights: Floats) -> bool:
    """A history's row of weights may be padded, after an edit that took components away."""
    return gain <= SETTLED * n and bool((weights <= _GROWING * earlier_weights[: len(weights)]).all())
