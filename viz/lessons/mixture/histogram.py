"""The histogram of one column, shared out among the components."""

from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers

_MOST_BINS = 60


class Histogram(NamedTuple):
    edges: Floats
    bins: Integers  # each point's
    heights: Floats  # as a density

    def shared_out(self, r: Floats) -> Floats:
        """A row of heights for each component. They add up to the histogram."""
        area = len(self.bins) * (self.edges[1] - self.edges[0])
        return np.array([np.bincount(self.bins, shares, len(self.heights)) for shares in r.T]) / area


def histogram_of(x: Floats) -> Histogram:
    """Whole numbers get bins of a whole width, or some would hold more values than others."""
    low, span = x.min(), np.ptp(x)
    count = min(max(round(1.5 * len(x) ** 0.5), 3), _MOST_BINS)
    width = span / count
    if span < 1e6 and (x == x.round()).all():
        low, width = low - 0.5, max(round(width), 1)
        count = int((span + 0.5) // width) + 1
    bins = np.minimum((x - low) / width, count - 1).astype(np.intp)
    return Histogram(low + width * np.arange(count + 1), bins, np.bincount(bins, minlength=count) / (len(x) * width))
