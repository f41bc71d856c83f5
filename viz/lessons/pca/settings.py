"""What can be set in principal component analysis."""

from dataclasses import dataclass
from typing import Annotated

from viz.kit.data.scaling import Standardise
from viz.kit.data.shown_columns import Across, Up
from viz.kit.parameters import Limit, Number, Numbers, starting

MOST_COLUMNS = 1000


@dataclass(frozen=True)
class Settings:
    components: Annotated[
        int | None,
        Number(
            "Components",
            "How many to find. Unless you choose, it finds them all.",
            tied_to="data set",
            low=1,
            high=MOST_COLUMNS,
            span=(1, 6),
        ),
    ] = None
    standardise: Standardise = False
    across: Across = None
    up: Up = None
    direction: Annotated[
        list[float] | None, starting(Numbers("Direction v", "Where the search for component 1 starts."))
    ] = None
    limit: Limit = None
