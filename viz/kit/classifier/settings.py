"""The settings of a classifier, for a lesson's own to list."""

from typing import Annotated, Protocol

from viz.kit.parameters import Number, Switch, Word

Positive = Annotated[
    str | None,
    Word("Class 1", "The class whose probability is p. It is set against all the rest.", tied_to="data set"),
]
Ridge = Annotated[
    float,
    Number(
        "Ridge λ",
        "Adds λw²/2 to the loss for every weight but the biases, which keeps the weights small.",
        effect="carry on",
        low=0,
        span=(1e-5, 10),
        log=True,
    ),
]
AutoStandardise = Annotated[
    bool | None,
    Switch(
        "Standardise",
        "Give each column mean 0 and variance 1. Unless you choose, it does so where the raw numbers would crawl.",
        tied_to="data set",
    ),
]


class ClassifierSettings(Protocol):
    """`holdout` is a `Holdout`, and `across` and `up` are an `Across` and an `Up`, all from `viz.kit.data`."""

    @property
    def positive(self) -> str | None: ...

    @property
    def holdout(self) -> float: ...

    @property
    def standardise(self) -> bool | None: ...

    @property
    def across(self) -> str | None: ...

    @property
    def up(self) -> str | None: ...
