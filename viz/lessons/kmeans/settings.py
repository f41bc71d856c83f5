"""What can be set in k-means."""

from dataclasses import dataclass
from typing import Annotated, Literal

from algorithms.clusters import MOST_CENTRES
from viz.kit.clustering.starts import Init
from viz.kit.data.scaling import Standardise
from viz.kit.data.shown_columns import Across, Up
from viz.kit.parameters import Choice, Limit, Number, Points, starting


@dataclass(frozen=True)
class Settings:
    k: Annotated[
        int,
        Number("Clusters k", "How many centres to use.", clears=("centres",), low=1, high=MOST_CENTRES, span=(1, 12)),
    ] = 3
    init: Annotated[
        Init,
        Choice(
            "Start from",
            "random takes k different points; kmeans++ takes them one by one, spread out.",
            clears=("centres",),
        ),
    ] = "random"
    standardise: Standardise = False
    across: Across = None
    up: Up = None
    colour: Annotated[
        Literal["cluster", "class"],
        Choice(
            "Colour by",
            "cluster shows what k-means has found; class shows the table's own labels, which it never sees.",
            effect="view",
            tied_to="data set",
        ),
    ] = "cluster"
    centres: Annotated[
        list[list[float]] | None, starting(Points("Centres", "The start, in the data's units. It sets k."))
    ] = None
    limit: Limit = None
