"""What the lessons that work on a covariance of many columns share."""

from typing import NamedTuple

from algorithms.arrays import Floats, frozen
from algorithms.covariance import column_means, covariance
from viz.engine.dataset import Dataset, Needs
from viz.engine.errors import InputError
from viz.engine.numbers import subscripted
from viz.engine.remembered import remembered
from viz.kit.data.scaling import Units, units_of

EVERY_COLUMN = Needs(("x₁", "x₂"), more=True, colours=True, all_by_default=True)


class Moments(NamedTuple):
    mean: Floats
    covariance: Floats


def moments_of(data: Dataset, standardise: bool) -> Moments:
    return _standardised(data) if standardise else _raw(data)


def check_width(data: Dataset, most: int) -> None:
    if (count := len(data.columns)) > most:
        raise InputError(f"This lesson takes at most {most:,} columns, not {count:,}. Choose which to use.")


def subscript(*places: int) -> str:
    """Places counted from 0, written from 1."""
    return subscripted("", ("," if max(places) > 8 else "").join(str(place + 1) for place in places))


def _moments(units: Units) -> Moments:
    mean = column_means(units.values)
    S, constant = covariance(units.values, mean), units.spread == 0
    S[constant] = S[:, constant] = 0  # such a column may still differ in its last bit
    return Moments(frozen(mean), frozen(S))


@remembered
def _raw(data: Dataset) -> Moments:
    return _moments(units_of(data, standardise=False))


@remembered
def _standardised(data: Dataset) -> Moments:
    return _moments(units_of(data, standardise=True))
