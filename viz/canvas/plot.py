"""A plot as a scene describes it: axes and a list of marks. It is made afresh for every frame."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, replace
from string import digits
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import numpy as np
from PyQt6.QtGui import QPainter

from algorithms.arrays import Floats
from viz.canvas.spoilers import Spoiler
from viz.canvas.style import MODEL
from viz.engine.records import Record

if TYPE_CHECKING:
    from viz.canvas.paint.view import View

# What a gesture does to the run: parameter names with new values, "data" or "pick".
Changes = Mapping[str, Any]
Place = Sequence[float] | Floats


class Key(NamedTuple):
    """An entry in a legend."""

    text: str
    ink: str
    symbol: str = "line"  # "line", "dashed", "dotted", "arrow", "ring" or a marker's shape
    brief: str = ""  # in place of the text, if the legend is too long
    run: int | None = None  # the compared run that it names
    alpha: float = 1.0


class Mark(Record, kw_only=True):
    ink: str = MODEL
    alpha: float = 1.0
    key: str = ""  # marks with the same key in successive frames are one thing, and ease to its new place
    label: str = ""  # its entry in the legend
    shows: str = ""  # the name by which a guide's card or a term lights it, such as "residuals"
    rank: int = 0  # the legend lists low ranks first, and equal ones from back to front
    hidden: bool = False  # not drawn at this step. The legend keeps room for its entry, so that the axes hold still
    fleeting: bool = False  # not drawn while steps go by too fast to read, when it would only flicker
    gives_away: Spoiler | None = None
    stand_in: "Mark | None" = None  # drawn in its place while what it gives away is hidden
    run: int | None = None  # the compared run that it belongs to

    moving: ClassVar[tuple[str, ...]] = ()  # the fields that ease

    def paint(self, painter: QPainter, view: "View") -> None:
        raise NotImplementedError

    def strokes(self, view: "View") -> Floats:
        """Where a click finds it: rows of (x1, y1, x2, y2), in pixels."""
        return np.empty((0, 4))

    def symbol(self) -> str:
        """How the legend shows it."""
        return "line"

    def legend(self) -> list[Key]:
        return [Key(self.label, self.ink, self.symbol())] if self.label else []

    def eased_from(self, earlier: "Mark", share: float) -> Self:
        if type(earlier) is not type(self):
            return self
        pairs = {name: (np.asarray(getattr(earlier, name)), np.asarray(getattr(self, name))) for name in self.moving}
        if any(old.shape != new.shape for old, new in pairs.values()):
            return self
        if any(np.isinf(pair).any() for pair in pairs.values()):  # nothing lies half-way to infinity
            return self
        return replace(self, **{name: old + share * (new - old) for name, (old, new) in pairs.items()})


class Legend(Mark, kw_only=True):
    """Only an entry in the legend, for what several marks draw between them. It is `hidden` when they are."""

    shape: str = "line"

    def paint(self, painter: QPainter, view: "View") -> None:
        pass

    def symbol(self) -> str:
        return self.shape


class Axis(NamedTuple):
    label: str
    low: float
    high: float
    log: bool = False
    whole: bool = False  # ticks at whole numbers only
    names: tuple[str, ...] = ()  # in place of numbers at 0, 1, 2…
    shown: bool = True
    top_tick: float = math.inf  # for a share, whose axis goes on past the whole only to make room

    @property
    def title(self) -> str:
        """A logarithmic axis says so, since its ticks alone are easily misread."""
        if not self.log:
            return self.label
        return f"{self.label} (log scale)" if self.label else "log scale"


class Camera(NamedTuple):
    """Where a plot in 3-D is seen from, in degrees."""

    turn: float = -32.0  # of the floor, anticlockwise from how the flat plot lies
    elevation: float = 32.0  # above the floor


class DataAxes(NamedTuple):
    """Says which columns of the data a plot shows, so that its points can be edited there."""

    columns: tuple[int | None, int | None] = (0, 1)  # across and up; None for an axis that is no column
    origin: Place = (0.0, 0.0)  # data = plotted × scale + origin
    scale: Place = (1.0, 1.0)
    new_row: int | None = None  # where an added point goes, if not last


class Plot(Record):
    key: str
    title: str
    _: KW_ONLY
    x: Axis
    y: Axis
    marks: Sequence[Mark]  # back to front
    # With a `Ground` among its marks, which then sets this axis's range, it can be tilted. Without, it is always 3-D.
    z: Axis | None = None
    camera: Camera = Camera()  # until the user turns it
    brief: str = ""  # in place of the title, if that is too long
    note: str = ""  # at the top right
    longest_note: str = ""  # if the heading has no room for this, the note has rows of its own above the axes
    legend: tuple[Key, ...] = ()  # unless given, the marks' own entries
    undrawn: frozenset[str] = frozenset()  # the entries whose marks are hidden
    equal: bool = False  # one scale on both axes
    square_floor: bool = True  # in 3-D, whether the shorter of two equal axes is widened to match the other
    small: bool = False  # it supports the main plots, and gets less room
    lead: bool = False  # it makes the lesson's point, and is the largest. Unless one says so, the first is
    diagram: bool = False  # of a network, whose units and wires take the gestures
    overlay: bool = False  # compared runs share it, each drawing its MODEL marks; else each has its own
    run: int | None = None  # the compared run that has it to itself
    data: DataAxes | None = None
    on_point: Callable[[int], Changes] | None = None  # a click on a data point
    on_click: Callable[[float, float], Changes] | None = None  # anywhere else; it may return no changes
    click_runs: bool = False  # after such a click, the run goes to its end
    stops: Sequence[Place] = ()  # more places for the keys to jump to
    on_double_click: Callable[[float, float], Changes] | None = None  # in place of adding a point
    # On a grid of cells at whole numbers: the marks, by plot, that show what is pointed at or was last clicked.
    lights: Callable[[float, float], Mapping[str, Sequence[Mark]]] | None = None
    hint: str = ""  # what can be done here by hand
    # A compared run's copy takes no gestures, but must line up with the plot that does.
    hint_hidden: bool = False  # its room is kept
    locked_data: bool = False  # it is framed as if it had `data`

    def __post_init__(self) -> None:
        if not self.legend:
            ranked = sorted(self.marks, key=lambda mark: mark.rank)
            object.__setattr__(self, "legend", tuple(entry for mark in ranked for entry in mark.legend()))
        drawn = [mark for mark in self.marks if not mark.hidden]
        if len(drawn) < len(self.marks):
            object.__setattr__(self, "undrawn", self.undrawn | (_entries(self.marks) - _entries(drawn)))
        object.__setattr__(self, "marks", drawn)

    @property
    def shared_key(self) -> str:
        """The same for each compared run's copy of it, whose own key ends in the run's number."""
        return self.key.rstrip(digits)

    def without(self, spoiler: Spoiler) -> "Plot":
        marks = (mark.stand_in if mark.gives_away == spoiler else mark for mark in self.marks)
        return self._keeping([mark for mark in marks if mark])

    def leaving_out(self, unwanted: Callable[[Mark], bool]) -> "Plot":
        kept = [mark for mark in self.marks if not unwanted(mark)]
        return self._keeping(kept) if len(kept) < len(self.marks) else self

    def in_a_hurry(self) -> "Plot":
        return self.leaving_out(lambda mark: mark.fleeting)

    def _keeping(self, kept: Sequence[Mark]) -> "Plot":
        return replace(self, marks=kept, undrawn=self.undrawn | (_entries(self.marks) - _entries(kept)))


def _entries(marks: Sequence[Mark]) -> set[str]:
    return {entry.text for mark in marks for entry in mark.legend()}


def spanning(label: str, low: float, high: float, margin: float = 0.08) -> Axis:
    """An axis with some room about these values, even if they are one and the same."""
    room = margin * (high - low) or 0.05 * abs(low) or 1.0
    return Axis(label, float(low - room), float(high + room))
