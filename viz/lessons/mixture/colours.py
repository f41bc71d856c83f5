"""Responsibilities, as the plots show them: a blend for each point, and a histogram shared out among the components."""

from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers

BLENDS = 4  # between two components: the second has an eighth, a quarter, three eighths or a half
_MOST_BINS = 60


def blends(r: Floats) -> Integers:
    """For each point, (its likeliest component × k + its second) × BLENDS + the blend. Unblended, the two are one."""
    n, k = r.shape
    # A share's leading digits, then its component's number: one pass finds the two largest, and whose they are.
    first, second = np.zeros(n, np.uint16), np.zeros(n, np.uint16)
    for j, shares in enumerate(r.T):
        marked = (shares * 4095).astype(np.uint16) << 4 | np.uint16(j)
        np.maximum(second, np.minimum(first, marked), out=second)
        np.maximum(first, marked, out=first)
    lesser = (second >> 4).astype(np.float32)
    eighths = np.rint(2 * BLENDS * lesser / np.maximum(lesser + (first >> 4), 1)).astype(np.uint16)
    partner = np.where(eighths, second, first) & 15
    return ((first & 15) * k + partner) * BLENDS + np.maximum(eighths, 1) - 1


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
