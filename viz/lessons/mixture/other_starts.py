"""EM from other starts: the best for each k, by BIC."""

from functools import lru_cache

import numpy as np

from algorithms.arrays import Integers
from algorithms.mixture import Expect, Start, mixture
from algorithms.mixtures import bic, free_numbers
from viz.kit.chore import Slices
from viz.kit.clustering.search import Fit, Sample, Search
from viz.lessons.mixture.problem import Rules

MOST_SAMPLED = 1000
_MOST_ITERATIONS = 80
_CLOSE_ENOUGH = 1e-5  # a gain in the log-likelihood, for each point


class OtherStarts(Search[Start]):
    most_starts, budget = 6, 30_000

    def __init__(self, sample: Sample, rules: Rules) -> None:
        super().__init__(sample)
        self._rules = rules

    def fit(self, rows: Integers) -> Slices[Fit[Start] | None]:
        """A collapse would win on likelihood, but is no answer."""
        X, rules = self.X, self._rules
        model, reached = rules.start(X[rows]), -np.inf
        states = mixture(X, model.weights, model.means, model.covariances, kind=rules.kind, floor=rules.floor)
        while True:
            with np.errstate(all="ignore"):
                state = next(states)
            if isinstance(state, Start):
                model = state
                yield
            elif isinstance(state, Expect):
                before, reached = reached, float(state.log_density.sum())
                if reached - before <= _CLOSE_ENOUGH * len(X) or model.t > _MOST_ITERATIONS:
                    break
        if rules.collapsed(model.covariances):
            return None
        return Fit(rows, model, model.t - 1, bic(reached, len(X), free_numbers(*model.means.shape, rules.kind)))


@lru_cache(maxsize=8)
def other_starts(sample: Sample, rules: Rules) -> OtherStarts:
    return OtherStarts(sample, rules)
