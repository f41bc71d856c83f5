"""Means and covariances that keep their digits far from the origin, and a fixed sign for a direction."""

import numpy as np

from algorithms.arrays import Floats

_CELLS_PER_CHUNK = 1 << 18


def column_means(X: Floats) -> Floats:
    """Measured from the first row, so that a constant column's mean is exact."""
    return X[0] + np.array([(column - column[0]).mean() for column in X.T])


def covariance(X: Floats, mean: Floats) -> Floats:
    """It divides by n, and never holds a centred copy of the whole of X."""
    n, d = X.shape
    products, sums, rows = np.zeros((d, d)), np.zeros(d), max(_CELLS_PER_CHUNK // d, 1)
    for first in range(0, n, rows):
        centred = X[first : first + rows] - mean
        products += centred.T @ centred
        sums += centred.sum(axis=0)
    # The sums are zero but for the rounding of the mean, which this takes back out.
    return products / n - np.outer(sums / n, sums / n)


def signed(v: Floats) -> Floats:
    """v or −v, whichever has its largest entry positive. Of entries that all but tie, the first counts."""
    sizes = np.abs(v)
    return v if v[np.argmax(sizes >= sizes.max() * (1 - 1e-6))] >= 0 else 0.0 - v


def principal_axes(S: Floats) -> tuple[Floats, Floats]:
    """The eigenvalues of a covariance from greatest to least, and a row for each eigenvector."""
    variances, axes = np.linalg.eigh(S)
    return variances[::-1].clip(min=0), np.array([signed(axis) for axis in axes.T[::-1]])
