"""What can be set on a landscape."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from algorithms.optimisers import MOMENTUM
from viz.kit.descent.settings import ETA, Beta, OptimiserName
from viz.kit.parameters import Choice, Limit, Number, Phrase, Switch, starting
from viz.lessons.landscapes.formula.reading import read
from viz.lessons.landscapes.surfaces import SURFACES, TYPED

_OF_THE_OLD_SURFACE = "x", "y", "eta"


class Formula(Phrase):
    long = True

    def check(self, value: Any) -> str:
        read(str(value))
        return str(value)


@dataclass(frozen=True)
class Settings:
    surface: Annotated[
        str,
        Choice(
            "Surface",
            "A built-in landscape, or one that you type.",
            options=(*SURFACES, TYPED),
            clears=("formula", *_OF_THE_OLD_SURFACE),
            shared=True,
        ),
    ] = "camel"
    formula: Annotated[
        str,
        Formula(
            "f",
            "The height at each x and y, such as x^2 + 3xy + sin(y). Type your own, in place of the surface.",
            clears=_OF_THE_OLD_SURFACE,
            shared=True,
        ),
    ] = ""
    eta: Annotated[float | None, replace(ETA, help="The size of a step. On auto, it suits the surface.")] = None
    optimiser: OptimiserName = "plain"
    beta: Beta = MOMENTUM
    noise: Annotated[
        float,
        Number(
            "Noise σ",
            "The usual size of a random error that is added to each part of the gradient.",
            effect="carry on",
            low=0,
            span=(0, 5),
        ),
    ] = 0.0
    map: Annotated[
        bool, Switch("Map", "Colour each start by the minimum that it reaches with no noise.", effect="view")
    ] = False
    x: Annotated[float | None, starting(Number("Start x", "How far across to start."))] = None
    y: Annotated[float | None, starting(Number("Start y", "How far up the picture to start."))] = None
    reach: Annotated[
        float,
        Number(
            "Reach",
            "A typed formula is drawn, and searched for minima, this far each way from (0, 0).",
            low=1e-6,
            high=1e6,
            shared=True,
        ),
    ] = 4.0
    limit: Limit = None
