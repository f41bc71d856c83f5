"""Made-up tables whose last column follows from the others, in everyday units."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.synthetic import Sample


def _table(inputs: Floats, weights: list[float], bias: float, scatter: Floats, decimals: int = 0) -> Sample:
    return Sample(np.column_stack([inputs, (inputs @ weights + bias + scatter).round(decimals)]))


def _houses(n: int, draws: "np.random.RandomState") -> tuple[Floats, Floats, Floats]:
    """Floor areas and ages; a spare number from 0 to 1 for each; and a standard scatter."""
    lots = draws.rand(n, 15)  # a row at a time, so that a larger n keeps the houses of a smaller one
    area, age = 50 + 130 * lots[:, 0], 80 * lots[:, 1]
    return np.column_stack([area, age]).round(), lots[:, 2], lots[:, 3:].sum(axis=1) - 6


def houses(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    inputs, _, scatter = _houses(n, draws)
    return _table(inputs, [2, -1.5], 120, 25 * noise * scatter)


def door_numbers(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    """The same houses, with a column that has nothing to do with the price."""
    inputs, spare, scatter = _houses(n, draws)
    return _table(np.column_stack([inputs, np.ceil(99 * spare)]), [2, -1.5, 0], 120, 25 * noise * scatter)


def two_units(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    """The same houses, with the floor area again in square feet."""
    inputs, _, scatter = _houses(n, draws)
    area, age = inputs.T
    return _table(np.column_stack([area, 10.764 * area, age]), [2, 0, -1.5], 120, 25 * noise * scatter)


def flats(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    """Rents, from columns in the hundreds, the tens and the units."""
    lots = draws.rand(n, 15)
    inputs = np.column_stack([400 + 900 * lots[:, 0], 5 + 45 * lots[:, 1], np.ceil(3 * lots[:, 2])]).round()
    return _table(inputs, [0.8, -12, 150], 600, 80 * noise * (lots[:, 3:].sum(axis=1) - 6))


def legs(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    """Heights, from two legs of nearly the same length."""
    normal = draws.standard_normal((n, 4))
    inputs = (80 + 5 * normal[:, :1] + 0.5 * normal[:, 1:3]).round(1)
    return _table(inputs, [0.8, 0.8], 42, 3 * noise * normal[:, 3], 1)


def many_inputs(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    """Eight inputs that are much alike, and all count the same."""
    normal = draws.standard_normal((n, 10))
    return _table((normal[:, :1] + 0.4 * normal[:, 1:9]).round(2), [0.5] * 8, 0, 1.5 * noise * normal[:, 9], 2)


def whole_plane(n: int, noise: float, draws: "np.random.RandomState") -> Sample:
    """Small whole numbers, for a pencil."""
    normal = draws.standard_normal((n, 3))
    return _table((1.4 * normal[:, :2]).round() + 0.0, [2, -1], 3, noise * normal[:, 2])
