"""What kind of place a flat spot is, and where the minima are."""

from typing import Literal, NamedTuple

import numpy as np

from algorithms.arrays import Floats
from viz.lessons.landscapes.formula.function import Function

Kind = Literal["minimum", "saddle", "peak", "level", "trough", "slope"]

# As shares of the landscape's width.
NUDGE = 1e-6
_RINGS = 1e-5, 1e-3, 1e-2
_SAME_PLACE = 2e-3

_TURN = np.linspace(0, 2 * np.pi, 24, endpoint=False)
_COMPASS = np.column_stack([np.cos(_TURN), np.sin(_TURN)])
_ROUNDING = 1e-14  # of a height
_MOST_CANDIDATES, _MOST_NEWTON_STEPS = 80, 80
_HALVINGS = 24
_MOST_FLAT_BOTTOMED = 4  # any more, and they are only places along a level trough


class Spot(NamedTuple):
    x: float
    y: float
    value: float


@np.errstate(all="ignore")
def kind_of(f: Function, at: Floats, width: float) -> Kind:
    """By the heights on a tiny ring round it, and on wider ones if that is partly level."""
    value, gradient = f.value(*at), np.array(f.gradient(*at))
    _, axes = np.linalg.eigh(f.curvature(at[None], NUDGE * width)[0])
    if _is_fading_trough(f, at, axes, width):
        return "trough"
    ways = np.vstack([_COMPASS, axes.T, -axes.T])
    for radius in width * np.array(_RINGS):
        rises = f.value(*(at + radius * ways).T) - value
        higher, lower = rises > _ROUNDING * abs(value), rises < -_ROUNDING * abs(value)
        if lower.any():
            if radius * np.hypot(*gradient) > 0.1 * -rises[lower].min():  # the tilt is what takes it lower
                return "slope"
            return "saddle" if higher.any() else "peak"
        if higher.all():
            return "minimum"
    return "minimum" if higher.any() else "level"


def _is_fading_trough(f: Function, at: Floats, axes: Floats, width: float) -> bool:
    """Whether the floor is level here but not all along, as far out on exp(x) + y². It may be falling still."""

    def rises(way: Floats, distances: Floats) -> Floats:
        return np.asarray(f.value(*(at + np.outer(distances, way)).T) - f.value(*at))

    along, across = axes.T
    near = width * _RINGS[-1] * np.array([-1, 1])
    far = width * np.linspace(-1, 1, 41) - at @ along
    walls, rounding = rises(across, near).min(), _ROUNDING * abs(f.value(*at))
    level_here = np.abs(rises(along, near)).max() <= 1e-12 * walls + rounding
    return bool(walls > rounding and level_here and (np.abs(rises(along, far)) > walls).any())


def will_slide_off(f: Function, at: Floats, width: float) -> bool:
    """Whether, beside a saddle, any of the gradient lies along the way that curves down. That part will grow."""
    gradient = np.array(f.gradient(*at))
    _, axes = np.linalg.eigh(f.curvature(at[None], NUDGE * width)[0])
    return bool(abs(gradient @ axes[:, 0]) > 1e-9 * np.hypot(*gradient))


@np.errstate(all="ignore")
def has_crease(f: Function, here: Floats, there: Floats) -> bool:
    """Whether, between them, the slope turns from down to up all at once, as it does in abs(x)."""
    way = there - here

    def slope(share: float) -> float:
        return float(way @ f.gradient(*(here + share * way)))

    down, up = 0.0, 1.0
    if not slope(down) < 0 < slope(up):
        return False
    for _ in range(_HALVINGS):
        middle = (down + up) / 2
        down, up = (middle, up) if slope(middle) < 0 else (down, middle)
    return slope(up) - slope(down) > 0.1 * (slope(1) - slope(0))


@np.errstate(all="ignore")
def bottoms_near(f: Function, places: Floats, width: float) -> Floats:
    """Newton's method from each row of places, with steps that only ever go down."""
    places, values, reach = places.copy(), f.value(*places.T), np.full(len(places), width / 50)
    for _ in range(_MOST_NEWTON_STEPS):
        bends, axes = np.linalg.eigh(f.curvature(places, NUDGE * width))
        slopes = np.einsum("nij,in->nj", axes, f.gradient(*places.T))
        steps = np.nan_to_num(np.einsum("nij,nj->ni", axes, slopes / np.abs(bends).clip(min=1e-100)))
        lengths = np.hypot(*steps.T)
        if (np.minimum(lengths, reach) < 1e-13 * width).all():
            break
        tried = places - steps * np.fmin(1, reach / lengths)[:, None]
        heights = f.value(*tried.T)
        better = heights <= values + _ROUNDING * np.abs(values)
        places[better], values[better] = tried[better], heights[better]
        reach = np.where(better, np.minimum(2 * reach, width / 20), np.minimum(reach, lengths) / 4)
    return places


def minima_on(f: Function, x: Floats, y: Floats, heights: Floats, width: float) -> list[Spot]:
    """Those that a grid of heights leads to, within that grid, the lowest first."""
    padded = np.pad(np.nan_to_num(heights, nan=np.inf), 1, constant_values=np.inf)
    dips = heights <= np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).min(axis=(2, 3))
    lowest_first = heights[dips].argsort(kind="stable")[:_MOST_CANDIDATES]
    places = bottoms_near(f, np.column_stack([x[dips], y[dips]])[lowest_first], width)
    found: list[Floats] = []
    for at in places:
        inside = x.min() <= at[0] <= x.max() and y.min() <= at[1] <= y.max()
        is_new = all(np.hypot(*(at - other)) > _SAME_PLACE * width for other in found)
        if inside and is_new and kind_of(f, at, width) == "minimum" and not _is_bottomless(f, at, width):
            found.append(at)
    bends = np.linalg.eigvalsh(f.curvature(np.reshape(found, (-1, 2)), NUDGE * width))
    rounded = bends[:, 0] > 1e-6 * bends[:, 1]
    if (~rounded).sum() > _MOST_FLAT_BOTTOMED:
        found = [at for at, keep in zip(found, rounded, strict=True) if keep]
    spots = [spot_at(f, at, width) for at in found]
    return sorted(spots, key=lambda spot: (float(f"{spot.value:.9g}"), spot.x, spot.y))


def _is_bottomless(f: Function, at: Floats, width: float) -> bool:
    """Beside an infinity, as in 1/x, most of the fall is in the last tiny distance."""
    near, far = (np.fmax.reduce(f.value(*(at + share * width * _COMPASS).T) - f.value(*at)) for share in _RINGS[::2])
    return bool(near > 0.3 * far)


def spot_at(f: Function, at: Floats, width: float, digits: int = 8) -> Spot:
    """Without the last digits, which would make (0, 1) read as (3×10⁻¹⁷, 1)."""
    x, y = (at.round(digits - int(np.log10(width))) + 0.0).tolist()
    if not np.isfinite(f.value(x, y)):
        x, y = at.tolist()
    return Spot(x, y, float(f.value(x, y)))
