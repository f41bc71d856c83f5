"""What can be set in cross-validation."""

from dataclasses import dataclass
from typing import Annotated, Literal

from viz.kit.parameters import Choice, Number, Switch

MOST_DEGREE = 15
MOST_FOLDS = 1000


@dataclass(frozen=True)
class Settings:
    degree: Annotated[
        int | None,
        Number(
            "Highest degree",
            "Each degree is tried, from 0 up to this.",
            tied_to="preset data",
            low=0,
            high=MOST_DEGREE,
            span=(0, MOST_DEGREE),
        ),
    ] = None
    folds: Annotated[
        int | None,
        Number(
            "Folds k",
            "How many groups the points are dealt into. A fold for each point is leave-one-out.",
            tied_to="preset data",
            low=2,
            high=MOST_FOLDS,
            span=(2, 20),
        ),
    ] = None
    shuffle: Annotated[
        bool, Switch("Shuffle", "Deal the points into folds at random. If off, each fold is a block of rows, in order.")
    ] = True
    holdout: Annotated[
        float,
        Number(
            "Test set",
            "The share of the points that is locked away, and scored only once, at the end.",
            low=0,
            high=0.9,
            span=(0, 0.9),
        ),
    ] = 0.0
    method: Annotated[
        Literal["folds", "bias-variance"],
        Choice(
            "Method",
            "folds cross-validates the data; bias-variance fits fresh samples from the curve behind made-up data.",
            tied_to="preset data",
        ),
    ] = "folds"
    samples: Annotated[
        int, Number("Samples", "How many fresh samples each degree is fitted to.", low=2, high=100, span=(2, 100))
    ] = 20
    show_table: Annotated[bool, Switch("Table of scores", "Show the folds and their scores.", effect="view")] = True
