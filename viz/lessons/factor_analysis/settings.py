"""What can be set in factor analysis."""

from dataclasses import dataclass
from typing import Annotated

from viz.kit.parameters import Limit, Number, Numbers, Points, Switch, Word, starting

MOST_COLUMNS, MOST_FACTORS = 300, 30


@dataclass(frozen=True)
class Settings:
    factors: Annotated[
        int,
        Number(
            "Factors",
            "How many hidden factors the columns share.",
            tied_to="data set",
            clears=("loadings", "uniquenesses"),
            low=1,
            high=MOST_FACTORS,
            span=(1, 5),
        ),
    ] = 1
    column: Annotated[
        str | None, Word("Column", "The column whose plot and working are shown.", effect="view", tied_to="data set")
    ] = None
    show_pca: Annotated[
        bool, Switch("Show PCA", "With one factor, mark the first principal component's loadings.", effect="view")
    ] = True
    loadings: Annotated[
        list[list[float]] | None,
        starting(Points("Loadings in data units", "The start: a row for each column. It sets the factors.")),
    ] = None
    uniquenesses: Annotated[
        list[float] | None,
        starting(Numbers("Noise ψ", "The noise to start from, as a share of each column's variance.")),
    ] = None
    limit: Limit = None
