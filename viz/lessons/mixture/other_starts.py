"""EM from other starts: the best for each k, by BIC."""

from functools import lru_cache

import numpy as np

from algorithms.arrays import Integers
from algorithms.mixture import Expect, Start, mixture
from algorithms.mixtures import bic, free_numbers
from viz.kit.chore import Slices
from viz.kit.clustering.search import Fit, Sample, Search
from viz.kit.clustering.starts import random_rows, spread_rows
from viz.lessons.mixture.problem import SETTLED, USUAL_LIMIT, Problem

MOST_SAMPLED = 1000
# When to stop: at a gain in the log-likelihood, for each point; or at an iteration.
_ROUGHLY, _CLOSELY = (1e-5, 60), (SETTLED, USUAL_LIMIT)


class OtherStarts(Search[Start]):
    most_starts, budget = 8, 40_000
    choosers = spread_rows, random_rows  # k-means++ favours lonely points, on which a component can collapse

    def __init__(self, sample: Sample, problem: Problem) -> None:
        super().__init__(sample)
        self._problem = problem

    def fit(self, rows: Integers) -> Slices[Fit[Start] | None]:
        return self._run(rows, self._problem.start(self.X[rows]), *_ROUGHLY)

    def confirmed(self, fit: Fit[Start]) -> Slices[Fit[Start] | None]:
        """A run can creep along for a long time before it collapses."""
        return self._run(fit.rows, fit.end, *_CLOSELY)

    def _run(self, rows: Integers, model: Start, least_gain: float, most_iterations: int) -> Slices[Fit[Start] | None]:
        """A collapse would win on likelihood, but is no answer."""
        (n, d), problem, reached = self.X.shape, self._problem, -np.inf
        states = mixture(self.X, *model[1:], first=model.t, kind=problem.kind, floor=problem.floor)
        while True:
            with np.errstate(all="ignore"):
                state = next(states)
            if isinstance(state, Start):
                model = state
                yield
            elif isinstance(state, Expect):
                before, reached = reached, float(state.log_density.sum())
                if reached - before <= least_gain * n or model.t > most_iterations:
                    break
        if problem.collapsed(model.covariances):
            return None
        return Fit(rows, model, model.t - 1, bic(reached, n, free_numbers(len(rows), d, problem.kind)))


@lru_cache(maxsize=8)
def other_starts(sample: Sample, problem: Problem) -> OtherStarts:
    return OtherStarts(sample, problem)
