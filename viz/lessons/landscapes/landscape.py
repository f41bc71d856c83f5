"""A function over a region, and what a search of that region finds."""

import math
from functools import cached_property, lru_cache

import numpy as np

from algorithms.arrays import Floats
from viz.engine.errors import Slip
from viz.engine.numbers import rounded_down, short
from viz.lessons.landscapes.formula.function import function_of
from viz.lessons.landscapes.ground import NUDGE, Spot, bottoms_near, minima_on, spot_at
from viz.lessons.landscapes.surfaces import SURFACES, Region, Surface

_GRID = 64  # places on each side of the middle
_FLAT = 1e-7  # the share of the usual height that the slope would lose over the whole width
_STARTS = (0.5, 0.25), (-0.5, 0.25), (0.5, -0.25), (-0.5, -0.25), (0.25, 0.125)  # as shares of the reach


class Landscape:
    def __init__(self, formula: str, region: Region, surface: Surface | None = None) -> None:
        self.f, self.region, self._surface = function_of(formula), region, surface
        self.title = surface.title if surface else "Your surface"
        self.is_known = surface is not None  # nothing outside the region is lower
        self.is_steep = surface is not None and surface.is_steep
        self.compressed = surface.compressed if surface else None
        self.dips = surface.dips if surface else None
        left, right, bottom, top = region
        self.width, self.middle = max(right - left, top - bottom), np.array([left + right, bottom + top]) / 2
        shares = np.arange(-_GRID, _GRID + 1) / (2 * _GRID)  # with an exact 0, at which formulas are often undefined
        x, y = np.meshgrid(self.middle[0] + (right - left) * shares, self.middle[1] + (top - bottom) * shares)
        heights = self.f.value(x, y)
        solid = np.isfinite([heights, *self.f.gradient(x, y)]).all(axis=0)
        if not solid.any():
            why = f"There is nowhere to start with x and y from {short(left)} to {short(right)}"
            raise Slip(f"{why}. For example, {self.f.gap_at(x[0, 0], y[0, 0])}.", formula, 0, len(formula))
        self.has_gaps = bool(np.isnan(heights).any())
        self._places, self._heights = np.column_stack([x[solid], y[solid]]), heights[solid]
        bottommost, low, middling, high = np.quantile(self._heights, [0, 0.02, 0.5, 1], method="nearest")
        depth = max(middling - low, (middling - bottommost) / 100)
        self.usual_height = float(depth or high - low or 1.0)  # above the low ground
        self.flat = _FLAT * self.usual_height / self.width  # a gradient that counts as none
        self.minima = minima_on(self.f, x, y, heights, self.width)
        least = int(self._heights.argmin())
        on_grid = spot_at(self.f, self._places[least], self.width)
        self.lowest = on_grid  # of all that was seen, whether or not it is a minimum
        if self.minima and not self.is_below(on_grid.value, self.minima[0].value):
            self.lowest = self.minima[0]
        self.deepest = [spot for spot in self.minima if self.is_lowest(spot.value)]
        self.lowest_in_words = "a lowest point" if len(self.deepest) > 1 else "the lowest point"

    def is_below(self, value: float, other: float) -> bool:
        """By more than a descent that has settled could be out."""
        return value < other - 1e-9 * min(self.usual_height, 1 + abs(other)) - 1e-13 * abs(other)

    def is_lowest(self, value: float) -> bool:
        return not self.is_below(self.lowest.value, value)

    def bottom_near(self, place: Floats) -> Spot:
        return spot_at(self.f, bottoms_near(self.f, place[None], self.width)[0], self.width)

    def shown(self, value: float) -> float:
        """A minimum's height, without what is only left over from rounding."""
        return 0.0 if abs(value) < 1e-12 * min(self.usual_height, 1) else value

    def round_place(self, at: Floats, digits: int) -> list[float]:
        """To so many decimal places, on a landscape of the usual width."""
        return (at.round(digits - math.floor(math.log10(self.width / 2))) + 0.0).tolist()

    @cached_property
    def start(self) -> tuple[float, float]:
        """For a typed formula: round numbers on a slope, or else somewhere well up the side."""
        if self._surface:
            return self._surface.start
        for x, y in (self.width / 2 * np.array(_STARTS)).tolist():
            if self.flat < math.hypot(*self.f.gradient(x, y)) < math.inf:
                return x, y
        slopes = np.hypot(*self.f.gradient(*self._places.T))
        sloping = np.flatnonzero(slopes >= min(slopes.max() / 100, np.median(slopes) + 1e4 * self.flat))
        x, y = self._places[sloping[self._heights[sloping].argsort()[2 * len(sloping) // 3]]].tolist()
        return x, y

    @cached_property
    @np.errstate(all="ignore")
    def eta(self) -> float:
        """For a typed formula: stable, with short steps, at the usual start, on most ground near it, and at minima."""
        if self._surface:
            return self._surface.eta
        start, height = np.array(self.start), self.f.value(*self.start)
        below = self._places[self._heights <= height]
        nearest = below[np.hypot(*(below - start).T).argsort()[: _GRID**2 // 2]]
        places = np.vstack([start, nearest])
        bends = np.abs(np.linalg.eigvalsh(self.f.curvature(places, NUDGE * self.width))).max(axis=1)
        rates = np.fmin(1 / bends, self.width / 25 / np.hypot(*self.f.gradient(*places.T)))
        bottoms = self.f.curvature(np.reshape(self.minima, (-1, 3))[:, :2], self.width / 200)  # wide, for a sharp one
        rate = min(rates[0], np.quantile(rates, 0.1, method="nearest"), *(1 / np.linalg.norm(bottoms, 2, axis=(1, 2))))
        return rounded_down(float(rate), 1) if 1e-100 < rate < 1e100 else 0.1


@lru_cache(maxsize=len(SURFACES))
def built_in(name: str) -> Landscape:
    surface = SURFACES[name]
    return Landscape(surface.formula, surface.region, surface)


@lru_cache(maxsize=16)
def typed(formula: str, reach: float) -> Landscape:
    return Landscape(formula, (-reach, reach, -reach, reach))
