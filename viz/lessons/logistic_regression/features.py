"""The numbers that the weights multiply: the columns, and their products up to some degree."""

import math
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers, frozen
from algorithms.logistic_regression import Bias
from viz.engine.errors import InputError
from viz.engine.numbers import counted, subscripted, superscripted
from viz.kit.classifier.problem import Problem
from viz.kit.data.rounding import zeroed

MOST_PRODUCTS = 300
MOST_CELLS = 60_000_000  # points × features, where some are products
_LARGEST_FEATURE = 1e100


class Coordinates(NamedTuple):
    """A column's values here are (the data − origin) / scale."""

    origin: Floats | float = 0.0
    scale: Floats | float = 1.0


DATA_UNITS = Coordinates()


class Features:
    """In order of degree: x₁, x₂, x₁², x₁x₂, x₂² and so on. Products of standardised columns are standardised too."""

    def __init__(self, problem: Problem, degree: int) -> None:
        units, self.degree = problem.units, degree
        self.width, self.coordinates = len(units.names), Coordinates(units.origin, units.scale)
        self.count = math.comb(self.width + degree, degree) - 1
        if degree > 1:
            _check_size(problem, degree, self.count)
        columns = range(self.width)
        self._factors = [each for d in range(1, degree + 1) for each in combinations_with_replacement(columns, d)]
        self._means, self._spreads = np.zeros(self.count), np.ones(self.count)
        if degree > 1 and units.standardised:
            products = self.of(problem.training.X)[:, self.width :]
            spreads = products.std(axis=0)
            self._means[self.width :] = products.mean(axis=0)
            self._spreads[self.width :] = np.where(spreads > 1e-9, spreads, 1.0)
        self.training = frozen(self.of(problem.training.X))

    def of(self, rows: Floats) -> Floats:
        """For rows in working units."""
        if self.degree == 1:
            return rows
        features = np.empty((len(rows), self.count), order="F")
        features[:, : self.width] = rows
        places = {factors: place for place, factors in enumerate(self._factors)}
        for place, factors in enumerate(self._factors[self.width :], self.width):
            np.multiply(features[:, places[factors[:-1]]], features[:, factors[-1]], out=features[:, place])
        features -= self._means
        features /= self._spreads
        return features

    def largest(self, rows: Floats) -> Floats:
        """A bound on the size of each plain product of these rows' columns."""
        sizes = np.maximum(rows.max(axis=0), -rows.min(axis=0))
        return np.array([sizes[list(factors)].prod() for factors in self._factors])

    def name(self, place: int) -> str:
        """Such as x₁²x₂."""
        factors = self._factors[place]
        parts = ((subscripted("x", column + 1), factors.count(column)) for column in dict.fromkeys(factors))
        return "".join(name if power == 1 else superscripted(name, power) for name, power in parts)

    def weights_in(self, coordinates: Coordinates, w: Floats, b: Bias) -> tuple[Floats, Bias]:
        """The same scores, from plain products of the columns in other coordinates."""
        plain = w / self._spreads
        return self._rewritten(plain, b - plain @ self._means, self.coordinates, coordinates)

    def weights_from(self, coordinates: Coordinates, w: Floats, b: Bias) -> tuple[Floats, Bias]:
        plain, b = self._rewritten(w, b, coordinates, self.coordinates)
        return plain * self._spreads, b + plain @ self._means

    def _rewritten(self, w: Floats, b: Bias, old: Coordinates, new: Coordinates) -> tuple[Floats, Bias]:
        """Puts slope × u + shift for each old coordinate, and multiplies out by the binomial theorem."""
        slope = np.broadcast_to(new.scale / old.scale, self.width)
        shift = np.broadcast_to((new.origin - old.origin) / old.scale, self.width)
        if self.degree == 1:
            return w * slope, zeroed(b + w @ shift, np.abs(b))
        powers: Integers = np.array([np.bincount(f, minlength=self.width) for f in self._factors])
        had, kept = powers[:, None], np.vstack([np.zeros_like(powers[0]), powers])
        choices = np.array([[math.comb(n, k) for k in range(self.degree + 1)] for n in range(self.degree + 1)])
        terms = w @ (choices[had, kept] * slope**kept * shift ** (had - kept).clip(min=0)).prod(axis=2)
        return terms[..., 1:], b + terms[..., 0]


def _check_size(problem: Problem, degree: int, count: int) -> None:
    n, units = len(problem.classes), problem.units
    if count > MOST_PRODUCTS:
        made = f"At degree {degree}, {counted(len(units.names), 'column')} make {count:,} features"
        raise InputError(f"{made}, and the limit is {MOST_PRODUCTS}. Lower the degree, or choose fewer columns.")
    if n * count > MOST_CELLS:
        size = f"{counted(n, 'point')} × {count} features"
        raise InputError(f"{size} is more than the limit of {MOST_CELLS:,}. Lower the degree.")
    sizes = np.concatenate([-units.low, units.high, 1 / units.scale, units.scale, np.abs(units.origin) / units.scale])
    if sizes.max() > _LARGEST_FEATURE ** (1 / degree):
        raise InputError(
            f"At degree {degree}, the powers of these columns are too large or too small to hold. "
            "Lower the degree, or use other units."
        )
