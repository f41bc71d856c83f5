"""Where each plot goes. The window, the presentation and the exports all lay plots out here."""

from collections.abc import Sequence
from itertools import pairwise

from PyQt6.QtCore import QRectF

from viz.canvas.plot import Plot

_LEAD_WIDTH, _UPPER_HEIGHT = 0.57, 0.58  # shares
_BESIDE_DIAGRAM = 0.63  # the upper height there, since what a network predicts matters as much as the network
_SHORT = 470  # pixels; below this, a lower row would be all title and axes
# Widths, in heights of the space. In one narrower than this, the lead cannot stand beside one plot or three; or
# beside three whose legends name compared runs.
_NARROW, _SQUARISH = 1.15, 1.35


def arrange(plots: Sequence[Plot], space: QRectF, gap: float, panel: float = 0) -> list[QRectF]:
    """A rectangle for each plot, in order; and last, if `panel` is its least height, one for a panel of working.

    The leading plot is the largest. There are several if compared runs each have their own.
    """
    leads = [place for place, plot in enumerate(plots) if plot.lead]
    others = [place for place, plot in enumerate(plots) if not plot.lead]
    # Twins share a row: the lower one, unless the panel is there.
    others.sort(key=lambda place: (_has_twin(plots[place], plots) != bool(panel), plots[place].small))
    if panel:
        others.append(len(plots))
    if not leads or not others or (len(leads), len(others)) == (3, 1):
        rects = _grid(space, len(leads + others), gap)
    elif len(leads) > 3 and len(others) <= 2:
        large, rest = _split(space, gap, (0.7, 0.3), across=True)
        rects = [*_grid(large, len(leads), gap), *_split(rest, gap, [1] * len(others), across=False)]
    elif len(leads) > 1:
        foot = (0.45 if plots[leads[0]].diagram else 0.4 if len(others) > 3 else 0.32) * space.height()
        rects = _two_rows(space, gap, [1] * len(leads), [1] * len(others), max(foot, panel))
    elif len(others) == 1 and space.width() < _NARROW * space.height():
        rects = _two_rows(space, gap, [1], [1], 0.33 * space.height())
    elif len(others) <= 2:
        rects = _lead_and_column(space, gap, [plots[place] for place in others if place < len(plots)], panel)
    elif panel and len(others) == 5:
        rects = _lead_and_two_columns(space, gap, panel)
    elif panel:
        rects = _lead_and_rows(space, gap, len(others), panel)
    elif len(others) == 3 and space.width() >= _width_for_three(plots) * space.height():
        rects = _lead_and_three(space, gap, _BESIDE_DIAGRAM if plots[leads[0]].diagram else _UPPER_HEIGHT)
    else:
        shares = [_LEAD_WIDTH, 1 - _LEAD_WIDTH]
        lower = shares if len(others) == 3 else [1.0] * (len(others) - 1)
        rects = _two_rows(space, gap, shares, lower, (1 - _UPPER_HEIGHT) * space.height())
    return [rect for _, rect in sorted(zip(leads + others, rects, strict=True), key=lambda pair: pair[0])]


def _has_twin(plot: Plot, plots: Sequence[Plot]) -> bool:
    """Whether another run has its own copy of this plot."""
    return sum(other.shared_key == plot.shared_key for other in plots) > 1


def _width_for_three(plots: Sequence[Plot]) -> float:
    compared = any(key.run is not None for plot in plots for key in plot.legend)
    return _SQUARISH if compared else _NARROW


def _lead_and_column(space: QRectF, gap: float, aside: Sequence[Plot], panel: float) -> list[QRectF]:
    width = 0.63 if len(aside) == 1 and aside[0].small and not panel else _LEAD_WIDTH
    large, rest = _split(space, gap, (width, 1 - width), across=True)
    shares = [1 - _UPPER_HEIGHT if plot.small else _UPPER_HEIGHT for plot in aside]
    if panel:
        share = min(max(panel / rest.height(), 0.5), 0.6)
        shares = [*[1 - share] * len(aside), share]
    return [large, *_split(rest, gap, shares, across=False)]


def _lead_and_rows(space: QRectF, gap: float, count: int, panel: float) -> list[QRectF]:
    """The lead has the full height. The last of the `count` beside it is the panel, which ends the lower row."""
    large, rest = _split(space, gap, (0.4, 0.6), across=True)
    upper = (count + 1) // 2
    lower = [*[1.0] * (count - upper - 1), 1.6]
    return [large, *_two_rows(rest, gap, [1] * upper, lower, panel)]


def _lead_and_two_columns(space: QRectF, gap: float, panel: float) -> list[QRectF]:
    """Two plots above one another, then two smaller ones over the panel."""
    large, middle, rest = _split(space, gap, (0.33, 0.29, 0.38), across=True)
    return [large, *_split(middle, gap, (0.55, 0.45), across=False), *_two_rows(rest, gap, [1, 1], [1], panel)]


def _lead_and_three(space: QRectF, gap: float, upper: float) -> list[QRectF]:
    if space.height() < _SHORT:
        large, second, rest = _split(space, gap, (0.38, 0.32, 0.3), across=True)
        return [large, second, *_split(rest, gap, (1, 1), across=False)]
    large, rest = _split(space, gap, (1, 1), across=True)
    return [large, *_two_rows(rest, gap, [1], [1, 1], (1 - upper) * space.height())]


def _two_rows(space: QRectF, gap: float, upper: Sequence[float], lower: Sequence[float], foot: float) -> list[QRectF]:
    """`foot` is the height that the lower row would like."""
    height = min(foot / max(space.height(), 1), 0.45)
    top, bottom = _split(space, gap, (1 - height, height), across=False)
    return [*_split(top, gap, upper, across=True), *_split(bottom, gap, lower, across=True)]


def _grid(space: QRectF, count: int, gap: float) -> list[QRectF]:
    rows = [count] if count <= 2 else [(count + 1) // 2, count // 2]
    bands = _split(space, gap, [1] * len(rows), across=False)
    return [rect for band, cells in zip(bands, rows, strict=True) for rect in _split(band, gap, [1] * cells, True)]


def _split(space: QRectF, gap: float, shares: Sequence[float], across: bool) -> list[QRectF]:
    """Whole-pixel parts, side by side or stacked."""
    start, length = (space.left(), space.width()) if across else (space.top(), space.height())
    edges = [round(start + (length + gap) * sum(shares[:part]) / (sum(shares) or 1)) for part in range(len(shares) + 1)]
    spans = [(near, far - near - round(gap)) for near, far in pairwise(edges)]
    if across:
        return [QRectF(near, space.top(), size, space.height()) for near, size in spans]
    return [QRectF(space.left(), near, space.width(), size) for near, size in spans]
