"""What a lesson tells its Descent about the loss that it descends on."""

from collections.abc import Callable
from typing import NamedTuple

from algorithms.arrays import Floats
from viz.engine.records import Record


class Curvature(NamedTuple):
    """Eigenvalues of half the loss's second derivative. For a sum of squares, that is XᵀX."""

    steepest: float
    flattest: float
    steepest_row: float  # the most that one row's term has
    mean_row: float  # and the mean of that over the rows


class Optimum(NamedTuple):
    loss: float  # with any penalty
    excess: Callable[[Floats], float]  # how far these weights are above it, with no digits lost in subtracting
    tolerance: float  # an excess that counts as none


class Objective(Record, kw_only=True):
    """Its functions must not refer to the lesson, or a large data set would wait for the garbage collector."""

    model: str  # what the weights make, such as "line"
    symbol: str = "E"  # what is being made least
    loss: Callable[[Floats], float]  # as the lesson reports it, which may leave a penalty out
    slope: Callable[[Floats], Floats] | None = None  # the gradient over all the rows, if that need not read them
    first: Floats  # the weights to start from
    usual_loss: float  # of a model that has learnt nothing
    distance: float  # about how far the weights have to go
    rows: int = 1
    mean: bool = False  # a batch's loss is the mean over its rows, and not their sum. It then has no `curvature`
    names: tuple[str, ...] = ()  # of the weights, unless they are w₀, w₁ and so on
    units: str = ""  # words to follow a weight or a gradient, if those are not in the data's units
    curvature: Curvature | None = None
    optimum: Optimum | None = None

    @property
    def letter(self) -> str:
        """The name of `loss`, with no word of a penalty."""
        return self.symbol.partition(" plus ")[0]

    @property
    def tolerance(self) -> float:
        return self.optimum.tolerance if self.optimum else 0.0

    @property
    def fits_exactly(self) -> bool:
        """If so, no row pulls at the optimum, and batches make no noise there."""
        return self.optimum is not None and self.optimum.loss <= self.optimum.tolerance

    def excess(self, weights: Floats) -> float:
        """With no known optimum, the whole loss."""
        return self.optimum.excess(weights) if self.optimum else self.loss(weights)
