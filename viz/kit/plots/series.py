"""A measure over time. A scene only asks for one, since compared runs share it."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from viz.canvas.plot import Plot


@dataclass(frozen=True)
class Series:
    column: str
    title: str
    _: KW_ONLY
    symbol: str  # names the value in the plot's corner
    key: str = ""  # in the plot's key, in place of the column
    best: tuple[float, str] | None = None  # the best possible value, and what to call it
    also: tuple[str, str] | None = None  # a second measure, drawn in green, and what to call it
    held_out: str = ""  # the same measure on held-out points, drawn beside it if the run has any
    stands_for: str = ""  # a measure that it replaces, for compared runs too
    share: bool = False  # it runs from 0 to 1, and is read as a percentage
    standardised: bool = False  # if so, the value axis says that it is in such units
    log: bool = False
    whole: bool = False
    from_zero: bool = True


Scene = Sequence[Plot | Series]  # the same plots at every step
