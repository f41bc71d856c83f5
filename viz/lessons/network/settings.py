"""What can be set in the network lesson."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from algorithms.optimisers import MOMENTUM
from viz.kit.classifier.settings import AutoStandardise, Positive, Ridge
from viz.kit.data.holdout import Holdout
from viz.kit.data.shown_columns import Across, Up
from viz.kit.descent.settings import BATCH_SIZE, Beta, Decay, Eta, OptimiserName
from viz.kit.parameters import Arrays, Choice, Counts, Limit, Number, RowOrder, pointing, starting

MOST_LAYERS, MOST_UNITS, MOST_WEIGHTS = 8, 64, 20_000
_BY_HAND = ("weights", "biases")

FourthPlot = Literal["auto", "last layer", "blame", "accuracy", "confusion"]


@dataclass(frozen=True)
class Settings:
    hidden: Annotated[
        tuple[int, ...] | list[int],
        Counts(
            "Hidden units",
            "The units of each hidden layer, such as 4, 2. With 0 there is no hidden layer.",
            clears=(*_BY_HAND, "follow"),
            longest=MOST_LAYERS,
            high=MOST_UNITS,
        ),
    ] = (6,)
    activation: Annotated[
        Literal["tanh", "relu", "sigmoid"], Choice("Activation", "The curve with which a hidden unit bends its sum.")
    ] = "tanh"
    eta: Eta = None
    batch_size: Annotated[
        int,
        replace(
            BATCH_SIZE,
            help="The points in each step. Their gradients are averaged, so a larger batch takes a steadier step.",
        ),
    ] = 10
    fourth_plot: Annotated[
        FourthPlot,
        pointing(
            Choice(
                "Fourth plot",
                "auto shows the last hidden layer if it has two units, the blame in each layer of a deep network, "
                "or else the confusion matrix.",
            )
        ),
    ] = "auto"
    holdout: Holdout = 0.0
    ridge: Ridge = 0.0
    optimiser: OptimiserName = "plain"
    beta: Beta = MOMENTUM
    order: RowOrder = "shuffle"
    decay: Decay = 0.0
    spread: Annotated[
        float,
        Number(
            "First weights' size",
            "Multiplies the random first weights. At 0, they are all 0.",
            clears=_BY_HAND,
            low=0,
            high=1000,
            span=(0, 5),
        ),
    ] = 1.0
    attempt: Annotated[
        int,
        Number(
            "Attempt",
            "Each attempt has other random first weights, and the same batches and held-out points.",
            clears=_BY_HAND,
            low=1,
            high=1e6,
        ),
    ] = 1
    standardise: AutoStandardise = None
    positive: Positive = None
    across: Across = None
    up: Up = None
    follow: Annotated[
        tuple[int, ...] | list[int],
        pointing(
            Counts(
                "Follow",
                "Whose working to show: a layer and a unit, such as 1, 3. For a weight into that unit, add the unit "
                "that it comes from. The inputs are layer 0.",
                tied_to="data set",
                longest=3,
                low=0,
            )
        ),
    ] = ()
    weights: Annotated[
        list[list[list[float]]] | None,
        starting(
            Arrays(
                "Weights",
                "The start, in the data's units: a matrix for each layer, with a row for each input and a column "
                "for each unit.",
                depth=3,
            )
        ),
    ] = None
    biases: Annotated[
        list[list[float]] | None,
        starting(Arrays("Biases", "The start, in the data's units: a list for each layer.", depth=2)),
    ] = None
    limit: Limit = None
