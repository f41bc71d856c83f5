"""What can be set in the perceptron."""

from dataclasses import dataclass
from typing import Annotated, Literal

from viz.kit.parameters import Choice, Limit, Number, Numbers, RowOrder, Switch, Word, starting


@dataclass(frozen=True)
class Settings:
    eta: Annotated[
        float,
        Number(
            "Learning rate η",
            "The size of an update: a mistake adds ηyx to w.",
            effect="carry on",
            positive=True,
            span=(1e-3, 10),
            log=True,
        ),
    ] = 0.1
    rule: Annotated[
        Literal["online", "pocket", "batch"],
        Choice(
            "Rule",
            "online updates at each mistake; pocket also keeps its best line; batch uses all the mistakes at once.",
        ),
    ] = "online"
    order: RowOrder = "random"
    start: Annotated[
        Literal["point", "zero"],
        Choice(
            "Start from",
            "point starts with weights that get one random point right: w = yx and b = y. zero starts with all at 0.",
            clears=("w", "b"),
        ),
    ] = "point"
    positive: Annotated[str | None, Word("Class +1", "The class to set against the rest.", tied_to="data set")] = None
    standardise: Annotated[
        bool | None,
        Switch(
            "Standardise",
            "Give each column mean 0 and variance 1. On auto, it does so where the raw numbers would crawl.",
            tied_to="data set",
        ),
    ] = None
    w: Annotated[
        list[float] | None, starting(Numbers("Weights w", "The weights to start from, in the data's units."))
    ] = None
    b: Annotated[float | None, starting(Number("Bias b", "The bias to start from, in the data's units."))] = None
    limit: Limit = None
