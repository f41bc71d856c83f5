"""The best of several starts, for any k. It depends on the points alone, and its work is bounded however many."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.clusters import distinct_rows
from algorithms.draws import stream
from viz.kit.chore import Chore, Slices
from viz.kit.clustering.starts import spread_rows

S = TypeVar("S")

_FEWEST_ROWS, _MOST_CELLS = 250, 30_000  # in a sample
_FIRST_SEED = 7000  # of the starts, away from those that users try first
_FEWEST_STARTS = 2
_USUAL_KS, _MOST_KS = 8, 10  # on the plot


@dataclass(frozen=True)
class Sample:
    """Some of the points, or all of a few. Those with the same numbers are equal, so it can be a cache's key."""

    content: tuple[bytes, int]
    X: Floats = field(compare=False)
    rows: Integers = field(compare=False)

    @classmethod
    def of(cls, X: Floats, most: int) -> Self:
        n, d = X.shape
        size = min(most, max(_MOST_CELLS // d, _FEWEST_ROWS))
        rows = np.arange(n)
        if n > size:  # one at random from each stretch of rows, which suits a sorted table too
            edges = np.arange(size + 1) * n // size
            rows = stream(_FIRST_SEED).randint(edges[:-1], edges[1:], dtype=np.int64)
        return cls((X[rows].tobytes(), d), np.asfortranarray(X[rows]), rows)


class Fit(NamedTuple, Generic[S]):
    rows: Integers  # of the sample, on which it started
    end: S  # the model that it reached
    iterations: int
    cost: float  # lower is better


class Score(NamedTuple):
    """What the plot against k shows of the best fit."""

    cost: float
    silhouette: float | None = None


class Search(ABC, Generic[S]):
    most_starts: ClassVar[int]
    choosers: ClassVar[tuple[Callable[[Floats, int, int], Integers], ...]] = (spread_rows,)  # they take turns
    budget: ClassVar[int]  # points × columns × k, over all the starts for one k

    def __init__(self, sample: Sample) -> None:
        self.X = sample.X
        self._best: dict[int, Chore[Fit[S]]] = {}
        self._scores: dict[int, Chore[Score]] = {}

    @abstractmethod
    def fit(self, rows: Integers) -> Slices[Fit[S] | None]:
        """Run from these points, for a bounded number of iterations. None if what it reaches is no answer."""

    def confirmed(self, fit: Fit[S]) -> Slices[Fit[S] | None]:
        """A closer look at the best so far. With None, the next best is tried."""
        yield
        return fit

    def score_of(self, fit: Fit[S]) -> Slices[Score]:
        yield
        return Score(fit.cost)

    def starts(self, k: int) -> int:
        return min(max(self.budget // (self.X.size * k), _FEWEST_STARTS), self.most_starts)

    def starts_in_words(self, k: int, n: int) -> str:
        """For the middle of a sentence about data of n points."""
        words = f"{self.starts(k)} other starts"
        return f"{words}, tried on a sample of {len(self.X):,} points," if len(self.X) < n else words

    def best(self, k: int) -> Chore[Fit[S]]:
        return self._best.get(k) or self._best.setdefault(k, Chore(self._try_starts(k)))

    def score(self, k: int) -> Chore[Score]:
        return self._scores.get(k) or self._scores.setdefault(k, Chore(self._score_best(k)))

    def scores_around(self, k: int, most: int) -> dict[int, Chore[Score]]:
        """For each k on the plot."""
        last = max(min(max(k + 1, _USUAL_KS), most, len(self.X)), k)
        return {each: self.score(each) for each in range(max(last - _MOST_KS, 0) + 1, last + 1)}

    def _try_starts(self, k: int) -> Slices[Fit[S] | None]:
        if len(distinct_rows(self.X, k, _FIRST_SEED)) < k:
            return None
        fits = []
        for number in range(self.starts(k) if k > 1 else 1):
            choose = self.choosers[number % len(self.choosers)]
            if fit := (yield from self.fit(choose(self.X, k, _FIRST_SEED + number))):
                fits.append(fit)
        for fit in sorted(fits, key=lambda fit: fit.cost):
            if sound := (yield from self.confirmed(fit)):
                return sound
        return None

    def _score_best(self, k: int) -> Slices[Score | None]:
        fit = yield from self.best(k).slices()
        return (yield from self.score_of(fit)) if fit else None
