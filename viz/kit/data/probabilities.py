"""Lists of probabilities, as people type them and read them."""

import math
from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from algorithms.arrays import Floats
from viz.engine.errors import InputError
from viz.engine.numbers import short

_SHOWN_ERROR = 5e-5  # the most that a list can be out by once the window has shown it to five digits


def checked_probabilities(name: str, values: Sequence[float]) -> Floats:
    for value in values:
        if not 0 <= value <= 1:
            raise InputError(f"{name} holds probabilities, which lie between 0 and 1, so not {short(value, 10)}.")
    return np.array(values, float)


def checked_distribution(name: str, values: Sequence[float]) -> Floats:
    """Chances that add up to 1. They may miss it by their rounding, as three times 0.33 does."""
    array, total = checked_probabilities(name, values), math.fsum(values)
    decimals = max(2, *(-int(Decimal(repr(value)).as_tuple().exponent) for value in values))
    rounding = min(len(values) * 10.0**-decimals / 2, 0.05)
    if abs(total - 1) > rounding + _SHOWN_ERROR:
        raise InputError(f"{name} must add up to 1, but it adds up to {short(total, 10)}.")
    return array / total


def likeliest(belief: Floats) -> list[int]:
    """The places that share the greatest belief, rounding errors aside."""
    return np.flatnonzero(belief >= belief.max() * (1 - 1e-9)).tolist()


def chance_text(value: float, digits: int = 3) -> str:
    """Only certainty reads as 1, until the nines grow too many to count."""
    return short(value, next((more for more in range(digits, 7) if short(value, more) != "1"), digits))
