"""The array work of factor analysis. The model's covariance is WWᵀ + diag(psi), and S has 1s on its diagonal."""

import math

import numpy as np

from algorithms.arrays import Floats
from algorithms.reading import worth_reading

LEAST_NOISE = 1e-6  # at 0 the likelihood can be infinite
_LEVEL = 1e-6


def inv(matrix: Floats) -> Floats:
    return np.asarray(np.linalg.inv(matrix), np.float64)


def modelled(W: Floats, psi: Floats) -> Floats:
    return W @ W.T + np.diag(psi)


def likelihood_terms(S: Floats, W: Floats, psi: Floats) -> tuple[float, float]:
    """ln |Σ| and the trace of Σ⁻¹S."""
    model = modelled(W, psi)
    return float(np.linalg.slogdet(model)[1]), float(np.linalg.solve(model, S).trace())


def log_likelihood(S: Floats, W: Floats, psi: Floats) -> float:
    """The mean over the points."""
    return -(len(S) * math.log(math.tau) + sum(likelihood_terms(S, W, psi))) / 2


def gap(old: tuple[Floats, Floats], W: Floats, psi: Floats) -> float:
    """The most that any loading or noise differs from the old."""
    return float(max(np.abs(W - old[0]).max(), np.abs(psi - old[1]).max()))


@worth_reading
def at_peak(S: Floats, W: Floats, psi: Floats) -> bool:
    """Whether the likelihood is level here, with the factors along the strongest directions.

    EM can also stand still where a noise is near 0, or on a saddle, such as loadings that are all 0.
    """
    inverse = inv(modelled(W, psi))
    slope = inverse @ S @ inverse - inverse
    level = np.allclose(slope.diagonal() / inverse.diagonal(), 0, atol=_LEVEL)
    held = np.linalg.eigvalsh(W.T / psi @ W)
    most = np.linalg.eigvalsh(S / np.sqrt(np.outer(psi, psi)))[-len(held) :] - 1
    return level and np.allclose(held, most.clip(min=0), rtol=10 * _LEVEL, atol=_LEVEL)


@worth_reading
def leap(S: Floats, W: Floats, psi: Floats) -> tuple[Floats, Floats]:
    """Two exact moves, where EM takes many small ones. Neither lowers the likelihood."""
    W = best_loadings(S, W, psi)
    psi = best_noise(S, W, psi)
    return W, psi


@worth_reading
def best_loadings(S: Floats, W: Floats, psi: Floats) -> Floats:
    """For this noise: the top eigenvectors of S, with each column scaled to noise 1."""
    k = W.shape[1]
    spread = np.sqrt(psi)[:, None]
    scaled = S / spread / spread.T
    variances, axes = np.linalg.eigh(scaled)
    shared = (variances[-k:] - 1).clip(min=0)
    best = spread * axes[:, -k:] * np.sqrt(shared)
    # Every rotation fits as well, so take the one nearest to the old loadings.
    return best @ _nearest_rotation(best.T @ W)


@worth_reading
def best_noise(S: Floats, W: Floats, psi: Floats) -> Floats:
    """For these loadings: each column's in turn, with the others held."""
    psi = psi.copy()
    inverse = inv(modelled(W, psi))
    for j in range(len(psi)):
        row = inverse[j].copy()
        change = (row @ S @ row - row[j]) / row[j] ** 2
        change = max(change, LEAST_NOISE - psi[j])
        psi[j] = max(psi[j] + change, LEAST_NOISE)
        # Keep the inverse up to date, by the Sherman–Morrison formula.
        inverse -= np.outer(row, row * change / (1 + change * row[j]))
    return psi


def varimax(W: Floats) -> Floats:
    """The rotation of the loadings in which each factor has a few large ones and the rest are near 0."""
    W = W.copy()
    pairs = [[a, b] for a in range(W.shape[1]) for b in range(a)]
    for _ in range(100):
        largest = 0.0
        for pair in pairs:  # as complex numbers, two factors turn by a multiplication
            z = W[:, pair] @ np.array([1, 1j])
            angle = float(np.angle((z**4).sum() - (z**2).sum() ** 2 / len(z))) / 4
            z *= np.exp(-1j * angle)
            W[:, pair], largest = np.column_stack([z.real, z.imag]), max(largest, abs(angle))
        if largest < 1e-9:
            break
    return W * np.where(W.sum(axis=0) < 0, -1, 1)


def _nearest_rotation(matrix: Floats) -> Floats:
    left, _, right = np.linalg.svd(matrix)
    return left @ right
