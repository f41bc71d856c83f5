"""Standardised columns, and the way back to the data's own units."""

from collections.abc import Collection
from typing import Annotated, NamedTuple

import numpy as np

from algorithms.arrays import Flags, Floats, frozen
from viz.engine.dataset import Dataset
from viz.engine.errors import InputError
from viz.engine.numbers import rounded
from viz.engine.remembered import remembered
from viz.kit.data.rounding import ROUNDING, zeroed
from viz.kit.lesson import Notice, Values
from viz.kit.parameters import Switch

# Beyond these, sums of squares leave the range of a float.
LARGEST_VALUE, SMALLEST_RANGE = 1e100, 1e-100
MOST_DISTORTION = 5
_NARROWEST, _WIDEST = 0.7, 2.5  # a cloud's width over its height, for it to fill about half of a plot at one scale
_LAST_BITS = 4  # steps from one float to the next; numbers that differ within 15 digits are further apart

Standardise = Annotated[
    bool, Switch("Standardise", "Give each column mean 0 and variance 1 first.", tied_to="data set")
]


class Units(NamedTuple):
    """The data as an algorithm sees it: `values` = (the data − `origin`) / `scale`."""

    values: Floats
    names: tuple[str, ...]
    origin: Floats
    scale: Floats
    low: Floats  # each column's least and greatest value, in these units
    high: Floats
    spread: Floats  # each column's standard deviation, in these units
    standardised: bool

    @property
    def magnitude(self) -> Floats:
        """For each column, the furthest that a value is from 0."""
        return np.maximum(-self.low, self.high)

    @property
    def rounding(self) -> Floats:
        """For each column, about how far rounding can take a mean of its values."""
        return 1e-13 * (self.high - self.low) + 4e-16 * self.magnitude

    def from_data(self, points: Floats) -> Floats:
        return (points - self.origin) / self.scale

    def to_data(self, points: Floats) -> Floats:
        return points * self.scale + self.origin

    def distorted(self, first: int = 0, second: int = 1) -> bool:
        """Whether two columns differ too much in spread to be drawn at one scale."""
        narrow, wide = sorted(self.spread[[first, second]])
        if wide and not narrow:  # a constant's axis spans a share of its value, which can squash the other's
            constant = self.low[second if self.spread[first] else first]
            return bool((0.05 * abs(constant) or 1.0) > MOST_DISTORTION * wide)
        if self.standardised or not wide:
            return False
        across, up = (self.high - self.low)[[first, second]]
        return bool(wide > MOST_DISTORTION * narrow or not _NARROWEST * up <= across <= _WIDEST * up)


def units_of(data: Dataset, standardise: bool) -> Units:
    return _standardised(data) if standardise else _raw(data)


def standardised_without(data: Dataset, held: Flags) -> Units:
    """By the training rows' means and deviations, so that nothing leaks from the held-out rows into a fit."""
    whole, raw = _standardised(data), _raw(data)
    if not held.any():
        return whole
    training = raw.values[~held]
    spread = training.std(axis=0)
    # A column that is constant in training teaches nothing, so it can keep a scale that suits the other rows.
    varies = (raw.spread > 0) & (np.ptp(training, axis=0) > ROUNDING * (raw.high - raw.low))
    origin = np.where(varies, zeroed(training.mean(axis=0), spread), training[0])
    return _rescaled(raw, origin, np.where(varies, spread, whole.scale))


def marked_standardised(values: Values, names: Collection[str]) -> Values:
    """For a trace, in which a plain name is in the data's units."""
    return {f"{name}_standardised" if name in names else name: value for name, value in values.items()}


def scaling_notice(units: Units, text: str) -> Notice:
    """With a button that switches standardising the other way."""
    if units.standardised:
        return Notice(text, "Turn off", {"standardise": False})
    return Notice(text, "Standardise", {"standardise": True})


def scaling_notices(units: Units, first: int = 0, second: int = 1) -> list[Notice]:
    """For plots in which distance or a right angle is the point."""
    if units.standardised:
        return [scaling_notice(units, "The columns are standardised.")]
    if units.distorted(first, second):
        text = "The columns differ in spread, so each axis has its own scale: distances and angles look distorted."
        return [scaling_notice(units, text)]
    return []


@remembered
def _raw(data: Dataset) -> Units:
    values, low, high = data.values, data.values.min(axis=0), data.values.max(axis=0)
    blurred = (low < high) & (high <= low + _LAST_BITS * np.spacing(np.maximum(-low, high)))
    if blurred.any():  # constants, but for rounding: 0.3 and 0.1 + 0.2
        low[blurred] = high[blurred] = [rounded(value, 15) for value in low[blurred]]
        values = frozen(np.asfortranarray(np.where(blurred, low, values)))
    for name, least, greatest in zip(data.columns, low.tolist(), high.tolist(), strict=True):
        if max(-least, greatest) > LARGEST_VALUE:
            raise InputError(f"{name} has values beyond 1e100, too large to square and add up. Use a larger unit.")
        if 0 < greatest - least < SMALLEST_RANGE:
            raise InputError(f"{name} varies by less than 1e-100, too little to square. Use a smaller unit.")
    spread = np.where(high > low, [column.std() for column in values.T], 0.0)
    return Units(values, data.columns, np.zeros(len(low)), np.ones(len(low)), low, high, spread, False)


@remembered
def _standardised(data: Dataset) -> Units:
    raw = _raw(data)
    varies = raw.spread > 0
    # A constant has no spread to divide by. A tiny one is its own unit, or else it would be lost beside 1.
    unit = np.where(raw.low, np.abs(raw.low).clip(SMALLEST_RANGE, 1), 1.0)
    origin = np.where(varies, zeroed(raw.values.mean(axis=0), raw.spread), raw.low)
    return _rescaled(raw, origin, np.where(varies, raw.spread, unit))


def _rescaled(raw: Units, origin: Floats, scale: Floats) -> Units:
    values = raw.values - origin
    values /= scale
    for column in values.T:
        column[np.abs(column) <= ROUNDING] = 0.0  # a value that is the mean
    names = tuple(f"{name} (standardised)" for name in raw.names)
    low, high = (raw.low - origin) / scale, (raw.high - origin) / scale
    return Units(frozen(values), names, origin, scale, low, high, raw.spread / scale, True)
