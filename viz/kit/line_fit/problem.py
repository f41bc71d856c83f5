"""A line to be fitted, in the units that the descent works in."""

import math
from typing import TypeVar

import numpy as np

from algorithms.arrays import Floats
from algorithms.line_error import LineError
from viz.engine.dataset import Dataset
from viz.engine.errors import InputError
from viz.engine.numbers import digits_to_resolve, short
from viz.kit.data.rounding import zero_below
from viz.kit.data.scaling import SMALLEST_RANGE, units_of
from viz.kit.descent.objective import Curvature, Objective, Optimum
from viz.kit.line_fit import surfaces
from viz.kit.working.phrases import in_units

Numbers = TypeVar("Numbers", float, Floats)


class LineProblem:
    def __init__(self, data: Dataset, standardise: bool | None) -> None:
        """With None, it standardises if descent would otherwise crawl."""
        raw = units_of(data, standardise=False)
        if len(data) < 2:
            raise InputError("One point fits every line through it. A line needs at least two points.")
        if not raw.spread[0]:
            raise InputError(f"{raw.names[0]} is constant, so no slope fits better than another. Choose another x.")
        if not raw.spread[1] and 0 < abs(raw.low[1]) < SMALLEST_RANGE:
            raise InputError(f"{raw.names[1]} is below 1e-100, too small to square. Use a smaller unit.")
        self.raw_surface = surfaces.raw(data)
        if standardise is None:
            standardise = surfaces.is_narrow(self.raw_surface) or surfaces.is_far_from_zero(self.raw_surface)
        self.units = units_of(data, standardise)
        self.x, self.y = self.units.values.T
        self.surface = surfaces.standardised(data) if standardise else self.raw_surface
        self._x_origin, self._y_origin = self.units.origin.tolist()
        self._x_scale, self._y_scale = self.units.scale.tolist()
        self._tolerance = surfaces.close_enough(self.surface)
        # How far from the least-squares m and c a converged run's may be: in working units, then in the data's.
        self._doubt = _doubt(self.surface, self._tolerance)
        self._raw_doubt = _doubt(self.raw_surface, self._tolerance * self._y_scale**2)
        best = self.raw_surface
        self.least = best.least if self.surface.least > self._tolerance else 0.0
        self._terms = max(abs(best.m) * max(abs(raw.low[0]), abs(raw.high[0])), abs(best.c))
        self._far_from_zero = best.n * best.x_mean**2 > best.xx
        self._y_spread = float(raw.spread[1])

    def in_data_units(self, m: Numbers, c: Numbers) -> tuple[Numbers, Numbers]:
        slope = m * self._y_scale / self._x_scale
        return slope, c * self._y_scale + self._y_origin - slope * self._x_origin

    def in_working_units(self, m: Numbers, c: Numbers) -> tuple[Numbers, Numbers]:
        return m * self._x_scale / self._y_scale, (c + m * self._x_origin - self._y_origin) / self._y_scale

    def shown(self, m: float, c: float) -> tuple[float, float]:
        """In working units, with 0 for what is too small for the run to tell from 0."""
        return zero_below(m, self._doubt[0]), zero_below(c, self._doubt[1])

    def reported(self, m: float, c: float) -> tuple[float, float]:
        """The same, in the data's units. The line turns about the middle of the data, so that it fits as well."""
        (m, c), (m_doubt, c_doubt), best = self.in_data_units(m, c), self._raw_doubt, self.raw_surface
        if abs(m) <= m_doubt and abs(best.m) <= m_doubt / 100:
            m, c = 0.0, c + m * best.x_mean
        if abs(c) <= c_doubt and abs(best.c) <= c_doubt / 100:
            if m and self._far_from_zero:
                m += c / best.x_mean
            c = 0.0
        return m, c

    def printed(self, m: float, c: float, least: int = 4) -> tuple[str, str]:
        """A line in the data's units, in digits that still give the line, and with none that the run cannot know."""
        best, c_doubt = self.raw_surface, self._raw_doubt[1]
        if m and self._far_from_zero and 0 < c_doubt < math.inf:
            tidy = round(c, -math.ceil(math.log10(2 * c_doubt)))
            m, c = m + (c - tidy) / best.x_mean, tidy
        # Far from x = 0, mx and c nearly cancel.
        digits = min(digits_to_resolve(self._terms, self._y_spread * 10.0 ** (2 - least), least), 17)
        return short(m, digits), short(c, digits)

    def error(self, m: float, c: float) -> float:
        """E in working units. One below the run's tolerance is 0."""
        return zero_below(self.surface.at(m, c), self._tolerance)

    def first_line(self, m: float | None, c: float | None) -> tuple[float, float]:
        """In working units, given either or both in the data's."""
        usual = 0.0, 0.0
        if self.units.standardised:  # zero would already have the right intercept, and show half of the story
            usual = -math.copysign(0.5, self.surface.m), -1.0 if self.units.spread[1] else 0.0
        if m is None and c is None:
            return usual
        usual_m, usual_c = self.in_data_units(*usual)
        return self.in_working_units(usual_m if m is None else m, usual_c if c is None else c)

    def objective(self, first_line: tuple[float, float]) -> Objective:
        """Its loss is in the data's units."""
        surface, scale, (flattest, steepest) = self.surface, self._y_scale, self.surface.eigenvalues()
        steepest_row = 1 + float(np.square([self.units.low[0], self.units.high[0]]).max())
        return Objective(
            model="line",
            loss=lambda line: self.error(*line.tolist()) * scale * scale,
            slope=lambda line: np.array(surface.gradient(*line.tolist())),
            first=np.array(first_line),
            usual_loss=(surface.yy or surface.n * (surface.y_mean**2 or 1.0)) * scale**2,
            distance=math.dist(first_line, (surface.m, surface.c)),
            rows=surface.n,
            names=("m", "c"),
            units=in_units(self.units),
            curvature=Curvature(steepest, flattest, steepest_row, (steepest + flattest) / surface.n),
            optimum=Optimum(
                loss=self.least,
                excess=lambda line: surface.excess(*line.tolist()) * scale**2,
                tolerance=self._tolerance * scale**2,
            ),
        )


def _doubt(surface: LineError, tolerance: float) -> list[float]:
    return (math.sqrt(tolerance) * np.hypot(*surface.ellipse().T)).tolist()
