"""Arrows that would be too short or too long to read are drawn at a round multiple."""

import math

from viz.canvas.marks.shapes import Caption
from viz.canvas.plot import Mark, Place
from viz.canvas.spoilers import Spoiler
from viz.canvas.style import MUTED
from viz.engine.numbers import short


def magnification(
    length: float, shortest: float = 0.1, longest: float = 0.4, steps: tuple[int, ...] = (1, 2, 5)
) -> float:
    """A factor that makes an arrow easy to see, given its length as a share of the view. It is 1 if that will do."""
    if not 1e-200 < length < 1e200 or shortest <= length <= longest:
        return 1.0
    wanted = longest / length
    decade = 10.0 ** math.floor(math.log10(wanted))
    return max(decade * step for step in steps if decade * step <= wanted * (1 + 1e-9))


def magnified(text: str, factor: float) -> str:
    return text if factor == 1 else f"{text} × {short(factor)}"


def magnification_caption(factor: float, clear_of: Place, gives_away: Spoiler | None = "next step") -> list[Mark]:
    """What the "× 20" beside an arrow means. It is hidden when the arrows are."""
    if factor == 1:
        return []
    if factor > 1:
        text = f"Arrows are drawn {short(factor)} times their true length."
    else:
        text = f"Arrows are drawn at {short(factor)} of their true length."
    return [Caption(text, clear_of, ink=MUTED, gives_away=gives_away)]
