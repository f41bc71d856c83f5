"""A function over a region, and what a search of that region finds."""

import math
from functools import cached_property, lru_cache

import numpy as np

from algorithms.arrays import Floats
from viz.engine.errors import Slip
from viz.engine.numbers import rounded_down, short
from viz.lessons.landscapes.formula.function import function_of
from viz.lessons.landscapes.ground import NUDGE, Spot, minima_on
from viz.lessons.landscapes.surfaces import SURFACES, Region, Surface

_GRID = 121
_FLAT = 1e-7  # the share of the usual height that the slope would lose over the whole width
_STARTS = (0.5, 0.25), (-0.5, 0.25), (0.5, -0.25), (-0.5, -0.25), (0.25, 0.125)  # as shares of the reach


class Landscape:
    def __init__(self, formula: str, region: Region, surface: Surface | None = None) -> None:
        self.f, self.region, self._surface = function_of(formula), region, surface
        self.title = surface.title if surface else "Your surface"
        self.is_known = surface is not None  # nothing outside the region is lower
        left, right, bottom, top = region
        self.width, self.middle = max(right - left, top - bottom), np.array([left + right, bottom + top]) / 2
        x, y = np.meshgrid(np.linspace(left, right, _GRID), np.linspace(bottom, top, _GRID))
        heights = self.f.value(x, y)
        solid = np.isfinite([heights, *self.f.gradient(x, y)]).all(axis=0)
        if not solid.any():
            why = f"There is nowhere to start with x and y from {short(left)} to {short(right)}"
            raise Slip(f"{why}. For example, {self.f.gap_at(x[0, 0], y[0, 0])}.", formula, 0, len(formula))
        self.has_gaps = bool(np.isnan(heights).any())
        self._places, self._heights = np.column_stack([x[solid], y[solid]]), heights[solid]
        low, middling, high = np.quantile(self._heights, [0.02, 0.5, 1], method="nearest")
        self.usual_height = float(middling - low or high - low or 1.0)  # above the low ground
        self.flat = _FLAT * self.usual_height / self.width  # a gradient that counts as none
        self.minima = minima_on(self.f, x, y, heights, self.width)
        least = int(self._heights.argmin())
        on_grid = Spot(*self._places[least].tolist(), float(self._heights[least]))
        self.lowest = on_grid  # of all that was seen, whether or not it is a minimum
        if self.minima and not self.is_below(on_grid.value, self.minima[0].value):
            self.lowest = self.minima[0]
        self.deepest = [spot for spot in self.minima if self.is_lowest(spot.value)]

    def is_below(self, value: float, other: float) -> bool:
        """By more than a descent that has settled could be out."""
        return value < other - 1e-9 * min(self.usual_height, 1 + abs(other)) - 1e-13 * abs(other)

    def is_lowest(self, value: float) -> bool:
        return not self.is_below(self.lowest.value, value)

    @cached_property
    def start(self) -> tuple[float, float]:
        """For a typed formula: round numbers on a slope, or else somewhere well up the side."""
        if self._surface:
            return self._surface.start
        for x, y in (self.width / 2 * np.array(_STARTS)).tolist():
            if self.flat < math.hypot(*self.f.gradient(x, y)) < math.inf:
                return x, y
        sloping = np.hypot(*self.f.gradient(*self._places.T)) > self.flat
        order = np.lexsort((self._heights, sloping))
        x, y = self._places[order[-1 - int(sloping.sum()) // 3]].tolist()
        return x, y

    @cached_property
    @np.errstate(all="ignore")
    def eta(self) -> float:
        """For a typed formula: stable in nearly all of the region, with steps that are short beside its width."""
        if self._surface:
            return self._surface.eta
        places: Floats = self._places[:: 1 + len(self._places) // 2000]
        bends = np.abs(np.linalg.eigvalsh(self.f.curvature(places, NUDGE * self.width))).max(axis=1)
        bend, slope = np.quantile([bends, np.hypot(*self.f.gradient(*places.T))], 0.95, axis=1, method="nearest")
        rate = min(1 / bend, self.width / 25 / slope)
        return rounded_down(float(rate), 1) if 1e-100 < rate < 1e100 else 0.1


@lru_cache(maxsize=len(SURFACES))
def built_in(name: str) -> Landscape:
    surface = SURFACES[name]
    return Landscape(surface.formula, surface.region, surface)


@lru_cache(maxsize=16)
def typed(formula: str, reach: float) -> Landscape:
    return Landscape(formula, (-reach, reach, -reach, reach))
