"""Responsibilities, as the plots show them: a blend of two components' colours for each point."""

import numpy as np

from algorithms.arrays import Floats, Integers

BLENDS = 4  # between two components: the second has an eighth, a quarter, three eighths or a half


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
