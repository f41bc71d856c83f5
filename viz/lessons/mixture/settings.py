"""What can be set of a mixture."""

from dataclasses import dataclass
from typing import Annotated, Literal

from algorithms.mixtures import Kind
from viz.kit.clustering.starts import Init
from viz.kit.data.scaling import Standardise
from viz.kit.data.shown_columns import Across, Up
from viz.kit.parameters import Arrays, Choice, Limit, Number, Numbers, Points, pointing, starting

MOST_COMPONENTS = 12
MODEL_SETTINGS = "means", "covariances", "weights"


@dataclass(frozen=True)
class Settings:
    k: Annotated[
        int,
        Number(
            "Components k",
            "How many Gaussians to mix.",
            clears=MODEL_SETTINGS,
            low=1,
            high=MOST_COMPONENTS,
            span=(1, 8),
        ),
    ] = 2
    covariance: Annotated[
        Kind,
        Choice(
            "Covariance",
            "full allows any ellipse; diagonal, no tilt; spherical, only circles; shared gives them all one ellipse.",
        ),
    ] = "full"
    init: Annotated[
        Init,
        Choice(
            "Start from",
            "The means start on points, chosen as k-means chooses them: at random, or spread out by kmeans++.",
            clears=MODEL_SETTINGS,
        ),
    ] = "kmeans++"
    plots: Annotated[
        Literal["weights", "choosing k"],
        pointing(Choice("Plots", "weights has the mixing weights; choosing k has the BIC of the best fit for each k.")),
    ] = "weights"
    standardise: Standardise = False
    across: Across = None
    up: Up = None
    means: Annotated[
        list[list[float]] | None,
        starting(Points("Means", "The start, in the data's units. It sets k.", clears=("covariances", "weights"))),
    ] = None
    covariances: Annotated[
        list[list[list[float]]] | None,
        starting(Arrays("Covariances", "The start, in the data's units: a matrix for each component.", depth=3)),
    ] = None
    weights: Annotated[
        list[float] | None, starting(Numbers("Weights", "The start. They are scaled to add up to 1."))
    ] = None
    limit: Limit = None
