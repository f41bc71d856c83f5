"""The least possible loss, by Newton's method, or the discovery that there is none. A descent is judged by it."""

from typing import Literal, NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.logistic import softmax, softmax_cross_entropy
from viz.engine.errors import check_in

# "whole": some weights get every point right. "part": some make a few points surer, and none less sure.
Separation = Literal["none", "part", "whole"]

_MOST_WEIGHTS, _MOST_WORK = 400, 2e9  # and rows × weights², for one Newton step
_MOST_STEPS = 80
_CHUNK = 2048  # rows that stay in the processor's cache
_SETTLED, _ROUNDING = 1e-11, 1e-15  # what one more step would take off the loss
_TIE = 1e-7  # a change of margin this small beside the largest is none


class Bottom(NamedTuple):
    loss: float  # with the penalty. If the classes separate, it is approached but never reached
    separation: Separation


def margins(z: Floats, classes: Integers) -> Floats:
    """How far each point's own class's score is above the best other's."""
    if z.ndim == 1:
        return np.where(classes, z, -z)
    own = classes[:, None] == np.arange(z.shape[1])
    return z[own] - np.where(own, -np.inf, z).max(axis=1)


def bottom_of(X: Floats, classes: Integers, k: int, ridge: float) -> Bottom | None:
    """None if the problem is too large, or too ill-conditioned, to tell."""
    size = (X.shape[1] + 1) * (1 if k == 2 else k)
    if size > _MOST_WEIGHTS or len(X) * size**2 > _MOST_WORK:
        return None
    newton = _Newton(X, classes, k, ridge)
    W = np.zeros((k, newton.A.shape[1]))
    loss = newton.loss(W)
    for _ in range(_MOST_STEPS):
        check_in()
        z = newton.scores(W)
        if not ridge and loss < np.log(2) and _gets_all_right(z, classes):
            return Bottom(0.0, "whole")
        step, gain = newton.step(W, softmax(z))
        if gain < _SETTLED:
            moved = newton.scores(step)
            if ridge or np.ptp(moved, axis=1).max() < 0.1:
                return Bottom(min(loss, newton.loss(W + step)), "none")
            if margins(moved, classes).min() >= -_TIE * np.abs(moved).max():  # it would take such steps for ever
                return Bottom(loss, "part")
        while not (lower := newton.loss(W + step)) <= loss and gain > _ROUNDING:
            step, gain = step / 2, gain / 2
        if not gain > _ROUNDING:
            return None
        W, loss = W + step, lower
    return None


def _gets_all_right(z: Floats, classes: Integers) -> bool:
    """The first few rows can usually say no."""
    if margins(z[:_CHUNK], classes[:_CHUNK]).min() <= 0:
        return False
    return bool(margins(z, classes).min() > _TIE * np.abs(z).max())


class _Newton:
    """On well-scaled columns and a constant, with a row of W for each class. Two classes keep the first row at 0."""

    def __init__(self, X: Floats, classes: Integers, k: int, ridge: float) -> None:
        centred = X - X.mean(axis=0)
        spreads = centred.std(axis=0)
        varies, spreads = spreads > 0, spreads[spreads > 0]
        columns = centred.T if varies.all() else centred.T[varies]
        columns /= spreads[:, None]
        penalties = ridge / spreads**2
        if not ridge:  # any columns that span the same space will do, so take uncorrelated ones
            variances, axes = np.linalg.eigh(columns @ columns.T / len(X))
            columns = (axes[:, variances > 1e-12] / np.sqrt(variances[variances > 1e-12])).T @ columns
            penalties = np.zeros(len(columns))
        self.A = np.vstack([columns, np.ones(len(X))]).T
        self._y = (classes == np.arange(k)[:, None]).T.astype(float)
        self._penalties = np.append(penalties, 0.0)
        # Adding the same to every class's weights changes no probability, so one class's can stay at 0.
        self._first = 0 if ridge and k > 2 else 1

    def scores(self, W: Floats) -> Floats:
        z = np.zeros((len(W), len(self.A)))
        np.matmul(W[self._first :], self.A.T, out=z[self._first :])
        return z.T

    def loss(self, W: Floats) -> float:
        return float(softmax_cross_entropy(self.scores(W), self._y).mean() + (W**2 @ self._penalties).sum() / 2)

    def step(self, W: Floats, p: Floats) -> tuple[Floats, float]:
        """And about how much it would take off the loss."""
        A, free = self.A, range(self._first, len(W))
        gradient = ((p - self._y).T[self._first :] @ A / len(A) + self._penalties * W[self._first :]).ravel()
        upper = {(i, j): self._block(p[:, i], p[:, j], i == j) for i in free for j in free if i <= j}
        blocks = [[upper[min(i, j), max(i, j)] for j in free] for i in free]
        hessian = np.block(blocks) + np.diag(np.tile(self._penalties, len(free)))
        if not self._first:  # the biases have no penalty to hold them
            hessian[-1, -1] += 1
        scale = 1 / np.sqrt(np.maximum(hessian.diagonal(), 1e-30))
        solved = scale * np.linalg.lstsq(hessian * scale * scale[:, None], scale * gradient, rcond=1e-15)[0]
        step = np.zeros_like(W)
        step[self._first :] = -solved.reshape(len(free), -1)
        return step, float(gradient @ solved) / 2

    def _block(self, p: Floats, q: Floats, same_class: bool) -> Floats:
        """The Hessian's, for classes with these probabilities. A matrix times its own transpose is half the work."""
        roots = np.sqrt(p * (1 - q) if same_class else p * q)
        total = np.zeros((self.A.shape[1],) * 2)
        for first in range(0, len(roots), _CHUNK):
            weighted = self.A[first : first + _CHUNK].T * roots[first : first + _CHUNK]
            total += weighted @ weighted.T
        return (total if same_class else -total) / len(roots)
