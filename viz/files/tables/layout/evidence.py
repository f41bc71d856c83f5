"""How well one row's numbers describe a block of other rows. Gaps are NaN."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats

_STATISTICS: dict[str, Callable[[Floats], tuple[float, ...]]] = {
    "mean": lambda parts: (parts.mean(),),
    "median": lambda parts: (np.median(parts),),
    "deviation": lambda parts: (parts.std(), parts.std(ddof=1)),
    "variance": lambda parts: (parts.var(), parts.var(ddof=1)),
    "minimum": lambda parts: (parts.min(),),
    "maximum": lambda parts: (parts.max(),),
    "count": lambda parts: (len(parts),),
}
_MOST_DECIMALS = 9
SMALL = 20  # rows, in which sums can match by chance
_DWARFS = 1.5  # times the largest number so far, which a row of data seldom reaches


class Agreement(NamedTuple):
    right: int  # how many of the row's numbers are what they should be
    wrong: int
    chance: float = 1.0  # roughly, that a row of data would agree so well


def as_statistic(statistic: str, row: Floats, block: Floats) -> Agreement:
    right, wrong, chance = 0, 0, 1.0
    for value, parts in _pairs(row, block):
        if len(parts) < 2:
            continue
        unit = 10.0 ** -_decimals(np.array([value]))
        if any(abs(value - exact) <= 0.501 * unit for exact in _STATISTICS[statistic](parts)):
            right += 1
            repeats = np.count_nonzero(parts == value) - 1
            chance *= max(unit / (np.ptp(parts) + unit), repeats / len(parts))
        else:
            wrong += 1
    return Agreement(right, wrong, chance)


def as_sums(row: Floats, block: Floats, bare: bool = False) -> Agreement:
    """A `bare` row has no word or gap to set it apart from the data."""
    right, wrong = 0, 0
    tries = len(block)  # each row so far had as good a chance, unless this one dwarfs them
    chances: dict[tuple[float, ...], float] = {}
    first: Floats | None = None  # the parts of the first sum that is right
    for value, parts in _pairs(row, block):
        unit = 10.0 ** -_decimals(np.append(parts[-50:], value))
        error = abs(parts.sum() - value)
        # The sum may be of the parts before they were rounded.
        allowed = min(unit * (len(parts) + 1) / 2, 0.01 * abs(value)) + 1e-12 * np.abs(parts).sum()
        if not error <= allowed:
            wrong += 1
        elif value != 0:
            right += 1
            # Columns in proportion, such as metres and feet, are one coincidence and not two.
            shares = tuple(np.round(parts[-5:] / np.abs(parts).max(), 2).tolist())
            chance = _chance(value, parts, error, unit)
            if first is None:
                first = parts
            elif bare and shares not in chances and len(first) == len(parts) <= SMALL:
                chance = max(chance, _chance_on_a_line(first, parts, unit))
            chances[shares] = chance
            if abs(value) > _DWARFS * np.abs(parts).max():
                tries = 1
    return Agreement(right, wrong, min(tries * float(np.prod(list(chances.values()))), 1.0))


def _chance(value: float, parts: Floats, error: float, unit: float) -> float:
    if np.count_nonzero(parts) < 2 or _continues(value, parts):
        return 1.0
    last = np.round(parts[-50:] / unit)
    step = unit * np.gcd.reduce(last.astype(np.int64)) if np.abs(last).max() < 1e18 else unit
    chance = (max(step, unit) + 2 * error) / max(abs(value), np.ptp(parts))
    size = abs(value) / np.abs(parts).max()
    return float(chance / min(size * size, 10) if size > _DWARFS else chance)


def _chance_on_a_line(xs: Floats, ys: Floats, unit: float) -> float:
    """Near a line through the origin, a point whose x is the sum of the xs has a y near the sum of the ys anyway."""
    if xs.var() == 0:
        return 0.0
    slope = np.mean((xs - xs.mean()) * (ys - ys.mean())) / xs.var()
    offsets = ys - slope * xs
    leeway = (len(xs) - 1) * abs(offsets.mean()) + np.sqrt(len(xs)) * offsets.std()
    return float(unit / (2 * leeway + unit))


def _continues(value: float, parts: Floats) -> bool:
    """Whether the value is next in a steady run, as in 1, 2, 3 and 1, 1, 2, 4, 8, which add up by nature."""
    before, last = parts[-2:]
    guesses = (2 * last - before, last * last / before)
    return any(abs(value - guess) <= 0.02 * abs(value) for guess in guesses)


def _pairs(row: Floats, block: Floats) -> list[tuple[float, Floats]]:
    """Each number in the row, with those of its column in the block."""
    pairs = [(value, column[np.isfinite(column)]) for value, column in zip(row, block.T, strict=True)]
    return [(value, parts) for value, parts in pairs if np.isfinite(value) and len(parts)]


def _decimals(values: Floats) -> int:
    for decimals in range(_MOST_DECIMALS):
        if (values.round(decimals) == values).all():
            return decimals
    return _MOST_DECIMALS
