"""Basis regression: fit y = w·φ(x), by making Σ(y − w·φ)² + λ(w₁² + w₂² + …) least."""

from collections.abc import Callable, Generator, Iterator
from itertools import count
from typing import NamedTuple

from algorithms.arrays import Floats, Integers
from algorithms.bases import Basis
from algorithms.descent import DescentStart, Gradient, Pick, Residuals, Update
from algorithms.least_squares import back_substitute, penalised, qr_triangle
from algorithms.optimisers import Direction, Memory, Optimiser
from algorithms.outcome import Outcome


class Start(NamedTuple):
    t: int
    w: Floats


class Expand(NamedTuple):
    degree: int


class Solve(NamedTuple):
    R: Floats
    z: Floats
    w: Floats


def exact_fit(
    u: Floats, y: Floats, w: Floats, first: int = 1, *, basis: Basis, degree: int, ridge: float = 0
) -> Generator[Start | Expand | Solve | Residuals, None, Outcome]:
    """The best weights for each degree in turn. u is x, rescaled to lie between −1 and 1."""
    for t in count(first):
        yield Start(t, w)
        d = min(t, degree)
        Phi = basis(u, d)
        yield Expand(d)

        R, z, _ = qr_triangle(Phi, y, ridge)
        w = back_substitute(R, z)
        yield Solve(R, z, w)

        r = y - Phi @ w
        yield Residuals(r)

        if d == degree:
            break
    return Outcome("finished", "")


def basis_descent(
    Phi: Floats, y: Floats, w: Floats, memory: Memory, first: int = 1,
    *, eta: float, ridge: float = 0, optimiser: Optimiser | None = None,
) -> Iterator[DescentStart | Residuals | Gradient | Direction | Update]:  # fmt: skip
    """Gradient descent. Phi has a row φ(x) for each point."""
    for t in count(first):
        yield DescentStart(t, w, memory)
        r = y - Phi @ w
        yield Residuals(r)

        g = -2 * (r @ Phi)
        g += 2 * ridge * penalised(w)
        yield Gradient(g)

        d = g
        if optimiser:
            d, memory = optimiser(g, memory, t)
            yield Direction(d, memory)

        w = w - eta * d
        yield Update(w, eta)


def basis_sgd(
    Phi: Floats, y: Floats, w: Floats, memory: Memory, first: int = 1,
    *, eta: float, pick: Callable[[int], Integers], decay: float = 0, ridge: float = 0,
    optimiser: Optimiser | None = None,
) -> Iterator[DescentStart | Pick | Gradient | Direction | Update]:  # fmt: skip
    """A batch of points an iteration, which bears its share of the ridge penalty."""
    for t in count(first):
        yield DescentStart(t, w, memory)
        i = pick(t)
        r = y[i] - Phi[i] @ w
        yield Pick(i, r)

        share = ridge * len(i) / len(y)
        g = -2 * (r @ Phi[i])
        g += 2 * share * penalised(w)
        yield Gradient(g)

        d = g
        if optimiser:
            d, memory = optimiser(g, memory, t)
            yield Direction(d, memory)

        rate = eta / (1 + decay * (t - 1))
        w = w - rate * d
        yield Update(w, rate)
