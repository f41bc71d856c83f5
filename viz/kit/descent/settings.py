"""The settings of a descent, for a lesson's own to list."""

from dataclasses import replace
from typing import Annotated, Protocol

from algorithms.draws import Order
from algorithms.optimisers import OPTIMISERS
from viz.engine.dataset import MAX_ROWS
from viz.kit.parameters import Choice, Number

MOST_BETA = 0.999

OPTIMISER = Choice("Optimiser", "How the gradient is turned into a step.", options=tuple(OPTIMISERS))
OptimiserName = Annotated[str, OPTIMISER]
ETA = Number(
    "Learning rate η",
    "The size of a step. On auto, it follows the data.",
    effect="carry on",
    tied_to="preset data",
    positive=True,
    span=(1e-4, 1),
    log=True,
)
Eta = Annotated[float | None, ETA]
BETA = Number(
    "Momentum β",
    "The share of the optimiser's memory that each step keeps. At 0 it has none; near 1 it is slow to turn.",
    effect="carry on",
    gives_way=True,
    low=0,
    high=MOST_BETA,
    span=(0, 0.99),
)
Beta = Annotated[float, BETA]
BATCH_SIZE = Number(
    "Batch size",
    "The points in each step. Their gradients are added up, so a larger batch takes a longer step.",
    effect="carry on",
    low=1,
    high=MAX_ROWS,
    span=(1, 1000),
    log=True,
)
BatchSize = Annotated[int, BATCH_SIZE]
_MEAN_BATCH_SIZE = replace(
    BATCH_SIZE,
    help="The points in each step; with none set, all of them. Their gradients are averaged, so a larger batch takes "
    "a steadier step, not a longer one.",
)
MeanBatchSize = Annotated[int | None, _MEAN_BATCH_SIZE]
Decay = Annotated[
    float,
    Number(
        "Decay of η", "Iteration t uses the rate η / (1 + decay × (t − 1)).", effect="carry on", low=0, span=(0, 0.2)
    ),
]
RIDGE = Number(
    "Ridge λ",
    "Adds λw² to the error for every weight but the constant's, which keeps the weights small.",
    effect="carry on",
    low=0,
    span=(1e-6, 100),
    log=True,
)


class DescentSettings(Protocol):
    @property
    def eta(self) -> float | None: ...

    @property
    def optimiser(self) -> str: ...

    @property
    def beta(self) -> float: ...

    @property
    def limit(self) -> int | None: ...


class BatchSettings(Protocol):
    @property
    def batch_size(self) -> int | None: ...

    @property
    def order(self) -> Order: ...

    @property
    def decay(self) -> float: ...
