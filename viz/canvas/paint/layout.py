"""Where each plot goes. The window, the presentation and the exports all lay plots out here."""

from collections.abc import Sequence
from itertools import pairwise

from PyQt6.QtCore import QRectF

from viz.canvas.plot import Plot

_PANEL_WIDTH = 230  # what a slider and its box need, in a wide font


def arrange(plots: Sequence[Plot], space: QRectF, gap: float, panel: float = 0) -> list[QRectF]:
    """A rectangle for each plot, in order; and last, if `panel` is its least height, one for a panel of controls."""
    main = [place for place, plot in enumerate(plots) if not plot.small]
    small = [place for place, plot in enumerate(plots) if plot.small]
    if panel:
        small.append(len(plots))
    if not main or not small:
        places, rects = main + small, _grid(space, len(main + small), gap)
    elif len(main) == 1:
        aside = min(max(0.42, _PANEL_WIDTH / max(space.width(), 1)), 0.5) if panel else 0.36
        large, rest = _split(space, gap, (1 - aside, aside), across=True)
        share = min(max(panel / rest.height(), 1 / len(small)), 0.6) if panel and len(small) > 1 else 1 / len(small)
        shares = [(1 - share) / max(len(small) - 1, 1)] * (len(small) - 1) + [share]
        places, rects = main + small, [large, *_split(rest, gap, shares, across=False)]
    elif len(main) > 3 and panel and len(small) <= 3:
        large, rest = _split(space, gap, (0.64, 0.36), across=True)
        places, rects = (
            main + small,
            [*_grid(large, len(main), gap), *_split(rest, gap, [1] * len(small), across=False)],
        )
    else:
        lower = min(max(0.36, panel / space.height()), 0.45)
        top, bottom = _split(space, gap, (1 - lower, lower), across=False)
        shares = [1.0] * (len(small) - 1) + [1.5 if panel and len(small) > 2 else 1.0]
        places, rects = main + small, [*_split(top, gap, [1] * len(main), True), *_split(bottom, gap, shares, True)]
    return [rect for _, rect in sorted(zip(places, rects, strict=True), key=lambda pair: pair[0])]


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
