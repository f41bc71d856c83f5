"""What can be set in multiple regression."""

from dataclasses import dataclass, replace
from typing import Annotated

from viz.kit.data.holdout import Holdout
from viz.kit.descent.settings import BATCH_SIZE, BETA, OPTIMISER, RIDGE, Decay, Eta
from viz.kit.parameters import Limit, Number, Numbers, RowOrder, Switch, starting


@dataclass(frozen=True)
class Settings:
    eta: Eta = None
    ridge: Annotated[float, replace(RIDGE, span=(1e-3, 1000))] = 0.0
    holdout: Holdout = 0.0
    standardise: Annotated[
        bool | None,
        Switch(
            "Standardise",
            "Descend on columns with mean 0 and variance 1. On auto, it does so where descent would crawl.",
            tied_to="data set",
        ),
    ] = None
    optimiser: Annotated[str | None, replace(OPTIMISER, clears=("eta", "beta"), tied_to="preset data")] = None
    beta: Annotated[float | None, BETA] = None
    batch_size: Annotated[int | None, BATCH_SIZE] = None
    order: RowOrder = "shuffle"
    decay: Decay = 0.0
    w: Annotated[
        list[float] | None,
        starting(Numbers("Weights w", "The weights to start from, one for each input, in the data's units.")),
    ] = None
    b: Annotated[float | None, starting(Number("Bias b", "The bias to start from, in the data's units."))] = None
    limit: Limit = None
