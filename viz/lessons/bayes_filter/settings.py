"""What can be set in the Bayes filter."""

from dataclasses import dataclass
from typing import Annotated

from algorithms.robot import HEADINGS, WANDER
from viz.kit.parameters import Choice, Limit, Number, Numbers, Words
from viz.lessons.bayes_filter.maps import LONGEST_SIDE

_ON_THE_MAP = ("world", "robot", "prior", "readings")


@dataclass(frozen=True)
class Settings:
    p_correct: Annotated[
        float,
        Number(
            "Sensor is right",
            "The chance of a true reading. The wrong ones share the rest equally.",
            effect="carry on",
            low=0,
            high=1,
            span=(0.5, 1),
        ),
    ] = 0.9
    slip: Annotated[
        float,
        Number(
            "Wheels slip",
            "The chance of going a cell too few or too many. It sets motion.",
            effect="carry on",
            clears=("motion",),
            low=0,
            high=1,
            span=(0, 0.6),
        ),
    ] = 0.1
    heading: Annotated[
        str,
        Choice(
            "Heading",
            "Which way the robot drives. wander turns now and then; still stays put.",
            effect="carry on",
            options=(*HEADINGS, WANDER),
        ),
    ] = "right"
    columns: Annotated[
        int,
        Number(
            "Cells across", "The width of a made-up world.", clears=_ON_THE_MAP, low=1, high=LONGEST_SIDE, span=(2, 40)
        ),
    ] = 16
    rows: Annotated[
        int,
        Number(
            "Rows",
            "1 is a corridor, and more make a 2-D map.",
            clears=_ON_THE_MAP,
            low=1,
            high=LONGEST_SIDE,
            span=(1, 30),
        ),
    ] = 1
    world: Annotated[
        list[str] | None, Words("World", "Each cell's name, row by row.", effect="carry on", clears=("robot", "prior"))
    ] = None
    readings: Annotated[
        list[str] | None, Words("Readings", "What the sensor reported, in order, in place of a simulated robot.")
    ] = None
    motion: Annotated[
        list[float] | None, Numbers("Motion", "The chances of moving 0, 1, 2… cells.", effect="carry on")
    ] = None
    prior: Annotated[
        list[float] | None, Numbers("First belief", "A probability for each cell. Unless set, they are equal.")
    ] = None
    robot: Annotated[
        int | None, Number("Robot's cell", "Where it really starts, counted from 1.", effect="move", low=1)
    ] = None
    limit: Limit = None
