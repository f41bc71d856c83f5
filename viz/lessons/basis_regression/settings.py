"""What can be set in a regression on basis functions."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from algorithms.bases import BASES
from algorithms.optimisers import MOMENTUM
from viz.kit.data.holdout import Holdout
from viz.kit.descent.settings import OPTIMISER, RIDGE, BatchSize, Beta, Decay, Eta
from viz.kit.parameters import Choice, Limit, Number, Numbers, RowOrder, starting

MOST_DEGREE = 20


@dataclass(frozen=True)
class Settings:
    degree: Annotated[
        int | None,
        Number(
            "Degree",
            "The highest power, the number of bumps, or the number of frequencies.",
            clears=("w",),
            low=0,
            high=MOST_DEGREE,
            span=(0, MOST_DEGREE),
        ),
    ] = None
    basis: Annotated[
        str,
        Choice("Basis", "Powers, bell-shaped bumps, or sines and cosines.", clears=("w", "eta"), options=tuple(BASES)),
    ] = "polynomial"
    solver: Annotated[
        Literal["exact", "gradient-descent", "sgd"],
        Choice(
            "Solver", "exact solves each degree in turn; the descents step downhill at one degree.", clears=("w", "eta")
        ),
    ] = "exact"
    ridge: Annotated[float, RIDGE] = 0.0
    holdout: Holdout = 0.0
    eta: Eta = None
    optimiser: Annotated[str, replace(OPTIMISER, clears=("eta",))] = "plain"
    beta: Beta = MOMENTUM
    batch_size: BatchSize = 1
    decay: Decay = 0.0
    order: RowOrder = "random"
    w: Annotated[
        list[float] | None, starting(Numbers("Weights w", "The weights to start from, the constant's first."))
    ] = None
    limit: Limit = None
