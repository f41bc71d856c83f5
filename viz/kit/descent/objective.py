"""What a lesson tells its Descent about the loss that it descends on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from algorithms.arrays import Floats


class Curvature(NamedTuple):
    """Eigenvalues of half the loss's second derivative. For a sum of squares, that is XᵀX."""

    steepest: float
    flattest: float
    steepest_row: float  # the most that one row's term has


class Optimum(NamedTuple):
    loss: float  # as the lesson reports it
    excess: Callable[[Floats], float]  # how far these weights are above it, with no digits lost in subtracting
    tolerance: float  # an excess that counts as none


@dataclass(frozen=True, kw_only=True)
class Objective:
    """Its functions must not refer to the lesson, or a large data set would wait for the garbage collector."""

    model: str  # what the weights make, such as "line"
    loss: Callable[[Floats], float]  # as the lesson reports it
    usual_loss: float  # of a model that has learnt nothing
    distance: float  # about how far the weights have to go
    rows: int = 1
    names: tuple[str, ...] = ()  # of the weights, unless they are w₀, w₁ and so on
    units: str = ""  # words to follow a weight or a gradient, if those are not in the data's units
    curvature: Curvature | None = None
    optimum: Optimum | None = None
