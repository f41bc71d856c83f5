"""Least squares by QR. Forming ΦᵀΦ would square the problem's condition number, and lose twice the digits.

The first column of Φ is the constant, whose weight ridge leaves alone.
"""

from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats

_ROWS_PER_BLOCK = 256  # larger blocks wake BLAS's threads, which on a busy machine is many times slower
_BLOCKS_AT_ONCE = 32
_LOST_IN_ROUNDING = 1e-13


class Triangle(NamedTuple):
    """Any number of rows, boiled down: Σ(y − Φw)² = |z − Rw|² + rest, where R is upper triangular."""

    R: Floats
    z: Floats
    rest: float

    def error(self, w: Floats) -> float:
        """Σ(y − Φw)². What is only rounding counts as 0."""
        gap, rounding = self.z - self.R @ w, 2e-15 * (np.abs(self.R) @ np.abs(w))
        error = float(gap @ gap + self.rest)
        return 0.0 if error < rounding @ rounding else error

    def with_ridge(self, ridge: float) -> "Triangle":
        """The penalty λwⱼ² is the squared residual of one more row, with √λ in column j and y = 0."""
        if not ridge:
            return self
        rows = np.sqrt(ridge) * np.eye(len(self.z))[1:]
        both = qr_triangle(np.vstack([self.R, rows]), np.append(self.z, np.zeros(len(rows))))
        return both._replace(rest=both.rest + self.rest)


def qr_triangle(Phi: Floats, y: Floats, ridge: float = 0) -> Triangle:
    """R and z = Qᵀy, where Φ = QR. Q itself is never formed."""
    size = Phi.shape[1]
    top = np.zeros((size + 1, size + 1))
    at_once = _ROWS_PER_BLOCK * (_BLOCKS_AT_ONCE if size < _ROWS_PER_BLOCK // 4 else 1)
    for first in range(0, len(y), at_once):
        rows = np.column_stack([Phi[first : first + at_once], y[first : first + at_once]])
        while len(rows) > _ROWS_PER_BLOCK:
            rows = _blocks_as_triangles(rows)
        top = np.asarray(np.linalg.qr(np.vstack([rows, top]), mode="r"))
    top *= np.where(top.diagonal() < 0, -1, 1)[:, None]
    return Triangle(top[:size, :size], top[:size, size], float(top[size, size] ** 2)).with_ridge(ridge)


def _blocks_as_triangles(rows: Floats) -> Floats:
    """Fewer rows that give every w the same error. One call does all of the whole blocks."""
    whole, width = len(rows) - len(rows) % _ROWS_PER_BLOCK, rows.shape[1]
    triangles = np.asarray(np.linalg.qr(rows[:whole].reshape(-1, _ROWS_PER_BLOCK, width), mode="r"))
    return np.vstack([triangles.reshape(-1, width), rows[whole:]])


def rank(R: Floats) -> int:
    """How many weights the data can fix."""
    sizes = np.linalg.svd(R[1:, 1:], compute_uv=False)
    return 1 + int(np.count_nonzero(sizes > _LOST_IN_ROUNDING * R[0, 0]))


def back_substitute(R: Floats, z: Floats) -> Floats:
    """The w with Rw = z. If many fit equally well, the one that a vanishing ridge would choose."""
    fixed = rank(R)
    if fixed == len(z):
        return np.linalg.solve(R, z).astype(float)
    left, sizes, right = np.linalg.svd(R[1:, 1:])
    others = ((z[1:] @ left)[: fixed - 1] / sizes[: fixed - 1]) @ right[: fixed - 1]
    return np.append((z[0] - R[0, 1:] @ others) / R[0, 0], others)


def penalised(w: Floats) -> Floats:
    """The weights that ridge pulls towards 0, with 0 in place of the constant's."""
    pulled = w.copy()
    pulled[0] = 0
    return pulled
