"""All the samples that a run will take, with what is known about where they come from."""

from dataclasses import dataclass, field, replace

import numpy as np

from algorithms.arrays import Floats, Integers, frozen
from algorithms.distributions import Distribution, Truth
from algorithms.draws import stream
from algorithms.moments import Variance, batch_size, moments
from viz.engine.dataset import Dataset
from viz.engine.remembered import remembered
from viz.kit.data.single_column import Bins, column_of, located, measured_from

_BINS = 64
_LARGEST_PLAIN_OFFSET = 100


@dataclass(eq=False)
class Supply:
    """Everything here is measured from `origin`. The arrays have a row for the start, then one for each batch."""

    values: Floats
    name: str
    source: str  # what the samples come from, in words
    origin: float
    truth: Truth | None
    bins: Bins
    outline: tuple[Floats, Floats]  # the density that the histogram tends to

    ends: Integers = field(init=False)  # n
    running: Floats = field(init=False)  # the mean and the variance
    tallies: Integers = field(init=False)  # the count in each bin
    naive: Floats = field(init=False)  # mean(x²) − mean², worked just so on the raw numbers

    def __post_init__(self) -> None:
        ends = [0]
        while ends[-1] < len(self.values):
            ends.append(min(ends[-1] + batch_size(ends[-1]), len(self.values)))
        self.ends = np.array(ends)
        batches = np.split(self.values, ends[:-1])
        self.tallies = np.cumsum([self.bins.tally(batch) for batch in batches], axis=0)
        raw = (batch + self.origin for batch in batches)
        means = np.cumsum([(x.sum(), (x * x).sum()) for x in raw], axis=0) / np.maximum(self.ends, 1)[:, None]
        self.naive = means[:, 1] - means[:, 0] ** 2
        running, mean = [(0.0, 0.0)], 0.0
        for state in moments(self.values):
            mean = getattr(state, "mean", mean)
            if isinstance(state, Variance):
                running.append((mean, state.variance))
        self.running = np.array(running)

    def located(self, value: float) -> str:
        return located(value, self.truth.variance**0.5 if self.truth else 1.0)

    def batches_in(self, n: int) -> int:
        """The row for n samples."""
        return min(int(self.ends.searchsorted(n)), len(self.ends) - 1)

    def with_sample(self, place: int, raw: float) -> "Supply":
        values = self.values.copy()
        values[place] = raw - self.origin
        return replace(self, values=frozen(values))


def drawn_supply(distribution: Distribution, size: int, offset: float, seed: int) -> Supply:
    origin = offset if abs(offset) > _LARGEST_PLAIN_OFFSET else 0.0
    shift, (low, high), truth = offset - origin, distribution.span, distribution.truth
    values = distribution.draw(stream(seed), size) + offset
    values -= origin
    x = np.sort(np.append(np.linspace(low, high, 257), (-1e-9, 1 + 1e-9)))  # the last two square off any jump
    return Supply(
        frozen(values), measured_from("x", origin), distribution.title, origin,
        truth and truth._replace(mean=truth.mean + shift),
        Bins(low + shift, (high - low) / _BINS, _BINS), (x + shift, distribution.density(x)),
    )  # fmt: skip


@remembered
def column_supply(data: Dataset) -> Supply:
    """The whole column stands for the truth."""
    column = column_of(data)
    squares = np.square(column.values - column.mean) / (column.variance or 1.0)
    truth = Truth(column.mean, column.variance, float(squares @ squares) / len(data))
    edges, heights = np.append(column.bars[:, 0], column.bars[-1, 2]), column.bars[:, 3]
    outline = edges.repeat(2), np.pad(heights.repeat(2), 1)
    return Supply(column.values, column.name, "the data", column.origin, truth, column.bins, outline)
