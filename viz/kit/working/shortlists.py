"""Which few of many things to write out."""

import numpy as np

from algorithms.arrays import Floats


def largest(values: Floats, most: int) -> list[int]:
    """The places of the largest values, in order of place. A tie goes to the earlier."""
    return sorted(np.argsort(-values, kind="stable")[:most].tolist())
