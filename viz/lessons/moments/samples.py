"""All the samples that a run will take, with what is known about where they come from."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from algorithms.arrays import Floats, Integers, frozen
from algorithms.distributions import Distribution, Truth
from algorithms.draws import stream
from algorithms.moments import Mean, Variance, batch_size, moments
from viz.engine.dataset import Dataset
from viz.engine.numbers import short
from viz.engine.records import Record
from viz.engine.remembered import remembered
from viz.kit.data.rounding import zeroed
from viz.kit.data.single_column import Bins, column_of, located, measured_from

_BINS = 64
_LARGEST_PLAIN_OFFSET = 100


class Samples(Record):
    """Everything here is measured from `origin`. The arrays have a row for the start, then one for each batch."""

    values: Floats
    name: str
    source: str  # what the samples come from, in words
    origin: float
    truth: Truth | None
    bins: Bins
    outline: tuple[Floats, Floats]  # the density that the histogram tends to

    @cached_property
    def ends(self) -> Integers:
        """How many samples have been taken."""
        ends = [0]
        while ends[-1] < len(self.values):
            ends.append(min(ends[-1] + batch_size(ends[-1]), len(self.values)))
        return np.array(ends)

    @cached_property
    def tallies(self) -> Integers:
        """The count in each bin."""
        return np.cumsum([self.bins.tally(batch) for batch in np.split(self.values, self.ends[:-1])], axis=0)

    @cached_property
    def naive(self) -> Floats:
        """mean(x²) − mean², worked just so on the raw numbers."""
        raw = np.split(self.values + self.origin, self.ends[:-1])
        means = np.cumsum([(x.sum(), (x * x).sum()) for x in raw], axis=0) / np.maximum(self.ends, 1)[:, None]
        return means[:, 1] - means[:, 0] ** 2

    @cached_property
    def running(self) -> Floats:
        """The mean and the variance."""
        states = list(moments(self.values))
        means = [state.mean for state in states if isinstance(state, Mean)]
        variances = [state.variance for state in states if isinstance(state, Variance)]
        return np.array([(0.0, 0.0), *zip(means, variances, strict=True)])

    @cached_property
    def sizes(self) -> Floats:
        """The greatest size of a sample so far."""
        return np.maximum.accumulate([np.abs(x).max(initial=0) for x in np.split(self.values, self.ends[:-1])])

    def tidied(self, value: float, n: int) -> float:
        """A mean of the first n samples, or a change in it, with 0 for what is only rounding."""
        return float(zeroed(value, self.sizes[self.batches_in(n)]))

    def located(self, value: float) -> str:
        return located(value, self.truth.variance**0.5 if self.truth else 1.0)

    def batches_in(self, n: int) -> int:
        """The row for n samples."""
        return min(int(self.ends.searchsorted(n)), len(self.ends) - 1)

    def with_sample(self, place: int, raw: float) -> "Samples":
        values = self.values.copy()
        values[place] = raw - self.origin
        return replace(self, values=frozen(values))


def drawn_samples(distribution: Distribution, size: int, offset: float, seed: int) -> Samples:
    origin = offset if abs(offset) > _LARGEST_PLAIN_OFFSET else 0.0
    shift, (low, high), truth = offset - origin, distribution.span, distribution.truth
    values = distribution.draw(stream(seed), size) + offset
    values -= origin
    x = np.sort(np.append(np.linspace(low, high, 257), (-1e-9, 1 + 1e-9)))  # the last two square off any jump
    return Samples(
        frozen(values),
        name=measured_from("x", origin),
        source=f"{distribution.title}, shifted by {short(offset, 12)}" if offset else distribution.title,
        origin=origin,
        truth=truth and truth._replace(mean=truth.mean + shift),
        bins=Bins(low + shift, (high - low) / _BINS, _BINS),
        outline=(x + shift, distribution.density(x)),
    )


@remembered
def column_samples(data: Dataset) -> Samples:
    """The whole column stands for the truth."""
    column = column_of(data)
    squares = np.square(column.values - column.mean) / (column.variance or 1.0)
    truth = Truth(column.mean, column.variance, float(squares @ squares) / len(data))
    edges, heights = np.append(column.bars[:, 0], column.bars[-1, 2]), column.bars[:, 3]
    outline = edges.repeat(2), np.pad(heights.repeat(2), 1)
    return Samples(column.values, column.name, "the data", column.origin, truth, column.bins, outline)
