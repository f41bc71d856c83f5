"""The whole-array work of a Gaussian mixture. Points are always measured from a mean, so an offset costs no digits."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from algorithms.arrays import Floats
from algorithms.reading import worth_reading

Kind = Literal["full", "diagonal", "spherical", "shared"]

_CELLS_PER_BLOCK = 32_768
_TINY = 1e-300


def blocks(X: Floats) -> Iterator[slice]:
    """Rows enough to stay in the processor's cache."""
    size = max(_CELLS_PER_BLOCK // X.shape[1], 1024)
    return (slice(first, first + size) for first in range(0, len(X), size))


def whitening(covariances: Floats) -> tuple[Floats, Floats]:
    """For each covariance, the matrix that turns its Gaussian into a standard one; and the log of its determinant."""
    spreads = np.sqrt(covariances.diagonal(axis1=1, axis2=2))
    roots = np.linalg.cholesky(covariances / spreads[:, :, None] / spreads[:, None, :])
    log_dets = 2 * np.log(roots.diagonal(axis1=1, axis2=2) * spreads).sum(axis=1)
    return np.linalg.inv(roots) / spreads[:, None, :], log_dets


@worth_reading
def log_gaussians(X: Floats, means: Floats, covariances: Floats) -> Floats:
    """ln N(x | μ, Σ): a row for each point, and a column for each component."""
    whiten, log_dets = whitening(covariances)
    D2 = np.empty((len(means), len(X)))
    for rows in blocks(X):
        for j, mean in enumerate(means):
            z = whiten[j] @ (X[rows] - mean).T
            np.einsum("ai,ai->i", z, z, out=D2[j, rows])
    D2 += log_dets[:, None] + X.shape[1] * np.log(2 * np.pi)
    D2 *= -0.5
    return D2.T


@worth_reading
def bayes_rule(log_joint: Floats) -> tuple[Floats, Floats]:
    """Each row's shares, and the log of its total. Taking off the largest first keeps exp from giving 0 ÷ 0."""
    r, log_totals = np.empty_like(log_joint), np.empty(len(log_joint))
    for rows in blocks(log_joint):
        largest = log_joint[rows].max(axis=1)
        joint = np.exp(log_joint[rows] - largest[:, None])
        total = joint.sum(axis=1)
        r[rows] = joint / total[:, None]
        log_totals[rows] = largest + np.log(total)
    return r, log_totals


@worth_reading
def weighted_means(X: Floats, r: Floats, means: Floats) -> Floats:
    """Σ r x ÷ Σ r, for each column of r. A component with no share of any point keeps its mean."""
    sizes = r.sum(axis=0)
    sums = np.zeros_like(means)
    for rows in blocks(X):
        sums += r[rows].T @ (X[rows] - X[0])
    moved = means.copy()
    for j in np.flatnonzero(sizes > _TINY):
        moved[j] = X[0] + sums[j] / sizes[j]
    return moved


@worth_reading
def weighted_covariances(X: Floats, r: Floats, means: Floats) -> Floats:
    """Σ r (x − μ)(x − μ)ᵀ ÷ Σ r, for each column of r."""
    sums = np.zeros((len(means), X.shape[1], X.shape[1]))
    for rows in blocks(X):
        for j, mean in enumerate(means):
            gaps = X[rows] - mean
            sums[j] += (gaps.T * r[rows, j]) @ gaps
    sizes = np.maximum(r.sum(axis=0), _TINY)
    return symmetric(sums) / sizes[:, None, None]


def symmetric(matrices: Floats) -> Floats:
    return (matrices + matrices.transpose(0, 2, 1)) / 2


@worth_reading
def of_kind(covariances: Floats, weights: Floats, kind: Kind) -> Floats:
    """The likeliest covariances of that kind."""
    k, d, _ = covariances.shape
    if kind == "diagonal":
        return covariances * np.eye(d)
    if kind == "spherical":
        variances = covariances.trace(axis1=1, axis2=2) / d
        return variances[:, None, None] * np.eye(d)
    if kind == "shared":
        shared = (weights[:, None, None] * covariances).sum(axis=0)
        return np.array([shared] * k)
    return covariances


@worth_reading
def no_thinner_than(covariances: Floats, floor: Floats) -> Floats:
    """Widen a Gaussian in any direction in which it is thinner than `floor`, a standard deviation for each column."""
    unit = np.outer(floor, floor)
    variances, axes = np.linalg.eigh(covariances / unit)
    if variances.min() >= 1:
        return covariances
    lacking = np.maximum(1 - variances, 0)
    extra = (axes * lacking[:, None]) @ axes.transpose(0, 2, 1)
    return covariances + symmetric(extra) * unit


def thin_directions(covariances: Floats, floor: Floats) -> Floats:
    """For each Gaussian, the number of directions in which it is down to the floor."""
    return (np.linalg.eigvalsh(covariances / np.outer(floor, floor)) < 1.01).sum(axis=1)


def free_numbers(k: int, d: int, kind: Kind) -> int:
    """How many numbers a mixture has to fit."""
    triangle = d * (d + 1) // 2
    in_covariances = {"full": k * triangle, "diagonal": k * d, "spherical": k, "shared": triangle}[kind]
    return k - 1 + k * d + in_covariances


def bic(log_likelihood: float, n: int, numbers: int) -> float:
    return float(numbers * np.log(n) - 2 * log_likelihood)
