"""The one palette, in light and dark, and the pens and fonts made from it."""

from dataclasses import dataclass
from functools import cache, lru_cache

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QColor, QFont, QPen

from viz.canvas.fonts import text_font

# An ink is a name in this table. A colour means the same thing in plots, formulas and sentences.
MODEL, CHANGE, BEST = "model", "change", "best"
HELD_OUT = "held_out"  # the model again, as scored on points that it has not seen
GLOW = "glow"  # behind or round what a card or a term speaks of
POINTER = "pointer"  # a lecturer's laser and pen, in a red that no plot uses
TEXT, MUTED, PAPER = "text", "muted", "paper"

_INKS = {  # light, dark; the hues are Okabe and Ito's
    MODEL: ("#0072B2", "#56B4E9"),
    CHANGE: ("#C45200", "#FF8F45"),
    BEST: ("#00805D", "#2FD0A2"),
    HELD_OUT: ("#A66A00", "#F0B429"),
    GLOW: ("#FFCE1F", "#FFD84D"),
    POINTER: ("#E0103A", "#FF5470"),
    TEXT: ("#1B2333", "#E8ECF3"),
    MUTED: ("#626D80", "#9BA6B8"),
    "muted, projected": ("#333D50", "#D0D7E3"),
    PAPER: ("#FFFFFF", "#1B202B"),
    "desk": ("#F3F5F8", "#11151C"),
    "edge": ("#DDE2E9", "#2F3746"),
    "grid": ("#EDF0F4", "#262D3A"),
    "wash": ("#E6F2F9", "#213649"),
    "note": ("#FFFBE8", "#2E2C22"),
    "shade": ("#4F6A94", "#86A3D1"),
    "floor": ("#F4F6FA", "#202734"),
    "contour": ("#24406F", "#BBD3F2"),
    "glass": ("#FFF3E0", "#C4A58C"),
    "class0": ("#CC79A7", "#E08FBC"),
    "class1": ("#3FA3DC", "#6CC2F2"),
    "class2": ("#E69F00", "#F0B429"),
    "class3": ("#009E73", "#2FC59A"),
    "class4": ("#1F4E9E", "#7F8FF0"),
    "class5": ("#A39A10", "#F0E442"),
    "class6": ("#6F7785", "#B4BCC9"),
    "class7": ("#7B3FA0", "#B88AE0"),
    "class8": ("#8A5A2B", "#C49A6C"),
    "class9": ("#12808C", "#4FD3DE"),
}
_SMALL_TYPE, _ENLARGED = (10, 15), 1.18  # anything smaller is a last resort, for words that would not fit
_MIXED = "+"  # joins the parts of a blend's name
CLASS_INKS = tuple(ink for ink in _INKS if ink.startswith("class"))
RUN_INKS = (MODEL, "class0", "class2", "class6")
# Classes differ in shape as well as colour.
CLASS_SHAPES = ("circle", "triangle", "square", "diamond", "wedge", "plus", "hexagon")


def class_ink(number: int) -> str:
    return CLASS_INKS[number % len(CLASS_INKS)]


def class_shape(number: int) -> str:
    return CLASS_SHAPES[number % len(CLASS_SHAPES)]


def blended(first: str, second: str, share: float) -> str:
    """An ink that is so much of the second, and the rest of the first."""
    return first if first == second else f"{first}{_MIXED}{second}{_MIXED}{share}"


@cache
def _blend(ink: str, dark: bool) -> str:
    *inks, share = ink.split(_MIXED)
    first, second = (bytes.fromhex(_INKS[each][dark][1:]) for each in inks)
    return "#" + bytes(round(a + float(share) * (b - a)) for a, b in zip(first, second, strict=True)).hex()


@dataclass(frozen=True)
class Style:
    dark: bool = False
    scale: float = 1.0  # of all type, lines and markers
    projected: bool = False  # for the back row, small type is larger still, and grey is nearly as dark as text

    def hex(self, ink: str) -> str:
        if self.projected and ink == MUTED:
            ink = "muted, projected"
        return _blend(ink, self.dark) if _MIXED in ink else _INKS[ink][self.dark]

    def colour(self, ink: str, alpha: float = 1.0) -> QColor:
        """It is shared, so do not change it."""
        return _colour(self.hex(ink), alpha)

    def pen(self, ink: str, width: float = 1.0, alpha: float = 1.0, dashed: bool = False) -> QPen:
        return QPen(_pen(self.hex(ink), alpha, width * self.scale, dashed))

    def font(self, size: float = 12, bold: bool = False) -> QFont:
        return text_font(round(size * self.type_scale(size)), bold)

    def type_scale(self, size: float) -> float:
        if self.projected and _SMALL_TYPE[0] <= size < _SMALL_TYPE[1]:
            return self.scale * min(_ENLARGED, _SMALL_TYPE[1] / size)
        return self.scale


@lru_cache(maxsize=512)
def _colour(code: str, alpha: float) -> QColor:
    colour = QColor(code)
    colour.setAlphaF(alpha)
    return colour


@lru_cache(maxsize=512)
def _pen(code: str, alpha: float, width: float, dashed: bool) -> QPen:
    pen = QPen(_colour(code, alpha), width)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dashed:
        pen.setDashPattern([5, 3])
    return pen
