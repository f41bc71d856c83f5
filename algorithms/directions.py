"""The array work of power iteration."""

import math

import numpy as np

from algorithms.arrays import Floats
from algorithms.draws import stream
from algorithms.reading import worth_reading

PATIENCE = 30  # plain multiplications for each component, before the run accelerates
_MOST_SQUARINGS = 64
_WIDE = 150  # columns, from which squaring S takes longer than many products with a vector
_TIE = 1e-10  # variances closer than this share are equal
_ROUNDING = 2e-14  # as a share of a variance


def length(v: Floats) -> float:
    """Safe from overflow, as a sum of squares is not."""
    return math.hypot(*v.tolist())


@worth_reading
def unit(u: Floats, found: Floats, otherwise: Floats) -> Floats:
    """u at length 1, kept at right angles to the rows of `found`; or `otherwise`, if nothing is left of it."""
    for _ in range(2):  # the second pass removes what the first one's rounding left
        u = u - (found @ u) @ found
    size = length(u)
    return u / size if size else otherwise


def random_direction(found: Floats, t: int = 0, *, seed: int) -> Floats:
    """At right angles to the rows of `found`."""
    drawn = stream(seed, len(found), t).standard_normal((found.shape[1],))
    return unit(drawn, found, drawn)


def squarings(tries: int) -> int:
    """None at first. Then enough for S¹⁶, S²⁵⁶, S⁶⁵⁵³⁶ and so on, which tell close variances apart."""
    return 0 if tries <= PATIENCE else min(2 << min(tries - PATIENCE, 6), _MOST_SQUARINGS)


@worth_reading
def hurried_product(S: Floats, v: Floats, tries: int) -> Floats:
    """A high power of S times v, scaled down."""
    if len(S) < _WIDE:
        return hurried(S, tries) @ v
    # The same direction, sooner.
    return _by_lanczos(S, v, tries)


def _by_lanczos(S: Floats, v: Floats, tries: int) -> Floats:
    """The product lies almost wholly in the span of v, Sv, S²v and a few more, where S is a small matrix."""
    most = len(S) // 2
    basis, small, last = np.empty((most + 1, len(S))), np.zeros((most, most)), np.zeros(len(S))
    basis[0], trace = v, S.trace() or 1.0
    for size in range(1, most + 1):
        span = basis[:size]
        u = S @ span[-1] / trace
        small[size - 1, :size] = small[:size, size - 1] = span @ u
        for _ in range(2):
            u -= (span @ u) @ span
        exhausted = length(u) <= 1e-15 * small.max()
        if exhausted or size % 12 == 0:
            product = hurried(small[:size, :size], tries)[0] @ span
            direction = product / (length(product) or 1.0)
            if exhausted or length(direction - last) < 1e-11:
                return product
            last = direction
        basis[size] = u / length(u)
    return hurried(S, tries) @ v


@worth_reading
def hurried(S: Floats, tries: int) -> Floats:
    """A high power of S, by squaring."""
    if not S.any():
        return S
    for _ in range(squarings(tries)):
        S = S / S.trace()  # keep in range
        S = S @ S
        if S.trace() > 1 - 1e-14:
            break  # one direction is left
    return S


def beaten(S: Floats, variance: float) -> bool:
    """Whether some direction has more variance than this. If none has, variance × I − S is positive definite."""
    if not S.any():
        return False
    try:
        np.linalg.cholesky((variance * (1 + _TIE) * np.eye(len(S)) - S) / S.trace())
    except np.linalg.LinAlgError:
        return True
    return False


@worth_reading
def deflate(S: Floats, found: Floats, variances: Floats) -> Floats:
    """S − λvvᵀ for the newest component, worked as a projection so that small variances keep their digits."""
    S = without(S, found[-1:])
    return _cleared_of_rounding(S, found, variances)


@worth_reading
def without(S: Floats, axes: Floats) -> Floats:
    """The covariance of what is left of the points, when their parts along the axes are taken off."""
    S = S - axes.T @ (axes @ S)
    S = S - (S @ axes.T) @ axes
    return (S + S.T) / 2


def _cleared_of_rounding(S: Floats, found: Floats, variances: Floats) -> Floats:
    S = without(S, found)
    # Where only rounding is left of a column, it would be taken for a component.
    eye, spreads = np.eye(len(S)), np.sqrt(variances @ found**2)
    reaching = (np.abs(eye - found.T @ found) + 1e-8 * eye) @ spreads  # the spread whose rounding each column gets
    spent = S.diagonal() <= _ROUNDING * len(S) * reaching**2
    S[spent] = S[:, spent] = 0
    return without(S, found)
