"""Makes words fit the room that they have: in smaller type, or on more lines, before anything is cut."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QFont, QFontMetricsF

from viz.canvas.paint.direction import isolated, isolated_in_prose
from viz.canvas.style import Style

WRAP = Qt.TextFlag.TextWordWrap
_MOST_LETTERS = 8
_LONGEST_UNBROKEN = 32  # characters


@lru_cache(maxsize=1024)
def width_of(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


@lru_cache(maxsize=256)
def wrapped_size(text: str, font: QFont, width: float) -> tuple[float, float]:
    box = QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 1e4), WRAP, text)
    return box.width(), box.height()


def fitting_font(text: str, room: float, style: Style, sizes: tuple[int, ...], bold: bool = False) -> QFont:
    """The first of these sizes at which it fits on a line, or else the last."""
    fonts = [style.font(size, bold) for size in sizes]
    return next((font for font in fonts if width_of(text, font) <= room), fonts[-1])


def shortened(text: str, font: QFont, room: float) -> str:
    """The last resort, for a user's long names. Their ends are kept, since that is where they tend to differ."""
    if width_of(text, font) > room:
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideMiddle, room)
    return isolated(text)


def abbreviated(names: Sequence[str], font: QFont, room: float) -> list[str]:
    """Where dots would leave next to nothing of a name, its first letters stand for it; or its last, if they differ."""
    if room >= width_of("nn…nn", font):
        return [shortened(name, font, room) for name in names]

    def fitting(parts: Iterable[str]) -> str:
        return max((part for part in parts if len(part) == 1 or width_of(part, font) <= room), key=len, default="")

    firsts = [fitting(name[:n] for n in range(1, _MOST_LETTERS + 1)) for name in names]
    lasts = [fitting(name[-n:] for n in range(1, _MOST_LETTERS + 1)) for name in names]
    return lasts if len(set(lasts)) > len(set(firsts)) else firsts


def unbroken(text: str) -> str:
    """So that a line never breaks within an equation or a pair of numbers, nor after a run's letter."""
    text = isolated_in_prose(text)
    text = re.sub(r"\b([A-D]:) ", "\\1\u00a0", text)
    text = re.sub(r"(\(−?[\d.]+,) (?=−?[\d.]+\))", "\\1\u00a0", text)
    text = re.sub(
        r"(\(\w+) - (?=\w+\))", "\\1\u00a0-\u2060\u00a0", text
    )  # Python's minus is a hyphen, which would break
    for sign in "=≤≥<>≈+−×÷":
        text = text.replace(f" {sign} ", f"\u00a0{sign}\u00a0")
    return re.sub(f"[^ \n]{{{_LONGEST_UNBROKEN},}}", _breakable, text)


def _breakable(equation: re.Match[str]) -> str:
    """One too long for a narrow panel may break before a sign."""
    return re.sub("\u00a0(?=[+−×÷]\u00a0)", " ", equation[0])
