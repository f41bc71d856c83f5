"""What the lessons that work on a covariance of many columns share."""

from typing import NamedTuple

from algorithms.arrays import Floats, frozen
from algorithms.covariance import column_means, covariance
from viz.engine.dataset import Dataset, Needs
from viz.engine.errors import InputError
from viz.engine.remembered import remembered
from viz.kit.data.scaling import Units, units_of

EVERY_COLUMN = Needs(("x₁", "x₂"), more=True, colours=True, all_by_default=True)


class MeanAndCovariance(NamedTuple):
    mean: Floats
    covariance: Floats


def mean_and_covariance(data: Dataset, standardise: bool) -> MeanAndCovariance:
    return _standardised(data) if standardise else _raw(data)


def check_width(data: Dataset, most: int) -> None:
    if (count := len(data.columns)) > most:
        raise InputError(f"This lesson takes at most {most:,} columns, not {count:,}. Choose which to use.")


def _moments(units: Units) -> MeanAndCovariance:
    mean = column_means(units.values)
    S, constant = covariance(units.values, mean), units.spread == 0
    S[constant] = S[:, constant] = 0  # such a column may still differ in its last bit
    return MeanAndCovariance(frozen(mean), frozen(S))


@remembered
def _raw(data: Dataset) -> MeanAndCovariance:
    return _moments(units_of(data, standardise=False))


@remembered
def _standardised(data: Dataset) -> MeanAndCovariance:
    return _moments(units_of(data, standardise=True))
